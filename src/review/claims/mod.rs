//! A note's statements in; a verdict for each, with its reason, out.
//!
//! Start at [`Judge`]. Each kind of claim has its own file, and `reason` lists all that a verdict can rest on.

mod assertion;
mod commit;
mod done;
mod next;
mod reason;
mod uncommitted;
pub mod verification;

use std::collections::HashSet;

use bstr::{BString, ByteSlice};
use once_cell::unsync::OnceCell;
pub use reason::Reason;
pub use uncommitted::Uncommitted;

use super::freshness::{Freshness, Standing};
use super::names::{Inquiry, State};
use super::survival::{Checkout, Pins};
use crate::error::Result;
use crate::git::Status;
use crate::note::{self, Item};
use crate::workspace::locate::{self, Source};
use crate::workspace::project::Project;

/// With more `done` claims than this, only those that bear on the next step are counted.
const ALWAYS_COUNTED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Environment,
    Done,
    Next,
    Priority,
    Verification,
}

/// The three verdicts that every kind of claim folds into, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Verified,
    Unknown,
    Stale,
}

type Ruling = (Verdict, Reason);

#[derive(Clone, Debug)]
pub struct Claim {
    pub kind: Kind,
    pub text: String,
    pub line: Option<usize>,
    pub verdict: Verdict,
    pub reason: Reason,
    pub counted: bool,
    /// The project's files and folders that it names.
    pub paths: Vec<BString>,
}

impl Claim {
    fn new(kind: Kind, item: &Item, (verdict, reason): Ruling) -> Claim {
        Claim {
            kind,
            text: item.text.clone(),
            line: Some(item.line),
            verdict,
            reason,
            counted: true,
            paths: Vec::new(),
        }
    }
}

/// Everything that the claims of one note are judged against.
pub struct Judge<'a> {
    pub project: &'a Project,
    /// `None` outside git and before the first commit.
    pub checkout: Option<&'a Checkout<'a>>,
    pub source: &'a Source,
    pub pins: &'a Pins,
    pub standing: &'a Standing,
    pub names: &'a Inquiry<'a>,
    /// What `git status` says; nothing for a hook.
    pub status: &'a [Status],
    /// The digest of the project's content, once a claim needs a receipt.
    pub content: OnceCell<String>,
}

impl Judge<'_> {
    /// Every claim but those about verification, which need the work tree's status.
    pub fn claims(&self, uncommitted: &Uncommitted, next: Option<Claim>) -> Result<Vec<Claim>> {
        let note = &self.source.note;
        let mut seen = HashSet::new();
        let distinct = note.done.iter().filter(|item| seen.insert(essence(&item.text)));
        let mut done = distinct.map(|item| self.done(item, uncommitted)).collect::<Result<Vec<_>>>()?;
        if done.len() > ALWAYS_COUNTED {
            let ahead = next.as_ref().map_or(&[][..], |next| &next.paths);
            for claim in &mut done {
                let related = claim.paths.iter().any(|path| ahead.iter().any(|other| are_neighbours(path, other)));
                claim.counted = claim.verdict == Verdict::Stale || related;
            }
        }
        let priority = note.priority.as_ref().map(|item| Claim::new(Kind::Priority, item, self.priority(&item.text)));
        Ok([self.environment(uncommitted)].into_iter().chain(done).chain(next).chain(priority).collect())
    }

    fn environment(&self, uncommitted: &Uncommitted) -> Claim {
        let verdict = match (self.standing.freshness, uncommitted) {
            (_, Uncommitted::Lost { .. }) => Verdict::Stale,
            (Freshness::Fresh, _) => Verdict::Verified,
            (Freshness::Unanchored, _) => Verdict::Unknown,
            _ => Verdict::Stale,
        };
        Claim { line: None, ..Claim::new(Kind::Environment, &Item::default(), (verdict, Reason::Environment)) }
    }

    fn priority(&self, priority: &str) -> Ruling {
        let ruling = |plan: Source| {
            let finished = note::find_task(priority, &note::tasks(&plan.text))?.finished;
            Some(match finished {
                true => (Verdict::Stale, Reason::PlanHasItFinished(plan.path)),
                false => (Verdict::Verified, Reason::PlanHasItOpen(plan.path)),
            })
        };
        locate::plans(self.project).into_iter().find_map(ruling).unwrap_or((Verdict::Unknown, Reason::NotInPlan))
    }
}

/// The worst verdict, with the first reason that tells more than "it is there".
fn worst(rulings: Vec<Ruling>) -> Option<Ruling> {
    let tells_more = |reason: &Reason| matches!(reason, Reason::Name(name) if name.state == State::Moved);
    rulings.into_iter().rev().max_by_key(|(verdict, reason)| (*verdict, tells_more(reason)))
}

fn unknown_if_missing(ruling: Result<Option<Ruling>>) -> Result<Option<Ruling>> {
    match ruling {
        Err(error) if error.is_missing_object() => Ok(Some((Verdict::Unknown, Reason::ObjectsMissing))),
        other => other,
    }
}

/// What two statements of the same fact have in common.
pub fn essence(text: &str) -> String {
    text.chars()
        .filter(|character| character.is_alphanumeric() || *character == '/')
        .flat_map(char::to_lowercase)
        .collect()
}

/// The same file, two files in one folder, or a folder and what it holds.
fn are_neighbours(a: &BString, b: &BString) -> bool {
    let folder = |path: &BString| path.rfind_byte(b'/').map(|end| path[..end].to_vec());
    let holds = |outer: &BString, inner: &BString| {
        inner.strip_prefix(outer.as_slice()).is_some_and(|rest| rest.starts_with(b"/"))
    };
    a == b || holds(a, b) || holds(b, a) || (folder(a).is_some() && folder(a) == folder(b))
}
