//! Makes untrusted text fit to print, and holds the language.

use std::panic::catch_unwind;
use std::path::Path;
use std::time::SystemTime;

use bstr::ByteSlice;
use once_cell::unsync::OnceCell;
use unicode_width::UnicodeWidthChar;

use crate::secrets::{Options, Scanner};
use crate::workspace::config::Lang;
use crate::workspace::project::Project;

/// Hex of this length may be a key that no rule knows.
const LONG_HEX: usize = 20;
const SHORT_HEX: usize = 7;

pub struct Voice<'a> {
    pub lang: Lang,
    project: Option<&'a Project>,
    default_scanner: OnceCell<Scanner>,
}

impl<'a> Voice<'a> {
    pub fn of(project: &'a Project) -> Voice<'a> {
        let lang = project.config.lang.unwrap_or_else(Lang::from_environment);
        Voice { lang, project: Some(project), default_scanner: OnceCell::new() }
    }

    /// For errors, which can come before there is a project.
    pub fn plain() -> Voice<'a> {
        Voice { lang: Lang::from_environment(), project: None, default_scanner: OnceCell::new() }
    }

    /// Speaks as the project in this folder does, if one can be opened: in its language, and masking by its rules.
    pub fn here<T>(speak: impl FnOnce(&Voice) -> T) -> T {
        // The error that is being told may be a panic in opening it.
        let project = catch_unwind(|| Project::open_leniently(Path::new(".")).ok()).unwrap_or_default();
        speak(&project.as_ref().map_or_else(Voice::plain, Voice::of))
    }

    pub fn speaking(self, lang: Option<Lang>) -> Voice<'a> {
        Voice { lang: lang.unwrap_or(self.lang), ..self }
    }

    pub(super) fn scanner(&self) -> &Scanner {
        let default = || self.default_scanner.get_or_init(|| Scanner::new(Options::default()).0);
        self.project.map_or_else(default, Project::scanner)
    }

    /// One line without secrets, control characters or long hex.
    pub(super) fn text(&self, text: &str) -> String {
        without_long_hex(&self.name(text))
    }

    /// As [`Self::text`], for the name of something that exists: its hex is no key.
    pub(super) fn name(&self, name: impl AsRef<[u8]>) -> String {
        // A secret may show only once the characters that hide in it are gone, or only with them.
        let name = name.as_ref().to_str_lossy();
        let masked = self.scanner().mask(&name);
        match masked.contains(is_unprintable) {
            true => self.scanner().mask(&printable(&masked)).into_owned(),
            false => masked.into_owned(),
        }
    }

    /// As [`Self::text`], without Markdown's bold and links, in at most `width` columns.
    pub(super) fn clip(&self, text: &str, width: usize) -> String {
        clip(&self.text(&without_markup(text)), width)
    }

    pub(super) fn quote(&self, text: &str, width: usize) -> String {
        let text = self.clip(text, width);
        msg!(self, common::quoted, text)
    }

    /// The first few, and how many more there are.
    pub(super) fn names(&self, names: &[impl AsRef<[u8]>], most: usize) -> String {
        let shown: Vec<String> = names.iter().take(most).map(|name| clip(&self.name(name), 200)).collect();
        let (shown, more) = (shown.join(&msg!(self, common::list_separator)), names.len().saturating_sub(most));
        if more == 0 { shown } else { msg!(self, common::and_more, shown, more) }
    }

    pub(super) fn ago(&self, time: SystemTime) -> String {
        let minutes = usize::try_from(time.elapsed().unwrap_or_default().as_secs() / 60).unwrap_or(usize::MAX);
        match minutes {
            0 => msg!(self, common::just_now),
            1..120 => msg!(self, common::minutes_ago, count = minutes),
            120..2880 => msg!(self, common::hours_ago, count = minutes / 60),
            _ => msg!(self, common::days_ago, count = minutes / 1440),
        }
    }

    /// Gives a clause the full stop that it lacks.
    pub(super) fn sentence(&self, clause: &str) -> String {
        let clause = clause.trim_end_matches([':', '：', ';', '；', ',', '，']);
        let is_closed = clause.ends_with(['.', '!', '?', '。', '！', '？', '…']);
        if is_closed { clause.to_owned() } else { msg!(self, common::sentence, clause) }
    }
}

/// Control characters, and the invisible ones that reorder text or carry hidden instructions.
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

