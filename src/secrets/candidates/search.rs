//! Collects the readings of one window: of the passage around each trigger, of tables, and of slots.

use std::ops::Range;

use super::command::{self, Syntax};
use super::label::Label;
use super::passage::{Passage, end_below};
use super::reading::Reading;
use super::sieve::{self, has_a_chance, is_worth_weighing};
use super::spans::{self, LONGEST_VALUE, Span};
use super::table::{Columns, Table};
use super::words::{self, PASSWORD_LABELS, Word};
use super::{neighbours, phrases, slots, value};
use crate::secrets::bytes::{byte, line_after, line_before, skip, skip_back};
use crate::secrets::random::is_cut_short;
use crate::secrets::rule::General;
use crate::secrets::score::{Column, Feature, Features};
use crate::text::Tags;
use crate::text::words::secret::{LABEL_CODES, LABEL_KEY, LABEL_PASSWORD};

/// How much of a long line is read on either side of a trigger.
const REACH: usize = 200;
/// How many labels before a value are tried, the nearest first.
const MOST_LABELS: usize = 4;

pub(in crate::secrets) struct Search<'a> {
    text: &'a [u8],
    pub readings: Vec<Reading>,
    tables: Vec<Table>,
    /// The passage that is still taking in triggers: its place, its labels' offsets, and their lists.
    passage: Range<usize>,
    labels: Vec<usize>,
    tags: Tags,
    /// Where each full label of a password in it ends.
    password_ends: Vec<usize>,
}

impl<'a> Search<'a> {
    /// `table` describes the table that the text starts in, if any.
    pub(in crate::secrets) fn new(text: &'a [u8], table: Option<Columns>) -> Self {
        let tables = table.into_iter().map(|columns| Table { extent: 0..0, first_row: 0, columns }).collect();
        Self {
            text,
            readings: Vec::new(),
            tables,
            passage: 0..0,
            labels: Vec::new(),
            tags: Tags::NONE,
            password_ends: Vec::new(),
        }
    }

    pub(in crate::secrets) fn table_at(&self, at: usize) -> Option<Columns> {
        self.tables.iter().find(|table| table.extent.contains(&at)).map(|table| table.columns.clone())
    }

    pub(in crate::secrets) fn url(&mut self, after_scheme: usize) {
        self.readings.extend(slots::user_info(self.text, after_scheme));
    }

    pub(in crate::secrets) fn data_source(&mut self, at_sign: usize) {
        self.readings.extend(slots::data_source(self.text, at_sign));
    }

    pub(in crate::secrets) fn basic(&mut self, after_word: usize) {
        self.readings.extend(slots::basic(self.text, after_word));
    }

    pub(in crate::secrets) fn cookies(&mut self, word: usize) {
        self.readings.extend(slots::cookies(self.text, word));
    }

    pub(in crate::secrets) fn command(&mut self, program: Range<usize>, syntax: Syntax) {
        self.readings.extend(command::find(self.text, program, syntax));
    }

    pub(in crate::secrets) fn unknown_token(&mut self, start: usize) {
        let Some(span) = value::token_at(self.text, start).map(Span::bare) else { return };
        let lead = start - line_before(self.text, start, 60).len();
        let words = words::words(self.text, lead..start, &[]);
        if let Some(own) = describe(self.text, &span) {
            let features = own | neighbours::describe(self.text, &span, &words, &[]);
            self.readings.push(Reading {
                value: span.value,
                rule: General::PrefixedToken,
                column: Column::Token,
                features,
            });
        }
    }

    /// Takes in a label with its lists, or a sign. Triggers must come in the order of the text.
    pub(in crate::secrets) fn around(&mut self, trigger: Range<usize>, label: Option<Tags>) {
        let text = self.text;
        let is_covered = trigger.start < self.passage.end
            && (byte(text, self.passage.end) == b'\n' || trigger.end + REACH <= self.passage.end);
        if !is_covered {
            self.read_passage();
            let start = trigger.start - line_before(text, trigger.start, REACH).len();
            let end = trigger.end + line_after(text, trigger.end, 2 * REACH).len();
            self.passage = skip_back(text, start, REACH, |b| b.is_ascii_graphic())
                ..skip(text, end, LONGEST_VALUE, |b| b.is_ascii_graphic());
        }
        self.labels.extend(label.map(|_| trigger.start));
        self.password_ends.extend(label.filter(|tags| tags.has(LABEL_PASSWORD)).map(|_| trigger.end));
        self.tags |= label.unwrap_or_default();
    }

