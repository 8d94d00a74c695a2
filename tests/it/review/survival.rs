//! Whether a cited commit's change is still there, after formatters, comments and moves.

use crate::sandbox::{Sandbox, cases};

/// Steps for a file `app.py`, whose last commit added a line with `require_scope`.
const STEPS: &str = r#"
commit() { git add -A; git commit -qm "$1"; }
requote() { perl -pi -e 'tr/\x27/"/; s/^    /\t/' app.py; }
rewrap() { perl -pi -e 's/\((\w+), (.*)\)/(\n        $1,\n        $2,\n    )/' app.py; }
delete_line() { perl -0pi -e 's/^\s*require_scope\([^)]*\)\n//m' app.py; }
comment_out() { perl -pi -e 's/require_scope/# require_scope/' app.py; }
quote_out() { perl -pi -e 's/(require_scope.*)/"""\n    $1\n    """/' app.py; }
copy_to() { grep require_scope app.py >> "$1"; }
tune() { perl -pi -e 's/, 3\)/, 4)/' "$1"; }
"#;
const APP: &str = "def refund(order, db):\n    log.info('refund', order.id)\n    return order.total\n";
const LINE: &str = "    require_scope(db, 'refunds', 3)\n";

fn with_a_cited_line() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.put("app.py", APP);
    sandbox.sh("git switch -q main; git add .; git commit -qm App; git switch -qC topic");
    sandbox.put("app.py", APP.replace("    log", &format!("{LINE}    log")));
    sandbox.sh(
        "git commit -qam Scope; takeover write --next Ship --done \"Scope (commit $(git rev-parse --short HEAD))\"",
    );
    sandbox
}

fn after(events: &str, verdict: &str) {
    let sandbox = with_a_cited_line();
    sandbox.sh(&format!("{STEPS}{events}"));
    assert_eq!(sandbox.verdicts("done"), [verdict]);
}

cases!(after {
    formatted: "requote; rewrap; commit Format", "verified";
    formatted_then_deleted: "requote; rewrap; commit Format; delete_line; commit Simplify", "stale";
    formatted_squashed_and_forgotten: "requote; rewrap; commit Format; squash; forget", "verified";
    commented_out: "comment_out; commit Disable", "stale";
    commented_out_uncommitted: "comment_out", "stale";
    put_in_a_docstring: "quote_out; commit Disable", "stale";
    moved: "copy_to src/cart.py; delete_line; commit Move", "verified";
    moved_uncommitted: "copy_to new.py; delete_line", "verified";
    moved_and_edited_at_once: "copy_to new.py; tune new.py; delete_line; commit Move", "verified";
    perhaps_moved_in_two_commits: "copy_to ../cut; delete_line; commit Cut; mv ../cut new.py; commit Paste", "unknown";
    deleted_where_another_file_has_the_same_line: "copy_to new.py; commit Copy; delete_line; commit Cut", "unknown";
    moved_then_deleted: "copy_to new.py; delete_line; commit Move; rm new.py; commit Drop", "stale";
    left_only_in_a_document: "copy_to README.md; delete_line; commit Drop", "stale";
    given_another_meaning: "perl -pi -e s/refunds/orders/ app.py; commit Swap", "unknown";
});

#[test]
fn a_revert_that_came_by_a_merge_is_named_rather_than_the_merge() {
    let sandbox = with_a_cited_line();
    let revert = sandbox.sh("git switch -qc undo; git revert --no-edit HEAD >&2; git rev-parse --short HEAD; save a");
    sandbox.sh("git switch -q topic; save b; git merge -q --no-edit undo");
    sandbox.run("takeover brief --level 1").says(&format!("reverted by {revert}"));
}

#[test]
fn a_function_may_move_in_two_commits() {
    let sandbox = Sandbox::project();
    sandbox.put("tax.py", "def tax(total):\n    return total * RATE\n");
    sandbox.sh("git add .; git commit -qm Taxes");
    sandbox.note_done("Taxes (commit {head})");
    sandbox.sh("cat tax.py >> src/cart.py; git commit -qam Copy; git rm -q tax.py; git commit -qm Cut");
    assert_eq!(sandbox.verdicts("done"), ["verified"]);
}

#[test]
fn a_change_of_comments_is_judged_by_its_words() {
    let sandbox = Sandbox::project();
    sandbox.sh("save src/cart.py '# Prices are whole cents, never floats'");
    sandbox.note_done("Explained prices (commit {head})");
    sandbox.sh(r"perl -pi -e 's/cents, /cents,\n# /' src/cart.py; git commit -qam Wrap");
    assert_eq!(sandbox.verdicts("done"), ["verified"]);
    sandbox.sh("perl -ni -e 'print unless /^#/' src/cart.py; git commit -qam Strip");
    assert_eq!(sandbox.verdicts("done"), ["stale"]);
}

fn uncommitted(events: &str, fate: &str) {
    let sandbox = with_a_cited_line();
    sandbox.sh(&format!(
        "git reset -q HEAD~; touch placeholder; takeover write --next Ship; rm placeholder{STEPS}{events}"
    ));
    assert_eq!(sandbox.json("brief")["uncommitted"], fate);
}

cases!(uncommitted {
    an_empty_file_is_no_lost_work: ":", "present";
    uncommitted_work_formatted_at_its_commit: "requote; rewrap; commit All", "committed";
    uncommitted_work_moved: "copy_to new.py; delete_line", "present";
    uncommitted_work_commented_out: "comment_out", "lost";
});

#[test]
fn released_pins_are_followed_through_a_formatter() {
    let sandbox = with_a_cited_line();
    sandbox.sh(r"perl -pi -e 's/\.\d+\.c\d+\.\w{10}//g' .handoff/latest.md");
    sandbox.sh(&format!("{STEPS}squash; forget; requote; rewrap; commit Format"));
    assert_eq!(sandbox.verdicts("done"), ["verified"]);
    sandbox.sh(&format!("{STEPS}delete_line; commit Simplify"));
    assert_eq!(sandbox.verdicts("done"), ["stale"]);
}

#[test]
fn a_commit_on_a_shared_trunk_needs_no_pin() {
    let sandbox = with_a_cited_line();
    assert!(sandbox.read(".handoff/latest.md").contains("\"@"));
    sandbox.sh(
        "git push -q origin topic:main; takeover write --next Ship --done \"Scope (commit $(git rev-parse HEAD))\"",
    );
    assert!(!sandbox.read(".handoff/latest.md").contains("\"@"));
}

#[test]
fn a_hook_leaves_what_is_past_its_budget_to_the_brief() {
    let sandbox = Sandbox::project();
    sandbox.sh("seq -f 'row_%g = 1' 60000 > big.py; git add .; git commit -qm Rows; save big.py 'def tax(): pass'");
    sandbox.note_done("Taxes (commit {head})");
    sandbox.sh("perl -pi -e 's/^def tax.*//' big.py; git commit -qam Drop");
    assert!(!sandbox.run("takeover hook post-merge 0").says("behind").text.contains("reverted"));
    assert_eq!(sandbox.verdicts("done"), ["stale"]);
}
