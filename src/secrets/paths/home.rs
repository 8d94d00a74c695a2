//! Finds paths in a person's home folder, in the spellings of every system and escape.

use std::ops::Range;

use percent_encoding::percent_decode;

use super::accounts::{holds, is, is_file, is_page, is_personal, is_personal_number, is_shared};
use super::path::{
    HomePath, LONGEST_NAME, LONGEST_PATH, Spelling, in_name, path_end, paths_under, separator, separator_before,
    with_file_scheme,
};
use crate::secrets::bytes::{
    byte, byte_before, character, contains, ends_with, line_after, line_before, segments, skip, skip_back, starts_word,
};
use crate::secrets::random::is_hex;
use crate::text::words::account::{FILE_ROUTE, GROUP, HOME_FOLDER, HTTP_METHOD, MOUNT, REMOTE_SCHEME, ROUTE};

const DRIVE_VARIABLES: [&str; 3] = ["%SystemDrive%", "%HomeDrive%", "$env:SystemDrive"];

/// `folder` is the word `Users` or `home`, or one of their kin.
pub(in crate::secrets) fn in_home(text: &[u8], folder: Range<usize>) -> Option<HomePath> {
    if byte(text, folder.end) == b'-' {
        return dashed(text, folder);
    }
    let word = &text[folder.clone()];
    let after = skip(text, folder.end, usize::from(word == b"home"), |b| b.is_ascii_digit() || b == b's');
    let (before, gap) = (separator_before(text, folder.start), separator(text, after));
    if before == 0 || gap == 0 {
        return None;
    }
    let escaped = [after + gap - 1, after + gap].into_iter().find_map(|start| escaped_name(text, start));
    let name = escaped.clone().unwrap_or_else(|| name_at(text, after + gap));
    let outer = folder.start - before;
    let child = text.get(name.end + separator(text, name.end)..).unwrap_or_default();
    let child = &child[..skip(child, 0, LONGEST_NAME, in_name)];
    // A web site may have `documents` too.
    let has_home_folder = separator(text, name.end) > 0 && is(HOME_FOLDER, child) && !child[0].is_ascii_lowercase();
    let (start, on_drive, spelling) = match root(text, outer) {
        Some((start, on_drive)) => (start, on_drive, Spelling::Separated),
        None if is_on_other_machine(text, outer) => (outer, false, Spelling::Remote),
        None if has_home_folder && text[..outer].ends_with(b"../..") => (outer, false, Spelling::Remote),
        None => return None,
    };
    let is_certain = on_drive || has_home_folder;
    if !is_certain && word != b"home" && word != b"Users" {
        return None;
    }
    let whole = start..path_end(text, name.end);
    let account: Vec<u8> = percent_decode(&text[name.clone()]).collect();
    let is_id = account.len() >= 24 && is_hex(&account);
    let is_template = matches!(byte(text, name.end), b'<' | b'{' | b'$')
        && byte(text, name.end + 1) != b'/'
        && byte(text, name.end + 1) != b' '
        || text[name.end..].starts_with(b"***");
    // Windows names the folder after the start of an email address, which may be a number.
    let is_named = escaped.is_some() || is_personal(&account) || (on_drive && is_personal_number(&account));
    let is_account = byte(text, name.start) != b'.' && is_named && !is_file(&account) && !is_id && !is_template;
    (is_account && (is_certain || !is_route(text, &whole, &name))).then_some(HomePath { whole, name, spelling })
}

/// `/home/…` is also where many applications put their pages.
fn is_route(text: &[u8], whole: &Range<usize>, name: &Range<usize>) -> bool {
    let (before, after) = (line_before(text, whole.start, 32), line_after(text, whole.end, 12));
    let rest = &text[name.end..whole.end];
    let is_shallow = ends_with(&text[..name.start], b"home/")
        && !rest.contains(&b'.')
        && rest.iter().filter(|&&b| b == b'/').count() <= 1;
    let speaks_of_routes = segments(before).rev().take(3).chain(segments(after)).any(|word| is(ROUTE, word))
        || holds(ROUTE, line_before(text, whole.start, 14))
        || holds(ROUTE, after);
    let method = before.trim_ascii_end().rsplit(|b| !b.is_ascii_uppercase()).next().unwrap_or_default();
    is_page(&text[name.clone()])
        || is(HTTP_METHOD, method)
        || before.ends_with(b"#")
        || (is_shallow && speaks_of_routes)
}

