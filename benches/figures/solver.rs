//! The Reversi solver on positions whose margins are known.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::program::boardroom;

/// FFO 40 to 44 are the first five of their file.
const TIMED: usize = 5;

/// Each line of `file` is a position, and then its moves with their margins, the best first.
pub fn measure(file: &Path, scrzebra: Option<&Path>) {
    let text = std::fs::read_to_string(file).unwrap();
    let lines: Vec<&str> = text.lines().filter(|line| line.contains(';')).collect();
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, lines: &[&str]| {
        let positions = lines.iter().map(|line| line.split(';').next().unwrap().to_owned() + "\n");
        let path = folder.path().join(name);
        std::fs::write(&path, positions.collect::<String>()).unwrap();
        path
    };

    let timed = &lines[..TIMED.min(lines.len())];
    let first = written("first.obf", timed);
    let ours = solve(&first, timed, "1");
    if let Some(path) = scrzebra.map(|path| std::path::absolute(path).unwrap()) {
        let mut zebra = Command::new(&path);
        zebra.args(["-n", "1", "-b", "0", "-e", "0", "-script"]).arg(&first);
        zebra.arg(folder.path().join("answers")).current_dir(path.parent().unwrap());
        let started = Instant::now();
        assert!(zebra.stdout(Stdio::null()).status().unwrap().success());
        let theirs = started.elapsed().as_secs_f64();
        println!("Zebra: {theirs:.2} s; our time is {:.2} of that", ours / theirs);
    }
    solve(&first, timed, "2");
    if lines.len() > TIMED {
        solve(&written("all.obf", &lines), &lines, "2");
    }
}

/// Prints how many are exact, and gives the seconds that the whole program took.
fn solve(file: &Path, lines: &[&str], threads: &str) -> f64 {
    let started = Instant::now();
    let answers = boardroom(&["solve", file.to_str().unwrap(), "--json", "--threads", threads]);
    let seconds = started.elapsed().as_secs_f64();
    let answers: Vec<Value> = answers.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let exact = lines.iter().zip(&answers).filter(|(line, answer)| {
        let (best, score) = (answer["move"].as_str().unwrap(), answer["score"].as_i64().unwrap());
        let mut known = line.split(';').skip(1).map(|it| it.trim().to_lowercase());
        let margin = format!(":{score:+}");
        known.clone().next().unwrap().ends_with(&margin)
            && known.any(|it| it == format!("{best}{margin}"))
    });
    let nodes: u64 = answers.iter().map(|answer| answer["nodes"].as_u64().unwrap()).sum();
    let (exact, count) = (exact.count(), lines.len());
    println!(
        "solver, {threads} thread(s): {exact} of {count} exact, {seconds:.2} s, {nodes} nodes"
    );
    seconds
}
