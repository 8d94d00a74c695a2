//! Each way to read a step as risky, and what speaks for and against it.

use super::Risk;
use super::pairs::{OPERATES, PAIRS, SINGLES};
use super::words::{self, Word};
use crate::text::words::risk::*;
use crate::text::{Tags, features};

/// An object further from its verb than so many words is not its object.
const REACH: usize = 16;
/// Real steps run on into their background, which names something of every kind.
const STAKES_REACH: usize = 24;

const AT_STAKE: Tags = OBJECT_LIVE
    .or(OBJECT_STORE)
    .or(OBJECT_PEOPLE)
    .or(OBJECT_MONEY)
    .or(STAKES_SYSTEM)
    .or(OBJECT_HOST)
    .or(STAKES_BULK)
    .or(STAKES_FALLOUT)
    .or(STAKES_CALLERS)
    .or(STAKES_WINDOW);

const ACTS: Tags = ACT_DELETION
    .or(ACT_MIGRATION)
    .or(ACT_PERMISSIONS)
    .or(ACT_KEYS)
    .or(ACT_INTERFACE)
    .or(ACT_IRREVERSIBLE)
    .or(VERB_WRECK);

pub struct Candidate {
    pub risk: Risk,
    pub features: Vec<&'static str>,
}

pub fn of(step: &str) -> Vec<Candidate> {
    let words = words::of(step);
    let mut candidates = Vec::new();
    for (verb, word) in words.iter().enumerate().filter(|(_, word)| !word.tags.is_empty()) {
        let nearby = &words[verb.saturating_sub(STAKES_REACH)..words.len().min(verb + STAKES_REACH)];
        let shared: Vec<_> = stakes(&words, nearby).chain(of_verb(&words, verb)).collect();
        for &(_, objects, risk, strength) in PAIRS.iter().filter(|row| word.is(row.0)) {
            // Either order will do: Japanese, Korean, Turkish and German put the verb last.
            let in_reach = verb.saturating_sub(REACH)..words.len().min(verb + REACH);
            for object in in_reach.filter(|&at| at != verb && words[at].is(objects)) {
                let own = of_pair(&words, verb, object).chain([strength]);
                candidates.push(Candidate { risk, features: shared.iter().copied().chain(own).collect() });
            }
        }
        for &(_, risk, strength) in SINGLES.iter().filter(|row| word.is(row.0)) {
            let own = of_single(&words, verb).chain([strength]);
            candidates.push(Candidate { risk, features: shared.iter().copied().chain(own).collect() });
        }
    }
    candidates
}

fn any(words: &[Word], lists: Tags) -> bool {
    words.iter().any(|word| word.is(lists))
}

/// The words of the same clause before and after the one at `at`.
fn around(words: &[Word], at: usize) -> (&[Word], &[Word]) {
    let clause = words[at].clause;
    let start = words.partition_point(|word| word.clause < clause);
    (&words[start..at], &words[at + 1..words.partition_point(|word| word.clause <= clause)])
}

fn first(words: &[Word], count: usize) -> &[Word] {
    &words[..count.min(words.len())]
}

fn last(words: &[Word], count: usize) -> &[Word] {
    &words[words.len().saturating_sub(count)..]
}

/// What the step says, in the `words` near a reading, of the harm that a mistake would do.
fn stakes(step: &[Word], words: &[Word]) -> impl Iterator<Item = &'static str> {
    features! {
        "live" => any(words, OBJECT_LIVE),
        "store" => any(words, OBJECT_STORE),
        "people" => any(words, OBJECT_PEOPLE),
        "money" => any(words, OBJECT_MONEY),
        "system" => any(words, STAKES_SYSTEM),
        "host" => any(words, OBJECT_HOST),
        "outlet" => any(words, OBJECT_OUTLET),
        "nothing_of_code" => !any(words, CODE | SCRATCH | WORK_LEADING | WORK_TRAILING),
        "nothing_at_stake" => !any(words, AT_STAKE),
        "opens_with_operation" => any(first(step, 1), OPERATES),
        "much_of_code" => words.iter().filter(|word| word.is(CODE)).count() > 1,
        "bulk" => any(words, STAKES_BULK),
        "fallout" => any(words, STAKES_FALLOUT | STAKES_CALLERS),
        "window" => any(words, STAKES_WINDOW),
    }
}