/// Whether the path that starts at `at` follows the host of a remote address or a share, or the name of a Mac's disk.
fn is_on_other_machine(text: &[u8], at: usize) -> bool {
    let lead = &text[..skip_back(text, at, LONGEST_NAME, |b| in_name(b) || matches!(b, b'@' | b'+' | b':' | b'%'))];
    let is_share = lead.strip_suffix(br"\\").is_some_and(|before| starts_word(text, before.len()));
    let scheme = lead.strip_suffix(b"://").map(|lead| &lead[skip_back(lead, lead.len(), 16, in_name)..]);
    let is_disk = lead.ends_with(b" ") && contains(line_before(text, lead.len(), 32), b"/Volumes/");
    is_share || scheme.is_some_and(|scheme| is(REMOTE_SCHEME, scheme)) || is_disk
}

/// Walks back from the separator before the home folder. Gives the path's start, and whether it is on a Windows drive.
fn root(text: &[u8], mut at: usize) -> Option<(usize, bool)> {
    let (mut on_drive, mut outermost): (bool, &[u8]) = (false, b"");
    if let Some(drive) = DRIVE_VARIABLES.iter().find(|drive| ends_with(&text[..at], drive.as_bytes())) {
        return Some((at - drive.len(), true));
    }
    for depth in 0..6 {
        let colon = ["%3a", r"\:", ":", "$"].iter().find(|colon| ends_with(&text[..at], colon.as_bytes()));
        if let Some(letter) = colon.and_then(|colon| at.checked_sub(colon.len() + 1))
            && text[letter].is_ascii_alphabetic()
            && starts_word(text, letter)
        {
            return Some((with_file_scheme(text, letter), true));
        }
        let mut start = skip_back(text, at, LONGEST_NAME, |b| in_name(b) || matches!(b, b'$' | b'@'));
        if byte_before(text, start) == b'%' && at - start >= 2 {
            start += 2;
        }
        let (part, gap) = (&text[start..at], separator_before(text, start));
        if depth == 0 && gap > 0 && is(FILE_ROUTE, part) {
            return Some((at, false));
        }
        if part.is_empty() || gap == 0 || (part.len() == 1 && starts_word(text, at)) {
            let is_flag = matches!(part, [b'-', letter] if letter.is_ascii_alphabetic());
            let is_relative =
                matches!(byte_before(text, at), b'~' | b'}' | b')' | b'%') || text[..at].ends_with(b"*/*");
            // Bundlers write `@/` for the source folder; agents write it before a file that they are shown.
            let is_alias = byte_before(text, at) == b'@' && !text[at..].starts_with(b"/Users/");
            let is_emphasis = part.iter().all(|&b| b == b'_');
            let is_root = (is_emphasis || is_flag || starts_word(text, at) && part.len() <= 4 && !part.ends_with(b"."))
                && !is_relative
                && !is_alias;
            let is_known = depth == 0 || is(MOUNT, outermost) || (depth == 1 && on_drive);
            return (is_root && is_known).then(|| (with_file_scheme(text, at), on_drive));
        }
        on_drive |= depth == 0 && part.len() == 1 && part[0].is_ascii_alphabetic();
        (outermost, at) = (part, start - gap);
    }
    None
}

/// JSON writes a name beyond ASCII as `\u` escapes, the first of which follows a separator.
fn escaped_name(text: &[u8], start: usize) -> Option<Range<usize>> {
    let is_escape = |code: &&[u8]| code.starts_with(b"\\u") && is_hex(&code[2..]);
    let length = text.get(start..)?.chunks_exact(6).take(8).take_while(is_escape).count() * 6;
    (length > 0 && matches!(byte_before(text, start), b'\\' | b'/')).then_some(start..start + length)
}

