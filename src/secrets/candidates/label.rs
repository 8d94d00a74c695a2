//! Describes a label such as "password" or `API_KEY`, and how the text ties it to a value.

use std::ops::Range;

use super::spans::Span;
use super::words::{self, CUES, LABELS, PASSWORD_LABELS, Word};
use crate::secrets::bytes::{byte, byte_before, character, line_after, skip, skip_back};
use crate::secrets::rule::General;
use crate::secrets::score::Feature::*;
use crate::secrets::score::{Column, Features};
use crate::text::Tags;
use crate::text::words::secret::*;

#[derive(Clone)]
pub(super) struct Label {
    pub tags: Tags,
    /// The whole name, such as `DB_PASSWORD` or `--api-key`.
    pub name: Range<usize>,
    features: Features,
    /// An option of a command, which takes the next word.
    is_flag: bool,
}

fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

impl Label {
    /// The labels and cues among some words.
    pub(super) fn all(text: &[u8], words: &[Word]) -> Vec<Label> {
        (0..words.len()).filter(|&at| words[at].is(LABELS | CUES)).map(|at| Label::read(text, words, at)).collect()
    }

    fn read(text: &[u8], words: &[Word], index: usize) -> Label {
        let Word { range: word, tags } = &words[index];
        let reach = if text[word.clone()].is_ascii() { 48 } else { 0 };
        let name = skip_back(text, word.start, reach, in_name)..skip(text, word.end, reach, in_name);
        let spelled = &text[name.clone()];
        let (ending, later) =
            words[index + 1..].split_at(words[index + 1..].partition_point(|it| it.range.start < name.end));
        let next =
            later.first().filter(|next| next.range.start == name.end || &text[name.end..next.range.start] == b" ");
        let next = next.map_or(Tags::NONE, |next| next.tags);
        let is_close = |earlier: &&Word| {
            text[earlier.range.end..word.start].iter().all(|&b| in_name(b) || b" .?".contains(&b) || b >= 0xA0)
        };
        let earlier = || words[..index].iter().rev().take(2).take_while(is_close);
        let kind = earlier().next().map_or(Tags::NONE, |word| word.tags);
        let is_variable = reach > 0
            && !spelled.iter().any(u8::is_ascii_lowercase)
            && (spelled.contains(&b'_') || byte(text, name.end) == b'=');
        let is_neutral = |part: &Word| part.is(NEUTRAL | LABELS) || text[part.range.start].is_ascii_digit();
        let describes = PROPERTY | IDENTIFIER | KIND_PUBLIC;

        let mut features = Features::default();
        let is_header = spelled.starts_with(b"X-");
        features.note(SecretKind, tags.has(LABEL_KEY) && (kind.has(KIND_SECRET) || is_header));
        features.note(
            HarmlessKind,
            kind.has(KIND_HARMLESS) && !tags.has(LABEL_PASSWORD)
                || next.has(KIND_HARMLESS) && !next.has(PROPERTY) && tags.has(LABEL_KEY),
        );
        features.note(
            PublicKind,
            next.has(KIND_PUBLIC)
                || earlier()
                    .chain(words[..index].iter().rev().take_while(|it| it.range.start >= name.start))
                    .any(|word| word.is(KIND_PUBLIC)),
        );
        features.note(if tags.has(PASSWORD_LABELS) { Variable } else { KeyVariable }, is_variable && tags.has(LABELS));
        features.note(CodeName, !is_variable && !is_header && (name != *word || byte_before(text, name.start) == b'.'));
        features.note(Described, ending.iter().any(|part| part.is(describes) && !part.is(NEUTRAL)));
        features.note(NameGoesOn, !ending.iter().all(is_neutral));
        features.note(NounFollows, next.has(describes));
        features.note(
            LabelInPath,
            byte_before(text, name.start) == b'/'
                && byte_before(text, name.start - 1).is_ascii_lowercase()
                && byte(text, name.end) != b':'
                || matches!(text[name.end..], [b'/' | b'.', b'a'..=b'z', ..]),
        );
        features.note(
            Verdict,
            spelled == b"PASS" && !is_variable && !words[..index].iter().any(|word| word.is(CUE_ACCOUNT)),
        );
        // `Authorization: Token`.
        let is_scheme = words[..index]
            .last()
            .is_some_and(|last| last.is(LABEL_HEADER) && &text[last.range.end..word.start] == b": ");
        Label {
            tags: if is_scheme { *tags | LABEL_HEADER } else { *tags },
            is_flag: spelled.starts_with(b"-"),
            name,
            features,
        }
    }

