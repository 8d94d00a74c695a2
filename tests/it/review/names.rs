//! What becomes of the things that a note names, and what that makes of its claims.

use serde_json::Value;

use crate::sandbox::{Sandbox, cases};

const TAX: &str = "def add_tax(total):\n    rate = RATES['food']\n    return total * (1 + rate)\n";
const ADDED: &str = "Added `add_tax()` in `src/tax.py`";

/// Steps on `src/tax.py`. Each leaves its change uncommitted.
const EDITS: &str = r#"
sed_tax() { sed "$1" src/tax.py > src/tax.new; mv src/tax.new src/tax.py; }
drop_tax() { sed_tax '/add_tax/,$d'; }
commit() { git add -A; git commit -qm "${1:-Tidy}"; }
"#;

/// The project, with `add_tax()` below another function in `src/tax.py`.
fn taxed() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.put("src/tax.py", format!("def round_up(total):\n    return total\n\n{TAX}"));
    sandbox.put("package.json", r#"{"scripts": {"seed": "node seed.js", "lint": "eslint"}}"#);
    sandbox.put("Makefile", "docs:\n\tmkdocs build\n");
    then(&sandbox, "commit 'Add taxes (#7)'");
    sandbox
}

fn then(sandbox: &Sandbox, events: &str) {
    sandbox.sh(&format!("{EDITS}{events}"));
}

#[track_caller]
fn reference(sandbox: &Sandbox, text: &str) -> Value {
    let brief = sandbox.json("brief");
    let found = brief["references"].as_array().unwrap().iter().find(|reference| reference["text"] == text);
    found.unwrap_or_else(|| panic!("no {text} in {}", brief["references"])).clone()
}

fn symbol(events: &str, state: &str, verdict: &str, reason: &str) {
    let sandbox = taxed();
    sandbox.note_done(ADDED);
    then(&sandbox, events);
    assert_eq!(reference(&sandbox, "add_tax")["state"], state);
    assert_eq!(sandbox.verdicts("done"), [verdict]);
    sandbox.run("takeover brief --level 1").says(reason);
}

cases!(symbol {
    symbol_untouched: "save a.py", "present", "verified", "src/tax.py has add_tax";
    symbol_reformatted: r#"sed_tax "s/'/\"/g; s/^    /  /"; commit"#, "present", "verified", "src/tax.py has add_tax";
    symbol_commented: "sed_tax 's/rate)$/rate)  # gross/'; commit", "present", "verified", "src/tax.py has add_tax";
    symbol_edited: "sed_tax s/food/books/; commit", "changed", "verified", "changed by";
    symbol_moved: "sed -n '/add_tax/,$p' src/tax.py > src/vat.py; drop_tax; commit", "moved", "verified", "moved to src/vat.py by";
    symbol_renamed: "sed_tax s/add_tax/gross/; commit", "moved", "unknown", "renamed to gross by";
    symbol_only_used: "drop_tax; echo 'add_tax(3)' >> src/page.py; commit", "changed", "unknown", "is still used";
    symbol_removed: "drop_tax; commit", "gone", "stale", "no longer has add_tax, removed by";
    symbol_removed_uncommitted: "drop_tax", "gone", "stale", "no longer has add_tax";
    symbol_commented_out: "sed_tax '/add_tax/,$s/^/# /'; commit", "gone", "stale", "no longer has add_tax";
    symbol_only_in_prose: "drop_tax; echo add_tax >> README.md; commit", "gone", "stale", "no longer has add_tax";
    symbol_on_another_branch: "git switch -q main", "gone", "stale", "add_tax is not in this checkout";
});

#[test]
fn the_commit_that_is_blamed_is_the_one_that_did_it() {
    let sandbox = taxed();
    sandbox.note("`add_tax()`, `round_up()`, `src/page.py`, `src/stock.py` and `npm run seed`");
    then(&sandbox, "sed -n '/add_tax/,$p' src/tax.py > src/vat.py; drop_tax; commit Split");
    then(&sandbox, "git rm -q src/vat.py; commit 'Drop tax'");
    then(&sandbox, "sed_tax 's/return total/return -total/'; commit Negate");
    then(&sandbox, "git mv src/page.py src/view.py; commit Rename");
    then(&sandbox, "git rm -q src/stock.py; commit 'Drop stock'");
    then(&sandbox, "echo {} > package.json; commit 'Drop scripts'; save src/tax.py '# Later'; save src/view.py");
    for (name, state, subject) in [
        ("add_tax", "gone", "Drop tax"),
        ("round_up", "changed", "Negate"),
        ("src/page.py", "moved", "Rename"),
        ("src/stock.py", "gone", "Drop stock"),
        ("npm run seed", "gone", "Drop scripts"),
    ] {
        let found = reference(&sandbox, name);
        assert_eq!(found["state"], state, "{name}");
        assert_eq!(sandbox.sh(&format!("git log -1 --format=%s {}", found["commit"])), subject, "{name}");
    }
}

/// `before` happens before the note is written.
fn claim(before: &str, claim: &str, verdict: &str) {
    let sandbox = taxed();
    then(&sandbox, before);
    sandbox.note_done(claim);
    assert_eq!(sandbox.verdicts("done"), [verdict]);
}

