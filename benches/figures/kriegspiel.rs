//! The blind player, under the classic rules at 100 ms a move.

use rand::SeedableRng;
use rand::seq::index::sample;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Color, FromSetup, Role, Setup, Square};

use crate::program::{BOARDROOM, Program};
use crate::strength::play;

const GAMES: usize = 200;

pub fn measure() {
    let options = format!("--games {GAMES} --concurrency 2 --move-time 100ms");
    for players in
        [["5", "random"], ["5", "baseline"], ["2", "1"], ["3", "2"], ["4", "3"], ["5", "4"]]
    {
        println!("kriegspiel: {}", play("kriegspiel", players, &options));
    }
    for piece in [Role::Queen, Role::Rook] {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        let endings = std::iter::repeat_with(|| ending(piece, &mut rng)).flatten().take(GAMES);
        let mates = endings.zip(0..).filter(|(fen, seed)| mates(fen, *seed)).count();
        println!("kriegspiel: king and {piece:?} mate a random king in {mates} of {GAMES}");
    }
}

/// Three men on random squares, if that is a legal position.
fn ending(piece: Role, rng: &mut impl rand::Rng) -> Option<String> {
    let mut setup = Setup::empty();
    let men = [Color::White.king(), piece.of(Color::White), Color::Black.king()];
    for (man, square) in men.into_iter().zip(sample(rng, 64, men.len())) {
        setup.board.set_piece_at(Square::new(square as u32), man);
    }
    let position = Chess::from_setup(setup, CastlingMode::Standard).ok()?;
    Some(Fen::from_position(&position, shakmaty::EnPassantMode::Legal).to_string())
}

fn mates(fen: &str, seed: u64) -> bool {
    let options = format!(
        "play kriegspiel --white 5 --black random --move-time 100ms --seed {seed} --position"
    );
    let arguments: Vec<&str> = options.split(' ').chain([fen]).collect();
    Program::start(BOARDROOM, &arguments).line_with("Game over").contains("by checkmate")
}
