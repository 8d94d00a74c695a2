//! Checks handover notes against the repository, and keeps their secrets from being pushed.
//!
//! This library is the `takeover` program. Its interface is the command line; see the README.

mod arrange;
mod cli;
mod commands;
mod cores;
mod error;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod git;
mod guard;
mod note;
mod report;
mod review;
mod secrets;
mod text;
mod workspace;

#[doc(hidden)]
pub use commands::brief::tuning as step_tuning;
#[doc(hidden)]
pub use note::{risk_tuning, tuning as note_tuning};
#[doc(hidden)]
pub use secrets::tuning as secrets_tuning;
#[doc(hidden)]
pub use workspace::places::tuning as guard_tuning;

/// Runs `takeover` with this process's arguments, folder and standard streams.
pub fn run() -> std::process::ExitCode {
    cli::run(std::env::args_os().collect())
}
