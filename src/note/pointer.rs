//! Notes that only point at another file.

use super::{Citation, citations, front_matter};
use crate::text::{Kind, tokens};

const LONGEST_POINTER: usize = 600;
const MOST_LINES: usize = 4;
const MOST_WORDS: usize = 24;

/// The file that a note points at, if pointing there is all it does.
pub fn sole_link(text: &str) -> Option<String> {
    let body = Some(front_matter::body(text)).filter(|body| body.len() <= LONGEST_POINTER)?;
    let lines: Vec<&str> =
        body.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("# ")).collect();
    let markdown = |citation| match citation {
        Citation::Path { path, .. } if path.to_ascii_lowercase().ends_with(".md") => Some(path),
        _ => None,
    };
    let mut targets: Vec<String> = lines.iter().flat_map(|line| citations(line)).filter_map(markdown).collect();
    // The text of a link often repeats the name of its target.
    let target = targets
        .pop()
        .filter(|last| targets.iter().all(|other| last.ends_with(other.as_str()) || other.ends_with(last.as_str())))?;
    let words = lines.iter().flat_map(|line| tokens(line)).filter(|token| token.kind == Kind::Word).count();
    let note = super::read(text).ok()?;
    (lines.len() <= MOST_LINES && words <= MOST_WORDS && note.next.is_empty() && note.done.is_empty()).then_some(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pointer_is_only_a_pointer() {
        for text in ["day-2.md\n", "# Latest\n\nSee [day-2.md](./day-2.md).\n", "最新：`day-2.md`"] {
            assert_eq!(sole_link(text).as_deref(), Some("day-2.md"), "{text}");
        }
        for text in ["## Next\n- Edit `day-2.md`\n", "See day-1.md and day-2.md", "[a](https://example.com/a.md)"] {
            assert_eq!(sole_link(text), None, "{text}");
        }
    }
}
