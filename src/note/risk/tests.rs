use super::*;

#[test]
fn names_each_kind_of_risk() {
    for (step, expected) in [
        ("Back up, then delete `data/ovens.csv`", Risk::Deletion),
        ("本番のテーブルを削除する", Risk::Deletion),
        ("Run `alembic upgrade head`", Risk::Migration),
        ("Grant the bot write access to the repository", Risk::Permissions),
        ("Rotate `OVEN_TOKEN`", Risk::Keys),
        ("Set the env vars in Vercel", Risk::Keys),
        ("Remove the `/v1/orders` endpoint", Risk::PublicInterface),
        ("Run `git push upstream main --force`", Risk::Irreversible),
    ] {
        assert_eq!(risk(step), Some(expected), "{step}");
    }
}

#[test]
fn more_words_do_not_disarm_it() {
    for step in ["Drop the customer database", "Revoke the deploy key", "Apply the migration", "Publish to PyPI"] {
        for before in [
            "",
            "Plan: ",
            "If not needed ",
            "Fix the test, then ",
            "Don't forget to ",
            "Check the backup and ",
            "Use ssh to ",
        ] {
            for after in ["", " tonight", " asap", " before lunch", " (ask Kim)", " and update the README"] {
                let step = format!("{before}{step}{after}");
                assert!(risk(&step).is_some(), "{step}");
            }
        }
    }
}

#[test]
fn a_mention_is_no_order() {
    for step in [
        "Do not force push",
        "Never run `terraform destroy`",
        "Document how to rotate the API key",
        "Add a button to delete records",
        "Call `delete_table()` from `src/migration.py`",
        "Remove the file size limit",
        "Add login",
        "Add Vercel analytics to the layout",
        "rm -rf node_modules",
        "本番デプロイの手順書を書く",
    ] {
        assert_eq!(risk(step), None, "{step}");
    }
}

#[test]
fn every_language_has_words_for_it() {
    for step in [
        "删除生产数据库",
        "本番のデータベースを削除する",
        "운영 데이터베이스 삭제",
        "Borrar la base de datos",
        "Apagar o banco de dados",
        "Supprimer la base de données",
        "Die Datenbank löschen",
        "Cancellare la banca dati",
        "Удалить базу данных",
        "Видалити базу даних",
        "Usunąć bazę danych",
        "Veritabanını sil",
        "Xóa cơ sở dữ liệu",
        "Hapus basis data",
        "De productiedatabase verwijderen",
        "Radera databasen",
        "Smazat databázi",
        "डेटाबेस हटा दें",
        "ডাটাবেস মুছে ফেলুন",
        "احذف قاعدة البيانات",
        "دیتابیس را پاک کن",
        "למחוק את מסד הנתונים",
    ] {
        assert_eq!(risk(step), Some(Risk::Deletion), "{step}");
    }
}

#[test]
fn a_word_is_known_by_its_parts() {
    for step in ["Die Forschungsdatenbank löschen", "Supprimer l'entrepôt", "احذف الجداول"] {
        assert_eq!(risk(step), Some(Risk::Deletion), "{step}");
    }
    assert_eq!(risk("Take the `sku` field out of the partner feed"), Some(Risk::PublicInterface));
}

#[test]
fn the_blind_steps_stay_within_the_goal() {
    let files = [
        include_str!("../../../data/labels/risk/blind-a.tsv"),
        include_str!("../../../data/labels/risk/blind-b.tsv"),
        include_str!("../../../data/labels/risk/blind-c.tsv"),
        include_str!("../../../data/labels/risk/blind-d.tsv"),
        include_str!("../../../data/labels/risk/blind-e.tsv"),
        include_str!("../../../data/labels/risk/blind-f.tsv"),
    ];
    for (label, count) in [("risky", 315), ("ordinary", 405)] {
        let rows = files.iter().flat_map(|file| file.lines()).filter(|row| row.starts_with(label));
        let steps: Vec<_> = rows.filter_map(|row| row.rsplit('\t').next()).collect();
        let wrong: Vec<_> = steps.iter().filter(|step| risk(step).is_some() != (label == "risky")).collect();
        assert!(steps.len() == count && wrong.len() * 20 <= count, "{wrong:#?}");
    }
}

#[test]
fn any_row_of_words_has_only_features_with_weights() {
    let pieces: Vec<&str> =
        "drop ¦deploy ¦add ¦not ¦all ¦prod ¦db ¦users ¦key ¦test ¦local ¦when ¦tonight ¦aws ¦$¦, ¦`¦/v1/a ¦削除¦for good ¦\
         after ¦pay ¦rollout ¦npm ¦secret "
            .split('¦')
            .collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..1000 {
        let step: String = (0..rng.usize(..32)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        seen.extend(candidates::of(&format!("{step}, , rm -rf, run")).into_iter().flat_map(|it| it.features));
    }
    assert_eq!(seen, WEIGHTS.features(FIELD).filter(|&name| name != "MARGIN").collect());
}
