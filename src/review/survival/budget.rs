//! How much a hook may read, counted in bytes and commits so that the same input gets the same answer.

use std::cell::Cell;

use crate::error::{Error, Result};
use crate::git::{Oid, Walk};

const BYTES_FOR_A_HOOK: usize = 768 << 10;
const COMMITS_FOR_A_HOOK: usize = 5000;

/// What is past the budget is as unseen as what a partial clone lacks, and fails in the same way.
pub struct Budget {
    bytes: Cell<usize>,
    commits: Cell<usize>,
    is_spent: Cell<bool>,
}

impl Budget {
    pub fn of(walk: Walk) -> Budget {
        let limit = |short: usize| Cell::new(if walk == Walk::Short { short } else { usize::MAX });
        Budget { bytes: limit(BYTES_FOR_A_HOOK), commits: limit(COMMITS_FOR_A_HOOK), is_spent: Cell::new(false) }
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent.get()
    }

    pub(super) fn bytes_left(&self) -> u64 {
        self.bytes.get() as u64
    }

    /// A file that is too large leaves the rest for smaller ones.
    pub(super) fn spend_bytes(&self, count: usize, on: Oid) -> Result<()> {
        self.spend(&self.bytes, count, on)
    }

    pub(super) fn spend_commits(&self, count: usize, on: Oid) -> Result<()> {
        self.spend(&self.commits, count, on).inspect_err(|_| self.commits.set(0))
    }

    fn spend(&self, account: &Cell<usize>, count: usize, on: Oid) -> Result<()> {
        let Some(left) = account.get().checked_sub(count) else {
            self.is_spent.set(true);
            return Err(Error::ObjectMissing(on.short()));
        };
        account.set(left);
        Ok(())
    }
}
