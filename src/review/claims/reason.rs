//! Why a claim got its verdict. `render` phrases each reason.

use bstr::BString;

use crate::repo::Oid;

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

    Present(BString),
    EditsLost(BString),
    Renamed {
        from: BString,
        to: BString,
    },
    Deleted {
        path: BString,
        by: Option<Oid>,
    },
    DeletedInWorkTree(BString),
    RemovedAsSaid(BString),
    StillThere(BString),
    Declared(BString),
    NotFound(BString),
    Ambiguous(BString),
    OtherContent(BString),
    NotInCheckout(BString),
    TestPresent {
        path: BString,
        name: String,
    },
    TestRemoved {
        path: BString,
        name: String,
    },
    TestNotFound {
        path: BString,
        name: String,
    },

    NothingChanged,
    LacksWork,
    ChangedSince(BString),
    BranchDeleted(String),
    BranchNotHere(String),
    WaitsOnOthers,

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
