//! Reads somebody's shell script just far enough to be sure that it calls takeover and obeys the answer.
//!
//! Only plain commands are understood, one to a line. Anything else in front of the call means "not sure", and the
//! cost of that is small: `install` then puts its own lines first, and at worst the hook scans twice.

use std::path::Path;

use bstr::ByteSlice;

use super::hook::Hook;

const SHELLS: [&str; 6] = ["sh", "bash", "dash", "ash", "ksh", "zsh"];
/// Commands that read no input.
const DEAF: [&str; 5] = ["echo", "printf", ":", "true", "export"];
/// Words that can end the script, skip lines, or change what a later line means.
const STEERING: [&str; 25] = [
    "exit", "exec", "return", "eval", "source", ".", "trap", "alias", "hash", "shift", "cd", "pushd", "command",
    "builtin", "if", "case", "for", "while", "until", "select", "function", "{", "!", "time", "kill",
];
/// Ways to go on after the call that still fail the script when it fails.
const FAILING_TAILS: [&[&str]; 3] = [&["||", "exit"], &["||", "exit", "1"], &["||", "exit", "$?"]];
const TO_STDERR: [&str; 3] = [">&2", "1>&2", "2>&1"];

/// Whether a shell that takes no odd options would run the text.
pub fn is_shell_script(text: &[u8]) -> bool {
    let Some(line) = text.strip_prefix(b"#!").and_then(|rest| rest.split_str("\n").next()) else {
        return !text.contains(&0);
    };
    let line = line.to_str_lossy();
    let mut words = line.split([' ', '\t']).filter(|word| !word.is_empty()).skip_while(|word| word.ends_with("/env"));
    let shell = words.next().and_then(|path| path.rsplit('/').next());
    shell.is_some_and(|name| SHELLS.contains(&name)) && words.all(is_harmless_option)
}

/// Whether whatever follows `text` is sure to run, with the hook's arguments and input unspent.
pub fn leads_on(text: &[u8], hook: Hook) -> bool {
    is_shell_script(text) && commands(&text.to_str_lossy()).all(|line| is_harmless(line, hook))
}

/// The program by which the script calls `takeover hook NAME`, if it is sure to and, for a guard, fails when that
/// does. `stops_on_error` is for a script that is run with `sh -e`.
pub fn heeded_call(text: &[u8], hook: Hook, stops_on_error: bool) -> Option<String> {
    let script = is_shell_script(text).then(|| text.to_str_lossy())?;
    let lines: Vec<&str> = commands(&script).collect();
    let at = lines.iter().position(|line| !is_harmless(line, hook) || line.contains(" hook "))?;
    let words = shlex::split(lines[at]).filter(|_| !lines[at].contains(['\'', '\\', '\r']))?;
    let words: Vec<&str> = words.iter().map(String::as_str).filter(|word| !TO_STDERR.contains(word)).collect();
    let replaces_shell = words.first() == Some(&"exec");
    let [program, "hook", name, rest @ ..] = &words[usize::from(replaces_shell)..] else { return None };
    let (arguments, tail) = rest.split_at(rest.iter().position(|word| !word.starts_with('$')).unwrap_or(rest.len()));
    let has_arguments = hook != Hook::PrePush || matches!(arguments, ["$@"] | ["$1", "$2"]);
    let sets_errexit = |line: &&str| {
        line.strip_prefix("set -").is_some_and(|rest| rest.split(' ').take(1).any(|flags| flags.contains('e')))
    };
    let decides = replaces_shell || stops_on_error || at + 1 == lines.len() || lines[..at].iter().any(sets_errexit);
    let is_heeded = !hook.is_guard() || FAILING_TAILS.contains(&tail) || tail.is_empty() && decides;
    (is_takeover(program) && *name == hook.name() && has_arguments && is_heeded).then(|| (*program).to_owned())
}

pub fn is_takeover(program: &str) -> bool {
    Path::new(program).file_name().is_some_and(|name| name == "takeover" || name == "takeover.exe")
}

