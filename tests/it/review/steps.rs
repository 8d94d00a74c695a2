//! Whether a step is still to do, what happened since the note, and when a note gives no orders.

use serde_json::json;

use crate::sandbox::{NEXT, Sandbox, cases};

const LATER: &str = "Print the opening hours";

/// A commit with this message, of a change that has nothing to do with any step.
fn commit_saying(message: &str) -> String {
    format!("echo 'limit = 3' >> src/stock.py; git commit -qam '{message}'")
}

fn judges(step: &str, events: &str, state: &str) {
    let sandbox = Sandbox::project();
    sandbox.note(&format!("## Next steps\n1. {step}\n2. {LATER}"));
    sandbox.sh(events);
    let brief = sandbox.json("brief");
    assert_eq!((&brief["steps"][0]["state"], &brief["steps"][1]["state"]), (&state.into(), &"open".into()), "{brief}");
    assert_eq!(brief["next"]["action"], if state == "open" { step } else { LATER });
}

cases!(judges {
    a_new_file: "Create `src/tax.py`", "save src/tax.py", "done";
    a_new_file_that_is_not_committed: "Create `src/tax.py`", "echo 'rate = 1' > src/tax.py", "done";
    one_of_two_new_files: "Create `src/tax.py` and `src/fee.py`", "echo 'rate = 1' > src/tax.py", "open";
    half_of_a_step: "Create `src/tax.py`, then deploy to staging", "echo 'rate = 1' > src/tax.py", "open";
    a_new_function: "Implement `refund()` in `src/cart.py`", "save src/cart.py 'def refund(): return 1'", "done";
    a_function_in_another_file: "Add `reserve()` to `src/page.py`", ":", "open";
    a_function_older_than_the_note: "Add `reserve()` to `src/stock.py`", ":", "done";
    a_stub_to_implement: "Implement `reserve()` in `src/stock.py`", ":", "open";
    tests_for_an_old_function: "Add `reserve()` tests", ":", "open";
    an_old_file_to_add_somewhere: "Add `src/cart.py` to the coverage report", ":", "open";
    a_removed_file: "Delete `src/page.py`", "commit_deletion src/page.py", "done";
    a_merged_branch: "Merge branch `topic` into main", "merge_topic", "done";
    a_squashed_branch: "Merge this branch", "squash", "done";
    a_branch_that_is_only_checked_out: "Merge branch `topic` into main", "save src/page.py", "open";
    another_kind_of_merge: "Merge the two price lists", "merge_topic", "open";
    a_tick_in_the_plan: "Round prices to cents", "save docs/roadmap.md '- [x] Round prices to cents'", "done";
    a_tick_of_another_task: "Round prices to cents", "save docs/roadmap.md '- [x] Round weights'", "open";

    a_subject_that_says_so: "Round prices to cents", &commit_saying("fix(cart): round the price to whole cents"), "likely-done";
    a_subject_in_chinese: "在收据上显示税额", &commit_saying("收据显示税额"), "likely-done";
    a_task_id: "KIO-14: Rework the footer", &commit_saying("feat(KIO-14): second pass"), "likely-done";
    the_id_of_another_task: "KIO-14: Rework the footer", &commit_saying("feat(KIO-15): second pass"), "open";
    a_phase_that_a_commit_finishes: "Phase 3: the tax engine and its reports", &commit_saying("Complete phase 3"), "likely-done";
    a_phase_before_the_current_one: "Start phase 3", &commit_saying("feat: phase 4 receipts"), "likely-done";
    a_phase_after_the_current_one: "Start phase 3", &commit_saying("feat: phase 2 receipts"), "open";
    a_phase_and_a_later_sprint: "Start phase 3", &commit_saying("feat: sprint 4 receipts"), "open";
    one_word_in_common: "Round prices to cents", &commit_saying("Cache prices for an hour"), "open";
    a_path_alone: NEXT, "save src/page.py", "open";
    a_plan_in_markdown: "Round prices to cents", "echo x >> README.md; commit_edits 'Round prices to cents'", "open";
    a_change_of_layout: "Round prices to cents", "edit src/cart.py ': ' ':  '; commit_edits 'Round prices to cents'", "open";
    a_reverted_commit: "Round prices to cents", &(commit_saying("Round prices to cents") + "; revert"), "open";
    a_restored_commit: "Round prices to cents", &(commit_saying("Round prices to cents") + "; revert; revert"), "likely-done";
    the_notes_own_commit_rebased: "Add more discounts", "advance; git rebase -q main", "open";
    committed_work: "Commit the changes", "save src/cart.py", "likely-done";
    work_left_to_commit: "Commit the changes", "save src/cart.py; echo x >> src/page.py", "open";
    pushed_work: "Push the branch", "git push -q origin topic", "likely-done";
    work_pushed_to_the_repository: "Push to the remote repository", "git push -q origin topic", "likely-done";
    a_tag_that_is_there: "Tag v1.2.0", "git tag v1.2.0", "done";
    another_tag: "Tag v1.2.0", "git tag v1.1.0", "open";
    a_tag_with_more_to_do: "Tag v1.2.0 and publish it", "git tag v1.2.0", "open";
    work_left_to_push: "Commit and push", "save src/cart.py", "open";

    a_needed_file_that_is_gone: NEXT, "commit_deletion src/page.py", "stale";
});

