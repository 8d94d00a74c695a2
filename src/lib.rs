//! Checks handover notes against the repository, and keeps their secrets from being pushed.
//!
//! This library is the `takeover` program. Its interface is the command line; see the README.

mod brief;
mod claims;
mod cli;
mod config;
mod digest;
mod documents;
mod encoding;
mod engine;
mod error;
mod evidence;
mod files;
mod freshness;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod guard;
mod handover;
mod hook;
mod ignore;
mod install;
mod leak;
mod links;
mod locate;
mod note;
mod overview;
mod project;
mod redact;
mod render;
mod repo;
mod store;
mod terminal;
mod text;
mod verify;
mod write;

/// Runs `takeover` with this process's arguments, folder and standard streams.
pub fn run() -> std::process::ExitCode {
    cli::run(std::env::args_os().collect())
}
