//! The text of a hook. Our lines sit between two marks, so they can share a file and be taken out again.

use std::ops::Range;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::hook::Hook;
use super::shell;
use crate::text::digest;
use crate::workspace::files;

/// All that our own scripts hold besides the marked lines.
pub const SHEBANG: &[u8] = b"#!/bin/sh\n";
const BEGIN: &str = "# takeover: begin";
const END: &str = "# takeover: end";
const PROGRAM: &str = "takeover=";
const EARLIER: &str = "earlier=";
/// Starts the line by which a copy of the script, in any other folder, still finds the earlier hook.
const FALLBACK: &str = "[ -e \"$earlier\" ] || earlier=";
/// The folder that all worktrees share, as a script finds it.
const GIT_FOLDER: &str = "\"$(git rev-parse --git-common-dir)\"/";
/// What stays of our lines where others follow them, so that the earlier hook goes on running.
const CALLED: &str = "# Runs the hook that was here first.\nfirst=\"${0%[/\\\\]*}\"/";
const CALL: &str = "[ ! -x \"$first\" ] || \"$first\" \"$@\" || exit\n";
const REWIND: &str = "[ -z \"$refs\" ] || exec <<REFS\n$refs\nREFS\n";
/// Digests of the marked lines of past versions, which tell them from lines that somebody edited.
const PAST_VERSIONS: [u64; 5] =
    [0xcd7e_aa69_5621_6ed8, 0x6351_ed0e_fbb8_c823, 0x1ff1_96e2_3eb9_1eff, 0xab98_d8b6_c3c9_2808, 0x48e1_2981_0dfc_ce95];

/// Where an earlier hook is kept, in a way that survives moving the repository.
#[derive(Clone, Debug, PartialEq)]
pub enum Kept {
    InGitFolder(PathBuf),
    InWorkTree(PathBuf),
}

/// What differs from one install to the next.
#[derive(Debug, Default, PartialEq)]
pub struct Slots {
    /// With none, the script finds takeover when it runs.
    pub program: Option<PathBuf>,
    pub earlier: Option<Kept>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edition {
    Current,
    Past,
    /// Edited by hand, or written by a later takeover.
    Unknown,
}

/// A script cut around our lines, or around the place where they go.
pub struct Script<'a> {
    before: &'a [u8],
    ours: &'a [u8],
    after: &'a [u8],
}

impl<'a> Script<'a> {
    pub const EMPTY: Script<'static> = Script { before: SHEBANG, ours: b"", after: b"" };