#[test]
fn each_skipped_step_is_named_with_its_commit() {
    let sandbox = Sandbox::project();
    let steps: String = (1..=5).map(|n| format!("{n}. Create `src/part{n}.py`\n")).collect();
    sandbox.note(&format!("## Next steps\n{steps}"));
    let commits = sandbox.sh("for n in 1 2 3 4 5; do save src/part$n.py; git rev-parse --short HEAD; done");
    let brief = sandbox.run("takeover brief");
    commits.lines().for_each(|commit| _ = brief.says(commit));
    brief.says("looks done");
    assert_eq!(sandbox.verdicts("next"), ["stale"]);
}

#[test]
fn a_task_of_a_plan_is_judged_like_a_step() {
    let sandbox = Sandbox::project();
    sandbox.put("docs/roadmap.md", "# Plan\n\n- [ ] Create `src/tax.py`\n- [ ] Print receipts\n");
    sandbox.sh("git add .; commit_edits");
    sandbox.note("## Next steps\n1. Delete `src/page.py`");
    sandbox.sh("commit_deletion src/page.py; save src/tax.py");
    assert_eq!(sandbox.json("brief")["next"]["action"], "Print receipts");
}

#[test]
fn a_step_that_names_nothing_is_valid_only_until_the_next_work() {
    let sandbox = Sandbox::project();
    sandbox.note(&format!("## Next steps\n1. {LATER}"));
    sandbox.sh("save HANDOVER.md");
    assert_eq!(sandbox.verdicts("next"), ["valid"]);
    sandbox.sh("save src/cart.py");
    assert_eq!(sandbox.verdicts("next"), ["unknown"]);
}

const MANY_COMMITS: &str = "for n in $(seq 21); do save src/stock.py; done";

fn gate_after(note: &str, events: &str, gate: &str, words: &str) {
    let sandbox = Sandbox::project();
    sandbox.put("HANDOVER.md", format!("## Next steps\n1. {note}\n"));
    sandbox.sh("git add .; GIT_COMMITTER_DATE=$(git log -1 --format=%cI) git commit -qnm 'Hand over'");
    sandbox.sh(&format!("export GIT_COMMITTER_DATE=$(git log -1 --format=%cI); {events}"));
    assert_eq!(sandbox.json("brief")["gate"], gate);
    sandbox.run("takeover brief").says(words);
}

cases!(gate_after {
    a_dismissed_note_asks: NEXT, "takeover dismiss", "ask", "dismissed";
    an_old_note_asks: NEXT, "GIT_COMMITTER_DATE=2026-05-01T00:00:00Z save src/stock.py", "ask", "120 days older";
    a_vague_step_asks_after_many_commits: LATER, MANY_COMMITS, "ask", "21 commits old";
    a_vague_step_without_a_head_asks_sooner: LATER, "for n in $(seq 11); do save src/stock.py; done", "ask", "11 commits old";
    a_vague_step_is_doubted_before_that: LATER, "for n in $(seq 10); do save src/stock.py; done", "proceed", "Unless it was done";
    an_archived_note_asks: NEXT, "mkdir archive; git mv HANDOVER.md archive; commit_edits", "ask", "is archived";
    a_step_whose_file_has_moved_on_asks: "Speed up `src/stock.py`", MANY_COMMITS, "ask", "21 commits old";
    a_deprecated_note_asks:
        NEXT, "edit HANDOVER.md '## Next' $'Status: deprecated, do not use\\n\\n## Next'", "ask", "out of date";
    a_checkable_step_outlasts_other_work: NEXT, MANY_COMMITS, "proceed", "none of which touches";
});

