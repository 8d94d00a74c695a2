//! Finds a public repository in a folder of clones, each named `OWNER+NAME`.

use std::path::Path;

use git2::Repository;

/// The rows of a table whose first column names a repository that has a clone, each with that clone. Repositories
/// vanish, so the others are only counted.
pub fn with_clones<'a>(clones: &Path, rows: Vec<Vec<&'a str>>) -> impl Iterator<Item = (Repository, Vec<&'a str>)> {
    let folder = move |row: &[&str]| clones.join(row[0].replace('/', "+"));
    let missing = rows.iter().filter(|row| !folder(row).is_dir()).count();
    if missing > 0 {
        println!("Left out for want of a clone in {}: {missing} of {} rows.", clones.display(), rows.len());
    }
    rows.into_iter().filter_map(move |row| {
        let repo = Repository::open(folder(&row).join("repo")).or_else(|_| Repository::open(folder(&row)));
        Some((repo.ok()?, row))
    })
}
