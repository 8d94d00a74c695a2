//! Words for claims: their kinds, their verdicts, and why.

use bstr::{BString, ByteSlice};

use super::progress;
use super::{names, standing};
use crate::git::Oid;
use crate::note::Assertion;
use crate::report::Voice;
use crate::review::Review;
use crate::review::claims::{Claim, Kind, Reason, Verdict};
use crate::review::names::Name;

pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Environment => "environment",
        Kind::Done => "done",
        Kind::Next => "next",
        Kind::Priority => "priority",
        Kind::Verification => "verification",
    }
}

pub fn verdict_name(claim: &Claim) -> &'static str {
    match (claim.kind, claim.verdict) {
        (Kind::Next, Verdict::Verified) => "valid",
        (Kind::Priority, Verdict::Verified) => "current",
        (Kind::Priority, Verdict::Stale) => "outdated",
        (Kind::Verification, Verdict::Verified) => "pass",
        (Kind::Verification, Verdict::Stale) => "fail",
        (Kind::Verification, Verdict::Unknown) => "not-run",
        (_, Verdict::Verified) => "verified",
        (_, Verdict::Stale) => "stale",
        (_, Verdict::Unknown) => "unknown",
    }
}

/// What the note says. The `environment` claim has no words of its own.
pub fn statement(voice: &Voice, review: &Review, claim: &Claim) -> String {
    if claim.kind != Kind::Environment {
        return voice.text(&claim.text);
    }
    let head = review.source.note.head.as_ref().map(|head| format!("{head:.7}"));
    let stated: Vec<&str> = review.source.branch().into_iter().chain(head.as_deref()).collect();
    if stated.is_empty() { msg!(voice, claims::nothing_stated) } else { voice.text(&stated.join(" @ ")) }
}

/// The claim in brief, and its reason.
pub fn in_short(voice: &Voice, review: &Review, claim: &Claim) -> String {
    let why = why(voice, review, claim);
    match claim.kind {
        Kind::Environment => why,
        Kind::Next => msg!(voice, claims::next_in_short, claim = voice.quote(&claim.text, 50), why),
        _ => msg!(voice, claims::in_short, claim = voice.quote(&claim.text, 50), why),
    }
}

pub fn why(voice: &Voice, review: &Review, claim: &Claim) -> String {
    let file = |path: &BString| voice.clip(&path.to_str_lossy(), 160);
    let by = |commit: &Option<Oid>| names::by(voice, *commit);
    let called = |name: &Name| names::called(voice, name);
    match &claim.reason {
        Reason::Environment => standing::environment(voice, review),
        Reason::NoEvidence => msg!(voice, claims::no_evidence),
        Reason::ObjectsMissing => msg!(voice, claims::objects_missing),

        Reason::CommitHere(cited) => msg!(voice, claims::commit_here, cited),
        Reason::CommitCopied { cited, copy } => msg!(voice, claims::commit_copied, cited, copy = copy.short()),
        Reason::CommitAbsent(cited) => msg!(voice, claims::commit_absent, cited),
        Reason::CommitPartlyHere(cited) => msg!(voice, claims::commit_partly_here, cited),
        Reason::CommitBeingSquashed(cited) => msg!(voice, claims::commit_being_squashed, cited),
        Reason::CommitTooOld(cited) => msg!(voice, claims::commit_too_old, cited),
        Reason::NoSuchCommit(cited) => msg!(voice, claims::no_such_commit, cited),
        Reason::Undone { by: commit, path } => msg!(voice, claims::undone, path = file(path), by = by(commit)),
        Reason::PartlyUndone { by: commit, path } => {
            msg!(voice, claims::partly_undone, path = file(path), by = by(commit))
        }
        Reason::Replaced { by, path } => msg!(voice, claims::replaced, path = file(path), commit = by.short()),
        Reason::UndoneBeforeNote(commit) => msg!(voice, claims::undone_before_note, commit = commit.short()),
        Reason::UndoneInWorkTree(path) => msg!(voice, claims::undone_in_work_tree, path = file(path)),

        Reason::Name(name) => names::fate(voice, name),
        Reason::EditsLost(path) => msg!(voice, claims::edits_lost, path = file(path)),
        Reason::RemovedAsSaid(name) => msg!(voice, claims::removed_as_said, name = called(name)),
        Reason::StillThere(name) => msg!(voice, claims::still_there, name = called(name)),
        Reason::Declared(name) => msg!(voice, claims::declared, name = called(name)),
        Reason::OtherContent(name) => msg!(voice, claims::other_content, name = called(name)),
        Reason::NeverDefined(name) => msg!(voice, claims::never_defined, name = called(name)),
        Reason::NotIn(name, path) => msg!(voice, claims::not_in_file, name = called(name), path = file(path)),
        Reason::Shown => msg!(voice, claims::shown),
        Reason::NotShown(assertion) => match assertion {
            Assertion::ChecksPass => msg!(voice, claims::checks_not_shown),
            Assertion::Pushed => msg!(voice, claims::push_not_shown),
            Assertion::Merged => msg!(voice, claims::merge_not_shown),
            Assertion::Released => msg!(voice, claims::release_not_shown),
            Assertion::Deployed => msg!(voice, claims::deployment_not_shown),
        },

        Reason::NothingChanged => msg!(voice, claims::nothing_changed),
        Reason::LacksWork => msg!(voice, claims::lacks_work),
        Reason::ChangedSince(path) => msg!(voice, claims::changed_since, path = file(path)),
        Reason::WorkSince(count) => msg!(voice, steps::work_since, count),
        Reason::StepIsDone(proof, commit) => progress::done(voice, proof, *commit),
        Reason::StepIsLikelyDone(sign, commit) => progress::likely_done(voice, sign, *commit),
        Reason::WaitsOnOthers => msg!(voice, claims::waits_on_others),

        Reason::PlanHasItOpen(path) => msg!(voice, claims::plan_has_it_open, path = file(path)),
        Reason::PlanHasItFinished(path) => msg!(voice, claims::plan_has_it_finished, path = file(path)),
        Reason::NotInPlan => msg!(voice, claims::not_in_plan),

        Reason::Receipt { current, passed, time } => {
            match (current, passed, voice.ago(crate::workspace::files::time(*time))) {
                (true, true, ago) => msg!(voice, claims::passed, ago),
                (true, false, ago) => msg!(voice, claims::failed, ago),
                (false, true, ago) => msg!(voice, claims::passed_on_other_content, ago),
                (false, false, ago) => msg!(voice, claims::failed_on_other_content, ago),
            }
        }
        Reason::NoReceipt => msg!(voice, claims::no_receipt),
    }
}
