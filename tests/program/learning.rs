//! Puzzles, practice, drills and progress.

use std::io::Write;

use serde_json::{Value, json};

use crate::{Desk, assert_has, fixtures_of, moves_of};

const HEADING: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
const ROWS: &str = "\
easy,6k1/p4ppp/8/8/8/8/5PPP/RR4K1 b - - 0 1,a7a6 b1b8,500,80,90,100,mate mateIn1,,
hard,3r2k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1,a7a6 e2e8 d8e8 e1e8,2500,80,90,100,mate mateIn2,,
twin,6k1/p4ppp/8/8/8/8/5PPP/1RR3K1 b - - 0 1,a7a6 b1b8,1200,80,90,100,backRankMate,,
";
const GAMES: &str = "\
[White \"Ann\"]\n[Black \"Bob\"]\n[Date \"2029.12.01\"]\n[Result \"0-1\"]\n
1. e4 {[%clk 0:03:00]} e5 2. Qh5 {[%clk 0:00:05]} Nc6 3. Qxe5+ {[%clk 0:00:04]} Nxe5 0-1\n
[White \"Cy\"]\n[Black \"Bob\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
const REPERTOIRE: &str = "\
[Event \"Open games\"]\n\n1. e4 e5 2. Nf3 {Develop.} (2. Qh5?) Nc6 (2... d6 3. d4) 3. Bb5 *\n
[Event \"Nimzowitsch\"]\n\n1. e4 Nc6 2. Nf3 e5 *\n";

fn on(day: &str, desk: &Desk, arguments: &str, input: &str) -> Vec<Value> {
    let mut command = desk.command(&format!("{arguments} --json"));
    command.env("BOARDROOM_TODAY", day);
    let output =
        assert_cmd::Command::from_std(command).write_stdin(input.replace("; ", "\n")).unwrap();
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn states(replies: &[Value]) -> String {
    let state = |it: &Value| {
        Some(format!("{} {}", it["puzzle"]["id"].as_str()?, it["puzzle"]["state"].as_str()?))
    };
    Vec::from_iter(replies.iter().map(|it| state(it).unwrap_or("none".to_owned()))).join(", ")
}

fn with_puzzles() -> Desk {
    let desk = Desk::new();
    desk.write("p.csv", &format!("{HEADING}\n{ROWS}"));
    desk
}

#[test]
fn the_opponent_is_played_for_you_any_mate_counts_and_only_a_first_try_is_rated() {
    let desk = with_puzzles();
    let replies = desk
        .json("puzzles --from p.csv --in-order", "Kh8; h3; Rb8; skip; Re8+; Rxe8; skip; Rc8; skip");
    assert_eq!(
        states(&replies),
        "easy open, easy open, easy failed, easy failed, hard open, hard open, hard solved, twin open, twin solved, none"
    );
    assert_eq!(
        (&replies[1]["ok"], moves_of(&replies[5])),
        (&json!(false), "a7a6 e2e8 d8e8".to_owned())
    );
    let progress = desk.last("progress chess", "");
    let ratings = Vec::from_iter(
        progress["puzzles"]["history"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["value"].as_f64().unwrap()),
    );
    assert!(ratings.len() == 3 && ratings[0] < 1200.0 && ratings.is_sorted(), "{ratings:?}");
    desk.json("puzzles --from p.csv --in-order", "Rb8");
    assert_eq!(desk.last("progress chess", ""), progress);
}

#[test]
fn a_file_is_picked_from_by_rating_and_theme_however_it_was_saved() {
    let desk = with_puzzles();
    let whole = desk.read("p.csv");
    desk.write("bare.csv", ROWS);
    desk.write("sheet.csv", &format!("\u{feff}{}", whole.replace(',', ";").replace('\n', "\r\n")));
    desk.write("p.csv.zst", &zstd::encode_all(whole.as_bytes(), 1).unwrap());
    desk.write(
        "titled.csv",
        &format!("My puzzles\n\n{}", whole.replace("mateIn1", &"é".repeat(5000))),
    );
    for name in ["p.csv", "titled.csv", "bare.csv", "sheet.csv", "p.csv.zst"] {
        assert_eq!(
            states(&desk.json(&format!("puzzles --from {name}"), "skip; skip; skip")),
            "twin open, easy open, hard open, none"
        );
    }
    assert_eq!(states(&desk.json("puzzles --from p.csv --theme mate-in-2", "")), "hard open");
    let (_, out, err) = desk.said("puzzles --from p.csv --theme fork", "");
    assert_has(out + &err, "choose backRankMate, mate, mateIn1 or mateIn2");
    desk.write("bad.csv", &format!("{HEADING}\nx,8/8 w,e2e4,1,,,,,,\n"));
    assert_has(desk.refusal("puzzles --from bad.csv"), "puzzle x");
}

#[test]
fn the_answer_of_an_epd_is_hidden_until_it_is_asked_for() {
    let desk = Desk::new();
    desk.write(
        "t.epd",
        "4k3/8/8/3q4/8/2N1N3/8/4K3 w - - bm Ncxd5 Nexd5; id \"two\"; c0 \"secret\";\n",
    );
    let text = desk.output("puzzles --from t.epd", "board; history; copy game; analyse");
    assert!(!text.contains("xd5") && !text.contains("secret"), "{text}");
    assert_eq!(states(&desk.json("puzzles --from t.epd", "Nexd5")), "two open, two solved");
    assert_has(desk.output("puzzles --from t.epd", "solution"), "The solution is 1. Ncxd5.");
}

#[test]
fn every_open_game_has_puzzles_of_its_own() {
    for game in ["chess", "antichess", "losers", "ataxx", "reversi"] {
        let replies = Desk::new().json(&format!("puzzles {game} --seed 1"), "solution; skip");
        assert_eq!(
            (&replies[0]["game"], &replies[1]["puzzle"]["state"]),
            (&json!(game), &json!("failed"))
        );
        assert_ne!(replies[0]["puzzle"]["id"], replies[2]["puzzle"]["id"]);
    }
}

#[test]
fn an_answer_outlives_a_kill() {
    let desk = with_puzzles();
    let mut solver = desk.start("puzzles --from p.csv --in-order --json");
    solver.object();
    assert_eq!(solver.reply("Rb8")["puzzle"]["state"], "solved");
    drop(solver);
    assert_eq!(desk.last("progress", "")["puzzles"]["history"].as_array().unwrap().len(), 1);
}

#[test]
fn an_export_becomes_a_report_and_its_mistakes_come_back_on_later_days() {
    let desk = Desk::new();
    desk.write("g.pgn", GAMES);
    assert_has(desk.refusal("review g.pgn --all"), "give --player");
    assert_has(desk.refusal("review g.pgn --all --player Dee"), r#""Bob", "Ann" and "Cy""#);
    let report = on("2030-01-01", &desk, "review g.pgn --all --player ann", "");
    let row = |name: &str| report.iter().find(|it| it["name"] == name).unwrap();
    assert_eq!((&row("ann")["games"], &row("under 10 s")["mistakes"]), (&json!(1), &json!(1)));
    assert!(row("King's Pawn Game as White")["lost"].as_f64().unwrap() > 0.3);
    assert_eq!(on("2030-01-01", &desk, "review g.pgn --all", ""), report);

    let mut first = on("2030-01-01", &desk, "practise", "");
    assert_has(&first[0]["messages"], "you played Qxe5+");
    first = on("2030-01-01", &desk, "practise", "Qxe5");
    assert_has(&first[1]["messages"], "It comes back tomorrow.");
    assert_ne!(
        on("2030-01-01", &desk, "practise", "")[0]["puzzle"]["id"],
        first[0]["puzzle"]["id"]
    );
    let second = on("2030-01-02", &desk, "practise", "Bc4");
    assert_eq!(
        (&second[1]["puzzle"]["id"], &second[1]["puzzle"]["state"]),
        (&first[0]["puzzle"]["id"], &json!("solved"))
    );
}

#[test]
fn a_game_played_here_is_rated_unless_it_was_helped_and_its_mistakes_become_cards() {
    let desk = Desk::new();
    let rated = || desk.last("progress chess", "")["rating"]["history"].as_array().unwrap().len();
    let play = |seed, help: &str| {
        desk.last(
            &format!("play chess --black elo:1500 --seed {seed}"),
            &format!("f3; {help}; Kf2; Kg3; Kh3; resign"),
        )
    };
    for (seed, help) in (1..).zip(["hint", "undo; f3", "level black 1", "analyse"]) {
        assert_eq!((&play(seed, help)["result"], rated()), (&json!("black"), 0), "{help}");
    }
    desk.json("play chess --black elo:1500 --seed 7", "f3; Kf2; hint");
    desk.json("continue", "a3; resign");
    assert_eq!(rated(), 0);
    desk.json("play chess --black elo:1500 --seed 8", "a3; Nh3");
    assert_has(&desk.last("continue", "Ng5; Nxh7; resign")["messages"], "Your rating is 9");
    desk.json("continue", "undo; resign");
    assert_eq!(rated(), 1);
    assert_eq!(desk.last("practise", "")["puzzle"]["state"], "open");
}

#[test]
fn a_drill_follows_chapters_and_transpositions_and_brings_back_what_is_missed() {
    let desk = Desk::new();
    desk.write("r.pgn", REPERTOIRE);
    let drill = |day, input| on(day, &desk, "drill r.pgn --side white", input);
    let replies = drill(
        "2030-01-01",
        "e4; Qh5; Nf3; Bb5; skip; e4; Nf3; d4; skip; e4; Nf3; Bb5; skip; e4; Nf3; Bb5",
    );
    assert_eq!(replies[2]["puzzle"]["state"], "failed");
    assert_has(&replies[3]["messages"], "Develop.");
    assert_eq!(moves_of(&replies[8]), "e2e4 e7e5 g1f3 d7d6 d2d4");
    assert_eq!(
        (moves_of(&replies[12]), &replies[12]["puzzle"]["state"]),
        ("e2e4 b8c6 g1f3 e7e5 f1b5".to_owned(), &json!("solved"))
    );
    assert_eq!(
        on("2030-01-02", &desk, "progress", "")[0]["repertoire"],
        json!({"cards": 5, "due": 1})
    );
    assert_eq!(drill("2030-01-02", "e4; Nf3")[2]["history"][1], "e7e5");

    desk.write("g.pgn", &format!("{GAMES}\n[White \"Ann\"]\n\n1. e4 c5 *\n"));
    let text = desk.output("drill r.pgn --side white --games g.pgn --player Ann", "");
    assert_has(&text, "after 1. e4 e5, you played 2. Qh5 and not Nf3.");
    assert_has(&text, "after 1. e4, you have no answer to 1... c5.");
}

#[test]
fn a_journal_of_the_first_version_opens_whole_and_can_be_exported() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("home")).unwrap();
    desk.write(
        "home/progress.sqlite",
        &std::fs::read(fixtures_of(2).join("progress.sqlite")).unwrap(),
    );
    let expected = std::fs::read_to_string(fixtures_of(2).join("progress.json")).unwrap();
    assert_eq!(desk.output("progress --export -", ""), expected);
    assert_has(&on("2031-01-01", &desk, "practise", "")[0]["messages"], "you played");
    assert_has(
        desk.refusal("progress --export home/progress.sqlite --force"),
        "the file being read",
    );

    std::fs::File::options()
        .write(true)
        .open(desk.path("home/progress.sqlite"))
        .unwrap()
        .write_all(b"damage")
        .unwrap();
    assert_has(desk.said("progress", "").2, "progress.damaged-1.sqlite");
}

#[test]
fn reversi_is_reviewed_in_discs() {
    let desk = Desk::new();
    desk.output("match reversi 1 1 --games 1 --seed 3 --out r.pgn", "");
    let rows = desk.json("review r.pgn --move-time 5ms", "");
    let ending = &rows[rows.len() - 14..];
    assert!(ending.iter().all(|it| it["exact"] == true && it["discs"].as_i64().unwrap() % 2 == 0));
    assert!(ending.iter().any(|it| it["discs"] != 0));
    assert_has(desk.output("review r.pgn --move-time 5ms", ""), "Lead in discs by move");
}

#[test]
fn a_review_of_another_player_leaves_your_own_record_alone() {
    let desk = Desk::new();
    desk.write("g.pgn", GAMES);
    desk.output("review g.pgn --all --player Ann --move-time 5ms", "");
    let progress = desk.last("progress chess", "");
    assert_has(
        desk.output("review g.pgn --all --player Cy --move-time 5ms", ""),
        "not the name that you gave",
    );
    assert_eq!(desk.last("progress chess", ""), progress);
    desk.output("progress --name Cy", "");
    desk.output("review g.pgn --all --move-time 5ms", "");
    assert_ne!(desk.last("progress chess", ""), progress);
}

#[test]
fn a_review_with_more_time_is_done_again_and_a_card_has_only_the_date_that_is_known() {
    let desk = Desk::new();
    let twins = "\n[White \"Ann A\"]\n[Black \"Ann B\"]\n\n1. e4 *\n";
    desk.write("g.pgn", &(GAMES.replace("2029.12.01", "1977.??.??") + twins));
    for (time, kept) in [("5ms", ":5000000"), ("9ms", ":9000000"), ("5ms", ":9000000")] {
        let warnings =
            desk.said(&format!("review g.pgn --all --player Ann --move-time {time}"), "").2;
        assert_has(warnings, "both players have the name");
        assert_has(desk.output("progress --export -", ""), kept);
    }
    assert_has(desk.output("practise", ""), "Against Bob, 1977, you played");
}

#[test]
fn puzzles_of_two_files_may_share_an_id() {
    let desk = Desk::new();
    desk.write("a.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"1\";\n");
    desk.write("b.epd", "6k1/5ppp/8/8/8/8/8/1R2K3 w - - bm Rb8#; id \"1\";\n6k1/5ppp/8/8/8/8/8/2R1K3 w - - bm Rc8#; id \"2\";\n");
    desk.json("puzzles --from a.epd", "Ra8");
    assert_eq!(states(&desk.json("puzzles --from b.epd", "Rb8")), "1 open, 1 solved");
    assert_eq!(states(&desk.json("puzzles --from b.epd", "")), "2 open");
}

#[test]
fn the_solution_of_a_drill_has_its_comments() {
    let desk = Desk::new();
    desk.write("r.pgn", "1. e4 e5 2. Nf3 {Develop} Nc6 3. Bb5 {Press!} *\n");
    let text = desk.output("drill r.pgn --side white", "e4; solution");
    assert_has(text, "3. Bb5. Nf3: Develop. Bb5: Press!");
}

#[test]
fn one_skip_passes_a_whole_line_of_a_drill() {
    let desk = Desk::new();
    desk.write("r.pgn", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 *\n");
    assert_has(desk.output("drill r.pgn --side white", "skip"), "That is the whole repertoire.");
}
