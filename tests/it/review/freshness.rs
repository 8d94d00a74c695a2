//! What each thing that can happen to a branch makes of its note, whether a person or `write` wrote it.

use crate::sandbox::{NEXT, Sandbox, cases};

fn after(events: &str, freshness: &str, words: &str) {
    for by_hand in [true, false] {
        let sandbox = Sandbox::project();
        if by_hand {
            sandbox.note_done("Discounts");
        } else {
            sandbox.sh(&format!("takeover write --next '{NEXT}'"));
        }
        sandbox.sh(events);
        assert_eq!(sandbox.json("brief")["freshness"], freshness, "by hand: {by_hand}");
        sandbox.run("takeover brief").says(words);
        sandbox.run("takeover check").exits(i32::from(freshness != "fresh"));
    }
}

cases!(after {
    nothing: ":", "fresh", "matches";
    detached_at_the_head: "git switch -q --detach", "fresh", "matches";
    only_notes_committed: "save HANDOVER.md; save docs/roadmap.md", "fresh", "matches";
    two_more_commits: "save a; save b", "advanced", "2 commits behind";
    trunk_merged_in: "advance; git merge -q --no-edit main", "advanced", "behind";
    reverted: "revert", "advanced", "1 commit behind";
    reworded: "git commit -q --amend -m Better", "rewritten", "amended";
    amended_with_more: "echo more >> README.md; amend", "rewritten", "amended";
    rebased: "advance; git rebase -q main", "rewritten", "rebased";
    rebased_and_continued: "advance; git rebase -q main; save a", "rewritten", "rebased";
    squashed_in_place: "git reset -q --soft main; git commit -qm All", "rewritten", "squashed";
    reset: "git reset -q --hard HEAD~2", "rewound", "reset by 2 commits";
    replaced: "git reset -q --hard HEAD~; save a", "diverged", "replaced";
    first_commit_dropped: "git rebase -q --onto main HEAD~", "diverged", "replaced";
    branched_from: "git switch -qc spike", "merged", "topic";
    fast_forwarded: "merge_topic", "merged", "topic";
    merged_and_deleted: "advance; merge_topic; git branch -qd topic", "merged", "merged";
    squash_merged: "advance; squash", "merged", "squash-merged";
    squash_merged_then_edited:
        "squash; edit src/cart.py 'return 10' 'return 20'; commit_edits", "merged", "squash-merged";
    cherry_picked: "advance; git switch -q main; git cherry-pick main..topic", "merged", "other commit ids";
    half_picked: "advance; git switch -q main; git cherry-pick topic~", "other-branch", "lacks";
    elsewhere: "git switch -q main", "other-branch", "git switch topic";
    branch_deleted: "git switch -q main; git branch -qD topic", "other-branch", "git switch -c recovered";
    unrelated_history: "git switch -q --orphan pages; save index.html", "other-branch", "lacks";
    before_any_commit: "git switch -q --orphan pages", "other-branch", "topic";
});

#[test]
fn a_head_that_is_gone_is_unknown_unless_pins_vouch_for_it() {
    let sandbox = Sandbox::project();
    sandbox.note_done("Discounts");
    sandbox.sh("mv .handoff/latest.md ../by-hand.md; takeover write --next Ship; squash; forget");
    assert_eq!(sandbox.json("brief --file ../by-hand.md")["freshness"], "unknown-commit");
    sandbox.run("takeover brief").says("squash-merged");
}

#[test]
fn a_note_without_a_head_is_anchored_where_it_was_committed() {
    let sandbox = Sandbox::project();
    sandbox.sh("save HANDOVER.md 'Branch: `topic`'");
    assert_eq!(sandbox.json("brief")["freshness"], "fresh");
    sandbox.sh("save a");
    assert_eq!(sandbox.json("brief")["freshness"], "advanced");
    sandbox.put("HANDOVER.md", "Just words.\n");
    assert_eq!(sandbox.json("brief")["freshness"], "unanchored");
}
