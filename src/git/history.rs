//! Walks of the commit graph: short ones in this process, long ones by git.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use bstr::BString;

use super::program::records;
use super::{Oid, Repo};
use crate::error::{Error, Result};

/// How an earlier commit stands to the current one.
#[derive(Clone, Debug)]
pub struct Relation {
    /// Commits that only the current one has.
    pub gained: usize,
    /// Commits that only the earlier one has: none if it is an ancestor.
    pub dropped: usize,
    pub base: Option<Oid>,
    /// The gained commits, newest first. A long walk lists only the newest.
    pub newer: Vec<Oid>,
}

/// How far back a question may look. Hooks keep to short walks, so that git never waits for them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Walk {
    Short,
    #[default]
    Full,
}

/// The ancestors of one commit, read once and only as far back as any question needs.
pub struct Ancestry {
    /// For each commit that was reached, the next one on the way to the tip.
    children: HashMap<Oid, Option<Oid>>,
    /// Reached commits whose parents are not, the newest first.
    frontier: BinaryHeap<(i64, Oid)>,
    /// The tip's first parents. Routes keep to them where they can.
    mainline: HashSet<Oid>,
    most: usize,
}

impl Ancestry {
    pub fn of(tip: Oid, walk: Walk) -> Ancestry {
        let most = if walk == Walk::Short { Repo::SHORT_WALK } else { usize::MAX };
        Ancestry { children: [(tip, None)].into(), frontier: [(i64::MAX, tip)].into(), mainline: [tip].into(), most }
    }

    /// The commits from `ancestor` to the tip, with both. Commits made before `oldest` are not searched.
    pub fn route(&mut self, repo: &Repo, ancestor: Oid, oldest: i64) -> Result<Option<Vec<Oid>>> {
        while !self.children.contains_key(&ancestor) {
            let is_in_reach = |&(time, _): &(i64, Oid)| time >= oldest && self.children.len() <= self.most;
            let Some((_, id)) = self.frontier.peek().copied().filter(is_in_reach) else { return Ok(None) };
            self.frontier.pop();
            for (index, &parent) in repo.commit(id)?.parents.iter().enumerate() {
                let Some(commit) = repo.commit_if_present(parent)? else { continue };
                let is_new = !self.children.contains_key(&parent);
                if (index == 0 && self.mainline.contains(&id) && self.mainline.insert(parent)) || is_new {
                    self.children.insert(parent, Some(id));
                }
                self.frontier.extend(is_new.then_some((commit.committed, parent)));
            }
        }
        Ok(Some(std::iter::successors(Some(ancestor), |id| *self.children.get(id)?).collect()))
    }
}

const CURRENT: u8 = 1;
const EARLIER: u8 = 2;
const COMMON: u8 = CURRENT | EARLIER;
/// An ancestor of a common commit, and so no merge base.
const BELOW_COMMON: u8 = 4;

impl Repo {
    /// The most commits that a walk in this process visits. Git is faster beyond that.
    pub const SHORT_WALK: usize = 1000;

    /// Compares two commits if a short walk is enough.
    ///
    /// Each side marks its ancestors, newest first, until only common ones are left to visit. Whether one
    /// contains the other is exact whatever the clocks said; skewed clocks can only inflate the counts.
    fn relate_nearby(&self, earlier: Oid, current: Oid) -> Result<Option<Relation>> {
        let mut marks = HashMap::<Oid, u8>::new();
        let mut queue = BinaryHeap::new();
        let mut seen = Vec::new();
        let mut reached = vec![(current, CURRENT), (earlier, EARLIER)];
        let mut oldest_one_sided = i64::MAX;
        for step in 0.. {
            for (id, mark) in reached.drain(..) {
                let Some(commit) = self.commit_if_present(id)? else { continue };
                let marked = marks.entry(id).or_insert_with(|| {
                    seen.push(id);
                    0
                });
                if *marked & mark != mark {
                    *marked |= mark;
                    queue.push((commit.committed, Reverse(step), id));
                }
            }
            let mark_of = |id: &Oid| marks.get(id).copied().unwrap_or_default();
            let undecided = queue.iter().any(|(_, _, id)| mark_of(id) & COMMON != COMMON);
            let Some((time, _, id)) = queue.pop() else { break };
            // A common commit of the same second may still turn out to contain a one-sided one.
            if !undecided && (time < oldest_one_sided || seen.len() > Self::SHORT_WALK) {
                break;
            }
            if seen.len() > Self::SHORT_WALK {
                return Ok(None);
            }
            let mut mark = mark_of(&id);
            if mark & COMMON == COMMON {
                mark |= BELOW_COMMON;
            } else {
                oldest_one_sided = oldest_one_sided.min(time);
            }
            reached.extend(self.commit(id)?.parents.iter().map(|&parent| (parent, mark)));
        }
        let marked =
            |mark: u8| -> Vec<Oid> { seen.iter().copied().filter(|id| marks.get(id) == Some(&mark)).collect() };
        let is_common = |id: &Oid| marks.get(id).is_some_and(|mark| mark & COMMON == COMMON);
        let newer = if is_common(&current) { Vec::new() } else { marked(CURRENT) };
        let dropped = if is_common(&earlier) { 0 } else { marked(EARLIER).len() };
        let base = [earlier, current].into_iter().find(is_common).or(marked(COMMON).first().copied());
        Ok(Some(Relation { gained: newer.len(), dropped, base, newer }))
    }

