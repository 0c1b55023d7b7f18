//! Where the two teleport squares may be put.

use cozy_chess::{BitBoard, Rank, Square};

use crate::games::chess_family::Diagram;
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

/// `c4,f5`, or nothing when teleports are off.
pub fn text(pair: BitBoard) -> Option<String> {
    let mut names: Vec<String> = pair.into_iter().map(|square| square.to_string()).collect();
    names.sort();
    (!names.is_empty()).then(|| names.join(","))
}

pub fn set_at_start(diagram: &mut Diagram, text: &str) -> Result<(), Refusal> {
    diagram.teleports = read_pair(text)?;
    if (diagram.teleports & diagram.men.occupied()).len() > 1 {
        refuse!("only one of the two teleport squares may have a piece on it");
    }
    let is_disturbed = |skipped: &Square| {
        let pawn = Square::new(skipped.file(), Rank::Fifth.relative_to(diagram.turn));
        diagram.teleports.has(*skipped) || diagram.teleports.has(pawn)
    };
    diagram.en_passant = diagram.en_passant.filter(|skipped| !is_disturbed(skipped));
    Ok(())
}

pub fn change(diagram: &mut Diagram, text: &str) -> Result<(), Refusal> {
    let pair = read_pair(text)?;
    if pair == diagram.teleports {
        return Ok(());
    }
    if let Some(square) = (pair & diagram.men.occupied()).next_square() {
        refuse!("both teleport squares must be empty, but there is a piece on {square}");
    }
    diagram.teleports = pair;
    diagram.en_passant = None;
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