    /// The ways to read a value that has this label. `features` are the value's own, and those of its tie.
    pub(super) fn readings(&self, features: Features) -> impl Iterator<Item = (General, Column, Features)> {
        let (is, mut features) = (|lists| self.tags.has(lists), features | self.features);
        let is_stated = (features.has_any(&[Assigned, Said, Linked, InColumn])
            || features.has(Adjacent) && (features.has(Quoted) || self.is_flag))
            && !features.has_any(&[NounFollows, NameGoesOn, OtherName, Elsewhere]);
        features.note(
            Declared,
            is_stated
                && (is(LABEL_PASSWORD)
                    || is(LABEL_SHORT)
                        && features.has_any(&[Assigned, InColumn])
                        && !features.has_any(&[Verdict, HarmlessKind])),
        );
        features.note(LooseDigest, features.has(DigestLength) && !features.has_any(&[Assigned, Adjacent, InColumn]));
        let suggests = features.has_any(&[SlashPair, JoinedPair, WithPair, LoosePair, AfterEnter, SymbolAndDigit]);
        features.note(BareCue, !is(LABELS) && !suggests);
        let is_pin = is(LABEL_PIN) && features.has_any(&[ShortNumber, Number]);
        let is_chosen = features.has(ManyWords) && features.has(RareWords) && features.has_any(&[Dashed, Phrase, Name]);
        features.note(
            Passphrase,
            is_chosen && (features.has(Declared) || features.has(Adjacent) && features.has(WithPair)),
        );
        let key_rule = match () {
            _ if is(LABEL_HEADER) => General::AuthHeader,
            _ if is(LABEL_SHORT) && is(LABEL_SECRET) => General::Password,
            _ => General::LabelledSecret,
        };
        let key = [
            (if features.has_any(&[Groups, Mnemonic, Number]) { LABEL_CODES } else { Tags::NONE }, CodesLabel),
            (LABEL_COMMAND, CommandLabel),
            (LABEL_HEADER, HeaderLabel),
            (LABEL_SECRET, FirmLabel),
            (LABEL_KEY, ShortLabel),
        ];
        let key = key.into_iter().find(|(lists, _)| is(*lists)).map(|(_, kind)| features | kind);
        let as_password = [
            (LABEL_PASSWORD, General::Password, FirmLabel),
            (PASSWORD_LABELS, General::Password, if is_pin { PinLabel } else { ShortLabel }),
            (CUE_LOGIN, General::LoginPair, LoginCue),
            (CUE_ACCOUNT, General::LoginPair, AccountCue),
        ];
        let password = as_password.into_iter().find(|(lists, ..)| is(*lists));
        let password = password.map(|(_, rule, kind)| (rule, Column::Password, features | kind));
        // People make up keys too.
        let chosen_key = key.filter(|_| password.is_none()).map(|key| (key_rule, Column::Password, key | KeyLabel));
        [password, chosen_key, key.map(|key| (key_rule, Column::Key, key))].into_iter().flatten()
    }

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
        features.note(OtherName, has_own_name && !self.tags.has(LABEL_COMMAND));
        features.note(Equals, lead.equals);
        features.note(
            Unannounced,
            gap.breaks_line
                && !is_linked
                && !gap.ends_line_with_colon
                && !line_after(text, self.name.end, 8).iter().all(|b| b" *`\r".contains(b)),
        );
        let is_believed = self.features.has_any(&[Variable, KeyVariable])
            && self.tags.has(LABEL_PASSWORD | LABEL_SECRET)
            && !self.features.has(NameGoesOn);
        features.note(Believed, is_believed && (features.has(Assigned) || gap.bars > 0 && span.is_quoted()));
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
                    signs.ends_line_with_colon |= line.ends_with(b":") || line.ends_with("：".as_bytes());
                }
                _ => {}
            }
            at += length;
        }
        signs
    }
}
