//! Tells paths from routes, URLs, packages and identifiers.

use super::Citation;
use crate::text::words::mentions::{FILE_NAME, HOST_ENDING, LEXICON};
use crate::text::{is_cjk, is_extension, is_wordy};

const LONGEST_PATH: usize = 400;

/// The path in `token`, if it may be one.
pub fn parse(token: &str, setting: Setting) -> Option<Citation> {
    if token.len() > LONGEST_PATH || token.contains("://") {
        return None;
    }
    let path = without_position(token).replace('\\', "/");
    let is_explicit = path.starts_with("./");
    let path = path.trim_start_matches("./");
    let is_folder = path.ends_with('/');
    let path = path.trim_end_matches('/');
    if !has_path_shape(path) {
        return None;
    }
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_known_file = LEXICON.whole(name).has(FILE_NAME);
    let is_marked = setting == Setting::Marked;
    let cited = |certain| Citation::Path { path: path.to_owned(), certain };
    if is_known_file || name.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension)) {
        // `.ts` may be a type of file, `a.js/b.js` two files, and `res.json` in prose a method.
        let is_type = name.rfind('.') == Some(0) && !is_known_file;
        let is_pair = folder.rsplit_once('.').is_some_and(|(stem, _)| stem.ends_with(is_wordy));
        let is_plain = !is_type && !is_pair && !path.contains(' ');
        return (!is_type || is_marked).then(|| cited(is_plain && (is_marked || !folder.is_empty())));
    }
    let may_be = if is_marked {
        !folder.is_empty() || is_folder || is_explicit || name.starts_with('.')
    } else {
        !folder.is_empty() && path.is_ascii() && !path.starts_with(char::is_uppercase)
    };
    (may_be && !path.contains(' ')).then(|| cited(is_marked && is_folder))
}

/// `token` without `:12`, `:12-20`, `:name` or `#anchor`.
fn without_position(token: &str) -> &str {
    let token = token.split('#').next().unwrap_or(token);
    token
        .split_once(':')
        .filter(|(path, _)| path.contains(['.', '/']) || path.ends_with("file"))
        .map_or(token, |(path, _)| path)
}

fn has_path_shape(path: &str) -> bool {
    let first = path.split('/').next().unwrap_or(path);
    let is_balanced = |open, close| path.matches(open).count() == path.matches(close).count();
    path.contains(|c: char| c.is_ascii_alphabetic() || is_cjk(c))
        && !path.starts_with(['/', '-', '~', '@', '$', '+'])
        && path.chars().all(|c| is_wordy(c) || "/._-+@$()[] ".contains(c))
        && !path.replace("[...", "[").contains("...")
        && !path.contains("//")
        && !path.contains("[REDACTED]")
        && !path.ends_with([')', '.'])
        && is_balanced('(', ')')
        && is_balanced('[', ']')
        && !first.contains('@')
        && !first
            .rsplit_once('.')
            .is_some_and(|(host, ending)| !host.is_empty() && LEXICON.whole(ending).has(HOST_ENDING))
}

/// How a token is written, which tells how deliberately it was set apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Prose,
    /// Among other words in backticks, or in a code block.
    Code,
    /// Alone in backticks, or the target of a link.
    Marked,
}
