//! `scan` and `redact` on files, the index and commits.

use crate::sandbox::Sandbox;

fn places(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let report = sandbox.json(&format!("scan {arguments}"));
    let place = |finding: &serde_json::Value| format!("{}:{}", finding["path"].as_str().unwrap(), finding["line"]);
    report["findings"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn each_source_shows_its_own_leaks() {
    let sandbox = Sandbox::project();
    sandbox.sh("save HANDOVER.md $TOKEN; git rm -q HANDOVER.md; git commit -qm Tidy; save src/key.py $TOKEN");
    sandbox
        .sh("echo $TOKEN > HANDOFF.md; git add .; rm HANDOFF.md; mkdir .handoff; (echo; echo $TOKEN) > .handoff/a.md");
    assert_eq!(places(&sandbox, ""), [".handoff/a.md:2"]);
    assert_eq!(places(&sandbox, "src"), ["src/key.py:1"]);
    assert_eq!(places(&sandbox, "- < .handoff/a.md"), ["-:2"]);
    assert_eq!(places(&sandbox, "--staged"), ["HANDOFF.md:1"]);
    assert_eq!(places(&sandbox, "--history"), ["HANDOVER.md:1"]);
    assert_eq!(places(&sandbox, "--range main..topic ."), ["HANDOVER.md:1", "src/key.py:1"]);
    assert!(places(&sandbox, "--range HEAD~2..").is_empty());
}

#[test]
fn a_scan_that_fails_never_reads_as_clean() {
    let sandbox = Sandbox::project();
    for arguments in ["absent.md", "--range nope..topic", "--range ''", "--range=--output=made", "--staged ../home"] {
        sandbox.run(&format!("takeover scan {arguments}")).exits(2);
    }
    sandbox.sh("test ! -e made");
}

#[test]
fn own_rules_find_and_suppressions_are_counted() {
    let sandbox = Sandbox::project();
    sandbox.sh("echo \"Till TILL-4411 uses $TOKEN\" > HANDOVER.md; echo \"$TOKEN gitleaks:allow\" > HANDOFF.md");
    let rule = sandbox.json("scan")["findings"][0]["rule"].clone();
    sandbox.put(".takeover.yaml", format!("rules: [{{id: till, pattern: 'TILL-[0-9]+'}}]\ndisable: [{rule}]\n"));
    let report = sandbox.json("scan");
    assert_eq!((&report["findings"][0]["rule"], &report["suppressed"]), (&"till".into(), &2.into()));
    sandbox.run("takeover scan").exits(1).says("2 findings suppressed").hides(sandbox.token());
    assert!(sandbox.run("takeover scan --list-rules").says("till").lines() > 150);
}

#[test]
fn sarif_locates_each_leak() {
    let sandbox = Sandbox::project();
    let ran = sandbox.run("echo \"好 $TOKEN\" > 'a b.md'; takeover scan 'a b.md' --format sarif");
    let sarif: serde_json::Value = serde_json::from_str(&ran.exits(1).stdout).unwrap();
    let run = &sarif["runs"][0];
    let region =
        serde_json::json!({"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 3 + sandbox.token().len()});
    assert_eq!(run["results"][0]["ruleId"], run["tool"]["driver"]["rules"][0]["id"]);
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"],
        serde_json::json!({"artifactLocation": {"uri": "a%20b.md"}, "region": region})
    );
    let rule = &run["tool"]["driver"]["rules"][0];
    let line_hash = &run["results"][0]["partialFingerprints"]["primaryLocationLineHash"];
    assert!([&rule["fullDescription"]["text"], &rule["help"]["text"], line_hash].iter().all(|it| it.is_string()));
}

#[test]
fn redact_changes_only_the_leaks_and_a_dry_run_nothing() {
    let sandbox = Sandbox::project();
    let note = format!("# 好\r\nUse {}.\r\nSee /home/{}/a.log", sandbox.token(), "odalys");
    sandbox.put("HANDOVER.md", &note);
    sandbox
        .run("chmod 640 HANDOVER.md; takeover redact --dry-run")
        .exits(0)
        .says("+Use [REDACTED].")
        .hides(sandbox.token());
    assert_eq!(sandbox.read("HANDOVER.md"), note);
    sandbox.run("takeover redact; takeover scan; ls -l HANDOVER.md").exits(0).says("-rw-r-----");
    assert_eq!(sandbox.read("HANDOVER.md"), "# 好\r\nUse [REDACTED].\r\nSee ~/a.log");
}

#[test]
fn redact_reaches_archives_and_kept_copies_and_keeps_the_chain_whole() {
    let sandbox = Sandbox::project();
    sandbox.sh("for step in 'Open TILL-4411' Two Three; do takeover write --next \"$step\"; done");
    sandbox.put(".takeover.yaml", "rules: [{id: till, pattern: 'TILL-[0-9]+'}]\n");
    sandbox.run("takeover redact; grep -r TILL-4411 .handoff .git/takeover").exits(1);
    for _ in ["from the archive", "from kept copies"] {
        let log = sandbox.json("log");
        assert_eq!(log["notes"].as_array().unwrap().iter().filter(|note| note["intact"] == true).count(), 3, "{log}");
        sandbox.sh("rm -rf .handoff/archive");
    }
}

#[test]
fn a_demo_login_is_reported_but_stops_nothing() {
    let sandbox = Sandbox::project();
    let note = "The seed makes demo@example.com with password `demo1234`.\n";
    sandbox.put("HANDOVER.md", note);
    assert_eq!(sandbox.json("scan")["findings"][0]["confidence"], "low");
    sandbox.run("takeover scan").exits(0).says("low confidence").hides("demo1234");
    sandbox.run("takeover scan --format sarif").exits(0).says(r#""level": "note""#);
    sandbox.run("takeover scan --strict").exits(1);
    sandbox.run("takeover check").exits(0).says("low confidence");
    sandbox.run("takeover write --next 'Log in at localhost as admin / admin123'").exits(0);
    sandbox.run("takeover redact").exits(0);
    assert_eq!(sandbox.read("HANDOVER.md"), note);
    sandbox.run("takeover redact --all; takeover scan --strict").exits(0);
}

#[test]
fn text_has_one_entry_for_a_value_and_json_has_each_place() {
    let sandbox = Sandbox::project();
    sandbox.put("HANDOVER.md", format!("Use {}\n", sandbox.token()).repeat(3));
    sandbox.run("takeover scan").exits(1).says("also at HANDOVER.md:2, 3").says("Found 1 secret in");
    assert_eq!(places(&sandbox, "").len(), 3);
}

#[test]
fn an_old_password_is_accepted_by_its_place_and_nowhere_else() {
    let sandbox = Sandbox::project();
    let note = format!("Production password: {}\n", &sandbox.token()[4..16]);
    sandbox.put("HANDOVER.md", &note);
    sandbox.sh("git add .; git commit -qm Note");
    let commit = sandbox.json("scan --history")["findings"][0]["commit"].as_str().unwrap()[..7].to_owned();
    let place = format!("{commit}:HANDOVER.md:1");
    sandbox.run("takeover scan --history").exits(1).says(&place);
    sandbox.put(".takeover.yaml", format!("allow: ['{place}']\n"));
    sandbox.run("takeover scan --history").exits(0).says("1 finding suppressed");
    sandbox.run("takeover scan").exits(1);
}
