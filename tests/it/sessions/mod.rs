//! What passes between sessions and between machines.

mod checkpoints;
mod recover;
mod sync;
