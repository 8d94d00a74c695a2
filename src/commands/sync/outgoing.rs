//! Chooses the notes that leave this clone, and finds what must not leave with them.

use std::time::Duration;

use super::Parcel;
use crate::commands::write;
use crate::error::Result;
use crate::guard::Found;
use crate::secrets::Leak;
use crate::workspace::locate::{self, Source};
use crate::workspace::project::Project;
use crate::workspace::store::{Kept, Remark, Store};

/// The finest step that every system's clock can tell.
const MOMENT: Duration = Duration::from_micros(1);

#[derive(Default)]
pub struct Outbox {
    pub parcels: Vec<Parcel>,
    pub withheld: Vec<(String, Withheld)>,
    /// Findings of high confidence. With any, nothing may leave.
    pub leaks: Vec<Found>,
}

/// Why a branch's note stays here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Withheld {
    Dismissed,
    BranchIsGone,
}

/// For each branch, the newest note of this clone's, and the newest that came from `remote`: that one refills a ref
/// that was deleted. What came from one remote never goes to another.
pub fn gather(project: &Project, remote: &str) -> Result<Outbox> {
    let (store, _lock) = (Store::of(project.repo()?), write::lock(project)?);
    let mut latest = locate::latest(project)?;
    latest.iter().try_for_each(|latest| latest.keep(project))?;
    let mut outbox = Outbox::default();
    for branch in store.branches()? {
        let copies = store.copies_of(branch.as_deref())?;
        if let Some(own) = copies.iter().rfind(|kept| kept.synced().is_none()) {
            match reason_to_withhold(project, &store, own)? {
                Some(reason) => outbox.withheld.push((branch.unwrap_or_default(), reason)),
                None => {
                    // A copy has lost its secrets already. Whoever syncs should still learn that the file has some.
                    let original = latest.take_if(|latest| latest.digest == own.digest());
                    let source = original.map_or_else(|| Source::of_kept(project, own.clone()), Ok)?;
                    outbox.add_own(project, &source, parcel_of(project, own, &copies)?);
                }
            }
        }
        let received = copies.iter().rfind(|kept| kept.synced().is_some_and(|synced| synced.remote == remote));
        if let Some(kept) = received.filter(|kept| !store.has(Remark::Dismissed, kept.digest())) {
            outbox.parcels.push(parcel_of(project, kept, &copies)?);
        }
    }
    Ok(outbox)
}

impl Outbox {
    fn add_own(&mut self, project: &Project, source: &Source, parcel: Parcel) {
        let high = project.scanner().scan(&source.bytes).leaks.into_iter().filter(Leak::blocks);
        self.leaks.extend(high.map(|leak| Found { path: source.path.clone(), commit: None, leak }));
        self.parcels.push(parcel);
    }
}

fn reason_to_withhold(project: &Project, store: &Store, kept: &Kept) -> Result<Option<Withheld>> {
    if store.has(Remark::Dismissed, kept.digest()) {
        return Ok(Some(Withheld::Dismissed));
    }
    let Some(branch) = kept.branch() else { return Ok(None) };
    let exists = project.branch() == Some(branch) || project.repo()?.has_branch_anywhere(branch)?;
    Ok((!exists || store.is_of_earlier_branch(kept)?).then_some(Withheld::BranchIsGone))
}

/// A kept copy as the remote has it, or would. `copies` are those of its branch.
pub fn parcel_of(project: &Project, kept: &Kept, copies: &[Kept]) -> Result<Parcel> {
    let parcel = Parcel::of(&Source::of_kept(project, kept.clone())?);
    if let Some(synced) = kept.synced() {
        return Ok(Parcel { id: synced.id.clone(), ..parcel });
    }
    // Clocks differ. A note that was written after another had arrived is the newer, whatever they say.
    let seen = copies.iter().filter(|other| other.synced().is_some() && other.kept() <= kept.written());
    let written = seen.filter_map(|other| other.written().checked_add(MOMENT)).fold(parcel.written, Ord::max);
    Ok(Parcel { written, ..parcel })
}
