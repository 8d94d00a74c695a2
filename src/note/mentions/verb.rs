//! Whether a name is the direct object of a verb of making or removing.
//!
//! "Removed `a.py`" removes the file. "Removed the retry from `a.py`" and "`a.py`: removed the retry" do not.

use super::Verb;
use crate::text::words::mentions::{
    AUXILIARY, FILLER, JOINER, LABEL_BRANCH, LABEL_TAG, NEGATION, PARTICLE_INSIDE, PARTICLE_OBJECT, PLACE,
    VERB_DISPLACES, VERB_MAKES, VERB_OTHER, VERB_REMOVES,
};
use crate::text::{Kind, Tags, Token};

const VERBS: Tags = VERB_MAKES.or(VERB_REMOVES).or(VERB_DISPLACES).or(VERB_OTHER);
/// Words that say no more than what kind of thing a name is: "the unused helper".
const TRANSPARENT: Tags = FILLER.or(JOINER).or(LABEL_BRANCH).or(LABEL_TAG);
/// How far from a name its verb is looked for. A list of names may lie between them.
const MOST_TOKENS: usize = 60;
/// With more words than this between them, the verb has another object.
const MOST_WORDS_BEFORE: usize = 2;
const MOST_WORDS_BEFORE_A_REMOVAL: usize = 6;

/// Bold, emphasis and quotes.
pub fn is_ornament(token: &Token) -> bool {
    token.is_mark("*_\"'“”「」")
}

pub fn ends_clause(token: &Token) -> bool {
    token.is_mark(".;!?。；！？")
}

fn is_name(token: &Token) -> bool {
    matches!(token.kind, Kind::Code | Kind::Path | Kind::Name | Kind::Link)
}

fn is_transparent(token: &Token) -> bool {
    token.is(TRANSPARENT) && !token.is(VERBS) || is_ornament(token) || token.is_mark("[]") || token.kind == Kind::Link
}

pub fn verb_of(tokens: &[Token], at: usize) -> Verb {
    let (before, after) = (&tokens[at.saturating_sub(MOST_TOKENS)..at], &tokens[at + 1..]);
    let after = &after[..after.len().min(MOST_TOKENS)];
    match verb_before(before) {
        Verb::None => verb_after(before.last().is_some_and(|last| last.is(PLACE)), after),
        verb => narrowed(verb, &tokens[at], after),
    }
}

fn meaning(verb: &Token) -> Verb {
    match () {
        () if verb.is(VERB_REMOVES) => Verb::Removes,
        () if verb.is(VERB_DISPLACES) => Verb::Displaces,
        () if verb.is(VERB_MAKES) => Verb::Makes,
        () => Verb::None,
    }
}

fn verb_before(before: &[Token]) -> Verb {
    let (mut words, mut depth, mut is_loose) = (0, 0, false);
    for (at, token) in before.iter().enumerate().rev() {
        // A remark on an earlier name of the list: "`a.py` (the parser), `b.py`".
        if token.is_mark(")）") || depth > 0 {
            depth += i32::from(token.is_mark(")）")) - i32::from(token.is_mark("(（"));
            continue;
        }
        if token.is(VERBS) {
            let is_denied = before[..at].iter().rev().take(2).any(|token| token.is(NEGATION));
            // In "removed the new `a.py`", the verb is the earlier word.
            if token.is(FILLER) && verb_before(&before[..at]).takes_away() {
                continue;
            }
            return match meaning(token) {
                _ if is_denied => Verb::None,
                Verb::Makes if is_loose || words > MOST_WORDS_BEFORE => Verb::None,
                Verb::Removes if is_loose || words > MOST_WORDS_BEFORE => Verb::Displaces,
                verb => verb,
            };
        }
        if token.is(PLACE) || ends_clause(token) || token.is_mark("|→>") || words > MOST_WORDS_BEFORE_A_REMOVAL {
            break;
        }
        let is_separator = token.is_mark(",，、/+&") || token.is(JOINER);
        let follows_a_word = at > 0 && before[at - 1].kind == Kind::Word && !before[at - 1].is(VERBS | TRANSPARENT);
        // What follows "added tests:" or "added tests and" need not be what was added.
        is_loose |= token.is_mark("(（—–-=") || (is_separator || token.is_mark(":：")) && follows_a_word;
        words += usize::from(token.kind == Kind::Word && !is_transparent(token));
    }
    Verb::None
}

/// What follows the object may show that it only qualifies another, or that the verb applies to one place alone.
fn narrowed(verb: Verb, object: &Token, after: &[Token]) -> Verb {
    let mut rest = after.iter().filter(|token| !is_transparent(token) || token.is(JOINER));
    let next = rest.next();
    if next.is_some_and(|next| next.is(PARTICLE_INSIDE)) || after.first().is_some_and(|next| next.is_mark("'’")) {
        return Verb::None;
    }
    let qualifies = next.is_some_and(|next| next.kind == Kind::Word && !next.is(PLACE | JOINER));
    let mut tail =
        after.iter().filter(|token| !is_transparent(token)).skip_while(|it| is_name(it) || it.is_mark(",，、/+&"));
    let place = tail.next().filter(|token| token.is(PLACE)).and_then(|_| tail.next());
    match verb {
        Verb::Removes if qualifies || place.is_some_and(|place| !is_name(place) || object.text.contains('/')) => {
            Verb::Displaces
        }
        // A setting is often added to something that is no file: a dashboard, a vault.
        Verb::Makes if place.is_some_and(|place| !is_name(place)) && !object.text.contains(char::is_lowercase) => {
            Verb::None
        }
        verb => verb,
    }
}

/// For a passive, a remark such as "(new)", and languages that put the verb last.
fn verb_after(is_place: bool, after: &[Token]) -> Verb {
    let is_skipped = |token: &Token| {
        is_transparent(token) && !token.is(PARTICLE_OBJECT) || token.is(AUXILIARY) || token.is_mark(",，、:：(（|—–-→")
    };
    let listed = after.iter().take_while(|it| is_name(it) || it.is(JOINER) || it.is_mark(",，、・") || is_ornament(it));
    let mut rest = after[listed.count()..].iter().filter(|token| !is_skipped(token) || token.is_mark(",，、(（|—–"));
    let mut rest = rest.by_ref().skip_while(|token| is_skipped(token)).peekable();
    let is_object = rest.next_if(|token| token.is(PARTICLE_OBJECT)).is_some();
    let Some(verb) = rest.next().filter(|token| token.is(VERBS) && (is_object || !is_place)) else { return Verb::None };
    match (meaning(verb), rest.next()) {
        (_, Some(next)) if next.is(NEGATION) => Verb::None,
        (verb, None) => verb,
        (verb, Some(next)) if is_object || next.kind == Kind::Punct => verb,
        (Verb::Removes | Verb::Displaces, Some(next)) if next.is(PLACE) => Verb::Displaces,
        (Verb::Makes, Some(next)) if next.is(PLACE) => Verb::Makes,
        _ => Verb::None,
    }
}