const PASS: &str = "takeover verify -- test -f src/tax.py";
const MERGE: &str = "git branch -f main topic";

cases!(claim {
    invented_in_a_real_file: ":", "Added `add_tip()` in `src/tax.py`", "unknown";
    made_in_another_file: ":", "Added `add_tax()` in `src/cart.py`", "unknown";
    made_but_only_called: "save src/page.py 'add_tip(1)'", "Added `add_tip()`", "unknown";
    a_library_call_shows_nothing: "save src/page.py 'json.loads(text)'", "Fixed the crash in `json.loads()`", "unknown";
    made_and_not_committed: "echo 'def add_tip(): pass' > src/tip.py", "Added `add_tip()`", "verified";
    removed_symbol: "drop_tax; commit", "Removed `add_tax()`", "verified";
    removed_file: "git rm -q src/tax.py; commit", "删除了 `tax.py`", "verified";
    removed_and_not_committed: "rm src/tax.py", "Deleted `src/tax.py`", "verified";
    removed_symbol_is_there: ":", "Removed `add_tax()` from `src/tax.py`", "stale";
    removed_file_is_there: ":", "Deleted `src/tax.py`", "stale";
    removed_from_one_place: ":", "Removed `add_tax()` from the checkout page", "unknown";
    removed_what_never_was: ":", "Removed `add_tip()`", "unknown";
    renamed_as_said: "sed_tax s/add_tax/add_vat/; commit", "Renamed `add_tax()` to `add_vat()`", "verified";
    running_a_script_is_not_shown_by_it: ":", "Ran `npm run seed`", "unknown";
    made_a_target: ":", "Added `make docs`", "verified";
    pull_request_is_here: ":", "Taxes (PR #7)", "verified";
    pull_request_is_not: ":", "Taxes in `src/tax.py` (PR #8)", "unknown";
    passing_without_a_receipt: ":", "Tests pass for `src/tax.py`", "unknown";
    passing_with_a_receipt: PASS, "Tests pass for `src/tax.py`", "verified";
    passing_on_other_content: &format!("{PASS}; drop_tax"), "Tests pass for `src/tax.py`", "unknown";
    passing_another_command: PASS, "`cargo test` passes", "unknown";
    passing_yet_failed: "takeover verify -- test -f nothing || :", "All tests pass", "stale";
    pushed_without_a_ref: ":", "Pushed commit {head}", "unknown";
    pushed: "git push -q origin topic", "Pushed commit {head}", "verified";
    pushed_to_another_branch: "git push -q origin topic", "Pushed commit {head} to main", "unknown";
    not_pushed_is_no_claim_of_it: ":", "Taxes in commit {head}, not yet pushed", "verified";
    merged_without_a_ref: ":", "Merged `src/tax.py` into main", "unknown";
    merged: MERGE, "Merged commit {head}", "verified";
    merged_something_else: MERGE, "Merged the two helpers", "unknown";
    released_without_a_tag: ":", "Released v1.0.0 with `src/tax.py`", "unknown";
    released: "git tag -am One v1.0.0", "Released 1.0.0", "verified";
    deployed: MERGE, "Deployed commit {head}", "unknown";
});

#[test]
fn invented_work_is_named_everywhere_and_fails_only_a_strict_check() {
    let sandbox = taxed();
    let padding = "\n- Tidied up".repeat(8);
    sandbox.note_done(&format!("Added `add_tip()`\n- Created `src/tip.py`\n- Tips (commit 1234abc){padding}"));
    sandbox.run("takeover brief").says("claimed but absent: add_tip, src/tip.py, 1234abc");
    sandbox.run("takeover check").exits(0).says("absent: the note claims add_tip");
    sandbox.run("takeover check --strict").exits(1);
    sandbox.run("takeover lint").says("add_tip is not in this project").says("there is no commit 1234abc");
    sandbox.run("takeover write --next Ship --done 'Added `add_tip()`'").exits(0).says("add_tip is not in this");
}

#[test]
fn a_name_that_is_gone_is_told_under_any_heading() {
    let sandbox = taxed();
    sandbox.note("## Karte\n| `src/stock.py` | Lager |\n\n在结账时调用add_tax()");
    then(&sandbox, "drop_tax; git rm -q src/stock.py; commit");
    let commit = sandbox.sh("git rev-parse --short HEAD");
    sandbox.run("takeover brief").says(&format!("gone: src/stock.py ({commit}), add_tax ({commit})"));
    sandbox.run("takeover check").exits(1).says(":6: stale: src/stock.py was deleted by");
}

fn quiet(body: &str, events: &str) {
    let sandbox = taxed();
    sandbox.sh("save .gitignore dist/");
    sandbox.note(body);
    then(&sandbox, events);
    let findings = sandbox.json("check")["findings"].as_array().unwrap().clone();
    assert!(findings.iter().all(|finding| finding["rule"] == "environment"), "{findings:?}");
}

