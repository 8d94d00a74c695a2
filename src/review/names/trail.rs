//! Finds the commits that brought, changed or removed symbols, in one pass over the history for all of them.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use bstr::BString;

use super::name::{Detail, Finding, State};
use super::scene::Scene;
use super::search::{Search, Sighting, Sightings};
use super::sites::{Sites, holds_code, home};
use crate::error::Result;
use crate::git::{Oid, Touch};
use crate::text::code::Role;

/// How much of the past is read to learn whether a symbol was ever there.
const BYTES_RECALLED: usize = 32 << 20;

pub(super) struct Trail<'s> {
    scene: &'s Scene<'s>,
    search: &'s Search,
    /// Each version of a file is read once, though two commits have it.
    seen: HashMap<Oid, Rc<Sightings>>,
    bytes_read: usize,
    /// Whether a version could not be read, so that the trail has a gap.
    is_broken: bool,
}

/// What a commit must have done to a symbol to be the one that explains its state.
struct Lead {
    /// Where the symbol is only used, the weakest role counts; otherwise only its definitions do.
    role: Role,
    is_new: bool,
}

impl<'s> Trail<'s> {
    pub fn new(scene: &'s Scene<'s>, search: &'s Search) -> Trail<'s> {
        Trail { scene, search, seen: HashMap::new(), bytes_read: 0, is_broken: false }
    }

    fn sightings(&mut self, path: &BString, blob: Option<Oid>) -> Result<Rc<Sightings>> {
        let Some(id) = blob.filter(|_| holds_code(self.scene, path)) else { return Ok(Rc::default()) };
        if let Some(known) = self.seen.get(&id) {
            return Ok(known.clone());
        }
        let Some(text) = self.scene.blob(id)? else {
            self.is_broken = true;
            return Ok(Rc::default());
        };
        self.bytes_read += text.len();
        Ok(self.seen.entry(id).or_insert(self.search.in_file(path, &text).into()).clone())
    }

    /// Gives each symbol that is not as it was its commit, or the reason why it has none.
    pub fn date(mut self, findings: &mut [Finding], then: &[Sites], now: &[Sites]) -> Result<()> {
        let (mut leads, mut watched) = (HashMap::new(), HashSet::new());
        for (symbol, finding) in findings.iter_mut().enumerate() {
            let is_new = finding.state == State::Present && finding.was_there == Some(false);
            if !is_new && !matches!(finding.state, State::Changed | State::Moved | State::Gone) {
                continue;
            }
            let sites = if is_new { &now[symbol] } else { &then[symbol] };
            let role = home(sites).map_or(Role::Use, |(_, role)| role);
            let homes = sites.iter().filter(|(_, sighting)| sighting.role == role).map(|(path, _)| path);
            watched.extend(homes.chain(&finding.path).cloned());
            leads.insert(symbol, Lead { role, is_new });
        }
        if !leads.is_empty() {
            for commit in self.scene.since()?.chunk_by(|one, next| one.commit == next.commit) {
                self.follow(commit, &leads, &mut watched, findings)?;
            }
        }
        for &symbol in leads.keys() {
            let finding = &mut findings[symbol];
            // The last change may lie in the part that was not read.
            finding.commit = finding.commit.filter(|_| !self.is_broken);
            let Some(path) = finding.path.as_ref().filter(|_| finding.detail == Detail::None) else { continue };
            if self.as_committed(symbol, path)? != now[symbol].get(path).copied() && !self.is_broken {
                (finding.detail, finding.commit) = (Detail::Uncommitted, None);
            } else if finding.state == State::Gone && finding.commit.is_none() && self.scene.lacks_work() {
                finding.detail = Detail::NotInCheckout;
            }
        }
        Ok(())
    }

    fn as_committed(&mut self, symbol: usize, path: &BString) -> Result<Option<Sighting>> {
        let entry = self.scene.checkout.map(|checkout| checkout.repo.entry(checkout.head, path)).transpose()?.flatten();
        Ok(self.sightings(path, entry.map(|entry| entry.id))?.get(&symbol).copied())
    }

    /// Reads the watched files of one commit. If a symbol left one, it reads the others too, to see where it went.
    fn follow(
        &mut self,
        commit: &[Touch],
        leads: &HashMap<usize, Lead>,
        watched: &mut HashSet<BString>,
        findings: &mut [Finding],
    ) -> Result<()> {
        let is_watched = |touch: &&Touch| watched.contains(&touch.old_path) || watched.contains(&touch.new_path);
        let (near, far): (Vec<&Touch>, Vec<&Touch>) = commit.iter().partition(is_watched);
        let mut has_left = false;
        for (is_near, touch) in near.iter().map(|it| (true, it)).chain(far.iter().map(|it| (false, it))) {
            if !is_near && !has_left {
                break;
            }
            let (old, new) = (self.sightings(&touch.old_path, touch.old)?, self.sightings(&touch.new_path, touch.new)?);
            for (symbol, lead) in old.keys().chain(new.keys()).filter_map(|symbol| leads.get_key_value(symbol)) {
                let [before, after] = [&old, &new].map(|side| side.get(symbol).filter(|seen| seen.role >= lead.role));
                let finding = &mut findings[*symbol];
                let explains = match finding.state {
                    _ if lead.is_new => after.is_some() && finding.commit.is_none(),
                    State::Gone => before.is_some() && after.is_none(),
                    _ if finding.path.as_ref() != Some(&touch.new_path) => false,
                    State::Moved => before.is_some() != after.is_some() || touch.old_path != touch.new_path,
                    _ => before != after,
                };
                finding.commit = explains.then_some(touch.commit).or(finding.commit);
                has_left |= before.is_some() && after.is_none();
                watched.extend(after.map(|_| touch.new_path.clone()));
            }
        }
        Ok(())
    }

    /// For each of `count` symbols, the latest commit that changed a file which had it.
    pub fn last_seen(mut self, count: usize) -> Result<HashMap<usize, Oid>> {
        let mut commits = HashMap::new();
        for touch in self.scene.past()?.iter().rev() {
            if commits.len() == count || self.bytes_read > BYTES_RECALLED {
                break;
            }
            for &symbol in self.sightings(&touch.old_path, touch.old)?.keys() {
                commits.entry(symbol).or_insert(touch.commit);
            }
        }
        Ok(commits)
    }
}
