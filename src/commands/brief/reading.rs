//! What each level asks the reader to look at.

use std::collections::HashSet;

use bstr::{BString, ByteSlice};
use walkdir::WalkDir;

use super::{Basis, Question, Step};
use crate::error::Result;
use crate::git::Walk;
use crate::note::{self, Citation};
use crate::review::claims::Claim;
use crate::review::names::Resolver;
use crate::review::survival::{Checkout, Pins};
use crate::workspace::project::Project;
use crate::workspace::{documents, files, places};

const LATEST_DECISIONS: usize = 3;
const MOST_DECISIONS: usize = 20;

pub fn list(project: &Project, basis: &Basis, step: &Step, claim: Option<&Claim>, level: u8) -> Result<Vec<BString>> {
    let mut paths: Vec<BString> = basis.review().map(|review| review.source.path.clone()).into_iter().collect();
    paths.extend(documents::rules(project));
    paths.extend(match (basis, step) {
        (_, Step::Plan { path, .. } | Step::Question(Question::LeftBehind { path, .. })) => vec![path.clone()],
        (_, Step::Gate(action) | Step::Baseline(action)) => files_named_in(project, action)?,
        (Basis::Rebuilt(rebuilt), _) => rebuilt.changelog.iter().map(|(path, _)| path.clone()).collect(),
        _ => Vec::new(),
    });
    paths.extend(claim.iter().flat_map(|claim| claim.paths.clone()));
    if level >= 1 {
        paths.extend(documents::plans(project));
        paths.extend(documents::decisions(project).into_iter().take(LATEST_DECISIONS));
    }
    if level >= 2 {
        paths.extend(documents::architecture(project));
        paths.extend(documents::decisions(project).into_iter().take(MOST_DECISIONS));
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    Ok(paths)
}

fn files_named_in(project: &Project, text: &str) -> Result<Vec<BString>> {
    let checkout = project.repo.as_ref().and_then(|repo| Some(Checkout::new(repo, repo.head().commit?, Walk::Full)));
    let pins = Pins::default();
    let resolver = Resolver::new(project, checkout.as_ref(), None, &pins);
    let mut paths = Vec::new();
    for citation in note::citations(text) {
        if let Citation::Path { path, .. } | Citation::Test { path, .. } = citation {
            paths.extend(<[BString; 1]>::try_from(resolver.resolve(&path)?).into_iter().flatten());
        }
    }
    Ok(paths)
}

/// Each top folder with its entries, leaving out what is hidden, ignored or foreign.
pub fn tree(project: &Project) -> Result<Vec<(BString, Vec<BString>)>> {
    let head = project.repo.as_ref().and_then(|repo| Some((repo, repo.head().commit?)));
    let is_shown = |entry: &walkdir::DirEntry| {
        let path = files::git_path(entry.path().strip_prefix(&project.root).unwrap_or(entry.path()));
        let is_committed =
            || head.is_none_or(|(repo, head)| repo.entry(head, &path).is_ok_and(|entry| entry.is_some()));
        entry.depth() == 0
            || (!entry.file_name().as_encoded_bytes().starts_with(b".") && is_committed() && places::is_own(entry))
    };
    let mut tree: Vec<(BString, Vec<BString>)> = Vec::new();
    let walk = WalkDir::new(&project.root).max_depth(2).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(is_shown).flatten() {
        let slash = if entry.file_type().is_dir() { "/" } else { "" };
        let name = BString::from([entry.file_name().as_encoded_bytes(), slash.as_bytes()].concat());
        match (entry.depth(), tree.last_mut()) {
            (1, _) if name.ends_with_str("/") => tree.push((name, Vec::new())),
            (2, Some((_, entries))) => entries.push(name),
            _ => {}
        }
    }
    Ok(tree)
}
