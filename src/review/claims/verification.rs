//! Claims that a check passed. Only a receipt for exactly this content counts; the note's word does not.

use std::collections::{BTreeMap, HashSet};

use bstr::{BString, ByteSlice};
use sha2::{Digest, Sha256};

use super::{Claim, Judge, Kind, Reason, Ruling, Verdict, essence, worst};
use crate::error::Result;
use crate::git::{Oid, Repo, Status, Walk};
use crate::guard::ignore;
use crate::note::{self, Assertion, Item};
use crate::text::{self, Token, digest};
use crate::workspace::locate::Source;
use crate::workspace::project::Project;
use crate::workspace::store::{Receipts, Run, Store, command_key};
use crate::workspace::{files, places};

/// What the receipts say about a note and a branch.
#[derive(Default)]
pub struct Verification {
    pub claims: Vec<Claim>,
    /// The command whose failure holds the gate.
    pub failing: Option<String>,
}

pub fn judge(project: &Project, source: Option<&Source>, status: &[Status]) -> Result<Verification> {
    let receipts = project.repo.as_ref().map(|repo| Store::of(repo).receipts()).transpose()?.unwrap_or_default();
    let checks = source.map_or(&[][..], |source| &source.note.verify);
    let (mut verification, mut keys, mut content) = (Verification::default(), HashSet::new(), None);
    for check in checks {
        let key = check.command.as_deref().map_or_else(|| essence(&check.text), command_key);
        let runs = receipts.iter().find(|receipts| receipts.key == key).map_or(&[][..], |receipts| &receipts.runs);
        if !keys.insert(key) {
            continue;
        }
        if !runs.is_empty() && content.is_none() {
            content = Some(content_digest(project, status)?);
        }
        let current = runs.iter().find(|run| content.as_ref().is_some_and(|content| run.contents.contains(content)));
        let outdated = |run: &Run| Reason::Receipt { current: false, passed: run.passed, time: run.time };
        let (verdict, reason) =
            current.map_or_else(|| (Verdict::Unknown, runs.first().map_or(Reason::NoReceipt, outdated)), ruling_of);
        let item = Item { text: check.text.clone(), line: check.line };
        verification.claims.push(Claim::new(Kind::Verification, &item, (verdict, reason)));
        if verdict == Verdict::Stale && verification.failing.is_none() {
            verification.failing.clone_from(&check.command);
        }
    }
    let holds_gate = |receipts: &&Receipts| {
        let last = receipts.runs.iter().find(|run| run.branch.as_deref() == project.branch());
        last.is_some_and(|run| {
            !run.passed && (keys.contains(&receipts.key) || run.note.as_ref() == source.map(|source| &source.digest))
        })
    };
    verification.failing = verification.failing.or_else(|| Some(receipts.iter().find(holds_gate)?.command.clone()));
    Ok(verification)
}

impl Judge<'_> {
    /// What the receipts say of a claim that checks pass. A claim that quotes commands needs a receipt for each;
    /// any other is about the note's own checks, and about whatever runs tests.
    pub(super) fn checks_pass(&self, claim: &str) -> Result<Ruling> {
        let unshown = (Verdict::Unknown, Reason::NotShown(Assertion::ChecksPass));
        // A hook has no status, and so cannot tell which content this is.
        let Some(checkout) = self.checkout.filter(|checkout| checkout.walk == Walk::Full) else { return Ok(unshown) };
        let is_command = |token: &Token| token.kind == text::Kind::Code && token.text.contains(' ');
        let quoted: HashSet<String> =
            text::tokens(claim).into_iter().filter(is_command).map(|it| command_key(it.text)).collect();
        let own = self.source.note.commands();
        let own: HashSet<String> = own.map(command_key).collect();
        let is_meant = |receipts: &Receipts| match quoted.is_empty() {
            true => own.contains(&receipts.key) || note::is_test_command(&receipts.command),
            false => quoted.contains(&receipts.key),
        };
        let mut rulings = Vec::new();
        for receipts in Store::of(checkout.repo).receipts()?.into_iter().filter(is_meant) {
            let content = self.content.get_or_try_init(|| content_digest(self.project, self.status))?;
            rulings.extend(receipts.runs.iter().find(|run| run.contents.contains(content)).map(ruling_of));
        }
        rulings.extend((rulings.len() < quoted.len()).then(|| unshown.clone()));
        Ok(worst(rulings).unwrap_or(unshown))
    }
}

/// For a run that saw exactly this content.
fn ruling_of(run: &Run) -> Ruling {
    let verdict = if run.passed { Verdict::Verified } else { Verdict::Stale };
    (verdict, Reason::Receipt { current: true, passed: run.passed, time: run.time })
}

/// A digest of every file that git does not ignore, committed or not. Handover files are left out, so that
/// writing a note does not void the receipts that it refers to.
pub fn content_digest(project: &Project, status: &[Status]) -> Result<String> {
    let repo = project.repo()?;
    let mark = |id: Oid, is_executable: bool| format!("{id}{}", if is_executable { "x" } else { "" });
    let mut ids = BTreeMap::<BString, String>::new();
    ids.extend(repo.index(&[])?.into_iter().map(|(path, entry)| (path, mark(entry.id, entry.mode == 0o100_755))));
    let (mut regular, mut executable): (Vec<&[u8]>, Vec<bool>) = Default::default();
    let unwatched = repo.unwatched()?;
    let unwatched = unwatched.iter().filter(|path| files::entry_within(&project.root, &path.to_path_lossy()).is_some());
    for path in status.iter().map(|status| &status.path).chain(unwatched) {
        let Some((full, metadata)) = files::entry_within(&project.root, &path.to_path_lossy()) else {
            ids.remove(path);
            continue;
        };
        if metadata.is_file() {
            regular.push(path);
            executable.push(files::is_executable(&metadata));
        } else if metadata.is_dir() && full.join(".git").exists() {
            ids.insert(path.clone(), digest::of(Repo::nested_state(&full)?));
        } else {
            let target = std::fs::read_link(full).ok().and_then(|target| repo.blob_id(&files::git_path(&target)));
            ids.insert(path.clone(), target.map(|id| id.to_string()).unwrap_or_default());
        }
    }
    let marks = repo.hash_files(&regular)?.into_iter().zip(executable).map(|(id, executable)| mark(id, executable));
    ids.extend(regular.iter().map(|&path| path.into()).zip(marks));
    ids.insert(ignore::GITIGNORE.into(), digest::of(ignore::rules_of_the_user(project)?));
    let mut digest = Sha256::new();
    for (path, id) in ids.iter().filter(|(path, _)| !places::is_handover(&project.config, path)) {
        digest.update([path.as_slice(), b"\0", id.as_bytes(), b"\0"].concat());
    }
    Ok(hex::encode(digest.finalize()))
}
