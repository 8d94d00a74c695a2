//! What has become of each thing that a note names: paths, symbols, commits, pull requests, branches, tags, scripts.
//!
//! Mentions enter, from `note::mentions`, and each leaves as a [`Name`] with its [`State`]. Start at `inquiry`, which
//! sorts them by kind and answers each kind in one go. `scene` holds the project at the note's time and now, and is
//! where the tree and the history are read, once. `alarm` picks the few names that a reader must be told of.

mod alarm;
mod commits;
mod inquiry;
mod name;
mod past;
mod paths;
mod refs;
mod resolve;
mod scene;
mod scripts;
pub(crate) mod search;
mod sites;
mod symbols;
mod trail;

pub use alarm::alarms;
pub use inquiry::Inquiry;
pub use name::{Detail, Kind, Name, State};
pub use refs::trunk_tips;
pub use resolve::Resolver;
pub use scene::{MOST_COMMITS, Scene};
pub use search::has_symbol;
pub use symbols::uncommitted_symbols;
