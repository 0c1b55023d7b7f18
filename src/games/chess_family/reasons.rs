//! Why a move that was understood cannot be played.

use cozy_chess::{BitBoard, Piece, Rank, Square, get_between_rays, get_pawn_quiets};

use super::reading::movers;
use super::spelling::{Pattern, Spelling};
use super::{Board, ChessMove, Variant, attacks, castling_targets, piece_name, writing};
use crate::rules::Refusal;
use crate::text::listed;

pub fn why_illegal<V: Variant>(position: &V, spelling: Spelling) -> Refusal {
    let board = position.board();
    let reason = match spelling {
        Spelling::Castle { .. } if !position.has_castling() => {
            Some("there is no castling in this game".to_owned())
        }
        Spelling::Castle { short } => castling_fault(&board, short, V::ROYAL),
        Spelling::Move(pattern) => match able_pieces(&board, &pattern).next_square() {
            None => Some(unreachable_target::<V>(&board, &pattern)),
            Some(from) => {
                let mv = ChessMove::new(from, pattern.target, pattern.promotion);
                promotion_fault::<V>(&board, mv).or_else(|| check_fault::<V>(&board, mv))
            }
        },
    };
    Refusal::new(reason.unwrap_or_else(|| {
        if !position.must_capture() {
            return "the game is over".to_owned();
        }
        let captures = position.moves().into_iter().map(|mv| writing::algebraic(position, mv));
        let mut captures: Vec<String> = captures.collect();
        captures.sort();
        format!("you must capture: {}", listed(captures, "or"))
    }))
}

/// The pieces that could make the move, were it not for checks and compulsory captures.
pub fn able_pieces(board: &Board, pattern: &Pattern) -> BitBoard {
    let able = |&from: &Square| reach(board, from).has(pattern.target);
    movers(board, pattern).into_iter().filter(able).collect()
}

fn reach(board: &Board, from: Square) -> BitBoard {
    let occupied = board.pieces.occupied();
    let piece = board.pieces.kind_on(from);
    let attacked = attacks(piece, board.turn, from, occupied);
    if piece != Piece::Pawn {
        return attacked & !board.linked(board.ours());
    }
    let en_passant = board.en_passant.map_or(BitBoard::EMPTY, Square::bitboard);
    attacked & (board.linked(board.theirs()) | en_passant)
        | get_pawn_quiets(from, board.turn, occupied) & !board.linked(occupied)
}

fn unreachable_target<V: Variant>(board: &Board, pattern: &Pattern) -> String {
    let (target, movers) = (pattern.target, movers(board, pattern));
    let kind = pattern.piece.map_or("piece", piece_name);
    let name_on = |square| board.pieces.piece_on(square).map_or("piece", piece_name);
    if movers.is_empty() {
        return match pattern.origins.next_square() {
            Some(origin) if pattern.origins.len() == 1 => format!("you have no {kind} on {origin}"),
            _ if pattern.origins == BitBoard::FULL => format!("you have no {kind}"),
            _ => format!("no such {kind} of yours can reach {target}"),
        };
    }
    if let Some(own) = (board.linked(target.bitboard()) & board.ours()).next_square() {
        let bar = if own == target { "" } else { ", which bars both teleports" };
        return format!("your own {} is on {own}{bar}", name_on(own));
    }
    if let Some(reason) = movers.into_iter().find_map(|from| obstacle::<V>(board, from, target)) {
        return reason;
    }
    match movers.next_square() {
        Some(from) if movers.len() == 1 => {
            format!("the {} on {from} cannot reach {target}", name_on(from))
        }
        _ => format!("no {kind} of yours can reach {target}"),
    }
}

