//! How well a commit matches a step: named features, each with a weight in `data/weights/steps.txt`.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::trace::Trace;
use super::wording::Wording;
use crate::git::Oid;
use crate::review::names::{Kind, Name, State};
use crate::review::since::Named;
use crate::text::terms::Term;
use crate::text::words::steps::{BEGUN, FINISHED, PLANNED, VERB_MANUAL};
use crate::text::{Weights, features};

static WEIGHTS: Weights = Weights::new(include_str!("../../../data/weights/steps.txt"));
const FIELD: &str = "step";
/// A term that a file gains this often is what the change is about.
const OFTEN: i32 = 4;
const MOST_IN_A_SHORT_STEP: usize = 2;

/// A commit that may have done a step.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub commit: Oid,
    /// A feature that comes in degrees is listed once for each.
    pub features: Vec<&'static str>,
}

/// The best candidate's commit, if it is worth a look, and whether it is good enough to have done the step. Of two that
/// score alike, the later one finished the work.
pub fn best(candidates: &[Candidate]) -> Option<(Oid, bool)> {
    let scored = candidates.iter().map(|candidate| (WEIGHTS.sum(FIELD, &candidate.features), candidate));
    let (score, best) = scored.max_by_key(|(score, _)| *score)?;
    (score >= WEIGHTS.of(FIELD, "HINT")).then_some((best.commit, score >= WEIGHTS.of(FIELD, "MARGIN")))
}

pub struct Matcher<'a> {
    steps: &'a [Wording<'a>],
    traces: &'a [Trace<'a>],
    /// How many steps have each term. One that many have says little about which of them was done.
    shared_by: HashMap<Term, u16>,
}

