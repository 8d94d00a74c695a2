//! One way to read a candidate, and what its surroundings say about a stock login.

use std::ops::Range;

use super::words::words;
use crate::secrets::bytes::{byte, line_after, line_before, segments, skip_back};
use crate::secrets::rule::General;
use crate::secrets::score::Feature::*;
use crate::secrets::score::{Column, Features};
use crate::text::Tags;
use crate::text::words::secret::{PLACE_CODE, PLACE_DEMO, PLACE_LIVE, PLACE_LOCAL, PLACE_TEST};

const REACH: usize = 160;
const REACH_ABOVE: usize = 300;

pub(in crate::secrets) struct Reading {
    pub value: Range<usize>,
    pub rule: General,
    pub column: Column,
    pub features: Features,
}

impl Reading {
    /// Whether it is a login without a user and a password that are written as a pair.
    pub(in crate::secrets) fn is_vague(&self) -> bool {
        self.rule == General::LoginPair && !self.features.has_any(&[SlashPair, JoinedPair, WithPair])
    }

    /// The features, with those that only the last column weighs. They cost more, and few readings need them.
    pub(in crate::secrets) fn in_its_place(&self, text: &[u8]) -> Features {
        let said = |part: Range<usize>| words(text, part, &[]).iter().fold(Tags::NONE, |all, word| all | word.tags);
        let Range { start, end } = self.value;
        let line = start - line_before(text, start, REACH).len();
        let here = said(line..start) | said(end..end + line_after(text, end, REACH).len());
        let above = said(skip_back(text, line.saturating_sub(REACH_ABOVE), 16, |b| b > b' ')..line);
        let mut features = self.features;
        for (list, near, far) in [
            (PLACE_LOCAL, Local, LocalAbove),
            (PLACE_DEMO, Demo, DemoAbove),
            (PLACE_TEST, Test, TestAbove),
            (PLACE_CODE, TestCode, TestCodeAbove),
            (PLACE_LIVE, Live, LiveAbove),
        ] {
            features.note(if here.has(list) { near } else { far }, (here | above).has(list));
        }
        if features.has(Counting) && !features.has(Live) {
            features.note(NamedAfterUser, names_its_user(&text[line.saturating_sub(REACH)..start], &text[start..end]));
        }
        features
    }
}

/// Whether the only word of `value` stands in `lead` by itself, and not as a host.
fn names_its_user(lead: &[u8], value: &[u8]) -> bool {
    let mut own = segments(value).filter(|part| part[0].is_ascii_alphabetic());
    let (Some(word), None) = (own.next(), own.next()) else { return false };
    let mut names = lead.split(|&b| !b.is_ascii_alphanumeric() && b != b'@' && b != b'.');
    names.any(|name| {
        segments(name).next().is_some_and(|it| it.eq_ignore_ascii_case(word)) && byte(name, word.len()) != b'.'
    })
}
