//! Finds the places that are worth a closer look, in one pass that needs no setting up.

use std::borrow::Cow;
use std::ops::Range;

use once_cell::sync::Lazy;

use super::hash;
use crate::secrets::bytes::{byte, byte_before, entries, starts_with};
use crate::secrets::candidates::{self, Syntax};
use crate::secrets::index::Index;
use crate::secrets::lanes::{STRETCH, Stretch, block, each_marked};
use crate::text::Tags;

/// The first filter, with two bytes for each slot.
static POSSIBLE: &[u8; 2 * hash::SLOTS] = include_bytes!(concat!(env!("OUT_DIR"), "/triggers.bin"));

/// Flags for the start of each anchor and label. They spare most of what passes the first filter any further look.
static STARTS: &[u8; hash::START_BYTES] = include_bytes!(concat!(env!("OUT_DIR"), "/starts.bin"));

/// Shorter anchors share the first of these. The other flags are those of labels.
const ANCHOR_FLAGS: u8 = hash::anchor(4) | hash::anchor(5) | hash::anchor(hash::LONGEST_START);

#[derive(Clone, Copy)]
pub(super) enum Trigger {
    Home,
    AccountFolder,
    AccountNext,
    Tilde,
    Machine,
    PrivateKey,
    PuttyKey,
    WebKey,
    AccessCode,
    Url,
    Webhook,
    DataSource,
    Basic,
    Cookie,
    Command(Syntax),
    /// A sign or a flag that suggests a password.
    Sign,
    Label(Tags),
}

const ANCHORS: &str = include_str!("../../../data/secrets/anchors.txt");

fn named(kind: &'static str) -> Option<Trigger> {
    Some(match kind {
        "home" => Trigger::Home,
        "account-folder" => Trigger::AccountFolder,
        "account-next" => Trigger::AccountNext,
        "tilde" => Trigger::Tilde,
        "machine" => Trigger::Machine,
        "private-key" => Trigger::PrivateKey,
        "putty-key" => Trigger::PuttyKey,
        "web-key" => Trigger::WebKey,
        "access-code" => Trigger::AccessCode,
        "url" => Trigger::Url,
        "webhook" => Trigger::Webhook,
        "data-source" => Trigger::DataSource,
        "basic" => Trigger::Basic,
        "cookie" => Trigger::Cookie,
        "sign" => Trigger::Sign,
        _ => Trigger::Command(Syntax::named(kind)?),
    })
}

static INDEX: Lazy<Index<Cow<[u8]>, Trigger>> = Lazy::new(|| {
    let spelled = |text: &'static str| match text.trim_ascii() {
        text if text.is_ascii() => Cow::Borrowed(text.as_bytes()),
        text => Cow::Owned(text.replace('␣', " ").into()),
    };
    let lines = entries(ANCHORS).filter_map(|line| line.split_once('='));
    let lines = lines.filter_map(|(kind, texts)| Some((named(kind.trim_ascii())?, texts)));
    Index::new(lines.flat_map(|(kind, texts)| texts.split('|').map(move |text| (spelled(text), kind))))
});

/// Calls `visit` for each trigger, in the order of the text.
pub(super) fn find(text: &[u8], mut visit: impl FnMut(Trigger, Range<usize>)) {
    let mut label_end = 0;
    each_marked(text, possible_starts, |at| {
        if is_sign(byte(text, at)) && is_telling(text, at) {
            visit(Trigger::Sign, at..at + 1);
        }
        let Some(rest) = text.get(at..) else { return };
        let flags = known_starts(block(rest, 0));
        if flags & ANCHOR_FLAGS != 0 {
            for (word, trigger) in INDEX.like(rest).iter().filter(|(word, _)| starts_with(rest, word)) {
                visit(*trigger, at..at + word.len());
            }
        }
        if flags & !ANCHOR_FLAGS != 0
            && at >= label_end
            && may_be_a_label(rest, flags)
            && !candidates::is_word_ending(text, at)
            && let Some((length, tags)) = candidates::label_at(text, at)
        {
            // The words of a phrase may be on two lines, and then its last may be a label of its own.
            label_end = at + rest[..length].iter().take_while(|&&byte| byte != b'\n').count();
            visit(Trigger::Label(tags), at..at + length);
        }
    });
}

