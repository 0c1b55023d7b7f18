//! Learning from the engine, away from the table: analysis, review and solving. Nothing here draws.

pub mod analysis;
mod assignment;
pub mod knowledge;
pub mod review;
pub mod solving;

pub use self::assignment::{Data, Progress, Results, assign, settle};
