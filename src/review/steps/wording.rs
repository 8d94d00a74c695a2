//! What a step says to do, read once. The words are in `data/words/*/steps.txt`.

use std::collections::HashSet;

use crate::review::names::{Kind, Name};
use crate::text::terms::{self, Term};
use crate::text::words::steps::{
    DOCUMENT, LEXICON, MILESTONE, THEN, VERB_ADD, VERB_COMMIT, VERB_CREATE, VERB_IMPLEMENT, VERB_MANUAL, VERB_MERGE,
    VERB_OTHER, VERB_PUSH, VERB_REMOVE, VERB_TAG,
};
use crate::text::{self, Tags, Token, is_cjk, start_of};

const VERBS: Tags = VERB_ADD
    .or(VERB_CREATE)
    .or(VERB_IMPLEMENT)
    .or(VERB_REMOVE)
    .or(VERB_MERGE)
    .or(VERB_COMMIT)
    .or(VERB_PUSH)
    .or(VERB_TAG)
    .or(VERB_MANUAL)
    .or(VERB_OTHER);
/// What follows in a long step is detail, which no commit repeats.
const MOST_TERMS: usize = 40;
const MOST_BYTES: usize = 1000;
/// An id that starts later than this is one that the step refers to, not its own.
const ID_WITHIN: usize = 12;

pub struct Wording<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// The verb that opens each clause, where one does.
    pub orders: Vec<Tags>,
    /// Without those of the names that were there already: they say where to work, not what to do.
    pub terms: Vec<Term>,
    pub pairs: Vec<Term>,
    pub id: Option<String>,
    /// It is a phase or a release, which one commit does not finish.
    pub is_milestone: bool,
    /// Which one, if it has a number.
    pub milestone: Option<Milestone>,
}

/// "Phase 3".
pub struct Milestone {
    pub word: String,
    pub number: u16,
}

impl Milestone {
    pub fn in_tokens(tokens: &[Token]) -> Option<Milestone> {
        let pair = tokens.windows(2).find(|pair| pair[0].is(MILESTONE))?;
        Some(Milestone { word: pair[0].text.to_lowercase(), number: pair[1].text.parse().ok()? })
    }
}

impl<'a> Wording<'a> {
    pub fn of(text: &'a str, names: &[Name]) -> Wording<'a> {
        let text = start_of(text, MOST_BYTES);
        let tokens = LEXICON.tokens(text);
        let places = names.iter().filter(|name| name.was_there == Some(true) && name.kind != Kind::Commit);
        let task = places.fold(text.to_owned(), |text, place| text.replace(&place.text(), " "));
        let mut terms = terms::terms(&task);
        terms.truncate(MOST_TERMS);
        let mut pairs = terms::pairs(&terms).collect();
        for list in [&mut terms, &mut pairs] {
            let mut seen = HashSet::new();
            list.retain(|term| seen.insert(*term));
        }
        let is_milestone = tokens.iter().filter(|it| it.kind != text::Kind::Punct).take(2).any(|it| it.is(MILESTONE));
        let milestone = Milestone::in_tokens(&tokens).filter(|_| is_milestone);
        Wording { text, orders: orders(&tokens), terms, pairs, id: own_id(text), is_milestone, milestone, tokens }
    }

    /// Whether it gives orders, and only with these verbs.
    pub fn only_says(&self, verbs: Tags) -> bool {
        !self.orders.is_empty() && self.orders.iter().all(|verb| verb.has(verbs))
    }

    pub fn says(&self, verbs: Tags) -> bool {
        self.orders.iter().any(|verb| verb.has(verbs))
    }

    pub fn is_about_documents(&self) -> bool {
        self.tokens.iter().any(|token| token.is(DOCUMENT))
    }
}

fn orders(tokens: &[Token]) -> Vec<Tags> {
    let ends_clause = |token: &Token| token.is(THEN) || token.is_mark(".;:,—–→&+。；：，");
    let verb = |clause: &[Token]| {
        let mut words = clause.iter().filter(|token| token.kind == text::Kind::Word);
        // In Chinese, Japanese and Korean the verb may follow its object.
        let first = words.next().filter(|first| first.is(VERBS));
        first.or_else(|| words.find(|word| word.is(VERBS) && word.text.starts_with(is_cjk))).map(|word| word.tags)
    };
    tokens.split(ends_clause).filter_map(verb).collect()
}

/// An id at the start, or one in brackets or after `#`. One letter and one digit are a priority or a product: `P0`, `S3`.
fn own_id(text: &str) -> Option<String> {
    let is_own = |(at, id): &(usize, String)| {
        let (before, after) = (&text[..*at], text.get(at + id.len()..).unwrap_or_default());
        let is_bracketed = before.ends_with(['(', '[']) && after.starts_with([')', ']']);
        let leads = *at <= ID_WITHIN && LEXICON.tokens(before).iter().all(|token| !token.is(VERB_ADD | VERB_OTHER));
        id.starts_with('#') || id.len() > 2 && (leads || is_bracketed)
    };
    terms::ids(text).find(is_own).map(|(_, id)| id)
}
