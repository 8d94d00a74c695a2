//! `show`: the note itself, marked.

use crate::sandbox::Sandbox;

#[track_caller]
fn line_with<'t>(text: &'t str, part: &str) -> &'t str {
    text.lines().find(|line| line.contains(part)).unwrap_or_else(|| panic!("no {part:?} in:\n{text}"))
}

#[test]
fn what_no_longer_holds_is_marked_at_its_line_with_the_commit() {
    let sandbox = Sandbox::project();
    sandbox.note(
        "## Done\n- Added `discount()`\n- Added `refund()`\n\n## Map\nStock: `src/stock.py`\nPages: `src/page.py`",
    );
    sandbox.sh("git revert --no-edit HEAD; git mv src/stock.py src/shelf.py; git commit -qm Move");
    let (revert, rename) = (sandbox.sh("git rev-parse --short HEAD~"), sandbox.sh("git rev-parse --short HEAD"));
    let shown = sandbox.sh("takeover show");
    let removed = format!("- Added `discount()`  [takeover: src/cart.py no longer has discount, removed by {revert}]");
    assert_eq!(line_with(&shown, "discount()"), removed);
    assert!(
        line_with(&shown, "refund()").ends_with("[takeover: the note claims refund, which is not in this project]")
    );
    assert!(line_with(&shown, "Stock:").ends_with(&format!("was renamed to src/shelf.py by {rename}]")));
    assert_eq!(line_with(&shown, "Pages:"), "Pages: `src/page.py`");
}

#[test]
fn pins_are_left_out_and_the_rest_is_whole() {
    let sandbox = Sandbox::project();
    sandbox.sh("takeover write --next Ship --done 'Discounts in `src/cart.py`' --decision 'Whole percents'");
    let (note, shown) = (sandbox.read(".handoff/latest.md"), sandbox.sh("takeover show"));
    assert!(note.contains("pins:") && !shown.contains("pins:") && !shown.contains("after "), "{shown}");
    assert!(shown.contains("branch: topic"), "{shown}");
    assert!(shown.ends_with(&format!("---\n{}", note.rsplit("---\n").next().unwrap().trim_end())), "{shown}");
}

#[test]
fn secrets_and_control_sequences_do_not_reach_the_reader() {
    let sandbox = Sandbox::project();
    sandbox.note(&format!("Deploy with `{}`\x1b[2J now", sandbox.token()));
    let ran = sandbox.run("takeover show; takeover brief --format json");
    ran.exits(0).says("Deploy with").hides(sandbox.token());
    assert!(!ran.text.contains('\x1b'));
}

#[test]
fn any_file_can_be_shown_and_no_note_is_an_error() {
    let sandbox = Sandbox::project();
    sandbox.run("takeover show").exits(2).says("takeover write");
    sandbox.put("plan.md", "Look at `src/cart.py`\n");
    sandbox.run("takeover show --file plan.md").exits(0).says("Look at `src/cart.py`");
}
