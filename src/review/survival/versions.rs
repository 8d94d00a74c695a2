//! Reads each version of a file as tokens once, within the budget.

use std::rc::Rc;

use bstr::BString;

use super::cache::{Cache, Key, Paths};
use super::checkout::LARGEST_TEXT;
use super::diff::{self, Edit};
use super::text::{Grain, Text};
use super::{Checkout, Place};
use crate::error::Result;
use crate::git::Entry;

/// Eight bytes each.
const MOST_CACHED_TOKENS: usize = 8 << 20;

impl Checkout<'_> {
    /// A file that is not there is empty.
    pub(super) fn text(&self, place: Place, path: &[u8], grain: Grain) -> Result<Rc<Text>> {
        let head = Place::Commit(self.head);
        match place {
            Place::Commit(commit) => self.text_of(self.repo.entry(commit, path)?, path, grain),
            Place::WorkTree if self.mark(place, path)? == self.mark(head, path)? => self.text(head, path, grain),
            Place::WorkTree if self.mark(place, path)?.is_none() => self.text_of(None, path, grain),
            Place::WorkTree => self.cached((None, path.into(), grain), |_| self.bytes(place, path)),
        }
    }

    pub(super) fn text_of(&self, entry: Option<Entry>, path: &[u8], grain: Grain) -> Result<Rc<Text>> {
        match entry {
            None => Ok(Rc::new(Text::of(path, b"", grain))),
            Some(entry) if entry.is_folder() || entry.is_submodule() => Ok(Rc::new(Text::opaque(grain))),
            Some(entry) => self.cached((Some(entry.id), path.into(), grain), |limit| self.repo.blob(entry.id, limit)),
        }
    }

    fn cached(&self, key: Key, read: impl FnOnce(u64) -> Result<Option<Vec<u8>>>) -> Result<Rc<Text>> {
        let Cache { texts, cached_tokens, .. } = &self.cache;
        if let Some(known) = texts.borrow().get(&key) {
            return Ok(known.clone());
        }
        let limit = LARGEST_TEXT.min(self.budget.bytes_left());
        let bytes = read(limit)?;
        let unread = if limit < LARGEST_TEXT { usize::MAX } else { 0 };
        self.budget.spend_bytes(bytes.as_ref().map_or(unread, Vec::len), self.head)?;
        let text = Rc::new(match bytes.filter(|bytes| !bytes.contains(&0)) {
            Some(bytes) => Text::of(&key.1, &bytes, key.2),
            None => Text::opaque(key.2),
        });
        if cached_tokens.replace(cached_tokens.get() + text.tokens.len()) > MOST_CACHED_TOKENS {
            texts.borrow_mut().clear();
            cached_tokens.set(text.tokens.len());
        }
        texts.borrow_mut().insert(key, text.clone());
        Ok(text)
    }

    pub(super) fn edits(&self, old: &Rc<Text>, new: &Rc<Text>) -> Rc<[Edit]> {
        let mut last = self.cache.last_comparison.borrow_mut();
        last.take_if(|([before, after], _)| !Rc::ptr_eq(before, old) || !Rc::ptr_eq(after, new));
        let compare = || ([old.clone(), new.clone()], diff::edits(&old.tokens, &new.tokens).into());
        last.get_or_insert_with(compare).1.clone()
    }

    /// The files that were added or edited between two versions.
    pub(super) fn written(&self, from: Place, to: Place) -> Result<Paths> {
        if let Some(known) = self.cache.written.borrow().get(&(from, to)) {
            return Ok(known.clone());
        }
        let commit = |place: Place| Some(place.commit().unwrap_or(self.head));
        let committed = self.repo.diff(commit(from), commit(to))?.into_iter().filter(|file| file.new.is_some());
        let mut paths: Vec<BString> = committed.map(|file| file.path).collect();
        if to == Place::WorkTree && from != to && self.repo.root().is_some() {
            paths.extend(self.repo.start_status()?.finish()?.into_iter().map(|status| status.path));
        }
        Ok(self.cache.written.borrow_mut().entry((from, to)).or_insert(paths.into()).clone())
    }
}
