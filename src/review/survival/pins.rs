//! What `write` records about content, so that a note can be checked after its commits are gone.
//!
//! Each pin is one line of words with a path or name last; `docs/pins.md` lists them. A line that is not
//! understood is skipped.

use std::collections::BTreeMap;

use bstr::BString;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use super::hunk::{Hunk, Piece};
use super::text::{Grain, Probe};
use super::{FileChange, Mark, Work};

const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'"').add(b'\'').add(b'\\').add(b'#').add(b':');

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
                let mut in_lines = Vec::new();
                let hunks = hunks.iter().map(|hunk| parse_hunk(hunk, &mut in_lines)).collect::<Option<_>>()?;
                let mut change = FileChange::pinned(decode(path), [parse_mark(old)?, parse_mark(new)?], hunks);
                change.in_lines = in_lines;
                let scope = match scope {
                    "head" => Scope::Head,
                    "dirty" => Scope::Uncommitted,
                    id => Scope::Commit(id.strip_prefix('@')?.to_owned()),
                };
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
            let hunks: String =
                change.hunks.get().into_iter().flatten().map(|hunk| hunk_word(hunk, change) + " ").collect();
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

fn mark_word(mark: Option<Mark>) -> String {
    mark.map_or_else(|| "-".to_owned(), |Mark(number)| format!("{number:010x}"))
}

fn parse_mark(word: &str) -> Option<Option<Mark>> {
    if word == "-" { Some(None) } else { u64::from_str_radix(word, 16).ok().map(|number| Some(Mark(number))) }
}

fn hunk_word(hunk: &Hunk, change: &FileChange) -> String {
    let signed = hunk.new.iter().map(|piece| ('+', &piece.probe)).chain(hunk.old.iter().map(|probe| ('-', probe)));
    let words = signed.map(|(sign, probe)| {
        let in_lines = change.in_lines.iter().find(|(own, _)| own == probe).map_or(probe, |(_, in_lines)| in_lines);
        let letter = match probe.grain {
            Grain::Lines => return format!("{sign}{}", probe_fields(probe, false)),
            Grain::Words => 'w',
            Grain::Code => 'c',
        };
        // Version 0.1 reads three fields, and ignores the rest.
        format!("{sign}{}.{letter}{}", probe_fields(in_lines, true), probe_fields(probe, false))
    });
    words.collect::<Vec<_>>().join(",")
}

fn probe_fields(&Probe { length, digest, baseline, .. }: &Probe, all: bool) -> String {
    if all || baseline > 0 { format!("{length}.{digest:010x}.{baseline}") } else { format!("{length}.{digest:010x}") }
}

fn parse_hunk(word: &str, in_lines: &mut Vec<(Probe, Probe)>) -> Option<Hunk> {
    let mut hunk = Hunk::default();
    for signed in word.split(',') {
        let (sign, rest) = signed.split_at_checked(1)?;
        let lines = parse_probe(rest, Grain::Lines)?;
        let probe = match rest.splitn(4, '.').nth(3).and_then(|more| more.split_at_checked(1)) {
            Some(("c", fields)) => parse_probe(fields, Grain::Code)?,
            Some(("w", fields)) => parse_probe(fields, Grain::Words)?,
            _ => lines,
        };
        in_lines.push((probe, lines));
        if sign == "+" { hunk.new.push(Piece::pinned(probe)) } else { hunk.old.push(probe) }
    }
    Some(hunk)
}

fn parse_probe(fields: &str, grain: Grain) -> Option<Probe> {
    let mut fields = fields.split('.');
    let (length, digest) =
        (fields.next()?.parse::<u32>().ok()? as usize, u64::from_str_radix(fields.next()?, 16).ok()?);
    Some(Probe { grain, length, digest, baseline: fields.next().map_or(Some(0), |count| count.parse().ok())? })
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
            "head 0000000010 0000000012 +1.00000000aa.0.c5.00000000ab,-2.00000000ac.1.w4.00000000ad.2 b.rs",
            "dirty 0000000010 - gone.rs",
            "@0123456789ab 0000000010 0000000012 logo.png",
        ];
        assert_eq!(Pins::parse(&lines.map(str::to_owned)).to_lines(), lines);
    }

    #[test]
    fn damaged_pins_are_skipped_or_read_stably() {
        let words =
            ["head", "dirty", "@ab", "file", "-", "1f", "+1.2", "-0.0.9", "+1.2.0.c3.4", "+", "好", "", "%", "a,b"];
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..3000 {
            let line: Vec<_> = (0..random.usize(..7)).map(|_| words[random.usize(..words.len())]).collect();
            let once = Pins::parse(&[line.join(" ")]).to_lines();
            assert_eq!(Pins::parse(&once).to_lines(), once);
        }
    }
}