/// The lines that are neither blank nor comments.
pub fn commands(script: &str) -> impl Iterator<Item = &str> {
    let lines = script.split('\n').map(|line| line.trim_matches([' ', '\t']));
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn is_harmless(line: &str, hook: Hook) -> bool {
    let plain = TO_STDERR.iter().fold(line.to_owned(), |line, redirect| line.replace(redirect, ""));
    let Some(words) = shlex::split(&plain) else { return false };
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_plain = !plain.contains([';', '&', '|', '(', '`', '\r']) && !plain.contains("<<");
    // Git's variables and the managers' change what takeover looks at.
    let redirects_us =
        words.iter().any(|word| word.contains('=') && (word.starts_with("GIT_") || word.starts_with("PRE_COMMIT")));
    match &words[words.iter().take_while(|word| word.contains('=')).count()..] {
        _ if !is_plain || redirects_us => false,
        [] => true,
        ["set", options @ ..] => options.iter().all(|option| is_harmless_option(option)),
        [command, ..] if STEERING.contains(command) || command.contains('$') => false,
        [command, ..] => {
            hook != Hook::PrePush
                || DEAF.contains(command)
                || words.ends_with(&["</dev/null"])
                || words.ends_with(&["<", "/dev/null"])
        }
    }
}

/// Options that make a shell stricter or louder. `-n`, for one, makes it run nothing.
fn is_harmless_option(word: &str) -> bool {
    let are_harmless = |flags: &str| !flags.is_empty() && flags.chars().all(|flag| "eEuxvo".contains(flag));
    word.strip_prefix('-').is_some_and(are_harmless) || ["pipefail", "nounset", "errexit"].contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heeds(script: &str, hook: Hook) -> bool {
        let script = script.replace("CALL", &format!("takeover hook {} \"$@\"", hook.name()));
        heeded_call(script.as_bytes(), hook, false).is_some()
    }

    #[test]
    fn plain_calls_count() {
        for script in [
            "lint </dev/null\nCALL >&2\n\n# End\n",
            "exec /opt/bin/CALL\nlint",
            "#!/usr/bin/env bash\nCALL || exit 1\nlint",
            "set -euo pipefail\nCI=1\necho 'Scanning' >&2\nCALL\nlint",
        ] {
            assert!(heeds(script, Hook::PrePush), "{script}");
        }
    }

    #[test]
    fn a_guards_failure_must_fail_the_script() {
        for script in ["CALL\nlint", "CALL || true", "CALL || exit 0", "CALL | tee log", "CALL &", "CALL\nset -e\nlint"]
        {
            assert!(!heeds(script, Hook::PrePush), "{script}");
            assert!(heeds(script, Hook::PostMerge), "{script}");
        }
    }

    #[test]
    fn a_call_that_may_never_run_does_not_count() {
        for script in [
            "# CALL",
            "echo CALL",
            "true || CALL",
            "exit 0\nCALL",
            "[ -n \"$CI\" ] && exit\nCALL",
            "if false\nthen\nCALL || exit\nfi",
            "guard() {\nCALL || exit\n}",
            "cat <<END\nCALL || exit\nEND",
            "echo 'text\nCALL || exit\n'",
            "echo \\\nCALL",
            "trap 'exit 0' EXIT\nCALL",
            "set -n\nCALL",
            "set -e\nset +e\nCALL\nlint",
            "#!/bin/sh -n\nCALL",
            "#!/usr/bin/env python3\nCALL",
            "not-CALL",
        ] {
            assert!(!heeds(script, Hook::PreCommit), "{script}");
        }
    }

    #[test]
    fn the_push_guard_needs_gits_arguments_and_input() {
        for script in
            ["npm test\nCALL", "refs=$(cat)\nCALL", "read -r ref\nCALL", "CALL </dev/null", "takeover hook pre-push"]
        {
            assert!(!heeds(script, Hook::PrePush), "{script}");
        }
        assert!(heeds("npm test\nCALL", Hook::PreCommit));
    }
}
