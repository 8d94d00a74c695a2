//! Finds the places that are worth a closer look, in one pass that needs no setting up.

use std::ops::Range;

use once_cell::sync::Lazy;

use super::hash;
use crate::secrets::bytes::{byte, byte_before, entries, starts_with};
use crate::secrets::candidates::{self, Syntax};
use crate::secrets::index::Index;
use crate::secrets::lanes::{LANES, block, packed};
use crate::text::Tags;

/// For the hash of three bytes, a bit for each value that the low three bits of a trigger's fourth byte may have.
static POSSIBLE: &[u8; hash::SLOTS] = include_bytes!(concat!(env!("OUT_DIR"), "/triggers.bin"));

/// A bit for the start of each label and cue. It spares most of what passes the first filter a look in the lexicon.
static STARTS: &[u8; hash::START_BITS / 8] = include_bytes!(concat!(env!("OUT_DIR"), "/labels.bin"));

#[derive(Clone, Copy)]
pub(super) enum Trigger {
    Home,
    AccountFolder,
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
    /// A spaced slash, or a sign that suggests a password.
    Sign,
    Label(Tags),
}

const ANCHORS: &str = include_str!("../../../data/secrets/anchors.txt");

fn named(kind: &'static str) -> Option<Trigger> {
    Some(match kind {
        "home" => Trigger::Home,
        "account-folder" => Trigger::AccountFolder,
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
        "slash" => Trigger::Sign,
        _ => Trigger::Command(Syntax::named(kind)?),
    })
}

static INDEX: Lazy<Index<Vec<u8>, Trigger>> = Lazy::new(|| {
    let lines = entries(ANCHORS).filter_map(|line| line.split_once(" = "));
    let lines = lines.filter_map(|(kind, texts)| Some((named(kind)?, texts)));
    Index::new(
        lines.flat_map(|(kind, texts)| texts.split(" | ").map(move |text| (text.replace('␣', " ").into(), kind))),
    )
});

/// Calls `visit` for each trigger, in the order of the text.
pub(super) fn find(text: &[u8], mut visit: impl FnMut(Trigger, Range<usize>)) {
    let anchors = &*INDEX;
    for start in (0..text.len()).step_by(LANES) {
        let block = block(text, start);
        let (words, signs) = (possible_starts(&block), signs(&block));
        let mut hits = words | signs;
        while hits != 0 {
            let (at, bit) = (start + hits.trailing_zeros() as usize, hits & hits.wrapping_neg());
            hits ^= bit;
            if signs & bit != 0 && is_in_word(text, at) {
                visit(Trigger::Sign, at..at + 2);
            }
            let Some(rest) = text.get(at..).filter(|_| words & bit != 0) else { continue };
            for (word, trigger) in anchors.like(rest).iter().filter(|(word, _)| starts_with(rest, word)) {
                visit(*trigger, at..at + word.len());
            }
            if rest[0] != b' '
                && !candidates::is_word_ending(text, at)
                && may_start_label(rest)
                && let Some((length, tags)) = candidates::label_at(text, at)
            {
                visit(Trigger::Label(tags), at..at + length);
            }
        }
    }
}

/// One bit for each offset at which a word may start.
fn possible_starts(block: &[u8; LANES + 3]) -> u64 {
    let (mut hashes, mut flags) = ([0; LANES], [0; LANES]);
    for (at, hash) in hashes.iter_mut().enumerate() {
        *hash = hash::of(block[at], block[at + 1], block[at + 2]);
    }
    for (flag, &hash) in flags.iter_mut().zip(&hashes) {
        *flag = POSSIBLE[usize::from(hash) % hash::SLOTS];
    }
    packed(&std::array::from_fn(|at| flags[at] & hash::fourth_bit(block[at + 3])))
}

fn may_start_label(text: &[u8]) -> bool {
    let is_known = |&(_, (_, bit)): &(usize, (usize, usize))| STARTS[bit / 8] >> (bit % 8) & 1 == 1;
    (1..).zip(hash::starts(text)).filter(is_known).any(|(count, (length, _))| {
        count == hash::LONGEST_START || matches!(byte(text, length), b's' | ..b'a' | b'{'..) || !text[0].is_ascii()
    })
}

/// One bit for each digit beside a sign that people put in passwords.
fn signs(block: &[u8; LANES + 3]) -> u64 {
    let is_digit = |byte: u8| byte.wrapping_sub(b'0') < 10;
    let is_sign =
        |byte: u8| (byte == b'!') | (byte == b'@') | (byte.wrapping_sub(b'#') < 2) | (byte == b'&') | (byte == b'^');
    let meets = |a, b| (is_digit(a) & is_sign(b)) | (is_sign(a) & is_digit(b));
    packed(&std::array::from_fn(|at| u8::from(meets(block[at], block[at + 1]))))
}

/// `#12` and `$5` stand alone.
fn is_in_word(text: &[u8], at: usize) -> bool {
    byte_before(text, at).is_ascii_alphanumeric() || byte(text, at).is_ascii_digit()
}

#[cfg(test)]
#[test]
fn every_kind_of_anchor_is_known() {
    for line in entries(ANCHORS) {
        assert!(line.split_once(" = ").and_then(|(kind, _)| named(kind)).is_some(), "{line}");
    }
}
