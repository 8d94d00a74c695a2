//! What became of symbols. All are looked for at once: in the work tree, then in the old versions of what has changed.

use std::collections::HashSet;

use bstr::{BString, ByteSlice};

use super::name::{Detail, Finding, Kind, State};
use super::scene::{Scene, Then};
use super::search::{Search, Sightings};
use super::sites::{Sites, holds_code, home};
use super::trail::Trail;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::review::survival::{Checkout, Place};
use crate::text::code::{Role, is_code};
use crate::workspace::files;

/// What opening a file costs a hook, as so many bytes of its budget.
const COST_OF_OPENING: u64 = 4 << 10;

pub(super) struct Symbol<'n> {
    pub name: &'n str,
    /// The files that it must be in, as a test must. Empty for any file.
    pub within: Vec<BString>,
}

pub(super) fn find(scene: &Scene, symbols: &[Symbol]) -> Result<Vec<Finding>> {
    if scene.is_out_of_reach() || scene.is_hook() && scene.resolver.changed()?.is_empty() {
        return Ok(vec![Finding::unknown(Kind::Symbol, Detail::OverBudget); symbols.len()]);
    }
    let search = Search::new(symbols.iter().map(|symbol| symbol.name))?;
    let empty = vec![Sites::new(); symbols.len()];
    let mut survey = Survey {
        scene,
        symbols,
        search: &search,
        then: empty.clone(),
        now: empty,
        is_whole: true,
        knows_then: scene.then.is_some(),
    };
    let changed: Vec<&BString> = scene.resolver.changed()?.iter().filter(|path| holds_code(scene, path)).collect();
    survey.changed_files(&changed)?;
    // A symbol can only have gone from a file that changed, so a hook reads on only to confirm that.
    survey.is_whole &=
        !scene.is_hook() || survey.then.iter().zip(&survey.now).any(|it| !it.0.is_empty() && it.1.is_empty());
    if survey.is_whole {
        survey.other_files(&changed.into_iter().collect())?;
    }
    let mut findings = (0..symbols.len()).map(|symbol| survey.finding(symbol)).collect::<Result<Vec<_>>>()?;
    survey.excuse_the_stashed(&mut findings)?;
    Trail::new(scene, &search).date(&mut findings, &survey.then, &survey.now)?;
    Ok(findings)
}

/// Each of `names` that only an uncommitted edit has, as `path::name`. Git will not know that it was ever there.
pub fn uncommitted_symbols(checkout: &Checkout, uncommitted: &[BString], names: &[String]) -> Result<Vec<BString>> {
    let (search, mut found) = (Search::new(names.iter().map(String::as_str))?, Vec::new());
    for path in uncommitted.iter().filter(|path| is_code(path) && !names.is_empty()) {
        let seen = |place| checkout.bytes(place, path).map(|text| search.in_file(path, &text.unwrap_or_default()));
        let committed = seen(Place::Commit(checkout.head)).unwrap_or_default();
        for symbol in seen(Place::WorkTree)?.into_keys().filter(|symbol| !committed.contains_key(symbol)) {
            found.push((&names[symbol], path));
        }
    }
    found.arrange_by(|one, other| one.0.cmp(other.0));
    found.dedup_by_key(|(name, _)| *name);
    Ok(found.into_iter().map(|(name, path)| format!("{path}::{name}").into()).collect())
}

struct Survey<'s> {
    scene: &'s Scene<'s>,
    symbols: &'s [Symbol<'s>],
    search: &'s Search,
    /// By symbol.
    then: Vec<Sites>,
    now: Vec<Sites>,
    /// Whether every file was read, so that what was not seen is not there.
    is_whole: bool,
    /// Whether every old version was read.
    knows_then: bool,
}

