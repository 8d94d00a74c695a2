//! Whether a piece of work is in a checkout, judged by its content rather than by commit ids.
//!
//! A [`Work`] enters, from a diff or from a note's [`Pins`], and a [`Tally`] leaves, whose [`Outcome`] callers match
//! on. Start at `tally`. Files are read as tokens (`text`), so layout never matters. `hunk` cuts a change into
//! pieces, `presence` looks for them in one version, and `lineage` follows them through moves and edits.

mod aftermath;
mod budget;
mod cache;
mod checkout;
mod diff;
pub(crate) mod hunk;
mod lineage;
mod pins;
mod presence;
mod sample;
mod tally;
pub(crate) mod text;
mod versions;
mod work;

pub use checkout::{Checkout, Fate, Place};
pub use diff::line_edits;
pub use pins::{Pins, Scope};
pub use tally::{Loss, Outcome, Tally};
pub use work::{FileChange, Mark, Work};
