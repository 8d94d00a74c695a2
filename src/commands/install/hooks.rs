//! Installs and removes git's hooks without losing anybody else's.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use walkdir::WalkDir;

use super::chain::{Chain, backup_path, is_backup};
use super::folder::{Folder, is_taken, own_folder, read_plain};
use super::hook::Hook;
use super::managers::Manager;
use super::script::{self, Edition, Kept, SHEBANG, Script, Slots};
use super::{InstallError, Note, Outcome, Report, attributes, doctor, program, shell};
use crate::arrange::Arrange;
use crate::error::{AtPath, Error, Result};
use crate::git::Repo;
use crate::workspace::files;

/// Takes the place of a copy of our script that another hook may call.
const EMPTY_SCRIPT: &[u8] = b"#!/bin/sh\n# Does nothing. Delete it if no other hook calls it.\n";

pub fn install_hooks(repo: &Repo) -> Result<Report> {
    let _lock = lock(repo);
    let mut work = Work::new(repo, writable_folder(repo)?);
    let program = program::to_record()?;
    if work.portable {
        repo.git().set_locally(program::SETTING, &program)?;
        work.changed |= attributes::add(&work.folder.path)?;
    }
    let (mut behind_manager, mut after_lefthook) = (Vec::new(), false);
    for hook in Hook::ALL {
        match work.folder.manager(hook)? {
            Some(Manager::Lefthook) => after_lefthook = true,
            Some(_) => behind_manager.push(hook),
            None => {}
        }
        let recorded = (!work.portable).then_some(program.as_path());
        let installed = work.install(hook, recorded);
        // Earlier hooks that have moved already need their links, whatever became of this one.
        installed.and(work.chain.tidy())?;
    }
    if work.changed {
        work.notes.extend((!behind_manager.is_empty()).then_some(Note::BehindManager(behind_manager)));
        work.notes.extend(after_lefthook.then_some(Note::Lefthook));
        work.notes.extend(work.portable.then_some(Note::Portable));
    }
    work.notes.extend(doctor::bypassing_client(work.root).map(Note::Caveat));
    let outcome = Outcome::HooksInstalled { folder: work.show(&work.folder.path), changed: work.changed };
    Ok(Report { outcome, notes: work.notes })
}

pub fn uninstall_hooks(repo: &Repo) -> Result<Report> {
    let _lock = lock(repo);
    let (git, root) = (repo.git(), repo.root().unwrap_or(repo.common_dir()));
    let mut folders = Vec::new();
    if git.hooks_path()?.is_some_and(|setting| setting.local && !setting.turns_hooks_off(root)) {
        folders.extend(Folder::active(git)?);
    }
    // `core.hooksPath` may have been set since the install. This folder goes last: copies of its scripts lead here.
    folders.push(Folder { path: git.default_hooks_folder()?, husky: false });
    folders.dedup_by(|one, other| one.path == other.path);
    // Version 0.1 installed outside the repository too, and then always set this.
    let installed_from_here = git.is_set_locally(program::SETTING)?;
    let (mut changed, mut notes) = (false, Vec::new());
    for folder in folders {
        let mut work = Work::new(repo, folder);
        if installed_from_here || git.owns(root, &work.folder.path)? {
            Hook::ALL.into_iter().try_for_each(|hook| work.uninstall(hook))?;
            work.chain.tidy()?;
            attributes::remove(&work.folder.path)?;
        } else if !work.our_scripts(Hook::PrePush).is_empty() {
            notes.push(Note::LeftOutside(work.folder.path));
        }
        changed |= work.changed;
        notes.append(&mut work.notes);
    }
    git.unset_locally(program::SETTING)?;
    let has_an_earlier_hook = notes.iter().any(|note| matches!(note, Note::StillCalled { .. } | Note::Restored(_)));
    let lacks_lfs = |hook: PathBuf| {
        !is_taken(&hook) || !has_an_earlier_hook && files::read(&hook).is_ok_and(|script| !script.contains_str("lfs"))
    };
    let pushes_without_lfs = || git.hooks_folder().is_ok_and(|folder| lacks_lfs(folder.join(Hook::PrePush.name())));
    notes.extend((changed && git.uses_lfs()? && pushes_without_lfs()).then_some(Note::LfsNeedsItsHook));
    Ok(Report { outcome: Outcome::HooksRemoved { changed }, notes })
}

