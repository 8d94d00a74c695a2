//! Finds what may be a secret in prose, and names its features: triggers in, [`Reading`]s out. Nothing here decides.
//!
//! Start at `search`. It cuts a passage around each trigger into `spans` that may be values, and into tagged `words`.
//! `value` and `lookalike` describe a span, `neighbours` what touches it, and `label` what names it. `slots`, `command`
//! and `table` know places that hold a secret, and `vendor` knows prefixes. Only a `placeholder` is ruled out at once.

mod command;
mod label;
mod lookalike;
mod neighbours;
mod placeholder;
mod reading;
mod search;
mod sieve;
mod slots;
mod spans;
mod table;
mod value;
mod vendor;
mod words;

pub(super) use command::Syntax;
pub(super) use reading::Reading;
pub(super) use search::Search;
pub(super) use table::Columns;
pub(super) use words::{is_word_ending, label_at};
