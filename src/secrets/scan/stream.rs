//! Scans input of any length through overlapping windows, and numbers the findings.

use std::borrow::Cow;

use memchr::{memchr_iter, memrchr};

use super::allowance::Allowance;
use super::detector::Detector;
use super::{excerpt, marker};
use crate::arrange::Arrange;
use crate::secrets::candidates::Columns;
use crate::secrets::finding::{Confidence, Kind, Leak, Scan};
use crate::secrets::matched::Secret;
use crate::secrets::paths::HomePath;
use crate::text::encoding::Splitter;

/// How far a detector may look from the start of a match. Each window repeats this much on both sides.
pub(in crate::secrets) const MARGIN: usize = 16 << 10;
/// Large enough to make the margins cheap, small enough to stay in the processor's cache.
pub(in crate::secrets) const WINDOW: usize = 512 << 10;

pub(in crate::secrets) struct Stream<'a> {
    detector: &'a Detector,
    allowance: &'a Allowance,
    splitter: Splitter,
    window: Vec<u8>,
    /// Everything before this offset in the window has been reported, and is counted in `line` and `column`.
    cursor: usize,
    line: u64,
    column: u64,
    /// The table that the window starts in, if any.
    table: Option<Columns>,
    marked_line: Option<u64>,
    scan: Scan,
}

enum Event<'a> {
    Marker,
    Secret(&'a Secret),
    Path(&'a HomePath),
}

impl<'a> Stream<'a> {
    pub(in crate::secrets) fn new(detector: &'a Detector, allowance: &'a Allowance) -> Self {
        Self {
            detector,
            allowance,
            splitter: Splitter::default(),
            window: Vec::new(),
            cursor: 0,
            line: 1,
            column: 1,
            table: None,
            marked_line: None,
            scan: Scan::default(),
        }
    }

    /// Takes a full block and returns how much of it was used; the rest must start the next one.
    pub(in crate::secrets) fn push(&mut self, block: &[u8]) -> usize {
        let (pieces, used) = self.splitter.split(block);
        self.window.reserve((WINDOW + block.len()).saturating_sub(self.window.len()));
        pieces.iter().for_each(|piece| self.window.extend_from_slice(&piece.transcode(block)));
        if self.window.len() >= WINDOW {
            let mut window = std::mem::take(&mut self.window);
            self.report(&window, window.len() - MARGIN);
            self.advance(&window, window.len() - MARGIN);
            window.drain(..self.cursor - MARGIN);
            (self.window, self.cursor) = (window, MARGIN);
        }
        used
    }

    pub(in crate::secrets) fn finish(mut self, last_block: &[u8]) -> Scan {
        let mut window: Cow<[u8]> = Cow::Owned(std::mem::take(&mut self.window));
        for piece in self.splitter.split(last_block).0 {
            match piece.transcode(last_block) {
                text if window.is_empty() => window = text,
                text => window.to_mut().extend_from_slice(&text),
            }
        }
        self.report(&window, window.len());
        self.scan
    }

    /// Reports what starts between the cursor and `end`.
    fn report(&mut self, text: &[u8], end: usize) {
        let found = self.detector.find(text, self.table.take());
        self.table = found.search.table_at(end.saturating_sub(MARGIN));
        let secrets = found.secrets.iter().map(|secret| (secret.extent.start, Event::Secret(secret)));
        let paths = found.paths.iter().map(|path| (path.whole.start, Event::Path(path)));
        let markers = marker::offsets(text).map(|at| (at, Event::Marker));
        let mut events: Vec<_> =
            secrets.chain(paths).chain(markers).filter(|(at, _)| (self.cursor..end).contains(at)).collect();
        events.arrange_by_key(|(at, _)| *at);
        let masks = excerpt::Masks::new(&found);
        for (at, event) in events {
            self.advance(text, at);
            let (kind, is_sure, named, hidden) = match event {
                Event::Marker => {
                    self.mark_line();
                    continue;
                }
                Event::Secret(it) => (Kind::Secret, it.is_sure, self.allowance.name_secret(text, it), &it.extent),
                Event::Path(it) => (Kind::PersonalPath, true, self.allowance.name_path(text, it), &it.name),
            };
            match named.filter(|_| self.marked_line != Some(self.line)) {
                Some(named) => self.scan.leaks.push(Leak {
                    kind,
                    confidence: if is_sure { Confidence::High } else { Confidence::Low },
                    rule: named.rule.to_owned(),
                    line: self.line,
                    column: self.column,
                    end: self.place_after(&text[at..hidden.end]),
                    fingerprint: named.fingerprint,
                    identity: named.identity,
                    excerpt: masks.excerpt(text, hidden),
                }),
                None => self.scan.suppressed += 1,
            }
        }
    }

    /// A marker may come any distance after the leaks that it allows, so they are taken back.
    fn mark_line(&mut self) {
        self.marked_line = Some(self.line);
        while self.scan.leaks.pop_if(|leak| leak.line == self.line).is_some() {
            self.scan.suppressed += 1;
        }
    }

    fn advance(&mut self, text: &[u8], to: usize) {
        (self.line, self.column) = self.place_after(&text[self.cursor..to]);
        self.cursor = to;
    }

    /// The line and column after some text that starts at the cursor.
    fn place_after(&self, passed: &[u8]) -> (u64, u64) {
        let width = |part: &[u8]| part.iter().filter(|&&b| b & 0xC0 != 0x80).count() as u64;
        match memrchr(b'\n', passed) {
            Some(last) => (self.line + memchr_iter(b'\n', passed).count() as u64, 1 + width(&passed[last + 1..])),
            None => (self.line, self.column + width(passed)),
        }
    }
}
