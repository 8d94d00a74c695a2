//! A session that ends without a note, and the work that it leaves.

use super::terminal::Terminal;

fn lost_and_found(terminal: Terminal) -> Terminal {
    terminal
        .given(
            "An agent is asked for paging, and answers.",
            "prompt 'Add paging'; start_paging; answer 'Pages hold 50.'",
        )
        .run("takeover brief")
        .given("It is killed in its next turn, and the work tree is wiped.", "prompt 'Mend the last page'; wipe")
        .run("takeover brief")
        .given("Somebody starts src/paging.py again.", "echo 'LIMIT = 20' > src/paging.py")
        .run("takeover recover --dry-run")
        .run("takeover recover")
        .run("takeover recover")
}

#[test]
fn recover() {
    lost_and_found(Terminal::open()).matches("recover");
}

#[test]
fn recover_in_chinese() {
    lost_and_found(Terminal::open().in_chinese()).matches("recover.zh");
}
