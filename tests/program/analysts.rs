//! Outside engines that analyse and review, and the settings of the computer.

use serde_json::json;

use crate::{BOARDROOM, Desk, assert_has};

/// Boardroom itself, as an outside engine.
fn outside(protocol: &str, game: &str) -> String {
    format!("--engine \"{protocol}:'{BOARDROOM}' engine {game}\"")
}

/// An engine that logs what it hears, and says `reply` whatever it is asked.
fn script(desk: &Desk, reply: &str) {
    let script = format!(
        "while read -r line; do
           echo \"$line\" >> log
           case $line in
             uci) for name in Threads MultiPV; do echo option name $name type spin min 1 max 9; done; echo uciok ;;
             isready) echo readyok ;;
             go*) printf '{reply}\\n' ;;
           esac
         done"
    );
    desk.write("engine.sh", &script);
}

fn set(desk: &Desk, settings: &str) {
    std::fs::create_dir_all(desk.path("home")).unwrap();
    desk.write("home/settings.toml", settings);
}

#[test]
fn an_outside_engine_gives_the_lines_that_it_would_give_by_itself() {
    let desk = Desk::new();
    for (protocol, game) in [("uci", "chess"), ("uci", "antichess"), ("uai", "ataxx")] {
        let arguments = format!("analyse {game} --depth 4 --lines 3");
        let lines = |options: &str| {
            Vec::from_iter(
                desk.json(&format!("{arguments} {options}"), "")
                    .into_iter()
                    .map(|it| json!([it["score"], it["line"], it["depth"]])),
            )
        };
        assert_eq!(lines(&outside(protocol, game)), lines(""), "{game}");
    }
    let lines = desk
        .json(&format!("analyse reversi --depth 4 --lines 3 {}", outside("nboard", "reversi")), "");
    assert_eq!((lines.len(), &lines[0]["depth"]), (1, &json!(4)));
    assert_has(
        desk.refusal(&format!("analyse reversi {}", outside("gtp", "reversi"))),
        "no way to give a score",
    );
}

#[test]
fn a_bound_from_an_outside_engine_does_not_cut_its_line_short() {
    let desk = Desk::new();
    let first = "info depth 3 score cp 20 pv e2e4 e7e5 g1f3";
    for (last, line) in [("e2e4", "e2e4 e7e5 g1f3"), ("e2e4 c7c5", "e2e4 c7c5"), ("d2d4", "d2d4")] {
        script(&desk, &format!("{first}\\ninfo score cp 45 lowerbound pv {last}\\nbestmove e2e4"));
        let lines = desk.json("analyse chess --engine 'uci:sh engine.sh'", "");
        assert_eq!(lines[0]["line"], json!(Vec::from_iter(line.split(' '))));
    }
}

#[test]
fn an_outside_engine_reviews_a_game() {
    let desk = Desk::new();
    desk.write("game.pgn", "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0");
    let rows =
        desk.json(&format!("review game.pgn --move-time 20ms {}", outside("uci", "chess")), "");
    assert_eq!(
        (rows.len(), &rows[5]["judgement"], &rows[6]["loss"]),
        (7, &json!("blunder"), &json!(0.0))
    );
}

#[test]
fn the_setting_names_the_engine_and_the_option_overrules_it() {
    let desk = Desk::new();
    script(
        &desk,
        "info depth 7 multipv 1 score cp 33 pv h2h3 a7a5 e1e8\\ninfo multipv 9 depth 7 score cp 1 pv a2a3\\nbestmove h2h3",
    );
    set(&desk, "[engine]\nchess = 'uci:Threads=5 sh engine.sh'");
    let line = desk.last("analyse chess --lines 2", "");
    assert_eq!((&line["score"], &line["line"]), (&json!(33), &json!(["h2h3", "a7a5"])));
    let log = desk.read("log");
    assert!(log.matches("Threads").count() == 1 && log.contains("MultiPV value 2"), "{log}");
    assert_eq!(desk.last("play chess", "analyse")["analysis"][0]["score"], 33);
    assert_ne!(desk.last("analyse chess --depth 2 --engine 5", "")["move"], "h2h3");
    assert_eq!(desk.last("analyse losers --depth 2", "")["depth"], 2);
}

#[test]
fn what_cannot_analyse_is_refused_with_the_reason() {
    let desk = Desk::new();
    script(&desk, "bestmove h2h3");
    desk.write("game.pgn", "1. e4 *");
    for (options, reason) in [
        ("--engine 'uci:sh engine.sh'", "gave no score"),
        ("--engine uci:no-such-engine", "there is no program"),
        ("--engine 3", "an outside engine such as"),
        ("--syzygy .", "holds no Syzygy tables"),
        ("--syzygy missing", "missing"),
    ] {
        for command in ["analyse chess", "review game.pgn"] {
            assert_has(desk.refusal(&format!("{command} {options}")), reason);
        }
    }
    assert_has(desk.refusal("analyse losers --syzygy ."), "are for chess");
}

#[test]
fn tables_that_have_gone_are_told_of_and_play_goes_on() {
    let desk = Desk::new();
    set(&desk, "syzygy = 'missing'");
    let (status, out, err) = desk.said("play chess --black 5 --move-time 10ms --plain", "e4\n");
    assert_eq!(status, 0);
    assert_has(err, "syzygy should be a folder of tables");
    assert_has(out, "(Level 5) plays");
    let said = desk.output("engine chess", "setoption name SyzygyPath value no  such; go depth 1");
    assert!(said.contains("error: no  such") && said.contains("bestmove"), "{said}");
}
