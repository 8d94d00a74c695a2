//! When the machine fails, a push is blocked with the cause, a checkout goes on, and no note is lost.

use crate::sandbox::{Sandbox, cases};

fn blocks_only_the_push(fault: &str, cause: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh("save HANDOVER.md Words; save HANDOVER.md More; takeover write --next Ship; save a");
    let update = sandbox.sh("echo refs/heads/topic $(git rev-parse topic) refs/heads/topic $(git rev-parse main)");
    sandbox
        .feed(&format!("{fault}; takeover hook pre-push origin url"), &update)
        .exits(1)
        .says(cause)
        .says("git push --no-verify");
    let ran = sandbox.run("PATH=../bin takeover hook post-checkout a b 1; takeover hook post-merge 0");
    assert!(!ran.exits(0).text.contains("bug"), "{}", ran.text);
}

cases!(blocks_only_the_push {
    git_is_missing: "PATH=../bin", "cannot run git";
    the_walk_fails: "break_git rev-list", "simulated";
    the_diff_fails: "break_git diff-tree", "simulated";
    a_corrupt_blob: "corrupt_object HEAD~2:HANDOVER.md", "corrupt";
    a_missing_blob: "lose_object HEAD~2:HANDOVER.md", "not in this clone";
    a_missing_tree: "lose_object HEAD~2^{tree}", "git fsck";
    a_missing_commit: "lose_object HEAD~2", "git fsck";
    garbled_input: "exec < README.md", "input";
});

#[test]
fn a_partial_clone_is_never_filled() {
    let mut sandbox = Sandbox::project();
    sandbox.note_done("Reservations (commit {head})");
    sandbox.sh("save HANDOVER.md One; save src/cart.py; save HANDOVER.md Two");
    sandbox.sh("git push -q origin topic:main; git init -q --bare ../fork");
    sandbox.sh("enter_clone --filter=blob:none; cp -r ../kiosk/.handoff .");
    sandbox.cwd = sandbox.top.join("clone");
    let objects = "find .git/objects -type f | sort";
    let before = sandbox.sh(objects);
    sandbox.sh("takeover install; takeover brief --level 2; git switch -qc spike");
    assert_eq!(sandbox.verdicts("done"), ["unknown"]);
    sandbox.run("git push -q ../fork main").exits(1).says("not in this clone");
    assert_eq!(sandbox.sh(objects), before);
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let sandbox = Sandbox::project();
    sandbox.sh("for n in $(seq 2000); do echo \"Use $TOKEN\"; done > HANDOVER.md");
    let ran = sandbox.run("takeover scan | head -c 1 >/dev/null; exit ${PIPESTATUS[0]}");
    assert_eq!(ran.exits(1).text, "");
    sandbox.run("takeover hook post-merge 0 2>&- >&-").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_are_scanned_and_redacted() {
    let sandbox = Sandbox::project();
    sandbox.sh(r"save .takeover.yaml 'share: true'; save .handoff/$'caf\xe9\n.md' $TOKEN");
    sandbox.sh(r"git switch -qc $'caf\xe9'; takeover install");
    sandbox.run("takeover write --next Ship; takeover brief --level 2; takeover scan").exits(1).says("caf");
    sandbox.sh("git switch -q topic");
    sandbox.sh(sandbox.push("origin topic").1.command());
    assert!(sandbox.push("origin topic").0);
}

#[test]
fn an_unreadable_note_blocks_the_push() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover install; takeover write --next Ship; git switch -q main; chmod 0 .handoff/latest.md");
    sandbox
        .unprivileged("git switch -q topic; git push -q origin topic")
        .exits(1)
        .says(".handoff/latest.md")
        .says("--no-verify");
}

#[test]
fn a_read_only_folder_keeps_the_old_note() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next Old");
    let before = sandbox.read(".handoff/latest.md");
    sandbox
        .unprivileged("trap 'chmod u+w .handoff' EXIT; chmod a-w .handoff; takeover write --next New")
        .exits(2)
        .says("writable");
    assert_eq!(sandbox.read(".handoff/latest.md"), before);
}

#[test]
fn a_write_that_runs_out_of_room_keeps_the_old_note() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next Old");
    let before = sandbox.read(".handoff/latest.md");
    let write = format!("ulimit -f 4; takeover write --next New --status '{}'", "word ".repeat(2000));
    sandbox.run(&format!("trap '' XFSZ; {write}")).exits(2).says("cannot write");
    // Without the trap, the limit kills the process in the middle of the file.
    assert_ne!(sandbox.run(&write).code, 0);
    assert_eq!(sandbox.read(".handoff/latest.md"), before);
    sandbox.sh("takeover write --next Newer; takeover check");
    assert_eq!(sandbox.json("log")["notes"][1]["next"], "Old");
}

#[test]
fn a_kill_at_any_point_leaves_a_whole_note_and_chain() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next 'Step 0'");
    for step in 1..=50 {
        let delay = format!("0.{:03}", step - 1);
        sandbox.sh(&format!("takeover write --next 'Step {step}' & sleep {delay}; kill -9 $! || :; wait"));
        assert!(sandbox.read(".handoff/latest.md").contains("Step"));
    }
    let log = sandbox.json("log");
    let notes = log["notes"].as_array().unwrap();
    assert!(notes.iter().all(|note| note["intact"] == true) && notes.last().unwrap()["next"] == "Step 0", "{log}");
    sandbox.sh("takeover list; takeover write --next Last");
}
