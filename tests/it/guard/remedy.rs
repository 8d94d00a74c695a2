//! `redact --commits` and `--staged`: afterwards only the leak differs, or nothing at all.

use super::push::{LEAK, prepared};
use crate::sandbox::{cases, seeds};

const REMEDY: &str = "takeover redact --commits topic";

/// All that a user could lose, without object ids: history, tags, the index, the work tree and the stash.
const STATE: &str = r#"
git log --graph --format='%s %an %ad %cn %cd %b %N' --raw -p -m --no-renames --text topic | grep -av '^[ |*/\\]*\(index \|:\)'
git for-each-ref refs/tags --format='%(refname) %(objecttype) %(taggerdate) %(contents)'
git ls-files -v -s | while read -r flag mode id stage name; do echo "$flag $mode $stage $name"; git cat-file -p "$id"; done
git status --porcelain
find . -path ./.git -prune -o -type f -print | sort | while read -r name; do ls -l "$name" | cut -c-10; cat "$name"; done
git stash list --format=%H
"#;

/// Commits and tags that may come before or after the leak. `$N` differs at each step.
const HISTORY: [&str; 11] = [
    "save HANDOVER.md \"Step $N\"",
    "save HANDOVER.md \"Again $TOKEN\"",
    "save docs/status.md \"Use $TOKEN\"",
    "save src/part$N.py",
    "git commit -qn --allow-empty -m Empty -m 'With a body'",
    "git switch -q main; save faq$N.md; git switch -q topic; git merge -q --no-edit main",
    "git switch -qc side$N; save docs/roadmap.md \"$N $TOKEN\"; git switch -q topic; git merge -q --no-ff --no-edit side$N",
    "git tag -a tag$N -m Release -m '-----BEGIN PUBLIC KEY-----' -m 'More'",
    "git tag -a tag$N -m Inner; git tag -a tag$N-outer -m Outer tag$N",
    "git notes add -f -m \"Reviewed $N\"",
    "chmod +x HANDOVER.md; save HANDOVER.md",
];

/// What may be under way when the remedy runs.
const UNCOMMITTED: [&str; 8] = [
    "echo Draft$N >> HANDOVER.md",
    "echo Staged$N >> HANDOVER.md; git add HANDOVER.md",
    "echo Staged$N >> src/cart.py; git add src/cart.py; echo Draft >> src/cart.py",
    "echo New > new$N.txt; git add -N new$N.txt",
    "echo Stashed$N >> README.md; git stash -q -- README.md",
    "git update-index --assume-unchanged HANDOVER.md",
    "chmod 600 HANDOVER.md",
    "git rm -qf --cached --ignore-unmatch src/stock.py",
];

#[test]
fn on_random_states_only_the_leak_differs() {
    for seed in seeds(0..8) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut draw = |steps: &[&str], count| -> String {
            (0..count).map(|_| format!("N=$((N + 1)); {}\n", random.choice(steps).unwrap())).collect()
        };
        let script = ["save HANDOVER.md Start", &draw(&HISTORY, 2), LEAK, &draw(&HISTORY, 4), &draw(&UNCOMMITTED, 3)];
        let sandbox = prepared(&script);
        let (before, published) = (sandbox.sh(STATE), sandbox.sh("git rev-parse main"));
        sandbox.sh(&format!("{REMEDY} $(git tag)"));
        let after = sandbox.sh(STATE);
        assert_eq!(after, before.replace(sandbox.token(), "[REDACTED]"), "seed {seed}: {script:#?}");
        assert_eq!(sandbox.sh("git fsck --no-dangling >&2; git rev-parse main"), published);
        assert!(sandbox.push("origin topic --tags").0, "seed {seed}");
    }
}

fn changes_nothing(obstacle: &[&str], code: i32, words: &str) {
    let conflicting = "git switch -qc other main; save HANDOVER.md Theirs; git switch -q topic";
    let sandbox = prepared(&[&[conflicting, LEAK, "git tag v1", "save a"], obstacle].concat());
    let state = format!("git for-each-ref; git rev-parse HEAD; {STATE}");
    let before = sandbox.sh(&state);
    sandbox.run(&format!("{REMEDY} v1")).exits(code).says(words);
    assert_eq!(sandbox.sh(&state), before);
}

