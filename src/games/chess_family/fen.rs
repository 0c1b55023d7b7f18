//! Forsyth-Edwards notation, with the X-FEN and Shredder forms of castling rights.
//!
//! Editors often leave a right standing after its piece has been moved. Such a right is dropped.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use super::{Board, Placement, side_of};
use crate::games::grid::{read_counter, read_rows, write_rows};
use crate::rules::{Refusal, Setup, refuse};
use crate::text::{listed, quoted};

impl Board {
    /// Reads the syntax only. Fields left off the end take their defaults.
    pub fn from_fen(text: &str) -> Result<Board, Refusal> {
        Board::read_fen(text, false).map(|(board, _)| board)
    }

    /// Also names each right that is dropped. Chess960 is known beforehand or shows in the rights.
    pub fn read_fen(text: &str, chess960: bool) -> Result<(Board, Vec<String>), Refusal> {
        let mut fields = text.trim().trim_end_matches(';').split_whitespace();
        let mut board = Board {
            pieces: read_placement(fields.next().unwrap_or_default())?,
            turn: match fields.next().unwrap_or("w") {
                "w" | "W" => Color::White,
                "b" | "B" => Color::Black,
                other => refuse!("the side to move is w or b, not {}", quoted(other)),
            },
            castling: BitBoard::EMPTY,
            teleports: BitBoard::EMPTY,
            en_passant: None,
            quiet_plies: 0,
            move_number: 1,
            chess960,
        };
        let stale = board.read_castling(fields.next().unwrap_or("-"))?;
        let mut dropped = Vec::from_iter((!stale.is_empty()).then(|| format!("castling {stale}")));
        board.en_passant = match fields.next().unwrap_or("-") {
            "-" => None,
            square => match square.parse() {
                Ok(square) => Some(square),
                Err(_) => refuse!("the en passant field is a square or -, not {}", quoted(square)),
            },
        };
        if let Some(square) = board.en_passant.filter(|&it| !board.was_just_skipped(it)) {
            board.en_passant = None;
            dropped.push(format!("en passant on {square}"));
        }
        board.quiet_plies = read_counter(fields.next(), "half-move counter")?;
        board.move_number = read_counter(fields.next(), "move number")?.max(1);
        if let Some(extra) = fields.next() {
            refuse!("a FEN has six fields, but {} follows them", quoted(extra));
        }
        Ok((board, dropped))
    }

    pub fn fen(&self) -> String {
        let placement = write_rows(8, |column, row| {
            let square = square_at(column, row);
            Some(cased(self.pieces.piece_on(square)?.into(), self.pieces.color_on(square)?))
        });
        let en_passant = self.en_passant.map_or("-".to_owned(), |square| square.to_string());
        let Board { turn, quiet_plies, move_number, .. } = self;
        let castling = self.castling_field();
        format!("{placement} {turn} {castling} {en_passant} {quiet_plies} {move_number}")
    }

    /// Gives back the letters of the rights that cannot be.
    fn read_castling(&mut self, field: &str) -> Result<String, Refusal> {
        let is_usual = |letter: char| "KQkq".contains(letter);
        let letters = || field.chars().filter(|&letter| letter != '-');
        if letters().any(|it| !is_usual(it) && File::try_from(it.to_ascii_lowercase()).is_err()) {
            refuse!("{} is not a castling field", quoted(field));
        }
        let by_file = letters().any(|letter| !is_usual(letter) && self.rook_for(letter).is_some());
        self.chess960 |=
            by_file || ("KQkq".chars().all(|it| field.contains(it)) && self.is_shuffled());
        let mut stale = String::new();
        for letter in letters() {
            let color = color_by_case(letter);
            let is_home = |rook: &Square| {
                self.pieces.of(color, Piece::King).has(Square::new(File::E, rook.rank()))
                    && matches!(rook.file(), File::A | File::H)
            };
            let Some(rook) = self.rook_for(letter).filter(|it| self.chess960 || is_home(it)) else {
                stale.extend((!stale.contains(letter)).then_some(letter));
                continue;
            };
            let (short, long) = self.rooks_by_wing(color);
            let wing = if short.has(rook) { short } else { long };
            if !(self.castling & wing & !rook.bitboard()).is_empty() {
                refuse!("{} has two castling rights on one wing", side_of(color));
            }
            self.castling |= rook.bitboard();
        }
        Ok(stale)
    }

