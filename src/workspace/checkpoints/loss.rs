//! What became of a snapshot's work: it is on the disk, it was moved or committed, or it is missing.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use bstr::BString;

use super::disk::{LARGEST_FILE, Mode, OnDisk};
use super::lines::Edit;
use super::shelf::{self, Shelf};
use super::snapshot::{Content, Saved, Snapshot};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::git::{Entry, Oid, Repo};
use crate::workspace::files;

const MOST_COMMITS: usize = 200;
/// A file that has moved is looked for among this many new ones.
const MOST_COMPARED: usize = 50;

/// A snapshot with work that the project lacks.
pub struct Loss {
    pub snapshot: Snapshot,
    missing: Vec<(Saved, Fate)>,
    /// Whether the newest stash has everything that is gone.
    pub is_stashed: bool,
    /// Git's name for the worktree that it is from, if that was removed.
    pub removed_worktree: Option<String>,
    shelf: Shelf,
    record: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// The file is as if the work had never been done.
    Gone,
    /// Something else is in its place, which may be a later form of it.
    Replaced,
}

impl Loss {
    pub fn is_certain(&self) -> bool {
        self.gone().next().is_some()
    }

    pub fn gone(&self) -> impl Iterator<Item = &Saved> {
        self.missing.iter().filter(|(_, fate)| *fate == Fate::Gone).map(|(file, _)| file)
    }

    /// What is gone, and what was replaced.
    pub fn missing(&self) -> impl Iterator<Item = &Saved> {
        self.missing.iter().map(|(file, _)| file)
    }

    pub fn lacks(&self, path: &BString) -> bool {
        self.missing.binary_search_by(|(file, _)| file.path.cmp(path)).is_ok()
    }

    /// `None` if somebody has deleted the copy.
    pub fn bytes(&self, content: &Content) -> Result<Option<Vec<u8>>> {
        files::read_if_present(&self.shelf.content_path(content))
    }

    /// Ends the question whether to get this work back. It can still be recovered.
    pub fn settle(&mut self) -> Result<()> {
        self.snapshot.is_settled = true;
        shelf::write_record(&self.record, &self.snapshot)
    }
}

/// The versions that commits since some head gave to files.
#[derive(Default)]
struct History {
    versions: HashMap<BString, Vec<Option<Entry>>>,
    /// New files, by path.
    added: Vec<(BString, Entry)>,
}

pub struct Search<'a> {
    repo: &'a Repo,
    root: &'a Path,
    uncommitted: HashSet<&'a BString>,
    histories: RefCell<HashMap<Option<Oid>, Rc<History>>>,
}

/// One file's work, in the forms in which it can be recognised.
struct Work<'a> {
    file: &'a Saved,
    bytes: Vec<u8>,
    edit: Option<Edit>,
    /// Whether the file's mode is part of the work.
    sets_mode: bool,
}

impl Work<'_> {
    fn is_in(&self, bytes: &[u8], mode: Mode) -> bool {
        let Some(content) = self.file.content else { return false };
        let has_text = bytes == self.bytes || self.edit.as_ref().is_some_and(|edit| edit.is_in(bytes));
        has_text && (!self.sets_mode || mode == content.mode)
    }
}

fn mode_of(entry: Entry) -> Mode {
    match (entry.is_link(), entry.mode & 0o100 != 0) {
        (true, _) => Mode::Link,
        (false, true) => Mode::Executable,
        (false, false) => Mode::Plain,
    }
}