#[test]
fn much_work_on_what_a_note_names_leaves_it_behind() {
    let sandbox = Sandbox::project();
    sandbox.note_done("Stock in `src/stock.py`");
    sandbox.sh("for n in $(seq 20); do save src/stock.py; done");
    assert_eq!(sandbox.json("brief")["gate"], "proceed");
    sandbox.sh("save src/stock.py");
    assert_eq!(sandbox.json("brief")["gate"], "ask");
}

#[test]
fn a_step_that_later_work_may_have_done_says_so_and_names_the_one_after_it() {
    let sandbox = Sandbox::project();
    let step = "Round prices, weights and deposits on the weekly supplier invoice";
    sandbox.note(&format!("## Next steps\n1. {step}\n2. {LATER}"));
    assert_eq!(sandbox.json("brief")["next"]["doubt"], json!(null));
    sandbox.run("takeover brief").says(&format!("Next: {step}"));

    sandbox.sh("save src/cart.py");
    assert_eq!(sandbox.json("brief")["next"]["doubt"], json!({"commit": null, "otherwise": LATER}));
    let brief = sandbox.run("takeover brief");
    brief.says(&format!("Next: Unless it was done since: {step}")).says(&format!("If it is done: {LATER}"));

    let commit = sandbox.sh(&(commit_saying("Round the weights in stock") + "; git rev-parse HEAD"));
    let next = sandbox.json("brief")["next"].take();
    assert_eq!((&next["action"], &next["doubt"]["commit"]), (&step.into(), &commit.trim().into()));
    sandbox.run("takeover brief").says("\"Round the weights in stock\"): Round prices");
}

const TWO_LISTS: &str =
    "# Kiosk\n\n## Next steps\n1. Create `src/tax.py`\n\n## Ovens\nThey are warm.\n\n## Remaining work\n";

#[test]
fn when_the_steps_are_done_another_list_of_the_note_is_offered() {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!("save HANDOFF.md '{TWO_LISTS}1. {LATER}'"));
    sandbox.run("takeover brief").says("Next: Create `src/tax.py`").hides(LATER);
    sandbox.sh("save src/stock.py");
    assert_eq!(sandbox.json("brief")["next"]["doubt"], json!(null), "a folder and an ending are no likeness");
    sandbox.sh("save src/tax.py");
    sandbox.run("takeover brief").says(&format!("looks done. The note also lists \"{LATER}\" (line 10)"));
    assert_eq!(sandbox.json("brief")["gate"], "ask");
}

#[test]
fn a_step_that_is_nearly_as_likely_is_named_too() {
    let sandbox = Sandbox::project();
    let note = TWO_LISTS.replace("Next steps", "To do").replace("Remaining work", "Next");
    sandbox.sh(&format!("save HANDOFF.md '{note}1. {LATER}'"));
    sandbox.run("takeover brief").says("Create `src/tax.py`").says(&format!("Also listed: {LATER} (line 10)"));
}

#[test]
fn a_guess_is_in_doubt_after_a_commit() {
    let sandbox = Sandbox::project();
    sandbox.sh("save HANDOFF.md '# Ovens\n## Future work\n- A brass dial\n- Enamel\n## Parts\nIn the drawer.'");
    sandbox.run("takeover brief").says("of HANDOFF.md)?\n");
    sandbox.sh("save src/stock.py");
    sandbox.run("takeover brief").says("of HANDOFF.md)? Later commits may have done it.");
}

#[test]
fn a_note_that_leads_nowhere_points_to_the_others() {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!(
        "save docs/oven-handoff.md '## Next steps\n1. {LATER}'; save HANDOFF.md '## Next steps\n1. {NEXT}'"
    ));
    sandbox.run("takeover brief").hides("oven-handoff");
    sandbox.sh("echo 'The ovens are warm.' > HANDOFF.md; git commit -qam Shorten");
    sandbox.run("takeover brief").says("No open step").says("Other notes: docs/oven-handoff.md");
}