    /// `None` if the two are further apart than `walk` reaches.
    pub fn relate(&self, earlier: Oid, current: Oid, walk: Walk) -> Result<Option<Relation>> {
        match self.relate_nearby(earlier, current)? {
            None if walk == Walk::Full => self.relate_far(earlier, current).map(Some),
            nearby => Ok(nearby),
        }
    }

    fn relate_far(&self, earlier: Oid, current: Oid) -> Result<Relation> {
        let counts = self.git.call(["rev-list", "--left-right", "--count"]).arg(format!("{earlier}...{current}"));
        let counts = counts.text()?;
        let mut counts = counts.split_ascii_whitespace().filter_map(|count| count.parse().ok());
        let (dropped, gained) = (counts.next().unwrap_or(usize::MAX), counts.next().unwrap_or_default());
        if dropped == 0 {
            return Ok(Relation { gained, dropped, base: Some(earlier), newer: Vec::new() });
        }
        let base = self.git.call(["merge-base"]).args([earlier, current].map(|id| id.to_string())).answer()?;
        let newer = self.log(Self::SHORT_WALK, &[current.to_string(), format!("^{earlier}")], &[])?;
        Ok(Relation { gained, dropped, base: base.and_then(Oid::parse), newer })
    }

    /// Whether a commit calls itself a revert.
    pub fn is_revert(&self, commit: Oid) -> Result<bool> {
        Ok(self.commit(commit)?.subject.to_lowercase().starts_with("revert"))
    }

    /// The newest commits of `tip`.
    pub fn recent(&self, tip: Oid, most: usize) -> Result<Vec<Oid>> {
        self.log(most, &[tip.to_string()], &[])
    }

    /// The newest commit of `tip` that was made before a time.
    pub fn last_before(&self, tip: Oid, seconds: i64) -> Result<Option<Oid>> {
        Ok(self.log(1, &[format!("--min-age={seconds}"), "--first-parent".into(), tip.to_string()], &[])?.pop())
    }

    /// The commit that gave `path` its content in `tip`, or removed it. The search ends at `floor`.
    pub fn last_change(&self, tip: Oid, path: &[u8], floor: Option<Oid>, walk: Walk) -> Result<Option<Oid>> {
        let content = self.entry(tip, path)?;
        let oldest = floor.map(|id| self.commit(id)).transpose()?.map(|floor| floor.committed);
        let mut current = tip;
        'walk: for _ in 0..Self::SHORT_WALK {
            let commit = self.commit(current)?;
            if Some(current) == floor || Some(commit.committed) < oldest {
                return Ok(None);
            }
            let mut parents = Vec::new();
            for &parent in &commit.parents {
                if self.commit_if_present(parent)?.is_some() {
                    parents.push((parent, self.entry(parent, path)?));
                }
            }
            // A merge that drops a file which one side had is where it went, though the other side never had it.
            let dropped_here = content.is_none() && parents.iter().any(|(_, entry)| entry.is_some());
            for (parent, entry) in &parents {
                if *entry == content && !dropped_here {
                    current = *parent;
                    continue 'walk;
                }
            }
            return Ok((content.is_some() || dropped_here).then_some(current));
        }
        if walk == Walk::Short {
            return Ok(None);
        }
        let revisions: Vec<String> = [tip.to_string()].into_iter().chain(floor.map(|id| format!("^{id}"))).collect();
        Ok(self.log(1, &revisions, &[path])?.pop())
    }

    pub fn is_shallow(&self) -> bool {
        self.common_dir().join("shallow").exists()
    }

    /// Old name to new name, from a commit to another one or, without that, to the work tree.
    pub fn renames(&self, from: Oid, to: Option<Oid>) -> Result<HashMap<BString, BString>> {
        let command = if to.is_some() { "diff-tree" } else { "diff-index" };
        let call = self.git.call([command, "-r", "-M", "-z", "--name-status", "--diff-filter=R", "--no-ext-diff"]);
        let output = call.args([Some(from), to].iter().flatten().map(Oid::to_string)).arg("--").output();
        let output = output.map_err(|error| match error {
            // A partial clone lacks the blobs that git would compare.
            Error::GitFailed { message, .. } if message.contains("promisor") => Error::ObjectMissing(from.short()),
            other => other,
        })?;
        let fields: Vec<&[u8]> = records(&output).collect();
        Ok(fields.chunks_exact(3).map(|rename| (rename[1].into(), rename[2].into())).collect())
    }

    fn log(&self, most: usize, revisions: &[String], paths: &[&[u8]]) -> Result<Vec<Oid>> {
        let call = self.git.call(["rev-list"]).arg(format!("--max-count={most}")).args(revisions).paths(paths);
        Ok(Oid::parse_lines(&call.output()?))
    }
}
