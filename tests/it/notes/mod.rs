//! Finding, reading and writing notes, and what briefs and hooks say of them.

mod brief;
#[cfg(unix)]
mod finding;
mod formats;
mod hooks;
mod properties;
mod show;
#[cfg(unix)]
mod untrusted;
mod writing;
