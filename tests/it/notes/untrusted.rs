//! A note is text from a stranger.

use crate::sandbox::{Sandbox, cases};

const REPORTS: [&str; 12] = [
    "takeover brief --level 2",
    "takeover brief --format json",
    "takeover check",
    "takeover scan",
    "takeover scan --format sarif",
    "takeover lint",
    "takeover list",
    "takeover log --format json",
    "takeover verify",
    "takeover redact --dry-run",
    "takeover hook post-merge 0",
    "takeover hook session-start --agent claude",
];

/// Puts `text` into every field of a note, and gives all that takeover then prints.
fn reports_on(sandbox: &Sandbox, text: &str) -> crate::sandbox::Ran {
    let sections = ["Status", "Priority", "Next action", "Done", "Verify", "Blockers", "Decisions", "Do not redo"];
    let body: String = sections.iter().map(|name| format!("## {name}\n- Use `{text}` in `src/{text}.py`\n")).collect();
    sandbox
        .put(".handoff/latest.md", format!("---\nbranch: {text}\nhead: {text}\nhandover_chain: {text}\n---\n{body}"));
    sandbox.run(&REPORTS.map(|command| format!("{command} || test $? -le 2")).join("\n"))
}

#[test]
fn no_report_shows_a_secret() {
    let sandbox = Sandbox::project();
    reports_on(&sandbox, sandbox.token()).exits(0).says("Use `[REDACTED]`").hides(sandbox.token());
    sandbox.put(".takeover.yaml", format!("{0}: {0}\n", sandbox.token()));
    for command in ["check", "$TOKEN", "scan $TOKEN", "write --next Ship $TOKEN", "brief --level $TOKEN"] {
        sandbox.run(&format!("takeover {command}")).exits(2).hides(sandbox.token());
    }
}

#[test]
fn hex_that_is_no_commit_may_be_a_key() {
    let mut random = fastrand::Rng::with_seed(3);
    let hex: String = (0..40).map(|_| random.digit(16)).collect();
    assert!(!reports_on(&Sandbox::project(), &hex).exits(0).says(&hex[..7]).text.contains(&hex[..16]));
}

#[test]
fn no_report_passes_on_a_control_sequence() {
    let ran = reports_on(&Sandbox::project(), "a\x1b]0;b\x07\u{9b}2J\u{202e}\u{e0041}");
    ran.exits(0).says("Use `a");
    assert!(
        !ran.text.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}', '\u{e0041}']) && !ran.text.contains("\\u001b"),
        "{}",
        ran.text
    );
}

#[test]
fn nothing_is_run_or_taken_for_an_option() {
    let sandbox = Sandbox::project();
    for text in ["$(touch made)", "--output=made", "touch made"] {
        reports_on(&sandbox, text).exits(0).says(text);
    }
    assert_eq!(sandbox.sh("find .. -name 'made*'"), "");
}

fn stays_inside(links: &str) {
    let sandbox = Sandbox::project();
    sandbox.sh(&format!(r"printf '## Next\n- Diary\n' > ~/latest.md; {links}"));
    for command in ["brief --level 2", "log", "redact", "write --next Ship"] {
        let ran = sandbox.run(&format!("takeover {command}"));
        assert!(ran.code <= 2 && !ran.text.contains("Diary") && !ran.text.contains("bug at"), "{}", ran.text);
    }
    sandbox.run("grep -r Diary .").exits(1);
    assert_eq!(sandbox.sh("ls ~; cat ~/latest.md"), "latest.md\n## Next\n- Diary");
}

cases!(stays_inside {
    a_linked_note: "ln -s ~/latest.md HANDOVER.md";
    a_linked_latest: "mkdir .handoff; ln -s ~/latest.md .handoff";
    a_linked_folder: "ln -s ~ .handoff";
    a_linked_archive: "takeover write --next One; ln -s ~ .handoff/archive";
    a_written_link: "mkdir .handoff; echo '[Note](../../home/latest.md)' > .handoff/latest.md";
    a_chain: r"printf -- '---\nhandover_chain: ../home/latest.md\n---\n' > HANDOVER.md";
    a_configured_note: "echo 'notes: [../home/latest.md]' > .takeover.yaml";
});

#[test]
fn pipes_are_never_opened() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover install; mkdir .handoff; mkfifo .handoff/latest.md HANDOVER.md");
    sandbox.run("takeover brief").exits(2).says("not a regular file");
    sandbox.sh("takeover scan .; git switch -q main; git push -q origin topic");
}

#[test]
fn limits_are_named_and_do_not_stop_the_scan() {
    let sandbox = Sandbox::project();
    let front_matter = |yaml: String| format!("---\na: {yaml}\n---\n");
    for (note, limit) in [
        ("Words.\n".repeat(700_000), "4 MiB"),
        (front_matter("x ".repeat(140_000)), "256 KiB"),
        (front_matter("[".repeat(40)), "32 levels"),
    ] {
        sandbox.put("HANDOVER.md", note + sandbox.token());
        sandbox.run("takeover brief").exits(2).says(limit);
        sandbox.run("takeover scan").exits(1);
    }
}
