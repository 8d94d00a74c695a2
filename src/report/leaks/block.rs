//! Why a commit or a push is blocked, and a command that unblocks it.

use bstr::{BString, ByteSlice};

use crate::arrange::distinct;
use crate::error::Error;
use crate::guard::remedy::Request;
use crate::guard::{Found, Ruling, Sweep, paths_of};
use crate::report::style::{self, speaker};
use crate::report::{Voice, error, leaks, lines, program, shell};

/// A longer list of files makes a command that nobody reads.
const MOST_FILES: usize = 8;

/// `is_wide` tells that every unpushed branch and tag was scanned, since the hook was not told which are pushed.
pub fn text(voice: &Voice, ruling: &Ruling, is_wide: bool) -> String {
    let remarks = forced(voice, &ruling.forced) + &lines(leaks::in_one_line(voice, &ruling.warnings));
    if !ruling.blocks() {
        return remarks;
    }
    let mut text = vec![headline(voice, msg!(voice, guard::push_blocked), ruling.suppressed)];
    let mut group = |found: &[Found], title: &dyn Fn(String) -> String| {
        text.extend((!found.is_empty()).then(|| title(leaks::tally(voice, found))));
        text.extend(leaks::listing(voice, found));
    };
    group(&ruling.committed, &|leaks| msg!(voice, guard::outgoing_commits_add, leaks));
    group(&ruling.foreign, &|leaks| msg!(voice, guard::fetched_commits_add, leaks));
    group(&ruling.local, &|leaks| msg!(voice, guard::work_tree_holds, leaks));
    if let Some(first) = ruling.unshared.first() {
        let files = voice.names(&distinct(ruling.unshared.iter().map(|it| &it.path)), 3);
        text.push(match first.commit {
            Some(id) => msg!(voice, guard::would_publish_by, files, commit = id.short()),
            None => msg!(voice, guard::would_publish, files),
        });
        text.push(msg!(voice, guard::how_to_share));
    }
    text.extend((is_wide && ruling.remedy.is_some()).then(|| msg!(voice, guard::everything_counts)));
    text.extend(way_out(voice, ruling));
    let leaks = || ruling.committed.iter().chain(&ruling.foreign).chain(&ruling.local);
    text.extend(leaks().any(Found::is_secret).then(|| msg!(voice, guard::rotate)));
    text.extend(leaks().next().map(|_| leaks::false_alarm(voice)));
    remarks + &lines(text)
}

fn headline(voice: &Voice, text: String, suppressed: usize) -> String {
    format!("{} {text}{}", speaker(style::BAD), leaks::suppressed(voice, suppressed))
}

fn way_out(voice: &Voice, ruling: &Ruling) -> Vec<String> {
    let (mut text, mut commands) = (Vec::new(), Vec::new());
    commands.extend(ruling.remedy.as_ref().map(|request| rewrite(voice, request)));
    commands.extend((!ruling.files_to_redact.is_empty()).then(|| redact(voice, "", &ruling.files_to_redact)));
    if !commands.is_empty() {
        text.push(match ruling.remedy {
            Some(_) => msg!(voice, guard::rewrite_then_push),
            None => msg!(voice, guard::redact_then_push),
        });
        text.push(format!("  {}", commands.join(" && ")));
    }
    if !ruling.foreign.is_empty() {
        text.push(msg!(voice, guard::published_elsewhere));
    } else if commands.is_empty() {
        text.push(msg!(voice, guard::not_your_commit));
    }
    text
}

fn rewrite(voice: &Voice, request: &Request) -> String {
    let mut words = vec![program(), "redact --commits".to_owned()];
    words.extend(request.refs.iter().map(|name| shell::word(&voice.name(name))));
    words.extend(request.drop_handoff.then(|| "--drop-handoff".to_owned()));
    // A URL may hold a password or name the user.
    let remote = request.remote.iter().filter(|remote| voice.name(remote) == **remote && !remote.contains('@'));
    words.extend(remote.map(|remote| format!("--remote {}", shell::word(remote))));
    words.extend(request.published.iter().map(|commit| format!("--published {commit}")));
    words.join(" ")
}

/// Names the files, unless they are too many, or one cannot be shown as it is.
fn redact(voice: &Voice, flag: &str, paths: &[BString]) -> String {
    let argument = |path: &BString| {
        let path = path.to_str().ok().filter(|path| voice.name(path) == *path)?;
        Some(format!(" {}", shell::from_callers_folder(path)))
    };
    let files: Option<String> = paths.iter().map(argument).collect();
    format!("{} redact{flag}{}", program(), files.filter(|_| paths.len() <= MOST_FILES).unwrap_or_default())
}

pub fn forced(voice: &Voice, notes: &[BString]) -> String {
    let remark = || msg!(voice, guard::forced, files = voice.names(notes, 3), count = notes.len());
    lines((!notes.is_empty()).then(|| style::warning(remark())))
}

/// `sweep` holds what blocks the commit.
pub fn commit(voice: &Voice, sweep: &Sweep, doubtful: &[Found], are_staged: bool) -> String {
    if sweep.found.is_empty() {
        return lines(leaks::in_one_line(voice, doubtful));
    }
    let leaks = leaks::tally(voice, &sweep.found);
    let head = match are_staged {
        true => msg!(voice, guard::commit_blocked, leaks),
        false => msg!(voice, guard::tracked_notes_hold, leaks),
    };
    let mut text = vec![headline(voice, head, sweep.suppressed)];
    text.extend(leaks::listing(voice, &sweep.found));
    let command = redact(voice, if are_staged { " --staged" } else { "" }, &paths_of(&sweep.found));
    text.extend([msg!(voice, guard::redact_then_commit), format!("  {command}"), leaks::false_alarm(voice)]);
    lines(text)
}

pub fn could_not_scan(voice: &Voice, is_push: bool, cause: &Error) -> String {
    let cause = error::message(voice, cause);
    let text = match is_push {
        true => msg!(voice, guard::push_not_scanned, cause),
        false => msg!(voice, guard::commit_not_scanned, cause),
    };
    headline(voice, text, 0) + "\n"
}
