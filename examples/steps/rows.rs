//! Turns a row of the labels into a note and a history, and has the note judged.
//!
//! The items that were open at `before` become a note written there. The commits up to `after` are copied onto it
//! without their Markdown, which would give the ticks away.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use takeover::step_tuning::{Judged, judge};

use super::Result;

const LABELS: &str = "data/labels/checklists.tsv";
/// Of the ticked items and of the open ones, so that one long list does not outweigh the others.
const MOST_OF_A_KIND: usize = 6;
const FIRST_LINE: usize = 7;

pub struct Case {
    pub repo: String,
    pub text: String,
    pub is_ticked: bool,
    pub judged: Judged,
}

impl Case {
    /// Whether it was taken for done without a score.
    pub fn is_settled(&self) -> bool {
        self.judged.is_done && self.judged.candidates.is_empty()
    }
}

pub fn cases(clones: &Path, split: &str) -> Result<Vec<Case>> {
    let labels = fs::read_to_string(LABELS)?;
    let rows = labels.lines().filter_map(|row| <[&str; 5]>::try_from(row.split('\t').collect::<Vec<_>>()).ok());
    let rows: Vec<_> = rows.filter(|row| row[4] == split).collect();
    let mut cases = Vec::new();
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let (repo, scratch) = (rows[0][0], tempfile::tempdir()?);
        let clone = std::path::absolute(clones.join(repo.replace('/', "+")))?;
        let clone = Some(clone.join("repo")).filter(|inner| inner.exists()).unwrap_or(clone);
        let folder = &scratch.path().canonicalize()?;
        git(folder, &["clone", "-q", "--shared", "--no-checkout", "--template=", &clone.to_string_lossy(), "."], "")?;
        for &[_, path, before, after, _] in rows {
            let items = items(folder, path, before, after)?;
            replay(folder, before, after)?;
            let note = folder.join(".handoff/latest.md");
            let list: String = items.iter().map(|(text, _)| format!("- [ ] {text}\n")).collect();
            fs::create_dir_all(folder.join(".handoff"))?;
            fs::write(&note, format!("---\nbranch: replay\nhead: '{before}'\n---\n## Next steps\n\n{list}"))?;
            let mut steps = judge(folder, &note).map_err(|error| format!("{repo} at {after}: {error}"))?;
            for ((text, is_ticked), line) in items.into_iter().zip(FIRST_LINE..) {
                let unread = Judged { line, is_done: false, candidates: Vec::new() };
                let judged = steps.iter().position(|step| step.line == line).map_or(unread, |at| steps.remove(at));
                cases.push(Case { repo: repo.to_owned(), text, is_ticked, judged });
            }
        }
    }
    Ok(cases)
}

/// Items that are open at `before`, and whether `after` has them ticked.
fn items(folder: &Path, path: &str, before: &str, after: &str) -> Result<Vec<(String, bool)>> {
    let checkbox = |line: &str| {
        let (mark, text) = line.trim().strip_prefix(['-', '*', '+'])?.strip_prefix(" [")?.split_once("] ")?;
        matches!(mark, " " | "x" | "X").then(|| (text.trim().to_owned(), mark != " "))
    };
    let list = |commit| -> Result<Vec<_>> {
        Ok(git(folder, &["show", &format!("{commit}:{path}")], "")?.lines().filter_map(checkbox).collect())
    };
    let (later, mut items) = (list(after)?, Vec::<(String, bool)>::new());
    for (text, _) in list(before)?.into_iter().filter(|(_, is_ticked)| !is_ticked) {
        if let Some(item) = later.iter().rfind(|item| item.0 == text)
            && !items.contains(item)
            && items.iter().filter(|other| other.1 == item.1).count() < MOST_OF_A_KIND
        {
            items.push(item.clone());
        }
    }
    Ok(items)
}

fn replay(folder: &Path, before: &str, after: &str) -> Result<()> {
    let run = |arguments: &[&str], input: &str| git(folder, arguments, input);
    let log = ["log", "--reverse", "--first-parent", "-m", "--raw", "--no-renames", "--no-abbrev"];
    let rest = ["--format=%x00%B%x00", &format!("{before}..{after}"), "--", ":(exclude,icase)*.md"];
    let log = run(&[&log[..], &rest].concat(), "")?;
    let mut tip = before.to_owned();
    // The real index stays as the work tree is, so that a checkout rewrites only what differs.
    let index = folder.join(".git/index");
    let real_index = fs::read(&index).ok();
    run(&["read-tree", before], "")?;
    for [message, changes] in log.split('\0').skip(1).collect::<Vec<_>>().as_chunks().0 {
        let entry = |change: &str| {
            let (fields, path) = change.split_once('\t')?;
            let [_, mode, _, blob, _] = fields.split(' ').collect::<Vec<_>>()[..] else { return None };
            Some(format!("{mode} {blob}\t{path}\n"))
        };
        run(&["update-index", "--index-info"], &changes.lines().filter_map(entry).collect::<String>())?;
        tip = run(&["commit-tree", "-p", &tip, &run(&["write-tree", "--missing-ok"], "")?], message)?;
    }
    real_index.map_or_else(|| fs::remove_file(&index), |bytes| fs::write(&index, bytes))?;
    // A clone without its largest files fails here, after it has written all the others.
    let _ = run(&["checkout", "-qf", "-B", "replay", &tip], "");
    run(&["update-ref", "refs/heads/replay", &tip], "")?;
    run(&["symbolic-ref", "HEAD", "refs/heads/replay"], "").map(drop)
}

fn git(folder: &Path, arguments: &[&str], input: &str) -> Result<String> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut git = Command::new("git");
    git.env_clear().envs(env::vars_os().filter(|(name, _)| name == "PATH")).env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=Replay", "-c", "user.email=replay@example.com"]).args(arguments);
    let output = git.current_dir(folder).stdin(stdin).output()?;
    if !output.status.success() {
        return Err(format!("git {}: {}", arguments.join(" "), String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_ascii().to_owned())
}