#[test]
fn a_step_of_another_format_is_in_doubt_after_any_two_commits() {
    let sandbox = Sandbox::project();
    sandbox.sh("save HANDOFF.md '## Next steps\n1. Speed up `src/page.py`'; save src/stock.py");
    assert_eq!(sandbox.json("brief")["next"]["doubt"], json!(null));
    sandbox.sh("save src/stock.py");
    assert_eq!(sandbox.json("brief")["next"]["doubt"], json!({"commit": null, "otherwise": null}));
}

#[test]
fn the_task_after_a_blueprints_is_the_plans_first_open_one() {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!("save TODO.md '- [ ] {LATER}\n- [ ] S1-T2 Paint the kiosk'; save src/stock.py"));
    let next = sandbox.json("brief")["next"].take();
    assert_eq!((&next["action"], &next["doubt"]["otherwise"]), (&"S1-T2 Paint the kiosk".into(), &LATER.into()));
}

#[test]
fn a_brief_has_one_count_of_later_commits() {
    let sandbox = Sandbox::project();
    sandbox.sh("save HANDOFF.md '## Blockers\n- No cable'; for n in 1 2 3 4 5; do save src/stock.py; done");
    sandbox.sh("git switch -qc side HEAD~1; save src/page.py; git switch -q -; git merge -q --no-edit side");
    let brief = sandbox.run("takeover brief");
    brief.says("is 6 commits old").says("Since: 6 commits").says("1 blocker, perhaps cleared since");
}

#[test]
fn an_old_status_is_quoted_as_what_the_note_said() {
    let sandbox = Sandbox::project();
    sandbox.note(&format!("## Status\nHalfway there\n\n## Next action\n{NEXT}"));
    sandbox.sh("for n in 1 2 3 4; do save src/stock.py; done");
    sandbox.run("takeover brief").says("Status: Halfway there.");
    sandbox.sh("save src/stock.py");
    sandbox.run("takeover brief").says("5 commits behind. It said: \"Halfway there\"");
}

#[test]
fn finished_steps_are_not_followed_by_a_plan_that_was_left_behind() {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!("save TODO.md '- [ ] Paint the kiosk'; {MANY_COMMITS}"));
    sandbox.note("## Next action\nCreate `src/tax.py`");
    sandbox.sh("save src/tax.py");
    assert_eq!(sandbox.json("brief")["next"]["action"], "What was to come next looks done. What comes next?");
}

#[test]
fn since_tells_commits_uncommitted_work_and_stashes() {
    let sandbox = Sandbox::project();
    sandbox.note_done("Discounts in `src/cart.py`");
    sandbox.sh("save src/cart.py; save HANDOVER.md; save src/stock.py");
    sandbox.sh("echo x >> README.md; git stash -q; echo y > src/half.py");
    let mut since = sandbox.json("brief")["since"].clone();
    assert_eq!(since["latest"].take()[0]["subject"], "Update src/stock.py");
    assert_eq!(
        since,
        json!({"commits": 2, "related": 1, "latest": null, "uncommitted": ["src/half.py"], "stashes": 1})
    );
    sandbox.run("takeover brief").says("2 commits, 1 touching").says("src/half.py; 1 stash");
}

#[test]
fn redacting_a_note_does_not_make_it_younger() {
    let sandbox = Sandbox::project();
    sandbox.sh("save HANDOVER.md \"The key is $TOKEN\"; save src/cart.py; takeover redact; commit_edits");
    assert_eq!(sandbox.json("brief")["since"]["commits"], 1);
}

#[test]
fn work_that_is_only_in_the_stash_is_the_question_until_the_next_note() {
    let sandbox = Sandbox::project();
    let write = "takeover write --status Halfway --next 'Print the opening hours'";
    sandbox.sh(&format!("echo 'def rebate(): return 2' >> src/cart.py; {write}; git stash -q"));
    assert_eq!(sandbox.json("brief")["gate"], "ask");
    sandbox.run("takeover brief").says("git stash pop");
    sandbox.sh(write);
    assert_eq!(sandbox.json("brief")["gate"], "proceed");
}
