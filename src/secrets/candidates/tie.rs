//! Describes how the text between a label and a value ties them together.

use std::ops::Range;

use super::label::{Label, in_name};
use super::passage::is_question;
use super::spans::Span;
use super::words::{self, CUES, LABELS, Word};
use crate::secrets::bytes::{byte, byte_before, character, is_among, line_after, skip_back};
use crate::secrets::score::Feature::*;
use crate::secrets::score::Features;
use crate::text::words::secret::*;

impl Label {
    /// The tie to a value that comes later. `before` are the passage's words up to the value.
    pub(super) fn tie(&self, text: &[u8], before: &[Word], span: &Span) -> Features {
        let gap = Signs::between(text, self.name.end..span.outer.start);
        let between = &before[before.partition_point(|word| word.range.start < self.name.end)..];
        let between = || between.iter().filter(|word| !gap.aside.contains(&word.range.start));
        let is_filling = |word: &Word| word.is(LINK | ASIDE | ENTER);
        let content = words::count(text, between().filter(|word| !is_filling(word)));
        let last_end = between().next_back().map_or(self.name.end, |word| word.range.end);
        let lead = Signs::between(text, last_end..span.outer.start);
        let is_linked =
            between().rev().find(|word| !word.is(ASIDE) || word.is(LINK)).is_some_and(|word| word.is(LINK | ENTER));
        let mut features = Features::default();
        features.add(match (gap.bars, content) {
            _ if gap.breaks_line => Below,
            (1, _) if lead.bars == 1 => NextCell,
            (1.., _) => LaterCell,
            (_, 0) if lead.links => Assigned,
            (_, 0) if is_linked => Said,
            (_, 0) if gap.comma && span.is_quoted() && b"\"'".contains(&byte(text, self.name.end)) => Argument,
            (_, 0) if !gap.comma && !gap.stop => Adjacent,
            (_, 0) if !gap.stop => Apposed,
            _ if lead.links || is_linked => Linked,
            _ => Near,
        });
        // `NAME=`, `"name":` or `some_name:`.
        let name = between().next_back().map(|word| skip_back(text, word.range.start, 48, in_name)..word.range.end);
        let has_own_name = content > 0
            && lead.links
            && !is_linked
            && name.is_some_and(|name| {
                lead.equals
                    || text[name.clone()].contains(&b'_')
                    || byte(text, name.end) == b'"'
                    || gap.breaks_line && !lead.breaks_line
            });
        let may_be_user = !self.tags.has(LABELS) && content == 1 && !gap.breaks_line && !gap.stop;
        features.note(OtherName, has_own_name && !self.tags.has(LABEL_COMMAND) && !may_be_user);
        features.note(Equals, lead.equals);
        let is_in_list = is_among(byte_before(text, self.name.start), b"?&;") || byte(text, span.outer.end) == b';';
        features.note(InSettings, is_in_list && &text[self.name.end..span.outer.start] == b"=");
        features.note(
            Unannounced,
            gap.breaks_line
                && !is_linked
                && !gap.ends_line_with_colon
                && !gap.asks
                && !line_after(text, self.name.end, 8).iter().all(|b| b" *`\r".contains(b)),
        );
        let is_believed = self.features.has_any(&[Variable, KeyVariable])
            && self.tags.has(LABEL_PASSWORD | LABEL_SHORT | LABEL_SECRET)
            && !self.features.has_any(&[NameGoesOn, HarmlessKind]);
        features.note(Believed, is_believed && (features.has(Assigned) || gap.bars > 0 && span.is_quoted()));
        features.note(Answer, gap.breaks_line && gap.asks);
        features.note(OneWord, content == 1 && !gap.stop && !gap.breaks_line);
        features.note(SomeWords, content >= 4);
        features.note(ManyWordsBetween, content >= 9);
        features.note(Comma, gap.comma && !features.has(Argument));
        features.note(FullStop, gap.stop);
        features.note(Elsewhere, between().any(|word| word.is(ELSEWHERE)));
        features.note(IdentifierBetween, between().any(|word| word.is(IDENTIFIER | KIND_PUBLIC)));
        let first =
            between().find(|word| !is_filling(word)).map(|word| Signs::between(text, self.name.end..word.range.start));
        features.note(LabelHadValue, first.is_some_and(|first| first.links) && !self.tags.has(LABEL_CODES | CUES));
        features
    }

    /// The tie to a value that comes first. `after` are the passage's words from the value on.
    pub(super) fn tie_back(&self, text: &[u8], after: &[Word], span: &Span) -> Features {
        let gap = Signs::between(text, span.outer.end..self.name.start.max(span.outer.end));
        let between = &after[..after.partition_point(|word| word.range.start < self.name.start)];
        let count = words::count(text, between.iter());
        let mut features = Features::default() | LabelFollows;
        features.note(LinkFollows, between.iter().take(2).any(|word| word.is(LINK | AS)) && !gap.comma);
        features.note(SomeWords, count >= 5);
        features.note(ManyWordsBetween, count >= 9);
        features.note(Comma, gap.comma);
        let is_piped = gap.bars == 1 && self.tags.has(LABEL_COMMAND);
        features.note(Piped, is_piped);
        features.note(LaterSentence, gap.stop || gap.breaks_line || gap.bars > 0 && !is_piped);
        features.note(IdentifierBetween, between.iter().any(|word| word.is(IDENTIFIER | KIND_PUBLIC)));
        features.note(LabelHadValue, Signs::between(text, self.name.end..text.len().min(self.name.end + 3)).links);
        features
    }
}

/// The punctuation of some text, outside a remark in brackets.
#[derive(Default)]
struct Signs {
    /// A colon, an equals sign, an arrow or a dash.
    links: bool,
    equals: bool,
    comma: bool,
    stop: bool,
    breaks_line: bool,
    ends_line_with_colon: bool,
    /// A line ends in a question mark.
    asks: bool,
    bars: usize,
    aside: Range<usize>,
}

impl Signs {
    fn between(text: &[u8], gap: Range<usize>) -> Self {
        let (mut signs, mut at) = (Self::default(), gap.start);
        let closing =
            |from: usize| (from..gap.end).find(|&at| text[at] == b')' || text[at..].starts_with("）".as_bytes()));
        while at < gap.end {
            let (sign, length) = if text[at].is_ascii() { (text[at].into(), 1) } else { character(text, at) };
            let is_spaced = byte(text, at + 1) <= b' ';
            match sign {
                '(' | '（' => {
                    if let Some(end) = closing(at).filter(|_| signs.aside.is_empty()) {
                        (signs.aside, at) = (at..end, end - length);
                    }
                }
                '=' | '＝' => (signs.links, signs.equals) = (true, true),
                ':' | '：' | '→' | '—' | '–' | '⇒' | '>' => signs.links = true,
                '-' => signs.links |= is_spaced && byte_before(text, at) <= b'-',
                ',' | '，' | '、' | '&' => signs.comma = true,
                '.' | '?' | '!' => signs.stop |= is_spaced,
                ';' | '。' | '；' | '！' | '？' => signs.stop = true,
                '|' | '｜' | '│' => signs.bars += 1,
                '\n' => {
                    let line = &text[..skip_back(text, at, 8, |b| b" *\r".contains(&b))];
                    signs.breaks_line |= !line.ends_with(b"\\");
                    signs.asks |= is_question(line);
                    signs.ends_line_with_colon |= line.ends_with(b":") || line.ends_with("：".as_bytes());
                }
                _ => {}
            }
            at += length;
        }
        signs
    }
}
