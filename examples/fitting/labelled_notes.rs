//! Reads the notes that a table of labels points at. A row is a repository, a commit, a path, a split and the labels.

use std::error::Error;
use std::fs;
use std::path::Path;

pub struct LabelledNote {
    pub repository: String,
    pub text: String,
    pub labels: Vec<String>,
}

/// The notes of one split that have a clone.
pub fn read(table: &str, clones: &Path, split: &str) -> Result<Vec<LabelledNote>, Box<dyn Error>> {
    let table = fs::read_to_string(table)?;
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>()).filter(|row| row.get(3) == Some(&split));
    let note = |(repo, row): (git2::Repository, Vec<&str>)| {
        let [name, commit, path, _, ref labels @ ..] = row[..] else {
            return Err(format!("too few columns: {row:?}").into());
        };
        let blob = repo.revparse_single(&format!("{commit}:{path}")).and_then(|object| object.peel_to_blob());
        let blob = blob.map_err(|error| format!("{name}: {}", error.message()))?;
        Ok(LabelledNote {
            repository: name.to_owned(),
            text: String::from_utf8_lossy(blob.content()).into(),
            labels: labels.iter().map(|&label| label.to_owned()).collect(),
        })
    };
    super::clones::with_clones(clones, rows.collect()).map(note).collect()
}
