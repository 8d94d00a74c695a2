//! A project's own documents and declared check, found by their usual names.

use std::path::Path;

use bstr::{BString, ByteSlice};

use super::project::Project;
use super::{files, places};
use crate::arrange::distinct;

const RULES: [&str; 4] = ["AGENTS.md", "CLAUDE.md", "README.md", "CONTRIBUTING.md"];
const DECISION_FOLDERS: [&str; 6] =
    ["docs/adr", "docs/adrs", "docs/decisions", "doc/adr", "adr", "docs/architecture/decisions"];
const ARCHITECTURE: [&str; 7] = [
    "ARCHITECTURE.md",
    "docs/architecture.md",
    "docs/architecture/README.md",
    "DESIGN.md",
    "docs/design.md",
    "DECISIONS.md",
    "docs/decisions.md",
];
const CHANGELOGS: [&str; 4] = ["CHANGELOG.md", "CHANGES.md", "HISTORY.md", "NEWS.md"];

/// A file, words that it must hold, and the check that it then declares. The first that fits wins.
const CHECKS: [(&str, &str, &str); 12] = [
    ("Makefile", "\ntest:", "make test"),
    ("Makefile", "\ncheck:", "make check"),
    ("justfile", "\ntest:", "just test"),
    ("Cargo.toml", "", "cargo test"),
    ("package.json", "\"test\":", "npm test"),
    ("go.mod", "", "go test ./..."),
    ("pytest.ini", "", "pytest"),
    ("pyproject.toml", "pytest", "pytest"),
    ("tox.ini", "", "tox"),
    ("pom.xml", "", "mvn test"),
    ("gradlew", "", "./gradlew test"),
    ("mix.exs", "", "mix test"),
];

fn existing<'a>(project: &Project, names: impl IntoIterator<Item = &'a str>) -> Vec<BString> {
    let is_file =
        |path: &Path| files::within(&project.root, path).is_ok_and(|real| real.is_some_and(|real| real.is_file()));
    let paths = names.into_iter().flat_map(|name| project.finder.find(name));
    paths.filter(|path| is_file(path)).map(|path| files::git_path(&path)).collect()
}

pub fn rules(project: &Project) -> Vec<BString> {
    existing(project, RULES)
}

pub fn plans(project: &Project) -> Vec<BString> {
    existing(project, places::plans())
}

/// Decision records, newest first: their names start with a number or a date.
pub fn decisions(project: &Project) -> Vec<BString> {
    let mut records =
        existing(project, DECISION_FOLDERS.map(|folder| format!("{folder}/*.md")).iter().map(String::as_str));
    records.retain(|path| {
        !["readme.md", "template.md", "index.md"].iter().any(|name| path.to_ascii_lowercase().ends_with_str(name))
    });
    records.reverse();
    records
}

pub fn architecture(project: &Project) -> Vec<BString> {
    existing(project, ARCHITECTURE)
}

pub fn changelog(project: &Project) -> Option<BString> {
    existing(project, CHANGELOGS).into_iter().next()
}

/// What a note should cite rather than repeat.
pub fn durable(project: &Project) -> Vec<BString> {
    let others =
        existing(project, ["docs/*.md"]).into_iter().filter(|path| !places::is_handover(&project.config, path));
    distinct([rules(project), plans(project), decisions(project), architecture(project), others.collect()].concat())
}

/// The start of a document, or nothing if it cannot be read.
pub fn text(project: &Project, path: &[u8]) -> String {
    let real = files::within(&project.root, &path.to_path_lossy()).ok().flatten();
    let bytes = real.and_then(|real| files::read_at_most(&real, 1 << 20).ok()).unwrap_or_default();
    crate::text::encoding::decode(&bytes).into_owned()
}

pub fn declared_check(project: &Project) -> Option<&'static str> {
    let declares = |(file, words, _): &&(&str, &str, &str)| {
        existing(project, [*file]).first().is_some_and(|path| {
            let content = format!("\n{}", text(project, path));
            // `npm init` writes a test script that only fails.
            content.contains(words) && !content.contains("no test specified")
        })
    };
    CHECKS.iter().find(declares).map(|(.., command)| *command)
}
