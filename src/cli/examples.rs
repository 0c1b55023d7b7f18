//! The examples that end each command's help, and its part of the manual page.

use clap::Command;

const HEADING: &str = "Examples:";

/// Each follows the program's name. The first word says which command it belongs to.
const EXAMPLES: &[&str] = &[
    "play chess",
    "play reversi --white elo:1200 --clock 5+3",
    "play losers --teleport c4,f5 --black human",
    "play chess --chess960 random --black uci:stockfish",
    "play ataxx --post Ann",
    "play kriegspiel --post Don",
    "play kriegspiel --post Don --trust",
    "host chess --clock 5+3",
    "host kriegspiel --side random --listen 0.0.0.0:2345",
    "join CODE@192.168.1.20:2222/KEY",
    "serve",
    "serve --listen 0.0.0.0:2222 --keys members.txt",
    "open games.pgn",
    "open games.pgn --game 3 --black 4",
    "open Don",
    "convert games.pgn --to json",
    "convert WTH_2024.wtb --to ggf --out 2024.ggf",
    "lichess login",
    "lichess",
    "lichess play chess --clock 15+10 --rated",
    "lichess play chess960 --friend Bob",
    "lichess play antichess --computer 3 --clock 5+3",
    "lichess play --accept",
    "lichess play",
    "lichess decline Bob",
    "lichess logout",
    "download lichess Ann",
    "download chess.com Ann --out mine.pgn",
    "continue",
    "continue --plain",
    "review game.pgn",
    "review games.pgn --game 3 --move-time 1s --out reviewed.pgn",
    "analyse chess --position \"1. e4 e5 2. f4\" --lines 3",
    "analyse ataxx --depth 12 --json",
    "review lichess_Ann.pgn --all --player Ann",
    "explore games.pgn",
    "explore archive/ --position \"1. e4 c5\" --search \"elo:2000-2400\" --json",
    "explore mine.pgn --player Ann --side black",
    "puzzles",
    "puzzles reversi --theme endgame",
    "puzzles --from lichess_db_puzzle.csv.zst",
    "practise",
    "practise antichess --plain",
    "drill sicilian.pgn --side black",
    "drill white.pgn --side white --games mine.pgn --player Ann",
    "progress",
    "progress --export progress.json",
    "engine chess",
    "engine reversi --level 3",
    "solve endings.obf --threads 2",
    "match ataxx 3 2 --games 20",
    "match chess 5 uci:stockfish --clock 10s+100ms --sprt 0,10 --out games.pgn",
    "tournament reversi 2 3 elo:1500 --games 20",
    "tournament chess \"name=New uci:./new\" \"name=Old uci:./old\" \"nodes=5000 5\" --gauntlet --clock 40/60 --out games.pgn --resume",
    "bench chess",
    "perft chess 6",
    "perft losers 5 --teleport c4,f5",
    "completions bash > ~/.local/share/bash-completion/completions/boardroom",
    "completions fish > ~/.config/fish/completions/boardroom.fish",
    "man > ~/.local/share/man/man1/boardroom.1",
    #[cfg(feature = "train")]
    "selfplay ataxx --out ataxx.games --positions 1000000",
    #[cfg(feature = "train")]
    "train ataxx ataxx.games --out ataxx.weights",
    #[cfg(feature = "train")]
    "generation ataxx --folder data --threads 2",
    #[cfg(feature = "train")]
    "spar lines --level 4 --games 50",
    #[cfg(feature = "train")]
    "mine ataxx --count 100 > ataxx.csv",
];

/// How many examples of a command the program's own help repeats.
const OVERVIEW: [(&str, usize); 6] =
    [("play", 3), ("host", 1), ("continue", 1), ("open", 1), ("review", 1), ("puzzles", 1)];

pub fn of(command: &str) -> impl Iterator<Item = String> {
    let own = EXAMPLES.iter().filter(move |line| crate::text::first_word(line).0 == command);
    own.map(|line| format!("boardroom {line}"))
}

pub fn added_to(program: Command) -> Command {
    let overview = OVERVIEW.into_iter().flat_map(|(command, count)| of(command).take(count));
    program.after_help(section(overview)).mut_subcommands(|command| {
        let examples = section(of(command.get_name()));
        let parent = format!("boardroom {}", command.get_name());
        let own = Vec::from_iter(of(command.get_name()));
        command.after_help(examples).mut_subcommands(|inner| {
            let start = format!("{parent} {}", inner.get_name());
            inner.after_help(section(own.iter().filter(|it| it.starts_with(&start)).cloned()))
        })
    })
}

fn section(lines: impl Iterator<Item = String>) -> String {
    lines.fold(HEADING.to_owned(), |text, line| format!("{text}\n  {line}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::super::Arguments;

    #[test]
    fn every_command_has_examples_that_parse() {
        for command in Arguments::command().get_subcommands() {
            let examples: Vec<String> = super::of(command.get_name()).collect();
            assert!(!examples.is_empty(), "{command}");
            for example in examples {
                let words = shell_words::split(example.split(" > ").next().unwrap()).unwrap();
                Arguments::command().try_get_matches_from(words).expect(&example);
            }
        }
    }
}
