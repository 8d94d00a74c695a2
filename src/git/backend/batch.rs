//! Reads through one long-lived `git cat-file`: for blobs of any size, and where libgit2 cannot open the repository.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};

use bstr::ByteSlice;

use super::{Backend, Header, Layout, ObjectKind};
use crate::error::{AtPath, Error, Result};
use crate::git::program::Running;
use crate::git::{Git, Head, Oid};

pub struct Batch {
    git: Git,
    session: RefCell<Option<Session>>,
}

struct Session {
    process: Running,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

/// Asks git where the repository around `folder` is; `None` if there is none.
pub fn layout(folder: &Path) -> Result<Option<Layout>> {
    let may_be_one = |above: &Path| above.join(".git").exists() || above.join("HEAD").exists();
    if std::env::var_os("GIT_DIR").is_none() && !folder.ancestors().any(may_be_one) {
        return Ok(None);
    }
    let question = ["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--is-inside-work-tree"];
    let output = match Git::here(folder).call(question).arg("--show-cdup").output() {
        Err(Error::GitFailed { message, .. }) if message.contains("not a git repository (or any") => return Ok(None),
        other => other?,
    };
    let mut lines = output.split_str("\n");
    let real = |line: Option<&[u8]>| {
        let path = folder.join(line.unwrap_or_default().to_path_lossy());
        dunce::canonicalize(&path).reading(&path)
    };
    let (git_dir, common_dir) = (real(lines.next())?, real(lines.next())?);
    let root = (lines.next() == Some(b"true")).then(|| real(lines.next())).transpose()?;
    Ok(Some(Layout { root, git_dir, common_dir }))
}

pub fn disambiguate(git: &Git, hex: &str) -> Result<Vec<Oid>> {
    Ok(Oid::parse_lines(&git.call(["rev-parse"]).arg(format!("--disambiguate={hex}")).output()?))
}

impl Batch {
    pub fn new(git: Git) -> Batch {
        Batch { git, session: RefCell::default() }
    }

    /// Hands an object's bytes to `consume` without holding them all in memory.
    pub fn stream<T>(&self, id: Oid, consume: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> Result<Option<T>> {
        self.ask("contents", &id.to_string(), |_, header, answers| {
            let mut content = answers.take(header.size);
            let value = consume(&mut content)?;
            io::copy(&mut content, &mut io::sink())?;
            // The closing newline is absent if git died in mid-object.
            answers.read_exact(&mut [0])?;
            Ok(value)
        })
    }

    fn ask<T>(
        &self,
        verb: &str,
        name: &str,
        consume: impl FnOnce(Oid, Header, &mut BufReader<ChildStdout>) -> io::Result<T>,
    ) -> Result<Option<T>> {
        let mut session = match self.session.take() {
            Some(session) => session,
            None => self.connect()?,
        };
        let exchange = || {
            session.questions.write_all(format!("{verb} {name}\n").as_bytes())?;
            let mut line = Vec::new();
            if session.answers.read_until(b'\n', &mut line)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            parse_header(&line).map(|(id, header)| consume(id, header, &mut session.answers)).transpose()
        };
        match exchange() {
            Ok(answer) => {
                self.session.replace(Some(session));
                Ok(answer)
            }
            Err(cause) => match session.close() {
                // Older versions of git die on an object that a partial clone lacks.
                Err(Error::GitFailed { message, .. }) if message.contains("promisor") => Ok(None),
                Err(error) => Err(error),
                Ok(()) => Err(Error::GitFailed { command: "cat-file".into(), message: cause.to_string() }),
            },
        }
    }

    fn connect(&self) -> Result<Session> {
        let mut process = self.git.call(["cat-file", "--batch-command"]).stdin(Stdio::piped()).start()?;
        let questions = process.child.stdin.take().ok_or(Error::Bug)?;
        Ok(Session { answers: BufReader::new(process.stream()?), questions, process })
    }
}

impl Session {
    fn close(self) -> Result<()> {
        drop((self.questions, self.answers));
        self.process.output().map(drop)
    }
}

fn parse_header(line: &[u8]) -> Option<(Oid, Header)> {
    let mut fields = line.to_str().ok()?.split_ascii_whitespace();
    let id = Oid::parse(fields.next()?)?;
    let kind = match fields.next()? {
        "commit" => ObjectKind::Commit,
        "tree" => ObjectKind::Tree,
        "blob" => ObjectKind::Blob,
        "tag" => ObjectKind::Tag,
        _ => return None,
    };
    Some((id, Header { kind, size: fields.next()?.parse().ok()? }))
}

impl Backend for Batch {
    fn head(&self) -> Result<Head> {
        let target = self.git.call(["symbolic-ref", "-q", "HEAD"]).start()?;
        let commit = self.reference("HEAD")?;
        let target = target.answer()?.unwrap_or_default();
        let branch = target.trim_ascii().strip_prefix(b"refs/heads/").map(|name| name.to_str_lossy().into());
        Ok(Head { branch, commit })
    }

    fn reference(&self, name: &str) -> Result<Option<Oid>> {
        self.ask("info", name, |id, _, _| Ok(id))
    }

    fn expand(&self, hex: &str) -> Result<Vec<Oid>> {
        disambiguate(&self.git, hex)
    }

    fn header(&self, id: Oid) -> Result<Option<Header>> {
        self.ask("info", &id.to_string(), |_, header, _| Ok(header))
    }

    fn read(&self, id: Oid) -> Result<Option<Vec<u8>>> {
        self.stream(id, |content| {
            let mut bytes = Vec::new();
            content.read_to_end(&mut bytes).map(|_| bytes)
        })
    }
}
