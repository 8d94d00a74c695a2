//! Several notes in; the one that speaks for this checkout, and the others, out.

use std::cmp::Reverse;
use std::time::{Duration, SystemTime};

use bstr::{BString, ByteSlice};

use super::source::{Origin, Source, day_in_name};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::git::{Repo, StatusQuery, Walk};
use crate::workspace::files;
use crate::workspace::places::{self, Rank};
use crate::workspace::project::Project;
use crate::workspace::store::{Remark, Store};

/// A note gives way to one that is this much newer.
pub const WEEKS: Duration = Duration::from_secs(14 * 86_400);
/// Or to a note that is this many commits newer, since agents make in a day the commits that took people weeks.
const COMMITS_TO_A_NOTE: usize = 5;
/// Plans and reports are also edited in passing.
const COMMITS_TO_A_PLAN: usize = 10;
/// Of many notes, only the best by place and the newest are read.
const MOST_READ: usize = 12;
const MOST_READ_BY_A_HOOK: usize = 3;

/// A note that was not chosen.
pub struct Other {
    pub path: BString,
    pub branch: Option<String>,
    pub written: SystemTime,
    pub is_newer: bool,
}

/// What the chosen note was compared by.
#[derive(Clone, Copy)]
pub(super) struct Age {
    pub time: SystemTime,
    pub commits_since: Option<usize>,
}

pub(super) struct Candidate {
    path: BString,
    rank: Rank,
    /// How deep the package is that has the note, if the user stands in it.
    nearness: usize,
    /// The date that it states, or else that of its commit or of an edit since.
    dated: Option<SystemTime>,
    /// Only a file that git does not have is as old as the disk says.
    on_disk: Option<SystemTime>,
    /// Known only for a file that git has.
    commits_since: Option<usize>,
    source: Option<Result<Source>>,
}

impl Candidate {
    /// A note that is read already, and is no file of this work tree or needs no rank.
    pub fn of(source: Source) -> Candidate {
        let (dated, on_disk) = (source.stated_time(), Some(source.modified));
        Candidate {
            path: source.path.clone(),
            rank: Rank::Named,
            nearness: 0,
            dated,
            on_disk,
            commits_since: None,
            source: Some(Ok(source)),
        }
    }

    fn note(&self) -> Option<&Source> {
        self.source.as_ref()?.as_ref().ok()
    }

    fn branch(&self) -> Option<&str> {
        self.note()?.branch()
    }

    fn time(&self) -> SystemTime {
        self.dated.or(self.on_disk).unwrap_or(SystemTime::UNIX_EPOCH)
    }

    fn is_much_newer_than(&self, other: &Candidate) -> bool {
        let times = self.dated.zip(other.dated).or(self.on_disk.zip(other.on_disk));
        let Some(gap) = times.and_then(|(own, others)| own.duration_since(others).ok()) else { return false };
        let commits = self.commits_since.zip(other.commits_since).map(|(own, others)| others.saturating_sub(own));
        gap >= WEEKS
            || commits >= Some(if self.rank.is_a_current_note() { COMMITS_TO_A_NOTE } else { COMMITS_TO_A_PLAN })
    }

    fn is_dismissed(&self, project: &Project) -> bool {
        self.note().is_some_and(|note| is_dismissed(project, note))
    }

    /// Many a `status.md` or `progress.md` describes a feature, so a report must show that it is about the work.
    fn may_be_chosen(&self) -> bool {
        let tells_of_work =
            |Source { note, .. }: &Source| !note.next.is_empty() || note.guess.is_some() && !note.done.is_empty();
        self.source.is_some() && (self.rank != Rank::Report || self.note().is_some_and(tells_of_work))
    }

    /// The best comes first.
    fn order(&self, project: &Project) -> impl Ord + use<> {
        let is_ours = self.branch().is_some_and(|stated| Some(stated) == project.branch());
        let is_no_note = !self.rank.is_a_current_note();
        // A clone gives all files about the same time, and their names usually start with a date.
        let newest =
            Reverse((files::seconds(self.time()), Reverse(self.path.find_iter("/").count()), self.path.clone()));
        let is_a_file = self.note().is_none_or(|note| note.origin == Origin::Handover);
        (
            self.is_dismissed(project),
            self.rank == Rank::Report,
            is_no_note,
            Reverse(self.nearness),
            !is_ours,
            is_a_file && !is_no_note,
            self.rank,
            newest,
        )
    }

    /// Whether this takes the place of an older note. A plan must have work left, and a package keeps its own note.
    fn displaces(&self, leader: &Candidate, project: &Project) -> bool {
        let leads_on = |Source { note, .. }: &Source| match self.rank {
            Rank::Listed(_) => true,
            Rank::Named => !note.next.is_empty() || note.guess.is_some(),
            _ => !note.next.is_empty(),
        };
        let outdates = self.is_much_newer_than(leader) && self.note().is_some_and(leads_on);
        (outdates || self.continues(leader))
            && !self.is_dismissed(project)
            && self.nearness >= leader.nearness
            && self.rank != Rank::Archived
    }

