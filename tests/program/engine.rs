use crate::{Desk, assert_has};

#[test]
fn uci_declares_its_options_and_answers_while_searching() {
    let desk = Desk::new();
    let mut engine = desk.start("engine chess");
    let greeting = engine.ask("uci", "uciok");
    for option in
        ["Hash", "Threads", "MultiPV", "Ponder", "Level", "UCI_Variant", "UCI_Chess960", "Teleport"]
    {
        assert_eq!(greeting.matches(&format!("option name {option} type")).count(), 1, "{option}");
    }
    // Even with its mate found and its depth reached, an infinite search waits for `stop`.
    engine.ask("position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1; go infinite depth 3", "depth 3");
    assert!(!engine.ask("isready", "readyok").contains("bestmove"));
    engine.ask("stop", "bestmove a1a8");
}

#[test]
fn uci_ponders_until_the_move_is_played() {
    let desk = Desk::new();
    let mut engine = desk.start("engine chess");
    engine.ask("position startpos moves e2e4; go ponder wtime 1 btime 1", "depth 8");
    assert!(!engine.ask("isready", "readyok").contains("bestmove"));
    assert_has(engine.ask("ponderhit", "bestmove"), " ponder ");
}

#[test]
fn uci_takes_every_form_of_go() {
    let desk = Desk::new();
    for (script, expected) in [
        ("go depth 3 searchmoves a2a3", "bestmove a2a3"),
        ("go searchmoves h2h3 h2h4 nodes 500", "bestmove h2h"),
        ("go movetime 1", "bestmove"),
        ("go wtime -5 btime 9 winc 0 binc 0 movestogo 1", "bestmove"),
        ("position fen r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1; go mate 3", "score mate 3"),
        ("position fen R6k/8/6K1/8/8/8/8/8 b - - 0 1; go depth 5", "score mate 0\nbestmove 0000"),
        ("setoption name MultiPV value 3; setoption name Threads value 2; go depth 4", "multipv 3"),
        ("go perft 3", "Nodes searched: 8902"),
        ("go", "bestmove"),
    ] {
        assert_has(desk.output("engine chess", script), expected);
    }
}

#[test]
fn uci_options_change_the_game() {
    let desk = Desk::new();
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1; go depth 1 searchmoves e1g1";
    for (script, expected) in [
        (format!("setoption name UCI_Chess960 value true; {castle}"), "bestmove e1h1"),
        (castle.to_owned(), "bestmove e1g1"),
        ("setoption name Teleport value c4,f5; setoption name UCI_Variant value losers; go perft 4".into(), "145344"),
        ("setoption name UCI_Variant value antichess; position startpos moves e2e3 b7b5; go depth 2".into(), "bestmove f1b5"),
    ] {
        assert_has(desk.output("engine chess", &script), expected);
    }
}

#[test]
fn uci_names_each_fault_and_goes_on() {
    let desk = Desk::new();
    for (script, expected) in [
        ("position startpos moves e2e5; go depth 1", "cannot reach e5\nbestmove 0000"),
        ("go depth many", "depth needs a number"),
        ("setoption name Hash value 0", "Hash is from 1"),
        ("setoption name Colour value red", "no option \"Colour\""),
        ("setoption name Teleport value a1,a2", "ranks 3 to 6"),
        ("castle", "no command \"castle\""),
    ] {
        let output = desk.output("engine losers", &format!("{script}; isready"));
        assert_has(&output, expected);
        assert_has(&output, "readyok");
    }
}

#[test]
fn uai_plays_ataxx_and_passes() {
    let script = "uai; uainewgame; position fen 7/7/7/7/ooooooo/ooooooo/xxxxxxx x 0 1; go depth 2";
    let output = Desk::new().output("engine ataxx", script);
    assert_has(&output, "uaiok\n");
    assert_has(&output, "bestmove 0000 ponder");
}

#[test]
fn gtp_numbers_its_replies_and_keeps_the_game() {
    let desk = Desk::new();
    let script = "1 name; boardsize 6; 2 play b f5 # a comment; play b d6; undo; undo; known_command genmove; fly";
    let expected = "=1 Boardroom\n\n? unacceptable size\n\n=2 \n\n? illegal move: it is White's turn\n\n\
                    = \n\n? cannot undo\n\n= true\n\n? unknown command\n\n";
    assert_eq!(desk.output("engine reversi", script), expected);

    let moves = "d3 c3 b3 d2 e1 d6 d7 e3".split(' ').zip(["b", "w"].into_iter().cycle());
    let script = String::from_iter(moves.map(|(vertex, side)| format!("play {side} {vertex}; ")));
    let output =
        desk.output("engine reversi --level 3", &(script + "genmove b; genmove w; final_score"));
    assert!(output.ends_with("= F4\n\n= pass\n\n= B+64\n\n"), "{output}");
}

#[test]
fn nboard_moves_hints_and_answers_a_ping_while_searching() {
    let desk = Desk::new();
    let mut engine = desk.start("engine reversi");
    engine.ask("nboard 2", "set myname");
    let game = "(;GM[Othello]BO[8 ---------------------------O*------*O--------------------------- *]\
                B[D3]W[C3]B[B3//1.5]W[D2]B[E1]W[D6]B[D7];)";
    engine.ask(&format!("set depth 3; set game {game}; move E3/0/1; go"), "=== F4/64.00");
    engine.ask("hint 2", "search F4 64.00 0 3");
    engine.ask("analyze", "analysis 0 ");
    engine.ask("set game (;GM[Othello];); set depth 60; hint 1; ping 7", "pong 7");
    engine.ask("set game nonsense; go", "no game is set");
}

#[test]
fn uci_passes_over_what_it_does_not_know() {
    let script = "joho uci; joho debug on; a b position c startpos moves e2e4; \
        x go depth 2 searchmoves e2e5 a7a6 joho nodes 999; y isready";
    let replies = Desk::new().output("engine chess", script);
    assert!(!replies.contains("error"), "{replies}");
    for part in ["uciok", "readyok", "searchmoves leaves out \"e2e5\"", "bestmove a7a6"] {
        assert_has(&replies, part);
    }
}

#[test]
fn nboard_analyses_for_black_and_knows_an_exact_depth() {
    let desk = Desk::new();
    let wipeout = "(;GM[Othello]B[E6]W[F4]B[E3]W[F6]B[G5]W[D6]B[E7]W[F5]B[C5];)";
    let replies = desk
        .output("engine reversi", &format!("nboard 2; set depth 4; set game {wipeout}; analyze"));
    assert_has(&replies, "analysis 9 64.00\nanalysis 8 64.00\n");

    let ending = format!("(;GM[Othello]BO[8 {}*O--O*-- O];)", "*".repeat(56));
    let replies = desk.output(
        "engine reversi",
        &format!("nboard 2; set depth 100%; set game {ending}; hint 1; analyze"),
    );
    assert!(!replies.contains("error"), "{replies}");
    let hint = replies.lines().rfind(|line| line.starts_with("search ")).unwrap();
    let for_white: f64 = hint.split(' ').nth(2).unwrap().parse().unwrap();
    assert!(hint.ends_with(" 100%") && for_white < 0.0, "{hint}");
    assert_has(&replies, &format!("analysis 0 {:.2}", -for_white));
}
