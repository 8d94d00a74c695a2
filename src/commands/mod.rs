//! One command's work each: a project and a request in, what happened out, as data for `report` to phrase.
//!
//! Nothing here parses arguments or prints. Start at the file or folder that is named after the command.

pub mod brief;
pub mod check;
pub mod install;
pub mod list;
pub mod recover;
pub mod redact;
pub mod sessions;
pub mod sync;
pub mod verify;
pub mod watch;
pub mod write;
