//! The guarded files of public repositories, and how many of those repositories would be blocked for nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use git2::{Repository, TreeWalkMode, TreeWalkResult};
use takeover::guard_tuning::{self as guard, Role};
use takeover::secrets_tuning::{self as scanner, Hidden};

use crate::{Result, score};

const TABLE: &str = "tests/cases/secrets/repositories.tsv";

pub struct File {
    pub path: String,
    pub text: String,
    role: Role,
    /// The lines that are labelled as holding nothing to block for.
    harmless: Vec<usize>,
}

impl File {
    fn line(&self, offset: usize) -> usize {
        1 + self.text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count()
    }

    pub fn is_harmless_at(&self, offset: usize) -> bool {
        !self.harmless.is_empty() && self.harmless.contains(&self.line(offset))
    }

    pub fn blocking(&self) -> impl Iterator<Item = Hidden> {
        scanner::findings(&self.text).into_iter().filter(|it| it.blocks && (!it.is_path || self.role == Role::Handover))
    }
}

/// Visits each repository of a split with its name.
pub fn each(clones: &Path, split: &str, mut visit: impl FnMut(&str, Vec<File>)) -> Result<()> {
    let table = fs::read_to_string(TABLE)?;
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>()).filter(|row| row.get(2) == Some(&split));
    for (repo, row) in crate::clones::with_clones(clones, rows.collect()) {
        visit(row[0], files(&repo, row[1], &row[3..]).map_err(|error| format!("{}: {}", row[0], error.message()))?);
    }
    Ok(())
}

fn files(repo: &Repository, commit: &str, harmless: &[&str]) -> std::result::Result<Vec<File>, git2::Error> {
    let mut files = Vec::new();
    repo.revparse_single(commit)?.peel_to_tree()?.walk(TreeWalkMode::PreOrder, |folder, entry| {
        let path = format!("{folder}{}", String::from_utf8_lossy(entry.name_bytes()));
        if let Some(role) = guard::role(path.as_bytes())
            && let Ok(blob) = repo.find_blob(entry.id())
        {
            let line = |place: &&str| place.strip_prefix(&path)?.strip_prefix(':')?.parse().ok();
            let harmless = harmless.iter().filter_map(line).collect();
            files.push(File { path, text: String::from_utf8_lossy(blob.content()).into(), role, harmless });
        }
        TreeWalkResult::Ok
    })?;
    Ok(files)
}

/// With the features' `names`, also shows each value that blocks, once and only by its shape.
pub fn score(clones: &Path, split: &str, names: Option<&[&str]>) -> Result<()> {
    let (mut all, mut for_a_secret, mut for_nothing, mut also_for_nothing) = (0, 0, 0, 0);
    each(clones, split, |name, files| {
        let found: Vec<_> = files.iter().flat_map(|file| file.blocking().map(move |it| (file, it))).collect();
        let is_harmless = |(file, it): &&(&File, Hidden)| file.is_harmless_at(it.range.start);
        let harmless = found.iter().filter(is_harmless).count();
        all += 1;
        for_a_secret += usize::from(found.iter().any(|it| !it.1.is_path && !is_harmless(&it)));
        for_nothing += usize::from(harmless > 0 && harmless == found.len());
        also_for_nothing += usize::from(harmless > 0 && harmless < found.len());
        let mut shown = BTreeSet::new();
        for (found @ (file, Hidden { range, .. }), names) in found.iter().zip(names.into_iter().cycle()) {
            let value = &file.text.as_bytes()[range.clone()];
            if shown.insert(value) {
                let (line, label) = (file.line(range.start), if is_harmless(&found) { "harmless" } else { "" });
                let reading = score::best_reading(&file.text, range, names).map(|(_, reasons)| reasons);
                println!("{name}\t{}:{line}\t{label}\t{}\t{}", file.path, shape(value), reading.unwrap_or_default());
            }
        }
    })?;
    println!("Of {all} repositories, {for_a_secret} are blocked for a secret and {for_nothing} for nothing.");
    println!("Another {also_for_nothing} have a harmless finding beside a real secret or path.");
    Ok(())
}

fn shape(value: &[u8]) -> String {
    let class = |byte: &u8| match byte {
        b'a'..=b'z' => 'a',
        b'A'..=b'Z' => 'A',
        b'0'..=b'9' => '9',
        _ if byte.is_ascii_graphic() => char::from(*byte),
        _ => ' ',
    };
    value.iter().take(48).map(class).collect()
}
