//! Words a chosen line so that it stands on its own.

use crate::note::markdown::{Kind, after_marker, is_lead_in};
use crate::note::outline::{Node, Outline, words};
use crate::note::shell;
use crate::text::words::note::*;
use crate::text::{Token, is_cjk};

/// A line of fewer words is only a title for what stands under it.
const FEWEST_WORDS: usize = 5;
/// A heading usually names a step that the text under it spells out.
const FEWEST_WORDS_OF_A_HEADING: usize = 12;
const MOST_DETAILS: usize = 4;

/// Whether `node` tells the reader to do something: it, or what follows its label, starts with a verb of work.
pub fn is_order(node: &Node) -> bool {
    let opens = |tokens| words(tokens).find(|word| !word.is(THEN | OPENER)).is_some_and(|word| word.is(ACTION | START));
    // Japanese and Korean put the verb last.
    let ends = words(&node.tokens).rev().take(2).any(|word| word.is(ACTION) && word.text.starts_with(is_cjk));
    node.role().is_none() && opens(&node.tokens) || opens(node.value()) || ends
}

/// The sentence of `node` that tells a step in running prose: "The next step is to ring the bell."
pub fn told<'a>(node: &Node<'a>) -> Option<&'a str> {
    let text = &node.block.text;
    let cue = node.tokens.iter().position(|token| token.is(TELLS_A_STEP)).filter(|_| node.block.is_statement())?;
    let ends = |token: &&Token| token.is_mark("。") || token.is_mark(".!?") && text[token.span.end..].starts_with(' ');
    let start = node.tokens[..cue].iter().rfind(ends).map_or(0, |mark| mark.span.end);
    let end = node.tokens[cue..].iter().find(ends).map_or(text.len(), |mark| mark.span.end);
    Some(text[start..end].trim())
}

/// The text of a step in `section`.
pub fn step(outline: &Outline, node: &Node, section: &Node) -> String {
    if let Some(sentence) =
        told(node).filter(|it| node.index == section.index && node.role().is_none() && !is_lead_in(it))
    {
        return sentence.to_owned();
    }
    let is_introduced = node.index == section.index || node.is_titled(SUBJECT) && words(node.label()).count() == 1;
    let text = if is_introduced && !node.value().is_empty() { node.value_text() } else { plain(outline, node) };
    let length = words(&node.tokens).count();
    let fewest = if node.block.is_heading() { FEWEST_WORDS_OF_A_HEADING } else { FEWEST_WORDS };
    let is_whole = length >= fewest || length > 2 && is_order(node) && !node.has_children();
    // "Run this:" needs the subject of "## Next: the migration".
    let has_subject = section.block.is_heading() && words(section.value()).next().is_some();
    if has_subject && node.index == section.index + 1 && is_lead_in(&text) {
        return joined(&section.value_text(), &with_details(outline, node, &text));
    }
    if is_lead_in(&text) || !is_whole {
        let parent = outline.parent(node).filter(|parent| parent.index > section.index && names_a_topic(parent));
        return match parent.filter(|_| !node.has_children()) {
            Some(parent) => joined(&plain(outline, parent), &text),
            None => with_details(outline, node, &text),
        };
    }
    let is_topic =
        |parent: &&Node| parent.index > section.index && names_a_topic(parent) && parent.index + 1 == node.index;
    outline.parent(node).filter(is_topic).map_or(text.clone(), |parent| joined(&plain(outline, parent), &text))
}

fn names_a_topic(node: &Node) -> bool {
    node.title.is_none_or(|title| title.own_words > 0)
        && words(&node.tokens).count() <= 2 * FEWEST_WORDS
        && (is_order(node) || !node.has(ANNOUNCES))
}

/// `text`, followed by the first few items under `node`.
pub fn with_details(outline: &Outline, node: &Node, text: &str) -> String {
    let only_opens = |child: &Node| child.block.is_heading() || is_lead_in(&child.block.text);
    let is_detail = |child: &&Node| {
        let says_enough =
            child.index == node.index + 1 && (words(&child.tokens).count() >= FEWEST_WORDS || !node.has_children());
        (!only_opens(child) || says_enough && !child.has(ANNOUNCES))
            && child.block.kind != Kind::HeaderRow
            && !child.is_titled(ATTRIBUTE)
            && child.finished() != Some(true)
            && !(child.block.is_code() && (child.block.text.starts_with('#') || child.has(ROUTINE)))
    };
    // A lead-in that holds nothing, such as one in a list, speaks of what follows it.
    let follows = outline
        .nodes
        .get(node.end)
        .filter(|next| is_lead_in(text) && next.parent == node.parent && !is_lead_in(&next.block.text));
    let below = Some(outline.descendants(node)).filter(|below| !below.is_empty());
    let below = below.or(follows.map(std::slice::from_ref)).unwrap_or_default();
    let mut details = below.iter().take(4 * MOST_DETAILS).filter(is_detail).peekable();
    let Some(first) = details.peek().copied() else { return text.to_owned() };
    if first.parent == Some(node.index) && only_opens(first) {
        return joined(text, &with_details(outline, first, &plain(outline, first)));
    }
    let most = if first.block.is_list_item() { MOST_DETAILS } else { 1 };
    let alike = details.filter(|detail| detail.parent == first.parent).take(most);
    let texts = alike.map(|detail| plain(outline, detail).trim_end_matches([';', '；', ',']).to_owned());
    joined(text, &texts.collect::<Vec<_>>().join("; "))
}

/// `title: text`, on one line.
pub fn joined(title: &str, text: &str) -> String {
    format!("{}: {text}", title.replace("**", "").trim_end_matches([':', '：', ' ']))
}

/// The text of `node` without its number. A command comes whole, and in backticks.
pub fn plain(outline: &Outline, node: &Node) -> String {
    let text = node.text();
    match after_marker(&text) {
        Some(item) if !node.block.is_statement() => item.to_owned(),
        _ if node.block.is_code() => {
            let fence =
                outline.nodes[node.index..].iter().take(20).take_while(|next| next.block.kind == node.block.kind);
            let command =
                shell::whole_lines(fence.map(|line| (line.block.line, line.block.text.as_str()))).swap_remove(0).text;
            format!("`{}`", shell::without_prompt_and_comment(&command))
        }
        _ => text,
    }
}
