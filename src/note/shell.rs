//! Tells shell commands from their output and from other code.

use super::Item;
use crate::text::Tags;
use crate::text::words::shell::{KEYWORD, LANGUAGE, LEXICON, NO_CHECK, OUTPUT, PROGRAM, SCRIPT_FOLDER, SET_UP};

/// Whether the info string of a fence says that it holds commands.
pub fn is_language(info: &str) -> bool {
    info.split_whitespace().next().is_some_and(|name| LEXICON.whole(name).has(LANGUAGE))
}

/// The command in a line of a shell session.
pub fn without_prompt_and_comment(line: &str) -> &str {
    let line = line.strip_prefix("$ ").unwrap_or(line);
    let is_unquoted = |before: &&str| before.matches(['"', '\'']).count().is_multiple_of(2);
    line.split(" # ").next().filter(is_unquoted).unwrap_or(line).trim_end()
}

/// Whether `code` starts with a known program, a script or a word with an option, after any `cd` and variables.
pub fn is_command(code: &str) -> bool {
    let mut words = words(code);
    let Some(program) = words.next() else { return false };
    let (folder, name) = program.rsplit_once('/').unwrap_or(("", program));
    let is_script = name.ends_with(".sh") || name.ends_with(".ps1");
    let argument = words.next();
    let is_option = |word: &str| word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic);
    meaning(name).has(PROGRAM) && (argument.is_some() || folder.is_empty())
        || (program.starts_with("./") || meaning(folder).has(SCRIPT_FOLDER))
            && !name.is_empty()
            && (is_script || !name.contains('.'))
        || is_script && argument.is_some()
        || argument.is_some_and(is_option) && may_be_command(code)
}

/// Whether `code`, which is said to be shell, runs some program rather than being set-up or pasted output.
pub fn may_be_command(code: &str) -> bool {
    let mut words = words(code);
    let Some(program) = words.next() else { return false };
    program.starts_with(|c: char| c.is_ascii_lowercase() || matches!(c, '.' | '/'))
        && program.contains(|c: char| c.is_ascii_alphabetic())
        && program.chars().all(|c| c.is_ascii_alphanumeric() || "./_-+".contains(c))
        && (code.contains("&&") || !meaning(program).has(SET_UP | KEYWORD | OUTPUT))
        && !words.next().is_some_and(|second| second.ends_with(':') || second == "=")
        && !code.contains(" ... ")
}

/// Whether `command` may pass or fail, rather than start a server, show something or await a `<value>`.
pub fn may_check(command: &str) -> bool {
    let has_placeholder =
        command.split('<').skip(1).any(|rest| rest.starts_with(char::is_alphabetic) && rest.contains('>'));
    !has_placeholder && !LEXICON.tokens(command).iter().any(|token| token.is(NO_CHECK))
}

/// Whether `line` belongs to a loop, a here-document or the like, whose lines are no commands on their own.
pub fn is_compound(line: &str) -> bool {
    line.contains("<<")
        || line.ends_with(['{', '('])
        || !line.starts_with('#') && line.matches('"').count() % 2 == 1
        || line.split([' ', ';']).next().is_some_and(|word| meaning(word).has(KEYWORD))
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let code = code.strip_prefix("cd ").and_then(|rest| rest.split_once("&&")).map_or(code, |(_, after)| after);
    code.split_whitespace().skip_while(|word| word.contains('='))
}

/// "Make" and "Go" start sentences, not commands.
fn meaning(word: &str) -> Tags {
    if word.starts_with(char::is_uppercase) { Tags::NONE } else { LEXICON.whole(word) }
}

/// Joins numbered lines of code into commands, which go on after a backslash or an operator.
pub fn whole_lines<'a>(code: impl Iterator<Item = (usize, &'a str)>) -> Vec<Item> {
    let mut lines: Vec<Item> = Vec::new();
    for (line, text) in code {
        match lines.last_mut().filter(|last| !last.text.starts_with('#')) {
            Some(last) if last.text.ends_with('\\') => {
                last.text.pop();
                last.text.push_str(text);
            }
            Some(last) if [" &&", " ||", " |"].iter().any(|operator| last.text.ends_with(operator)) => {
                last.text.extend([" ", text]);
            }
            _ => lines.push(Item { text: text.to_owned(), line }),
        }
    }
    lines
}
