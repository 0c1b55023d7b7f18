//! Where the two teleport squares may be put.

use cozy_chess::{BitBoard, Rank, Square};

use crate::games::chess_family::Board;
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

/// `c4,f5`, or nothing when teleports are off.
pub fn text(pair: BitBoard) -> Option<String> {
    let mut names: Vec<String> = pair.into_iter().map(|square| square.to_string()).collect();
    names.sort();
    (!names.is_empty()).then(|| names.join(","))
}

pub fn set_at_start(board: &mut Board, text: &str) -> Result<(), Refusal> {
    board.teleports = read_pair(text)?;
    if (board.teleports & board.pieces.occupied()).len() > 1 {
        refuse!("only one of the two teleport squares may have a piece on it");
    }
    let is_disturbed = |skipped: &Square| {
        let pawn = Square::new(skipped.file(), Rank::Fifth.relative_to(board.turn));
        board.teleports.has(*skipped) || board.teleports.has(pawn)
    };
    board.en_passant = board.en_passant.filter(|skipped| !is_disturbed(skipped));
    Ok(())
}

pub fn change(board: &mut Board, text: &str) -> Result<(), Refusal> {
    let pair = read_pair(text)?;
    if pair == board.teleports {
        return Ok(());
    }
    if let Some(square) = (pair & board.pieces.occupied()).next_square() {
        refuse!("both teleport squares must be empty, but there is a piece on {square}");
    }
    board.teleports = pair;
    board.en_passant = None;
    Ok(())
}

fn read_pair(text: &str) -> Result<BitBoard, Refusal> {
    let names: Vec<&str> = text.split([',', ' ', '\t']).filter(|name| !name.is_empty()).collect();
    match names[..] {
        [off] if off.eq_ignore_ascii_case("off") => Ok(BitBoard::EMPTY),
        [first, second] => {
            let pair = read_square(first)? | read_square(second)?;
            if pair.len() < 2 {
                refuse!("the two teleport squares must be different");
            }
            Ok(pair)
        }
        _ => refuse!("teleports are exactly two squares, like c4,f5, or off"),
    }
}

fn read_square(name: &str) -> Result<BitBoard, Refusal> {
    let Ok(square) = name.to_ascii_lowercase().parse::<Square>() else {
        refuse!("{} is not a square", quoted(name));
    };
    if !(Rank::Third..=Rank::Sixth).contains(&square.rank()) {
        refuse!("teleport squares are on ranks 3 to 6, and {square} is not");
    }
    Ok(square.bitboard())
}
