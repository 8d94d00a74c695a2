//! Getting the program, and getting it called.

mod agents;
mod doctor;
mod install;
mod managers;
mod neighbours;
mod packages;
mod repositories;