impl<'a> Matcher<'a> {
    pub fn new(steps: &'a [Wording<'a>], traces: &'a [Trace<'a>]) -> Matcher<'a> {
        let mut shared_by = HashMap::new();
        steps.iter().flat_map(|step| &step.terms).for_each(|&term| *shared_by.entry(term).or_default() += 1);
        Matcher { steps, traces, shared_by }
    }

    /// The commits that share more with a step than a path.
    pub fn candidates(&self, step: usize, names: &[Name]) -> Vec<Candidate> {
        let (step, named) = (&self.steps[step], Named::by(names));
        let is_unique = |id: &&String| self.steps.iter().filter(|other| other.id.as_ref() == Some(id)).count() == 1;
        let id = step.id.as_ref().filter(is_unique);
        let shares = |trace: &&Trace| {
            step.terms.iter().any(|term| trace.message.contains(term) || trace.gained.contains(term))
                || id.is_some_and(|id| trace.message_ids.contains(id))
                || brought(names, trace) > 0
        };
        // Writing about work is not doing it, unless the work is writing.
        let may_do_it = |trace: &&Trace| {
            !trace.is_only_prose
                || (step.is_about_documents() || named.is_touched_by(trace.work)) && !trace.subject_tags.has(PLANNED)
        };
        let candidate = |trace: &Trace| Candidate {
            commit: trace.work.commit,
            features: self.features(step, id, names, &named, trace),
        };
        self.traces.iter().filter(shares).filter(may_do_it).map(candidate).collect()
    }

    fn features(
        &self,
        step: &Wording,
        id: Option<&String>,
        names: &[Name],
        named: &Named,
        trace: &Trace,
    ) -> Vec<&'static str> {
        let in_subject = self.share(step, |term| trace.subject.contains(term));
        let of_subject =
            percent(step.terms.iter().filter(|term| trace.subject.contains(term)).count(), trace.subject.len());
        let in_message = self.share(step, |term| trace.message.contains(term));
        let anywhere = self.share(step, |term| trace.message.contains(term) || trace.gained.contains(term));
        let pairs_said = step.pairs.iter().filter(|pair| trace.message.contains(pair)).count();
        let pairs_gained =
            percent(step.pairs.iter().filter(|pair| trace.gained.contains(pair)).count(), step.pairs.len());
        let in_one_file = |least: i32| {
            let in_file = |gains: &HashMap<Term, i32>| self.share(step, |term| gains.get(term) >= Some(&least));
            trace.gains.iter().map(in_file).max().unwrap_or(0)
        };
        let in_new_file = trace.new_files.iter().map(|name| self.share(step, |term| name.contains(term))).max();
        let has_id = id.is_some_and(|id| trace.message_ids.contains(id));
        let leads_with_id = id.is_some_and(|id| trace.subject_ids.contains(id));
        let has_sibling_id = id.is_some_and(|id| trace.subject_ids.iter().any(|other| series(id).eq(series(other))));
        let milestones =
            step.milestone.as_ref().zip(trace.milestone.as_ref()).filter(|(own, reached)| own.word == reached.word);
        let progress = milestones.map(|(own, reached)| reached.number.cmp(&own.number));
        let is_touched = named.is_touched_by(trace.work);
        let names_a_file = names.iter().any(|name| name.kind == Kind::Path && name.mention.citation.is_certain());
        let is_unmade = |name: &Name| name.is_made() && name.state == State::Absent;

        let graded: [(&str, usize, &[usize]); 11] = [
            ("step_in_subject", in_subject, &[15, 30]),
            ("subject_in_step", of_subject, &[30, 50]),
            ("step_in_message", in_message, &[40, 60]),
            ("words_missing", 100 - anywhere, &[35, 55]),
            ("phrase_in_message", pairs_said, &[1, 2]),
            ("phrase_in_code", pairs_gained, &[1, 25, 45]),
            ("step_in_one_file", in_one_file(1), &[40, 60]),
            ("often_in_one_file", in_one_file(OFTEN), &[20]),
            ("step_in_new_file", in_new_file.unwrap_or(0), &[8, 25]),
            ("brings_a_name", brought(names, trace), &[1, 2]),
            ("many_commits", self.traces.len(), &[3, 10, 30, 100]),
        ];
        let plain = features! {
            "any" => true,
            "id_in_subject" => leads_with_id,
            "id_in_body" => has_id && !leads_with_id,
            "other_id" => has_sibling_id && !has_id,
            "touches_a_name" => is_touched,
            "touches_no_name" => names_a_file && !is_touched,
            "object_absent" => names.iter().any(is_unmade),
            "says_begun" => trace.subject_tags.has(BEGUN | PLANNED),
            "says_finished" => trace.subject_tags.has(FINISHED),
            "short_step" => step.terms.len() <= MOST_IN_A_SHORT_STEP,
            "milestone" => step.is_milestone,
            "same_milestone" => progress.is_some_and(Ordering::is_eq),
            "past_the_milestone" => progress.is_some_and(|it| it.is_gt() || it.is_eq() && trace.subject_tags.has(FINISHED)),
            "manual_step" => step.only_says(VERB_MANUAL),
        };
        let degrees = |(name, value, levels): (&'static str, usize, &[usize])| {
            std::iter::repeat_n(name, levels.iter().filter(|&&level| value >= level).count())
        };
        graded.into_iter().flat_map(degrees).chain(plain).collect()
    }

    /// How much of a step's terms `has` covers, in percent. Half a term is added to the whole, so that one is not all.
    fn share(&self, step: &Wording, has: impl Fn(&Term) -> bool) -> usize {
        let weight = |term: &Term| 120 / usize::from(self.shared_by.get(term).copied().unwrap_or(1));
        let covered: usize = step.terms.iter().filter(|term| has(term)).map(weight).sum();
        100 * covered / (step.terms.iter().map(weight).sum::<usize>() + 60)
    }
}

fn percent(part: usize, whole: usize) -> usize {
    100 * part / (whole + 1)
}

/// How many of a step's names were not there at the note's time, and came with this commit.
fn brought(names: &[Name], trace: &Trace) -> usize {
    names.iter().filter(|name| name.was_there == Some(false) && name.commit == Some(trace.work.commit)).count()
}

/// What the ids of one list have in common: `t` for `T014`.
fn series(id: &str) -> impl Iterator<Item = char> {
    id.chars().filter(|c| !c.is_ascii_digit())
}
