//! Seeded random notes.

use fastrand::Rng;

use crate::sandbox::Sandbox;

#[test]
fn whatever_write_accepts_is_fresh_and_clean() {
    let pieces = [
        "Ship ",
        "## Done",
        "\n",
        "- ",
        "`",
        "---",
        "src/cart.py ",
        "好",
        ": ",
        "\"",
        "<!--",
        "|",
        "1. ",
        "branch: main",
        "```",
        "\\",
    ];
    let sandbox = Sandbox::project();
    for mut random in (0..12).map(Rng::with_seed) {
        let mut text = || (0..random.usize(..6)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        let flags =
            ["status", "done", "done", "decision", "question"].map(|flag| format!("--{flag}='{}'", text())).join(" ");
        sandbox.sh(&format!("echo x >> README.md; takeover write --next 'Count the stock' {flags}; takeover scan"));
        let brief = sandbox.json("brief");
        let seen = [&brief["freshness"], &brief["uncommitted"], &brief["next"]["action"]];
        assert_eq!(seen, ["fresh", "present", "Count the stock"], "{flags}");
    }
}
