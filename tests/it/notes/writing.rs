//! `write`, `lint`, the chain and kept notes.

use crate::sandbox::{Sandbox, cases};

fn uncommitted_work(events: &str, fate: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!(
        "echo 'def tax(): pass' >> src/cart.py; echo new > src/new.py; takeover write --next Ship; {events}"
    ));
    assert_eq!(sandbox.json("brief")["uncommitted"], fate);
}

cases!(uncommitted_work {
    left_alone: ":", "present";
    continued: "echo more >> src/cart.py; echo more >> src/new.py", "present";
    half_committed: "git commit -qam Half", "present";
    committed: "git add .; git commit -qm All; save src/new.py", "committed";
    committed_and_squashed: "git add .; git commit -qm All; squash; forget", "committed";
    reset: "git reset -q --hard", "lost";
    cleaned: "git clean -qf", "lost";
    stashed: "git stash -qu", "lost";
});

fn refuses(arguments: &str, words: &str) {
    let sandbox = Sandbox::project();
    sandbox.run(&format!("takeover write {arguments}")).exits(1).says(words).hides(sandbox.token());
    sandbox.sh("test ! -e .handoff; test ! -e .git/takeover");
}

cases!(refuses {
    a_secret: "--next Ship --status \"Use $TOKEN\"", "secret";
    no_next_action: "--status Fine", "--next";
    two_flags: "--next One --next Two", "2 next actions";
    a_list_of_actions: r"--from - <<< $'## Next action\n- One\n- Two'", "line 3";
    a_check_that_a_comment_would_swallow: r"--next Ship --verify $'# All tests\nmake test'", "script";
    an_empty_amendment: "--amend", "something to add";
    an_invented_commit: "--next Ship --done 'Taxes (commit 1234abc)'", "no commit 1234abc";
});

#[test]
fn lint_and_write_name_the_same_flaws() {
    let sandbox = Sandbox::project();
    let passage = "The kiosk keeps every price in whole cents, because rounding once cost a day of work.\n\
                   Discounts are applied to the total and never to a line, so that receipts always add up.\n";
    sandbox.put("README.md", passage);
    sandbox.put("../draft.md", format!("## Status\n{passage}\n## Next action\nShip\n\n## Done\n- Everything\n"));
    sandbox.run("takeover write --from ../draft.md").exits(0).says("copied from README.md").says("unknown");
    sandbox.run("takeover lint").exits(1).says("copied-passage").says("no-evidence");
}

#[test]
#[cfg(unix)]
fn paths_are_rewritten_and_the_ignore_rule_is_not_the_users_work() {
    let sandbox = Sandbox::project();
    sandbox.sh("git rm -q .gitignore; git commit -qm Bare; takeover write --next Ship --done \"Cart in $PWD/src/cart.py\"; takeover lint");
    assert!(sandbox.read(".handoff/latest.md").contains("Cart in src/cart.py"));
    assert_eq!((sandbox.read(".gitignore"), &sandbox.json("brief")["dirty"]), (".handoff/\n".into(), &false.into()));
}

#[test]
fn decisions_carry_over_on_their_branch_until_cleared() {
    let sandbox = Sandbox::project();
    let has_it_after = |events: &str| sandbox.sh(&format!("{events} >&2; cat .handoff/latest.md")).contains("Euros");
    assert!(has_it_after("takeover write --next One --decision Euros; takeover write --next Two"));
    assert!(!has_it_after("git switch -q main; takeover write --next Three"));
    assert!(has_it_after("git switch -q topic; takeover write --next Four"));
    assert!(!has_it_after("takeover write --next Five --decision ''"));
    assert!(!has_it_after(
        "takeover write --next Six --decision Euros; squash; git switch -qc topic; takeover write --next Seven"
    ));
}

