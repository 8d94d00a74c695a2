//! Whether a step can still be taken as the note gives it.

use super::{Claim, Kind, Reason, Ruling, Verdict, worst};
use crate::note;
use crate::review::freshness::{Freshness, Standing};
use crate::review::names::{self, Name};
use crate::review::since::Since;
use crate::review::steps::{Progress, State};

impl Claim {
    pub fn of_step(step: &Progress, standing: &Standing, since: &Since) -> Claim {
        let ruling = match &step.state {
            State::Done(proof) => (Verdict::Stale, Reason::StepIsDone(proof.clone(), step.commit)),
            State::LikelyDone(sign, commit) => (Verdict::Unknown, Reason::StepIsLikelyDone(sign.clone(), *commit)),
            State::Stale(Some(name)) => (Verdict::Stale, Reason::Name(name.clone())),
            State::Stale(None) => (Verdict::Stale, Reason::LacksWork),
            State::Blocked(_) | State::Open => doubt(step, standing, since),
        };
        let there = step.names.iter().filter(|name| name.state.is_there());
        Claim {
            paths: there.filter_map(|name| name.path.clone()).collect(),
            ..Claim::new(Kind::Next, &step.item, ruling)
        }
    }
}

fn doubt(step: &Progress, standing: &Standing, since: &Since) -> Ruling {
    let unchecked = match since.commits {
        _ if step.is_checkable() => None,
        0 => (standing.freshness == Freshness::UnknownCommit).then_some(Reason::ObjectsMissing),
        commits => Some(Reason::WorkSince(commits)),
    };
    let waits = note::waits_on_outside(&step.item.text).then_some(Reason::WaitsOnOthers);
    let of_the_step = waits.into_iter().chain(unchecked).map(|reason| (Verdict::Unknown, reason));
    let rulings = step.names.iter().filter_map(doubt_about).chain(of_the_step).collect();
    worst(rulings).unwrap_or((Verdict::Verified, Reason::NothingChanged))
}

/// A file that never existed is one to create, and gets no ruling.
fn doubt_about(name: &Name) -> Option<Ruling> {
    use names::{Kind, State};
    let is_new = name.state == State::Present && name.was_there == Some(false);
    match (name.kind, name.state) {
        (Kind::Commit, _) => None,
        (Kind::Branch, _) if name.is_made() => None,
        (Kind::Branch, State::Unknown) | (_, State::Gone) => Some((Verdict::Unknown, Reason::Name(name.clone()))),
        (_, State::Moved) => Some((Verdict::Verified, Reason::Name(name.clone()))),
        (Kind::Path | Kind::Symbol, state) if state == State::Changed || is_new => {
            Some((Verdict::Unknown, Reason::ChangedSince(name.path.clone()?)))
        }
        _ => None,
    }
}
