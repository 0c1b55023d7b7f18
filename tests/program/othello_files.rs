//! Reversi's files, as the servers, NBoard and Edax write them.

use serde_json::{Value, json};

use crate::{Desk, assert_has, games_in, moves_of};

/// Black takes every disc.
const WIPEOUT: &str = "B[E6]W[F4]B[E3]W[F6]B[G5]W[D6]B[E7]W[F5]B[C5]";
/// After f5, with White to move.
const AFTER_F5: &str = "---------------------------OX------XXX-------------------------- O";

#[test]
fn a_game_lost_on_time_or_resigned_stays_lost_whatever_the_discs() {
    let desk = Desk::new();
    for (letter, reason) in [("t", "timeout"), ("r", "resignation")] {
        let ggf = format!("(;GM[Othello]RE[-64.000:{letter}]{WIPEOUT};)");
        for text in [ggf.clone(), desk.output("convert - --to pgn", &ggf)] {
            desk.write("a", &text);
            let state = desk.last("open a", "overwrite b.pgn");
            assert_eq!((&state["result"], &state["reason"]), (&json!("white"), &json!(reason)));
            for name in ["a", "b.pgn"] {
                let again = desk.output(&format!("convert {name} --to ggf"), "");
                assert_has(again, &format!("RE[-64.000:{letter}]"));
            }
        }
    }
    assert_eq!(games_in(format!("(;GM[Othello]RE[-2]{WIPEOUT};)")).0[0]["result"], "black");
}

#[test]
fn a_name_in_ggf_is_saved_as_ggf() {
    let desk = Desk::new();
    let script = "name black Ann; f5; save r.ggf; d6; undo; f6; resign; save r.ggf; save r.pgn";
    assert!(desk.json("play reversi --white human", script).iter().all(|it| it["ok"] == true));
    let ggf = desk.read("r.ggf");
    assert!(ggf.starts_with("(;GM[Othello]") && ggf.ends_with("B[F5]W[F6];)\n"), "{ggf}");
    assert_has(&ggf, "PB[Ann]PW[White]TY[8]RE[-64:r]");
    assert_eq!(desk.output("convert r.pgn --to ggf", ""), ggf);
    assert_has(&desk.last("play reversi", "c4; save r.ggf")["error"], "another game");
}

#[test]
fn edaxs_saves_are_read_as_edax_reads_them() {
    let fen = "[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]";
    let board = AFTER_F5.replace('X', "*");
    for text in [
        format!("{AFTER_F5};d6C3\n"),
        format!(
            "[Event \"?\"]\n[Site \"edax\"]\n[Result \"*\"]\n{fen}\n\n 1. d6 c3\n{{ wins -31-95}} *\n"
        ),
        format!("(;GM[othello]PC[Edax]PB[]PW[]RE[-127.000]BO[8 {board}]W[D6]B[C3];)"),
    ] {
        let (games, _) = games_in(&*text);
        let game = &games[0];
        assert_eq!(
            (&game["game"], &game["start"]),
            (&json!("reversi"), &json!(AFTER_F5)),
            "{text}"
        );
        assert_eq!((moves_of(game), &game["result"]), ("d6 c3".into(), &Value::Null));
    }
}

#[test]
fn each_form_of_date_becomes_pgns() {
    for (stamp, date, time) in [
        ("1071491598", "2003.12.15", "12:33:18.UTC"),
        ("2003.12.15_12:33:18.MST", "2003.12.15", "12:33:18.MST"),
        ("2014-02-21 20:52:27 GMT", "2014.02.21", "20:52:27 GMT"),
    ] {
        let (games, _) = games_in(format!("(;GM[Othello]DT[{stamp}]B[f5];)"));
        assert_eq!(games[0]["tags"], json!({"Date": date, "Time": time}));
    }
}
