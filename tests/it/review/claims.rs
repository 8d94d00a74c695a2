//! Verdicts on what a note claims.

use crate::sandbox::{NEXT, Sandbox, cases};

const COMMIT: &str = "Discounts (commit {head})";
const FILE: &str = "Discounts in `src/cart.py`";
const CORRECT: &str = "replace_lines src/cart.py discount 'def discount(): return 5'; commit_edits";
const TEST: &str = "Covered by `tests/test_cart.py::test_total`";

fn done(claim: &str, events: &str, verdict: &str, reason: &str) {
    for by_hand in [true, false] {
        let sandbox = Sandbox::project();
        sandbox.note_done(claim);
        if !by_hand {
            sandbox.sh("tail -n +5 .handoff/latest.md | takeover write --from -");
        }
        sandbox.sh(events);
        assert_eq!(sandbox.verdicts("done"), [verdict], "by hand: {by_hand}");
        sandbox.run("takeover brief --level 1").says(reason);
    }
}

cases!(done {
    commit_is_here: COMMIT, "save a", "verified", "in this history";
    commit_rebased: COMMIT, "advance; git rebase -q main", "verified", "is here, as";
    commit_squash_merged: COMMIT, "advance; squash", "verified", "is here, as";
    commit_edited_later:
        COMMIT, "edit src/cart.py 'discount(): return 10' 'discount(): return 15'; commit_edits", "verified",
        "in this history";
    commit_in_a_renamed_file: COMMIT, "commit_move src/cart.py src/basket.py", "verified", "in this history";
    commit_reverted_twice: COMMIT, "revert; revert", "verified", "in this history";
    commit_edited_removed_and_restored:
        COMMIT, &format!("{CORRECT}; git checkout -q main src; commit_edits; revert"), "verified", "in this history";
    commit_reverted: COMMIT, "revert", "stale", "reverted by";
    commit_undone_by_hand:
        COMMIT, "drop_lines src/cart.py discount; echo x >> README.md; commit_edits", "stale", "reverted by";
    commit_undone_beside_an_edit:
        COMMIT, "edit src/cart.py 'return 12' 'return 13'; drop_lines src/cart.py discount; commit_edits", "stale",
        "reverted by";
    commit_edited_beside_an_edit:
        COMMIT, "edit src/cart.py 'return 10' 'return 20'; edit src/cart.py 'return 12' 'return 22'; commit_edits",
        "verified", "in this history";
    commit_replaced:
        COMMIT, "replace_lines src/cart.py discount 'import os'; commit_edits", "stale", "other lines in place";
    commit_perhaps_replaced:
        COMMIT, "edit src/cart.py discount shipping; commit_edits", "unknown", "other lines in place";
    commit_corrected_then_squashed: COMMIT, &format!("{CORRECT}; squash"), "verified", "squash-merged";
    commit_undone_uncommitted: COMMIT, "git restore -s main src/cart.py", "stale", "uncommitted edits";
    commit_squashed_then_reverted: COMMIT, "squash; revert", "stale", "reverted";
    commit_lost_in_a_merge: COMMIT, "advance; merge_topic -s ours", "stale", "reverted";
    commit_whose_file_is_deleted: COMMIT, "commit_deletion src/cart.py", "stale", "reverted";
    commit_renamed_then_squashed: COMMIT, "commit_move src/cart.py src/basket.py; squash", "verified", "is here, as";
    commit_reset_away: COMMIT, "git reset -q --hard HEAD~", "stale", "not in this checkout";
    commit_on_another_branch: COMMIT, "git switch -q main", "stale", "not in this checkout";
    file_is_here: FILE, "save src/cart.py", "verified", "is there";
    file_by_its_name: "Discounts in cart.py", ":", "verified", "src/cart.py is there";
    file_renamed_twice:
        FILE, "commit_move src lib; commit_move lib/cart.py lib/basket.py", "verified", "renamed to lib/basket.py";
    file_deleted: FILE, "commit_deletion src/cart.py", "stale", "deleted by";
    file_deleted_uncommitted: FILE, "rm src/cart.py", "stale", "work tree";
    file_differs_on_another_branch: FILE, "git switch -q main", "stale", "other content";
    file_same_on_another_branch: "Pages in `src/page.py`", "git switch -q main", "verified", "is there";
    file_never_there: "Taxes in `src/tax.py`", ":", "unknown", "not in this project";
    test_is_here: TEST, ":", "verified", "has test_total";
    test_removed: TEST, "echo '# def test_total' > tests/test_cart.py; commit_edits Skip", "stale", "no longer has";
    worst_of_several: "Done in `src/page.py` and `src/cart.py`", "commit_deletion src/cart.py", "stale", "deleted";
    routes_are_no_files: "Served at `/api/cart` and https://example.com/a.py", ":", "unknown", "cites no";
    no_evidence: "Everything works", ":", "unknown", "cites no";
});