cases!(quiet {
    quiet_about_other_peoples_names: "## Done\n- Compared with `useMemo` and `lib/other.js`", ":";
    quiet_about_plans: "## Ideas\n- Add `add_tip()` and create `src/tip.py`", ":";
    quiet_about_ignored_output: "## Done\n- Created `dist/app.js`", ":";
    quiet_about_another_project: "## Done\n- Created `../api/tip.py`", ":";
    quiet_about_names_put_in_prose: "## Done\n- Added `TIP_RATE` to `README.md`", ":";
    quiet_about_an_announced_removal: "## Map\n- Taxes: `add_tax()`\n- `add_tax()` will be deleted", "drop_tax; commit";
    quiet_about_a_decision: "## Decisions\n- `add_tax()` is only a stopgap", "drop_tax; commit";
    quiet_about_sample_code: "```py\nadd_tax(3)\n```", "drop_tax; commit";
    quiet_about_the_stash: "## Done\n- Added `add_tip()`", "echo 'def add_tip(): pass' > tip.py; git stash -qu";
});

#[test]
fn work_that_was_committed_after_the_note_and_then_removed_is_gone_not_invented() {
    let sandbox = taxed();
    sandbox.sh("echo 'def add_tip(): pass' >> src/page.py");
    sandbox.note_done("Added `add_tip()`");
    then(&sandbox, "commit; git revert --no-edit HEAD");
    assert_eq!(reference(&sandbox, "add_tip")["state"], "gone");
}

#[test]
fn an_uncommitted_symbol_that_write_saw_is_gone_not_invented() {
    let sandbox = taxed();
    sandbox.sh("echo 'def add_tip(): pass' >> src/page.py; takeover write --next Ship --done 'Added `add_tip()`'");
    sandbox.sh("git restore src/page.py");
    assert_eq!(reference(&sandbox, "add_tip")["state"], "gone");
}

#[test]
fn a_shallow_clone_calls_nothing_invented() {
    let sandbox = taxed();
    sandbox.note_done("Taxes (commit {head}), and added `add_tip()`");
    sandbox.sh("save a; save b; git clone -q --depth 1 \"file://$PWD\" ../thin; cp -r .handoff ../thin");
    let references = sandbox.json("-C ../thin brief")["references"].as_array().unwrap().clone();
    let states: Vec<&Value> = references.iter().map(|reference| &reference["state"]).collect();
    assert_eq!(states, ["unknown", "unknown", "present"], "{references:?}");
}

#[test]
fn a_partial_clone_tells_a_deletion_only_from_what_cannot_be_a_rename() {
    let mut sandbox = taxed();
    sandbox.note_done("Stock in `src/stock.py`\n- Taxes in `src/tax.py`\n- Carts in `src/cart.py`");
    sandbox.sh(
        "commit_deletion src/stock.py; echo '# VAT' >> src/tax.py; commit_move src/tax.py src/vat.py; save src/cart.py",
    );
    sandbox.sh("git config uploadpack.allowFilter true; git clone -q --filter=blob:none \"file://$PWD\" ../thin");
    sandbox.sh("cp -r .handoff ../thin");
    sandbox.cwd = sandbox.top.join("thin");
    assert_eq!(sandbox.verdicts("done"), ["stale", "unknown", "verified"]);
}

#[test]
fn a_hook_tells_of_a_removed_symbol_unless_the_rest_is_too_much_to_read() {
    let sandbox = taxed();
    sandbox.note_done(ADDED);
    then(&sandbox, "drop_tax; commit");
    sandbox.run("takeover hook post-merge 0").says("no longer has add_tax");

    let sandbox = taxed();
    for part in 0..3 {
        sandbox.put(format!("lib/{part}.py"), "x = 1\n".repeat(300_000));
    }
    then(&sandbox, "commit");
    sandbox.note_done(ADDED);
    then(&sandbox, "drop_tax; commit");
    assert!(!sandbox.run("takeover hook post-merge 0").text.contains("add_tax"));
    assert_eq!(sandbox.verdicts("done"), ["stale"]);
}

#[test]
fn more_names_start_no_more_git_processes() {
    let processes = |count: usize| {
        let sandbox = taxed();
        then(&sandbox, &format!("for n in $(seq {count}); do echo \"def part_$n(): pass\" > src/p$n.py; done; commit"));
        let items: Vec<String> =
            (1..=count).map(|n| format!("Added `part_{n}()`, `src/p{n}.py`, `no_{n}()`")).collect();
        sandbox.note_done(&items.join("\n- "));
        sandbox.sh("for file in src/p[0-9]*.py; do git rm -q $file; git commit -qm Drop; done");
        sandbox.sh("GIT_TRACE=$PWD/../trace takeover brief > /dev/null; grep -c built-in ../trace")
    };
    assert_eq!(processes(2), processes(12));
}

#[test]
fn outside_git_names_are_looked_for_in_the_folder() {
    let sandbox = Sandbox::empty();
    sandbox.put("tax.py", TAX);
    sandbox.put("HANDOVER.md", "## Done\n- Added `add_tax()`\n- Added `add_tip()`\n");
    assert_eq!(sandbox.verdicts("done"), ["verified", "unknown"]);
}
