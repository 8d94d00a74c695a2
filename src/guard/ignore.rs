//! Keeps `.handoff/` out of commits, unless it is meant to be shared.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bstr::{BString, ByteSlice};

use crate::arrange::{Arrange, distinct};
use crate::error::Result;
use crate::git::{IgnoreQuery, Oid, Repo, Status};
use crate::workspace::files;
use crate::workspace::places::{self, FOLDER};
use crate::workspace::project::Project;

pub const GITIGNORE: &str = ".gitignore";
const RULE: &str = ".handoff/";
/// Stands above the rule in `info/exclude` when takeover put it there, rather than the user.
const OUR_MARK: &str = "# Added by takeover, to keep handover notes out of commits.";
/// How many of the folder's own files are asked about, in case a rule lets some of them through.
const MOST_ASKED: usize = 50;
const LARGEST_RULES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    /// Absent, ignored, or shared on purpose.
    None,
    NotIgnored,
    /// Git tracks files in it, so no ignore rule helps.
    Tracked,
    /// Meant to be shared, but ignored.
    Withheld,
}

/// What `check --fix` did to the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Removed,
}

/// Git's answer to "is the folder ignored?", which is worked out while other checks run.
pub struct Question(Option<IgnoreQuery>);

impl Question {
    pub fn ask(project: &Project) -> Result<Question> {
        let Some(repo) = project.repo.as_ref().filter(|repo| repo.root().is_some()) else { return Ok(Question(None)) };
        let Some(folder) =
            project.finder.find(FOLDER).into_iter().next().filter(|_| project.config.share != Some(true))
        else {
            return Ok(Question(None));
        };
        // Git refuses to look below a link, and would commit the link itself.
        let paths = if project.root.join(&folder).is_symlink() || !project.root.join(&folder).is_dir() {
            vec![files::git_path(&folder)]
        } else if folder == Path::new(FOLDER) && is_plainly_ignored(project, repo) {
            return Ok(Question(None));
        } else {
            let present = project.finder.find(&format!("{FOLDER}/*")).into_iter().take(MOST_ASKED);
            // A folder's own `.gitignore` may leave itself out on purpose.
            let present = present.filter(|path| !path.ends_with(GITIGNORE) && !project.root.join(path).is_dir());
            present.chain([folder.join("latest.md")]).map(|path| files::git_path(&path)).collect()
        };
        repo.start_ignore_check(&paths).map(|query| Question(Some(query)))
    }

    /// Looks at the index only if the folder is not ignored, which keeps hooks quick.
    pub fn exposure(self, project: &Project) -> Result<Exposure> {
        if self.0.map_or(Ok(true), IgnoreQuery::all_ignored)? {
            return Ok(Exposure::None);
        }
        Ok(match is_shared(project)? {
            true => Exposure::None,
            false if is_tracked(project.repo()?)? => Exposure::Tracked,
            false => Exposure::NotIgnored,
        })
    }
}

/// Whether a rule for the whole folder decides beyond doubt, which spares a hook starting git. No rule inside an ignored
/// folder counts, so only the root's `.gitignore` can outrank `info/exclude`, and nothing can outrank that.
fn is_plainly_ignored(project: &Project, repo: &Repo) -> bool {
    let verdict = |path: PathBuf| match path.symlink_metadata() {
        Ok(it) if it.is_file() && it.len() < LARGEST_RULES => files::read(&path).map_or(Some(false), |it| verdict(&it)),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        _ => Some(false),
    };
    verdict(project.root.join(GITIGNORE)).or_else(|| verdict(exclude_file(repo))) == Some(true)
}

/// True if the last of the `rules` that bears on the folder ignores it, and false if it may let the folder in again.
fn verdict(rules: &[u8]) -> Option<bool> {
    rules.strip_prefix("\u{feff}".as_bytes()).unwrap_or(rules).rsplit_str("\n").find_map(|line| match line {
        b".handoff" | b".handoff/" | b"/.handoff" | b"/.handoff/" => Some(true),
        [b'!', kept @ ..] => {
            (kept.find_byteset(b"*?[\\").is_some() || kept.to_ascii_lowercase().contains_str(FOLDER)).then_some(false)
        }
        _ => None,
    })
}

