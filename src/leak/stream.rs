//! Scans input of any length through overlapping windows, and numbers the findings.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr_iter, memrchr};

use super::detect::{Columns, HomePath, Secret};
use super::{Confidence, Kind, Leak, Scan, Scanner, excerpt, marker};
use crate::encoding::Splitter;

/// How far a detector may look from the start of a match. Each window repeats this much on both sides.
pub(super) const MARGIN: usize = 16 << 10;
/// Large enough to make the margins cheap, small enough to stay in the processor's cache.
pub(super) const WINDOW: usize = 512 << 10;

pub(super) struct Stream<'a> {
    scanner: &'a Scanner,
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
    pub(super) fn new(scanner: &'a Scanner) -> Self {
        Self {
            scanner,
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
    pub(super) fn push(&mut self, block: &[u8]) -> usize {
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

    pub(super) fn finish(mut self, last_block: &[u8]) -> Scan {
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
        let found = self.scanner.detector.find(text, self.table.take());
        self.table = found.table_at(end.saturating_sub(MARGIN));
        let secrets = found.secrets.iter().map(|secret| (secret.extent.start, Event::Secret(secret)));
        let paths = found.paths.iter().map(|path| (path.whole.start, Event::Path(path)));
        let markers = marker::offsets(text).map(|at| (at, Event::Marker));
        let mut events: Vec<_> =
            secrets.chain(paths).chain(markers).filter(|(at, _)| (self.cursor..end).contains(at)).collect();
        events.sort_by_key(|(at, _)| *at);
        let masks = excerpt::Masks::new(&found);
        for (at, event) in events {
            self.advance(text, at);
            let (kind, label, hidden): (_, _, &Range<usize>) = match event {
                Event::Marker => {
                    self.mark_line();
                    continue;
                }
                Event::Secret(secret) => (Kind::Secret, self.scanner.label_secret(text, secret), &secret.extent),
                Event::Path(path) => (Kind::PersonalPath, self.scanner.label_path(text, path), &path.name),
            };
            match label.filter(|_| self.marked_line != Some(self.line)) {
                Some(label) => self.scan.leaks.push(Leak {
                    kind,
                    confidence: Confidence::High,
                    rule: label.rule.to_owned(),
                    line: self.line,
                    column: self.column,
                    fingerprint: label.fingerprint,
                    identity: label.identity,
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
        let mut passed = &text[self.cursor..to];
        if let Some(newline) = memrchr(b'\n', passed) {
            self.line += memchr_iter(b'\n', passed).count() as u64;
            self.column = 1;
            passed = &passed[newline + 1..];
        }
        self.column += passed.iter().filter(|&&b| b & 0xC0 != 0x80).count() as u64;
        self.cursor = to;
    }
}
