//! Why a claim got its verdict. `render` phrases each reason.

use bstr::BString;

use crate::git::Oid;
use crate::note::Assertion;
use crate::review::names::Name;
use crate::review::steps::{Proof, Sign};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The standing and the uncommitted work say it all.
    Environment,
    NoEvidence,
    ObjectsMissing,

    CommitHere(String),
    CommitCopied {
        cited: String,
        copy: Oid,
    },
    CommitAbsent(String),
    CommitPartlyHere(String),
    CommitBeingSquashed(String),
    CommitTooOld(String),
    NoSuchCommit(String),
    Undone {
        by: Option<Oid>,
        path: BString,
    },
    PartlyUndone {
        by: Option<Oid>,
        path: BString,
    },
    Replaced {
        by: Oid,
        path: BString,
    },
    UndoneBeforeNote(Oid),
    UndoneInWorkTree(BString),

    /// Its state says it all.
    Name(Name),
    EditsLost(BString),
    RemovedAsSaid(Name),
    StillThere(Name),
    Declared(Name),
    OtherContent(Name),
    NeverDefined(Name),
    /// A symbol is there, but not in the file that the claim puts it in.
    NotIn(Name, BString),
    /// A ref shows what the claim asserts.
    Shown,
    NotShown(Assertion),

    NothingChanged,
    LacksWork,
    ChangedSince(BString),
    WaitsOnOthers,
    /// This many commits came after a step that names nothing to check.
    WorkSince(usize),
    StepIsDone(Proof, Option<Oid>),
    StepIsLikelyDone(Sign, Oid),

    PlanHasItOpen(BString),
    PlanHasItFinished(BString),
    NotInPlan,

    /// Whether the run saw exactly this content, and how it ended.
    Receipt {
        current: bool,
        passed: bool,
        time: i64,
    },
    NoReceipt,
}
