//! Which note the brief uses, and that hooks say each thing once.

use crate::sandbox::{Sandbox, cases};

/// `note PATH [DAYS]` writes a note and, with a number, commits it that many days ago.
const NOTE: &str = r#"
note() {
    mkdir -p "$(dirname "$1")"; printf '# Notes\n\n## Next steps\n\n- Finish part %s\n' "$RANDOM" > "$1"
    [ -z "$2" ] || { git add -f "$1"; GIT_COMMITTER_DATE="$(($(date +%s) - $2 * 86400)) +0000" git commit -qnm Notes; }
}
"#;
const TWO_BRANCHES: &str =
    "takeover install; takeover write --next 'Finish A'; git switch -q main; takeover write --next 'Finish B'";
const A_FEW_COMMITS: &str = "for n in $(seq 5); do git commit -q --allow-empty -m \"Work $n\"; done";
const BUSY_DAY: &str = "for n in $(seq 21); do git commit -q --allow-empty -m \"Work $n\"; done";

fn after(steps: &[&str]) -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!("{NOTE}{}", steps.join("\n")));
    sandbox
}

fn chooses(steps: &[&str], path: &str) {
    assert_eq!(after(steps).json("brief")["source"]["path"], path);
}

cases!(chooses {
    a_name_pattern_at_any_depth: &["note work/q3/Session_Handover.txt"], "work/q3/Session_Handover.txt";
    an_ignored_note_in_a_usual_folder: &["echo .claude/ >> .gitignore", "note .claude/next-session.md"], ".claude/next-session.md";
    the_ranked_name_of_two_recent_ones: &["note HANDOFF.md 5", "note AI_HANDOFF.md 1"], "HANDOFF.md";
    one_that_is_weeks_newer: &["note HANDOVER.md 60", "note AI_HANDOFF.md 1"], "AI_HANDOFF.md";
    one_that_is_a_few_commits_newer: &["note HANDOFF.md 5", A_FEW_COMMITS, "note AI_HANDOFF.md 1"], "AI_HANDOFF.md";
    an_edited_one_whatever_its_commit: &["note HANDOFF.md 60", BUSY_DAY, "note AI_HANDOFF.md 1", "echo More >> HANDOFF.md"], "HANDOFF.md";
    a_note_over_a_plan_of_a_few_commits_later: &["note HANDOFF.md 5", A_FEW_COMMITS, "note TODO.md 1"], "HANDOFF.md";
    a_plan_of_many_commits_later: &["note HANDOFF.md 5", BUSY_DAY, "note TODO.md 1"], "TODO.md";
    a_note_with_a_few_zeros: &["note HANDOFF.md", r"(seq 99; printf 'a\0\0b') >> HANDOFF.md"], "HANDOFF.md";
    a_note_that_only_mentions_its_archive: &["note archive/task.md", "echo 'Idle. Last task: `archive/task.md`' > active-context.md"], "active-context.md";
    an_archived_note_that_latest_points_to: &["note .handoff/archive/1.md", "echo 'See `archive/1.md`' > .handoff/latest.md"], ".handoff/archive/1.md";
    a_plan_over_a_blog_post: &["note blog/handoff-rates.md", "note TODO.md"], "TODO.md";
    the_current_one_of_a_folder: &["note docs/handoff/CURRENT.md 2", "note docs/handoff/proxy.md 1"], "docs/handoff/CURRENT.md";
    the_last_of_a_series: &["note HANDOFF.md 5", "note HANDOFF_2.md 3", "note HANDOFF_10.md 1"], "HANDOFF_10.md";
    a_note_over_its_numbered_forerunner: &["note HANDOFF_2.md 5", "note HANDOFF.md 1"], "HANDOFF.md";
    one_that_states_a_later_date: &["note HANDOVER.md", "sed -i.bak '1s/$/ 2024-01-05/' HANDOVER.md", "note HANDOFF.md 0"], "HANDOFF.md";
    the_newest_date_in_a_name: &["note handoffs/2025-03-01.md", "note handoffs/2025-02-27.md"], "handoffs/2025-03-01.md";
    a_committed_note_over_a_newer_file_time: &["note HANDOVER.md 60", "note HANDOFF.md"], "HANDOVER.md";
    one_that_states_this_branch: &["note HANDOVER.md", "echo 'Branch: topic' > x-handoff.md"], "x-handoff.md";
    a_note_over_a_plan: &["note docs/next-session.md 3", "note TODO.md 1"], "docs/next-session.md";
    a_plan_over_an_archived_note: &["note TODO.md 3", "note archive/HANDOFF.md 1"], "TODO.md";
    a_status_report_if_it_is_alone: &["note api/MIGRATION_PROGRESS.md 1"], "api/MIGRATION_PROGRESS.md";
    a_note_over_a_status_report: &["note HANDOFF.md 5", "note STATUS.md 1"], "HANDOFF.md";
    a_status_report_that_is_weeks_newer: &["note HANDOFF.md 60", "note STATUS.md 1"], "STATUS.md";
    latest_over_a_newer_one: &["takeover write --next Ship", "note HANDOFF.md 0"], ".handoff/latest.md";
    another_over_a_dismissed_one: &["takeover write --next Ship", "takeover dismiss", "note HANDOFF.md"], "HANDOFF.md";
    a_dismissed_one_if_it_is_alone: &["takeover write --next Ship", "takeover dismiss"], ".handoff/latest.md";
    none_that_the_config_ignores: &["echo 'ignore: [radio/]' > .takeover.yaml", "note radio/handover.md", "note TODO.md"], "TODO.md";
});

