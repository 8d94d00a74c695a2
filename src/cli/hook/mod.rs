//! Calls from git, hook managers and coding agents in; remarks, and whether git may go on, out.
//!
//! Start at [`run`]. `input` reads git's side of the call, and `agent` and `event` an agent's.

mod agent;
mod arguments;
pub mod event;
pub mod input;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

pub(super) use arguments::Arguments;
use input::{Call, Event};

use super::terminal;
use crate::commands::install::{self, Hook};
use crate::commands::watch::{self, Moment};
use crate::error::{Error, Result};
use crate::git::{Move, Repo, Walk};
use crate::guard::{self, Push, Scope};
use crate::report::{self, Voice};
use crate::review::Occasion;
use crate::workspace::project::Project;

/// Tells whether git may go on. Only the guards ever say no, and they do whenever they cannot scan.
pub fn run(name: Option<&str>, arguments: &[OsString]) -> Result<bool> {
    let call = Call::new(name, arguments)?;
    let failure = match catch_unwind(AssertUnwindSafe(|| answer(&call))) {
        Ok(Ok(may_go_on)) => return Ok(may_go_on),
        Ok(Err(error)) => error,
        Err(_) => Error::Bug,
    };
    terminal::remark(&match call.hook {
        Hook::PrePush | Hook::PreCommit => {
            Voice::here(|voice| report::leaks::block::could_not_scan(voice, call.hook == Hook::PrePush, &failure))
        }
        Hook::PostCheckout | Hook::PostMerge | Hook::PostRewrite => report::hook::trouble(&failure),
    });
    Ok(!matches!(call.hook, Hook::PrePush | Hook::PreCommit))
}

fn answer(call: &Call) -> Result<bool> {
    let event = call.event()?;
    if matches!(&event, Event::FileCheckout) || matches!(&event, Event::Push(push) if push.only_deletes()) {
        return Ok(true);
    }
    let project = Project::open_leniently(Path::new("."))?;
    let repo = project.repo()?;
    let mut occasion = Occasion { walk: Walk::Short, edits_set_aside: call.is_managed, ..Occasion::default() };
    match event {
        Event::Commit => return guard_commit(&project, call),
        Event::Push(push) => return guard_push(&project, push, &occasion),
        Event::RebaseEnded => occasion.returning_to = repo.rebasing_branch()?,
        _ if is_under_way(repo)? => return Ok(true),
        Event::HeadMoved | Event::FileCheckout => {}
    }
    watch(&project, &occasion, if call.hook == Hook::PostCheckout { Moment::Checkout } else { Moment::Other })?;
    Ok(true)
}

/// Every step of a rebase or bisect has HEAD detached. The first one of `rebase --apply` shows in the reflog only.
fn is_under_way(repo: &Repo) -> Result<bool> {
    Ok(repo.head().branch.is_none() && (repo.is_replaying() || repo.last_move()? == Move::RebaseStarted))
}

fn watch(project: &Project, occasion: &Occasion, moment: Moment) -> Result<()> {
    terminal::remark(&report::hook::notices(&Voice::of(project), &watch::watch(project, occasion, moment)?));
    Ok(())
}

fn guard_push(project: &Project, push: Push, occasion: &Occasion) -> Result<bool> {
    // Git itself gives no input when it has nothing to send, and then only a leak that is committed is worth a word.
    let is_blind = push.updates.is_empty();
    let may_be_idle = is_blind && !occasion.edits_set_aside && push.remote.is_some();
    if !may_be_idle {
        watch(project, occasion, Moment::Push)?;
    }
    let ruling = if is_blind { input::widened(project.repo()?, push)? } else { push }.rule(project)?;
    if may_be_idle && !ruling.blocks_commits() {
        return Ok(true);
    }
    terminal::remark(&report::leaks::block::text(&Voice::of(project), &ruling, is_blind));
    Ok(!ruling.blocks())
}

fn guard_commit(project: &Project, call: &Call) -> Result<bool> {
    let (repo, voice, mut scope) = (project.repo()?, Voice::of(project), Scope::of(project)?);
    terminal::remark(&report::hook::config_problems(&voice, &project.config_problems));
    // With nothing staged, a manager is running over all files, as in CI.
    let are_staged = !call.is_managed || input::is_inside_a_commit() || repo.has_staged_changes()?;
    if call.is_managed && are_staged && !install::push_guard_runs(repo).unwrap_or(true) {
        terminal::remark(&report::hook::push_guard_is_missing(&voice, input::manager_name()));
    }
    let versions = if are_staged { scope.staged()? } else { scope.tracked()? };
    if are_staged {
        terminal::remark(&report::leaks::block::forced(&voice, &guard::forced_in(project, &versions)?));
    }
    let (sweep, doubtful) = scope.leaks(&versions)?.by_confidence();
    terminal::remark(&report::leaks::block::commit(&voice, &sweep, &doubtful, are_staged));
    Ok(sweep.found.is_empty())
}