/// Marks each offset at which a trigger may start.
#[inline(never)]
fn possible_starts(stretch: &Stretch, flags: &mut [u8; STRETCH]) {
    let (pairs, table) = (stretch.as_chunks::<2>().0, POSSIBLE.as_chunks::<2>().0);
    let mut others = [0; STRETCH];
    let (entries, other_pairs) = (flags.as_chunks_mut::<2>().0, others.as_chunks_mut::<2>().0);
    let pair = |at: usize| u16::from_le_bytes(pairs[at]);
    for at in 0..STRETCH / 2 {
        entries[at] = hash::slot(pairs[at], pairs[at + 1]).to_le_bytes();
        // The byte that a slot leaves out is the first at an even offset, and the fourth at an odd one.
        other_pairs[at] = (pair(at) & 0xFF | pair(at + 2) << 8).to_le_bytes();
    }
    // Eight at a time, so that the loop costs less than the lookups.
    for eight in entries.as_chunks_mut::<8>().0 {
        for entry in eight {
            *entry = table[usize::from(u16::from_le_bytes(*entry)) % hash::SLOTS];
        }
    }
    for at in 0..STRETCH {
        flags[at] = 0xFF * u8::from((flags[at] & hash::bit(others[at]) != 0) | is_sign(stretch[at]));
    }
}

/// The flags of the triggers that may start with these bytes.
#[inline(always)]
fn known_starts(bytes: [u8; 8]) -> u8 {
    let of = |length: usize| STARTS[hash::start(bytes, length)] & (hash::label(length) | hash::anchor(length));
    of(2) | of(3) | of(4) | of(5) | of(hash::LONGEST_START)
}

/// A short label must end its word.
fn may_be_a_label(text: &[u8], flags: u8) -> bool {
    let ends = |length| !byte(text, length).is_ascii_lowercase() | (byte(text, length) == b's');
    let of = |length: usize| hash::label(length) * u8::from(ends(length));
    flags & (of(2) | of(3) | of(4) | of(5) | hash::label(hash::LONGEST_START)) != 0 || !byte(text, 0).is_ascii()
}

/// Whether people put it in passwords: one of `!#$&@^`.
#[inline(always)]
fn is_sign(byte: u8) -> bool {
    (byte | 2 == b'#') | (byte | 2 == b'&') | (byte == b'@') | (byte == b'^')
}

/// Whether a sign touches a digit or is inside a word. `#12` and `$5` stand alone, and `@` joins the words of an address.
fn is_telling(text: &[u8], at: usize) -> bool {
    match (byte_before(text, at), byte(text, at + 1)) {
        (b'0'..=b'9', _) => true,
        (before, b'0'..=b'9') => before.is_ascii_alphabetic(),
        (before, after) => before.is_ascii_alphabetic() && after.is_ascii_uppercase(),
    }
}

#[cfg(test)]
#[test]
fn every_kind_of_anchor_is_known() {
    for line in entries(ANCHORS) {
        assert!(line.split_once(" = ").and_then(|(kind, _)| named(kind)).is_some(), "{line}");
    }
}

#[cfg(test)]
#[test]
fn a_trigger_is_found_at_any_offset() {
    let found = |text: &str| {
        let mut starts = Vec::new();
        find(text.as_bytes(), |_, word| starts.push(word.start));
        starts
    };
    for word in ["pw: x", "pwd=x", "PASS=x", "Kennwort", "密码", "пароль", "://", "hook", "sshpass"] {
        for offset in (0..4).chain(STRETCH - 4..STRETCH + 2) {
            assert!(found(&format!("{}{word}", " ".repeat(offset))).contains(&offset), "{word} at {offset}");
        }
    }
    for sign in (b'!'..=b'~').filter(u8::is_ascii_punctuation) {
        assert_eq!(found(&format!("7{}", char::from(sign))) == [1], b"!#$&@^".contains(&sign));
    }
}
