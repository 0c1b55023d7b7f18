//! Forsyth-Edwards notation, with the X-FEN and Shredder forms of castling rights.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use super::{Diagram, Placement, side_of};
use crate::games::grid::{read_counter, read_rows, write_rows};
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

impl Diagram {
    /// Reads the syntax only. Fields left off the end take their defaults.
    pub fn from_fen(text: &str) -> Result<Diagram, Refusal> {
        let mut fields = text.trim().trim_end_matches(';').split_whitespace();
        let mut diagram = Diagram {
            men: read_placement(fields.next().unwrap_or_default())?,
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
            chess960: false,
        };
        diagram.read_castling(fields.next().unwrap_or("-"))?;
        diagram.en_passant = match fields.next().unwrap_or("-") {
            "-" => None,
            square => match square.parse() {
                Ok(square) => Some(square),
                Err(_) => refuse!("the en passant field is a square or -, not {}", quoted(square)),
            },
        };
        diagram.quiet_plies = read_counter(fields.next(), "half-move counter")?;
        diagram.move_number = read_counter(fields.next(), "move number")?.max(1);
        if let Some(extra) = fields.next() {
            refuse!("a FEN has six fields, but {} follows them", quoted(extra));
        }
        Ok(diagram)
    }

    pub fn fen(&self) -> String {
        let placement = write_rows(8, |column, row| {
            let square = square_at(column, row);
            Some(cased(self.men.piece_on(square)?.into(), self.men.color_on(square)?))
        });
        let en_passant = self.en_passant.map_or("-".to_owned(), |square| square.to_string());
        let Diagram { turn, quiet_plies, move_number, .. } = self;
        let castling = self.castling_field();
        format!("{placement} {turn} {castling} {en_passant} {quiet_plies} {move_number}")
    }

    fn read_castling(&mut self, field: &str) -> Result<(), Refusal> {
        for letter in field.chars().filter(|&letter| letter != '-') {
            let color = color_by_case(letter);
            let (short, long) = self.rooks_by_wing(color);
            let rook = match letter.to_ascii_lowercase() {
                'k' => short.into_iter().last(),
                'q' => long.next_square(),
                other => match File::try_from(other) {
                    Ok(file) => ((short | long) & file.bitboard()).next_square(),
                    Err(_) => refuse!("{} is not a castling field", quoted(field)),
                },
            };
            let Some(rook) = rook else {
                let side = side_of(color);
                refuse!("castling right {letter} needs {side}'s king and rook on their back rank");
            };
            let wing = if short.has(rook) { short } else { long };
            if !(self.castling & wing & !rook.bitboard()).is_empty() {
                refuse!("{} has two castling rights on one wing", side_of(color));
            }
            self.castling |= rook.bitboard();
            let king_is_home = !(self.men.of(color, Piece::King) & File::E.bitboard()).is_empty();
            let rook_is_home = matches!(rook.file(), File::A | File::H);
            let by_file = !matches!(letter, 'K' | 'Q' | 'k' | 'q');
            self.chess960 |= by_file || !king_is_home || !rook_is_home;
        }
        Ok(())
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
        let Some(king) = (self.men.of(color, Piece::King) & back_rank).next_square() else {
            return (BitBoard::EMPTY, BitBoard::EMPTY);
        };
        let rooks = self.men.of(color, Piece::Rook) & back_rank;
        let left = BitBoard(king.bitboard().0 - 1);
        (rooks & !left, rooks & left)
    }
}

fn read_placement(field: &str) -> Result<Placement, Refusal> {
    let mut men = Placement::default();
    read_rows(field, 8, |column, row, letter| {
        let Ok(piece) = Piece::try_from(letter.to_ascii_lowercase()) else {
            refuse!("{} is not a piece: use KQRBNP or kqrbnp", quoted(&letter.to_string()));
        };
        men.put(color_by_case(letter), piece, square_at(column, row));
        Ok(())
    })?;
    Ok(men)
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
