use encoding_rs::{BIG5, EUC_JP, EUC_KR, GB18030, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::*;

const NOTE: &str = "# 交接记录\r\n\r\n下一步：修复 parser 😀\n";

/// The text in UTF-8, then in UTF-16 and UTF-32 of both byte orders.
fn in_unicode(text: &str) -> [Vec<u8>; 5] {
    [
        text.into(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
    ]
}

#[test]
fn reads_unicode_with_or_without_a_mark() {
    let long = NOTE.repeat(BLOCK / NOTE.len() + 9);
    for text in [NOTE, "plain\n", "つぎは てすとを なおす\n", "Дальше: тесты\n", "다음 단계는 테스트\n", &long]
    {
        for bytes in [in_unicode(text), in_unicode(&format!("\u{feff}{text}"))].concat() {
            assert_eq!(decode_strict(&bytes).as_deref(), Some(text));
        }
    }
}

#[test]
fn reads_what_a_shell_appended_in_another_width() {
    for (first, second) in [(NOTE, "Next: fix the parser\r\n"), ("# An odd note\n", NOTE)] {
        for head in in_unicode(&format!("\u{feff}{first}")) {
            for tail in in_unicode(second) {
                assert_eq!(decode(&[head.as_slice(), &tail].concat()), format!("{first}{second}"));
            }
        }
    }
}

#[test]
fn reads_older_encodings_alone_and_after_utf8() {
    for (encoding, text) in [
        (GB18030, NOTE),
        (GB18030, "密码：见保险库\n"),
        (GB18030, "密码 none\n"),
        (BIG5, "下一步：修復解析器並補上測試\n"),
        (SHIFT_JIS, "次のステップ：パーサーを修正する\n"),
        (EUC_JP, "次のステップ：パーサーを修正する\n"),
        (EUC_KR, "다음 단계: 파서를 수정합니다\n"),
        (WINDOWS_1250, "Další krok: opravit překladač a přidat chybějící testy, ať běží\n"),
        (WINDOWS_1251, "Следующий шаг: исправить разбор\n"),
        (WINDOWS_1252, "Résumé für José – “déjà vu”"),
        (WINDOWS_1252, "configuração e validação"),
        (WINDOWS_1252, "Größe"),
    ] {
        let bytes = encoding.encode(text).0;
        assert_eq!(decode_strict(&bytes).as_deref(), Some(text));
        assert_eq!(decode(&[NOTE.as_bytes(), &bytes].concat()), format!("{NOTE}{text}"));
    }
}

#[test]
fn a_stray_byte_leaves_the_rest_alone_but_is_not_saved() {
    let damaged = [NOTE.trim_end().as_bytes(), b"\xff"].concat();
    assert_eq!(decode(&damaged), format!("{}\u{fffd}", NOTE.trim_end()));
    assert_eq!(decode_strict(&damaged), None);
    assert_eq!(decode(b"one\0two and three"), "one\0two and three");
    assert!(!is_binary(&damaged) && !is_binary(b"one\0two \x1b[1mand three"));
}

#[test]
fn too_little_of_an_older_encoding_is_not_saved() {
    assert_eq!(decode_strict(&WINDOWS_1251.encode("Next: да").0), None);
}

#[test]
fn data_is_binary_however_much_text_it_holds() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..2000).map(|_| rng.u8(..)).collect();
    let records = b"\x01\x00\x00\x00\x12\x03a line of plain text".repeat(40);
    let database = [b"SQLite format 3\0", NOTE.repeat(99).as_bytes()].concat();
    for bytes in [noise, records, database, vec![0; 512]] {
        assert!(is_binary(&bytes));
        assert_eq!(decode_strict(&bytes), None);
    }
}
