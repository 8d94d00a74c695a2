//! `done` claims that cite a file, a folder or a test.

use bstr::{BString, ByteSlice};

use super::{Judge, Reason, Ruling, Verdict};
use crate::error::Result;
use crate::evidence::{Checkout, Fate, Place};
use crate::note::{self, Citation};
use crate::{encoding, files};

/// A name that this many files share says nothing about any of them.
const MOST_NAMESAKES: usize = 20;
const LARGEST_TEST_FILE: u64 = 4 << 20;

/// Where a path that the note names is now.
pub(super) enum Whereabouts {
    At(BString),
    Gone(Reason),
    NeverThere,
}

impl Judge<'_> {
    /// `None` for a word that only may be a path, and is none here.
    pub(super) fn path(
        &self,
        cited: &str,
        certain: bool,
        claim: &str,
        paths: &mut Vec<BString>,
    ) -> Result<Option<Ruling>> {
        let meant = self.resolver.resolve(cited)?;
        let removed = note::says_removed(claim, cited);
        if meant.is_empty() && removed && certain && self.was_ever_deleted(cited)? {
            return Ok(Some((Verdict::Verified, Reason::RemovedAsSaid(cited.into()))));
        }
        if meant.is_empty() {
            return Ok(certain.then(|| (Verdict::Unknown, Reason::NotFound(cited.into()))));
        }
        self.agreed(cited, meant, paths, |path| {
            Ok(match self.whereabouts(path)? {
                Whereabouts::At(_) if removed => (Verdict::Unknown, Reason::StillThere(path.clone())),
                Whereabouts::At(now) => self.present(path, now)?,
                Whereabouts::Gone(_) if removed => (Verdict::Verified, Reason::RemovedAsSaid(path.clone())),
                Whereabouts::Gone(reason) => self.missing(path, reason),
                Whereabouts::NeverThere => (Verdict::Unknown, Reason::NotFound(cited.into())),
            })
        })
        .map(Some)
    }

    pub(super) fn test(&self, cited: &str, name: &str, claim: &str, paths: &mut Vec<BString>) -> Result<Ruling> {
        let meant = self.resolver.resolve(cited)?;
        self.agreed(cited, meant, paths, |path| {
            let now = match self.whereabouts(path)? {
                Whereabouts::At(now) => now,
                Whereabouts::Gone(reason) => return Ok(self.missing(path, reason)),
                Whereabouts::NeverThere => return Ok((Verdict::Unknown, Reason::NotFound(cited.into()))),
            };
            let (name, is_there) = (name.to_owned(), defines(&self.read_now(&now)?, name));
            if is_there {
                return Ok(match self.present(path, now)? {
                    (verdict, Reason::Present(path)) => (verdict, Reason::TestPresent { path, name }),
                    other => other,
                });
            }
            let then = self
                .checkout
                .zip(self.standing.anchor)
                .map(|(checkout, anchor)| checkout.bytes(Place::Commit(anchor), path));
            let was_there = self.pins.tests.contains(&format!("{path}::{name}").into())
                || then.transpose()?.flatten().is_some_and(|bytes| defines(&bytes, &name));
            Ok(match was_there && !note::says_removed(claim, cited) {
                true => self.missing(path, Reason::TestRemoved { path: now, name }),
                false => (Verdict::Unknown, Reason::TestNotFound { path: now, name }),
            })
        })
    }

    /// The ruling that every file which `cited` may mean would get.
    fn agreed(
        &self,
        cited: &str,
        meant: Vec<BString>,
        paths: &mut Vec<BString>,
        rule: impl Fn(&BString) -> Result<Ruling>,
    ) -> Result<Ruling> {
        let ambiguous = (Verdict::Unknown, Reason::Ambiguous(cited.into()));
        if meant.len() > MOST_NAMESAKES {
            return Ok(ambiguous);
        }
        let mut rulings = meant.iter().map(rule).collect::<Result<Vec<_>>>()?.into_iter();
        paths.extend(meant);
        Ok(match rulings.next() {
            Some(first) if rulings.all(|other| other.0 == first.0) => first,
            Some(_) => ambiguous,
            None => (Verdict::Unknown, Reason::NotFound(cited.into())),
        })
    }

    pub(super) fn whereabouts(&self, path: &BString) -> Result<Whereabouts> {
        if self.resolver.is_on_disk(path) {
            return Ok(Whereabouts::At(path.clone()));
        }
        let Some(checkout) = self.checkout.filter(|_| self.resolver.was_there(path).unwrap_or(false)) else {
            return Ok(Whereabouts::NeverThere);
        };
        let path = path.clone();
        Ok(match checkout.fate(&path, Place::WorkTree, self.standing.floor)? {
            Fate::Renamed(now) => Whereabouts::At(now),
            Fate::DeletedBy(commit) => Whereabouts::Gone(Reason::Deleted { path, by: Some(commit) }),
            Fate::DeletedInWorkTree => Whereabouts::Gone(Reason::DeletedInWorkTree(path)),
            Fate::Untraced if self.standing.freshness.lacks_work() => Whereabouts::Gone(Reason::NotInCheckout(path)),
            Fate::Untraced => {
                match self.standing.anchor.map(|anchor| checkout.renamed_since(anchor, &path)).transpose()?.flatten() {
                    Some(now) => Whereabouts::At(now),
                    None => Whereabouts::Gone(Reason::Deleted { path, by: None }),
                }
            }
        })
    }

    fn present(&self, path: &BString, now: BString) -> Result<Ruling> {
        if let Some(checkout) = self.checkout.filter(|_| self.standing.freshness.lacks_work()) {
            match self.is_as_the_note_saw_it(checkout, path, &now)? {
                Some(true) => {}
                Some(false) => return Ok((Verdict::Stale, Reason::OtherContent(now))),
                None => return Ok((Verdict::Unknown, Reason::LacksWork)),
            }
        }
        Ok((
            Verdict::Verified,
            if now == *path { Reason::Present(now) } else { Reason::Renamed { from: path.clone(), to: now } },
        ))
    }

    /// `None` if what the note's writer saw is not known, as for an ignored file.
    fn is_as_the_note_saw_it(&self, checkout: &Checkout, path: &BString, now: &BString) -> Result<Option<bool>> {
        let at_anchor =
            self.standing.anchor.map(|anchor| checkout.mark(Place::Commit(anchor), path)).transpose()?.flatten();
        Ok(match self.pins.files.get(path).copied().flatten().or(at_anchor) {
            Some(then) => Some(checkout.mark(Place::WorkTree, now)? == Some(then)),
            None => checkout.mark(Place::Commit(checkout.head), now)?.map(|_| false),
        })
    }

    fn missing(&self, path: &BString, reason: Reason) -> Ruling {
        // That a folder is mentioned says nothing of its files, unless the folder itself is said to go.
        let names_it = |text: &str, citation: Citation| match citation {
            Citation::Path { path: cited, .. } | Citation::Test { path: cited, .. } => {
                let part = format!("/{}/", cited.trim_end_matches('/'));
                let whole = format!("/{path}/");
                whole.ends_with(&part) || (whole.contains(&part) && note::says_removed(text, &cited))
            }
            _ => false,
        };
        let mut declarations = self.source.note.decisions.iter().chain(&self.source.note.do_not_redo);
        let is_declared =
            declarations.any(|item| note::citations(&item.text).into_iter().any(|it| names_it(&item.text, it)));
        match !self.standing.freshness.lacks_work() && is_declared {
            true => (Verdict::Unknown, Reason::Declared(path.clone())),
            false => (Verdict::Stale, reason),
        }
    }

    fn was_ever_deleted(&self, cited: &str) -> Result<bool> {
        let (Some(checkout), Some(path)) = (self.checkout, self.project.relative(cited.as_ref())) else {
            return Ok(false);
        };
        // A hook says nothing of a claim that holds, so it does not search for the deletion.
        let wanted = checkout.walk == crate::repo::Walk::Full;
        Ok(wanted
            && checkout
                .repo
                .last_change(checkout.head, &files::git_path(&path), None, crate::repo::Walk::Short)?
                .is_some())
    }

    fn read_now(&self, path: &BString) -> Result<Vec<u8>> {
        if let Some(checkout) = self.checkout {
            return Ok(checkout.bytes(Place::WorkTree, path)?.unwrap_or_default());
        }
        let real = files::within(&self.project.root, &path.to_path_lossy()).ok().flatten();
        Ok(real.and_then(|real| files::read_at_most(&real, LARGEST_TEST_FILE).ok()).unwrap_or_default())
    }
}

/// Whether each part of a test's name, such as `Class::method[case]`, is a whole word outside a comment line.
pub fn defines(file: &[u8], name: &str) -> bool {
    let text = encoding::decode(file);
    let is_code =
        |line: &&str| !["# ", "#d", "//", "/*", "* ", "--"].iter().any(|mark| line.trim_start().starts_with(mark));
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let has = |part: &str| {
        let stands_alone = |line: &str, start: usize| {
            !line[..start].ends_with(is_word) && !line[start + part.len()..].starts_with(is_word)
        };
        text.lines().filter(is_code).any(|line| line.match_indices(part).any(|(start, _)| stands_alone(line, start)))
    };
    name.split(['[', '(']).next().unwrap_or(name).split("::").all(has)
}
