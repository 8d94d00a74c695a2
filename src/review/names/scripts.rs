//! What became of the scripts of a `package.json`, the targets of a Makefile and the recipes of a justfile.

use std::collections::HashMap;

use bstr::{BString, ByteSlice};

use super::name::{Finding, Kind, State};
use super::scene::{Scene, Then};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::note::Manifest;
use crate::text::code::without_layout;

/// A monorepo's further manifests are not read.
const MOST_MANIFESTS: usize = 200;

/// What each script runs, without layout.
type Declared = HashMap<String, Vec<u8>>;

/// One manifest, at the note's time and now.
struct Versions {
    path: BString,
    then: Declared,
    now: Declared,
}

pub(super) fn find(scene: &Scene, manifest: Manifest, names: &[&str]) -> Result<Vec<Finding>> {
    let mut paths = Vec::new();
    for file_name in file_names(manifest).iter().filter(|_| !names.is_empty()) {
        paths.extend(scene.resolver.ending_in(file_name.as_bytes())?);
    }
    paths.arrange_by_key(|path| path.len());
    let read = |path: BString| {
        let now = declared(manifest, &scene.read_now(&path)?.unwrap_or_default());
        let then = match scene.file_then(&path)? {
            Then::AsNow => now.clone(),
            Then::Missing | Then::Lost(None) => Declared::new(),
            Then::Blob(id) | Then::Lost(Some(id)) => declared(manifest, &scene.blob(id)?.unwrap_or_default()),
        };
        Ok(Versions { path, then, now })
    };
    let manifests = paths.into_iter().take(MOST_MANIFESTS).map(read).collect::<Result<Vec<_>>>()?;
    let mut findings: Vec<Finding> = names.iter().map(|name| compare(&manifests, name)).collect();
    let is_news = |finding: &Finding| {
        finding.state.is_there() != (finding.was_there == Some(true)) || finding.state == State::Changed
    };
    if findings.iter().any(is_news) {
        let watched: Vec<BString> = findings.iter().filter(|it| is_news(it)).filter_map(|it| it.path.clone()).collect();
        for touch in scene.since()?.iter().filter(|touch| watched.contains(&touch.old_path)) {
            let read = |blob: Option<_>| blob.map_or(Ok(None), |id| scene.blob(id)).map(Option::unwrap_or_default);
            let (old, new) = (declared(manifest, &read(touch.old)?), declared(manifest, &read(touch.new)?));
            for (name, finding) in names.iter().zip(&mut findings) {
                if is_news(finding)
                    && finding.path.as_ref() == Some(&touch.old_path)
                    && old.get(*name) != new.get(*name)
                {
                    finding.commit = Some(touch.commit);
                }
            }
        }
    }
    Ok(findings)
}

fn compare(manifests: &[Versions], name: &str) -> Finding {
    let then = manifests.iter().find(|manifest| manifest.then.contains_key(name));
    let now = manifests.iter().find(|manifest| manifest.now.contains_key(name));
    let state = match (then, now) {
        (None, None) => State::Absent,
        (Some(_), None) => State::Gone,
        (Some(old), _) if !old.now.contains_key(name) => State::Moved,
        (Some(old), _) if old.now.get(name) != old.then.get(name) => State::Changed,
        _ => State::Present,
    };
    let path = now.or(then).map(|manifest| manifest.path.clone());
    let places = path.iter().cloned().collect();
    Finding { path, places, was_there: Some(then.is_some()), ..Finding::new(Kind::Script, state) }
}

fn file_names(manifest: Manifest) -> &'static [&'static str] {
    match manifest {
        Manifest::Package => &["package.json"],
        Manifest::Makefile => &["Makefile", "makefile", "GNUmakefile"],
        Manifest::Justfile => &["justfile", "Justfile", ".justfile"],
    }
}

fn declared(manifest: Manifest, text: &[u8]) -> Declared {
    if manifest != Manifest::Package {
        return rules(manifest, &text.to_str_lossy());
    }
    let package: serde_json::Value =
        serde_json::from_slice(text.trim_start_with(|c| c == '\u{feff}')).unwrap_or_default();
    let scripts = package.get("scripts").and_then(serde_json::Value::as_object).into_iter().flatten();
    scripts.map(|(name, command)| (name.clone(), without_layout(command.to_string().as_bytes()).collect())).collect()
}

/// A rule starts in the first column and has a colon. In a Makefile several targets may stand before it; in a
/// justfile, one name and its parameters.
fn rules(manifest: Manifest, text: &str) -> Declared {
    let (mut declared, mut open) = (Declared::new(), Vec::new());
    for line in text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
        if !line.starts_with(char::is_whitespace) {
            let header = line.split_once(':').filter(|(_, rest)| !rest.starts_with('='));
            let names = header.into_iter().flat_map(|(names, _)| names.split_whitespace());
            let most = if manifest == Manifest::Justfile { 1 } else { 20 };
            open = names.take(most).map(|name| name.trim_start_matches('@')).collect();
        }
        for &name in &open {
            declared.entry(name.to_owned()).or_default().extend(without_layout(line.as_bytes()));
        }
    }
    declared
}
