//! The skill file. It ends in a digest of itself, which tells any version of ours from one that the user edited.

use std::fs;
use std::path::Path;

use crate::error::{AtPath, Result};
use crate::text::digest;
use crate::workspace::config::Lang;
use crate::workspace::files;

const SEAL: &str = "<!-- takeover skill ";

#[derive(PartialEq)]
pub enum Change {
    Made,
    NotNeeded,
    /// The file is the user's now.
    Declined,
}

pub fn install(path: &Path, lang: Lang) -> Result<Change> {
    let wanted = sealed(&unix_lines(match lang {
        Lang::En => include_bytes!("../../../skills/en/takeover/SKILL.md"),
        Lang::Zh => include_bytes!("../../../skills/zh/takeover/SKILL.md"),
    }));
    match files::read_if_present(path)?.map(|bytes| unix_lines(&bytes)) {
        Some(text) if text == wanted => Ok(Change::NotNeeded),
        Some(text) if !is_untouched(&text) => Ok(Change::Declined),
        _ => files::write(path, wanted.as_bytes()).map(|()| Change::Made),
    }
}

pub fn remove(path: &Path) -> Result<Change> {
    match files::read_if_present(path)?.map(|bytes| unix_lines(&bytes)) {
        None => Ok(Change::NotNeeded),
        Some(text) if !is_untouched(&text) => Ok(Change::Declined),
        Some(_) => fs::remove_file(path).writing(path).map(|()| Change::Made),
    }
}

fn sealed(text: &str) -> String {
    format!("{text}\n{SEAL}{:016x} -->\n", digest::short(text))
}

fn is_untouched(text: &str) -> bool {
    text.rsplit_once(&format!("\n{SEAL}")).is_some_and(|(body, _)| sealed(body) == text)
}

/// Git may change line ends on checkout; that is no edit.
fn unix_lines(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}
