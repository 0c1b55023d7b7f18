use cozy_chess::{Board, BoardBuilder, BoardBuilderError, Color, Piece};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{CHESS960, Chess};
use crate::games::chess_family::{Diagram, FIFTY_MOVES};
use crate::rules::{Refusal, Setup, refuse};
use crate::text::quoted;

/// The value of the Chess960 option that keeps the position and changes only how castling reads.
pub const AS_GIVEN: &str = "on";
const ARRANGEMENTS: u32 = 960;

pub fn start(setup: &Setup) -> Result<Chess, Refusal> {
    let option = setup.option(CHESS960);
    let board = match (setup.position.as_deref(), option) {
        (Some(fen), None | Some(AS_GIVEN)) => {
            let mut diagram = Diagram::from_fen(fen)?;
            diagram.chess960 |= option.is_some();
            return from_diagram(&diagram);
        }
        (Some(_), Some(_)) => refuse!("give a position or a Chess960 arrangement, not both"),
        (None, None | Some(AS_GIVEN)) => Board::startpos(),
        (None, Some(choice)) => Board::chess960_startpos(arrangement(choice, setup.seed)?),
    };
    Ok(Chess { board, quiet_plies: 0, chess960: option.is_some() })
}

fn arrangement(choice: &str, seed: u64) -> Result<u32, Refusal> {
    match choice.parse() {
        Ok(number) if number < ARRANGEMENTS => Ok(number),
        _ if choice.eq_ignore_ascii_case("random") => {
            Ok(Pcg64::seed_from_u64(seed).random_range(0..ARRANGEMENTS))
        }
        _ => refuse!("a Chess960 arrangement is 0 to 959 or random, not {}", quoted(choice)),
    }
}

pub fn from_diagram(diagram: &Diagram) -> Result<Chess, Refusal> {
    diagram.validate(true)?;
    let men = &diagram.men;
    let mut builder = BoardBuilder::empty();
    for square in men.occupied() {
        *builder.square_mut(square) = men.piece_on(square).zip(men.color_on(square));
    }
    for color in Color::ALL {
        for rook in diagram.castling & men.color(color) {
            let is_short = men.of(color, Piece::King).into_iter().all(|king| rook > king);
            let rights = builder.castle_rights_mut(color);
            *(if is_short { &mut rights.short } else { &mut rights.long }) = Some(rook.file());
        }
    }
    builder.side_to_move = diagram.turn;
    builder.en_passant = diagram.en_passant;
    builder.halfmove_clock = diagram.quiet_plies.min(FIFTY_MOVES) as u8;
    builder.fullmove_number = diagram.move_number;

    if diagram.checkers(diagram.turn).len() > 2 {
        refuse!("no game can reach this position: no move gives three checks at once");
    }
    match builder.build() {
        Ok(board) => {
            Ok(Chess { board, quiet_plies: diagram.quiet_plies, chess960: diagram.chess960 })
        }
        Err(BoardBuilderError::InvalidEnPassant) => {
            refuse!("no game can reach this position: the double step cannot have given that check")
        }
        Err(error) => refuse!("no game can reach this position: {error}"),
    }
}
