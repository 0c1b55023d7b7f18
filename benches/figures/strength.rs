//! Matches and test positions.

use std::path::Path;

use serde_json::Value;
use shakmaty::fen::Fen;
use shakmaty::san::San;
use shakmaty::{CastlingMode, Chess};

use crate::GAMES;
use crate::program::{BOARDROOM, Program, boardroom, number_after};

pub fn play(game: &str, players: [&str; 2], options: &str) -> String {
    let arguments = ["match", game, players[0], players[1], "--seed", "1"];
    boardroom(&arguments.into_iter().chain(options.split(' ')).collect::<Vec<_>>())
}

fn engine(settings: &str, program: &Path, arguments: &str) -> String {
    format!("uci:{settings} {} {arguments}", shell_words::quote(program.to_str().unwrap()))
}

pub fn threads() {
    let speed = |threads: u32| {
        let mut engine = Program::start(BOARDROOM, &["engine", "chess"]);
        engine.send(&format!("setoption name Threads value {threads}\ngo movetime 3000"));
        number_after(engine.until("bestmove").iter().nth_back(1).unwrap(), "nps")
    };
    let runs = [(); 3].map(|()| (speed(1), speed(2)));
    let (one, two) =
        runs.into_iter().fold((0.0f64, 0.0f64), |best, run| (best.0.max(run.0), best.1.max(run.1)));
    println!("chess nodes/s: {one:.0} on one thread, {two:.0} on two, ratio {:.2}", two / one);

    let [two, one] =
        ["Threads=2", "Threads=1"].map(|it| engine(it, Path::new(BOARDROOM), "engine chess"));
    println!(
        "two threads against one: {}",
        play("chess", [&two, &one], "--games 120 --clock 1s+10ms")
    );
}

pub fn tactics(file: &Path) {
    let text = std::fs::read_to_string(file).unwrap();
    let cases: Vec<(&str, &str)> =
        text.lines().filter_map(|line| line.split_once(" bm ")).collect();
    let solved = cases.iter().filter(|(fen, operations)| {
        // Other operations may come between the four fields and `bm`.
        let fen = &fen.split(' ').take(4).collect::<Vec<_>>().join(" ");
        let position: Chess =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        let answer =
            boardroom(&["analyse", "chess", "--position", fen, "--threads", "1", "--json"]);
        let answer: Value = serde_json::from_str(&answer).unwrap();
        operations.split(';').next().unwrap().split_whitespace().any(|best| {
            let best = best.parse::<San>().unwrap().to_move(&position).unwrap();
            answer["move"] == best.to_uci(CastlingMode::Standard).to_string()
        })
    });
    println!("tactics at 1 s a position: {} of {}", solved.count(), cases.len());
}

pub fn levels(stockfish: Option<&Path>) {
    for game in GAMES {
        for players in [["1", "random"], ["2", "1"], ["3", "2"], ["4", "3"]] {
            println!("{game}: {}", play(game, players, "--games 200 --concurrency 2"));
        }
        // Less than the second that level 5 usually has, so that the run is short.
        let time = if matches!(game, "losers" | "ataxx") { "400ms" } else { "100ms" };
        println!(
            "{game}: {}",
            play(game, ["5", "4"], &format!("--games 20 --concurrency 2 --move-time {time}"))
        );
    }
    for game in ["antichess", "losers"] {
        for players in [["2", "1"], ["3", "2"], ["4", "3"]] {
            let result = play(game, players, "--games 200 --concurrency 2 --teleport c4,f5");
            println!("{game} with teleports: {result}");
        }
    }
    if let Some(path) = stockfish {
        let weakest = engine("UCI_LimitStrength=true UCI_Elo=1350", path, "");
        println!(
            "chess: {}",
            play("chess", ["1", &weakest], "--games 100 --concurrency 2 --move-time 20ms")
        );
    }
}

/// Any forfeit is printed with the result.
pub fn endurance() {
    for game in GAMES {
        println!(
            "{game}: {}",
            play(game, ["5", "5"], "--games 200 --concurrency 2 --clock 1s+10ms")
        );
    }
}
