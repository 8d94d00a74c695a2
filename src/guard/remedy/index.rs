//! `redact --staged`: takes the leaks out of what is staged, and stages nothing else.

use bstr::BString;

use crate::error::Result;
use crate::git::Entry;
use crate::guard::{Scope, paths_of};
use crate::secrets::Redaction;
use crate::workspace::places::Role;
use crate::workspace::project::Project;

/// Gives the files that changed in the index.
pub fn redact_staged(project: &Project) -> Result<Vec<BString>> {
    let repo = project.repo()?;
    let mut scope = Scope::of(project)?;
    let versions = scope.staged()?;
    let found = scope.leaks(&versions)?.by_confidence().0.found;
    let mut changes = Vec::new();
    for staged in repo.git().staged(&paths_of(&found))?.into_iter().filter(|staged| !staged.entry.is_link()) {
        let bytes = repo.blob(staged.entry.id, u64::MAX)?.unwrap_or_default();
        let redaction =
            Redaction { paths: scope.cover.role(&staged.path) == Some(Role::Handover), ..project.full_redaction() };
        let id = repo.write_blob(&project.scanner().redact(&bytes, &redaction).bytes)?;
        let entry = Entry { id, ..staged.entry };
        changes.extend((entry != staged.entry).then_some((staged, Some(entry))));
    }
    repo.git().restage(&changes)?;
    Ok(changes.into_iter().map(|(staged, _)| staged.path).collect())
}
