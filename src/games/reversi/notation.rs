use super::lines::turned;
use super::position::{Reversi, ReversiMove};
use crate::games::bitboard::{self, bits};
use crate::games::grid::{read_rows, read_square, square_name};
use crate::games::placing::{by_side, count_outcome, placed_scene, turning};
use crate::record::is_null_move;
use crate::rules::{
    BySide, Draft, Editing, Gesture, MoveCode, Notation, Outcome, Position, Refusal, Scene, Setup,
    Shape, Side, Spot, hash_words, refuse,
};
use crate::text::{first_word, listed, quoted};

const START: &str = "---------------------------OX------XO--------------------------- X";

pub const EDITING: Editing = Editing {
    shapes: &[Shape::Disc],
    has_gaps: false,
    teleport_option: None,
    privilege: None,
    position: drafted,
};

fn drafted(draft: &Draft) -> String {
    let owners = draft.scene.cells.iter().map(|cell| cell.figure.map(|figure| figure.side));
    format!("{} {}", String::from_iter(owners.map(letter_of)), letter_of(Some(draft.turn)))
}

impl Reversi {
    fn discs(&self) -> BySide<u64> {
        by_side(self.turn, self.ours, self.theirs)
    }
}

fn name_of(square: u8) -> String {
    square_name(square % 8, square / 8)
}

fn read_disc(letter: char) -> Result<Option<Side>, Refusal> {
    match letter {
        'X' | 'x' | '*' | 'B' | 'b' => Ok(Some(Side::Black)),
        'O' | 'o' | 'W' | 'w' => Ok(Some(Side::White)),
        '-' | '.' => Ok(None),
        _ => refuse!("{} is not X, O or -", quoted(&letter.to_string())),
    }
}

fn letter_of(owner: Option<Side>) -> char {
    owner.map_or('-', |side| if side == Side::Black { 'X' } else { 'O' })
}

/// Our form of a position that Edax has written as a FEN: row 8 first, with `p` for Black's discs.
pub fn from_edax_fen(text: &str) -> Option<String> {
    let (rows, rest) = first_word(text);
    let mut squares = ['-'; 64];
    let place = |column, row, letter| {
        let side = match letter {
            'p' => Side::Black,
            'P' => Side::White,
            _ => refuse!("it is no disc"),
        };
        squares[usize::from(8 * (7 - row) + column)] = letter_of(Some(side));
        Ok(())
    };
    read_rows(rows, 8, place).ok()?;
    Some(format!("{} {}", String::from_iter(squares), first_word(rest).0))
}

impl Notation for Reversi {
    fn from_setup(setup: &Setup) -> Result<Reversi, Refusal> {
        let text = setup.position.as_deref().unwrap_or(START).trim().trim_end_matches(';');
        let from_fen = from_edax_fen(text);
        let text = from_fen.as_deref().unwrap_or(text);
        let letters = text.chars().filter(|c| !c.is_whitespace()).map(read_disc);
        let owners = letters.collect::<Result<Vec<Option<Side>>, Refusal>>()?;
        if owners.len() != 65 {
            let count = owners.len();
            refuse!("a position is 64 squares and the side to move: 65 characters, not {count}");
        }
        let Some(turn) = owners[64] else { refuse!("the side to move is X or O") };
        let discs = |side| (0..64).filter(|&at| owners[at] == Some(side)).map(|at| 1 << at).sum();
        Ok(Reversi { ours: discs(turn), theirs: discs(!turn), turn })
    }

    fn setup(&self) -> Setup {
        let owner = |at: u8| Side::BOTH.into_iter().find(|&side| self.discs()[side] >> at & 1 == 1);
        let squares: String = (0..64).map(owner).map(letter_of).collect();
        Setup::at(format!("{squares} {}", letter_of(Some(self.turn))))
    }

    fn coordinates(&self, mv: ReversiMove) -> String {
        if mv == ReversiMove::PASS { "pass".to_owned() } else { name_of(mv.0) }
    }

    fn narrate(&self, mv: ReversiMove) -> String {
        if mv == ReversiMove::PASS {
            return "passes".to_owned();
        }
        let turned = bits(turned(self.ours, self.theirs, mv.0)).map(name_of);
        format!("disc on {}{}", name_of(mv.0), turning(turned))
    }

    fn gesture(&self, mv: ReversiMove) -> Gesture {
        let to = (mv != ReversiMove::PASS).then_some(Spot { column: mv.0 % 8, row: mv.0 / 8 });
        Gesture { to, ..Gesture::default() }
    }

    fn read_move(&self, text: &str) -> Result<ReversiMove, Refusal> {
        if self.count_moves() == 0 {
            refuse!("the game is over");
        }
        if is_null_move(text) {
            return self.forced_pass().ok_or(Refusal::new("you may pass only if you have no move"));
        }
        let Some((column, row)) = read_square(text.as_bytes(), 8) else {
            refuse!("{} is not a move: write a square from a1 to h8, like f5", quoted(text));
        };
        let square = row * 8 + column;
        if self.vacant() >> square & 1 == 0 {
            refuse!("{} is already taken", name_of(square));
        }
        if self.our_moves() >> square & 1 == 0 {
            let mut moves: Vec<String> =
                self.moves().iter().map(|&mv| self.coordinates(mv)).collect();
            moves.sort();
            let (name, moves) = (name_of(square), listed(moves, "or"));
            refuse!("a disc on {name} would turn nothing; you can play {moves}");
        }
        Ok(ReversiMove(square))
    }

    fn scene(&self) -> Scene {
        let scene =
            placed_scene(8, Shape::Disc, self.discs(), 0, |spot| spot.row * 8 + spot.column);
        Scene { numbered_from_top: true, has_dots: true, ..scene }
    }

    fn ending(&self) -> Option<Outcome> {
        (self.count_moves() == 0).then(|| {
            let ours = (32 + self.final_lead() / 2) as u32;
            let counts = BySide::from_fn(|side| if side == self.turn { ours } else { 64 - ours });
            let mut outcome = count_outcome("disc count", counts);
            if self.vacant() != 0 {
                outcome.explanation += match outcome.winner {
                    Some(_) => "; neither side can move, and empty squares count for the winner",
                    None => "; neither side can move, and the empty squares are shared",
                };
            }
            outcome
        })
    }

    fn ordinal(&self) -> Option<u8> {
        Some(((self.ours | self.theirs).count_ones() as u8).saturating_sub(3).max(1))
    }

    fn canonical(&self, mv: MoveCode) -> (u64, MoveCode) {
        let square = 1u64.checked_shl(mv.0.into()).unwrap_or(0);
        let images = (0..8).map(|symmetry| {
            [self.ours, self.theirs, square].map(|it| bitboard::turned(it, 8, symmetry))
        });
        let [ours, theirs, square] = images.min().unwrap_or_default();
        let mv = if square == 0 { mv } else { MoveCode(square.trailing_zeros() as u16) };
        (hash_words([ours, theirs, self.turn as u64]), mv)
    }

    fn forced_pass(&self) -> Option<ReversiMove> {
        (self.our_moves() == 0 && self.their_moves() != 0).then_some(ReversiMove::PASS)
    }
}
