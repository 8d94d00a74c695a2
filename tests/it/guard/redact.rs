//! `redact` in the work tree: only the leak changes, and what is left alone is named.

use crate::sandbox::Sandbox;

#[test]
fn a_binary_file_is_named_and_not_edited() {
    let sandbox = Sandbox::project();
    sandbox.sh("mkdir .handoff; echo \"Use $TOKEN\" | tee log > .handoff/log; tar cf .handoff/logs.tar log; cp .handoff/logs.tar ..");
    sandbox.run("takeover redact").exits(1).says("logs.tar holds 1 secret").hides(sandbox.token());
    sandbox.sh("cmp .handoff/logs.tar ../logs.tar");
    assert_eq!(sandbox.read(".handoff/log"), "Use [REDACTED]\n");
}

#[test]
#[cfg(unix)]
fn files_that_cannot_be_read_or_written_stop_no_other() {
    let sandbox = Sandbox::project();
    sandbox.sh("mkdir -p .handoff/a; echo $TOKEN | tee .handoff/a/locked.md .handoff/hidden.md .handoff/open.md");
    sandbox.sh("chmod a-w .handoff/a; chmod 0 .handoff/hidden.md; chmod 400 .handoff/open.md");
    let ran = sandbox.unprivileged("trap 'chmod u+w .handoff/a' EXIT; takeover redact");
    ran.exits(2).says("locked.md").says("hidden.md");
    assert_eq!(sandbox.sh("find .handoff -perm 400 -exec cat {} +"), "[REDACTED]");
}

#[test]
fn a_damaged_kept_copy_stops_no_other() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next One; echo junk | tee .git/takeover/kept/*/*; echo $TOKEN > HANDOVER.md");
    sandbox.run("takeover redact").exits(2).says("damaged").says("Redacted 1 secret in HANDOVER.md");
}

#[test]
fn the_chain_stays_whole_and_kept_copies_are_named() {
    let sandbox = Sandbox::project();
    sandbox.note("## Next action\nRead /home/mcarter/a.log");
    sandbox.sh("takeover write --next Two; takeover write --next Three");
    sandbox.run("takeover redact").exits(0).says("1 personal path in 1 kept note");
    for events in [":", "rm -r .handoff"] {
        sandbox.sh(events);
        let log = sandbox.json("log");
        assert_eq!(log["notes"].as_array().unwrap().iter().filter(|note| note["intact"] == true).count(), 3);
    }
    sandbox.run("grep -r mcarter .").exits(1);
}
