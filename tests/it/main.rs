//! The binary as users run it: real git, in a sealed sandbox.

#![cfg(unix)]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod agents;
mod brief;
mod claims;
mod command_line;
mod faults;
mod formats;
mod freshness;
mod hooks;
mod install;
mod managers;
mod packages;
mod properties;
mod push;
mod readme;
mod redact;
mod repositories;
mod sandbox;
mod scan;
mod transcripts;
mod untrusted;
mod verify;
mod writing;