/// Two installs at once could each take the other's script for an earlier hook. Not every system locks folders.
fn lock(repo: &Repo) -> Option<File> {
    File::open(repo.common_dir()).ok().filter(|folder| folder.lock().is_ok())
}

/// The active hooks folder, if installing there is both safe and of any use.
fn writable_folder(repo: &Repo) -> Result<Folder> {
    let (git, root) = (repo.git(), repo.root().unwrap_or(repo.common_dir()));
    let refusal = match git.hooks_path()? {
        Some(setting) if !setting.local => {
            InstallError::GlobalHooksPath { value: setting.value, own_folder: own_folder(git)? }
        }
        Some(setting) if setting.turns_hooks_off(root) => InstallError::HooksTurnedOff(setting.value),
        _ => match Folder::active(git)? {
            Some(folder) if git.owns(root, &folder.path)? => return Ok(folder),
            Some(folder) => InstallError::HooksOutside { folder: folder.path, own_folder: own_folder(git)? },
            None => InstallError::HuskyNotSetUp,
        },
    };
    Err(Error::Install(refusal))
}

struct Work<'a> {
    root: &'a Path,
    git_folder: &'a Path,
    folder: Folder,
    chain: Chain,
    /// Whatever is outside the git folder may be committed, so it must hold no path of this machine.
    portable: bool,
    changed: bool,
    notes: Vec<Note>,
}

