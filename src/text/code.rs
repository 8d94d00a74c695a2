//! Tells code from comments and prose, and a definition from a use, with no grammar for any one language.

use std::ops::Range;

use bstr::ByteSlice;

use super::Tags;
use super::words::code::{
    COMMENT_DASHES, COMMENT_HASH, COMMENT_SLASHES, FILE_CODE, FILE_NO_CODE, LEXICON, WORD_CONTROL, WORD_DEFINING,
};

/// A longer line was generated, and defines nothing that a note would name.
const LONGEST_LINE: usize = 1000;
const MOST_LINES_OF_A_DEFINITION: usize = 2000;

/// What an occurrence of a word does, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Use,
    /// `NAME = …` or `name: …` at the start of a line.
    Assignment,
    Definition,
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The lists that have a file's whole name, or else its extension.
fn file_tags(path: &[u8]) -> Tags {
    let name = path.rsplit(|&byte| byte == b'/').next().unwrap_or(path);
    let (whole, extension) = (LEXICON.whole_bytes(name), name.rsplit(|&byte| byte == b'.').next().unwrap_or(name));
    if whole.is_empty() { LEXICON.whole_bytes(extension) } else { whole }
}

/// False for prose, logs, data and media.
pub fn is_code(path: &[u8]) -> bool {
    let tags = file_tags(path);
    tags.has(FILE_CODE) || !tags.has(FILE_NO_CODE)
}

