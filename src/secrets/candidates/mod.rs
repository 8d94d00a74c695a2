//! Finds what may be a secret in prose, and names its features: triggers in, [`Reading`]s out. Nothing here decides.
//!
//! Start at `search`. It cuts a passage around each trigger into `spans` and `phrases` that may be values, and into
//! tagged `words`. `value` describes a span, `neighbours` what touches it, `passage` what its line is about, `label`
//! what names it and `tie` how. `slots`, `command` and `table` know places that hold a secret.

mod command;
mod label;
mod neighbours;
mod passage;
mod phrases;
mod reading;
mod search;
mod sieve;
mod slots;
mod spans;
mod table;
mod tie;
mod value;
mod words;

pub(super) use command::Syntax;
pub(super) use neighbours::ends_branch_name;
pub(super) use reading::Reading;
pub(super) use search::Search;
pub(super) use table::Columns;
pub(super) use words::{is_word_ending, label_at};
