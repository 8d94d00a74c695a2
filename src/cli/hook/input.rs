//! What happened, from git's arguments and stdin or from the variables that pre-commit and prek set instead.

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};

use bstr::ByteSlice;

use crate::commands::install::Hook;
use crate::error::{Error, Result};
use crate::git::{Oid, Repo};
use crate::guard::{Push, Update};

pub enum Event {
    FileCheckout,
    HeadMoved,
    RebaseEnded,
    Commit,
    Push(Push),
}

pub struct Call {
    pub hook: Hook,
    /// Run by pre-commit or prek, which pass on neither arguments nor stdin.
    pub is_managed: bool,
    arguments: Vec<String>,
}

/// The variable that marks each stage, which also holds the argument that matters there.
const STAGE_VARIABLES: [(Hook, &str); 4] = [
    (Hook::PrePush, "REMOTE_NAME"),
    (Hook::PostCheckout, "CHECKOUT_TYPE"),
    (Hook::PostMerge, "IS_SQUASH_MERGE"),
    (Hook::PostRewrite, "REWRITE_COMMAND"),
];

fn variable(name: &str) -> Option<String> {
    env::var_os(format!("PRE_COMMIT_{name}")).map(|value| value.to_string_lossy().into_owned())
}

/// Git names the index to its commit hooks, so without one a manager was started by hand or in CI.
pub fn is_inside_a_commit() -> bool {
    env::var_os("GIT_INDEX_FILE").is_some()
}

pub fn manager_name() -> &'static str {
    if env::var_os("PREK_HOOK_STAGE").is_some() { "prek" } else { "pre-commit" }
}

impl Call {
    pub fn new(name: Option<&str>, arguments: &[OsString]) -> Result<Call> {
        let stage = STAGE_VARIABLES.into_iter().find_map(|(hook, name)| Some((hook, variable(name)?)));
        let has_manager = stage.is_some() || env::var_os("PRE_COMMIT").is_some();
        let hook = match name {
            Some(name) => Hook::named(name),
            None => has_manager.then(|| stage.as_ref().map_or(Hook::PreCommit, |(hook, _)| *hook)),
        };
        let hook = hook.ok_or_else(|| Error::UnknownHook(name.unwrap_or_default().to_owned()))?;
        let is_managed = has_manager && arguments.is_empty();
        let arguments = match stage {
            Some((_, argument)) if is_managed => {
                [argument].into_iter().chain(variable("REMOTE_URL").filter(|_| hook == Hook::PrePush)).collect()
            }
            _ => arguments.iter().map(|argument| argument.to_string_lossy().into_owned()).collect(),
        };
        Ok(Call { hook, is_managed, arguments })
    }

    pub fn event(&self) -> Result<Event> {
        Ok(match (self.hook, self.arguments.last().map(String::as_str)) {
            (Hook::PostCheckout, Some("0")) => Event::FileCheckout,
            (Hook::PostRewrite, Some("rebase")) => Event::RebaseEnded,
            (Hook::PostCheckout | Hook::PostMerge | Hook::PostRewrite, _) => Event::HeadMoved,
            (Hook::PreCommit, _) => Event::Commit,
            (Hook::PrePush, _) => {
                let has_input = !self.is_managed && !io::stdin().is_terminal();
                let updates = if has_input { parse_updates(&read_stdin(u64::MAX)?)? } else { Vec::new() };
                let argument = |at: usize| self.arguments.get(at).filter(|argument| !argument.is_empty()).cloned();
                Event::Push(Push { remote: argument(0), url: argument(1), updates })
            }
        })
    }
}

pub fn read_stdin(limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let is_read = !io::stdin().is_terminal() && io::stdin().take(limit).read_to_end(&mut bytes).is_ok();
    is_read.then_some(bytes).ok_or(Error::BadHookInput)
}

/// Lines of `local-ref local-id remote-ref remote-id`. The first is as the user typed it, and may hold spaces.
pub fn parse_updates(input: &[u8]) -> Result<Vec<Update>> {
    let id = |text: &[u8]| {
        let is_null = matches!(text.len(), 40 | 64) && text.iter().all(|&digit| digit == b'0');
        if is_null { Some(None) } else { Oid::parse(text).map(Some) }
    };
    let update = |line: &[u8]| {
        let [old, target, new, name] = line.rsplitn_str(4, " ").collect::<Vec<_>>()[..] else { return None };
        let (name, target) = (name.to_str_lossy().into_owned(), Some(target.to_str_lossy().into_owned()));
        Some(Update { name, target, new: id(new)?, old: id(old)? })
    };
    input
        .lines()
        .map(<[u8]>::trim_ascii)
        .filter(|line| !line.is_empty())
        .map(|line| update(line).ok_or(Error::BadHookInput))
        .collect()
}

/// A manager tells of one pushed ref at most, and some clients and wrappers of none. Then every local branch and tag
/// has to count as pushed.
pub fn widened(repo: &Repo, mut push: Push) -> Result<Push> {
    let name = variable("LOCAL_BRANCH").unwrap_or_else(|| "HEAD".to_owned());
    let new = match variable("TO_REF").and_then(Oid::parse) {
        Some(new) => Some(new),
        None => repo.resolve(&name)?,
    };
    push.updates.push(Update { name, target: None, new, old: variable("FROM_REF").and_then(Oid::parse) });
    let refs = repo.refs(&["refs/heads", "refs/tags"])?.into_iter();
    push.updates.extend(refs.map(|(name, id)| Update { name, target: None, new: Some(id), old: None }));
    Ok(push)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_ref_may_hold_spaces() {
        let line = format!("HEAD@{{2 days ago}} {} refs/heads/old {}\r\n", "a".repeat(64), "0".repeat(64));
        let [update] = &parse_updates(line.as_bytes()).unwrap()[..] else { panic!("one update expected") };
        assert_eq!((&*update.name, update.new.is_some(), update.old), ("HEAD@{2 days ago}", true, None));
    }

    #[test]
    fn a_line_that_cannot_be_read_is_never_taken_for_a_deletion() {
        let null = "0".repeat(40);
        for line in
            ["one two".to_owned(), format!("a zz b {null}"), format!("a 000 b {null}"), format!("{null} b {null}")]
        {
            assert!(parse_updates(line.as_bytes()).is_err(), "{line}");
        }
    }
}
