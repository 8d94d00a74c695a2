//! Whether an item is finished, still open, or no item at all.

use super::{Node, words};
use crate::note::markdown::Kind;
use crate::text::words::note::*;
use crate::text::{self, Token};

const TICKS: &str = "✅✔✓☑";
const OPEN_MARKS: &str = "⬜☐□⏳🚧🔄❌🔲🔜";

impl Node<'_> {
    /// The state that a checkbox or a line through the text gives it.
    pub fn checked_off(&self) -> Option<bool> {
        let mut opening = self.tokens.iter().take_while(|it| matches!(it.kind, text::Kind::Punct | text::Kind::Number));
        let is_struck = opening.any(|token| self.block.text[token.span.start..].starts_with("~~"));
        if is_struck || self.block.text.starts_with("~~") { Some(true) } else { self.block.ticked }
    }

    /// Whether it is marked as finished (`true`) or as open (`false`): checked off, by a symbol, or by a word such as
    /// "done" that stands apart at its start or end, or in a cell.
    pub fn finished(&self) -> Option<bool> {
        *self.finished.get_or_init(|| self.read_state())
    }

    fn read_state(&self) -> Option<bool> {
        // Spares most blocks the work of being cut into parts.
        let is_sign = |token: &Token| !token.text.is_ascii() && (token.is_mark(TICKS) || token.is_mark(OPEN_MARKS));
        if !self.tokens.iter().any(|token| token.is(FINISHED | OPEN) || is_sign(token))
            && !self.block.text.contains("~~")
        {
            return self.block.ticked;
        }
        let is_row = self.block.kind == Kind::Row;
        let parts = self.tokens.split(|token| if is_row { token.is_mark("|") } else { self.sets_apart(token) });
        let parts: Vec<&[Token]> =
            parts.filter(|part| words(part).next().is_some() || symbol(part).is_some()).collect();
        let word = |part: &[Token]| state_word(part).filter(|_| parts.len() > 1 || symbol(&self.tokens).is_some());
        // "Ovens ✅ DONE".
        let is_stamped = |part: &[Token]| matches!(part, [.., tick, word] if tick.is_mark(TICKS) && word.is(FINISHED));
        let state = |part: &&[Token]| edge_symbol(part).or_else(|| word(part)).or(is_stamped(part).then_some(true));
        self.checked_off().or_else(|| match self.block.kind {
            Kind::Row => self.block.text.contains("| ~~").then_some(true).or_else(|| parts.iter().find_map(state)),
            Kind::Heading(_) => symbol(&self.tokens).or_else(|| parts.iter().find_map(state)),
            _ => parts.iter().take(2).chain(parts.last()).find_map(state),
        })
    }

    fn sets_apart(&self, token: &Token) -> bool {
        token.is_mark("()（）[]【】:：—–.。")
            || token.is_mark("-") && self.block.text[token.span.end..].starts_with(' ')
    }

    /// Its text. A row loses the cells that only number it, rank it or give its state.
    pub fn text(&self) -> String {
        if self.block.kind != Kind::Row {
            return unescaped(&self.block.text);
        }
        let is_content = |cell: &&str| {
            let tokens = LEXICON.tokens(cell);
            cell.contains('%')
                || words(&tokens).any(|word| !word.is(URGENT | MINOR | FILLER | FINISHED | OPEN | NOTHING))
        };
        self.block.text.split('|').map(str::trim).filter(is_content).collect::<Vec<_>>().join(" — ")
    }
}

/// `text` without the backslash that keeps its start from being syntax.
pub fn unescaped(text: &str) -> String {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let plain = rest.strip_prefix('\\').filter(|rest| rest.starts_with(|c: char| c.is_ascii_punctuation()));
    [digits, plain.unwrap_or(rest)].concat()
}

fn symbol(tokens: &[Token]) -> Option<bool> {
    let has = |marks| tokens.iter().any(|token| token.is_mark(marks));
    if has(OPEN_MARKS) { Some(false) } else { has(TICKS).then_some(true) }
}

fn edge_symbol(tokens: &[Token]) -> Option<bool> {
    let mut edges = tokens.split(|token| !matches!(token.kind, text::Kind::Punct | text::Kind::Number));
    edges.next().and_then(symbol).or_else(|| symbol(edges.next_back()?))
}

/// The state that `tokens` name, perhaps with a date.
fn state_word(tokens: &[Token]) -> Option<bool> {
    match words(tokens).filter(|word| !word.is(MONTH)).collect::<Vec<_>>()[..] {
        [word] if word.is(FINISHED | OPEN) => Some(word.is(FINISHED)),
        _ => None,
    }
}

/// Whether a gate says that it is behind us or that there is none, and nothing else but perhaps a date.
/// "Approved by legal" may as well be the condition.
pub fn closes_a_gate(tokens: &[Token]) -> bool {
    let is_plain = !tokens.iter().any(|token| token.is_mark("?？%"));
    match words(tokens).filter(|word| !word.is(HEDGE)).collect::<Vec<_>>()[..] {
        [] => tokens.iter().all(|token| token.kind == text::Kind::Punct),
        [word] => is_plain && word.is(PASSED | FINISHED | NOTHING | NOTHING_AT_ALL | NO),
        _ => false,
    }
}

/// Whether `tokens` are "none" in any of its forms, or the placeholder of a template.
pub fn says_nothing(tokens: &[Token]) -> bool {
    let Some(start) = tokens.iter().position(|token| token.kind != text::Kind::Punct) else { return true };
    let clause = tokens[start..].split(|token| token.is_mark(".,;()-—–。，；（、")).next().unwrap_or_default();
    let said: Vec<_> = clause.iter().filter(|it| it.kind != text::Kind::Punct && !it.is(HEDGE)).take(3).collect();
    let is_none = match said[..] {
        [first, ..] if first.is(NOTHING_AT_ALL) => true,
        [only] => only.is(NOTHING) || only.is(NO) && words(tokens).count() == 1,
        [first, second] => {
            (first.is(NO | NOTHING) || second.is(NOTHING)) && said.iter().any(|it| it.is(BLOCKERS | QUESTIONS))
        }
        _ => false,
    };
    is_none || is_placeholder(tokens)
}

fn is_placeholder(tokens: &[Token]) -> bool {
    let mut plain = tokens.iter().map(|token| token.text).filter(|text| !matches!(*text, "*" | "_")).peekable();
    if !matches!(plain.peek(), Some(&("[" | "<" | "{" | "(" | "（"))) {
        return false;
    }
    let plain: Vec<&str> = plain.collect();
    let [open, inside @ .., close] = &plain[..] else { return false };
    let is_pair = matches!((*open, *close), ("[", "]") | ("<", ">") | ("{", "}") | ("(", ")") | ("（", "）"));
    is_pair && (!inside.contains(close) || inside.first() == Some(open)) && inside != ["REDACTED"]
}