impl Survey<'_> {
    fn record(&mut self, path: &BString, then: &Sightings, now: &Sightings) {
        for (sites, sightings) in [(&mut self.then, then), (&mut self.now, now)] {
            for (&symbol, &sighting) in sightings {
                let within = &self.symbols[symbol].within;
                if within.is_empty() || within.contains(path) {
                    sites[symbol].insert(path.clone(), sighting);
                }
            }
        }
    }

    fn changed_files(&mut self, changed: &[&BString]) -> Result<()> {
        let (scene, search) = (self.scene, self.search);
        for &path in changed {
            let seen = |text: Option<Vec<u8>>| text.map(|text| search.in_file(path, &text)).unwrap_or_default();
            let text = scene.read_now(path)?;
            let cost = COST_OF_OPENING + text.as_ref().map_or(0, Vec::len) as u64;
            if scene.is_hook() && !scene.spend(cost) {
                self.is_whole = false;
                break;
            }
            let now = seen(text);
            let then = match scene.file_then(path)? {
                Then::AsNow => now.clone(),
                Then::Missing | Then::Lost(None) => Sightings::new(),
                Then::Blob(id) | Then::Lost(Some(id)) => {
                    let old = scene.blob(id)?;
                    self.knows_then &= old.is_some();
                    seen(old)
                }
            };
            self.record(path, &then, &now);
        }
        Ok(())
    }

    fn other_files(&mut self, changed: &HashSet<&BString>) -> Result<()> {
        let (scene, root) = (self.scene, &self.scene.project.root);
        let all = scene.resolver.files()?.into_iter().flatten();
        let mut others: Vec<&BString> = all.filter(|path| holds_code(scene, path) && !changed.contains(path)).collect();
        if scene.is_hook() {
            let size = |path: &BString| files::entry_within(root, &path.to_path_lossy()).map_or(0, |it| it.1.len());
            let affordable = others.iter().take_while(|path| scene.spend(COST_OF_OPENING + size(path))).count();
            self.is_whole = affordable == others.len();
            others.truncate(affordable);
        }
        self.is_whole &= !scene.repo().is_some_and(|repo| repo.has_sparse_checkout());
        for (path, sightings) in self.search.on_disk(root, &others) {
            self.record(path, &sightings, &sightings);
        }
        Ok(())
    }

    fn finding(&self, symbol: usize) -> Result<Finding> {
        let (then, now) = (&self.then[symbol], &self.now[symbol]);
        let places = now.keys().chain(then.keys().filter(|path| !now.contains_key(*path))).cloned().collect();
        let finding =
            |state, path: Option<&BString>| Finding { path: path.cloned(), ..Finding::new(Kind::Symbol, state) };
        let (old_home, new_home) = (home(then), home(now));
        let pinned = self.scene.pinned_symbol(self.symbols[symbol].name);
        let found = match (old_home, new_home) {
            (_, None) if !self.is_whole => Finding::unknown(Kind::Symbol, Detail::OverBudget),
            // Under a hook manager, the edits that are not staged are set aside while a hook runs.
            (None, None) if pinned.is_some() && !self.scene.is_hook() => finding(State::Gone, pinned.as_ref()),
            (None, None) if !self.knows_then && self.scene.then.is_some() => {
                Finding::unknown(Kind::Symbol, Detail::NoHistory)
            }
            (None, None) => finding(State::Absent, None),
            (None, Some((path, _))) => {
                let is_unsure = !self.knows_then || matches!(self.scene.file_then(path)?, Then::Lost(_));
                let was_there = if pinned.is_some() { Some(true) } else { (!is_unsure).then_some(false) };
                Finding { was_there, ..finding(State::Present, Some(path)) }
            }
            (Some((path, _)), None) => match self.heir(symbol, path)? {
                Some(name) => Finding { detail: Detail::RenamedTo(name), ..finding(State::Moved, Some(path)) },
                None => finding(State::Gone, Some(path)),
            },
            (Some((_, Role::Use)), Some((path, _))) => finding(State::Present, Some(path)),
            (Some((path, _)), Some((_, Role::Use))) => {
                Finding { detail: Detail::OnlyUsed, ..finding(State::Changed, Some(path)) }
            }
            (Some((_, role)), Some((path, _))) => {
                let (state, path) = compare_definitions(then, now, role).unwrap_or((State::Present, path));
                finding(state, Some(path))
            }
        };
        let role = [old_home, new_home].into_iter().flatten().map(|(_, role)| role).max().unwrap_or(Role::Use);
        Ok(Finding { places, role, ..found })
    }

    fn heir(&self, symbol: usize, path: &BString) -> Result<Option<String>> {
        let Then::Blob(old) = self.scene.file_then(path)? else { return Ok(None) };
        let versions = self.scene.blob(old)?.zip(self.scene.read_now(path)?);
        Ok(versions.and_then(|(old, new)| self.search.new_name(symbol, path, &old, &new)))
    }

    /// What was never committed and is now in the stash is neither invented nor lost.
    fn excuse_the_stashed(&self, findings: &mut [Finding]) -> Result<()> {
        let is_missing = |symbol: usize| self.then[symbol].is_empty() && self.now[symbol].is_empty();
        if !(0..findings.len()).any(is_missing) {
            return Ok(());
        }
        for (path, id) in self.scene.stashed()?.iter().filter(|(path, _)| holds_code(self.scene, path)) {
            let stashed = self.search.in_file(path, &self.scene.blob(*id)?.unwrap_or_default());
            for symbol in stashed.into_keys().filter(|&symbol| is_missing(symbol)) {
                findings[symbol] = Finding::unknown(Kind::Symbol, Detail::Stashed);
            }
        }
        Ok(())
    }
}

/// `None` if the definitions are as they were. Of several namesakes, one that is untouched may be the one meant.
fn compare_definitions<'s>(then: &'s Sites, now: &'s Sites, role: Role) -> Option<(State, &'s BString)> {
    let old: Vec<_> = then.iter().filter(|(_, sighting)| sighting.role == role).collect();
    if old.iter().any(|(path, sighting)| now.get(*path) == Some(sighting)) {
        return None;
    }
    let defines = |sites: &Sites, path: &BString| sites.get(path).is_some_and(|sighting| sighting.role >= role);
    let stayed = old.iter().find(|(path, _)| defines(now, path)).map(|(path, _)| (State::Changed, *path));
    let arrived = || now.keys().find(|path| defines(now, path)).map(|path| (State::Moved, path));
    stayed.or_else(arrived).or_else(|| Some((State::Changed, old.first()?.0)))
}
