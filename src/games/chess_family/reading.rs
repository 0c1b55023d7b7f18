//! Finds the legal move that a spelling means.

use cozy_chess::{BitBoard, Piece};

use super::spelling::{Pattern, Spelling, commonest_pattern, readings};
use super::{Board, ChessMove, Variant, castling_targets, reasons, writing};
use crate::rules::{Refusal, refuse};
use crate::text::{listed, quoted};

pub fn read_move<V: Variant>(position: &V, text: &str) -> Result<ChessMove, Refusal> {
    let board = position.board();
    if let Some(pattern) = commonest_pattern(text) {
        let (mut found, mut count) = (None, 0);
        for_each_like(position, &board, &pattern, |mv| (found, count) = (Some(mv), count + 1));
        if let (Some(mv), 1) = (found, count) {
            return Ok(mv);
        }
    }
    read_any_spelling(position, board, text)
}

#[inline(never)]
fn read_any_spelling<V: Variant>(
    position: &V,
    board: Board,
    text: &str,
) -> Result<ChessMove, Refusal> {
    let readings = readings(text);
    // A reading that some piece could make if it were allowed to is the one meant: falling back
    // from it would play `Bxc3` for someone whose `bxc3` is pinned.
    let plausible = readings.iter().find(|reading| match reading {
        Spelling::Move(pattern) if readings.len() > 1 => {
            let mut is_legal = false;
            for_each_match(position, &board, **reading, |_| is_legal = true);
            is_legal || !reasons::able_pieces(&board, pattern).is_empty()
        }
        _ => true,
    });
    let Some(&spelling) = plausible.or(readings.first()) else {
        let castling = if position.has_castling() { ", O-O" } else { "" };
        refuse!("{} is not a move: write one like e4, Nf3, exd5{castling} or g1f3", quoted(text));
    };
    let spelling =
        as_castling(&board, spelling).filter(|_| position.has_castling()).unwrap_or(spelling);

    let (mut found, mut count) = (None, 0);
    for_each_match(position, &board, spelling, |mv| (found, count) = (Some(mv), count + 1));
    match found {
        Some(mv) if count == 1 => Ok(mv),
        Some(_) => Err(ambiguity(position, &board, spelling, text)),
        None => Err(reasons::why_illegal(position, spelling)),
    }
}

fn for_each_match<V: Variant>(
    position: &V,
    board: &Board,
    spelling: Spelling,
    mut visit: impl FnMut(ChessMove),
) {
    match spelling {
        Spelling::Castle { short } => position.for_each_move(|mv| {
            if board.is_castling(mv) && (mv.to() > mv.from()) == short {
                visit(mv);
            }
        }),
        Spelling::Move(pattern) => for_each_like(position, board, &pattern, visit),
    }
}

#[inline(always)]
fn for_each_like<V: Variant>(
    position: &V,
    board: &Board,
    pattern: &Pattern,
    mut visit: impl FnMut(ChessMove),
) {
    let movers = movers(board, pattern);
    position.for_each_candidate(movers, pattern.target, |mv| {
        if mv.to() == pattern.target
            && movers.has(mv.from())
            && !board.is_castling(mv)
            && pattern.promotion.is_none_or(|piece| mv.promotion() == Some(piece))
        {
            visit(mv);
        }
    });
}

/// The pieces of the side to move that the pattern may mean.
pub fn movers(board: &Board, pattern: &Pattern) -> BitBoard {
    let kind = pattern.piece.map_or(BitBoard::FULL, |piece| board.pieces.piece(piece));
    board.ours() & kind & pattern.origins
}

/// Castling, if the spelling sends the king onto its castling rook or leaps it to where it lands.
fn as_castling(board: &Board, spelling: Spelling) -> Option<Spelling> {
    let Spelling::Move(pattern) = spelling else { return None };
    let back_rank = cozy_chess::Rank::First.relative_to(board.turn);
    let king = (movers(board, &pattern) & board.pieces.piece(Piece::King)).next_square()?;
    let target = pattern.target;
    if king.rank() != back_rank || target.rank() != back_rank {
        return None;
    }
    let onto_rook = board.castling.has(target);
    let leaps = (king as u8).abs_diff(target as u8) > 1
        && castling_targets(ChessMove::new(king, target, None)).0 == target;
    (pattern.promotion.is_none() && (onto_rook || leaps))
        .then_some(Spelling::Castle { short: target > king })
}

fn ambiguity<V: Variant>(position: &V, board: &Board, spelling: Spelling, text: &str) -> Refusal {
    let mut moves = Vec::new();
    for_each_match(position, board, spelling, |mv| moves.push(mv));
    let options = listed(moves.iter().map(|&mv| writing::algebraic(position, mv)), "or");
    if moves.iter().all(|mv| mv.from() == moves[0].from()) {
        Refusal::ambiguous(format_args!("say what the pawn becomes: {options}"))
    } else {
        Refusal::ambiguous(format_args!("{} is ambiguous: {options}", quoted(text)))
    }
}
