//! Whether an edit is in some later text. Only the lines count, not their order or their spacing.

use std::collections::HashMap;

use bstr::ByteSlice;

/// The lines that an edit added or, if it added none, those that it removed.
pub struct Edit {
    /// Each with how often it occurred before, and after.
    lines: Vec<(Vec<u8>, usize, usize)>,
}

impl Edit {
    /// `None` if lines cannot tell: the file is binary, or only its layout changed.
    pub fn between(old: &[u8], new: &[u8]) -> Option<Edit> {
        if old.contains(&0) || new.contains(&0) {
            return None;
        }
        let (old, new) = (count(old), count(new));
        let surplus = |more: &Counts, fewer: &Counts| {
            let lines = more.iter().filter(|&(line, &times)| times > occurrences(fewer, line));
            lines.map(|(line, _)| (line.clone(), occurrences(&old, line), occurrences(&new, line))).collect::<Vec<_>>()
        };
        let added = surplus(&new, &old);
        let lines = if added.is_empty() { surplus(&old, &new) } else { added };
        (!lines.is_empty()).then_some(Edit { lines })
    }

    /// Whether at least half of it is there, by length: a closing brace could be anybody's.
    pub fn is_in(&self, text: &[u8]) -> bool {
        let now = count(text);
        let is_there =
            |(line, before, after): &&(Vec<u8>, usize, usize)| occurrences(&now, line).cmp(before) == after.cmp(before);
        let there: usize = self.lines.iter().filter(is_there).map(|(line, ..)| line.len()).sum();
        2 * there >= self.lines.iter().map(|(line, ..)| line.len()).sum()
    }
}

type Counts = HashMap<Vec<u8>, usize>;

fn count(text: &[u8]) -> Counts {
    let mut counts = Counts::new();
    for line in text.lines().filter(|line| !line.trim_ascii().is_empty()) {
        *counts.entry(line.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()).or_default() += 1;
    }
    counts
}

fn occurrences(counts: &Counts, line: &[u8]) -> usize {
    counts.get(line).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_in_its_new_text_and_never_in_its_old_one() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut text = || (0..random.usize(..9)).map(|_| format!("line {}\n", random.u8(..4))).collect::<String>();
        for _ in 0..500 {
            let (old, new) = (text(), text());
            let Some(edit) = Edit::between(old.as_bytes(), new.as_bytes()) else { continue };
            assert!(edit.is_in(new.as_bytes()) && !edit.is_in(old.as_bytes()), "{old:?} to {new:?}");
        }
    }

    #[test]
    fn spacing_and_short_lines_decide_nothing() {
        let edit = Edit::between(b"", b"fn total() {\n  sum(items)\n}\n").unwrap();
        assert!(edit.is_in(b"fn total(){\r\n\tsum( items )\r\n}"));
        assert!(!edit.is_in(b"fn other() {\n}\n"));
    }
}
