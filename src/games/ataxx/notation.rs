use super::LAYOUT;
use super::layouts::{LAYOUTS, position_of};
use super::position::{Ataxx, AtaxxMove, PLIES_WITHOUT_CLONE};
use super::squares::{BOARD, SIZE, jumps, name_of, neighbours, spot_of, square_at};
use crate::games::bitboard::bits;
use crate::games::grid::{read_counter, read_rows, read_square, write_rows};
use crate::games::placing::{by_side, count_outcome, placed_scene, turning};
use crate::record::is_null_move;
use crate::rules::{
    BySide, Draft, Editing, Gesture, Ground, Notation, Outcome, Reason, Refusal, Scene, Setup,
    Shape, Side, Spot, refuse,
};
use crate::text::{listed, quoted};

pub const EDITING: Editing = Editing {
    shapes: &[Shape::Stone],
    has_gaps: true,
    teleport_option: None,
    privilege: None,
    position: drafted,
};

fn drafted(draft: &Draft) -> String {
    let letter_of = |side| if side == Side::Black { 'x' } else { 'o' };
    let rows = write_rows(SIZE, |column, row| {
        let cell = draft.scene.cell(Spot { column, row });
        cell.figure.map(|it| letter_of(it.side)).or((cell.ground == Ground::Gap).then_some('-'))
    });
    format!("{rows} {} 0 1", letter_of(draft.turn))
}

impl Ataxx {
    fn stones(&self) -> BySide<u64> {
        by_side(self.turn, self.ours, self.theirs)
    }

    fn gaps(&self) -> u64 {
        BOARD & !(self.ours | self.theirs | self.vacant)
    }

    fn from_fen(text: &str) -> Result<Ataxx, Refusal> {
        let mut fields = text.trim().trim_end_matches(';').split_whitespace();
        let (mut stones, mut vacant) = (BySide::<u64>::default(), BOARD);
        read_rows(fields.next().unwrap_or_default(), SIZE, |column, row, letter| {
            let bit = 1 << square_at(Spot { column, row });
            vacant ^= bit;
            match side_named(&letter.to_string()) {
                Some(side) => stones[side] |= bit,
                None if letter == '-' => {}
                None => refuse!("{} is not x, o or -", quoted(&letter.to_string())),
            }
            Ok(())
        })?;
        let turn = fields.next().unwrap_or("x");
        let Some(turn) = side_named(turn) else {
            refuse!("the side to move is x or o, not {}", quoted(turn));
        };
        let plies_since_clone = read_counter(fields.next(), "half-move counter")?;
        let move_number = read_counter(fields.next(), "move number")?.max(1);
        if let Some(extra) = fields.next() {
            refuse!("a position has four fields, but {} follows them", quoted(extra));
        }
        let (ours, theirs) = (stones[turn], stones[!turn]);
        Ok(Ataxx { ours, theirs, vacant, turn, plies_since_clone, move_number })
    }

    fn read_target(&self, to: u8) -> Result<(), Refusal> {
        match 1 << to {
            bit if self.vacant & bit != 0 => Ok(()),
            bit if self.gaps() & bit != 0 => refuse!("{} is a gap", name_of(to)),
            _ => refuse!("{} is already taken", name_of(to)),
        }
    }

    fn read_clone(&self, to: u8) -> Result<AtaxxMove, Refusal> {
        self.read_target(to)?;
        let target = name_of(to);
        let leaps = bits(jumps(to) & self.ours).map(|from| name_of(from) + &target);
        match listed(leaps, "or") {
            _ if neighbours(to) & self.ours != 0 => Ok(AtaxxMove::clone_to(to)),
            leaps if leaps.is_empty() => {
                refuse!("no stone of yours is within two squares of {target}")
            }
            leaps => refuse!("no stone of yours is next to {target}; to jump there, type {leaps}"),
        }
    }