/// As [`Question::exposure`], and also notices files that were added past the ignore rule.
pub fn full_exposure(project: &Project) -> Result<Exposure> {
    if is_withheld(project)? {
        return Ok(Exposure::Withheld);
    }
    let exposure = Question::ask(project)?.exposure(project)?;
    let Some(repo) = project.repo.as_ref().filter(|_| exposure == Exposure::None) else { return Ok(exposure) };
    Ok(if !project.finder.find(FOLDER).is_empty() && is_tracked(repo)? && !is_shared(project)? {
        Exposure::Tracked
    } else {
        exposure
    })
}

/// Whether the config asks for notes to be shared, and a rule keeps git from adding them.
pub fn is_withheld(project: &Project) -> Result<bool> {
    let is_wanted =
        project.config.share == Some(true) && project.repo.as_ref().is_some_and(|repo| repo.root().is_some());
    Ok(is_wanted && is_ignored(project)? && !is_tracked(project.repo()?)?)
}

/// Whether git would ignore a new note, whether or not the folder exists yet.
fn is_ignored(project: &Project) -> Result<bool> {
    let Some(repo) = &project.repo else { return Ok(false) };
    let path = if project.root.join(FOLDER).is_symlink() { FOLDER.into() } else { format!("{RULE}latest.md").into() };
    repo.start_ignore_check(&[path])?.all_ignored()
}

fn is_tracked(repo: &Repo) -> Result<bool> {
    Ok(!repo.index(&[FOLDER.as_bytes()])?.is_empty())
}

pub fn is_shared(project: &Project) -> Result<bool> {
    let (None, Some(repo)) = (project.config.share, &project.repo) else {
        return Ok(project.config.share == Some(true));
    };
    // The likeliest first: with many refs, a folder that is shared is then found at once.
    let mut remote = repo.refs(&["refs/remotes"])?;
    let ours = project.branch().map(|branch| format!("/{branch}")).unwrap_or_default();
    remote.arrange_by_key(|(name, _)| !name.ends_with(ours.as_str()));
    Ok(any_has(repo, remote.into_iter().map(|(_, id)| id), FOLDER.as_bytes()))
}

/// Whether any of these commits has a folder. One that cannot be read shows nothing.
pub fn any_has(repo: &Repo, commits: impl IntoIterator<Item = Oid>, folder: &[u8]) -> bool {
    commits.into_iter().any(|commit| repo.entry(commit, folder).is_ok_and(|entry| entry.is_some()))
}

/// Ignores the folder without touching a tracked file. Tells whether the rule is new.
pub fn exclude(project: &Project) -> Result<bool> {
    append_rule(project, &exclude_file(project.repo()?), Some(OUR_MARK))
}

fn exclude_file(repo: &Repo) -> PathBuf {
    repo.common_dir().join("info/exclude")
}

/// Puts the rule into `.gitignore`, for every clone, unless a rule of the user's does the job. Tells whether it is new.
/// Where notes are to be shared, it takes back the rule of [`exclude`] instead.
pub fn add_to_gitignore(project: &Project) -> Result<bool> {
    let Some(repo) = project.repo.as_ref().filter(|repo| repo.root().is_some()) else { return Ok(false) };
    let excluded = files::read_if_present(&exclude_file(repo))?.unwrap_or_default();
    let is_excluded_by_us = excluded.contains_str(OUR_MARK);
    if project.config.share == Some(true) && is_excluded_by_us {
        // `.git` may be read-only, and `check` reports a rule that stays.
        let _ = remove_rule(&exclude_file(repo));
    }
    Ok((is_excluded_by_us || !is_ignored(project)?) && ignore_for_everyone(project)?)
}

/// Makes the rules say what the config asks for, whoever wrote them.
pub fn fix(project: &Project) -> Result<Option<Change>> {
    let Some(repo) = project.repo.as_ref().filter(|repo| repo.root().is_some()) else { return Ok(None) };
    if project.config.share != Some(true) {
        return Ok(ignore_for_everyone(project)?.then_some(Change::Added));
    }
    let removed = [remove_rule(&project.root.join(GITIGNORE))?, remove_rule(&exclude_file(repo))?];
    Ok(removed.contains(&true).then_some(Change::Removed))
}