impl<'a> Search<'a> {
    pub fn new(repo: &'a Repo, root: &'a Path, uncommitted: &'a [BString]) -> Search<'a> {
        Search { repo, root, uncommitted: uncommitted.iter().collect(), histories: RefCell::default() }
    }

    pub fn loss(&self, shelf: &Shelf, record: PathBuf, snapshot: Snapshot) -> Result<Option<Loss>> {
        let (mut missing, mut is_stashed) = (Vec::new(), true);
        let stash = self.repo.stashed()?;
        let mut newcomers = None;
        for file in snapshot.files.iter().filter(|file| !self.is_untouched(file)) {
            let Some(work) = self.work(shelf, &snapshot, file)? else { continue };
            if OnDisk::at(self.root, &file.path)
                .is_some_and(|it| it.read().is_some_and(|now| work.is_in(&now, it.mode())))
            {
                continue;
            }
            let history = self.history(snapshot.head())?;
            let versions = history.versions.get(&file.path);
            if versions.into_iter().flatten().any(|&version| self.has(version, &work))
                || newcomers.get_or_insert_with(|| self.newcomers(&snapshot, &history)).have(&work)
            {
                continue;
            }
            let is_placeholder = file.base.is_none() && work.bytes.is_empty();
            let is_gone = versions.is_none() && !self.uncommitted.contains(&file.path) && !is_placeholder;
            let is_in = |part: &Oid| self.repo.entry(*part, &file.path).is_ok_and(|entry| self.has(entry, &work));
            // Of a stash's parts, only the first can show a deletion.
            is_stashed &= !is_gone || stash.iter().take(if file.content.is_some() { 2 } else { 1 }).any(is_in);
            missing.push((file.clone(), if is_gone { Fate::Gone } else { Fate::Replaced }));
        }
        let removed_worktree = shelf.worktree().filter(|_| *shelf != Shelf::of(self.repo)).map(str::to_owned);
        let loss = Loss { snapshot, missing, is_stashed, removed_worktree, shelf: shelf.clone(), record };
        Ok((!loss.missing.is_empty()).then_some(loss))
    }

    fn is_untouched(&self, file: &Saved) -> bool {
        match (OnDisk::at(self.root, &file.path).filter(|disk| !disk.metadata.is_dir()), file.content) {
            (Some(disk), Some(content)) => {
                file.is_stamped_as(&disk) || disk.read().is_some_and(|now| Content::of(&now, disk.mode()) == content)
            }
            (disk, content) => disk.is_none() && content.is_none(),
        }
    }

    /// `None` if somebody has deleted the copy.
    fn work<'f>(&self, shelf: &Shelf, snapshot: &Snapshot, file: &'f Saved) -> Result<Option<Work<'f>>> {
        let Some(content) = file.content else {
            return Ok(Some(Work { file, bytes: Vec::new(), edit: None, sets_mode: false }));
        };
        let Some(bytes) = files::read_if_present(&shelf.content_path(&content))? else { return Ok(None) };
        let base = file.base().map_or(Some(Vec::new()), |id| self.blob(id));
        let before = snapshot.head().and_then(|head| self.repo.entry(head, &file.path).ok()?);
        let sets_mode = cfg!(unix) && before.is_some_and(|entry| mode_of(entry) != content.mode);
        let edit = base.and_then(|base| Edit::between(&base, &bytes));
        Ok(Some(Work { file, bytes, edit, sets_mode }))
    }

    /// Whether a version of the file in git has the work.
    fn has(&self, version: Option<Entry>, work: &Work) -> bool {
        let Some(entry) = version else { return work.file.content.is_none() };
        self.blob(entry.id).is_some_and(|bytes| work.is_in(&bytes, mode_of(entry)))
    }

    fn blob(&self, id: Oid) -> Option<Vec<u8>> {
        self.repo.blob(id, LARGEST_FILE).ok()?
    }

    fn history(&self, since: Option<Oid>) -> Result<Rc<History>> {
        if let Some(known) = self.histories.borrow().get(&since) {
            return Ok(known.clone());
        }
        let mut history = History::default();
        let commits = self.repo.commits_anywhere_since(since, MOST_COMMITS)?;
        // A shallow or partial clone may lack what a commit is compared with.
        for change in commits.into_iter().flat_map(|commit| self.repo.changes(commit).unwrap_or_default()) {
            history.added.extend(change.new.filter(|_| change.old.is_none()).map(|new| (change.path.clone(), new)));
            history.versions.entry(change.path).or_default().push(change.new);
        }
        Ok(self.histories.borrow_mut().entry(since).or_insert(Rc::new(history)).clone())
    }

    /// The files that have appeared since a snapshot, committed or not.
    fn newcomers(&self, snapshot: &Snapshot, history: &History) -> Newcomers {
        let head = self.repo.head().commit;
        let is_tracked = |path: &BString| head.is_some_and(|head| matches!(self.repo.entry(head, path), Ok(Some(_))));
        let mut untracked: Vec<&BString> = self.uncommitted.iter().copied().collect();
        untracked.retain(|path| snapshot.file(path).is_none() && !is_tracked(path));
        untracked.arrange();
        let added = history.added.iter().filter(|(path, _)| snapshot.file(path).is_none()).map(|(_, entry)| entry.id);
        let on_disk = untracked.iter().filter_map(|path| OnDisk::at(self.root, path)?.read());
        let texts = on_disk.chain(added.filter_map(|id| self.blob(id))).take(MOST_COMPARED).collect();
        Newcomers { texts }
    }
}

struct Newcomers {
    texts: Vec<Vec<u8>>,
}

impl Newcomers {
    /// Whether the file has moved to one of these.
    fn have(&self, work: &Work) -> bool {
        let whole = Edit::between(b"", &work.bytes);
        let is_like = |text: &Vec<u8>| *text == work.bytes || whole.as_ref().is_some_and(|whole| whole.is_in(text));
        let mode = work.file.content.filter(|_| !work.bytes.is_empty()).map(|content| content.mode);
        mode.is_some_and(|mode| self.texts.iter().any(|text| work.is_in(text, mode) && is_like(text)))
    }
}