    /// A script that holds our lines for `hook`.
    pub fn marked(text: &'a [u8], hook: Hook) -> Option<Script<'a>> {
        let lines = marked_lines(text)?;
        let (before, ours, after) = (&text[..lines.start], &text[lines.clone()], &text[lines.end..]);
        let is_all_ours = before.trim_ascii_end() == SHEBANG.trim_ascii_end() && after.is_empty();
        ours.contains_str(hook.name()).then_some(Script {
            before: if is_all_ours { SHEBANG } else { before },
            ours,
            after,
        })
    }

    /// Somebody's script, if a shell runs it. Our lines go first, since theirs may exit early.
    pub fn joinable(text: &'a [u8]) -> Option<Script<'a>> {
        let (before, after) = text.split_at(if text.starts_with(b"#!") { text.find_byte(b'\n')? + 1 } else { 0 });
        // A bare `#!/bin/sh` would look like our own file, and be deleted with it.
        (shell::is_shell_script(text) && text != SHEBANG).then_some(Script { before, ours: b"", after })
    }

    /// Whether a run gets as far as our lines, with git's arguments and input unspent.
    pub fn is_reached(&self, hook: Hook) -> bool {
        shell::leads_on(self.before, hook)
    }

    /// Whether our lines have been given Windows line ends, which sh does not accept.
    pub fn has_crlf(&self) -> bool {
        self.ours.contains_str("\r\n")
    }

    pub fn edition(&self, hook: Hook) -> Edition {
        // A slot holds one quoted path. Anything more on its line is an edit.
        let is_slot = |line: &[u8], start: &str| {
            let value =
                line.strip_prefix(start.as_bytes()).map(|it| it.strip_prefix(GIT_FOLDER.as_bytes()).unwrap_or(it));
            value.is_some_and(|value| unquoted(value).is_some_and(|path| quoted(&path) == value))
        };
        let lines = self.ours.lines().filter(|line| !is_slot(line, FALLBACK));
        let blank = lines.map(|line| if is_slot(line, PROGRAM) { PROGRAM.as_bytes() } else { line });
        let blank: Vec<u8> = blank.flat_map(|line| [line, b"\n"].concat()).collect();
        if blank == our_lines(hook, &Slots::default()) {
            Edition::Current
        } else if PAST_VERSIONS.contains(&digest::short(blank)) {
            Edition::Past
        } else {
            Edition::Unknown
        }
    }

    pub fn slots(&self) -> Slots {
        let value = |start: &str| self.ours.lines().find_map(|line| line.strip_prefix(start.as_bytes()));
        let earlier = value(FALLBACK).and_then(|value| match value.strip_prefix(GIT_FOLDER.as_bytes()) {
            Some(rest) => unquoted(rest).map(Kept::InGitFolder),
            None => unquoted(value).map(Kept::InWorkTree),
        });
        Slots { program: value(PROGRAM).and_then(unquoted), earlier }
    }

    pub fn without_us(&self) -> Vec<u8> {
        [self.before, self.after].concat()
    }

    /// The script with our lines replaced by a call to the earlier hook, which is now `name`, beside it.
    pub fn calling(&self, hook: Hook, name: &Path) -> Vec<u8> {
        let has_input = matches!(hook, Hook::PrePush | Hook::PostRewrite);
        let call = if has_input { ["refs=$(cat)\n", REWIND, CALL, REWIND].concat() } else { CALL.to_owned() };
        [self.before, CALLED.as_bytes(), &quoted(name), b"\n", call.as_bytes(), self.after].concat()
    }

    pub fn with_us(&self, hook: Hook, slots: &Slots) -> Vec<u8> {
        [self.before, &our_lines(hook, slots), self.after].concat()
    }
}

fn our_lines(hook: Hook, slots: &Slots) -> Vec<u8> {
    let mut text = Vec::new();
    // By lines, since a checkout on Windows may have changed the template's line ends.
    for line in hook.template().lines().skip(1) {
        text.extend(line.bytes());
        match (&slots.program, &slots.earlier) {
            (Some(program), _) if line == PROGRAM => text.extend(quoted(program)),
            (_, Some(kept)) if line.starts_with(EARLIER) => {
                let (start, path) = match kept {
                    Kept::InGitFolder(path) => (GIT_FOLDER, path),
                    Kept::InWorkTree(path) => ("", path),
                };
                text.extend(format!("\n{FALLBACK}{start}").bytes().chain(quoted(path)));
            }
            _ => {}
        }
        text.push(b'\n');
    }
    text
}

fn quoted(path: &Path) -> Vec<u8> {
    shlex::bytes::try_quote(&files::git_path(path)).map(Vec::from).unwrap_or_default()
}

fn unquoted(word: &[u8]) -> Option<PathBuf> {
    Some(shlex::bytes::split(word)?.first()?.to_path_lossy().into_owned())
}

fn marked_lines(text: &[u8]) -> Option<Range<usize>> {
    let (mut start, mut offset) = (None, 0);
    for line in text.lines_with_terminator() {
        if line.starts_with(BEGIN.as_bytes()) {
            start = Some(offset);
        }
        offset += line.len();
        if line.trim_ascii_end() == END.as_bytes() {
            return Some(start?..offset);
        }
    }
    None
}

pub fn is_damaged(text: &[u8]) -> bool {
    text.lines().any(|line| line.starts_with(BEGIN.as_bytes())) && marked_lines(text).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_empty_slots_the_script_is_the_file_in_hooks() {
        for hook in Hook::ALL {
            let text = Script::EMPTY.with_us(hook, &Slots::default());
            assert_eq!(text.as_bstr(), hook.template().replace("\r\n", "\n"));
            assert_eq!(Script::marked(&text, hook).unwrap().without_us(), SHEBANG);
        }
    }

    #[test]
    fn slots_survive_quoting_and_are_no_edit() {
        let odd = PathBuf::from("it's a $place/工具");
        for earlier in [Kept::InGitFolder(odd.clone()), Kept::InWorkTree(odd.clone())] {
            let slots = Slots { program: Some(odd.clone()), earlier: Some(earlier) };
            let text = Script::EMPTY.with_us(Hook::PrePush, &slots);
            let script = Script::marked(&text, Hook::PrePush).unwrap();
            assert_eq!((script.slots(), script.edition(Hook::PrePush)), (slots, Edition::Current));
        }
    }

    #[test]
    fn joining_a_script_can_be_undone() {
        for theirs in ["", "npm test", "#!/usr/bin/env bash\nexit 0\n", "#! /bin/sh -e\n\n"] {
            let joined = Script::joinable(theirs.as_bytes()).unwrap().with_us(Hook::PrePush, &Slots::default());
            assert_eq!(Script::marked(&joined, Hook::PrePush).unwrap().without_us().as_bstr(), theirs);
        }
        for theirs in ["#!/usr/bin/env python3\n", "#!/bin/sh", "#!/bin/sh\n", "#!/bin/sh\r\nlint\r\n", "\x7fELF\0"] {
            assert!(Script::joinable(theirs.as_bytes()).is_none(), "{theirs:?}");
        }
    }
}
