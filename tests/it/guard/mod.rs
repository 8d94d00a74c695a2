//! Leaks: finding them, blocking a push, and taking them out.

#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod push;
mod redact;
#[cfg(unix)]
mod remedy;
#[cfg(unix)]
mod scan;