    fn read_journey(&self, from: u8, to: u8) -> Result<AtaxxMove, Refusal> {
        if self.ours >> from & 1 == 0 {
            refuse!("you have no stone on {}", name_of(from));
        }
        self.read_target(to)?;
        if neighbours(from) >> to & 1 == 1 {
            Ok(AtaxxMove::clone_to(to))
        } else if jumps(from) >> to & 1 == 1 {
            Ok(AtaxxMove { from, to })
        } else {
            refuse!("{} is more than two squares from {}", name_of(to), name_of(from))
        }
    }
}

fn side_named(letter: &str) -> Option<Side> {
    match letter {
        "x" | "X" | "b" | "B" => Some(Side::Black),
        "o" | "O" | "w" | "W" => Some(Side::White),
        _ => None,
    }
}

impl Notation for Ataxx {
    fn from_setup(setup: &Setup) -> Result<Ataxx, Refusal> {
        match (setup.position.as_deref(), setup.option(LAYOUT)) {
            (Some(_), Some(_)) => refuse!("give a position or a layout, not both"),
            (Some(text), None) => Ataxx::from_fen(text),
            (None, layout) => Ataxx::from_fen(position_of(layout.unwrap_or(LAYOUTS[0].0))?),
        }
    }

    fn setup(&self) -> Setup {
        let sets = [(self.stones().black, 'x'), (self.stones().white, 'o'), (self.gaps(), '-')];
        let rows = write_rows(SIZE, |column, row| {
            let square = square_at(Spot { column, row });
            sets.iter().find(|(set, _)| set >> square & 1 == 1).map(|&(_, letter)| letter)
        });
        let turn = if self.turn == Side::Black { 'x' } else { 'o' };
        Setup::at(format!("{rows} {turn} {} {}", self.plies_since_clone, self.move_number))
    }

    fn coordinates(&self, mv: AtaxxMove) -> String {
        match mv {
            AtaxxMove::PASS => "0000".to_owned(),
            _ if mv.is_jump() => name_of(mv.from) + &name_of(mv.to),
            _ => name_of(mv.to),
        }
    }

    fn narrate(&self, mv: AtaxxMove) -> String {
        let action = match mv {
            AtaxxMove::PASS => return "passes".to_owned(),
            _ if mv.is_jump() => format!("jumps from {} to {}", name_of(mv.from), name_of(mv.to)),
            _ => format!("clones to {}", name_of(mv.to)),
        };
        action + &turning(bits(self.converted_by(mv)).map(name_of))
    }

    fn gesture(&self, mv: AtaxxMove) -> Gesture {
        let from = mv.is_jump().then(|| spot_of(mv.from));
        Gesture { from, to: (mv != AtaxxMove::PASS).then(|| spot_of(mv.to)), promotion: None }
    }

    fn read_move(&self, text: &str) -> Result<AtaxxMove, Refusal> {
        if self.is_over() {
            refuse!("the game is over");
        }
        if is_null_move(text) {
            return self.forced_pass().ok_or(Refusal::new("you may pass only if you have no move"));
        }
        let letters: Vec<u8> = text.bytes().filter(|byte| !b" -".contains(byte)).collect();
        let square = |name| read_square(name, SIZE).map(|(file, rank)| rank * 8 + file);
        match letters.chunks(2).map(square).collect::<Option<Vec<u8>>>().as_deref() {
            Some(&[to]) => self.read_clone(to),
            Some(&[from, to]) => self.read_journey(from, to),
            _ => {
                refuse!("{} is not a move: write one like g2 or a7c5, from a1 to g7", quoted(text))
            }
        }
    }

    fn scene(&self) -> Scene {
        placed_scene(SIZE, Shape::Stone, self.stones(), self.gaps(), square_at)
    }

    fn ending(&self) -> Option<Outcome> {
        let counts = BySide::from_fn(|side| self.stones()[side].count_ones());
        if self.is_counted_out() {
            return Some(count_outcome("stone count", counts));
        }
        let explanation = format!("{PLIES_WITHOUT_CLONE} plies have passed without a clone");
        self.is_over().then(|| Outcome::new(None, Reason::FiftyMoves, explanation))
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.move_number.into())
    }

    fn forced_pass(&self) -> Option<AtaxxMove> {
        (!self.is_over() && !self.can_move(self.ours)).then_some(AtaxxMove::PASS)
    }
}
