//! The branch, the head and the uncommitted work that a note states.
//!
//! Start at `fill`; `Lead` reads what stands before a value.

mod branch;
mod head;

pub use branch::branches;
pub use head::heads;
use once_cell::sync::Lazy;

use super::score::{Candidate, sure};
use crate::note::Note;
use crate::note::markdown::Kind;
use crate::note::outline::{Age, Node, Outline, Role, date_in, words};
use crate::text::words::note::*;
use crate::text::{self, Tags, Token, features, is_commit_id, trunk_names};

/// Words that neither name a value nor keep a label from naming it: "is", "at", "current".
const NEUTRAL: Tags = LINK.or(VALUE);

pub fn fill(note: &mut Note, outline: &Outline) {
    let stated = |field, candidates: Vec<Candidate>| sure(field, &candidates).map(|best| best.value.clone());
    note.branch = note.branch.take().or_else(|| stated("branch", branches(outline)));
    note.head = note.head.take().or_else(|| stated("head", heads(outline)));
    let mut current = outline.nodes.iter().filter(|node| node.age != Age::Old);
    note.dirty = note.dirty.or_else(|| current.find_map(|node| dirty(outline, node)));
}

/// What stands before a value and says what it is.
#[derive(Default)]
struct Lead {
    /// Of the nearest word that is not neutral.
    nearest: Tags,
    all: Tags,
    unknown_words: usize,
    /// A colon or the edge of a cell follows it.
    is_label: bool,
    /// The value has no words before it, so these are those of its column or of the title above.
    is_inherited: bool,
}

impl Lead {
    fn of(outline: &Outline, node: &Node, at: usize) -> Lead {
        let before = &node.tokens[..at];
        let marks = before.iter().rev().take_while(|token| token.kind == text::Kind::Punct).count();
        let (before, marks) = before.split_at(at - marks);
        let is_label = marks.iter().any(|mark| mark.is_mark(":：=|—"));
        let clause = before.rsplit(|token| token.is_mark("|,;·.(，；。、（{—")).next().unwrap_or_default();
        let is_cut_off = marks.iter().any(|mark| mark.is_mark(",;·.，；。、"));
        let own = Lead { is_label, ..Lead::read(if is_cut_off { &[] } else { clause }) };
        if let Some(column) = column(outline, node, at).filter(|column| column.all.has(BRANCH | HEAD | COMMIT)) {
            return Lead { is_label: true, is_inherited: true, ..column };
        }
        let is_bare = words(before).all(|word| word.is(NEUTRAL | ON | COMMIT | HEDGE));
        let parent = outline.parent(node).filter(|parent| {
            is_bare
                && node.index - parent.index <= 3
                && (words(before).next().is_some() || node.index - parent.index <= 2)
        });
        match parent.and_then(|parent| Some(Lead::read(&parent.tokens[..parent.title?.value]))) {
            Some(above) if above.all.has(BRANCH | HEAD | COMMIT | GIT) => {
                Lead { is_label: true, is_inherited: true, ..above }
            }
            _ => own,
        }
    }

    fn read(tokens: &[Token]) -> Lead {
        let mut lead = Lead::default();
        for (distance, word) in
            words(tokens).rev().filter(|word| !word.is(NEUTRAL) || word.is(COMMIT)).take(4).enumerate()
        {
            let tags = if on_a_remote(word.text).is_some() { ELSEWHERE } else { word.tags };
            lead.nearest = if distance == 0 { tags } else { lead.nearest };
            lead.all |= tags;
            lead.unknown_words += usize::from(!tags.has(BRANCH | HEAD | COMMIT | GIT | ON | PUSHED | FILLER));
        }
        lead
    }
}

/// The header of the column that token `at` of a row stands in.
fn column(outline: &Outline, row: &Node, at: usize) -> Option<Lead> {
    let header = outline.nodes[..row.index].iter().rev().take(2).find(|node| node.block.kind != Kind::Row)?;
    let cells_before = row.tokens[..at].iter().filter(|token| token.is_mark("|")).count();
    let cell = header.tokens.split(|token| token.is_mark("|")).nth(cells_before)?;
    (row.block.kind == Kind::Row && header.block.kind == Kind::HeaderRow).then(|| Lead::read(cell))
}

