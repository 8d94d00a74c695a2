//! What a release stored opens whole in every later one. Never edit a fixture: add a folder for a new version.

use crate::sandbox::Sandbox;

/// The files that version 1 left in the sandbox's project, beside the uncommitted edit that they describe.
fn version_1() -> Sandbox {
    let sandbox = Sandbox::project();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
    sandbox.sh(&format!("cd '{fixture}'; cp -r handoff \"$OLDPWD/.handoff\"; cp -r store \"$OLDPWD/.git/takeover\""));
    sandbox.sh(&format!("cp '{fixture}/takeover.yaml' .takeover.yaml; echo 'def tax(): pass' >> src/cart.py"));
    sandbox
}

#[test]
fn a_note_keeps_its_pins_and_receipts() {
    let sandbox = version_1();
    let brief = sandbox.json("brief");
    assert_eq!([&brief["freshness"], &brief["uncommitted"]], ["fresh", "present"]);
    assert_eq!(sandbox.verdicts("verification"), ["pass"]);
    sandbox.sh("git add .; git commit -qm Taxes; squash; forget");
    let brief = sandbox.json("brief");
    assert_eq!([&brief["freshness"], &brief["uncommitted"]], ["merged", "committed"]);
    assert_eq!(sandbox.verdicts("done"), ["verified", "verified"]);
}

#[test]
fn the_archive_and_the_kept_copies_each_give_the_whole_chain() {
    for loss in ["rm -r .git/takeover", "rm -r .handoff; takeover restore"] {
        let sandbox = version_1();
        let note = sandbox.read(".handoff/latest.md");
        sandbox.sh(loss);
        assert_eq!(sandbox.read(".handoff/latest.md"), note);
        let log = sandbox.json("log");
        assert_eq!((&log["notes"][1]["next"], &log["notes"][1]["intact"]), (&"Add taxes".into(), &true.into()));
    }
}

#[test]
fn a_dismissal_and_every_config_key_still_apply() {
    let sandbox = version_1();
    assert_eq!(sandbox.run("takeover install >/dev/null; git switch -qc spike").text, "");
    sandbox.run("echo TILL-4411 > till.log; takeover scan").exits(1).says("till.log:1");
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let sandbox = version_1();
    sandbox.sh("perl -pi -e 's/^format: 1/format: 2/' .handoff/latest.md");
    sandbox.run("takeover brief").exits(2).says("Upgrade");
    sandbox.sh(r#"rm -r .handoff; perl -pi -e 's/"format":1/"format":2/' .git/takeover/kept/*/*"#);
    sandbox.run("takeover restore").exits(2).says("Upgrade");
}

#[test]
#[cfg(unix)]
fn records_that_waited_for_a_writable_git_folder_are_filed() {
    let sandbox = Sandbox::project();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/unfiled-1");
    sandbox.with_git_read_only("takeover verify -- true").exits(0);
    sandbox.sh(&format!("cp '{fixture}'/* .handoff/unfiled/*/; takeover hook post-merge 0; test ! -e .handoff"));
    let forgotten = sandbox.sh("takeover verify --forget");
    assert!(forgotten.contains("make test") && !forgotten.contains("make tset"), "{forgotten}");
}