fn ignore_for_everyone(project: &Project) -> Result<bool> {
    let path = project.root.join(GITIGNORE);
    match is_shared(project)? {
        true => Ok(false),
        // Git does not read a `.gitignore` that is a link.
        false if path.is_symlink() => exclude(project),
        false => append_rule(project, &path, None),
    }
}

/// Removes the lines that takeover may have written. A link may lead to rules that other projects use.
fn remove_rule(path: &Path) -> Result<bool> {
    let Some(rules) = files::read_if_present(path)?.filter(|_| !path.is_symlink()) else { return Ok(false) };
    let is_ours = |line: &[u8]| [RULE, FOLDER, OUR_MARK].iter().any(|ours| line.trim_ascii_end() == ours.as_bytes());
    let rest = bstr::concat(rules.lines_with_terminator().filter(|line| !is_ours(line)));
    if rest == rules { Ok(false) } else { files::write(path, &rest).map(|()| true) }
}

fn is_rule(line: &[u8]) -> bool {
    let name = line.trim_ascii_end().trim_start_with(|c| c == '/' || c == '\u{feff}');
    let name = name.strip_prefix(b"**/").unwrap_or(name);
    name.strip_prefix(FOLDER.as_bytes()).is_some_and(|rest| [&b""[..], b"/", b"/*", b"/**"].contains(&rest))
}

fn append_rule(project: &Project, path: &Path, mark: Option<&str>) -> Result<bool> {
    let mut rules = files::read_if_present(path)?.unwrap_or_default();
    // A rule that ends in a slash matches folders only, and a link is none.
    let rule = if project.root.join(FOLDER).is_symlink() { FOLDER } else { RULE };
    let last_word = rules.lines().rfind(|line| is_rule(line) || line.starts_with(b"!") && line.contains_str(FOLDER));
    if last_word.is_some_and(|line| is_rule(line) && (rule == RULE || line.trim_ascii_end().ends_with_str(FOLDER))) {
        return Ok(false);
    }
    let ending = if rules.contains_str("\r\n") { "\r\n" } else { "\n" };
    if !rules.is_empty() && !rules.ends_with(b"\n") {
        rules.extend(ending.bytes());
    }
    rules.extend(mark.into_iter().chain([rule]).flat_map(|line| line.bytes().chain(ending.bytes())));
    files::write(path, &rules).map(|()| true)
}

fn without_our_rule(rules: &[u8]) -> Vec<u8> {
    bstr::join("\n", rules.lines().filter(|line| !is_rule(line) && !line.is_empty()))
}

/// `.gitignore` as it would be had takeover never edited it.
pub fn rules_of_the_user(project: &Project) -> Result<Vec<u8>> {
    let file = files::entry_within(&project.root, Path::new(GITIGNORE)).filter(|(_, metadata)| metadata.is_file());
    Ok(without_our_rule(&file.map(|(path, _)| files::read(&path)).transpose()?.unwrap_or_default()))
}

/// The changed paths that are the user's work: neither handover files nor our own edit of `.gitignore`.
pub fn uncommitted_work(project: &Project, status: &[Status]) -> Result<Vec<BString>> {
    let mut paths = distinct(status.iter().map(|status| status.path.clone()));
    paths.retain(|path| !places::is_handover(&project.config, path) && path != FOLDER);
    if paths.iter().any(|path| path == GITIGNORE) {
        let repo = project.repo()?;
        let entry = repo.head().commit.map(|head| repo.entry(head, GITIGNORE.as_bytes())).transpose()?.flatten();
        let committed = entry.map(|entry| repo.blob(entry.id, u64::MAX)).transpose()?.flatten().unwrap_or_default();
        if without_our_rule(&committed) == rules_of_the_user(project)? {
            paths.retain(|path| path != GITIGNORE);
        }
    }
    Ok(paths)
}