#[test]
fn whatever_was_there_is_archived_without_its_secrets() {
    let sandbox = Sandbox::project();
    sandbox.sh(r#"mkdir .handoff; printf "Mine \0 $TOKEN" > .handoff/latest.md; takeover write --next Ship"#);
    assert_eq!(sandbox.sh("cat .handoff/archive/*"), "Mine \0 [REDACTED]");
    sandbox.run("grep -r $TOKEN .").exits(1);
}

#[test]
fn the_log_shows_an_edited_archive() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next One; takeover write --next Two; echo More | tee -a .handoff/archive/*");
    assert_eq!(sandbox.run("takeover log").says("edited since").lines(), 3);
}

#[test]
fn a_note_outlives_clean_and_its_worktree() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next Mine; git clean -qfdx; git worktree add -qb side ../side; cd ../side");
    sandbox
        .run("cd ../side; takeover brief; takeover write --next Theirs")
        .says("No handover note")
        .says("Other notes: topic");
    sandbox.run("takeover list").says("Mine").says("Theirs").says("/side");
    assert_eq!(sandbox.json("brief")["source"]["kind"], "kept");
    sandbox.run("git worktree remove ../side; git branch -D side; takeover list").says("side (gone)");
    sandbox.sh("takeover restore --branch side; grep -q Theirs .handoff/latest.md; takeover restore; grep -q Mine .handoff/latest.md");
}

#[test]
fn a_reused_branch_name_inherits_nothing() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next Old; squash; rm -r .handoff; git switch -qc topic");
    assert_eq!(sandbox.json("brief")["source"]["kind"], "rebuilt");
    sandbox.run("takeover restore").exits(2).says("takeover list");
    sandbox.sh("takeover restore --branch topic; grep -q Old .handoff/latest.md");
}

#[test]
fn a_hook_keeps_a_note_that_states_no_branch() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover install; mkdir .handoff; echo Mine > .handoff/latest.md; git switch -q main; git clean -qfdx");
    sandbox.run("takeover list").says("(no branch)");
    assert_eq!(sandbox.sh("takeover restore >&2; cat .handoff/latest.md"), "Mine");
}

#[test]
fn a_dismissed_note_is_not_offered() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next Old; takeover dismiss; rm -r .handoff");
    assert_eq!(sandbox.json("brief")["source"]["kind"], "rebuilt");
}

#[test]
fn parallel_writers_make_one_whole_chain() {
    let sandbox = Sandbox::project();
    sandbox.sh("for n in $(seq 12); do takeover write --next \"Step $n\" & done; wait");
    let log = sandbox.json("log");
    assert_eq!(log["notes"].as_array().unwrap().iter().filter(|note| note["intact"] == true).count(), 12);
}

const POOL: &str = "1. The pool is set like this:\n   ```yaml\n   pool:\n     size: 5\n   ```\n2. Prices are in cents\n   - also on receipts";

fn carries_verbatim(heading: &str) {
    let sandbox = Sandbox::project();
    sandbox.put("../draft.md", format!("{heading}\n\n{POOL}\n\n# Next action\n\nOne\n"));
    sandbox.sh("takeover write --from ../draft.md; takeover write --next Two");
    assert!(!sandbox.run("takeover write --next Three").exits(0).text.contains("warning"));
    assert!(sandbox.read(".handoff/latest.md").ends_with(&format!("## Decisions\n\n{POOL}\n")));
    assert_eq!(sandbox.json("brief")["next"]["action"], "Three");
}

cases!(carries_verbatim {
    under_our_heading: "## Decisions";
    under_other_words: "### Key decisions";
    under_a_bold_line: "**Decisions:**";
});

#[test]
fn a_code_block_in_a_flag_keeps_its_lines() {
    let sandbox = Sandbox::project();
    sandbox.feed(r#"takeover write --next One --decision "$(cat)""#, "Pool:\n```\npool:\n  size: 5\n```").exits(0);
    assert!(sandbox.read(".handoff/latest.md").contains("- Pool:\n  ```\n  pool:\n    size: 5\n  ```\n"));
}

#[test]
fn a_gate_stands_until_it_is_closed() {
    for closing in ["--next Three --gate passed", "--next Three --gate ''", "--amend --gate passed"] {
        let sandbox = Sandbox::project();
        sandbox.sh("takeover write --next One --gate 'Legal signs off'");
        sandbox.run("takeover write --next Two").says("Legal signs off").says("--gate passed");
        assert_eq!(sandbox.json("brief")["next"]["action"], "Legal signs off");
        sandbox.run(&format!("takeover write {closing}")).exits(0).says("no longer stands");
        assert!(!sandbox.sh("takeover write --next Four; cat .handoff/latest.md").contains("Legal"));
    }
}

fn names(events: &str, left_behind: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next One --blocker 'No test account' --decision 'Euros only'");
    sandbox.run(events).exits(0).says(left_behind);
}

cases!(names {
    a_blocker: "takeover write --next Two", "No test account";
    every_condition_of_a_gate: r"printf '## Next action\nTwo\n## Gate\n- Legal signs\n- Ana reviews\n' | takeover write --from -
        takeover write --next Three --gate passed 2>&1 >/dev/null", "Ana reviews";
    a_replaced_decision: "takeover write --next Two --decision Dollars", "Euros only";
    what_an_open_fence_would_swallow: r"printf '## Next action\nTwo\n## Log\n```\n' | takeover write --from -", "Euros only";
    the_items_of_a_renamed_branch: "git branch -m other; takeover write --next Two", "was for topic";
    a_note_that_cannot_be_read: "perl -pi -e 's/^format: 1/format: 2/' .handoff/latest.md; takeover write --next Two", "nothing was carried";
    a_secret_taken_from_the_archive: "echo $TOKEN >> .handoff/latest.md; takeover write --next Two", "1 secret was redacted";
});

#[test]
fn a_note_written_on_a_detached_head_does_not_cost_the_branch_its_decisions() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next One --decision Euros; git switch -q --detach; takeover write --next Two");
    assert!(sandbox.sh("git switch -q topic; takeover write --next Three; cat .handoff/latest.md").contains("Euros"));
}

#[test]
fn amending_adds_to_lists_and_replaces_the_rest() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --status Old --next One --blocker 'No account' --decision Euros --question Why");
    sandbox.sh("takeover write --amend --status New --decision Euros --decision Cents --question ''");
    let expected = "---\n## Status\n\nNew\n\n## Next action\n\nOne\n\n## Blockers\n\n- No account\n\n\
                    ## Decisions\n\n- Euros\n- Cents\n";
    let note = sandbox.read(".handoff/latest.md");
    assert!(note.ends_with(expected), "{note}");
}

#[test]
fn amending_keeps_the_prose_of_a_note_written_by_hand() {
    let sandbox = Sandbox::project();
    let body = "# Kiosk\n\nSome thoughts.\n\n## Next steps\n1. Add taxes\n2. Add receipts";
    sandbox.note(body);
    sandbox.sh("takeover write --amend --decision Euros --next 'Add refunds'");
    assert!(sandbox.read(".handoff/latest.md").contains(body));
    assert_eq!(sandbox.json("brief")["next"]["action"], "Add refunds");
    sandbox.run("git switch -q main; takeover write --amend --decision Cents").exits(1).says("without --amend");
}

#[test]
fn clearing_a_list_takes_its_subsections_along() {
    let sandbox = Sandbox::project();
    sandbox.note("## Next action\nShip\n\n## Decisions\n- Euros\n\n### Storage\nOne SQLite file");
    sandbox.run("takeover write --amend --decision ''").exits(0).says("One SQLite file");
    assert!(sandbox.read(".handoff/latest.md").ends_with("## Next action\nShip\n"));
}

#[test]
#[cfg(unix)]
fn replacing_a_link_is_said_and_spares_its_target() {
    let sandbox = Sandbox::project();
    sandbox.sh("echo Mine > HANDOVER.md; mkdir .handoff; ln -s ../HANDOVER.md .handoff/latest.md");
    sandbox.run("takeover write --next Ship").exits(0).says("was a link");
    assert_eq!(sandbox.read("HANDOVER.md"), "Mine\n");
}

#[test]
fn amending_does_not_hide_that_cited_work_is_gone() {
    let sandbox = Sandbox::project();
    sandbox
        .sh("takeover write --next Ship --done 'Stock in `src/stock.py`'; git rm -q src/stock.py; git commit -qm Drop");
    sandbox.run("takeover write --amend --decision Euros").exits(0).says("give --next");
    assert_eq!(sandbox.verdicts("done"), ["stale"]);
}

#[test]
fn parallel_amendments_and_restores_lose_nothing() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next Ship");
    sandbox.sh("for n in $(seq 10); do takeover write --amend --decision \"Rule $n\" & takeover restore & done; wait");
    assert_eq!(sandbox.read(".handoff/latest.md").matches("- Rule").count(), 10);
}

#[test]
fn restoring_never_puts_a_redacted_copy_over_its_original() {
    let sandbox = Sandbox::project();
    sandbox.note(&format!("Deploy with {}", sandbox.token()));
    sandbox.sh("takeover hook post-merge 0; takeover restore; grep -q $TOKEN .handoff/latest.md");
    sandbox.run("rm .handoff/latest.md; takeover restore").exits(0).says("was redacted");
}

#[test]
fn a_draft_is_saved_in_its_own_words_or_not_at_all() {
    let sandbox = Sandbox::project();
    let action = "ログイン画面のテストを直してから、リリースの準備をする";
    sandbox.put("../draft.md", encoding_rs::SHIFT_JIS.encode(&format!("## Next action\n{action}\n")).0);
    assert!(sandbox.sh("takeover write --from ../draft.md; cat .handoff/latest.md").contains(action));
    sandbox.put("../draft.md", ["## Next action\n修复登录测试".as_bytes(), b"\xe4\xb8\n"].concat());
    sandbox.run("takeover write --from ../draft.md").exits(1).says("UTF-8");
}

#[cfg(unix)]
fn stays_private(hiding: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!("takeover write --next One --decision 'Euros, see /home/mcarter/a'; {hiding}"));
    sandbox.sh("takeover write --next Two; takeover redact; rm -r .handoff; takeover write --next Three");
    sandbox.sh("rm .handoff/latest.md; takeover restore");
    assert_eq!(sandbox.sh("find . -type f -perm -044 -exec grep -l Euros {} + || :"), "");
}

#[cfg(unix)]
cases!(stays_private {
    a_private_note: "chmod 600 .handoff/latest.md";
    a_note_in_a_private_folder: "chmod 700 .handoff";
});

#[test]
#[cfg(unix)]
fn a_hook_files_the_notes_written_while_git_was_read_only() {
    let sandbox = Sandbox::project();
    let script =
        "takeover write --next One; for n in 1 2 3 4; do takeover write --amend --decision \"Rule $n\" & done; wait";
    sandbox.with_git_read_only(script).exits(0).says("read-only");
    sandbox.sh("test ! -e .git/takeover; takeover hook post-merge 0; test ! -e .handoff/unfiled; git clean -qfdx");
    assert_eq!(sandbox.json("log")["notes"].as_array().unwrap().len(), 5);
    assert_eq!(sandbox.sh("takeover restore >&2; grep -c Rule .handoff/latest.md"), "4");
}
