//! The commit whose files a note describes.

use std::time::SystemTime;

use bstr::ByteSlice;

use super::Comparison;
use crate::error::Result;
use crate::git::{Oid, Repo};
use crate::review::survival::Place;
use crate::secrets::Redaction;
use crate::workspace::files;

/// A committed note describes the commit that holds it, which may also bring the work that the note tells of.
pub fn of(comparison: &Comparison, stated: Option<Oid>) -> Result<Option<Oid>> {
    let Comparison { project, checkout, source, .. } = comparison;
    let (repo, head) = (checkout.repo, checkout.head);
    let committed = source.is_committed(project)?
        && checkout.mark(Place::WorkTree, &source.path)? == checkout.mark(Place::Commit(head), &source.path)?;
    if committed {
        let holder = last_edit(comparison, stated)?;
        let (Some(holder), Some(stated)) = (holder, stated) else { return Ok(holder.or(stated)) };
        let follows = repo.relate(stated, holder, checkout.walk)?.is_some_and(|relation| relation.dropped == 0);
        return Ok(Some(if follows { holder } else { stated }));
    }
    if stated.is_some() || !source.note.pins.is_empty() {
        return Ok(stated);
    }
    for branch in source.branch().map(Some).into_iter().chain([None]) {
        if let Some(id) = position_at(repo, branch, source.modified)? {
            return Ok(Some(id));
        }
    }
    repo.last_before(head, files::seconds(source.modified))
}

/// The commit that gave the note its words. One that only redacts it does not make it younger.
fn last_edit(comparison: &Comparison, floor: Option<Oid>) -> Result<Option<Oid>> {
    let Comparison { project, checkout, source, .. } = comparison;
    let last_change = |tip| checkout.repo.last_change(tip, &source.path, floor, checkout.walk);
    let redacted =
        |bytes: &[u8]| project.scanner().redact(bytes, &Redaction { low: true, ..project.full_redaction() }).bytes;
    let mut holder = last_change(checkout.head)?;
    while let Some(edit) = holder
        && let Some(parent) = checkout.repo.first_parent(edit)?
        && let Ok(Some(before)) = checkout.bytes(Place::Commit(parent), &source.path)
        && before.lines().count() >= source.bytes.lines().count()
        && redacted(&before) == redacted(&source.bytes)
        && let Some(earlier) = last_change(parent)?
    {
        holder = Some(earlier);
    }
    Ok(holder)
}

/// Where a branch, or without one HEAD, stood at a time.
fn position_at(repo: &Repo, branch: Option<&str>, time: SystemTime) -> Result<Option<Oid>> {
    let head_is_unmoved = repo.head_moved().is_some_and(|moved| moved <= time);
    if head_is_unmoved && (branch.is_none() || branch == repo.head().branch.as_deref()) {
        return Ok(repo.head().commit);
    }
    let second = files::seconds(time);
    let entries = repo.reflog(branch)?;
    for (index, entry) in entries.iter().enumerate() {
        // A reflog counts whole seconds; within one, the time when a commit's object was written decides.
        let is_earlier = match entry.seconds.cmp(&second) {
            std::cmp::Ordering::Equal if entry.cause.made_a_commit() || index + 1 == entries.len() => {
                repo.object_written(entry.id).is_none_or(|written| written <= time)
            }
            std::cmp::Ordering::Equal => head_is_unmoved,
            order => order.is_lt(),
        };
        if is_earlier && repo.has_object(entry.id)? {
            return Ok(Some(entry.id));
        }
    }
    Ok(None)
}
