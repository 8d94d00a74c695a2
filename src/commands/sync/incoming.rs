//! Checks the remote's notes, none of which is trusted, and keeps those that are new here.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, SystemTime};

use bstr::BString;

use super::depot::{Depot, Label};
use super::{Parcel, outgoing};
use crate::arrange::Arrange;
use crate::commands::write;
use crate::error::{Error, Result};
use crate::git::RemoteFile;
use crate::text::digest;
use crate::workspace::locate::{LARGEST_NOTE, Origin, Source};
use crate::workspace::project::Project;
use crate::workspace::store::{Store, Synced};

/// How many files one sync reads, and how many bytes.
const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 32 << 20;
/// A note from further in the future would outrank every real one.
const CLOCK_ERROR: Duration = Duration::from_secs(86_400);

#[derive(Default)]
pub struct Intake {
    /// Oldest first.
    pub arrivals: Vec<Arrival>,
    pub skipped: Vec<(BString, Fault)>,
}

pub struct Arrival {
    pub parcel: Parcel,
    /// Whether it is newer than every note that its branch had here.
    pub is_newest: bool,
}

/// Why a file of the remote's was not taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    NoNote,
    TooLarge,
    NewerFormat,
    FromTheFuture,
    OverBudget,
}

/// `remote` is the digest of its address.
pub fn receive(project: &Project, depot: &Depot, remote: &str, is_dry_run: bool) -> Result<Intake> {
    let (store, _lock) = (Store::of(project.repo()?), write::lock(project)?);
    let (mut known, mut newest) = (HashSet::new(), HashMap::new());
    for branch in store.branches()? {
        let copies = store.copies_of(branch.as_deref())?;
        // A copy that cannot be read was never sent either.
        for parcel in copies.iter().filter_map(|kept| outgoing::parcel_of(project, kept, &copies).ok()) {
            newest.insert(branch.clone(), parcel.order());
            known.extend([digest::of(&parcel.text), parcel.id]);
        }
    }
    let (mut parcels, skipped) = unpack_all(project, depot, known)?;
    parcels.arrange_by_key(Parcel::order);
    let mut arrivals = Vec::new();
    for parcel in parcels {
        let is_newest = newest.get(&parcel.branch).is_none_or(|newest| *newest < parcel.order());
        if !is_dry_run {
            let synced = Synced { id: parcel.id.clone(), remote: remote.to_owned() };
            store.keep_synced(parcel.branch.as_deref(), parcel.text.as_bytes(), parcel.written, synced, is_newest)?;
        }
        arrivals.push(Arrival { parcel, is_newest });
    }
    Ok(Intake { arrivals, skipped })
}

type Skipped = Vec<(BString, Fault)>;

fn unpack_all(project: &Project, depot: &Depot, mut known: HashSet<String>) -> Result<(Vec<Parcel>, Skipped)> {
    let (mut parcels, mut skipped) = (Vec::new(), Vec::new());
    let (mut files_read, mut bytes_read) = (0, 0);
    for file in depot.notes() {
        let unpacked = match inspect(file) {
            Ok((label, _)) if known.contains(label.id) => continue,
            Ok((_, size)) if files_read == MOST_FILES || bytes_read + size > MOST_BYTES => Err(Fault::OverBudget),
            Ok((label, size)) => {
                (files_read, bytes_read) = (files_read + 1, bytes_read + size);
                unpack(project, &label, &depot.transfer.read(file)?)
            }
            Err(fault) => Err(fault),
        };
        match unpacked {
            // Masking may have made it the same as one that is here.
            Ok(parcel) if !known.insert(digest::of(&parcel.text)) => {}
            Ok(parcel) => parcels.push(parcel),
            Err(fault) => skipped.push((file.name.clone(), fault)),
        }
    }
    Ok((parcels, skipped))
}

/// What can be told without reading the file. Gives its label and its size.
fn inspect(file: &RemoteFile) -> std::result::Result<(Label<'_>, u64), Fault> {
    let (label, size) = Label::parse(&file.name).zip(file.size).ok_or(Fault::NoNote)?;
    if label.written > SystemTime::now() + CLOCK_ERROR {
        return Err(Fault::FromTheFuture);
    }
    if size > LARGEST_NOTE { Err(Fault::TooLarge) } else { Ok((label, size)) }
}

/// Takes out all that the sender should have, by this project's rules.
fn unpack(project: &Project, label: &Label, bytes: &[u8]) -> std::result::Result<Parcel, Fault> {
    let read = |bytes: Vec<u8>| {
        Source::parse(project, Origin::Kept, Path::new(""), bytes, label.written).map_err(|error| match error {
            Error::NewerFormat { .. } => Fault::NewerFormat,
            Error::NoteTooLarge(_) | Error::NoteLimit { .. } => Fault::TooLarge,
            _ => Fault::NoNote,
        })
    };
    let parcel = Parcel::of(&read(project.scanner().redact(bytes, &project.full_redaction()).bytes)?);
    // A copy that could not be read back would stop `list` and the brief.
    let stored = read(parcel.text.clone().into_bytes())?;
    if stored.branch() != parcel.branch.as_deref() || parcel.text.trim().is_empty() {
        return Err(Fault::NoNote);
    }
    Ok(Parcel { id: label.id.to_owned(), ..parcel })
}
