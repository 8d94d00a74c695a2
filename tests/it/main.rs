//! The binary as users run it: real git, in a sealed sandbox.
//!
//! The modules marked `unix` rely on its file modes, links, signals, tools or spelling of paths.

#![cfg_attr(windows, allow(dead_code, reason = "some steps serve only tests that need a Unix"))]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

#[cfg(unix)]
mod agents;
mod brief;
#[cfg(unix)]
mod checkpoints;
mod claims;
#[cfg(unix)]
mod command_line;
#[cfg(unix)]
mod doctor;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod finding;
mod formats;
mod freshness;
#[cfg(unix)]
mod histories;
mod hooks;
#[cfg(unix)]
mod install;
#[cfg(unix)]
mod managers;
mod names;
#[cfg(unix)]
mod neighbours;
#[cfg(unix)]
mod packages;
mod properties;
#[cfg(unix)]
mod push;
#[cfg(unix)]
mod readme;
#[cfg(unix)]
mod recover;
mod redact;
#[cfg(unix)]
mod remedy;
#[cfg(unix)]
mod repositories;
mod sandbox;
#[cfg(unix)]
mod scan;
mod show;
mod steps;
#[cfg(unix)]
mod survival;
#[cfg(unix)]
mod sync;
mod transcripts;
#[cfg(unix)]
mod untrusted;
mod verify;
mod writing;
