//! The binary as users run it: real git, in a sealed sandbox.
//!
//! The modules marked `unix` rely on its file modes, links, signals, tools or spelling of paths.

#![cfg_attr(windows, allow(dead_code, reason = "some steps serve only tests that need a Unix"))]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

#[cfg(unix)]
mod command_line;
mod guard;
mod notes;
#[cfg(unix)]
mod readme;
mod review;
mod sandbox;
#[cfg(unix)]
mod sessions;
#[cfg(unix)]
mod setup;
mod transcripts;
