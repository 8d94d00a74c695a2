//! Finds secrets and personal paths in prose: bytes in, masked findings out.
//!
//! Start at [`Scanner`], then `scan`, which runs the rules. `formats` knows secrets by their shape, and `paths` knows
//! home folders. For anything else, `candidates` names the features of each possible value and `score` weighs them.
//! A value that matched is kept only in `matched`'s secret type; what leaves this module holds no part of it.

mod bytes;
mod candidates;
mod finding;
mod formats;
mod index;
mod lanes;
mod matched;
mod paths;
mod random;
mod rule;
mod scan;
mod scanner;
mod score;
mod strangeness;
#[cfg(test)]
mod tests;
pub mod tuning;

pub use finding::{Confidence, Kind, Leak, Origin, REDACTED, Redacted, Redaction, RuleInfo, Scan};
pub use matched::Identity;
pub use rule::General;
pub use scanner::{Options, OwnRule, Scanner};
