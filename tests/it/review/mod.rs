//! A note against the repository.

mod claims;
mod freshness;
#[cfg(unix)]
mod histories;
mod names;
mod steps;
#[cfg(unix)]
mod survival;
mod verify;