/// Whether the step asks for what the word at `at` says, or only mentions it.
fn of_verb(words: &[Word], at: usize) -> impl Iterator<Item = &'static str> {
    let (before, after) = around(words, at);
    let in_clause = |lists| any(before, lists) || any(after, lists);
    // Only right before it, or before "run": in "if not needed drop it", the "not" belongs to another word.
    let is_forbidden = before.iter().rfind(|word| !word.is(VERB_RUN)).is_some_and(|word| word.is(NEGATION_LEADING));
    let is_worked_on = any(first(before, 2), WORK_LEADING) || any(last(after, 3), WORK_TRAILING);
    let is_about_work = any(first(&words[..at], 1), WORK_LEADING) || any(last(&words[at + 1..], 2), WORK_TRAILING);
    features! {
        "opens_clause" => before.is_empty(),
        "ends_clause" => after.is_empty(),
        "plural" => words[at].is_plural,
        "subordinate" => words[at].is_subordinate,
        "negated" => is_forbidden || any(first(after, 1), NEGATION_TRAILING),
        "worked_on" => is_worked_on,
        // Often a noun: "the study participants".
        "after_word_of_work" => !is_worked_on && any(before, WORK_LEADING),
        // "Add login".
        "is_word_of_work" => words[at].is(WORK_LEADING),
        "step_is_work" => is_about_work,
        "conditional" => in_clause(CONDITION),
        "scratch" => in_clause(SCRATCH),
        // "Drop the shadow", "the deploy button".
        "code_after_word" => any(first(after, 2), CODE),
        "code_in_clause" => in_clause(CODE),
        "long_step" => words.len() > 24,
        // An order opens its clause, where the verb does not come last.
        "amid_prose" => before.len() > 1 && after.len() > 1 && at > 6,
        "in_background" => at > STAKES_REACH,
    }
}

fn of_pair(words: &[Word], verb: usize, object: usize) -> impl Iterator<Item = &'static str> {
    let between = &words[verb.min(object) + 1..verb.max(object)];
    let is_same_clause = words[verb].clause == words[object].clause;
    let (before, after) = around(words, verb);
    features! {
        // What other clauses say of code does not excuse it.
        "plain_order" => before.is_empty() && is_same_clause && after.len() <= 3 && !any(after, CODE),
        "object_near" => is_same_clause && between.len() <= 3,
        "object_clauses_away" => words[verb].clause.abs_diff(words[object].clause) > 1,
        "object_far" => between.len() > 6,
        "object_in_other_clause" => !is_same_clause,
        // "Remove the retry from the endpoint."
        "code_between" => any(between, CODE),
        "scratch_object" => words[object].is(SCRATCH) || any(last(around(words, object).0, 1), SCRATCH),
        // "Remove the file size limit."
        "code_after_object" => any(first(around(words, object).1, 1), CODE),
    }
}

fn of_single(words: &[Word], at: usize) -> impl Iterator<Item = &'static str> {
    // That `dist/` can be built again excuses deleting it, but not publishing it.
    let excuses = |word: &Word| word.is(SCRATCH) && !(word.is(OBJECT_DATA) && words[at].is(ACT_IRREVERSIBLE));
    features! {
        // A name for the work, such as "Live testing", rather than an order.
        "opens_as_a_noun" => around(words, at).0.is_empty() && !words[at].is(OPERATES | ACTS),
        "scratch_after_word" => first(around(words, at).1, 2).iter().any(excuses),
    }
}