#[test]
fn a_page_that_is_only_named_like_a_status_report_is_no_source() {
    let sandbox = after(&["mkdir -p docs; printf '# Progress\\n\\nA bar that fills.\\n' > docs/progress.md"]);
    assert_eq!(sandbox.json("brief")["source"]["kind"], "rebuilt");
    assert_eq!(sandbox.json("brief")["other_notes"][0]["path"], "docs/progress.md");
}

#[test]
fn a_plan_that_was_committed_after_the_note_is_named() {
    after(&["note HANDOFF.md 1", "note TODO.md 1"]).run("takeover brief").says("Newer note: TODO.md");
    let older_copy = after(&["note HANDOFF.md 1", "note handoffs/2020-02-03.md 1"]);
    assert!(!older_copy.sh("takeover brief").contains("Newer note"));
}

#[test]
fn a_package_has_its_own_note_and_the_brief_names_a_newer_one() {
    let mut sandbox = after(&["note src/docs/HANDOFF.md 60", "note HANDOVER.md 1"]);
    assert_eq!(sandbox.json("brief")["other_notes"][0]["path"], "src/docs/HANDOFF.md");
    sandbox.cwd.push("src");
    sandbox.run("takeover brief").says("Source: src/docs/HANDOFF.md").says("Newer note: HANDOVER.md");
}

#[test]
fn a_note_that_is_committed_on_a_remote_branch_is_read_there() {
    let sandbox =
        after(&["note HANDOFF.md 0", "git push -q origin topic", "git switch -q main", "git branch -qD topic"]);
    for name in ["topic", "origin/topic"] {
        let brief = sandbox.json(&format!("brief --branch {name}"));
        assert_eq!((&brief["source"]["path"], &brief["freshness"]), (&"HANDOFF.md".into(), &"other-branch".into()));
    }
}

#[test]
fn a_copy_of_the_note_is_listed_and_a_pointer_to_it_is_not() {
    let pointer = "echo 'See [the note](HANDOVER.md)' > HANDOFF.md";
    let others =
        after(&["note HANDOVER.md", "cp HANDOVER.md AI_HANDOFF.md", pointer]).json("brief")["other_notes"].take();
    assert_eq!((others.as_array().unwrap().len(), &others[0]["path"]), (1, &"AI_HANDOFF.md".into()));
}

#[test]
fn the_list_has_any_note_of_another_worktree() {
    let sandbox = after(&["git worktree add -qb search ../tree", "note ../tree/docs/next-session.md"]);
    assert_eq!(sandbox.json("list")["notes"][0]["branch"], "search");
}

#[test]
fn notes_follow_their_branch_with_their_edits() {
    let sandbox = after(&[TWO_BRANCHES, "echo Edited >> .handoff/latest.md"]);
    sandbox.run("git switch -q topic; cat .handoff/latest.md").says("Finish A");
    sandbox.run("git switch -q main; cat .handoff/latest.md").says("Finish B").says("Edited");
}

#[test]
fn a_note_that_cannot_be_kept_whole_is_not_replaced() {
    let sandbox = after(&[TWO_BRANCHES, "echo $TOKEN >> .handoff/latest.md", "git switch -q topic"]);
    assert!(sandbox.read(".handoff/latest.md").contains(sandbox.token()));
    sandbox.run("takeover brief").says("Finish A");
}

#[test]
fn a_restored_note_stays_on_that_branch() {
    let sandbox = after(&[TWO_BRANCHES, "takeover restore --branch topic", "echo Edited >> .handoff/latest.md"]);
    sandbox.run("git switch -q main; cat .handoff/latest.md").says("Finish A");
}

#[test]
fn each_fact_is_told_once_on_a_branch_and_a_new_one_still_is() {
    let sandbox = after(&["takeover install"]);
    sandbox.note_done("Discounts (commit {head})");
    sandbox.run("git switch -q main").says("lacks");
    assert_eq!(sandbox.run("git switch -q topic; git switch -q main; git push -q").text, "");
    sandbox.run("git switch -q topic; git revert --no-edit HEAD; git switch -q topic").says("reverted");
    assert_eq!(sandbox.run("git switch -q topic").text, "");
}

#[test]
fn a_leak_among_many_old_notes_is_told_once() {
    let sandbox = after(&["takeover install", "for n in $(seq 12); do note .handoff/archive/$n.md; done"]);
    assert_eq!(sandbox.run("git switch -q main").text, "");
    let back_dated = "echo $TOKEN > ../old.md; touch -t 202001010000 ../old.md; mv ../old.md .handoff/archive";
    sandbox.run(&format!("{back_dated}; git switch -q main")).says("old.md:1");
    assert_eq!(sandbox.run("git switch -q main").text, "");
}