fn next(action: &str, events: &str, verdict: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh("git branch fix/tax");
    sandbox.note(&format!("## Next action\n{action}"));
    sandbox.sh(events);
    assert_eq!(sandbox.verdicts("next"), [verdict]);
}

cases!(next {
    next_untouched: NEXT, "save a", "valid";
    next_creates_a_file: "Write `src/tax.py`", ":", "valid";
    next_may_be_done: NEXT, "save src/page.py", "unknown";
    next_waits_on_others: "Deploy once legal has approved the terms", ":", "unknown";
    next_file_deleted: NEXT, "commit_deletion src/page.py", "stale";
    next_branch_deleted: "Merge branch `fix/tax`", "git branch -qD fix/tax", "stale";
    next_lacks_the_work: NEXT, "git switch -q main", "stale";
});

#[test]
fn an_amend_that_deletes_the_edited_line_keeps_nothing_of_the_commit() {
    let sandbox = Sandbox::project();
    sandbox.sh("replace_lines src/cart.py cart_3 'def tax(): return 19'; commit_edits Taxes");
    sandbox.note_done("Taxes (commit {head})");
    sandbox.sh("edit src/cart.py 'return 19' 'return 21'; amend");
    assert!(matches!(&*sandbox.verdicts("done").concat(), "verified" | "unknown"));
    sandbox.sh("drop_lines src/cart.py tax; amend");
    assert_eq!(sandbox.verdicts("done"), ["stale"]);
}

#[test]
fn a_commit_that_never_existed_is_unknown() {
    let sandbox = Sandbox::project();
    sandbox.note_done("Taxes (commit 1234abc)");
    assert_eq!(sandbox.verdicts("done"), ["unknown"]);
}

#[test]
fn a_declared_state_is_no_defect() {
    let sandbox = Sandbox::project();
    sandbox.note(&format!("## Done\n- {FILE}\n\n## Decisions\n- `src/cart.py` goes away with the old checkout"));
    sandbox.sh("commit_deletion src/cart.py");
    assert_eq!(sandbox.verdicts("done"), ["unknown"]);
    sandbox.sh("replace_lines .handoff/latest.md 'goes away' '- All code lives in `src/`'");
    assert_eq!(sandbox.verdicts("done"), ["stale"]);
}

#[test]
fn priority_follows_the_plan() {
    let sandbox = Sandbox::project();
    sandbox.note("## Priority\nGift cards");
    for (plan, verdict) in
        [("- [ ] Gift cards", "current"), ("- [x] Gift cards", "outdated"), ("- [ ] Taxes", "unknown")]
    {
        sandbox.put("docs/roadmap.md", plan);
        assert_eq!(sandbox.verdicts("priority"), [verdict]);
    }
}

#[test]
fn past_five_claims_only_those_that_matter_count() {
    let sandbox = Sandbox::project();
    sandbox.sh("for n in 1 2 3 4 5; do save lib/$n.py; done");
    sandbox.note_done(&(1..=5).fold(FILE.to_owned(), |items, n| format!("{items}\n- Part {n} in `lib/{n}.py`")));
    sandbox.sh("rm lib/5.py");
    assert_eq!(sandbox.json("brief")["counts"], serde_json::json!({"verified": 3, "stale": 1, "unknown": 0}));
}

#[test]
fn a_file_that_lost_its_uncommitted_edits_proves_nothing() {
    let sandbox = Sandbox::project();
    sandbox.sh("echo 'def tax(): pass' >> src/cart.py");
    sandbox.sh("takeover write --next Ship --done 'Taxes in `src/cart.py`'; git restore .");
    assert_eq!(sandbox.verdicts("done"), ["unknown"]);
}

#[test]
fn lines_inserted_into_a_change_do_not_stand_for_it() {
    let sandbox = Sandbox::project();
    sandbox.sh(r"printf 'def tax(total):\n    return total * 19\n' >> src/cart.py; commit_edits Taxes");
    sandbox.note_done("Taxes (commit {head})");
    sandbox.sh(r"edit src/cart.py 'tax(total):' $'tax(total):\nimport os'; commit_edits Import");
    assert_eq!(sandbox.verdicts("done"), ["verified"]);
    sandbox.sh("drop_lines src/cart.py total; commit_edits Tidy");
    assert_eq!(sandbox.verdicts("done"), ["stale"]);
}