    /// Reads what the last trigger left open, and the tables.
    pub(in crate::secrets) fn finish(&mut self) {
        self.read_passage();
        let (text, mut limit) = (self.text, self.text.len());
        for table in self.tables.iter_mut().rev() {
            table.read_rows(text, limit, |label, cell| read_cell(&text[..cell.end], cell, label, &mut self.readings));
            limit = table.extent.start;
        }
    }

    fn read_passage(&mut self) {
        let (text, tags) = (self.text, std::mem::take(&mut self.tags));
        let mut passage = self.passage.clone();
        if let Some(&label) = self.labels.first() {
            let may_head = tags.has(LABEL_PASSWORD) || memchr::memchr(b'|', &text[passage.clone()]).is_some();
            let table = may_head.then(|| Table::headed_at(text, label, tags)).flatten();
            if table.is_none() {
                passage.end = end_below(text, passage.end, tags);
            }
            self.tables.extend(
                table.filter(|new| self.tables.last().is_none_or(|last| last.extent.start != new.extent.start)),
            );
        }
        let mut values = values(text, passage.clone(), tags);
        let stock = self.password_ends.drain(..).filter_map(|end| sieve::stock_word_after(text, end));
        values.extend(stock.filter_map(|span| describe(text, &span).map(|own| (span, own))));
        if !values.is_empty() {
            let words = words::words(text, passage.clone(), &self.labels);
            let passage = Passage::read(text, passage, &words, values.len());
            let labels = Label::all(text, &words);
            for (span, own) in &values {
                let mut features = *own | passage.around(*own);
                let is_rival = |(other, make): &(Span, Features)| {
                    other.outer.end <= span.outer.start && make.has_any(&value::SCRAMBLED)
                };
                features.note(Feature::AfterRival, values.iter().any(is_rival));
                read_value(text, span, features, &words, &labels, &mut self.readings);
            }
        }
        self.labels.clear();
    }
}

/// The spans that are worth weighing after labels of these lists, each with its own features.
fn values(text: &[u8], passage: Range<usize>, tags: Tags) -> Vec<(Span, Features)> {
    let mut values = Vec::new();
    let mut keep = |span: Span| {
        if is_worth_weighing(text, &span, tags) {
            values.extend(describe(text, &span).filter(|own| has_a_chance(*own, tags)).map(|own| (span, own)));
        }
    };
    spans::each(text, passage.clone(), &mut keep);
    if tags.has(PASSWORD_LABELS | LABEL_CODES | LABEL_KEY) {
        phrases::each(text, passage, tags, &mut keep);
    }
    values
}

fn describe(text: &[u8], span: &Span) -> Option<Features> {
    value::describe(&text[span.value.clone()]).filter(|_| !is_cut_short(text, span.value.start, span.value.end))
}

/// Adds a reading for each label near the value, and one without any.
fn read_value(text: &[u8], span: &Span, own: Features, words: &[Word], labels: &[Label], readings: &mut Vec<Reading>) {
    let (before, after) = on_either_side(words, span);
    let features = own | neighbours::describe(text, span, before, after);
    let earlier = labels.iter().rev().filter(|label| label.name.end <= span.outer.start).take(MOST_LABELS);
    let later = labels.iter().filter(|label| label.name.start >= span.outer.end).take(MOST_LABELS / 2);
    let ties = earlier
        .map(|label| (label, label.tie(text, before, span)))
        .chain(later.map(|label| (label, label.tie_back(text, after, span))));
    let unlabelled = (General::LoginPair, Column::Password, features | Feature::NoLabel);
    let all = ties.flat_map(|(label, tie)| label.readings(features | tie)).chain([unlabelled]);
    readings.extend(all.map(|(rule, column, features)| Reading { value: span.value.clone(), rule, column, features }));
}

fn read_cell(text: &[u8], cell: Range<usize>, label: &Label, readings: &mut Vec<Reading>) {
    let values = values(text, cell.clone(), label.tags);
    let words = if values.is_empty() { Vec::new() } else { words::words(text, cell.clone(), &[]) };
    for (span, own) in values {
        let (before, after) = on_either_side(&words, &span);
        let near = neighbours::describe(text, &span, before, after);
        let leads = before.is_empty() || near.has_any(&[Feature::SlashPair, Feature::JoinedPair]);
        let features = own | near | if leads { Feature::InColumn } else { Feature::Near };
        let reading = |(_, column, features)| Reading {
            value: span.value.clone(),
            rule: General::TableCredential,
            column,
            features,
        };
        readings.extend(label.readings(features).map(reading));
    }
}

fn on_either_side<'w>(words: &'w [Word], span: &Span) -> (&'w [Word], &'w [Word]) {
    let before = words.partition_point(|word| word.range.end <= span.outer.start);
    (&words[..before], &words[words.partition_point(|word| word.range.start < span.outer.end)..])
}
