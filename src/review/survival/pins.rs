//! What `write` records about content, so that a note can be checked after its commits are gone.
//!
//! Each pin is one line of words with a path or name last; `docs/note-format.md` lists them. A line that is not
//! understood is skipped.

use std::collections::BTreeMap;
use std::fmt::Write;

use bstr::{BString, ByteSlice};
use once_cell::unsync::OnceCell;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use super::hunk::{Hunk, Lines, Probe, spread};
use super::{Checkout, FileChange, Mark, Place, Work};
use crate::error::Result;

const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'"').add(b'\'').add(b'\\').add(b'#').add(b':');
/// Enough to recognise a commit's work, and little enough to leave the note readable.
const FILES_PER_COMMIT: usize = 16;
const HUNKS_PER_COMMITTED_FILE: usize = 3;
const PIECES_PER_HUNK: usize = 3;
const HUNKS_PER_UNCOMMITTED_FILE: usize = 12;

/// Whose work a pinned change belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// What the note's branch had done up to its head.
    Head,
    Uncommitted,
    /// A cited commit, by the start of its id.
    Commit(String),
}

#[derive(Default)]
pub struct Pins {
    /// The starts of the ids of the head's ancestors, newest first.
    pub ancestors: Vec<String>,
    pub work: BTreeMap<Scope, Work>,
    /// Whether there was more uncommitted work than is pinned.
    pub incomplete: bool,
    /// Cited files that existed. An ignored one has no mark.
    pub files: BTreeMap<BString, Option<Mark>>,
    /// Cited tests and branches that existed.
    pub tests: Vec<BString>,
    pub branches: Vec<BString>,
}

impl Pins {
    pub fn parse(lines: &[String]) -> Pins {
        let mut pins = Pins::default();
        for line in lines {
            pins.parse_line(&line.split(' ').collect::<Vec<_>>());
        }
        pins
    }

    fn parse_line(&mut self, words: &[&str]) -> Option<()> {
        let decode = |word: &str| BString::from(percent_decode_str(word).collect::<Vec<u8>>());
        match *words {
            ["after", ref ids @ ..] => self.ancestors = ids.iter().map(|&id| id.to_owned()).collect(),
            ["incomplete"] => self.incomplete = true,
            ["file", mark, path] => drop(self.files.insert(decode(path), parse_mark(mark)?)),
            ["test", name] => self.tests.push(decode(name)),
            ["branch", name] => self.branches.push(decode(name)),
            [scope, old, new, ref hunks @ .., path] => {
                let hunks = OnceCell::with_value(hunks.iter().map(|hunk| parse_hunk(hunk)).collect::<Option<_>>()?);
                let (old, new) = (parse_mark(old)?, parse_mark(new)?);
                let scope = match scope {
                    "head" => Scope::Head,
                    "dirty" => Scope::Uncommitted,
                    id => Scope::Commit(id.strip_prefix('@')?.to_owned()),
                };
                let change = FileChange { path: decode(path), old, new, entries: [None, None], hunks };
                self.work.entry(scope).or_default().files.push(change);
            }
            _ => {}
        }
        Some(())
    }

    /// The most needed first, so that a long list can be cut at its end.
    pub fn to_lines(&self) -> Vec<String> {
        let encode = |name: &BString| percent_encode(name, ESCAPED).to_string();
        let mut lines = Vec::new();
        lines.extend(self.incomplete.then(|| "incomplete".to_owned()));
        lines.extend((!self.ancestors.is_empty()).then(|| format!("after {}", self.ancestors.join(" "))));
        lines.extend(self.files.iter().map(|(path, mark)| format!("file {} {}", mark_word(*mark), encode(path))));
        lines.extend(self.tests.iter().map(|name| format!("test {}", encode(name))));
        lines.extend(self.branches.iter().map(|name| format!("branch {}", encode(name))));
        for (scope, change) in
            self.work.iter().flat_map(|(scope, work)| work.files.iter().map(move |file| (scope, file)))
        {
            let scope = match scope {
                Scope::Head => "head".to_owned(),
                Scope::Uncommitted => "dirty".to_owned(),
                Scope::Commit(id) => format!("@{id}"),
            };
            let hunks: String = change.hunks.get().into_iter().flatten().map(|hunk| hunk_word(hunk) + " ").collect();
            lines.push(format!(
                "{scope} {} {} {hunks}{}",
                mark_word(change.old),
                mark_word(change.new),
                encode(&change.path)
            ));
        }
        lines
    }

