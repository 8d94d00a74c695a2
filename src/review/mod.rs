//! A note and its repository in; how fresh the note is, and a verdict for each claim, out.

pub mod claims;
pub mod freshness;
pub mod names;
pub mod since;
pub mod steps;
pub mod survival;
