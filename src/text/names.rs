//! The shapes and the well-known names of files, branches and commits.

use once_cell::sync::Lazy;

static EXTENSIONS: Lazy<Vec<&str>> = Lazy::new(|| {
    let mut extensions: Vec<_> = listed(include_str!("../../data/extensions.txt")).collect();
    extensions.sort_unstable();
    extensions
});

fn listed(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace)
}

/// Whether files commonly end in a dot and `word`, in any case.
pub fn is_extension(word: impl AsRef<[u8]>) -> bool {
    let lower = word.as_ref().iter().map(u8::to_ascii_lowercase);
    EXTENSIONS.binary_search_by(|known| known.bytes().cmp(lower.clone())).is_ok()
}

/// The usual names of the branch that others are merged into, the likeliest first.
pub fn trunk_names() -> impl Iterator<Item = &'static str> {
    listed(include_str!("../../data/trunks.txt"))
}

/// Whether `word` has the shape of a full or abbreviated commit id.
pub fn is_commit_id(word: &str) -> bool {
    (7..=64).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether git would take `name` for a branch, and no command for an option.
pub fn is_branch_name(name: &str) -> bool {
    (1..=255).contains(&name.len())
        && name != "HEAD"
        && !name.starts_with(['-', '/', '.'])
        && !name.ends_with(['/', '.'])
        && !["..", "//", "@{"].iter().any(|part| name.contains(part))
        && !name.contains(|c: char| c.is_ascii_control() || " ~^:?*[\\".contains(c))
}