    /// Whether this is a later note of the same series, as `HANDOFF_3.md` is of `HANDOFF.md` and `HANDOFF_2.md`.
    fn continues(&self, other: &Candidate) -> bool {
        let ((series, number), (others, other_number)) = (in_series(&self.path), in_series(&other.path));
        let is_later = self.dated.zip(other.dated).is_some_and(|(own, others)| own > others);
        let branches = self.branch().zip(other.branch());
        let is_same_work = series == others && branches.is_none_or(|(own, others)| own == others);
        is_same_work && number > other_number && is_later && self.may_be_chosen()
    }

    pub fn into_other(self, chosen: Option<Age>) -> Other {
        let (written, branch) = (self.time(), self.branch().map(str::to_owned));
        let is_newer = chosen.is_some_and(|chosen| {
            let by_commit = self.commits_since.zip(chosen.commits_since).is_some_and(|(own, others)| own < others);
            let by_time = files::seconds(written).cmp(&files::seconds(chosen.time));
            self.rank.is_a_current_note() && by_time.is_gt()
                || by_commit && by_time.is_ge() && self.rank != Rank::Archived && self.may_be_chosen()
        });
        Other { path: self.path, branch, written, is_newer }
    }
}

/// A path without its extension and the number at its end, and that number.
fn in_series(path: &[u8]) -> (&[u8], Option<u16>) {
    let stem = path.rsplit_once_str(".").map_or(path, |(stem, _)| stem);
    let name = stem.trim_end_with(|c| c.is_ascii_digit());
    let number = stem[name.len()..].to_str().ok().and_then(|digits| digits.parse().ok());
    (name.trim_end_with(|c| "-_ ".contains(c)), number)
}

pub(super) fn is_dismissed(project: &Project, source: &Source) -> bool {
    project.repo.as_ref().is_some_and(|repo| Store::of(repo).has(Remark::Dismissed, &source.digest))
}

/// Every note and plan that is known by its place, and `more`, the best first. A hook does not ask git for dates, and reads no report.
pub(super) fn ranked(
    project: &Project,
    walk: Walk,
    status: Option<&StatusQuery>,
    more: Vec<Candidate>,
) -> Result<Vec<Candidate>> {
    let mut candidates = match (&project.repo, walk) {
        (_, Walk::Short) => Places::of(project).and_usual(Vec::new()),
        (None, Walk::Full) => Places::of(project).and_usual(project.finder.all_files()),
        (Some(repo), Walk::Full) => dated_by_git(project, repo, status, more.len())?,
    };
    candidates.retain(|candidate| walk == Walk::Full || candidate.rank != Rank::Report);
    let most = if walk == Walk::Full { MOST_READ } else { MOST_READ_BY_A_HOOK };
    let read = |candidates: &mut [Candidate]| {
        for candidate in candidates.iter_mut().take(most).filter(|candidate| candidate.source.is_none()) {
            let origin =
                if matches!(candidate.rank, Rank::Plan(_) | Rank::Report) { Origin::Plan } else { Origin::Handover };
            candidate.source = super::read(project, origin, &candidate.path.to_path_lossy()).transpose();
            candidate.dated = candidate.note().and_then(Source::stated_time).or(candidate.dated);
        }
    };
    if walk == Walk::Full {
        candidates.arrange_by_key(|candidate| (candidate.rank == Rank::Report, Reverse(candidate.time())));
        read(&mut candidates);
    }
    candidates.arrange_by_key(|candidate| candidate.order(project));
    read(&mut candidates);
    candidates.retain(|candidate| more.iter().all(|other| other.path != candidate.path));
    candidates.extend(more);
    // What was not read cannot be chosen, and a file that cannot be read is reported only if it would have been.
    candidates.arrange_by_key(|candidate| (!candidate.may_be_chosen(), candidate.order(project)));
    let challengers = (1..candidates.len()).filter(|&at| candidates[at].displaces(&candidates[0], project));
    let challengers: Vec<usize> = challengers.collect();
    let is_current =
        |&at: &usize| challengers.iter().all(|&other| !candidates[other].displaces(&candidates[at], project));
    if let Some(current) = challengers.iter().copied().find(is_current) {
        candidates[..=current].rotate_right(1);
    }
    Ok(candidates)
}

