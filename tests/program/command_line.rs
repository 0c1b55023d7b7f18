use std::process::Stdio;

use crate::{Desk, assert_has};

#[test]
fn perft_prints_the_count_alone() {
    let desk = Desk::new();
    assert_eq!(desk.output("perft losers 4 --teleport c4,f5", ""), "145344\n");
    let start = "'---------------------------OX------XO--------------------------- X'";
    assert_eq!(desk.output(&format!("perft othello 4 --position {start}"), ""), "244\n");
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    for (arguments, status, cause) in [
        ("play chess --position 8/8", 1, "a position has 8 rows"),
        ("play losers --teleport a1,a2", 1, "ranks 3 to 6"),
        ("play chess --black uci:no-such-engine", 1, "no program no-such-engine"),
        ("play reversi --white uci:engine", 1, "speak gtp or nboard"),
        ("open missing.pgn", 1, "cannot open missing.pgn"),
        ("continue", 1, "no game to continue"),
        ("match chess human 2", 1, "between computers"),
        ("analyse kriegspiel", 1, "nothing hidden"),
        ("play chess --position '1. e4 e4'", 1, "cannot reach e4"),
        ("play go", 2, "choose chess"),
        ("play chess --white 9", 2, "from 1 to 5"),
        ("play chess --clock soon", 2, "a clock is like 5+3"),
        ("play chess --plain --json", 2, "cannot be used with"),
        ("perft chess", 2, "DEPTH"),
        ("othello", 2, "run: boardroom play reversi"),
        ("play chess --level 3", 2, "--black 3"),
        ("open a.pgn --game 0", 2, "numbered from 1"),
    ] {
        let output = Desk::new().run(arguments, "");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{arguments}");
        assert_has(String::from_utf8(output.stderr).unwrap(), cause);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in [
        "play ataxx --white 1 --black 1",
        "play chess --json",
        "perft chess 1",
        "man",
        "completions fish",
    ] {
        let ((reader, writer), desk) = (std::io::pipe().unwrap(), Desk::new());
        drop(reader);
        let output = desk.command(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "{arguments}");
    }
}

#[test]
fn a_game_starts_from_the_moves_to_a_position() {
    let state = Desk::new().last("play chess --position '1. e4 e5'", "");
    assert_has(&state["position"], "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w");
}

#[test]
fn plain_may_come_before_any_command() {
    assert_has(Desk::new().output("--plain play chess", ""), "White to move");
    assert_eq!(Desk::new().output("--plain perft chess 1", ""), "20\n");
}

#[test]
fn a_review_is_not_written_over_a_collection() {
    let (desk, games) = (Desk::new(), "1. e4 1-0\n\n1. d4 0-1\n");
    desk.write("one.pgn", "1. c4 *");
    desk.write("all.pgn", games);
    let refusal = desk.run("review one.pgn --move-time 1ms --out all.pgn", "").stderr;
    assert_has(String::from_utf8(refusal).unwrap(), "give --force");
    assert_eq!(desk.read("all.pgn"), games);
}

#[test]
fn no_output_is_written_over_a_sealed_game() {
    let desk = Desk::new();
    desk.write("one.pgn", "1. c4 *");
    desk.copy_fixture("post-over.ksg", "a.ksg");
    let sealed = desk.read("a.ksg");
    for command in ["convert one.pgn --to pgn", "review one.pgn --move-time 1ms"] {
        let refusal = desk.run(&format!("{command} --out a.ksg"), "").stderr;
        assert_has(String::from_utf8(refusal).unwrap(), "holds a sealed game");
        assert_eq!(desk.read("a.ksg"), sealed);
    }
}

#[test]
fn a_file_is_found_without_its_extension() {
    let desk = Desk::new();
    desk.write("one.pgn", "1. c4 *");
    assert_eq!(desk.last("play chess", "load one")["history"][0], "c2c4");
    assert_has(
        String::from_utf8(desk.run("one.pgn", "").stderr).unwrap(),
        "boardroom open one.pgn",
    );
}

#[test]
fn analyse_offers_only_the_games_that_it_takes() {
    assert_has(Desk::new().output("analyse -h", ""), "chess, antichess");
}

#[test]
fn fish_is_told_the_games() {
    assert_has(Desk::new().output("completions fish", ""), "-a 'chess kriegspiel antichess");
}

#[test]
fn analyse_gives_the_best_lines() {
    let lines = Desk::new()
        .json("analyse chess --position '7k/8/6K1/8/8/8/8/R7 w' --depth 4 --lines 2", "");
    assert_eq!(
        (&lines[0]["move"], &lines[0]["mate"], &lines[0]["depth"]),
        (&"a1a8".into(), &1.into(), &4.into())
    );
    assert!(lines[0]["score"].as_i64() > lines[1]["score"].as_i64());
    assert_eq!(lines[1]["line"][0], lines[1]["move"]);
}

#[test]
fn help_completions_and_the_manual_page_know_the_games_and_their_options() {
    let desk = Desk::new();
    for arguments in ["play --help", "completions bash", "completions zsh", "man"] {
        let text = desk.output(arguments, "").replace("\\-", "-");
        ["kriegspiel", "--teleport", "wild16"].iter().for_each(|word| assert_has(&text, word));
    }
    assert_has(desk.output("match --help", ""), "Examples:\n  boardroom match");
}