cases!(changes_nothing {
    during_a_merge: &["! git merge -q other"], 1, "git merge";
    during_a_rebase: &["! git rebase -q other"], 1, "git rebase";
    during_a_cherry_pick: &["! git cherry-pick other"], 1, "git cherry-pick";
    during_a_revert: &["git revert -n HEAD"], 1, "git revert";
    during_a_bisect: &["git bisect start HEAD main"], 1, "git bisect";
    during_a_rebase_in_another_worktree: &["git switch -q main", "git worktree add -q ../tree topic", "! git -C ../tree rebase -q other"], 1, "tree";
    with_a_locked_index: &["touch .git/index.lock"], 2, "nothing was changed";
    with_one_locked_ref: &["touch .git/refs/tags/v1.lock"], 2, "nothing was changed";
});

#[test]
fn a_conflict_outside_any_sequence_stays() {
    let stash = "echo Mine >> HANDOVER.md; git stash -q; save HANDOVER.md Other; ! git stash pop -q";
    let sandbox = prepared(&[LEAK, stash]);
    let conflict = sandbox.sh("git ls-files -u");
    assert_eq!(sandbox.sh(&format!("{REMEDY} >&2; git ls-files -u")), conflict);
    assert!(!conflict.is_empty() && sandbox.read("HANDOVER.md").contains("<<<<<<<"));
}

#[test]
fn a_commit_that_only_the_remote_knows_to_be_published_stays() {
    let sandbox = prepared(&["save HANDOVER.md $PLACE", "git tag v1", "git push -q origin v1", LEAK]);
    sandbox.run(REMEDY).says("Rewrote 1 commit.");
    assert_eq!(sandbox.sh("git rev-parse HEAD~"), sandbox.sh("git rev-parse v1"));
}

#[test]
fn a_binary_file_is_taken_out_whole_and_named() {
    let archive =
        "mkdir .handoff; echo $PLACE > a; tar cf .handoff/logs.tar a; cp .handoff/logs.tar ..; git add -f .handoff";
    let sandbox = prepared(&[archive, "save .takeover.yaml 'share: true'"]);
    sandbox.run(REMEDY).says(".handoff/logs.tar");
    sandbox.sh("cmp ../logs.tar .handoff/logs.tar; cmp ../logs.tar .git/takeover-taken-out/*/*/.handoff/logs.tar");
    assert!(sandbox.push("origin topic").0);
}

#[test]
fn every_file_that_is_dropped_is_named_and_kept() {
    let sandbox = prepared(&["save .handoff/latest.md Mine", "save .handoff/plan.md Later", "git switch -q main"]);
    sandbox.run(&format!("{REMEDY} --drop-handoff")).says(".handoff/latest.md").says(".handoff/plan.md");
    assert_eq!(sandbox.sh("cat .git/takeover-taken-out/*/*/.handoff/plan.md"), "Later");
    assert_eq!(sandbox.sh("takeover restore --branch topic >&2; cat .handoff/latest.md"), "Mine");
}

#[test]
fn it_names_what_still_has_the_secret() {
    let sandbox = prepared(&[LEAK, "git branch stacked", "save src/key.py \"KEY = '$TOKEN'\""]);
    sandbox.run(REMEDY).says("refs/heads/stacked").says("src/key.py").hides(sandbox.token());
}

#[test]
fn an_agents_file_keeps_its_paths() {
    let sandbox = prepared(&["save CLAUDE.md \"$TOKEN $PLACE\""]);
    sandbox.run(&format!("{REMEDY}; git show HEAD:CLAUDE.md")).says("[REDACTED] /Users/");
}

#[test]
fn another_worktree_follows_its_branch() {
    let sandbox = prepared(&[LEAK, "git switch -q main", "git worktree add -q ../tree topic"]);
    sandbox.sh(REMEDY);
    assert_eq!(sandbox.sh("cd ../tree; git status --porcelain; cat HANDOVER.md"), "[REDACTED]");
}

#[test]
fn the_way_out_for_a_tag_covers_the_work_tree_too() {
    let sandbox = prepared(&[LEAK, "git tag -am One v1"]);
    sandbox.sh(sandbox.push("origin v1").1.command());
    assert!(sandbox.push("origin v1").0);
}

#[test]
fn the_way_out_of_a_blocked_commit_stages_nothing_new() {
    let sandbox = prepared(&["echo $TOKEN > HANDOVER.md", "git add .", "echo Draft >> HANDOVER.md"]);
    sandbox.sh(sandbox.run("git commit -qm Notes").exits(1).command());
    assert_eq!(sandbox.sh("git commit -qm Notes; git show HEAD:HANDOVER.md"), "[REDACTED]");
    assert_eq!(sandbox.read("HANDOVER.md"), "[REDACTED]\nDraft\n");
}
