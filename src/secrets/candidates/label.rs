//! Describes a label such as "password" or `API_KEY`, and the ways to read a value that has it.

use std::ops::Range;

use super::words::{CUES, LABELS, PASSWORD_LABELS, Word};
use crate::secrets::bytes::{byte, byte_before, skip, skip_back};
use crate::secrets::rule::General;
use crate::secrets::score::Feature::{self, *};
use crate::secrets::score::{Column, Features};
use crate::text::Tags;
use crate::text::words::secret::*;

#[derive(Clone)]
pub(super) struct Label {
    pub tags: Tags,
    /// The whole name, such as `DB_PASSWORD` or `--api-key`.
    pub name: Range<usize>,
    pub features: Features,
    /// An option of a command, which takes the next word.
    is_flag: bool,
}

pub(super) fn in_name(byte: u8) -> bool {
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
            kind.has(KIND_HARMLESS) && tags.has(LABELS) && !tags.has(LABEL_PASSWORD)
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
        let is_joined =
            name != *word && !spelled.starts_with(b"-") && spelled[1..].iter().any(|b| !b.is_ascii_lowercase());
        features.note(CodeName, !is_variable && !is_header && (is_joined || byte_before(text, name.start) == b'.'));
        features.note(Described, ending.iter().any(|part| part.is(describes) && !part.is(NEUTRAL)));
        features.note(NameGoesOn, !ending.iter().all(is_neutral));
        features.note(NounFollows, next.has(describes));
        features.note(
            LabelInPath,
            byte_before(text, name.start) == b'/'
                && (byte_before(text, name.start - 1).is_ascii_lowercase() || spelled.contains(&b'-'))
                && byte(text, name.end) != b':'
                || matches!(text[name.end..], [b'/' | b'.', b'a'..=b'z', ..]),
        );
        features.note(
            Verdict,
            spelled == b"PASS" && !is_variable && !words[..index].iter().any(|word| word.is(CUE_ACCOUNT)),
        );
        let in_clause = |it: &&Word| !text[it.range.end..word.start].iter().any(|b| b",.;:=|&\n".contains(b));
        let mut clause = words[..index].iter().rev().take(5).take_while(in_clause);
        features.note(IdentifierBefore, clause.any(|it| it.is(IDENTIFIER)));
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
        let is_stated = (features.has_any(&[Assigned, Said, Linked, InColumn, Apposed])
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
        let is_close = features.has_any(&[Assigned, Said, Adjacent, Apposed, Argument, NextCell, InColumn])
            || is(LABEL_HEADER) && features.has(OneWord);
        let is_firm = is(LABEL_SECRET | LABEL_HEADER) || features.has(SecretKind);
        features.note(Direct, is_close && is_firm && !features.has_any(&[NameGoesOn, HarmlessKind, PublicKind]));
        features.note(LooseDigest, features.has_any(&[DigestLength, Uuid]) && !is_close);
        if is_close && !features.has(IdentifierBefore) {
            features.remove(DigestTalk);
        }
        let is_paired = features.has_any(&[SlashPair, JoinedPair]);
        features.note(NamesAccount, is(ACCOUNT_NOUN) && is_close && !features.has(InColumn));
        if is_paired && features.has(OneWord) && !features.has(NounFollows) {
            features.add(if features.has(LabelHadValue) && is(LABEL_PASSWORD) { AssignedPair } else { NamedPair });
        }
        let is_login = is_close && is(LABEL_PASSWORD) || features.has_any(&[SameAsUser, Superuser]) && is_paired;
        features.note(StockLogin, is_login && features.has_any(&[StockWord, StockParts]) && !features.has(Comma));
        let is_wordy =
            features.has_any(&[Feature::Word, LongWord, Name, Dashed]) && !features.has_any(&[Symbol, OddPart]);
        features
            .note(InSentence, is_wordy && features.has(WordFollows) && !features.has_any(&[Equals, Quoted, CodeSpan]));
        features.note(Predicate, features.has(Inflected) && !features.has_any(&[Equals, Quoted]));
        let is_bare = !features.has_any(&[Equals, Quoted, CodeSpan, Variable, SlashPair, JoinedPair, WithPair]);
        features.note(ForeignWord, is_bare && !is(ENGLISH) && is(PASSWORD_LABELS) && features.has(OneCase));
        let is_far = features.has_any(&[Near, LaterCell, LabelFollows]);
        features.note(OwnNoun, is_far && features.has(AfterNoun));
        let is_set = features.has_any(&[Believed, Piped]) || features.has(LinkFollows) && !features.has(AfterNoun);
        features.note(OnlyMentioned, is_far && features.has(KeyVariable) && !is_set);
        features.note(KeyInRow, [KeyVariable, LaterCell, Long, AllKinds].iter().all(|&feature| features.has(feature)));
        let is_loose = is_far || features.has_any(&[Linked, Unannounced]) && !features.has(OneWord);
        features.note(LooseWords, is_loose && features.has(NoDigit));
        features.note(Postcode, is(POSTCODE) && features.has(Number) && features.has(Short));
        let suggests = features.has_any(&[SlashPair, JoinedPair, WithPair, LoosePair, AfterEnter, SymbolAndDigit]);
        features.note(BareCue, !is(LABELS) && !suggests);
        let is_pin = is(LABEL_PIN) && features.has_any(&[ShortNumber, Number]);
        let is_chosen = features.has(ManyWords)
            && features.has(RareWords)
            && !features.has(AboutSecret)
            && features.has_any(&[Dashed, Phrase, Name]);
        features.note(Passphrase, is_chosen && (features.has_any(&[Declared, WithPair, AfterEnter])));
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
}
