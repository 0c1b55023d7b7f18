//! The blind player, under the classic rules at 100 ms a try. `boardroom spar` measures the rest.

use crate::strength::play;

pub fn measure() {
    let options = "--games 200 --concurrency 2 --move-time 100ms";
    for players in [["5", "baseline"], ["2", "1"], ["3", "2"], ["4", "3"], ["5", "4"]] {
        println!("kriegspiel: {}", play("kriegspiel", players, options));
    }
}
