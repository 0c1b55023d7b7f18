use super::Position;
use crate::cpu;

/// Counts the lines of play that are exactly `depth` plies long.
pub fn perft<P: Position>(position: &P, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => count_below(position, depth),
    }
}

fn count_below<P: Position>(position: &P, depth: u32) -> u64 {
    if depth == 2 {
        return count_two_plies(position);
    }
    let mut leaves = 0;
    position.for_each_move(|mv| leaves += count_below(&position.after(mv), depth - 1));
    leaves
}

/// Nearly all the time goes here.
fn count_two_plies<P: Position>(position: &P) -> u64 {
    cpu::accelerated(
        #[inline(always)]
        || {
            let mut leaves = 0;
            position.for_each_move(
                #[inline(always)]
                |mv| leaves += position.after(mv).count_moves() as u64,
            );
            leaves
        },
    )
}