/// Colour codes in pasted output go whole. Any other sequence only loses its control characters, so it hides nothing.
pub(super) fn printable(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let after_colour = |piece| {
        str::trim_start_matches(piece, |it: char| it.is_ascii_digit() || it == ';').strip_prefix('m').unwrap_or(piece)
    };
    let text: String = [first].into_iter().chain(pieces.map(after_colour)).collect();
    let spaced = text
        .chars()
        .map(|character| if character.is_whitespace() && is_unprintable(character) { ' ' } else { character });
    spaced.filter(|&character| !is_unprintable(character)).collect()
}

pub(super) fn without_long_hex(text: &str) -> String {
    let mut shortened = String::with_capacity(text.len());
    for piece in text.split_inclusive(|character: char| !character.is_ascii_hexdigit()) {
        let (hex, rest) = piece.split_at(piece.bytes().take_while(u8::is_ascii_hexdigit).count());
        shortened.extend(if hex.len() >= LONG_HEX { [&hex[..SHORT_HEX], "…", rest] } else { [hex, "", rest] });
    }
    shortened
}

/// Drops the marks of bold text and the targets of links. Code spans stay whole, since one may hold a glob or a power.
fn without_markup(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(start) = text.find(['`', '*', '[']) {
        let (before, marked) = text.split_at(start);
        let (shown, rest) =
            code_span(marked).or_else(|| bold(marked)).or_else(|| link(marked)).unwrap_or(marked.split_at(1));
        plain.extend([before, shown]);
        text = rest;
    }
    plain + text
}

/// This and the next two give what to show of the markup that starts `text`, and the rest.
fn code_span(text: &str) -> Option<(&str, &str)> {
    Some(text.split_at(text.strip_prefix('`')?.find('`')? + 2))
}

fn bold(text: &str) -> Option<(&str, &str)> {
    let (inside, rest) = text.strip_prefix("**").filter(|it| !it.starts_with(['*', '/', ' ']))?.split_once('*')?;
    Some((inside, rest.strip_prefix('*')?))
}

fn link(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?;
    let (label, rest) = text.split_at(text.find(['[', ']']).filter(|&end| end > 0)?);
    let rest = rest.strip_prefix("](")?;
    let (target, rest) = rest.split_at(rest.find(['(', ')', ' '])?);
    Some((label, rest.strip_prefix(')').filter(|_| target.contains(['.', '/', '#']))?))
}

/// Cuts at a space if there is one near the end.
pub(super) fn clip(text: &str, width: usize) -> String {
    let mut used = 0;
    let overflow = text.char_indices().find(|(_, character)| {
        used += character.width().unwrap_or(0).max(1);
        used > width
    });
    let Some((end, _)) = overflow else { return text.to_owned() };
    let end = text[..end].rfind(' ').filter(|space| end - space < 16).unwrap_or(end);
    text[..end].trim_end_matches([' ', ',', ';', ':', '(']).to_owned() + "…"
}

pub(super) fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_uppercase().chain(characters).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_split_by_an_invisible_character_is_masked() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut half = || (0..18).map(|_| random.alphanumeric()).collect::<String>();
        let (first, second) = (half(), half());
        let shown = Voice::plain().text(&format!("use gh{}_\u{200b}{first}{second}\x1b[2J", 'p'));
        assert!(!shown.contains(&first) && !shown.contains(&second) && !shown.contains('\x1b'), "{shown}");
    }

    #[test]
    fn long_hex_is_shortened_and_short_hex_stays() {
        assert_eq!(without_long_hex(&format!("at {}, 好 abc1234", "ab12".repeat(10))), "at ab12ab1…, 好 abc1234");
    }

    #[test]
    fn pasted_colours_leave_no_trace() {
        assert_eq!(printable("\x1b[1;32mpassed\x1b[0m\tall"), "passed all");
    }

    #[test]
    fn bold_and_links_go_and_code_stays() {
        assert_eq!(
            without_markup("**Fix** [the guide](docs/a.md), `a**2 + b**2`, f[0](x)"),
            "Fix the guide, `a**2 + b**2`, f[0](x)"
        );
    }

    #[test]
    fn clipping_counts_columns() {
        assert_eq!(clip("刷新令牌已经完成", 8), "刷新令牌…");
        assert_eq!(clip("one two three", 9), "one two…");
        assert_eq!(clip("one two", 7), "one two");
    }
}
