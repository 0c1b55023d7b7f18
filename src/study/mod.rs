//! Learning away from the table: analysis, review, solving, the explorer, puzzles, practice and drills. Nothing here draws.

pub mod analysis;
mod assignment;
pub mod course;
pub mod drill;
pub mod explorer;
pub mod knowledge;
pub mod mistakes;
pub mod puzzles;
pub mod review;
pub mod solving;
pub mod standing;

pub use self::assignment::{Data, Progress, Results, assign, settle};
