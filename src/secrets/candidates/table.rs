//! Finds the cells of a table's columns whose heading is a label: Markdown, CSV or aligned text.

use std::ops::Range;

use memchr::memchr;

use super::label::Label;
use super::words::{self, LABELS, Word};
use crate::secrets::bytes::{byte, byte_before, is_among, is_listed, line_after, line_before};
use crate::text::Tags;
use crate::text::words::secret::{CUE_ACCOUNT, CUE_LOGIN, LABEL_PASSWORD, LEXICON};

const LONGEST_HEADING: usize = 1024;
const LONGEST_PLAIN_HEADING: usize = 120;
/// How far above a cell its heading is looked for.
const HEADING_REACH: usize = 3000;
/// How much of a cell is read.
const CELL_REACH: usize = 400;

#[derive(Clone, Copy, PartialEq)]
enum Divider {
    Bar,
    Comma,
    /// A tab, or two spaces or more.
    Gap,
}

impl Divider {
    /// The last byte of each divider.
    fn offsets(self, line: &[u8]) -> impl Iterator<Item = usize> {
        let indent = line.len() - line.trim_ascii_start().len();
        (indent..line.len()).filter(move |&at| match (self, line[at]) {
            (Self::Bar, b'|') => byte_before(line, at) != b'\\',
            (Self::Comma, b',') => true,
            (Self::Gap, b'\t' | b' ') => {
                !byte(line, at + 1).is_ascii_whitespace() && (line[at] == b'\t' || byte_before(line, at) == b' ')
            }
            _ => false,
        })
    }

    fn cells(self, line: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let ends = self.offsets(line).chain([line.len()]);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end))
    }
}

/// How a table is divided, and the label of each column that has one.
#[derive(Clone)]
pub(in crate::secrets) struct Columns {
    divider: Divider,
    labels: Vec<(usize, Label)>,
}

pub(super) struct Table {
    /// From the heading to the end of the last row.
    pub extent: Range<usize>,
    pub first_row: usize,
    pub columns: Columns,
}

impl Table {
    /// The table whose heading is the line around `at`, which has labels of these lists.
    pub(super) fn headed_at(text: &[u8], at: usize, tags: Tags) -> Option<Table> {
        let heading =
            at - line_before(text, at, LONGEST_HEADING).len()..at + line_after(text, at, LONGEST_HEADING).len();
        let (line, below) = (&text[heading.clone()], line_after(text, heading.end + 1, LONGEST_HEADING));
        let is_ruled = is_rule(below);
        let first_row = text.len().min(heading.end + 1 + if is_ruled { below.len() + 1 } else { 0 });
        let divider = if is_ruled && line.contains(&b'|') {
            Divider::Bar
        } else {
            tags.has(LABEL_PASSWORD).then(|| plain_divider(line))??
        };
        let mut labels = Vec::new();
        for (column, cell) in divider.cells(line).enumerate() {
            let words = words::words(text, heading.start + cell.start..heading.start + cell.end, &[]);
            let named = Label::all(text, &words).into_iter().filter(|label| label.tags.has(LABELS | CUE_LOGIN));
            labels.extend(named.take(3).map(|label| (column, label)));
        }
        Some(Table { extent: heading.start..first_row, first_row, columns: Columns { divider, labels } })
    }

    /// Visits each labelled cell with its row. The rows end before `limit` at the latest.
    pub(super) fn read_rows(&mut self, text: &[u8], limit: usize, mut visit: impl FnMut(&Label, Range<usize>)) {
        let Columns { divider, labels } = &self.columns;
        let mut start = self.first_row;
        while start < limit {
            let end = memchr(b'\n', &text[start..]).map_or(text.len(), |length| start + length);
            let row = &text[start..end];
            if start > 0 && divider.offsets(row).next().is_none() {
                break;
            }
            // A window may start in the middle of a row, which the previous window has read whole.
            for (column, cell) in divider.cells(row).take(if start > 0 { LONGEST_HEADING } else { 0 }).enumerate() {
                for (_, label) in labels.iter().filter(|(labelled, _)| *labelled == column) {
                    visit(label, start + cell.start..start + cell.end.min(cell.start + CELL_REACH));
                }
            }
            start = end + 1;
        }
        self.extent.end = start;
    }
}

/// The words that head the Markdown column which `at` is in.
pub(super) fn heading_over(text: &[u8], at: usize) -> Vec<Word> {
    let start = at.saturating_sub(HEADING_REACH);
    let mut lines = text[start..at].rsplit(|&b| b == b'\n').scan(at + 1, |next, line| {
        *next -= line.len() + 1;
        line.contains(&b'|').then_some((*next, line))
    });
    let column = lines.next().map_or(0, |(_, row)| Divider::Bar.offsets(row).count());
    let heading = lines.skip_while(|(_, line)| !is_rule(line)).nth(1);
    let cell = heading.and_then(|(start, line)| Some((start, Divider::Bar.cells(line).nth(column)?)));
    cell.map(|(start, cell)| words::words(text, start + cell.start..start + cell.end, &[])).unwrap_or_default()
}

fn is_rule(line: &[u8]) -> bool {
    line.iter().all(|b| is_among(*b, b"|-+: \t\r>")) && line.contains(&b'-')
}

/// Without a rule under it, a line is a heading only if its cells are short, and name a user and a password.
fn plain_divider(line: &[u8]) -> Option<Divider> {
    let is_heading = |divider: &Divider| {
        let cells = || divider.cells(line).map(|cell| line[cell].trim_ascii());
        let names = |lists| {
            cells().any(|cell| {
                is_listed(&LEXICON, lists, cell) || cell.eq_ignore_ascii_case(b"email") && lists != LABEL_PASSWORD
            })
        };
        cells().all(|cell| cell.len() <= 20) && names(LABEL_PASSWORD) && names(CUE_ACCOUNT | CUE_LOGIN)
    };
    let may_divide = memchr::memchr3(b'|', b',', b'\t', line).is_some()
        || (1..line.len()).fold(false, |found, at| found | (line[at - 1] == b' ') & (line[at] == b' '));
    [Divider::Bar, Divider::Comma, Divider::Gap]
        .into_iter()
        .filter(|_| may_divide && line.len() <= LONGEST_PLAIN_HEADING)
        .find(is_heading)
}
