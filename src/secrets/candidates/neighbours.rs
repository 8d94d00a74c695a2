//! Describes what touches a value: its quotes, the words on either side, and a user's name before it.

use std::ops::Range;

use super::label::in_name;
use super::spans::{Span, is_name};
use super::table;
use super::words::{CUES, LABELS, Word};
use crate::secrets::bytes::{
    byte, byte_before, contains, is_listed, line_after, line_before, segments, skip, skip_back,
};
use crate::secrets::random::is_mixed_case;
use crate::secrets::score::Feature::{self, *};
use crate::secrets::score::Features;
use crate::text::Tags;
use crate::text::words::secret::*;

/// `before` and `after` are the passage's words on either side of the span.
pub(super) fn describe(text: &[u8], span: &Span, before: &[Word], after: &[Word]) -> Features {
    let mut features = Features::default();
    let rest = line_after(text, span.outer.end, 16);
    let next = &rest[skip(rest, 0, 16, |b| b"*`\"' \t\r".contains(&b))..];
    let lead = line_before(text, span.outer.start, 80);
    features.note(if text[span.outer.start] == b'`' { CodeSpan } else { Quoted }, span.is_quoted());
    features.note(
        EndsStatement,
        matches!(byte(next, 0), b'\n' | b'.' | b'|' | b',' | b';' | b')' | b'(' | b'#' | b'<' | 0xE3 | 0xEF),
    );
    features.note(WordFollows, byte(next, 0).is_ascii_lowercase());
    let value = &text[span.value.clone()];
    // The two bytes of an accented letter.
    let touches_letter = (0xC3..=0xC5).contains(&byte(text, span.value.end))
        || matches!(lead, [.., 0xC3..=0xC5, _]) && !span.is_quoted();
    features.note(PartOfWord, touches_letter && value[1..].iter().all(u8::is_ascii_lowercase));
    features.note(InBranchName, ends_branch_name(text, &span.value));
    features.note(IsLabelled, matches!(next, [b':' | b'=', ..] | [0xEF, 0xBC, 0x9A, ..]));
    features.note(
        IsOperand,
        !span.is_quoted()
            && (lead.ends_with(b" = ") || lead.ends_with(b": "))
            && matches!(rest.trim_ascii_end(), b";" | b"," | b")" | b");"),
    );
    features.note(InUrl, contains(&lead[skip_back(lead, lead.len(), 80, |b| b.is_ascii_graphic())..], b"://"));

    // The words that name the value, back to the start of the clause.
    let is_close = |word: &&Word| !text[word.range.end..span.outer.start].iter().any(|b| b",;)\n".contains(b));
    let mut naming =
        before.iter().rev().take(5).take_while(is_close).filter(|word| !word.is(LINK | ASIDE) || word.is(LABELS));
    let [last, second] = [naming.next(), naming.next()].map(|word| word.map_or(Tags::NONE, |word| word.tags));
    let adjacent =
        before.last().filter(|word| span.outer.start - word.range.end <= 1).map_or(Tags::NONE, |word| word.tags);
    features.note(AfterPreposition, adjacent.has(PREPOSITION) && !adjacent.has(LINK));
    let binds = LABELS | CUES | LINK | ASIDE | ENTER | WITH | AS | PREPOSITION | KIND_SECRET | NEUTRAL;
    let is_after_word = before.last().is_some_and(|word| &text[word.range.end..span.outer.start] == b" ");
    features.note(AfterNoun, is_after_word && !adjacent.has(binds));
    features.note(AfterEnter, adjacent.has(ENTER));
    features.note(AfterIdentifier, !last.has(LABELS) && (last | second).has(IDENTIFIER));
    features.note(AfterRecord, !last.has(LABELS) && (last | second).has(RECORD));
    features.note(AfterPublic, (last | second).has(KIND_PUBLIC));
    features.note(AfterAccount, last.has(CUE_ACCOUNT | AS) && !last.has(SUPERUSER));
    if lead.trim_ascii_end().ends_with(b"|") {
        let heading = table::heading_over(text, span.outer.start);
        let is_about_id = heading.iter().any(|word| word.is(IDENTIFIER | RECORD));
        features.note(UnderIdentifier, is_about_id && !heading.iter().any(|word| word.is(LABELS | NEUTRAL)));
    }
    let mut following = after
        .iter()
        .take(4)
        .take_while(|word| !text[span.outer.end..word.range.start].iter().any(|b| b",.;|&\n".contains(b)));
    features
        .note(BeforeIdentifier, following.find(|word| !word.is(LINK | ASIDE)).is_some_and(|word| word.is(IDENTIFIER)));
    features.note(EnterNearby, !adjacent.has(ENTER) && before.iter().rev().take(5).any(|word| word.is(ENTER)));
    features.note(EnterFollows, after.iter().take(3).any(|word| word.is(ENTER)));
    features.note(AfterShortFlag, matches!(lead, [.., b' ', b'-' | b'/', b'p' | b'P', b' ']));
    features.note(
        AfterUserFlag,
        lead[..lead.len().saturating_sub(1)]
            .windows(4)
            .any(|flag| matches!(flag, [b' ', b'-' | b'/', b'u' | b'U', b' ' | b's'])),
    );
    features.note(AfterString, span.is_quoted() && matches!(lead.trim_ascii_end(), [.., b'"' | b'\'', b',']));
    features.note(Bracketed, lead.ends_with(b"(") && rest.starts_with(b")"));
    features.note(Alone, lead.iter().all(|b| b" \t>-*".contains(b)) && next.is_empty());
    note_pair(lead, value, next, &mut features);
    features
}