/// What stops a piece that would reach `target` on an empty board.
fn obstacle<V: Variant>(board: &Board, from: Square, target: Square) -> Option<String> {
    let piece = board.pieces.piece_on(from)?;
    let attacks_target = attacks(piece, board.turn, from, BitBoard::EMPTY).has(target);
    let is_push =
        piece == Piece::Pawn && get_pawn_quiets(from, board.turn, BitBoard::EMPTY).has(target);
    if piece == Piece::Pawn && attacks_target {
        let beside = Square::new(target.file(), from.rank());
        let looks_en_passant = from.rank() == Rank::Fifth.relative_to(board.turn)
            && board.pieces.of(!board.turn, Piece::Pawn).has(beside);
        return Some(if looks_en_passant {
            en_passant_fault::<V>(board, ChessMove::new(from, target, None), beside)
        } else {
            format!("a pawn moves diagonally only to capture, and {target} is empty")
        });
    }
    if !attacks_target && !is_push {
        return None;
    }
    let blockers = (get_between_rays(from, target) & board.pieces.occupied()).into_iter();
    Some(match blockers.min_by_key(|&blocker| get_between_rays(from, blocker).len()) {
        Some(blocker) => {
            format!("the way from {from} to {target} is blocked on {blocker}")
        }
        None if board.pieces.occupied().has(target) => {
            "a pawn cannot capture straight ahead".into()
        }
        None => "a pawn steps onto a teleport only if both are empty".to_owned(),
    })
}

/// A diagram keeps no en passant square for a capture that is illegal, so this works out why.
fn en_passant_fault<V: Variant>(board: &Board, mv: ChessMove, victim: Square) -> String {
    let next = Board { en_passant: Some(mv.to()), ..*board }.after(mv);
    if V::ROYAL && !next.checkers(board.turn).is_empty() {
        "that leaves your king in check".to_owned()
    } else if !board.teleports.is_disjoint(mv.to().bitboard() | victim.bitboard()) {
        "a double step onto or over a teleport cannot be taken en passant".to_owned()
    } else {
        "en passant is possible only straight after the pawn's double step".to_owned()
    }
}

fn promotion_fault<V: Variant>(board: &Board, mv: ChessMove) -> Option<String> {
    let piece = mv.promotion()?;
    if board.mover(mv) != Piece::Pawn || mv.to().rank() != Rank::Eighth.relative_to(board.turn) {
        return Some("only a pawn that reaches the last rank promotes".to_owned());
    }
    (V::ROYAL && piece == Piece::King).then(|| "a pawn cannot become a king".to_owned())
}

fn check_fault<V: Variant>(board: &Board, mv: ChessMove) -> Option<String> {
    let next = board.after(mv);
    let checker = next.checkers(board.turn).next_square().filter(|_| V::ROYAL)?;
    let name = piece_name(next.pieces.piece_on(checker)?);
    Some(format!("that leaves your king in check from the {name} on {checker}"))
}

fn castling_fault(board: &Board, short: bool, is_royal: bool) -> Option<String> {
    let king = board.castling_king(board.turn)?;
    let mut rooks = (board.castling & board.ours()).into_iter();
    let Some(rook) = rooks.find(|&rook| (rook > king) == short) else {
        let wing = writing::wing_name(short);
        return Some(format!(
            "you have no right to castle {wing}: that needs an unmoved king and rook"
        ));
    };
    let mv = ChessMove::new(king, rook, None);
    let (king_to, rook_to) = castling_targets(mv);
    let king_path = get_between_rays(king, king_to) | king_to.bitboard();
    let rook_path = get_between_rays(rook, rook_to) | rook_to.bitboard();
    let others = board.pieces.occupied() & !(king.bitboard() | rook.bitboard());
    if let Some(blocker) = ((king_path | rook_path) & others).next_square() {
        return Some(format!("you cannot castle with a piece on {blocker}"));
    }
    if !is_royal {
        return None;
    }
    if !board.checkers(board.turn).is_empty() {
        return Some("you cannot castle out of check".to_owned());
    }
    let is_attacked =
        |&at: &Square| !board.pieces.attackers(at, others).is_disjoint(board.theirs());
    let attacked = king_path.into_iter().find(is_attacked)?;
    Some(format!("you cannot castle through or into check: {attacked} is attacked"))
}
