//! Tournaments, what they share with matches, and opponents at a rating.

use std::collections::HashSet;

use serde_json::Value;

use crate::{BOARDROOM, Desk, assert_has};

fn tags<'t>(pgn: &'t str, name: &str) -> Vec<&'t str> {
    pgn.lines()
        .filter_map(|line| line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]"))
        .collect()
}

fn column(rows: &[Value], name: &str) -> String {
    Vec::from_iter(rows.iter().map(|it| it[name].to_string())).join(" ")
}

#[test]
fn a_round_robin_and_a_gauntlet_play_the_right_games() {
    let players = "tournament ataxx random \"name='The best' depth=3 5\" 1 --games 3 --seed 1";
    let all = Desk::new().json(players, "");
    assert_eq!(
        (column(&all, "name"), column(&all, "games")),
        (r#""The best" "Level 1" "Random""#.to_owned(), "6 6 6".to_owned())
    );
    assert!(all[0]["elo"].as_f64().unwrap() > 0.0 && all[0]["margin"].as_f64().unwrap() > 0.0);
    assert_eq!(column(&Desk::new().json(&format!("{players} --gauntlet"), ""), "games"), "3 3 6");
}

#[test]
fn a_killed_run_resumes_with_no_game_lost_or_played_twice() {
    let (desk, command) = (
        Desk::new(),
        "tournament reversi 1 1.5 2 random --games 20 --concurrency 2 --seed 5 --json --out",
    );
    let whole = desk.output(&format!("{command} whole.pgn"), "");
    for games in [1, 40] {
        let _running = desk.start(&format!("{command} cut.pgn --resume"));
        while tags(&std::fs::read_to_string(desk.path("cut.pgn")).unwrap_or_default(), "Round")
            .len()
            < games
        {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }
    let text = desk.read("cut.pgn");
    desk.write("cut.pgn", &text[..text.len() - 30]);
    assert_eq!(desk.output(&format!("{command} cut.pgn --resume"), ""), whole);
    let text = desk.read("cut.pgn");
    assert_eq!(
        (tags(&text, "Round").len(), HashSet::<_>::from_iter(tags(&text, "Round")).len()),
        (120, 120)
    );
    assert_has(
        desk.refusal("tournament reversi 1 2 --out cut.pgn --resume"),
        "no run with these players",
    );
}

#[test]
fn an_engine_that_cannot_play_stops_the_run_before_its_first_game() {
    let desk = Desk::new();
    assert_has(
        desk.refusal(&format!(
            "tournament chess 1 2 \"uci:Nonsense=1 '{BOARDROOM}' engine chess\" --out t.pgn"
        )),
        "no option",
    );
    assert_has(desk.refusal("tournament chess 1 2 uci:no-such-engine --out t.pgn"), "no program");
    assert_eq!(desk.read("t.pgn"), "");
}

#[test]
fn each_player_has_its_own_limits_and_the_record_and_the_log_show_them() {
    let (desk, engine) = (Desk::new(), format!("uci:'{BOARDROOM}' engine chess"));
    desk.write("o.txt", "e4 e5\n");
    let players = format!("\"name=A clock=3/3600 depth=2 {engine}\" \"name=B nodes=500 {engine}\"");
    desk.output(&format!("match chess {players} --games 2 --openings o.txt --draw 9000,4,6 --out m.pgn --log m.log"), "");
    let (pgn, log) = (desk.read("m.pgn"), desk.read("m.log"));
    assert_eq!(
        (tags(&pgn, "Termination"), tags(&pgn, "WhiteTimeControl")),
        (vec!["adjudication"; 2], vec!["3/3600"])
    );
    assert_has(&pgn, "/2 0.");
    let asked = Vec::from_iter(
        log.lines()
            .filter_map(|line| line.split_once("A(0) <- go movestogo "))
            .map(|it| &it.1[..1]),
    );
    assert_eq!(asked[..4], ["3", "2", "1", "3"]);
    assert_has(&log, "B(0) <- go nodes 500");
    // Each is started once for both games.
    assert_eq!(log.matches("-> uciok").count(), 2);
    assert_eq!(desk.last("open m.pgn --game 1", "")["reason"], "adjudication");
    assert_has(desk.refusal("match chess 1 1 --log m.pgn"), "something other than a log");
}

#[test]
fn a_won_game_is_adjudicated_and_a_flag_falls() {
    let desk = Desk::new();
    let position = "--position '4k3/8/8/8/8/8/PPPP4/R3K3 w'";
    let result = desk.last(
        &format!("match chess 2 2 --games 2 --seed 1 --resign 500,2 --out m.pgn {position}"),
        "",
    );
    assert_eq!(
        (&result["wins"], tags(&desk.read("m.pgn"), "Termination")),
        (&1.into(), vec!["adjudication"; 2])
    );
    #[cfg(unix)]
    {
        let slow = format!(
            "while read -r line; do case $line in go*) sleep 0.05;; esac; echo \"$line\"; done | '{BOARDROOM}' engine chess --level 1"
        );
        desk.write("slow.sh", &slow);
        assert_eq!(
            desk.last("match chess 'clock=10ms uci:sh slow.sh' 1 --games 1 --seed 1", "")["forfeits"],
            1
        );
    }
}

#[test]
fn a_higher_rating_wins_and_a_rated_seat_is_saved() {
    let desk = Desk::new();
    for game in ["chess", "antichess", "losers", "ataxx", "reversi"] {
        let result = desk.last(&format!("match {game} elo:1200 elo:500 --games 10 --seed 1"), "");
        assert!(result["wins"].as_u64().unwrap() >= 8, "{game}: {result}");
    }
    desk.json("play chess --black elo:1234", "e4");
    assert_eq!(desk.last("continue", "")["black"]["name"], "Elo 1234");
    assert_has(desk.refusal("play kriegspiel --black elo:900"), "no rated opponents");
    assert_has(desk.said("play chess --black elo:399", "").2, "from 400");
}

#[test]
fn uci_has_a_rating_a_book_and_the_chances_of_each_result() {
    let desk = Desk::new();
    let mut engine = desk.start("engine chess");
    let options = "uci; setoption name UCI_LimitStrength value true; setoption name UCI_Elo value 600; setoption name UCI_ShowWDL value true";
    let text = engine.ask(&format!("{options}; position startpos; go"), "bestmove");
    let chances = text
        .rsplit(" wdl ")
        .next()
        .unwrap()
        .split(' ')
        .take(3)
        .map(|it| it.parse::<u32>().unwrap());
    assert_eq!(chances.sum::<u32>(), 1000);
    // The usual start's key, and h2h3.
    desk.write(
        "book.bin",
        &[&0x463b_9618_1691_fc9c_u64.to_be_bytes()[..], &[0x03, 0xd7, 0, 1, 0, 0, 0, 0]].concat(),
    );
    assert_eq!(
        engine.ask(
            "setoption name OwnBook value true; setoption name BookFile value book.bin; go depth 3",
            "bestmove"
        ),
        "bestmove h2h3\n"
    );
    assert_has(engine.ask("setoption name BookFile value none.bin", "error"), "there is no book");
}
