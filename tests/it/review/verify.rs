//! Receipts: only a run on exactly this content counts.

use crate::sandbox::Sandbox;

fn with_a_check() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.sh("save check.sh 'test ! -e ../broken'; takeover write --next Tidy --verify 'sh check.sh'");
    sandbox
}

#[test]
fn a_pass_holds_for_the_same_content_only() {
    let sandbox = with_a_check();
    let after = |events: &str| {
        sandbox.sh(events);
        sandbox.verdicts("verification").concat()
    };
    assert_eq!(after(":"), "not-run");
    assert_eq!(after("echo x > new; cd src; takeover verify -- sh check.sh"), "pass");
    assert_eq!(after("git add new; git commit -qm New; takeover write --next Again --verify 'sh check.sh'"), "pass");
    assert_eq!(after("echo y >> new"), "not-run");
    assert_eq!(after("git restore new"), "pass");
    if cfg!(unix) {
        assert_eq!(after("chmod +x new"), "not-run");
    }
    assert_eq!(after("chmod -x new; git update-index --assume-unchanged new; echo z >> new"), "not-run");
}

#[test]
fn a_failure_holds_the_gate_until_the_command_passes_or_leaves_the_note() {
    for way_out in ["rm ../broken; takeover verify -- sh check.sh", "takeover write --next Tidy"] {
        let sandbox = with_a_check();
        sandbox.run("touch ../broken; takeover verify -- sh check.sh").exits(1);
        assert_eq!(sandbox.verdicts("verification"), ["fail"]);
        sandbox.sh("save a");
        assert_eq!(sandbox.json("brief")["gate"], "fix-baseline");
        sandbox.sh(way_out);
        assert_eq!(sandbox.json("brief")["gate"], "proceed");
    }
}

#[test]
fn a_secret_in_the_command_is_neither_shown_nor_stored() {
    let sandbox = with_a_check();
    sandbox.run("takeover verify -- test -z $TOKEN || takeover brief").exits(0).hides(sandbox.token());
    sandbox.run("grep -r $TOKEN .git").exits(1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_notes_command_runs_only_after_a_yes_on_a_terminal() {
    let sandbox = Sandbox::project();
    sandbox.note("## Verify\n- `touch ../ran`");
    sandbox.feed("takeover verify", "y\n").exits(2).says("touch ../ran");
    sandbox.feed("script -qec 'takeover verify' /dev/null", "\n").exits(2).says("touch ../ran");
    sandbox.sh("test ! -e ../ran");
    sandbox.feed("script -qec 'takeover verify' /dev/null; test -e ../ran", "y\n").exits(0);
}

#[test]
fn forgetting_opens_the_gate_of_this_branch_and_revives_no_pass() {
    let sandbox = with_a_check();
    sandbox.sh("takeover verify -- sh check.sh; touch ../broken; git switch -qc other; save a");
    sandbox.run("takeover verify -- false").exits(1);
    sandbox.run("git switch -q topic; takeover verify -- sh check.sh").exits(1);
    sandbox.run("takeover brief").says("--forget");
    sandbox.run("takeover verify --forget").exits(0).says("sh check.sh");
    assert_eq!(sandbox.json("brief")["gate"], "proceed");
    assert_eq!(sandbox.verdicts("verification"), ["not-run"]);
    sandbox.run("git switch -q other; takeover verify --forget").says("`false`");
}

#[test]
#[cfg(unix)]
fn receipts_count_at_once_while_git_is_read_only() {
    let sandbox = with_a_check();
    sandbox.with_git_read_only("takeover verify -- false").exits(1).says("read-only");
    assert_eq!(sandbox.json("brief")["gate"], "fix-baseline");
    sandbox.with_git_read_only("takeover verify --forget; takeover verify -- sh check.sh").exits(0);
    for events in [":", "takeover hook session-start --agent codex; test ! -e .handoff/unfiled"] {
        sandbox.sh(events);
        assert_eq!(sandbox.json("brief")["gate"], "proceed");
        assert_eq!(sandbox.verdicts("verification"), ["pass"]);
    }
}

#[test]
#[cfg(unix)]
fn a_waiting_receipt_is_void_in_another_clone() {
    let mut sandbox = with_a_check();
    sandbox.with_git_read_only("takeover verify -- sh check.sh").exits(0);
    sandbox.sh("git clone -q . ../clone; cp -r .handoff ../clone");
    sandbox.cwd = sandbox.top.join("clone");
    assert_eq!(sandbox.verdicts("verification"), ["not-run"]);
}

#[test]
#[cfg(windows)]
fn a_batch_file_is_found_by_its_bare_name() {
    let sandbox = Sandbox::project();
    sandbox.put("../bin/checker.cmd", "@exit /b 0\r\n");
    sandbox.run("takeover verify -- checker").exits(0).says("passed");
}
