//! Paths that give away a person's account: text and a trigger in, the path and the name out.
//!
//! Start at `home`. `elsewhere` knows the other places that hold the name, `accounts` tells a person's from a shared
//! one, and `path` knows how separators are spelled.

mod accounts;
mod elsewhere;
mod home;
mod path;

pub(super) use elsewhere::{account_at, after_tilde, in_account_folder, in_prompt};
pub(super) use home::{in_home, own};
pub(super) use path::{HomePath, Spelling, paths_under};
