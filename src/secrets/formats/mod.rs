//! Secrets whose format is proof enough: text in, matches out, with no scoring.
//!
//! Start at `tokens`, which tries each long run of token characters against the `shape`s of the `providers`.

pub(super) mod private_key;
pub(super) mod providers;
pub(super) mod shape;
pub(super) mod tokens;
pub(super) mod webhook;
