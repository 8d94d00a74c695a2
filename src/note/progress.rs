//! Whether an item is finished, still open, or no item at all.

use once_cell::sync::Lazy;

use super::blocks::{Block, CELL_SEPARATOR, Kind};
use super::heading;
use super::inline::without_number;
use super::text::{end_of, fold, is_id, is_wordy, start_of, trim_symbols};
use super::vocabulary::Lexicon;

const TICKS: [char; 4] = ['✅', '✔', '✓', '☑'];
const OPEN_MARKS: [char; 9] = ['⬜', '☐', '□', '⏳', '🚧', '🔄', '❌', '🔲', '🔜'];

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Finished,
    Open,
    Passed,
    /// "None", "n/a".
    Nothing,
    /// Means nothing only if it is all that is said: "no".
    No,
    /// Starts a sentence that says there is nothing: "no blockers".
    NothingAtAll,
    /// May stand beside `Nothing`: "currently", "known".
    Hedge,
}

static WORDS: Lazy<Lexicon<Word>> = Lazy::new(|| {
    Lexicon::new(&[
        ("state.finished", Word::Finished),
        ("state.open", Word::Open),
        ("state.passed", Word::Passed),
        ("state.nothing", Word::Nothing),
        ("state.nothing-at-all", Word::NothingAtAll),
        ("state.no", Word::No),
        ("state.hedge", Word::Hedge),
    ])
});

/// The state that a checkbox or a line through the text gives `block`.
pub fn checked_off(block: &Block) -> Option<bool> {
    if block.text.starts_with("~~") { Some(true) } else { block.ticked }
}

/// Whether `block` is marked as finished (`true`) or as open (`false`): checked off, by a symbol, or by a word such
/// as "done" that stands apart at its start or end, or in a cell.
pub fn finished(block: &Block) -> Option<bool> {
    let text = without_number(block.text.trim_start_matches('*')).trim_start_matches('*');
    if text.starts_with("~~") {
        return Some(true);
    }
    block.ticked.or_else(|| match block.kind {
        Kind::Row => text
            .split(CELL_SEPARATOR)
            .find_map(|cell| cell.starts_with("~~").then_some(true).or_else(|| symbol(cell)).or_else(|| state(cell))),
        Kind::Heading(_) => mark_in(text).or_else(|| remark(text)),
        _ => symbol(text).or_else(|| remark(text)),
    })
}

fn symbol(text: &str) -> Option<bool> {
    mark_in(text.split(is_wordy).next()?).or_else(|| mark_in(text.rsplit(is_wordy).next()?))
}

fn mark_in(text: &str) -> Option<bool> {
    if text.contains(OPEN_MARKS) { Some(false) } else { text.contains(TICKS).then_some(true) }
}

/// The text of a table row without the cells that only number it, rank it or give its state.
pub fn row_text(row: &str) -> String {
    let is_content = |cell: &&str| {
        (heading::own_words(cell) > 0 || is_id(cell) && !cell.starts_with('P'))
            && state(cell).is_none()
            && !says_nothing(cell)
    };
    row.split(CELL_SEPARATOR).filter(is_content).collect::<Vec<_>>().join(" — ")
}

fn remark(text: &str) -> Option<bool> {
    let is_apart = |c| "()（）[]【】:：—–✅".contains(c);
    let (start, end) = (start_of(text, 40), end_of(text, 48).trim_end_matches(|c| !is_wordy(c)));
    let first = start.trim_start_matches(is_apart).split_once(is_apart).map(|(first, _)| first);
    let last = end.rsplit_once(is_apart).or_else(|| end.rsplit_once(" - ")).map(|(_, last)| last);
    first.and_then(state).or_else(|| state(last?))
}

/// The state that `text` names, perhaps with a date.
fn state(text: &str) -> Option<bool> {
    match WORDS.whole(fold(start_of(text, 64)).trim_end_matches(|c: char| c.is_ascii_digit() || !is_wordy(c)))? {
        Word::Finished => Some(true),
        Word::Open => Some(false),
        _ => None,
    }
}

/// Whether `gate` says that it is behind us or that there is none, and nothing else but perhaps a date.
/// "Approved by legal" may as well be the condition.
pub fn is_passed(gate: &str) -> bool {
    let folded = fold(gate);
    let verdict = folded.trim_end_matches(|c: char| c != '?' && (c.is_ascii_digit() || !is_wordy(c)));
    let is_verdict =
        |word| matches!(word, Word::Passed | Word::Finished | Word::Nothing | Word::No | Word::NothingAtAll);
    !gate.contains(is_wordy) || !verdict.ends_with('?') && WORDS.whole(verdict).is_some_and(is_verdict)
}

/// Whether `text` is "none" in any of its forms, or the placeholder of a template.
pub fn says_nothing(text: &str) -> bool {
    if !text.contains(is_wordy) || is_placeholder(text) {
        return true;
    }
    let folded = fold(start_of(text, 120));
    let clause = trim_symbols(&folded).split(|c| ".,;(—–。，；（、".contains(c)).next().unwrap_or_default();
    let mut words = WORDS.hits(clause).filter(|hit| hit.meaning != Word::Hedge);
    words.next().is_some_and(|first| match first.meaning {
        Word::NothingAtAll => WORDS.unknown_words(&clause[..first.start]) == 0,
        Word::No => WORDS.whole(&folded).is_some(),
        Word::Nothing => WORDS.unknown_words(clause) == 0 && !clause.contains(|c: char| c.is_ascii_digit()),
        _ => false,
    })
}

fn is_placeholder(text: &str) -> bool {
    let text = text.trim_matches(['*', '_', ' ']);
    [('[', ']'), ('<', '>'), ('{', '}'), ('(', ')'), ('（', '）')].iter().any(|&(open, close)| {
        let inside = text.trim_start_matches(open).trim_end_matches(close);
        text.starts_with(open) && text.ends_with(close) && !inside.contains(close) && inside != "REDACTED"
    })
}
