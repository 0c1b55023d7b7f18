//! What the next few moves would gain if each side took the most that it could. The patterns on
//! the board show that poorly, and it is much cheaper than a search.

use super::squares::spread;

/// Ours, theirs and the empty squares.
type Boards = [u64; 3];
/// A count for every square, as a board for each binary digit, highest first.
type Counts = [u64; 4];

/// Every figure is below this: a clone that turns eight stones gains 17.
pub const FIGURES: u32 = 18;
pub const PAIRS: usize = 4;

/// The gains of a greedy line of four plies, those of two plies that start on another square, and
/// the squares that only one side can reach: each as a pair of our figure and theirs.
#[inline(always)]
pub fn figures(boards: Boards) -> [[u32; 2]; PAIRS] {
    let first = greedy(boards, !0);
    let second = greedy(first.after, !0);
    let third = greedy(second.after, !0);
    let fourth = greedy(third.after, !0);
    let other = greedy(boards, !first.landing);
    let reply = greedy(other.after, !0);

    let [ours, theirs, vacant] = boards;
    let territory = |side, rival| {
        (vacant & spread(side) & !spread(spread(rival))).count_ones().min(FIGURES - 1)
    };
    [
        [first.gain, second.gain],
        [third.gain, fourth.gain],
        [other.gain, reply.gain],
        [territory(ours, theirs), territory(theirs, ours)],
    ]
}

struct Greedy {
    /// In the lead of stones: two for each that is turned, and one for a clone.
    gain: u32,
    landing: u64,
    /// As the other side sees them.
    after: Boards,
}

/// The move to one of the `allowed` squares that gains most, or a pass. Among equals it lands
/// beside the most friends, and leaves the square that is least worth taking.
#[inline(always)]
fn greedy([ours, theirs, vacant]: Boards, allowed: u64) -> Greedy {
    let near = spread(ours);
    let [eights, fours, twos, ones] = around(theirs);
    let (best, gain) = highest(spread(near) & vacant & allowed, [eights, fours, twos, ones, near]);
    let landing = lowest_bit(highest(best, around(ours)).0);
    let turned = spread(landing) & theirs;
    let rest = theirs ^ turned;

    let [eights, fours, twos, ones] = around(ours | turned);
    let origins = if landing & near == 0 { spread(spread(landing)) & ours } else { 0 };
    let safest = highest(origins, [!spread(spread(rest)), !eights, !fours, !twos, !ones]).0;
    let changed = landing | lowest_bit(safest);
    Greedy { gain, landing, after: [rest, ours ^ changed ^ turned, vacant ^ changed] }
}

/// How many `stones` are on or beside each square.
#[inline(always)]
fn around(stones: u64) -> Counts {
    let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
    let (row_ones, row_twos) = add(stones << 1, stones, stones >> 1);
    let (ones, carried) = add(row_ones << 8, row_ones, row_ones >> 8);
    let (twos, fours) = add(row_twos << 8, row_twos, row_twos >> 8);
    [fours & twos & carried, fours ^ (twos & carried), twos ^ carried, ones]
}

/// Those of the `squares` on which the binary `digits` spell the highest number, and that number.
#[inline(always)]
fn highest<const DIGITS: usize>(mut squares: u64, digits: [u64; DIGITS]) -> (u64, u32) {
    let mut number = 0;
    for digit in digits {
        let is_set = squares & digit != 0;
        squares = std::hint::select_unpredictable(is_set, squares & digit, squares);
        number = 2 * number + u32::from(is_set);
    }
    (squares, number)
}

#[inline(always)]
fn lowest_bit(set: u64) -> u64 {
    set & set.wrapping_neg()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::games::ataxx::Ataxx;
    use crate::games::ataxx::squares::BOARD;
    use crate::rules::Position;

    #[test]
    fn a_greedy_move_is_a_legal_one_that_gains_most() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        let lead = |us: u64, them: u64| us.count_ones() as i32 - them.count_ones() as i32;
        for _ in 0..2_000 {
            let [stones, colours, thinning] = rng.random::<[u64; 3]>();
            let (ours, theirs) = (BOARD & stones & colours & thinning, BOARD & stones & !colours);
            let vacant = BOARD & !stones;
            let position = Ataxx::of_boards([ours, theirs, vacant]);
            let mut results = Vec::new();
            position.for_each_move(|mv| {
                let after = position.after(mv);
                let gain = lead(after.theirs, after.ours) - lead(ours, theirs);
                results.push((gain as u32, [after.ours, after.theirs, after.vacant]));
            });
            let Some(&(most, _)) = results.iter().max() else { continue };
            let found = greedy([ours, theirs, vacant], !0);
            assert_eq!(found.gain, most);
            assert!(results.contains(&(most, found.after)));
        }
    }
}
