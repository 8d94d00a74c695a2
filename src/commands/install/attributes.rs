//! Keeps Unix line ends in hooks that get committed. With `core.autocrlf`, a clone would get scripts that sh rejects.

use std::fs;
use std::path::Path;

use bstr::ByteSlice;

use super::folder::read_plain;
use super::hook::Hook;
use crate::error::{AtPath, Result};
use crate::workspace::files;

const FILE: &str = ".gitattributes";
const HEADING: &str = "# takeover: sh cannot run hooks with Windows line ends.";

fn rules(line_end: &str) -> String {
    let rules = Hook::ALL.map(|hook| format!("/{} text=auto eol=lf", hook.name()));
    [HEADING, &rules.join(line_end), ""].join(line_end)
}

/// Tells whether the rules are new. They go first, so that the user's own outrank them.
pub fn add(folder: &Path) -> Result<bool> {
    let path = folder.join(FILE);
    let text = read_plain(&path)?.unwrap_or_default();
    // Git does not read attributes through a link.
    if path.is_symlink() || text.contains_str(HEADING) {
        return Ok(false);
    }
    files::write(&path, &[rules("\n").as_bytes(), &text].concat()).map(|()| true)
}

pub fn remove(folder: &Path) -> Result<()> {
    let path = folder.join(FILE);
    let text = read_plain(&path)?.unwrap_or_default();
    let ours = ["\n", "\r\n"].map(rules);
    match ours.iter().find_map(|ours| text.split_once_str(ours)) {
        None => Ok(()),
        Some(([], [])) => fs::remove_file(&path).writing(&path),
        Some((before, after)) => files::write(&path, &[before, after].concat()),
    }
}
