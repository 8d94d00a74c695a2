//! Runs the `git` program: offline unless told otherwise, in English, and unaffected by settings that change what a path means.

use std::ffi::OsStr;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use bstr::ByteSlice;

use crate::error::{Error, Result};

const SETTINGS: [(&str, &str); 6] = [
    ("LC_ALL", "C"),
    ("GIT_NO_LAZY_FETCH", "1"),
    // A git that predates the variable above still cannot fetch without a protocol.
    ("GIT_ALLOW_PROTOCOL", "none"),
    // A push sends the commits that a replace ref hides.
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_TERMINAL_PROMPT", "0"),
];
/// Every way in which git, its credential managers and ssh could ask the user something.
const NO_PROMPTS: [(&str, &str); 4] =
    [("GIT_ASKPASS", ""), ("GCM_INTERACTIVE", "never"), ("SSH_ASKPASS", "false"), ("SSH_ASKPASS_REQUIRE", "force")];
const PATHSPEC_MODES: [&str; 4] =
    ["GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"];
const LOCATIONS: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

/// Input up to this size fits into any pipe, so writing it cannot block.
const PIPE_CAPACITY: usize = 4096;

#[derive(Clone)]
pub struct Git {
    folder: PathBuf,
    /// Whether the variables that git hands to a hook describe this repository.
    ours: bool,
}

impl Git {
    pub fn here(folder: &Path) -> Git {
        Git { folder: folder.to_owned(), ours: true }
    }

    /// For a submodule or another worktree.
    pub fn elsewhere(folder: &Path) -> Git {
        Git { folder: folder.to_owned(), ours: false }
    }

    pub fn call<const N: usize>(&self, arguments: [&str; N]) -> Call {
        let mut command = Command::new("git");
        command.current_dir(&self.folder).args(arguments).envs(SETTINGS).stdin(Stdio::null());
        for name in PATHSPEC_MODES {
            command.env_remove(name);
        }
        for name in LOCATIONS {
            match env::var_os(name).filter(|_| self.ours).and_then(|path| std::path::absolute(path).ok()) {
                Some(path) => command.env(name, path),
                None => command.env_remove(name),
            };
        }
        Call { command, name: arguments.first().copied().unwrap_or_default().to_owned(), input: None }
    }
}

pub struct Call {
    command: Command,
    name: String,
    input: Option<Vec<u8>>,
}

impl Call {
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Call {
        self.command.arg(argument);
        self
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Call {
        self.command.args(arguments);
        self
    }

    /// Limits the command to these exact paths, whatever characters they hold.
    pub fn paths(self, paths: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Call {
        paths
            .into_iter()
            .fold(self.arg("--"), |call, path| call.arg([b":(top,literal)", path.as_ref()].concat().to_os_str_lossy()))
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Call {
        self.command.env(name, value);
        self
    }

    pub fn input(mut self, bytes: impl Into<Vec<u8>>) -> Call {
        self.input = Some(bytes.into());
        self.stdin(Stdio::piped())
    }

    pub(super) fn stdin(mut self, source: impl Into<Stdio>) -> Call {
        self.command.stdin(source);
        self
    }

    /// Starts git and returns at once, so that other work can overlap with it.
    pub fn start(mut self) -> Result<Running> {
        let spawned = self.command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.map_err(Error::GitMissing)?;
        if let Some((input, mut pipe)) = self.input.and_then(|input| Some((input, child.stdin.take()?))) {
            // A failed write means that git has gone, and its exit code says why.
            if input.len() <= PIPE_CAPACITY {
                let _ = pipe.write_all(&input);
            } else {
                thread::Builder::new().spawn(move || pipe.write_all(&input)).map_err(Error::GitMissing)?;
            }
        }
        Ok(Running { child, name: self.name })
    }

    pub fn output(self) -> Result<Vec<u8>> {
        self.start()?.output()
    }

    /// Lets git reach a remote, and ask for a login, as far as the user's own environment does.
    pub(super) fn online(mut self) -> Call {
        for name in ["GIT_ALLOW_PROTOCOL", "GIT_TERMINAL_PROMPT"] {
            match env::var_os(name) {
                Some(value) => self.command.env(name, value),
                None => self.command.env_remove(name),
            };
        }
        self
    }

    /// Lets git reach a remote, without prompting. `None` if it fails or takes longer than `patience`.
    pub(super) fn over_the_network(mut self, patience: Duration) -> Option<Vec<u8>> {
        self = self.online().env("GIT_TERMINAL_PROMPT", "0");
        // Not a pipe: ssh could hold that open after git has been stopped.
        let mut output = tempfile::tempfile().ok()?;
        let mut child =
            self.command.envs(NO_PROMPTS).stdout(output.try_clone().ok()?).stderr(Stdio::null()).spawn().ok()?;
        let started = Instant::now();
        while child.try_wait().ok()?.is_none() && started.elapsed() < patience {
            thread::sleep(Duration::from_millis(2));
        }
        let _ = child.kill();
        let mut bytes = Vec::new();
        (child.wait().ok()?.success() && output.rewind().and(output.read_to_end(&mut bytes)).is_ok()).then_some(bytes)
    }

    /// The output as trimmed text.
    pub fn text(self) -> Result<String> {
        Ok(self.output()?.trim_ascii().to_str_lossy().into_owned())
    }

    /// For commands that answer "no" with exit code 1.
    pub fn answer(self) -> Result<Option<Vec<u8>>> {
        self.start()?.answer()
    }
}

pub struct Running {
    pub(super) child: Child,
    name: String,
}

impl Running {
    pub fn output(self) -> Result<Vec<u8>> {
        self.finish(false).map(Option::unwrap_or_default)
    }

    pub fn answer(self) -> Result<Option<Vec<u8>>> {
        self.finish(true)
    }

    /// Takes the output to read while git runs; `output` must still be called to learn whether git failed.
    pub(super) fn stream(&mut self) -> Result<ChildStdout> {
        self.child.stdout.take().ok_or(Error::Bug)
    }

    fn finish(self, may_say_no: bool) -> Result<Option<Vec<u8>>> {
        let done = self.child.wait_with_output().map_err(Error::GitMissing)?;
        match done.status.code() {
            Some(0) => Ok(Some(done.stdout)),
            Some(1) if may_say_no => Ok(None),
            _ => {
                let said = done.stderr.trim_ascii().to_str_lossy();
                let message = if said.is_empty() { done.status.to_string() } else { said.into_owned() };
                Err(Error::GitFailed { command: self.name, message })
            }
        }
    }
}

/// The records of `-z` output.
pub fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}
