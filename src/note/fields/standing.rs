//! What a note says about itself: its date, and that it is deprecated.

use crate::note::outline::{Age, Node, Outline, Role, date_in, words};
use crate::note::{Item, Note};
use crate::text::Token;
use crate::text::words::note::*;

/// So many blocks at the top speak of the whole note.
const OPENING: usize = 12;

pub fn fill(note: &mut Note, outline: &Outline) {
    let is_dating = |node: &&Node| match node.age {
        Age::Old | Age::Trailing => false,
        _ if node.block.is_heading() => node.index < OPENING || node.age == Age::Newest || node.is_titled(DATE),
        _ => {
            let is_label = node.is_titled(DATE) && node.title.is_some_and(|title| title.own_words <= 2);
            is_label
                || outline.parent(node).is_some_and(|parent| parent.is_titled(DATE) && node.index == parent.index + 1)
        }
    };
    let is_planned = |node: &&Node| outline.role(node) == Some(Role::Steps) && node.index >= OPENING;
    let dates = outline.nodes.iter().filter(is_dating).filter(|node| !is_planned(node));
    note.date = note.date.or_else(|| dates.filter_map(|node| date_in(&node.tokens)).max());
    let mut opening = outline.nodes.iter().take(OPENING);
    note.deprecated =
        opening.find(|node| is_notice(outline, node)).map(|node| Item { text: node.text(), line: node.block.line });
}

/// "Status: deprecated", "**Superseded** by ...", "This file is obsolete", or a title that ends in "(archived)".
fn is_notice(outline: &Outline, node: &Node) -> bool {
    let opens = |tokens: &[Token]| words(tokens).next().is_some_and(|word| word.is(DEPRECATED));
    let said: Vec<&Token> = words(&node.tokens).filter(|word| !word.is(LINK)).collect();
    let is_about_itself = said.windows(2).any(|pair| pair[0].is(THIS_NOTE) && pair[1].is(DEPRECATED));
    let is_at_the_top = outline.ancestors(node).all(|outer| outer.index == 0 || outer.role() == Some(Role::Status));
    let is_banner = match node.role() {
        Some(Role::Status) => opens(node.value()),
        _ if node.block.is_heading() => {
            node.index == 0
                && node.tokens.split(|it| it.is_mark("()[]（）—-:")).any(|part| opens(part) && words(part).count() == 1)
        }
        _ => {
            let stands_alone = said.len() == 1
                || node
                    .tokens
                    .iter()
                    .skip_while(|it| !it.is(DEPRECATED))
                    .nth(1)
                    .is_some_and(|it| it.is(LINK) || it.is_mark("*:：.—-,(（。"));
            !node.block.is_code()
                && opens(&node.tokens)
                && stands_alone
                && (!node.block.is_list_item() || said.len() == 1)
        }
    };
    is_about_itself || is_at_the_top && is_banner
}
