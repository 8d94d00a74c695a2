//! Finds the secrets and home paths in one window of UTF-8.
//!
//! Two cheap passes pick the places worth a look: long runs of token characters, and triggers. A known format there is
//! a secret at once; anything else is a candidate, and is scored. No rule looks further than the stream's margin.

use std::ops::Range;

use regex::bytes::Regex;

use super::triggers::{self, Trigger};
use crate::arrange::Arrange;
use crate::secrets::candidates::{Columns, Reading, Search};
use crate::secrets::finding::REDACTED;
use crate::secrets::formats::{private_key, tokens, webhook};
use crate::secrets::matched::Secret;
use crate::secrets::paths::{self, HomePath};
use crate::secrets::rule::Rule;
use crate::secrets::score::POSSIBLE;

/// Secrets are ascending and disjoint, and so are paths.
pub(in crate::secrets) struct Found<'a> {
    pub secrets: Vec<Secret>,
    pub paths: Vec<HomePath>,
    pub search: Search<'a>,
}

pub(in crate::secrets) struct Detector {
    pub own_rules: Vec<Regex>,
    /// The running user's home folder.
    pub home: Option<String>,
}

impl Detector {
    /// `table` describes the table that the text starts in, if any.
    pub(in crate::secrets) fn find<'a>(&self, text: &'a [u8], table: Option<Columns>) -> Found<'a> {
        let mut found = self.gather(text, table);
        let likely = found.search.readings.iter().filter(|reading| reading.features.score(reading.column) >= POSSIBLE);
        found.secrets.extend(likely.map(|reading| judged(text, reading)));
        found.merge_overlaps();
        found
    }

    /// All that is certain, and every reading of what is not.
    pub(in crate::secrets) fn gather<'a>(&self, text: &'a [u8], table: Option<Columns>) -> Found<'a> {
        let mut found = Found { secrets: Vec::new(), paths: Vec::new(), search: Search::new(text, table) };
        for (index, pattern) in self.own_rules.iter().enumerate() {
            let values = pattern.captures_iter(text).filter_map(|groups| groups.name("secret").or(groups.get(0)));
            let values = values.filter(|value| !value.is_empty() && value.as_bytes() != REDACTED.as_bytes());
            found.secrets.extend(values.map(|value| Secret::new(Rule::Own(index), text, value.range())));
        }
        tokens::find(text, &mut found.secrets, |at| found.search.unknown_token(at));
        triggers::find(text, |trigger, word| found.examine(text, trigger, word));
        found.search.finish();
        found.paths.extend(self.home.iter().flat_map(|home| paths::own(text, home)));
        found
    }
}

fn judged(text: &[u8], reading: &Reading) -> Secret {
    let mut secret = Secret::general(reading.rule, text, reading.value.clone());
    secret.is_sure = reading.in_its_place(text).is_sure(reading.column);
    secret.score = reading.features.score(reading.column);
    secret.is_vague = reading.is_vague();
    secret
}

impl Found<'_> {
    fn examine(&mut self, text: &[u8], trigger: Trigger, word: Range<usize>) {
        let Self { secrets, paths: homes, search } = self;
        match trigger {
            Trigger::Home => homes.extend(paths::in_home(text, word)),
            Trigger::AccountFolder => homes.extend(paths::in_account_folder(text, word)),
            Trigger::AccountNext => homes.extend(paths::account_at(text, word.end)),
            Trigger::Tilde => homes.extend(paths::after_tilde(text, word.end)),
            Trigger::Machine => homes.extend(paths::in_prompt(text, word)),
            Trigger::PrivateKey => secrets.extend(private_key::armoured(text, word.start)),
            Trigger::PuttyKey => secrets.extend(private_key::putty(text, word.start)),
            Trigger::WebKey => secrets.extend(private_key::web_key(text, word.start)),
            Trigger::AccessCode => secrets.extend(webhook::access_code(text, word.end)),
            Trigger::Webhook => secrets.extend(webhook::at(text, word)),
            Trigger::Url => search.url(word.end),
            Trigger::DataSource => search.data_source(word.start),
            Trigger::Basic => search.basic(word.end),
            Trigger::Cookie => search.cookies(word.start),
            Trigger::Command(syntax) => search.command(word, syntax),
            Trigger::Sign => search.around(word, None),
            Trigger::Label(tags) => search.around(word, Some(tags)),
        }
    }

    fn merge_overlaps(&mut self) {
        self.secrets.arrange_by_key(|secret| secret.extent.start);
        self.secrets.dedup_by(|next, kept| {
            let overlaps = next.extent.start < kept.extent.end;
            if overlaps {
                kept.absorb(next);
            }
            overlaps
        });
        self.paths.arrange_by_key(|path| path.whole.start);
        self.paths.dedup_by(|next, kept| {
            let is_same = next.whole.start < kept.name.end;
            if !is_same {
                kept.whole.end = kept.whole.end.min(next.whole.start);
            }
            is_same
        });
    }
}
