//! One alpha-beta search for every open game. Nothing here names a game: each gives its advice
//! through [`Searchable`].
//!
//! A search allocates when it starts and when it reports, never at a node.

mod correction;
mod deepening;
mod depth;
mod engine;
mod extensions;
mod hash_table;
mod histories;
#[cfg(feature = "train")]
pub mod learning;
mod level;
mod limits;
pub mod network;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod rating;
mod reductions;
mod root_move;
mod score;
mod searchable;
mod solving;
mod tablebases;
mod threads;
mod weights;
mod worker;

pub use depth::Depth;
pub use engine::{AlphaBeta, Engine, Line, Report, Request, Resources};
pub use level::{Handicap, Level};
pub use limits::{Limits, Signals, TimeLeft, Timer};
pub use network::{Accumulator, MOST_ON, Network};
pub use rating::{Elo, Ladder, Salience};
pub use score::Score;
pub use searchable::{Searchable, Situation, Tuning};
pub use solving::{Proof, Selectivity, Solver, Workbench};
pub use tablebases::{OpenTablebases, Probe, Tablebases};
pub use threads::{no_thread, search_thread};
pub use weights::Weights;
pub use worker::Stopped;

/// No line is searched past this many plies from the root.
const MAX_PLY: usize = 128;
