//! Text in; tokens, known phrases and YAML entries out. Nothing here knows what a note or a secret is.
//!
//! Start at `token`, then `lexicon`. With `delete, drop` under `[verb.destroy]` in `data/words/en/risk.txt`:
//!
//! ```text
//! use crate::text::words::risk::{LEXICON, VERB_DESTROY};
//! LEXICON.tokens("Drop `users` in db/schema.sql")   // Word, Code, Word, Path
//!     .iter().any(|token| token.is(VERB_DESTROY))
//! ```

mod chars;
pub mod code;
pub mod digest;
pub mod encoding;
mod lexicon;
mod names;
mod strings;
pub mod terms;
#[cfg(test)]
mod tests;
mod token;
mod weights;
pub mod yaml;
mod yaml_limits;

/// One module for each topic of `data/words`, with its `LEXICON` and a constant for each list.
#[allow(dead_code, reason = "a list may exist only to keep its phrases from matching shorter ones")]
pub mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

pub use chars::{is_cjk, is_letter, is_wordy};
pub use lexicon::{Lexicon, Tags};
pub use names::{is_branch_name, is_commit_id, is_extension, trunk_names};
pub use strings::{lines_inclusive, one_line, start_of, with_line_feeds};
pub use token::{Kind, Token, tokens};
pub use weights::Weights;
pub(crate) use weights::features;
pub use yaml_limits::{Limit, check_yaml_limits};