/// `text` with spaces in place of its comments and docstrings. A file of unknown type may have both common kinds.
pub fn without_comments(path: &[u8], text: &[u8]) -> Vec<u8> {
    let tags = file_tags(path);
    let style =
        if tags.has(COMMENT_HASH | COMMENT_SLASHES | COMMENT_DASHES) { tags } else { COMMENT_HASH | COMMENT_SLASHES };
    let (mut code, mut at) = (text.to_vec(), 0);
    while let Some(found) = text[at..].find_byteset(b"\"'#/-<") {
        at += found;
        let (length, is_comment) = stretch(&text[..at], &text[at..], style);
        if is_comment {
            code[at..at + length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        at += length;
    }
    code
}

/// The length of the string or comment that `rest` starts with, and whether it is a comment.
fn stretch(before: &[u8], rest: &[u8], style: Tags) -> (usize, bool) {
    let line = || rest.find_byte(b'\n').unwrap_or(rest.len());
    let block = |open: usize, close: &[u8]| rest[open..].find(close).map_or(rest.len(), |at| open + at + close.len());
    let last = before.last().copied().unwrap_or(b'\n');
    match rest {
        [quote @ (b'"' | b'\''), second, third, ..] if second == quote && third == quote => {
            // A docstring stands alone. As an argument or a value, the same quotes hold a string.
            let lead = before.strip_suffix(b"r").unwrap_or(before);
            let previous = lead.trim_ascii_end();
            let starts_line = previous.is_empty() || lead[previous.len()..].contains(&b'\n');
            (block(3, &rest[..3]), starts_line && previous.last().is_none_or(|last| !b"([{,=+\\".contains(last)))
        }
        [b'"' | b'\'', ..] => (string_length(rest).unwrap_or(1), false),
        // `$#`, `a#b` and `http://` open no comment, nor does the glob `src/*`.
        [b'#', ..] if style.has(COMMENT_HASH) && last.is_ascii_whitespace() => (line(), true),
        [b'/', b'/', ..] if style.has(COMMENT_SLASHES) && !b":\\".contains(&last) => (line(), true),
        [b'/', b'*', ..] if style.has(COMMENT_SLASHES) && !is_word_byte(last) && !b"/*.}\\".contains(&last) => {
            (block(2, b"*/"), true)
        }
        [b'-', b'-', ..] if style.has(COMMENT_DASHES) => (line(), true),
        [b'<', b'!', b'-', b'-', ..] => (block(4, b"-->"), true),
        _ => (1, false),
    }
}

/// `None` if the quote is not closed on its line, as an apostrophe or a lifetime is not.
fn string_length(text: &[u8]) -> Option<usize> {
    let (quote, mut is_escaped) = (*text.first()?, false);
    let mut inside = text.iter().skip(1).take(LONGEST_LINE).take_while(|&&byte| byte != b'\n');
    let closing = inside.position(|&byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    closing.map(|at| at + 2)
}

/// The line of `code` around a word, unless it is too long to have been written by hand.
fn line_around(code: &[u8], word: &Range<usize>) -> Option<Range<usize>> {
    let (from, to) = (word.start.saturating_sub(LONGEST_LINE), code.len().min(word.end + LONGEST_LINE));
    let start = code[from..word.start].rfind_byte(b'\n').map(|at| from + at + 1).or((from == 0).then_some(0))?;
    let end = code[word.end..to].find_byte(b'\n').map(|at| word.end + at).or((to == code.len()).then_some(to))?;
    Some(start..end)
}

pub fn role(code: &[u8], word: &Range<usize>) -> Role {
    let Some(line) = line_around(code, word) else { return Role::Use };
    let (before, after) = (code[line.start..word.start].trim_ascii(), code[word.end..line.end].trim_ascii());
    let is_listed = |word: Option<&[u8]>, list| word.is_some_and(|word| LEXICON.whole(&word.to_str_lossy()).has(list));
    let words = || before.split(|&byte| !is_word_byte(byte));
    if words().any(|word| is_listed(Some(word), WORD_CONTROL)) {
        return Role::Use;
    }
    // Modifiers and types may stand before a definition, but no operator, open bracket or quote.
    let is_bare = before.iter().all(|&byte| is_word_byte(byte) || b" \t<>[]*&?,@$".contains(&byte));
    let follows_keyword = is_listed(words().next_back(), WORD_DEFINING) && before.find_byteset(b"\"'`").is_none();
    let has_receiver = is_listed(words().next(), WORD_DEFINING) && before.ends_with(b")") && !before.contains(&b'=');
    let opens_body = after.ends_with(b"{")
        || code[line.end..].iter().take(200).find(|byte| !byte.is_ascii_whitespace()) == Some(&b'{');
    let closes_list = after.find_iter("(").count() == after.find_iter(")").count();
    let is_signature = after.starts_with(b"(") && (has_receiver || is_bare && opens_body && closes_list);
    match after {
        _ if follows_keyword || is_signature => Role::Definition,
        [b'=', b'=' | b'>' | b'~', ..] | [b':', b':', ..] => Role::Use,
        [b'=' | b':', ..] | [b'?', b':', ..] if is_bare => Role::Assignment,
        _ => Role::Use,
    }
}

/// The line of a word, with the lines that are indented under it and those that only close or reopen it.
pub fn extent(code: &[u8], word: &Range<usize>) -> Range<usize> {
    let Some(Range { start, mut end }) = line_around(code, word) else { return word.clone() };
    let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
    let depth = indent(&code[start..end]);
    for line in code[end..].lines_with_terminator().take(MOST_LINES_OF_A_DEFINITION) {
        let continues = line.trim_ascii().first().is_none_or(|first| indent(line) == depth && b")]{}".contains(first));
        if indent(line) <= depth && !continues {
            break;
        }
        end += line.len();
    }
    start..end
}

/// The bytes of `text` that no formatter adds, drops or swaps.
pub fn without_layout(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace() && !b"\"'`,;(){}\\".contains(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn role_of_bake(line: &str) -> Role {
        let at = line.find("bake").unwrap();
        role(line.as_bytes(), &(at..at + 4))
    }

    #[test]
    fn definitions_are_told_from_uses_in_many_languages() {
        for line in [
            "async def bake(self):",
            "pub(crate) fn bake<T>(oven: T) {",
            "export const bake = () => {",
            "func (o *Oven) bake(minutes int) error {",
            "  public static List<Loaf> bake(int minutes) {",
            "  async bake(minutes: number): Promise<void> {",
            "void bake(void)\n{",
            "CREATE TABLE bake (",
        ] {
            assert_eq!(role_of_bake(line), Role::Definition, "{line}");
        }
        for line in ["bake = 3", "  bake: true,", "  private bake?: number;"] {
            assert_eq!(role_of_bake(line), Role::Assignment, "{line}");
        }
        for line in
            ["if bake(3) {", "  bake(3);", "oven.bake(() => {", "bake(function () {", "import type bake from 'x'"]
        {
            assert_eq!(role_of_bake(line), Role::Use, "{line}");
        }
    }

    #[test]
    fn comments_and_docstrings_go_and_strings_stay() {
        let has_bake = |path: &str, text: &str| without_comments(path.as_bytes(), text.as_bytes()).contains_str("bake");
        for (path, text) in [
            ("a.py", "x = 1  #bake()"),
            ("a.py", "def f():\n    '''It's like\n    bake.'''"),
            ("a.rs", "fn f<'a>() {} // bake"),
            ("a.ts", "/**\n * bake\n */"),
            ("a.sql", "-- bake"),
            ("a.vue", "<!-- bake -->"),
        ] {
            assert!(!has_bake(path, text), "{text}");
        }
        for (path, text) in [
            ("a.py", "x = y // bake"),
            ("a.py", "query = \"\"\"\nselect bake\n\"\"\""),
            ("a.py", "run(\n    \"\"\"select bake\"\"\")"),
            ("a.c", "#define bake 1"),
            ("a.js", "get('https://x/*'); bake()"),
            ("a.sh", "echo $# bake"),
        ] {
            assert!(has_bake(path, text), "{text}");
        }
    }

    #[test]
    fn a_definition_ends_where_its_indentation_does() {
        let code = b"class A {\n  bake(\n    a,\n  ) {\n    heat();\n\n  }\n  cool() {}\n}\n";
        assert_eq!(code[extent(code, &(12..16))].as_bstr(), "  bake(\n    a,\n  ) {\n    heat();\n\n  }\n");
    }

    #[test]
    fn any_bytes_are_read_without_a_panic() {
        let (mut random, alphabet) = (fastrand::Rng::with_seed(3), b"ab \n\"'#/*-<!>\\(){=:\xff");
        for _ in 0..3000 {
            let text: Vec<u8> = (0..random.usize(1..30)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            let (code, at) = (without_comments(b"a", &text), random.usize(..text.len()));
            assert_eq!(code.len(), text.len());
            role(&code, &(at..at + 1));
            assert!(extent(&code, &(at..at + 1)).contains(&at));
        }
    }
}
