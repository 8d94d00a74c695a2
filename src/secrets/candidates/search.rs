//! Collects the readings of one window: of the passage around each trigger, of tables, and of slots.

use std::ops::Range;

use super::command::{self, Syntax};
use super::label::Label;
use super::reading::Reading;
use super::sieve::{has_a_chance, is_worth_weighing};
use super::spans::{self, LONGEST_VALUE, Span};
use super::table::{Columns, Table};
use super::words::{self, LABELS, PASSWORD_LABELS, Word};
use super::{neighbours, slots, value, vendor};
use crate::secrets::bytes::{byte, is_among, is_listed, line_after, line_before, skip, skip_back};
use crate::secrets::random::is_cut_short;
use crate::secrets::rule::General;
use crate::secrets::score::{Column, Feature, Features};
use crate::text::Tags;
use crate::text::words::secret::{IDENTIFIER, LABEL_CODES, LABEL_KEY, LEXICON, LINK, PLACE_DEMO, PLACE_LOCAL};

/// How much of a long line is read on either side of a trigger.
const REACH: usize = 200;
/// How many labels before a value are tried, the nearest first.
const MOST_LABELS: usize = 4;
const MOST_LINES_BELOW: usize = 3;
const MOST_CODES_BELOW: usize = 14;

pub(in crate::secrets) struct Search<'a> {
    text: &'a [u8],
    pub readings: Vec<Reading>,
    tables: Vec<Table>,
    /// The passage that is still taking in triggers: its place, its labels' offsets, and their lists.
    passage: Range<usize>,
    labels: Vec<usize>,
    tags: Tags,
}

impl<'a> Search<'a> {
    /// `table` describes the table that the text starts in, if any.
    pub(in crate::secrets) fn new(text: &'a [u8], table: Option<Columns>) -> Self {
        let tables = table.into_iter().map(|columns| Table { extent: 0..0, first_row: 0, columns }).collect();
        Self { text, readings: Vec::new(), tables, passage: 0..0, labels: Vec::new(), tags: Tags::NONE }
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
        let Some(span) = vendor::token_at(self.text, start).map(Span::bare) else { return };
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
            let table = Table::headed_at(text, label, tags);
            if table.is_none() {
                passage.end = end_below(text, passage.end, tags);
            }
            self.tables.extend(
                table.filter(|new| self.tables.last().is_none_or(|last| last.extent.start != new.extent.start)),
            );
        }
        let values = values(text, passage.clone(), tags);
        if !values.is_empty() {
            let words = words::words(text, passage, &self.labels);
            let labels = Label::all(text, &words);
            values.iter().for_each(|(span, own)| read_value(text, span, *own, &words, &labels, &mut self.readings));
        }
        self.labels.clear();
    }
}

/// Takes in the lines below that continue a command or a sentence, or hold nothing but a value.
fn end_below(text: &[u8], mut end: usize, tags: Tags) -> usize {
    let mut left = if tags.has(LABEL_CODES) { MOST_CODES_BELOW } else { MOST_LINES_BELOW };
    while left > 0 {
        let start = skip(text, end, 64, |b| b.is_ascii_whitespace());
        let (last, next) = (text[..end].trim_ascii_end(), line_after(text, start, LONGEST_VALUE).trim_ascii_end());
        let last_word = &last[skip_back(last, last.len(), 8, |b| b.is_ascii_lowercase())..];
        let goes_on = last.ends_with(b"\\")
            || tags.has(LABELS)
                && last.ends_with(b",")
                && text[start..].first().is_some_and(u8::is_ascii_alphanumeric)
                && start == end + 1
            || tags.has(LABELS) && (2..=3).contains(&last_word.len()) && is_listed(&LEXICON, LINK, last_word);
        let item = next[skip(next, 0, 4, |b| is_among(b, b"-*>.") || b.is_ascii_digit() && next.contains(&b' '))..]
            .trim_ascii_start();
        let item = [&b"value:"[..], b"\"value\":"]
            .iter()
            .find_map(|key| item.strip_prefix(*key))
            .unwrap_or(item)
            .trim_ascii_start();
        let is_bare = item.iter().all(|&b| b.is_ascii_graphic() || b == b' ' && tags.has(LABEL_CODES));
        if byte(text, end) != b'\n' && byte(text, end) != b'\r' || next.is_empty() || !goes_on && !is_bare {
            break;
        }
        (end, left) = (start + next.len(), left - 1);
    }
    end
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
        spans::each_run_of_words(text, passage, &mut keep);
    }
    values
}

fn describe(text: &[u8], span: &Span) -> Option<Features> {
    value::describe(&text[span.value.clone()]).filter(|_| !is_cut_short(text, span.value.start, span.value.end))
}

/// Adds a reading for each label near the value, and one without any.
fn read_value(text: &[u8], span: &Span, own: Features, words: &[Word], labels: &[Label], readings: &mut Vec<Reading>) {
    let (before, after) = on_either_side(words, span);
    let mut features = own | neighbours::describe(text, span, before, after);
    let is_stock = own.has_any(&[Feature::StockWord, Feature::StockParts]);
    features.note(Feature::StockInPlace, is_stock && words.iter().any(|word| word.is(PLACE_LOCAL | PLACE_DEMO)));
    features.note(
        Feature::DigestTalk,
        own.has_any(&[Feature::Hex, Feature::ShortHex]) && words.iter().any(|word| word.is(IDENTIFIER)),
    );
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
