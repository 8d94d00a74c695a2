//! What appears amid git's own output, and what an agent is told.

use super::Terminal;

fn with_a_note_and_a_newer_main() -> Terminal {
    let advance = "git switch -q main; save docs/faq.md 'Ask us.'; git switch -q topic";
    Terminal::open().given("main has moved on.", advance).with_hooks().with_a_note()
}

fn checkouts(terminal: Terminal) -> Terminal {
    terminal
        .with_hooks()
        .with_a_note()
        .run("git switch -q main")
        .run("git switch -q topic")
        .after_a_revert()
        .run("git switch -q topic")
}

fn pushes(terminal: Terminal) -> Terminal {
    terminal
        .with_hooks()
        .with_a_committed_leak()
        .run("git push -q origin topic")
        .run("takeover redact --commits topic")
        .run("git push -q origin topic")
}

#[test]
fn post_checkout() {
    checkouts(Terminal::open()).matches("post-checkout");
}

#[test]
fn post_checkout_in_chinese() {
    checkouts(Terminal::open().in_chinese()).matches("post-checkout.zh");
}

#[test]
fn post_merge() {
    with_a_note_and_a_newer_main().run("git merge -q --no-edit main").matches("post-merge");
}

#[test]
fn post_rewrite() {
    with_a_note_and_a_newer_main()
        .run("git commit -q --amend -m 'Give discounts'")
        .given("A new note is written.", "takeover write --next 'Open a pull request'")
        .run("git rebase -q main")
        .matches("post-rewrite");
}

#[test]
fn pre_commit() {
    Terminal::open()
        .with_hooks()
        .with_a_leak()
        .run("git add HANDOVER.md && git commit -qm 'Hand over'")
        .run("takeover redact && git add HANDOVER.md && git commit -qm 'Hand over'")
        .matches("pre-commit");
}

#[test]
fn pre_push() {
    pushes(Terminal::open()).matches("pre-push");
}

#[test]
fn pre_push_in_chinese() {
    pushes(Terminal::open().in_chinese()).matches("pre-push.zh");
}

#[test]
fn session_start() {
    Terminal::open()
        .with_a_note()
        .run(r#"echo '{"source": "startup"}' | takeover hook session-start --agent claude"#)
        .run(r#"echo '{"source": "compact"}' | takeover hook session-start --agent claude"#)
        .matches("session-start");
}
