//! What a selective pass leaves out: positions that a shallow search finds far from the bar.

use super::Discs;
use super::ordering::look_ahead;
use crate::games::reversi::evaluation::worth;
use crate::search::{Selectivity, Workbench};

/// With fewer empty squares, solving costs less than guessing.
const SELECTIVE: u32 = 13;
const MOST_PLIES: u32 = 6;
/// How far from the bar is far enough, in hundredths of a disc.
const CAREFUL: i32 = 900;
const BOLD: i32 = 450;

/// That of the search below a position, whose result may then serve a stricter pass.
#[inline(always)]
pub fn selectivity(empty: u32, bench: &Workbench) -> Selectivity {
    if empty < SELECTIVE { Selectivity::Exact } else { bench.selectivity }
}

/// The margin next to the bar, on the side where the true one very likely lies.
#[inline(always)]
pub fn test(discs: Discs, bar: i32, selectivity: Selectivity, nodes: &mut u64) -> Option<i32> {
    let far = match selectivity {
        Selectivity::Exact => return None,
        Selectivity::Careful => CAREFUL,
        Selectivity::Bold => BOLD,
    };
    let plies = (1 + (discs.vacant().count_ones() - SELECTIVE) * 2 / 5).min(MOST_PLIES);
    let (low, high) = (100 * bar - far, 100 * bar + far);
    let lead = worth(discs.ours, discs.theirs) - 100 * bar;
    if lead > far / 2 {
        (look_ahead(discs, plies, high - 1, high, nodes) >= high).then_some(bar + 1)
    } else if lead < -far / 2 {
        (look_ahead(discs, plies, low, low + 1, nodes) <= low).then_some(bar - 1)
    } else {
        None
    }
}
