//! Runs a check that the user asked for, and records a receipt for the content that it saw.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use crate::error::{Error, Result};
use crate::git::Walk;
use crate::review::claims::verification::content_digest;
use crate::workspace::project::Project;
use crate::workspace::store::{Filing, Run, Store};
use crate::workspace::{documents, files, locate};

pub struct Check {
    /// As a shell would take it.
    pub line: String,
    words: Vec<String>,
}

pub struct Ran {
    pub passed: bool,
    /// Outside git there is no receipt.
    pub receipt: Option<Filing>,
}

impl Check {
    /// One word with spaces in it is a shell line; several are a program and its arguments.
    pub fn typed(words: &[String]) -> Check {
        match words {
            [line] if line.contains(char::is_whitespace) => Check::shell(line),
            _ => {
                let line = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "));
                Check { line, words: words.to_vec() }
            }
        }
    }

    fn shell(line: &str) -> Check {
        Check { line: line.to_owned(), words: ["sh", "-c", line].map(str::to_owned).into() }
    }

    /// The note's commands, or else the project's declared check. None of them may run without a yes.
    pub fn proposed(project: &Project) -> Result<Vec<Check>> {
        let checks = locate::find(project, Walk::Full)?.map(|source| source.note.verify).unwrap_or_default();
        let mut lines: Vec<String> = Vec::new();
        for line in checks.into_iter().filter_map(|check| check.command) {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines.extend(documents::declared_check(project).filter(|_| lines.is_empty()).map(str::to_owned));
        Ok(lines.iter().map(|line| Check::shell(line)).collect())
    }

    /// Runs at the root, where a note's commands are meant to run.
    pub fn run(&self, project: &Project) -> Result<Ran> {
        let before = project.repo.as_ref().map(|_| project.status()).transpose()?;
        let mut contents = before.iter().map(|status| content_digest(project, status)).collect::<Result<Vec<_>>>()?;
        let (program, arguments) = self.words.split_first().ok_or(Error::NothingToVerify)?;
        let ended =
            Command::new(executable(program, &project.root)).args(arguments).current_dir(&project.root).status();
        let passed = ended.map_err(|cause| Error::CannotRun { command: program.clone(), cause })?.success();
        let (Some(repo), Some(before)) = (&project.repo, before) else { return Ok(Ran { passed, receipt: None }) };

        // Caches and reports that the check leaves behind must not void its own receipt; edits must.
        let after = project.status()?;
        let known: std::collections::HashSet<_> = before.iter().map(|status| &status.path).collect();
        let (old, added): (Vec<_>, Vec<_>) =
            after.iter().cloned().partition(|it| !it.untracked || known.contains(&it.path));
        if !added.is_empty() && contents.contains(&content_digest(project, &old)?) {
            contents.push(content_digest(project, &after)?);
        }
        let note = locate::find(project, Walk::Full).ok().flatten().map(|source| source.digest);
        let run = Run {
            passed,
            contents,
            branch: project.branch().map(str::to_owned),
            time: files::seconds(SystemTime::now()),
            note,
        };
        let filing = Store::of(repo).record(&project.scanner().mask(&self.line), run)?;
        Ok(Ran { passed, receipt: Some(filing) })
    }
}

/// Windows itself finds only `.exe` files, so not `npm.cmd`, and takes a relative path from our folder, not the root.
fn executable(program: &str, root: &Path) -> PathBuf {
    let on_path = || which::which_in(program, std::env::var_os("PATH"), root).ok();
    // Git for Windows brings a shell, but leaves it off PATH.
    let beside_git = || {
        let git = which::which("git").ok().filter(|_| program == "sh")?;
        git.ancestors().skip(2).take(2).map(|folder| folder.join("bin/sh.exe")).find(|shell| shell.is_file())
    };
    cfg!(windows).then(|| on_path().or_else(beside_git)).flatten().unwrap_or_else(|| program.into())
}

/// Drops this branch's failures, and gives their commands.
pub fn forget(project: &Project) -> Result<Vec<String>> {
    Store::of(project.repo()?).forget_failures(project.branch())
}