impl<'a> Work<'a> {
    fn new(repo: &'a Repo, folder: Folder) -> Work<'a> {
        let (chain, portable) = (Chain::beside(&folder), !folder.path.starts_with(repo.common_dir()));
        let root = repo.root().unwrap_or(repo.common_dir());
        Work { root, git_folder: repo.common_dir(), folder, chain, portable, changed: false, notes: Vec::new() }
    }

    fn show(&self, path: &Path) -> String {
        files::display(self.root, path)
    }

    fn install(&mut self, hook: Hook, program: Option<&Path>) -> Result<()> {
        let seat = self.folder.seat(hook)?;
        let mut slots = Slots { program: program.map(Path::to_owned), earlier: None };
        if let Some(text) = self.read_whole(&seat)?
            && let Some(script) = Script::marked(&text, hook)
        {
            self.keep_edits(hook, &seat, &script)?;
            slots.earlier = self.kept(hook).or(script.slots().earlier);
            let rest = script.without_us();
            // Lines that were put in front of ours may keep them from running, so ours go to the top again.
            match if script.is_reached(hook) { Some(script) } else { Script::joinable(&rest) } {
                Some(script) => return self.write(&seat, &script.with_us(hook, &slots)),
                None => files::write(&seat, &rest)?,
            }
        }
        let runs = self.folder.runs(&seat);
        // A link may lead to our own script, in a folder that is committed.
        let calls_us = |text: Vec<u8>| {
            Script::marked(&text, hook).is_some() || shell::heeded_call(&text, hook, self.folder.husky).is_some()
        };
        if runs && calls_us(files::read(&seat)?) {
            self.notes.push(Note::CallsUs(self.show(&seat)));
            return Ok(());
        }
        self.retire_displaced(hook, &seat)?;
        // In a committed folder, a few added lines are a smaller change than a moved file.
        let text = read_plain(&seat)?.filter(|_| self.portable && runs);
        if let Some(theirs) = text.as_deref().and_then(Script::joinable) {
            self.notes.push(Note::Joined(self.show(&seat)));
            return self.write(&seat, &theirs.with_us(hook, &slots));
        }
        if is_taken(&seat) {
            self.make_room(hook, &seat)?;
        }
        let ours = Script::EMPTY.with_us(hook, &Slots { earlier: self.kept(hook), ..slots });
        self.write(&seat, &ours)
    }

    /// Where this folder's earlier hook is, if it has one.
    fn kept(&self, hook: Hook) -> Option<Kept> {
        let saved = self.chain.holds(hook).then(|| self.chain.saved(hook))?;
        let in_git_folder = saved.strip_prefix(self.git_folder).map(|path| Kept::InGitFolder(path.to_owned()));
        in_git_folder.or_else(|_| saved.strip_prefix(self.root).map(|path| Kept::InWorkTree(path.to_owned()))).ok()
    }

    /// Moves the hook in `seat` to the chain, and leaves a script that calls it.
    fn make_room(&mut self, hook: Hook, seat: &Path) -> Result<()> {
        if self.folder.path == self.root {
            return Err(Error::Install(InstallError::NoRoomFor(self.show(seat))));
        }
        // Husky runs a script that is not executable, and ours would not.
        if self.folder.runs(seat) && !files::can_run(seat) {
            return Err(Error::Install(InstallError::NotExecutable(self.show(seat))));
        }
        if self.chain.holds(hook) {
            let backup = backup_path(&self.folder.entry(hook));
            self.chain.restore(hook, &backup)?;
            self.notes.push(Note::BackedUp(self.show(&backup)));
        }
        let runs = files::can_run(seat);
        self.chain
            .save(hook, seat, || files::write_executable(seat, &Script::EMPTY.with_us(hook, &Slots::default())))?;
        self.changed = true;
        self.notes.push(Note::Chained { hook, saved: self.show(&self.chain.saved(hook)), runs });
        Ok(())
    }

    /// Saves a copy of a script before our lines are replaced or removed, if somebody has changed them.
    fn keep_edits(&mut self, hook: Hook, path: &Path, script: &Script) -> Result<()> {
        if script.edition(hook) == Edition::Unknown {
            let backup = backup_path(&self.folder.entry(hook));
            files::write(&backup, &files::read(path)?)?;
            self.notes.push(Note::EditsKept(self.show(&backup)));
        }
        Ok(())
    }

    /// Undoes an install that another tool has since pushed aside. If that tool calls our old script and our new
    /// one calls the tool, they would never stop.
    fn retire_displaced(&mut self, hook: Hook, seat: &Path) -> Result<()> {
        let saved = self.chain.saved(hook);
        let is_copy =
            seat.is_file() && read_plain(&saved)?.is_some_and(|text| files::read(seat).is_ok_and(|it| it == text));
        if is_copy {
            fs::remove_file(&saved).writing(&saved)?;
        }
        self.our_scripts(hook).iter().try_for_each(|script| self.remove(hook, script))
    }

    fn uninstall(&mut self, hook: Hook) -> Result<()> {
        let seat = self.folder.seat(hook)?;
        if seat.is_file() {
            self.read_whole(&seat)?;
        }
        let mut scripts = self.our_scripts(hook);
        scripts.arrange_by_key(|script| *script != seat);
        scripts.iter().try_for_each(|script| self.remove(hook, script))?;
        if self.chain.holds(hook) {
            self.put_back(hook, &seat)?;
        }
        Ok(())
    }

    /// Takes our lines out of `path`, and gives its place back to the earlier hook.
    fn remove(&mut self, hook: Hook, path: &Path) -> Result<()> {
        let text = files::read(path)?;
        let Some(script) = Script::marked(&text, hook) else { return Ok(()) };
        self.keep_edits(hook, path, &script)?;
        self.changed = true;
        let (rest, entry) = (script.without_us(), self.folder.entry(hook));
        if rest != SHEBANG && self.chain.holds(hook) {
            let earlier = backup_path(path);
            self.chain.restore(hook, &earlier)?;
            self.notes.push(Note::StillCalled { script: self.show(path), earlier: self.show(&earlier) });
            return files::write(path, &script.calling(hook, Path::new(earlier.file_name().unwrap_or_default())));
        }
        if rest != SHEBANG {
            return files::write(path, &rest);
        }
        let may_be_called = path != entry && is_taken(&entry) && self.folder.manager(hook)?.is_none();
        let in_another_folder = script.slots().earlier.map(|kept| match kept {
            Kept::InGitFolder(path) => self.git_folder.join(path),
            Kept::InWorkTree(path) => self.root.join(path),
        });
        // A committed script can name any path, and a copy of that file would be committed next.
        let in_another_folder =
            in_another_folder.filter(|earlier| Chain::is_place_of(hook, earlier) && files::can_run(earlier));
        if self.chain.holds(hook) {
            fs::remove_file(path).writing(path)?;
            self.put_back(hook, path)
        } else if let Some(earlier) = in_another_folder {
            self.notes.push(Note::Restored(self.show(path)));
            files::write_executable(path, &files::read(&earlier)?)
        } else if may_be_called {
            self.notes.push(Note::Emptied(self.show(path)));
            files::write(path, EMPTY_SCRIPT)
        } else {
            fs::remove_file(path).writing(path)
        }
    }

    fn put_back(&mut self, hook: Hook, place: &Path) -> Result<()> {
        let (path, note): (_, fn(String) -> Note) =
            if is_taken(place) { (backup_path(place), Note::BackedUp) } else { (place.to_owned(), Note::Restored) };
        self.chain.restore(hook, &path)?;
        self.changed = true;
        self.notes.push(note(self.show(&path)));
        Ok(())
    }

    /// Our scripts for `hook`, also where other tools have moved them: `NAME.legacy`, `NAME.old`, `NAME.d/…`, and
    /// any folder in or beside this one that the hook now in place names.
    fn our_scripts(&self, hook: Hook) -> Vec<PathBuf> {
        let in_place = files::read(&self.folder.entry(hook)).unwrap_or_default();
        let is_named =
            |path: &Path| path.file_name().is_some_and(|name| in_place.contains_str(name.as_encoded_bytes()));
        let is_related = |path: &Path| {
            is_named(path) || path.file_name().is_some_and(|name| name.to_string_lossy().contains(hook.name()))
        };
        let beside = self.folder.path.parent().and_then(|parent| files::list(parent).ok()).unwrap_or_default();
        let is_moved_folder = |path: &PathBuf| {
            let (name, ours) = (path.as_os_str().as_encoded_bytes(), self.folder.path.as_os_str().as_encoded_bytes());
            name != ours && name.starts_with(ours) && is_named(path) && !self.chain.saved(hook).starts_with(path)
        };
        let inside = files::list(&self.folder.path).unwrap_or_default().into_iter().filter(|path| is_related(path));
        let places = inside.chain(beside.into_iter().filter(is_moved_folder));
        let entries =
            places.flat_map(|place| WalkDir::new(place).follow_root_links(false).max_depth(1).sort_by_file_name());
        let paths = entries.flatten().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
        paths
            .filter(|path| {
                !is_backup(path) && files::read(path).is_ok_and(|text| Script::marked(&text, hook).is_some())
            })
            .collect()
    }

    /// Fails if only part of our lines is left, since then nobody can tell whose the rest is.
    fn read_whole(&self, seat: &Path) -> Result<Option<Vec<u8>>> {
        match read_plain(seat)? {
            Some(text) if script::is_damaged(&text) => Err(Error::Install(InstallError::DamagedHook(self.show(seat)))),
            text => Ok(text),
        }
    }

    fn write(&mut self, seat: &Path, text: &[u8]) -> Result<()> {
        let runs = self.folder.runs(seat);
        if runs && files::read(seat)? == text {
            return Ok(());
        }
        self.changed = true;
        if runs { files::write(seat, text) } else { files::write_executable(seat, text) }
    }
}
