//! A folder in; the project around it, its config, its notes and what takeover has stored for it, out.
//!
//! Start at `project`. `places` says which files are notes, `locate` picks the one that speaks for this checkout,
//! and `store` keeps what must outlive a checkout.

pub mod checkpoints;
pub mod config;
pub mod documents;
pub mod files;
pub mod links;
pub mod locate;
pub mod places;
pub mod project;
pub mod store;
