//! Breaks prose between words. What the user may paste, or must see in its columns, stays whole.

use anstream::adapter::strip_str;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const NEVER_STARTS_A_LINE: &str = "，。、；：？！）】》」』”’…,.;:?!)]";
const NEVER_ENDS_A_LINE: &str = "（【《「『“‘([";
/// A column of text narrower than this is harder to read than one that is out of line.
const NARROWEST_COLUMN: usize = 24;

pub fn wrap(text: &str, width: usize) -> String {
    text.split('\n').map(|line| wrap_line(line, width)).collect::<Vec<_>>().join("\n")
}

fn wrap_line(line: &str, width: usize) -> String {
    let plain = strip_str(line).to_string();
    if plain.width() <= width || is_command(&plain) || is_excerpt(&plain) {
        return line.to_owned();
    }
    let indent = hanging_indent(&plain, width);
    let (mut wrapped, mut used) = (String::new(), 0);
    for word in words(line) {
        let shown = strip_str(word).to_string();
        if used > indent && used + shown.trim_end().width() > width {
            wrapped = format!("{}\n{:indent$}", wrapped.trim_end(), "");
            used = indent;
        }
        wrapped += word;
        used += shown.width();
    }
    wrapped
}

/// Reports put a command on an indented line of its own. Unlike a label, a table's row or a sentence, it opens with a
/// program's name or path and one space, and has no full stop.
fn is_command(line: &str) -> bool {
    let Some((first, rest)) = line.strip_prefix("  ").and_then(|it| it.trim_start().split_once(' ')) else {
        return false;
    };
    let is_program =
        first.starts_with(|it: char| it.is_ascii_lowercase() || "~/.'".contains(it)) || first.contains('/');
    let is_sentence = rest.strip_suffix(['.', '。']).is_some_and(|rest| !rest.ends_with([' ', '.']));
    let is_ours = ["git", "takeover", "cd"].contains(&first);
    !rest.starts_with(' ') && (is_ours || is_program && !first.contains([':', '：']) && !is_sentence)
}

/// A file's line behind a gutter, or a line of a diff.
fn is_excerpt(line: &str) -> bool {
    line.trim_start_matches(|it: char| it == ' ' || it.is_ascii_digit()).starts_with('|')
        || line.starts_with(['+', '-'])
}

/// A table's row goes on under its last column, and any other line a little further in than it began.
fn hanging_indent(line: &str, width: usize) -> usize {
    let text = line.trim();
    let margin = line.len() - line.trim_start().len();
    let last_column = text.rfind("  ").map(|gap| margin + text[..gap].width() + 2);
    let is_labelled = text.split(' ').next().is_some_and(|first| first.contains([':', '：']));
    let otherwise = if margin > 0 || is_labelled { margin + 4 } else { 0 };
    last_column.filter(|column| column + NARROWEST_COLUMN <= width).unwrap_or(otherwise)
}

/// Each with the spaces after it. A span in backticks is one word, and so is each Chinese character.
fn words(line: &str) -> Vec<&str> {
    let (mut words, mut start, mut code_end, mut before) = (Vec::new(), 0, 0, None);
    for (at, character) in line.char_indices() {
        if at >= code_end {
            if before.is_some_and(|before| may_break(before, character)) {
                words.push(&line[start..at]);
                start = at;
            }
            if character == '`' {
                code_end = line[at + 1..].find('`').map_or(0, |length| at + length + 2);
            }
        }
        before = Some(character);
    }
    words.push(&line[start..]);
    words
}

fn may_break(before: char, after: char) -> bool {
    let is_wide = |character: char| character.width() == Some(2);
    let is_bound = NEVER_ENDS_A_LINE.contains(before) || NEVER_STARTS_A_LINE.contains(after) && after != '.';
    after != ' ' && (before == ' ' || (is_wide(before) || is_wide(after)) && !is_bound)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_breaks_between_words_and_colour_takes_no_room() {
        assert_eq!(wrap("\x1b[1mone\x1b[0m two three src/a-b.rs\n", 13), "\x1b[1mone\x1b[0m two three\nsrc/a-b.rs\n");
    }

    #[test]
    fn chinese_breaks_between_characters_but_not_before_a_stop() {
        assert_eq!(wrap("记录已过时。请重写", 10), "记录已过\n时。请重写");
    }

    #[test]
    fn a_row_goes_on_under_its_last_column() {
        let wrapped = wrap("  scan  Look for secrets and personal paths", 32);
        assert_eq!(wrapped, "  scan  Look for secrets and\n        personal paths");
    }

    #[test]
    fn what_is_pasted_stays_whole() {
        assert_eq!(wrap("Run `git push --no-verify` now", 12), "Run\n`git push --no-verify`\nnow");
        for line in ["  git add -f -- a.md && git add .", "  ~/bin/takeover redact a.md", "12 | a line of a file"] {
            assert_eq!(wrap(line, 12), line);
        }
    }

    #[test]
    fn only_spaces_ever_change() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = ["word", " ", "  ", "`", "记", "。", "（", "\u{3000}", "\x1b[1m", "|", ":", "\n"];
        for _ in 0..2000 {
            let text: String = (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let ink = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(ink(&wrap(&text, random.usize(..40))), ink(&text));
        }
    }
}
