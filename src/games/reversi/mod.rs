//! Reversi by the Othello rules.

mod evaluation;
mod lines;
mod notation;
mod openings;
mod position;
mod searchable;
mod solver;
mod stability;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vectors;

pub use position::Reversi;

use super::{GameKind, Implied};
use crate::games::Protocol;
use crate::record::{Format, Record};
use crate::rules::{GameOption, Rulebook, Side};

pub static KIND: GameKind = GameKind {
    may_be_unnamed: true,
    is_told_by_start: true,
    aliases: &["othello"],
    formats: &[Format::Pgn, Format::Position, Format::Ggf, Format::Wthor, Format::Transcript],
    signature,
    protocols: &[Protocol::Gtp, Protocol::NBoard],
    gtp_name: "Othello",
    opening: openings::name,
    book: Some(&openings::BOOK),
    margin_unit: Some("disc"),
    puzzles: include_str!("puzzles.csv"),
    #[cfg(feature = "train")]
    learning: Some(&evaluation::training::LEARNING),
    ..GameKind::open_game::<Reversi>(&RULEBOOK)
};

static RULEBOOK: Rulebook = Rulebook {
    name: "reversi",
    title: "Reversi",
    variant: "Reversi",
    first_mover: Side::Black,
    is_blind: false,
    primer: "End with the most discs. Type a square, like f5, where your disc traps a line of \
             enemy discs against another of yours. The trapped discs turn.",
    guide: "Have more discs than your opponent when neither of you can move.\n\
            Put a disc on an empty square so that an unbroken line of enemy discs lies between it \
            and another of yours: across, down or diagonally. Every line so trapped turns to your \
            colour.\n\
            A move must turn at least one disc. If you have no such move, you pass.\n\
            A disc in a corner can never be turned, so corners are worth more than an early lead.",
    editing: Some(notation::EDITING),
    options: &[GameOption {
        name: openings::OPTION,
        title: "Opening",
        form: "NAME",
        about: "With xot, the game starts after eight random moves that leave it even.",
        unset: Some("usual"),
        suggestions: &[openings::XOT],
        tag: None,
        variants: &[],
    }],
    begin: openings::begin,
    illustrate: None,
    mend: |_| None,
};

/// No other game writes a position without slashes. Edax writes one as pawns, which a diagram of a
/// pawn structure could be too, but that has no moves.
fn signature(record: &Record) -> Option<Implied> {
    let position = record.tags.known("FEN")?;
    let is_game = !record.main_line.plies.is_empty() || record.tags.get("Site") == Some("edax");
    let fills_centre =
        |text: String| [27, 28, 35, 36].iter().all(|&at| text.as_bytes()[at] != b'-');
    let is_ours = match position.contains('/') {
        true => is_game && notation::from_edax_fen(position).is_some_and(fills_centre),
        false => position.len() > 40,
    };
    is_ours.then_some(&[])
}