/// The name that starts at `start`, or the one below it in `/home/students/NAME`.
fn name_at(text: &[u8], start: usize) -> Range<usize> {
    let end = name_end(text, start);
    let below = end + separator(text, end);
    let is_group = below > end && in_name(byte(text, below)) && is(GROUP, &text[start..end]);
    if is_group { below..name_end(text, below) } else { start..end }
}

fn name_end(text: &[u8], start: usize) -> usize {
    let word_end = |mut at: usize, any_script: bool| {
        while at < text.len() && at - start < LONGEST_NAME {
            let (letter, length) = character(text, at);
            let encoded =
                letter == '%' && separator(text, at) == 0 && matches!(byte(text, at + 1), b'8'..=b'9' | b'A'..=b'F');
            // Chinese text follows a Latin name without a space.
            if !(in_name(text[at]) || encoded || (letter.is_alphabetic() && (any_script || letter < '\u{2000}'))) {
                break;
            }
            at += length;
        }
        at
    };
    let first = word_end(start, true);
    if separator(text, first) > 0 && first - start <= 24 && !text[first..].starts_with(b"\\ ") {
        return first;
    }
    let space = [" ", "\\ ", "%20"].iter().find(|space| text[first..].starts_with(space.as_bytes()));
    let second = space.map(|space| first + space.len()).filter(|&at| byte(text, at).is_ascii_uppercase());
    match second.map(|at| word_end(at, false)) {
        Some(end) if first > start && separator(text, end) > 0 => end,
        _ => {
            let end = word_end(start, !byte(text, start).is_ascii());
            let end = if byte(text, end) == b'~' && byte(text, end + 1).is_ascii_digit() { end + 2 } else { end };
            skip_back(text, end, end - start, |b| matches!(b, b'.' | b'_' | b'-'))
        }
    }
}

/// Coding agents name a project's folder after its path, with a dash for each separator.
fn dashed(text: &[u8], folder: Range<usize>) -> Option<HomePath> {
    let start = skip_back(text, folder.start, 12, |b| in_name(b) && b != b'.');
    let is_root = match &text[start..folder.start] {
        b"" => text[..start].ends_with(b"/projects/") && text[..start - "/projects/".len()].ends_with(b".cursor"),
        b"-" | b"--" => {
            byte_before(text, start) == b'/'
                || byte_before(text, start) == b'\\'
                || &text[folder.clone()] == b"Users"
                || byte_before(text, start) == b'`' && folder.start - start == 1
        }
        [drive, b'-', b'-'] | [b'-', b'm', b'n', b't', b'-', drive, b'-'] | [b'-', drive, b'-'] => {
            drive.is_ascii_alphabetic()
        }
        _ => false,
    };
    let name = folder.end + 1
        ..skip_back(
            text,
            skip(text, folder.end + 1, LONGEST_NAME, |b| b.is_ascii_alphanumeric() || b == b'.'),
            3,
            |b| b == b'.',
        );
    let is_folder = matches!(&text[folder], b"Users" | b"home");
    let is_shared_pair = text[name.start..].starts_with(b"ec2-user");
    (is_root && is_folder && !is_shared_pair && is_personal(&text[name.clone()]) && !is_page(&text[name.clone()])).then(
        || HomePath {
            whole: start..skip(text, name.end, LONGEST_PATH, |b| in_name(b) && b != b'.'),
            name,
            spelling: Spelling::NameOnly,
        },
    )
}

/// Paths in the running user's home, wherever that is.
pub(in crate::secrets) fn own(text: &[u8], home: &str) -> Vec<HomePath> {
    let mut parts = home.rsplit(['/', '\\']).filter(|part| !part.is_empty());
    let (Some(name), Some(_)) = (parts.next(), parts.next()) else { return Vec::new() };
    if is_shared(name.as_bytes()) || name == "user" {
        return Vec::new();
    }
    let path = |(end, whole)| HomePath { whole, name: end - name.len()..end, spelling: Spelling::Separated };
    paths_under(text, home).into_iter().map(path).collect()
}