/// The features that branches and heads share.
fn of_place(outline: &Outline, node: &Node, lead: &Lead, is_first: bool) -> impl Iterator<Item = &'static str> + use<> {
    let under = |lists| {
        outline
            .ancestors(node)
            .take(3)
            .any(|outer| outer.has(lists) && date_in(&outer.tokens).is_none() && !outline.is_note_title(outer))
    };
    let role = outline.role(node);
    features! {
        "label" => lead.is_label,
        "label_above" => lead.is_inherited,
        "only_known_words" => lead.unknown_words == 0 && !lead.all.is_empty(),
        "elsewhere" => lead.all.has(ELSEWHERE | SETTING),
        "git_line" => lead.all.has(GIT) || node.is_titled(GIT | TREE),
        "under_git" => under(GIT | TREE | BRANCH),
        "under_settings" => under(SETTING),
        "in_done" => role == Some(Role::Done),
        "in_steps" => role == Some(Role::Steps),
        "under_item" => outline.parent(node).is_some_and(|parent| parent.block.is_list_item()),
        "under_base" => outline.parent(node)
            .is_some_and(|it| it.is_titled(ELSEWHERE) && words(it.label()).count() == 1),
        "of_a_finished_item" => role == Some(Role::Done) && outline.parent(node)
            .is_some_and(|it| it.block.is_list_item()),
        "remote_line" => words(node.value()).take(1).any(|it| on_a_remote(it.text).is_some()) && node.is_titled(HEAD),
        "in_code" => node.block.is_code(),
        "past" => words(&node.tokens).take(2).any(|word| word.is(PAST)),
        "long_line" => node.tokens.len() > 40,
        "first" => is_first,
    }
}

fn is_trunk(name: &str) -> bool {
    static TRUNKS: Lazy<Vec<&str>> = Lazy::new(|| trunk_names().collect());
    TRUNKS.contains(&name)
}

/// The branch in `name`, if that is a remote's. A note may have been written in a clone with other remotes than ours, so
/// this goes by wording.
fn on_a_remote(name: &str) -> Option<&str> {
    name.split_once('/').filter(|(remote, _)| LEXICON.whole(remote).has(REMOTE)).map(|(_, branch)| branch)
}

/// The commit id in `token`. In backticks, its subject may follow it or its branch come first.
fn commit_in<'a>(token: &Token<'a>) -> Option<&'a str> {
    let is_id = |word: &&str| {
        is_commit_id(word)
            && word.contains(|c: char| c.is_ascii_digit())
            && (word.len() <= 16 || matches!(word.len(), 40 | 64))
            && !LEXICON.whole(word).has(NO_NAME)
    };
    match token.kind {
        text::Kind::Hex => Some(token.text).filter(is_id),
        text::Kind::Code | text::Kind::Name => {
            // A range ends at the newer commit, and an id may end in dots.
            let last_part = |word: &'a str| word.rsplit("..").map(|it| it.trim_matches('.')).find(|it| !it.is_empty());
            token.text.split([' ', '@', ':']).filter_map(last_part).take(2).find(is_id)
        }
        _ => None,
    }
}

/// What a label such as "Uncommitted changes" or "Working tree" says, beside it or below it.
fn dirty(outline: &Outline, node: &Node) -> Option<bool> {
    let is_git_status =
        node.is_titled(STATUS) && outline.parent(node).is_some_and(|parent| parent.is_titled(GIT | TREE));
    let is_question = node.is_titled(DIRTY) && node.title.is_some_and(|title| title.own_words <= 2);
    if !(is_question || is_git_status || node.is_titled(TREE)) {
        return None;
    }
    let below = outline.descendants(node).first().filter(|below| is_question || below.title.is_none());
    let answer = Some(node.value()).filter(|value| words(value).next().is_some()).or(below.map(|it| &it.tokens[..]))?;
    let first = words(answer).next()?;
    if first.is(NO | NOTHING | CLEAN) {
        return (is_question || first.is(CLEAN) || words(answer).any(|word| word.is(CHANGED))).then_some(false);
    }
    let verdict = words(answer).take(6).find(|word| word.is(CLEAN | CHANGED)).map(|word| word.is(CHANGED));
    verdict.or((is_question && (first.is(YES) || first.kind != text::Kind::Word)).then_some(true))
}
