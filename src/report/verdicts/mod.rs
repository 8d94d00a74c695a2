//! The findings of a review in; the words that the brief, `check`, `show` and hooks share for them, out.

pub mod names;
pub mod reason;
pub mod standing;