pub(super) fn take_first(candidates: &mut Vec<Candidate>) -> Result<Option<(Source, Age)>> {
    let Some(first) = candidates.first().is_some_and(Candidate::may_be_chosen).then(|| candidates.remove(0)) else {
        return Ok(None);
    };
    let age = Age { time: first.time(), commits_since: first.commits_since };
    Ok(first.source.transpose()?.map(|source| (source, age)))
}

/// Drops the candidates that are `chosen` itself, or only lead to it.
pub(super) fn without(mut candidates: Vec<Candidate>, chosen: &Source) -> Vec<Candidate> {
    candidates.retain(|it| it.path != chosen.path && it.note().is_none_or(|note| note.path != chosen.path));
    candidates
}

/// All that git has or would take, and what lies in the usual folders. A sole candidate needs no date.
fn dated_by_git(project: &Project, repo: &Repo, status: Option<&StatusQuery>, rivals: usize) -> Result<Vec<Candidate>> {
    let dates_of = |candidates: &[Candidate]| {
        let paths: Vec<&[u8]> = candidates.iter().map(|candidate| candidate.path.as_slice()).collect();
        (paths.len() + rivals > 1).then(|| repo.last_changed(&paths)).transpose()
    };
    // The status takes longest, so the tracked files are seen to while it runs.
    let places = Places::of(project);
    let tracked = project.tracked_files()?.iter().filter(|path| places.rank(path).is_some());
    let mut candidates = places.and_usual(tracked.cloned().collect());
    let committed = dates_of(&candidates)?;
    let uncommitted = status.map(StatusQuery::wait).transpose()?.unwrap_or_default();
    let untracked = match status {
        Some(_) => uncommitted.iter().filter(|file| file.untracked).map(|file| file.path.clone()).collect(),
        None => repo.untracked_files()?,
    };
    places.add(&mut candidates, untracked);
    let committed = committed.map_or_else(|| dates_of(&candidates), |dates| Ok(Some(dates)))?.unwrap_or_default();
    for candidate in &mut candidates {
        let Some(change) = committed.get(&candidate.path) else { continue };
        let edited = candidate.on_disk.take().filter(|_| uncommitted.iter().any(|file| file.path == candidate.path));
        candidate.dated = candidate.dated.or(edited).or(Some(files::time(change.seconds)));
        candidate.commits_since = Some(if edited.is_some() { 0 } else { change.commits_since });
    }
    Ok(candidates)
}

/// Makes candidates of the files whose place suggests a note, as seen from where the user stands.
struct Places<'a> {
    project: &'a Project,
    packages: Vec<BString>,
}

impl Places<'_> {
    fn of(project: &Project) -> Places<'_> {
        Places { project, packages: super::packages(project).map(|package| files::git_path(&package)).collect() }
    }

    /// With the depth of the package that has the file.
    fn rank(&self, path: &[u8]) -> Option<(Rank, usize)> {
        let in_package = self.packages.iter().find_map(|package| {
            let inside = path.strip_prefix(package.as_slice())?.strip_prefix(b"/").filter(|it| places::is_usual(it))?;
            Some((places::rank(inside)?, package.find_iter("/").count() + 1))
        });
        in_package.or_else(|| Some((places::rank(path)?, 0)))
    }

    /// The candidates among `paths` and in the usual folders.
    fn and_usual(&self, mut paths: Vec<BString>) -> Vec<Candidate> {
        let packages = self.packages.iter().map(|package| package.as_slice()).chain([&b""[..]]);
        paths.extend(packages.flat_map(|package| self.project.finder.in_usual_folders(package)));
        let mut candidates = Vec::new();
        self.add(&mut candidates, paths);
        candidates
    }

    fn add(&self, candidates: &mut Vec<Candidate>, paths: Vec<BString>) {
        candidates.extend(paths.into_iter().filter_map(|path| self.candidate(path)));
        candidates.arrange_by(|a, b| a.path.cmp(&b.path));
        candidates.dedup_by(|a, b| a.path == b.path);
    }

    fn candidate(&self, path: BString) -> Option<Candidate> {
        let ((rank, nearness), project) = (self.rank(&path)?, self.project);
        let is_left_out = path.contains_str(places::ARCHIVE)
            || (!matches!(rank, Rank::Listed(_) | Rank::Plan(_)) && project.config.ignores(&path));
        let full = project.root.join(path.to_path_lossy());
        // A link that leads nowhere, or out of the project, is reported only in a place that the protocol names.
        let is_there = if matches!(rank, Rank::Listed(_)) {
            full.exists() && !full.is_dir()
        } else {
            full.is_file() && !(full.is_symlink() && files::within(&project.root, &full).is_err())
        };
        let (dated, on_disk) = (day_in_name(&path), Some(files::modified(&full)));
        (is_there && !is_left_out).then_some(Candidate {
            path,
            rank,
            nearness,
            dated,
            on_disk,
            commits_since: None,
            source: None,
        })
    }
}
