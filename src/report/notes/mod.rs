//! What the commands on notes did in; their words and JSON out.
//!
//! This file has `list`, `log`, `restore` and `dismiss`, and each other command has its own.

pub mod recover;
pub mod show;
pub mod sync;
pub mod verify;
pub mod write;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::ranked::{Details, Rank};
use super::style::{self, paint};
use super::verdicts::standing::freshness_name;
use super::{SCHEMA, Voice, lines, shell};
use crate::arrange::Arrange;
use crate::commands::list::Listed;
use crate::commands::write::Restored;
use crate::commands::write::chain::{Chain, Integrity};
use crate::workspace::locate::{Origin, Other, Source};
use crate::workspace::places::LATEST;

pub fn list(voice: &Voice, notes: &[Listed]) -> String {
    if notes.is_empty() {
        return lines([msg!(voice, notes::none)]);
    }
    let row = |listed: &Listed| {
        let source = &listed.source;
        let branch = branch(voice, source);
        let branch = if listed.branch_is_gone { msg!(voice, notes::gone, branch) } else { branch };
        let place = match (&listed.worktree, source.origin) {
            (Some(root), Origin::OtherWorktree) => shell::path(root),
            (Some(_), _) => msg!(voice, notes::here),
            (None, _) => msg!(voice, notes::kept),
        };
        let place = if listed.dismissed { msg!(voice, notes::place_dismissed, place) } else { place };
        let freshness = freshness_name(listed.freshness).to_owned();
        [branch, freshness, voice.ago(source.written()), place, next(voice, source)]
    };
    let unstated = notes.iter().any(|listed| listed.worktree.is_none() && listed.source.branch().is_none());
    let hint = lines(unstated.then(|| msg!(voice, notes::restore_unstated)));
    let titles = [
        msg!(voice, notes::title_branch),
        msg!(voice, notes::title_freshness),
        msg!(voice, notes::title_written),
        msg!(voice, notes::title_where),
        msg!(voice, notes::title_next),
    ];
    table(titles, notes.iter().map(row).collect()) + &hint
}

pub fn list_json(voice: &Voice, notes: &[Listed]) -> String {
    let entry = |listed: &Listed| {
        let more = json!({
            "worktree": listed.worktree.as_ref().map(|root| voice.name(crate::workspace::files::git_path(root))),
            "freshness": freshness_name(listed.freshness),
            "branch_gone": listed.branch_is_gone,
            "dismissed": listed.dismissed,
        });
        note_json(voice, &listed.source, more)
    };
    super::json(&json!({"schema": SCHEMA, "notes": notes.iter().map(entry).collect::<Vec<_>>()}))
}

pub fn log(voice: &Voice, chain: &Chain) -> String {
    let row = |(source, integrity): &(Source, Integrity)| {
        let head = source.note.head.as_ref().map(|head| voice.text(&format!(" {head:.7}"))).unwrap_or_default();
        let file = if source.origin == Origin::Kept { msg!(voice, notes::kept) } else { voice.name(&source.path) };
        let file = if *integrity == Integrity::Edited { msg!(voice, notes::edited, file) } else { file };
        [voice.ago(source.written()), branch(voice, source) + &head, file, next(voice, source)]
    };
    let end = chain.missing.as_ref().map(|link| msg!(voice, notes::chain_broken, link = voice.clip(link, 200)));
    let titles = [
        msg!(voice, notes::title_written),
        msg!(voice, notes::title_at),
        msg!(voice, notes::title_file),
        msg!(voice, notes::title_next),
    ];
    table(titles, chain.notes.iter().map(row).collect()) + &lines(end)
}

pub fn log_json(voice: &Voice, chain: &Chain) -> String {
    let entry = |(source, integrity): &(Source, Integrity)| {
        note_json(voice, source, json!({"intact": *integrity == Integrity::Intact}))
    };
    let notes: Vec<Value> = chain.notes.iter().map(entry).collect();
    super::json(
        &json!({"schema": SCHEMA, "notes": notes, "missing": chain.missing.as_ref().map(|link| voice.text(link))}),
    )
}

pub fn restored(voice: &Voice, restored: &Restored) -> String {
    let done = msg!(voice, notes::restored, branch = branch(voice, &restored.source), path = LATEST);
    let done = match &restored.archived {
        Some(link) => msg!(voice, notes::replaced, done, archive = voice.name(&link.path)),
        None => done,
    };
    let copy = restored.is_redacted.then(|| msg!(voice, notes::copy_is_redacted));
    let archive = restored.archived.as_ref().and_then(|link| write::redacted_archive(voice, link));
    lines([done].into_iter().chain(copy).chain(archive))
}

pub fn dismissed(voice: &Voice) -> String {
    lines([msg!(voice, notes::dismissed)])
}

fn branch(voice: &Voice, source: &Source) -> String {
    source.branch().map_or_else(|| msg!(voice, notes::no_branch), |branch| voice.clip(branch, 120))
}

fn next(voice: &Voice, source: &Source) -> String {
    source.note.next.first().map_or_else(|| "-".to_owned(), |next| voice.clip(&next.text, 80))
}

fn note_json(voice: &Voice, source: &Source, more: Value) -> Value {
    let mut note = json!({
        "path": voice.name(&source.path),
        "kept": source.origin == Origin::Kept,
        "branch": source.branch().map(|branch| voice.text(branch)),
        "head": source.note.head.as_ref().map(|head| voice.text(&format!("{head:.12}"))),
        "written": timestamp(source.written()),
        "next": source.note.next.first().map(|next| voice.text(&next.text)),
    });
    if let (Value::Object(note), Value::Object(more)) = (&mut note, more) {
        note.extend(more);
    }
    note
}

fn table<const N: usize>(titles: [String; N], rows: Vec<[String; N]>) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().chain([&titles]).map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| cell.clone() + &" ".repeat(width - cell.width() + 2));
        cells.collect::<String>().trim_end().to_owned()
    };
    lines([paint(style::LABEL, line(&titles))].into_iter().chain(rows.iter().map(line)))
}

/// Names the notes that are newer than the one that the brief reads. Failing that, any, if this one `leads_nowhere`.
pub(super) fn add_others(voice: &Voice, others: &[Other], leads_nowhere: bool, details: &mut Details) {
    let has_newer = others.iter().any(|other| other.is_newer);
    let mut named: Vec<&Other> = others.iter().filter(|other| other.is_newer || leads_nowhere && !has_newer).collect();
    named.arrange_by_key(|other| std::cmp::Reverse(other.written));
    if !named.is_empty() {
        let paths: Vec<String> = named.iter().map(|other| shell::without_home(&other.path)).collect();
        let label = if has_newer { msg!(voice, notes::newer) } else { msg!(voice, brief::other_notes) };
        details.add(Rank::OtherNotes, label, voice.names(&paths, 3));
    }
}

pub(super) fn others_json(voice: &Voice, others: &[Other]) -> Vec<Value> {
    let entry = |other: &Other| {
        let branch = other.branch.as_ref().map(|branch| voice.text(branch));
        json!({"path": voice.name(&other.path), "branch": branch, "written": timestamp(other.written)})
    };
    others.iter().map(entry).collect()
}

fn timestamp(time: std::time::SystemTime) -> String {
    jiff::Timestamp::try_from(time).unwrap_or_default().strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}
