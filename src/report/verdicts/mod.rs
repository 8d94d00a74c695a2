//! A review's findings in; the words for them out, which the brief, `check`, `show` and hooks share.
//!
//! Start at `reason`, which says why a claim has its verdict. `standing` is about the note as a whole, `names` about what
//! it names, and `progress` about its steps and the work since.

pub mod names;
pub mod progress;
pub mod reason;
pub mod standing;
