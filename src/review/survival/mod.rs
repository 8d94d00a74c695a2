//! Whether a piece of work is in a checkout, judged by its content rather than by commit ids.

mod checkout;
mod hunk;
mod pins;
mod sequel;
mod trace;
mod work;

pub use checkout::{Checkout, Fate, Place};
pub use pins::{Pins, Scope};
pub use work::{FileChange, Mark, Tally, Work};
