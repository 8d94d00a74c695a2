//! Finds an account's name outside its home folder: in a mount or scratch folder, after a tilde, or in a prompt.

use std::ops::Range;

use super::accounts::{is, is_file, is_page, is_personal};
use super::path::{HomePath, LONGEST_NAME, Spelling, in_name, path_end};
use crate::secrets::bytes::{byte, byte_before, skip, skip_back};
use crate::text::words::account::DISK;

/// `/media/NAME/DISK` or `/scratch/NAME/…`. `folder` is the first part, with its slashes.
pub(in crate::secrets) fn in_account_folder(text: &[u8], folder: Range<usize>) -> Option<HomePath> {
    let start = text[..folder.start].strip_suffix(b"/run").map_or(folder.start, <[u8]>::len);
    let is_root = matches!(byte_before(text, start), b' ' | b'\n' | b'`' | b'"' | b'\'' | b'=' | 0x80..);
    let path = named(text, start, folder.end).filter(|_| is_root)?;
    // Web sites keep their files under `/media/` too. A disk's label mostly has capitals, and is no file.
    let child = text[path.name.end + 1..path.whole.end.max(path.name.end + 1)].split(|&b| b == b'/').next()?;
    let is_disk = child.iter().any(u8::is_ascii_uppercase) && !child.contains(&b'.') || is(DISK, child);
    (is_disk || start < folder.start || &text[folder] == b"/scratch/").then_some(path)
}

/// `~NAME/…`, where `start` is after the tilde.
pub(in crate::secrets) fn after_tilde(text: &[u8], start: usize) -> Option<HomePath> {
    // "~half/day" is an estimate.
    named(text, start - 1, start).filter(|path| {
        text[start - 2] == b':'
            || text[path.name.end + 1..path.whole.end.max(path.name.end + 1)].iter().any(|b| b"./".contains(b))
    })
}

/// The name that starts at `start`, in a place that programs name after their user, such as `pytest-of-NAME`.
pub(in crate::secrets) fn account_at(text: &[u8], start: usize) -> Option<HomePath> {
    let end = skip(text, start, LONGEST_NAME, in_name);
    let name = start..skip_back(text, end, end - start, |b| b == b'.');
    is_account(&text[name.clone()]).then(|| HomePath { whole: name.clone(), name, spelling: Spelling::NameOnly })
}

fn named(text: &[u8], start: usize, name_start: usize) -> Option<HomePath> {
    let name = name_start..skip(text, name_start, LONGEST_NAME, in_name);
    let whole = start..path_end(text, name.end);
    (byte(text, name.end) == b'/' && is_account(&text[name.clone()])).then_some(HomePath {
        whole,
        name,
        spelling: Spelling::NameOnly,
    })
}

/// `NAME@Names-MacBook`: macOS names a machine after its owner. `model` starts at the `s`.
pub(in crate::secrets) fn in_prompt(text: &[u8], model: Range<usize>) -> Option<HomePath> {
    let at_sign = skip_back(text, model.start, LONGEST_NAME, in_name).checked_sub(1).filter(|&at| text[at] == b'@')?;
    let start = skip_back(text, at_sign, LONGEST_NAME, in_name);
    let name = start..model.start + 1;
    is_account(&text[start..at_sign]).then(|| HomePath { whole: name.clone(), name, spelling: Spelling::NameOnly })
}

fn is_account(name: &[u8]) -> bool {
    name.len() >= 3 && name[0].is_ascii_lowercase() && is_personal(name) && !is_page(name) && !is_file(name)
}
