//! One thing that a note names, and what became of it.

use std::rc::Rc;

use bstr::BString;

use crate::git::Oid;
use crate::note::{Citation, Mention, Verb};
use crate::text::code::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Path,
    Symbol,
    Commit,
    PullRequest,
    Branch,
    Tag,
    Script,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Present,
    /// It is there, and differs from the note's time by more than layout.
    Changed,
    /// It is under another path or name.
    Moved,
    /// It was there at the note's time, and is not now.
    Gone,
    /// It is not there, and was not at the note's time.
    Absent,
    Unknown,
}

impl State {
    pub fn is_there(self) -> bool {
        matches!(self, State::Present | State::Changed | State::Moved)
    }
}

/// What a state leaves unsaid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    None,
    /// `Moved`: a symbol's new name.
    RenamedTo(String),
    /// `Changed`: a symbol's definition is gone, and only uses remain.
    OnlyUsed,
    /// `Gone` or `Changed`, by an edit that is not committed.
    Uncommitted,
    /// `Gone`, because this checkout lacks the note's work.
    NotInCheckout,
    /// `Absent`, but the history has it.
    OnceThere,
    /// `Present`: a commit outside this history. `Unknown`: a path that leads out of the project.
    Elsewhere,
    // The rest say why a state is `Unknown`.
    Stashed,
    Ignored,
    Ambiguous,
    NoHistory,
    OverBudget,
    /// It may be in uncommitted work that the note does not pin, as on another machine.
    Unpinned,
}

/// What the repository says of a name, wherever the note mentions it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: Kind,
    pub state: State,
    pub detail: Detail,
    /// Whether it was there at the note's time, if that can be told.
    pub was_there: Option<bool>,
    /// The file that it is, or is defined in: now, or else at the note's time.
    pub path: Option<BString>,
    /// Every such file: those that a path may mean, or that have a symbol, as the note's writer knew them or now.
    pub places: Vec<BString>,
    /// The commit that brought, changed, moved or removed it since the note. For a ref, its target.
    pub commit: Option<Oid>,
    /// For a symbol: the most that the code does with it, or did.
    pub role: Role,
}

impl Finding {
    pub(super) fn new(kind: Kind, state: State) -> Finding {
        let was_there = (state != State::Unknown).then_some(state != State::Absent);
        Finding {
            kind,
            state,
            detail: Detail::None,
            was_there,
            path: None,
            places: Vec::new(),
            commit: None,
            role: Role::Use,
        }
    }

    pub(super) fn unknown(kind: Kind, why: Detail) -> Finding {
        Finding { detail: why, ..Finding::new(kind, State::Unknown) }
    }
}

/// A mention, with what was found of it. It reads as its [`Finding`]: `name.state`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub mention: Mention,
    pub(super) finding: Rc<Finding>,
}

impl std::ops::Deref for Name {
    type Target = Finding;

    fn deref(&self) -> &Finding {
        &self.finding
    }
}

impl Name {
    /// As the note spells it, without a line number or a call's brackets. Hex that is no commit may be a key.
    pub fn text(&self) -> String {
        match &self.mention.citation {
            Citation::Commit { hex, .. } => format!("{hex:.7}"),
            Citation::PullRequest { number, .. } => format!("#{number}"),
            Citation::Script { runner, name, .. } => format!("{runner} {name}"),
            Citation::Path { path: name, .. }
            | Citation::Symbol { name, .. }
            | Citation::Test { name, .. }
            | Citation::Tag { name, .. }
            | Citation::Branch { name } => name.clone(),
        }
    }

    /// What two mentions of one thing have in common.
    pub fn identity(&self) -> (Kind, String) {
        (self.kind, self.text())
    }

    pub fn is_made(&self) -> bool {
        self.mention.verb == Verb::Makes
    }
}
