//! Searches the past for what a claim says was made or removed, and is absent.

use super::name::{Detail, Finding, Kind, State};
use super::paths::may_mean;
use super::scene::Scene;
use super::search::Search;
use super::trail::Trail;
use crate::error::Result;
use crate::note::Citation;

/// A better finding for each of `absent` that the latest commits had.
pub(super) fn recall<'c>(scene: &Scene, absent: &[&'c Citation]) -> Result<Vec<(&'c Citation, Finding)>> {
    let (mut symbols, mut last_seen) = (Vec::new(), Vec::new());
    for &citation in absent {
        match citation {
            Citation::Path { path, certain: true } => {
                let mut deletions = scene.past()?.iter().rev().filter(|touch| touch.new.is_none());
                let deletion = deletions.find(|touch| may_mean(path.as_bytes(), &touch.old_path));
                last_seen.extend(deletion.map(|touch| (citation, Kind::Path, touch.commit)));
            }
            Citation::Symbol { name, certain: true, .. } | Citation::Test { name, .. } => {
                symbols.push((citation, name.as_str()));
            }
            _ => {}
        }
    }
    if !symbols.is_empty() {
        let search = Search::new(symbols.iter().map(|(_, name)| *name))?;
        let commits = Trail::new(scene, &search).last_seen(symbols.len())?;
        last_seen.extend(commits.into_iter().map(|(symbol, commit)| (symbols[symbol].0, Kind::Symbol, commit)));
    }
    let finding = |(citation, kind, commit)| {
        // What was committed after the note and removed again was uncommitted when the note claimed it.
        let finding = match scene.since()?.iter().any(|touch| touch.commit == commit) {
            true => Finding::new(kind, State::Gone),
            false => Finding { detail: Detail::OnceThere, ..Finding::new(kind, State::Absent) },
        };
        Ok((citation, Finding { commit: Some(commit), ..finding }))
    };
    last_seen.into_iter().map(finding).collect()
}