    /// The work of the pinned commit that `hex` names.
    pub fn commit(&self, hex: &str) -> Option<&Work> {
        let hex = hex.to_ascii_lowercase();
        let named = |scope: &Scope| matches!(scope, Scope::Commit(id) if id.starts_with(&hex) || hex.starts_with(id));
        self.work.iter().find(|(scope, _)| named(scope)).map(|(_, work)| work)
    }
}

impl Checkout<'_> {
    /// An even sample of committed work, with its hunks filled in.
    pub fn sample(&self, work: Work) -> Result<Work> {
        let mut files: Vec<FileChange> = spread(work.files, FILES_PER_COMMIT).collect();
        for change in &mut files {
            // A partial clone may lack the blobs; the marks still pin the change.
            let hunks = change.hunks(self).map(<[Hunk]>::to_vec).unwrap_or_default();
            change.hunks = OnceCell::with_value(spread(hunks, HUNKS_PER_COMMITTED_FILE).map(thinned).collect());
        }
        Ok(Work { files })
    }

    /// How a file in the work tree differs from the head, if it does.
    pub fn uncommitted_change(&self, path: &[u8]) -> Result<Option<FileChange>> {
        let head = Place::Commit(self.head);
        let (old, new) = (self.mark(head, path)?, self.mark(Place::WorkTree, path)?);
        let before =
            if old.is_some() { self.lines_at(head, path).unwrap_or_default() } else { Some(Lines::of(b"").into()) };
        let hunks = match (before, self.lines_at(Place::WorkTree, path)?) {
            (Some(before), Some(after)) => Hunk::all(&before, &after, HUNKS_PER_UNCOMMITTED_FILE),
            _ => Vec::new(),
        };
        let hunks = OnceCell::with_value(hunks.into_iter().map(thinned).collect());
        Ok((old != new).then(|| FileChange { path: path.as_bstr().into(), old, new, entries: [None, None], hunks }))
    }
}

fn thinned(hunk: Hunk) -> Hunk {
    Hunk { new: spread(hunk.new, PIECES_PER_HUNK).collect(), old: hunk.old }
}

fn mark_word(mark: Option<Mark>) -> String {
    mark.map_or_else(|| "-".to_owned(), |Mark(number)| format!("{number:010x}"))
}

fn parse_mark(word: &str) -> Option<Option<Mark>> {
    if word == "-" { Some(None) } else { u64::from_str_radix(word, 16).ok().map(|number| Some(Mark(number))) }
}

fn hunk_word(hunk: &Hunk) -> String {
    let mut word = String::new();
    for (sign, probe) in hunk.new.iter().map(|probe| ('+', probe)).chain(hunk.old.iter().map(|probe| ('-', probe))) {
        let _ = write!(word, "{}{sign}{}.{:010x}", if word.is_empty() { "" } else { "," }, probe.length, probe.digest);
        if probe.baseline > 0 {
            let _ = write!(word, ".{}", probe.baseline);
        }
    }
    word
}

fn parse_hunk(word: &str) -> Option<Hunk> {
    let mut hunk = Hunk::default();
    for signed in word.split(',') {
        let (sign, rest) = signed.split_at_checked(1)?;
        let mut fields = rest.split('.');
        let (length, digest) =
            (fields.next()?.parse::<u32>().ok()? as usize, u64::from_str_radix(fields.next()?, 16).ok()?);
        let baseline = fields.next().map_or(Some(0), |count| count.parse().ok())?;
        if sign == "+" { &mut hunk.new } else { &mut hunk.old }.push(Probe { length, digest, baseline });
    }
    Some(hunk)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pins_read_back_as_written() {
        let lines = [
            "incomplete",
            "after 0123456789 abcdef0123",
            "file 00000000ff a%20b/%E5%A5%BD%FF.md",
            "test tests/a.py%3A%3Atest_b",
            "branch fix/x",
            "head - 0000000010 +3.00000000aa,+1.00000000ab.2,-2.00000000ac +1.00000000ad src/a.rs",
            "dirty 0000000010 - gone.rs",
            "@0123456789ab 0000000010 0000000012 logo.png",
        ];
        assert_eq!(Pins::parse(&lines.map(str::to_owned)).to_lines(), lines);
    }

    #[test]
    fn damaged_pins_are_skipped_or_read_stably() {
        let words = ["head", "dirty", "@ab", "file", "-", "1f", "+1.2", "-0.0.9", "+", "好", "", "%", "a,b"];
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..3000 {
            let line: Vec<_> = (0..random.usize(..7)).map(|_| words[random.usize(..words.len())]).collect();
            let once = Pins::parse(&[line.join(" ")]).to_lines();
            assert_eq!(Pins::parse(&once).to_lines(), once);
        }
    }
}
