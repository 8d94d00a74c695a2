//! A step as a row of tagged words. Commands count as words, and a path or a name as the one thing that it is.

use crate::text::words::risk::*;
use crate::text::{self, Kind, Tags, Token};

/// The rest of a longer step is not read, which bounds the search for pairs.
const LONGEST: usize = 2048;
const CLAUSE_ENDS: &str = ".,:;!?—→，。：；、！？،؛।";

#[derive(Clone, Copy)]
pub struct Word {
    pub tags: Tags,
    /// Counted from 0.
    pub clause: usize,
    /// "Releases" and "pays" give no order.
    pub is_plural: bool,
    /// Its clause is the background of another: "after the deploy".
    pub is_subordinate: bool,
}

impl Word {
    pub fn is(self, lists: Tags) -> bool {
        self.tags.has(lists)
    }
}

pub fn of(step: &str) -> Vec<Word> {
    let step = text::start_of(step, LONGEST);
    let mut words = Vec::new();
    let (mut clause, mut is_subordinate) = (0, false);
    for token in LEXICON.tokens(step) {
        let inside = if token.kind == Kind::Code { LEXICON.tokens(token.text) } else { vec![token] };
        for token in &inside {
            if token.is(JOINER | SUBORDINATOR) || token.is_mark(CLAUSE_ENDS) {
                (clause, is_subordinate) = (clause + 1, token.is(SUBORDINATOR));
            } else if token.kind != Kind::Punct || token.is_mark("$€£¥") {
                let is_plural = token.text.strip_suffix('s').is_some_and(|stem| LEXICON.whole(stem) == token.tags);
                words.push(Word { tags: tags_of(token), clause, is_plural, is_subordinate });
            }
        }
    }
    join_particles(&mut words);
    words
}

/// "Take the field out of the feed" removes it, though "take" alone does not.
fn join_particles(words: &mut [Word]) {
    for clause in words.chunk_by_mut(|a, b| a.clause == b.clause) {
        if let [verb, rest @ ..] = clause
            && verb.is(VERB_SEPARABLE)
            && rest.iter().any(|word| word.is(PARTICLE))
        {
            verb.tags |= VERB_WITHDRAW;
        }
    }
}

fn tags_of(token: &Token) -> Tags {
    let text = token.text;
    // A name's verbs say nothing, since nobody is asked to `delete_user`. Where it lives does.
    let parts = || text.split(|c| !text::is_wordy(c)).map(|part| LEXICON.whole(part));
    let has_part = |list: Tags| parts().any(|tags| tags.has(list));
    let place = || [OBJECT_LIVE, SCRATCH].into_iter().find(|&list| has_part(list)).unwrap_or_default();
    match token.kind {
        Kind::Punct => OBJECT_MONEY,
        Kind::Link if ["s3://", "gs://"].iter().any(|scheme| text.starts_with(scheme)) => OBJECT_STORE,
        Kind::Path if is_route(text) => OBJECT_ENDPOINT | OBJECT_CONTRACT,
        Kind::Path if text.starts_with("/dev/") => OBJECT_STORE,
        Kind::Path if has_part(OBJECT_FILE) => OBJECT_STORE | place(),
        Kind::Path if text.ends_with(".sql") => OBJECT_SCHEMA,
        // `deploy.sh`.
        Kind::Path | Kind::Name if is_script(text) && has_part(VERB_RELEASE | OBJECT_MIGRATION) => OBJECT_OPERATION,
        Kind::Path if text.rsplit_once('.').is_some_and(|(_, end)| text::is_extension(end)) => CODE,
        // "CI/CD", "create/edit/delete", `github:owner/tool`.
        Kind::Path if !is_folder(text) => place(),
        Kind::Path => OBJECT_DATA | place(),
        Kind::Name | Kind::Number if is_large_count(text) => STAKES_BULK,
        Kind::Name if is_version(text) => OBJECT_VERSION,
        Kind::Name if !text.contains(char::is_lowercase) && has_part(OBJECT_SECRET | OBJECT_TOKEN) => OBJECT_SECRET,
        Kind::Name if text.ends_with("()") => CODE,
        Kind::Name => place(),
        Kind::Number if text.matches('.').count() == 2 => OBJECT_VERSION,
        Kind::Number if text.contains(':') => STAKES_WINDOW,
        Kind::Word if token.tags.is_empty() => tags_of_ending(text),
        _ => token.tags,
    }
}

/// An unknown word is what it ends in, if that follows a prefix or is listed as an ending.
fn tags_of_ending(word: &str) -> Tags {
    let split = |(at, _)| (LEXICON.whole(&word[..at]), LEXICON.whole(&word[at..]));
    let mut splits = word.char_indices().skip(1).map(split);
    let found = splits.find(|(start, end)| end.has(ENDING) || start.has(PREFIX) && !end.is_empty());
    found.map_or(Tags::NONE, |(_, end)| end)
}

fn is_folder(path: &str) -> bool {
    path.starts_with(['/', '.', '~'])
        || path.ends_with(['/', '*'])
        || !path.contains(|c: char| c.is_uppercase() || c == ':')
}

fn is_script(path: &str) -> bool {
    [".sh", ".ps1", ".bat"].iter().any(|ending| path.ends_with(ending))
}

/// `/api/orders`, `/v1/orders`.
fn is_route(path: &str) -> bool {
    path.strip_prefix('/').and_then(|path| path.split('/').next()).is_some_and(|top| top == "api" || is_version(top))
}

/// `v2`, `v1.4.0`.
fn is_version(name: &str) -> bool {
    name.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// `80k`, `1.2M`, `38.000`.
fn is_large_count(word: &str) -> bool {
    let digits = word.strip_suffix(['k', 'K', 'M']).or_else(|| word.strip_suffix("000"));
    digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
}