/// Agents end the names of their branches with a random id.
pub(in crate::secrets) fn ends_branch_name(text: &[u8], value: &Range<usize>) -> bool {
    let run = &text[skip_back(text, value.start, 80, |b| in_name(b) || b == b'/')..value.end];
    let slash = run.iter().take(12).position(|&b| b == b'/');
    slash.is_some_and(|at| run[at..].contains(&b'-') && is_listed(&LEXICON, BRANCH_PREFIX, &run[..at]))
}

/// `lead` is the line up to the value, and `next` what follows it.
fn note_pair(lead: &[u8], value: &[u8], next: &[u8], features: &mut Features) {
    let Some((pair, rest)) = joint(lead) else { return };
    let rest = unmarked(rest);
    let start = skip_back(rest, rest.len(), 64, |b| b.is_ascii_alphanumeric() || b"._-@+\\".contains(&b));
    let user = rest[start..].rsplit(|&b| b == b'\\').next().unwrap_or_default();
    let naming = &rest[..skip_back(rest, start, 4, |b| b" :*`\"'".contains(&b))];
    let verbs = if pair == WithPair { ENTER } else { Tags::NONE };
    let is_named = is_listed(&LEXICON, AS | CUE_ACCOUNT | CUE_LOGIN | verbs, &naming[word_start(naming)..]);
    let is_email = user.iter().skip_while(|&&b| b != b'@').any(|&b| b == b'.');
    let is_superuser = segments(user).any(|part| is_listed(&LEXICON, SUPERUSER, part)) || user.ends_with(b"admin");
    if user.len() < 2 || !user[0].is_ascii_alphanumeric() || is_listed(&LEXICON, LABELS | NOT_USER, user) {
        return;
    }
    // Any two words stand side by side, so it takes a clear account to make a pair of them.
    if pair == LoosePair && !is_email && !is_superuser && !is_named {
        return;
    }
    features.add(pair);
    features.note(EmailUser, is_email);
    features.note(NamedUser, is_named);
    features.note(Superuser, is_superuser && !is_email);
    features.note(
        UnlikelyUser,
        !is_email
            && !is_superuser
            && (is_mixed_case(user)
                || !is_name(user)
                || user[0].is_ascii_digit()
                || user.contains(&b'-') && user.contains(&b'.')),
    );
    features.note(SameAsUser, user == value);
    features.note(
        InList,
        next.starts_with(b"/") || unmarked(&rest[..start]).ends_with(b"/") || byte_before(rest, start) == b'/',
    );
}

/// What joins a value to the word before it, and the text up to there.
fn joint(lead: &[u8]) -> Option<(Feature, &[u8])> {
    let spaced = unmarked(lead);
    let word = word_start(spaced);
    let without = |signs: &[&str]| signs.iter().find_map(|sign| spaced.strip_suffix(sign.as_bytes()));
    let is_attached =
        spaced.len() == lead.len() && byte_before(lead, lead.len().saturating_sub(1)).is_ascii_alphanumeric();
    if let Some(rest) = without(&["/", ":"]).filter(|_| is_attached) {
        Some((JoinedPair, rest))
    } else if let Some(rest) = without(&["/", "／"]) {
        Some((SlashPair, rest))
    } else if is_listed(&LEXICON, WITH, &spaced[word..]) {
        Some((WithPair, &spaced[..word]))
    } else {
        Some((LoosePair, without(&[",", "|", ":", "(", "-", "#", "，", "、", "（", "：", "—"]).unwrap_or(spaced)))
    }
}

fn word_start(text: &[u8]) -> usize {
    skip_back(text, text.len(), 24, |b| b.is_ascii_alphabetic() || b >= 0x80)
}

fn unmarked(text: &[u8]) -> &[u8] {
    &text[..skip_back(text, text.len(), 24, |b| b" \t*`\"'".contains(&b))]
}
