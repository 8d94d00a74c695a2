//! Notes on their way between two clones.

use super::Terminal;

fn syncs(terminal: Terminal) -> Terminal {
    terminal
        .given("A laptop has a clone.", "git push -q origin topic; git clone -qb topic ../origin.git ../laptop")
        .given("Its remote has a short address.", "git -C ../laptop remote set-url origin ../origin.git")
        .given("The laptop has a note.", "takeover -C ../laptop write --next 'Round the totals'")
        .with_a_note()
        .run("takeover sync --dry-run")
        .run("takeover sync")
        .run("takeover -C ../laptop sync")
        .run("takeover sync")
        .run("takeover sync")
        .run("takeover sync orign")
        .given("Someone pastes a token into the note.", r#"echo "Deploy with $TOKEN" > .handoff/latest.md"#)
        .run("takeover sync")
}

#[test]
fn sync() {
    syncs(Terminal::open()).matches("sync");
}

#[test]
fn sync_in_chinese() {
    syncs(Terminal::open().in_chinese()).matches("sync.zh");
}