    fn rook_for(&self, letter: char) -> Option<Square> {
        let (short, long) = self.rooks_by_wing(color_by_case(letter));
        match letter.to_ascii_lowercase() {
            'k' => short.into_iter().last(),
            'q' => long.next_square(),
            file => ((short | long) & File::try_from(file).ok()?.bitboard()).next_square(),
        }
    }

    /// Whether this is plainly a game of Chess960, where `KQkq` is X-FEN.
    fn is_shuffled(&self) -> bool {
        /// With the king on its usual file, moved rooks could explain any fewer.
        const FEWEST_AT_HOME: u32 = 7;
        let homes = Color::ALL.map(|color| {
            let own = |rank: Rank| self.pieces.color(color) & rank.relative_to(color).bitboard();
            let (short, long) = self.rooks_by_wing(color);
            let king = self.pieces.of(color, Piece::King).next_square();
            let files =
                [long.next_square(), king, short.into_iter().last()].map(|it| Some(it?.file()));
            (files, own(Rank::First).len(), own(Rank::Second).len())
        });
        let usual = [File::A, File::E, File::H].map(Some);
        let is_start = homes.iter().all(|&(_, first, second)| first + second == 16);
        let is_mirrored = homes[0].0 == homes[1].0
            && homes.iter().all(|it| it.0[1] != Some(File::E) || it.1 >= FEWEST_AT_HOME);
        homes.iter().all(|it| !it.0.contains(&None))
            && homes.iter().any(|it| it.0 != usual)
            && (is_start || is_mirrored)
    }

    fn was_just_skipped(&self, square: Square) -> bool {
        let on_file = |rank: Rank| Square::new(square.file(), rank.relative_to(!self.turn));
        square == on_file(Rank::Third)
            && self
                .pieces
                .occupied()
                .is_disjoint(on_file(Rank::Second).bitboard() | square.bitboard())
            && self.pieces.of(!self.turn, Piece::Pawn).has(on_file(Rank::Fourth))
    }

    /// `KQkq` for the outermost rooks, and the file for any other.
    fn castling_field(&self) -> String {
        let mut field = String::new();
        for color in Color::ALL {
            let (short, long) = self.rooks_by_wing(color);
            for (wing, outermost, letter) in
                [(short, short.into_iter().last(), 'k'), (long, long.next_square(), 'q')]
            {
                for rook in wing & self.castling {
                    let letter = if Some(rook) == outermost { letter } else { rook.file().into() };
                    field.push(cased(letter, color));
                }
            }
        }
        if field.is_empty() { "-".to_owned() } else { field }
    }

    /// The back-rank rooks on the king's right and left, if the king is on that rank too.
    fn rooks_by_wing(&self, color: Color) -> (BitBoard, BitBoard) {
        let back_rank = Rank::First.relative_to(color).bitboard();
        let Some(king) = self.castling_king(color).filter(|&king| back_rank.has(king)) else {
            return (BitBoard::EMPTY, BitBoard::EMPTY);
        };
        let rooks = self.pieces.of(color, Piece::Rook) & back_rank;
        let left = BitBoard(king.bitboard().0 - 1);
        (rooks & !left, rooks & left)
    }
}

/// A warning of the rights that are dropped from a start, if there are any.
pub fn dropped_rights(setup: &Setup, chess960: bool) -> Option<String> {
    let (_, dropped) = Board::read_fen(setup.position.as_deref()?, chess960).ok()?;
    let rights = listed(&dropped, "or");
    (!dropped.is_empty()).then(|| format!("the position cannot have {rights}, so that is dropped"))
}

fn read_placement(field: &str) -> Result<Placement, Refusal> {
    let mut pieces = Placement::default();
    read_rows(field, 8, |column, row, letter| {
        let Ok(piece) = Piece::try_from(letter.to_ascii_lowercase()) else {
            refuse!("{} is not a piece: use KQRBNP or kqrbnp", quoted(&letter.to_string()));
        };
        pieces.put(color_by_case(letter), piece, square_at(column, row));
        Ok(())
    })?;
    Ok(pieces)
}

/// The square in a column and row counted from a8.
pub(super) fn square_at(column: u8, row: u8) -> Square {
    Square::new(File::index(column.into()), Rank::index(usize::from(7 - row)))
}

fn color_by_case(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn cased(letter: char, color: Color) -> char {
    if color == Color::White { letter.to_ascii_uppercase() } else { letter }
}
