//! Move generation beside the peers: one thread, no hash table, the last ply in bulk.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use crate::Arguments;
use crate::program::{Program, boardroom, number_after};

/// The two take turns, and each keeps its best run.
const RUNS: usize = 3;

/// Leaves, and the seconds that they took.
type Run = (u64, f64);

pub fn measure(peers: &Arguments) {
    if let Some(path) = &peers.stockfish {
        compare("chess", 6, "Stockfish", || uci(path, "chess", 6));
    }
    for (path, game) in
        peers.fairy_stockfish.iter().flat_map(|it| [(it, "antichess"), (it, "losers")])
    {
        compare(game, 6, "Fairy-Stockfish", || uci(path, game, 6));
    }
    let start: ataxx::Position = "x5o/7/7/7/7/7/o5x x 0 1".parse().unwrap();
    compare("ataxx", 7, "the ataxx crate", || timed(|| crate_perft(black_box(&start), 7)));
    if let Some(path) = &peers.edax {
        compare("reversi", 12, "Edax", || edax(path, 12));
    }
}

fn compare(game: &str, depth: u32, peer: &str, run_peer: impl Fn() -> Run) {
    let (mut ours, mut theirs) = (0.0f64, 0.0f64);
    for _ in 0..RUNS {
        let own = timed(|| boardroom(&["perft", game, &depth.to_string()]).parse().unwrap());
        let other = run_peer();
        assert_eq!(own.0, other.0, "{peer} counts differently");
        (ours, theirs) =
            (ours.max(own.0 as f64 / own.1 / 1e6), theirs.max(other.0 as f64 / other.1 / 1e6));
    }
    println!(
        "perft {game} {depth}: {ours:.0} million leaves/s, {peer} {theirs:.1}, ratio {:.2}",
        ours / theirs
    );
}

fn timed(count: impl FnOnce() -> u64) -> Run {
    let began = Instant::now();
    (count(), began.elapsed().as_secs_f64())
}

fn uci(path: &Path, variant: &str, depth: u32) -> Run {
    let mut peer = Program::start(path, &[]);
    peer.send(&format!(
        "uci\nsetoption name UCI_Variant value {variant}\nposition startpos\nisready"
    ));
    peer.until("readyok");
    timed(|| {
        number_after(&peer.send(&format!("go perft {depth}")).line_with("searched:"), "searched:")
            as u64
    })
}

/// Edax prints a row for each depth in turn, all at the end, so its own timing of the last is used.
fn edax(path: &Path, depth: u32) -> Run {
    const TIME_COLUMN: usize = 7;
    let lines = Program::start(path, &["-n", "1"]).send(&format!("perft {depth}")).until("Total");
    let row: Vec<&str> = lines[lines.len() - 2].split(',').map(str::trim).collect();
    let (minutes, seconds) = row[TIME_COLUMN].split_once(':').unwrap();
    (
        row[1].parse().unwrap(),
        60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap(),
    )
}

fn crate_perft(position: &ataxx::Position, depth: u32) -> u64 {
    if depth == 1 {
        return position.count_moves() as u64;
    }
    let mut leaves = 0;
    for mv in position.generate_moves() {
        leaves += crate_perft(&position.after_move::<false>(mv), depth - 1);
    }
    leaves
}
