//! The quality gates that `write` and `lint` share.

use std::collections::HashMap;

use bstr::BString;

use crate::arrange::Arrange;
use crate::error::Result;
use crate::git::Walk;
use crate::note::Citation;
use crate::review::claims::essence;
use crate::review::freshness::{Freshness, Standing};
use crate::review::names::{self, Inquiry, Name, Scene, State};
use crate::review::survival::{Checkout, Pins};
use crate::secrets::{Kind, Leak};
use crate::text::encoding;
use crate::workspace::locate::Source;
use crate::workspace::project::Project;
use crate::workspace::{documents, files};

/// A passage is a copy from this many letters on, in consecutive lines that another document has too.
const COPIED_LETTERS: usize = 120;
const LARGEST_DOCUMENT: u64 = 1 << 20;

pub enum Flaw {
    Leak(Leak),
    NoNextAction,
    SeveralNextActions {
        line: usize,
        count: usize,
    },
    NoSuchCommit {
        line: usize,
        cited: String,
    },
    /// A claim says that it was made, and it is not there.
    NoSuchName {
        line: usize,
        name: String,
    },
    NoEvidence {
        line: usize,
        text: String,
    },
    Copied {
        line: usize,
        from: BString,
    },
    BrokenFrontMatter {
        line: usize,
    },
}

impl Flaw {
    /// Whether `write` refuses the note.
    pub fn refuses(&self) -> bool {
        match self {
            Flaw::Leak(leak) => leak.kind == Kind::Secret && leak.blocks(),
            Flaw::NoNextAction | Flaw::SeveralNextActions { .. } | Flaw::NoSuchCommit { .. } => true,
            Flaw::NoSuchName { .. }
            | Flaw::NoEvidence { .. }
            | Flaw::Copied { .. }
            | Flaw::BrokenFrontMatter { .. } => false,
        }
    }

    pub fn line(&self) -> Option<usize> {
        match *self {
            Flaw::Leak(ref leak) => usize::try_from(leak.line).ok(),
            Flaw::NoNextAction => None,
            Flaw::SeveralNextActions { line, .. }
            | Flaw::NoSuchCommit { line, .. }
            | Flaw::NoSuchName { line, .. }
            | Flaw::NoEvidence { line, .. }
            | Flaw::Copied { line, .. }
            | Flaw::BrokenFrontMatter { line } => Some(line),
        }
    }
}

pub fn flaws(project: &Project, source: &Source) -> Result<Vec<Flaw>> {
    let note = &source.note;
    let mut flaws: Vec<Flaw> = project.scanner().scan(&source.bytes).leaks.into_iter().map(Flaw::Leak).collect();
    flaws.extend(note.broken_front_matter.map(|line| Flaw::BrokenFrontMatter { line }));
    flaws.extend(match &note.next[..] {
        [] => Some(Flaw::NoNextAction),
        [_] => None,
        [_, second, ..] => Some(Flaw::SeveralNextActions { line: second.line, count: note.next.len() }),
    });
    flaws.extend(evidence_flaws(project, source)?);
    flaws.extend(copied_passages(project, source));
    flaws.arrange_by_key(Flaw::line);
    Ok(flaws)
}

/// Judges the `done` claims as if the note were written now.
fn evidence_flaws(project: &Project, source: &Source) -> Result<Vec<Flaw>> {
    let checkout = project.repo.as_ref().and_then(|repo| Some(Checkout::new(repo, repo.head().commit?, Walk::Full)));
    let (pins, status) = (Pins::parse(&source.note.pins), project.status()?);
    let head = checkout.as_ref().map(|checkout| checkout.head);
    let standing = Standing { head, anchor: head, ..Standing::without_history(Freshness::Fresh) };
    let scene = Scene::new(project, checkout.as_ref(), source, &pins, &standing, &status);
    let inquiry = Inquiry::new(&scene);
    let alarms = names::alarms(&inquiry, &source.note, &inquiry.of_note()?)?;
    let mut flaws = Vec::new();
    for item in &source.note.done {
        let (line, claimed) = (item.line, inquiry.within(item)?);
        let is_unheard_of = |name: &&Name| match &name.mention.citation {
            Citation::Commit { hex, .. } => {
                name.commit.is_none() && pins.commit(hex).is_none() && !name.state.is_there()
            }
            _ => name.state == State::Absent && alarms.contains(name),
        };
        let missing = claimed.iter().filter(is_unheard_of).map(|name| match name.kind {
            names::Kind::Commit => Flaw::NoSuchCommit { line, cited: name.text() },
            _ => Flaw::NoSuchName { line, name: name.text() },
        });
        let count = flaws.len();
        flaws.extend(missing);
        let is_evidence = |name: &Name| match name.kind {
            names::Kind::Branch | names::Kind::Script if !name.is_made() => false,
            _ => name.state.is_there() || name.kind == names::Kind::Commit || name.mention.verb.takes_away(),
        };
        if flaws.len() == count && !claimed.iter().any(is_evidence) {
            flaws.push(Flaw::NoEvidence { line, text: item.text.clone() });
        }
    }
    Ok(flaws)
}

/// One flaw for each durable document that the note repeats at length.
fn copied_passages(project: &Project, source: &Source) -> Vec<Flaw> {
    let lines: Vec<(usize, String)> =
        source.text.lines().map(essence).enumerate().filter(|(_, line)| !line.is_empty()).collect();
    let copied_from = |path: BString| {
        let real = files::within(&project.root, &bstr::ByteSlice::to_path_lossy(path.as_slice())).ok()??;
        let document = essence(&encoding::decode(&files::read_at_most(&real, LARGEST_DOCUMENT).ok()?));
        let (mut start, mut letters, mut known) = (0, 0, HashMap::new());
        for (index, line) in &lines {
            if !*known.entry(line).or_insert_with(|| {
                line.len() >= 8 && memchr::memmem::find(document.as_bytes(), line.as_bytes()).is_some()
            }) {
                letters = 0;
                continue;
            }
            start = if letters == 0 { index + 1 } else { start };
            letters += line.len();
            if letters >= COPIED_LETTERS {
                return Some(Flaw::Copied { line: start, from: path });
            }
        }
        None
    };
    documents::durable(project).into_iter().filter(|path| *path != source.path).filter_map(copied_from).collect()
}
