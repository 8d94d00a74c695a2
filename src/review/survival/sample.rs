//! Turns work into pins, and pins back into work that can be followed.

use std::ops::Range;

use bstr::ByteSlice;
use once_cell::unsync::OnceCell;

use super::diff::overlap;
use super::hunk::{Hunk, Piece, in_pieces, spread};
use super::text::{Grain, Probe, Text};
use super::{Checkout, FileChange, Place, Work};
use crate::error::Result;
use crate::git::Oid;

/// Enough to recognise a commit's work, and little enough to leave the note readable.
const HUNKS_PER_COMMITTED_FILE: usize = 2;
const HUNKS_PER_UNCOMMITTED_FILE: usize = 4;
const PIECES_PER_FILE: usize = 3;

impl Checkout<'_> {
    /// An even sample of the `work` between two commits, in at most so many `files`.
    pub fn sample(&self, work: Work, (old, new): (Option<Oid>, Oid), files: usize) -> Work {
        let sides = (old.map(Place::Commit), Place::Commit(new));
        let files = spread(work.files, files).map(|change| self.thinned(change, sides, HUNKS_PER_COMMITTED_FILE));
        Work { files: files.collect() }
    }

    /// How a file in the work tree differs from the head, if it does.
    pub fn uncommitted_change(&self, path: &[u8]) -> Result<Option<FileChange>> {
        let head = Place::Commit(self.head);
        let (old, new) = (self.mark(head, path)?, self.mark(Place::WorkTree, path)?);
        let text = |place, grain| self.text(place, path, grain);
        let hunks = super::work::hunks(path, |grain| Ok([text(head, grain)?, text(Place::WorkTree, grain)?]));
        let hunks = if new.is_some() { hunks.unwrap_or_default() } else { Vec::new() };
        let change = FileChange::pinned(path.as_bstr().into(), [old, new], hunks);
        Ok((old != new).then(|| self.thinned(change, (Some(head), Place::WorkTree), HUNKS_PER_UNCOMMITTED_FILE)))
    }

    fn thinned(&self, mut change: FileChange, (old, new): (Option<Place>, Place), most: usize) -> FileChange {
        // A partial clone may lack the blobs; the marks still pin the change.
        let mut hunks: Vec<Hunk> = spread(change.hunks(self).unwrap_or_default().to_vec(), most).collect();
        let pieces = (PIECES_PER_FILE / hunks.len().max(1)).max(1);
        for hunk in &mut hunks {
            hunk.new = spread(std::mem::take(&mut hunk.new), pieces).collect();
            // That a new file is undone shows in its mark.
            hunk.old.truncate(usize::from(change.old.is_some()));
            let new_probes = hunk.new.iter().map(|piece| (piece.probe, Some(new), old));
            for (probe, side, other_side) in new_probes.chain(hunk.old.iter().map(|probe| (*probe, old, Some(new)))) {
                let in_lines = side.and_then(|side| self.in_lines(&probe, &change.path, side, other_side));
                change.in_lines.extend(in_lines.map(|in_lines| (probe, in_lines)));
            }
        }
        change.hunks = OnceCell::with_value(hunks);
        change
    }

    /// A probe for the whole lines that another one touches, which is all that version 0.1 can look for.
    fn in_lines(&self, probe: &Probe, path: &[u8], side: Place, other_side: Option<Place>) -> Option<Probe> {
        let (text, lines) = (self.text(side, path, probe.grain).ok()?, self.text(side, path, Grain::Lines).ok()?);
        let whole = lines.probe(&text.same_lines(&text.find(probe)?, &lines));
        let other = other_side.and_then(|place| self.text(place, path, Grain::Lines).ok());
        Some(Probe { baseline: other.map_or(0, |other| other.count(&whole)), ..whole })
    }

    /// Pinned work with its lines read back from `holder`, a commit that has it whole.
    pub fn unpin(&self, work: &Work, holder: Oid) -> Result<Work> {
        let mut work = work.clone();
        for change in &mut work.files {
            for hunk in change.hunks.get_mut().into_iter().flatten() {
                let mut pieces = Vec::new();
                for piece in &hunk.new {
                    pieces.extend(self.read_back(piece, Place::Commit(holder), &change.path)?);
                }
                hunk.new = pieces;
            }
        }
        Ok(work)
    }

    fn read_back(&self, piece: &Piece, place: Place, path: &[u8]) -> Result<Vec<Piece>> {
        let pinned = self.text(place, path, piece.probe.grain)?;
        let Some(found) = pinned.find(&piece.probe) else { return Ok(vec![piece.clone()]) };
        for &grain in
            Grain::all_for(path).iter().filter(|&&grain| grain == pinned.grain || pinned.grain == Grain::Lines)
        {
            let text = self.text(place, path, grain)?;
            let run = if grain == pinned.grain { found.clone() } else { pinned.same_lines(&found, &text) };
            let pieces = pieces_of(&text, &run);
            if !pieces.is_empty() {
                return Ok(pieces);
            }
        }
        Ok(vec![piece.clone()])
    }
}

fn pieces_of(text: &Text, run: &Range<usize>) -> Vec<Piece> {
    let inside = overlap(run, &(1..text.tokens.len() - 1));
    let lines = text.lines_of(&inside).map(|line| overlap(&line, &inside)).flat_map(in_pieces);
    lines.map(|line| Piece::at(text, &line, text.run(&line).to_vec())).collect()
}
