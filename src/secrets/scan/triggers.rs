//! Finds the places that are worth a closer look, in one pass that needs no setting up.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr3_iter;
use once_cell::sync::Lazy;

use super::hash;
use crate::secrets::bytes::{byte, byte_before, entries, starts_with};
use crate::secrets::candidates::{self, Syntax};
use crate::secrets::index::Index;
use crate::secrets::lanes::{LANES, block, each, packed};
use crate::text::Tags;

/// For the hash of three bytes, a bit for each value that the low three bits of a trigger's fourth byte may have.
static POSSIBLE: &[u8; hash::SLOTS] = include_bytes!(concat!(env!("OUT_DIR"), "/triggers.bin"));

/// Flags for the start of each anchor and label. They spare most of what passes the first filter any further look.
static STARTS: &[u8; hash::START_BYTES] = include_bytes!(concat!(env!("OUT_DIR"), "/starts.bin"));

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
    let (mut all_signs, mut label_end) = (signs(text).into_iter().peekable(), 0);
    for start in (0..text.len()).step_by(LANES) {
        let (words, mut signs) = (possible_starts(&block(text, start)), 0);
        while let Some(at) = all_signs.next_if(|&at| at < start + LANES) {
            signs |= 1 << (at - start);
        }
        let mut hits = words | signs;
        while hits != 0 {
            let (at, bit) = (start + hits.trailing_zeros() as usize, hits & hits.wrapping_neg());
            hits ^= bit;
            if signs & bit != 0 {
                visit(Trigger::Sign, at..at + 1);
            }
            let Some(rest) = text.get(at..) else { return };
            let flags = known_starts(block(rest, 0));
            if flags & hash::ANCHOR != 0 {
                for (word, trigger) in INDEX.like(rest).iter().filter(|(word, _)| starts_with(rest, word)) {
                    visit(*trigger, at..at + word.len());
                }
            }
            if flags & hash::LABEL != 0
                && at >= label_end
                && !candidates::is_word_ending(text, at)
                && let Some((length, tags)) = candidates::label_at(text, at)
            {
                // The words of a phrase may be on two lines, and then its last may be a label of its own.
                label_end = at + rest[..length].iter().take_while(|&&byte| byte != b'\n').count();
                visit(Trigger::Label(tags), at..at + length);
            }
        }
    }
}

/// One bit for each offset at which a word may start.
#[inline]
fn possible_starts(block: &[u8; LANES + 4]) -> u64 {
    let hashes = |from: usize| -> [u16; LANES / 2] {
        let (first, second) = (block[from..].as_chunks().0, block[from + 2..].as_chunks().0);
        each(|at| hash::of(first[at], second[at]))
    };
    let (even, odd, mut flags) = (hashes(0), hashes(1), [0; LANES]);
    // Eight at a time, so that the loop costs less than the lookups.
    for (group, flags) in flags.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for pair in 0..4 {
            flags[2 * pair] = POSSIBLE[hash::slot(even[4 * group + pair])];
            flags[2 * pair + 1] = POSSIBLE[hash::slot(odd[4 * group + pair])];
        }
    }
    packed(&each(|at| flags[at] & hash::fourth_bit(block[at + 3])))
}

/// The flags of the triggers that may start with these bytes. A short label must end its word.
#[inline(always)]
fn known_starts(bytes: [u8; 8]) -> u8 {
    let of_length = |length: usize| {
        let (at, shift) = hash::start(bytes, length);
        STARTS[at] >> shift
    };
    let of_short = |length: usize| {
        let goes_on = bytes[length].is_ascii_lowercase() & (bytes[length] != b's') & bytes[0].is_ascii();
        of_length(length) & if goes_on { hash::ANCHOR } else { u8::MAX }
    };
    of_short(2) | of_short(3) | of_short(4) | of_short(5) | of_length(hash::LONGEST_START)
}

/// Each sign that people put in passwords, where it touches a digit or is inside a word, ascending.
fn signs(text: &[u8]) -> Vec<usize> {
    // `#12` and `$5` stand alone, and `@` joins the words of an address.
    let is_telling = |&at: &usize| match (byte_before(text, at), byte(text, at + 1)) {
        (b'0'..=b'9', _) => true,
        (before, b'0'..=b'9') => before.is_ascii_alphabetic(),
        (before, after) => before.is_ascii_alphabetic() && after.is_ascii_uppercase(),
    };
    let all = memchr3_iter(b'!', b'@', b'#', text).chain(memchr3_iter(b'$', b'&', b'^', text));
    let mut signs: Vec<usize> = all.filter(is_telling).collect();
    signs.sort_unstable();
    signs
}

#[cfg(test)]
#[test]
fn every_kind_of_anchor_is_known() {
    for line in entries(ANCHORS) {
        assert!(line.split_once(" = ").and_then(|(kind, _)| named(kind)).is_some(), "{line}");
    }
}
