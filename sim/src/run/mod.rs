//! Plays scenarios, and folds their runs into outcomes.
//!
//! A *run* is one scenario on one controller and one seed.
//!
//! 1. The [`runner`] picks the seeds, and keeps those of its [`shard`].
//! 2. For each seed, the [`target`] builds a world, and the [`player`] takes the steps in it.
//! 3. The run's violations are held to the scenario's [`expectations`], or to a [`baseline`] file.
//! 4. The [`tally`] folds the runs, in order of seed, into one [`outcome`].

mod abilities;
mod assertion;
pub mod baseline;
mod calls;
pub mod conduct;
pub mod effect;
pub mod expectations;
mod gitops;
pub mod journal;
pub mod outcome;
mod pattern;
mod player;
mod result;
pub mod runner;
mod settle;
pub mod shard;
pub mod side_by_side;
mod tally;
pub mod target;
pub mod timeline;
mod untested;

pub use result::RunResult;
