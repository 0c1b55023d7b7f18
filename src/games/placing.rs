//! What the games that place and turn discs or stones share.

use crate::rules::{
    BySide, Cell, Cloth, Figure, Ground, Outcome, Reason, Scene, Shape, Side, Spot, Verdict,
};
use crate::text::listed;

pub fn by_side(turn: Side, ours: u64, theirs: u64) -> BySide<u64> {
    BySide::from_fn(|side| if side == turn { ours } else { theirs })
}

/// The scene of a board numbered from the bottom, given the bit that stands for each spot.
pub fn placed_scene(
    size: u8,
    shape: Shape,
    pieces: BySide<u64>,
    gaps: u64,
    bit_at: impl Fn(Spot) -> u8,
) -> Scene {
    let cell = |spot| {
        let has = |set: u64| set >> bit_at(spot) & 1 == 1;
        let owner = Side::BOTH.into_iter().find(|&side| has(pieces[side]));
        Cell {
            ground: if has(gaps) { Ground::Gap } else { Ground::Plain },
            figure: owner.map(|side| Figure { side, shape }),
            ..Cell::default()
        }
    };
    Scene {
        size,
        numbered_from_top: false,
        has_home_edges: false,
        has_dots: false,
        cloth: if shape == Shape::Disc { Cloth::Felt } else { Cloth::Slate },
        tally: BySide::from_fn(|side| pieces[side].count_ones()),
        tally_name: if shape == Shape::Disc { "discs" } else { "stones" },
        cells: Scene::spots(size).map(cell).collect(),
    }
}

/// `, turning d4 and e5`, or nothing.
pub fn turning(squares: impl Iterator<Item = String>) -> String {
    let mut squares: Vec<String> = squares.collect();
    squares.sort();
    if squares.is_empty() { String::new() } else { format!(", turning {}", listed(squares, "and")) }
}

pub fn count_outcome(rule: &'static str, counts: BySide<u32>) -> Outcome {
    let winner = Verdict::by_count(counts.black, counts.white).winner(Side::Black);
    let leader = winner.unwrap_or(Side::Black);
    Outcome::new(winner, Reason::Rule(rule), format!("{} to {}", counts[leader], counts[!leader]))
}
