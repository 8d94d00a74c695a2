//! What `redact --commits` and `redact --staged` did.

use std::path::Path;

use bstr::BString;

use crate::guard::remedy::{Rewritten, Unfinished};
use crate::report::{Voice, lines, shell};

pub fn rewritten(voice: &Voice, root: &Path, done: &Rewritten) -> String {
    if done.moved.is_empty() {
        return lines([msg!(voice, guard::nothing_to_rewrite)]);
    }
    let place = |path: &Path| voice.name(shell::path(path.strip_prefix(root).unwrap_or(path)));
    let mut text = vec![msg!(voice, guard::rewrote, count = done.commits)];
    for moved in &done.moved {
        let (name, commit) = (voice.name(&moved.name), format!("{:.12}", moved.from));
        text.push(format!("  {}", msg!(voice, guard::was_at, name, commit)));
    }
    text.extend(done.on_disk.iter().map(|path| msg!(voice, guard::redacted_on_disk, file = place(path))));
    if let Some((paths, folder)) = &done.taken_out {
        text.push(msg!(voice, guard::taken_out, folder = place(folder)));
        text.extend(paths.iter().map(|path| format!("  {}", voice.name(path))));
    }
    text.extend((done.unsigned > 0).then(|| msg!(voice, guard::unsigned, count = done.unsigned)));
    if !done.also_in.is_empty() {
        text.push(msg!(voice, guard::also_in, files = voice.names(&done.also_in, 8)));
    }
    if !done.left_behind.is_empty() {
        text.push(msg!(voice, guard::left_behind, refs = voice.names(&done.left_behind, 8)));
    }
    text.extend(done.is_unconfirmed.then(|| msg!(voice, guard::unconfirmed)));
    lines(text)
}

pub fn refusal(voice: &Voice, unfinished: &Unfinished) -> String {
    let command = unfinished.command;
    lines([match &unfinished.worktree {
        Some(root) => msg!(voice, guard::unfinished_elsewhere, command, worktree = voice.name(shell::path(root))),
        None => msg!(voice, guard::unfinished, command),
    }])
}

pub fn restaged(voice: &Voice, paths: &[BString]) -> String {
    lines(paths.iter().map(|path| msg!(voice, guard::redacted_in_index, file = voice.name(path))))
}
