use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::CHESS960;
use crate::games::chess_family::{Board, START};
use crate::rules::{Refusal, Setup, refuse};
use crate::text::quoted;

/// The value of the Chess960 option that keeps the position and changes only how castling reads.
pub const AS_GIVEN: &str = "on";
const ARRANGEMENTS: u32 = 960;

pub fn start(setup: &Setup) -> Result<Board, Refusal> {
    let option = setup.option(CHESS960);
    Ok(match (setup.position.as_deref(), option) {
        (fen, None | Some(AS_GIVEN)) => Board::read_fen(fen.unwrap_or(START), option.is_some())?.0,
        (Some(_), Some(_)) => refuse!("give a position or a Chess960 arrangement, not both"),
        (None, Some(choice)) => {
            let shuffled = cozy_chess::Board::chess960_startpos(config(choice, setup.seed)?);
            Board::read_fen(&shuffled.to_string(), true)?.0
        }
    })
}

fn config(choice: &str, seed: u64) -> Result<u32, Refusal> {
    match choice.parse() {
        Ok(number) if number < ARRANGEMENTS => Ok(number),
        _ if choice.eq_ignore_ascii_case("random") => {
            Ok(Pcg64::seed_from_u64(seed).random_range(0..ARRANGEMENTS))
        }
        _ => refuse!("a Chess960 arrangement is 0 to 959 or random, not {}", quoted(choice)),
    }
}
