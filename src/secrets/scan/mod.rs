//! Runs the rules over input of any size and encoding: bytes in, masked findings or redacted bytes out.
//!
//! Start at `detector`, which finds what one window of UTF-8 holds, led by `triggers`. `stream` feeds it windows and
//! numbers the findings, less those that `allowance` and `marker` let pass; `excerpt` and `redact` hide the values.

mod allowance;
mod detector;
mod excerpt;
mod hash;
mod marker;
mod redact;
mod stream;
mod triggers;

pub(super) use allowance::Allowance;
pub(super) use detector::Detector;
pub(super) use redact::redact;
pub(super) use stream::Stream;
#[cfg(test)]
pub(super) use stream::{MARGIN, WINDOW};
