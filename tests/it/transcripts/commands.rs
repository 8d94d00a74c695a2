//! The commands that a user types.

use super::Terminal;

fn briefs(terminal: Terminal) -> Terminal {
    terminal
        .given("There is no note yet.", ":")
        .run("takeover")
        .with_a_note()
        .run("takeover")
        .after_a_revert()
        .run("takeover brief --level 1")
}

#[test]
fn brief() {
    briefs(Terminal::open()).run("takeover brief --format json").matches("brief");
}

#[test]
fn brief_in_chinese() {
    briefs(Terminal::open().in_chinese()).matches("brief.zh");
}

#[test]
fn check() {
    Terminal::open()
        .with_a_note()
        .run("takeover check")
        .after_a_revert()
        .with_a_leak()
        .given("Git no longer ignores .handoff/.", ": > .gitignore; : > .git/info/exclude")
        .run("takeover check")
        .run("takeover check --fix --format json")
        .matches("check");
}

#[test]
fn scan() {
    Terminal::open()
        .run("takeover scan")
        .with_a_committed_leak()
        .run("takeover scan")
        .run("takeover scan --range main..topic --format json")
        .run("takeover scan --format sarif")
        .matches("scan");
}

#[test]
fn redact() {
    Terminal::open()
        .with_a_committed_leak()
        .run("takeover redact --dry-run")
        .run("takeover redact --commits topic")
        .run("cat HANDOVER.md")
        .run("takeover redact")
        .matches("redact");
}

#[test]
fn write() {
    Terminal::open()
        .run("takeover write --status 'Nearly there'")
        .run("takeover write --done 'Discounts in `src/cart.py`' --next 'Show the discount in `src/page.py`'")
        .run("cat .handoff/latest.md")
        .run("takeover write --done 'Tidied up' --next 'Test the discount in `tests/test_cart.py`'")
        .run("takeover write --next \"Deploy with $TOKEN\"")
        .matches("write");
}

#[test]
fn lint() {
    Terminal::open()
        .with_a_note()
        .run("takeover lint")
        .given("A draft cites nothing, and names no next step.", r"printf '## Done\n- Most of it\n' > draft.md")
        .run("takeover lint draft.md")
        .run("takeover lint draft.md --format json")
        .matches("lint");
}

#[test]
fn verify() {
    Terminal::open()
        .with_a_note()
        .run("takeover verify")
        .run("takeover verify -- test -f src/cart.py")
        .run("takeover verify -- test -f src/till.py")
        .matches("verify");
}

#[test]
fn list() {
    Terminal::open()
        .run("takeover list")
        .with_a_note()
        .given("main gets a note of its own.", "git switch -q main; takeover write --next 'Tag the release'")
        .run("takeover list")
        .run("takeover list --format json")
        .matches("list");
}

#[test]
fn log() {
    Terminal::open()
        .with_a_note()
        .given("A second note follows.", "takeover write --next 'Test the discount in `tests/test_cart.py`'")
        .run("takeover log")
        .run("takeover log --format json")
        .matches("log");
}

#[test]
fn restore() {
    Terminal::open()
        .run("takeover restore")
        .with_a_note()
        .given("A clean-up deletes it.", "git clean -qfdx")
        .run("takeover restore")
        .matches("restore");
}

#[test]
fn dismiss() {
    Terminal::open()
        .with_hooks()
        .with_a_note()
        .after_a_revert()
        .run("takeover dismiss")
        .run("git switch -q topic")
        .matches("dismiss");
}

#[test]
fn install() {
    Terminal::open()
        .run("takeover install")
        .run("takeover install")
        .run("takeover install --agent claude")
        .matches("install");
}

#[test]
fn uninstall() {
    Terminal::open()
        .with_hooks()
        .given("So is Claude Code's.", "takeover install --agent claude")
        .run("takeover uninstall")
        .run("takeover uninstall")
        .run("takeover uninstall --agent claude")
        .matches("uninstall");
}

#[test]
fn doctor() {
    Terminal::open()
        .run("takeover doctor")
        .with_hooks()
        .run("takeover doctor")
        .run("takeover doctor --format json")
        .matches("doctor");
}

fn helps(terminal: Terminal) -> Terminal {
    terminal.run("takeover --help").run("takeover help scan").run("takeover write -h")
}

#[test]
fn help() {
    helps(Terminal::open()).run("takeover --version").matches("help");
}

#[test]
fn help_in_chinese() {
    helps(Terminal::open().in_chinese()).matches("help.zh");
}

fn mistakes(terminal: Terminal) -> Terminal {
    terminal
        .run("takeover breif")
        .run("takeover brief --levle 1")
        .run("takeover brief --level 3")
        .run("takeover brief --file")
        .run("takeover brief --file a.md --branch main")
        .run("takeover check --fix --fix")
        .run("takeover completions")
        .run("takeover brief --file missing.md")
        .run("takeover -C nowhere brief")
        .run("takeover scan --range nowhere..HEAD")
        .given("The config has a bad value.", "echo 'share: maybe' >> .takeover.yaml")
        .run("takeover check")
}

#[test]
fn errors() {
    mistakes(Terminal::open()).matches("errors");
}

#[test]
fn errors_in_the_language_of_the_config() {
    mistakes(Terminal::open().given("The config says `lang: zh`.", "echo 'lang: zh' > .takeover.yaml"))
        .matches("errors.zh");
}
