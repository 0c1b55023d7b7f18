//! The explorer, and searches with ranges.

use serde_json::{Value, json};

use crate::{Desk, assert_has, movetext};

fn game(white: &str, elo: u16, date: &str, moves: &str) -> String {
    let result = moves.rsplit(' ').next().unwrap();
    format!(
        "[White \"{white}\"]\n[Black \"Zoe\"]\n[WhiteElo \"{elo}\"]\n[BlackElo \"{elo}\"]\n[Date \"{date}\"]\n[Result \"{result}\"]\n\n{moves}\n\n"
    )
}

fn desk() -> Desk {
    let desk = Desk::new();
    let games = [
        game("Ann", 900, "2019.12.31", "1. e4 e5 2. Nf3 Nc6 3. Bb5 (3. Bc4) a6 1-0"),
        game("Anna", 2100, "2020.06.15", "1. Nf3 Nc6 2. e4 e5 3. Bb5 Nf6 0-1"),
        game("Lee, Ann", 2400, "2021.??.??", "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 c5 1/2-1/2"),
        game("Bob", 2500, "2022.01.01", "1. e4 c5 *"),
    ];
    desk.write("games.pgn", &games.concat());
    desk
}

fn counts(desk: &Desk, arguments: &str) -> String {
    let row = |it: &Value| {
        format!(
            "{} {}",
            it["move"].as_str().unwrap(),
            ["games", "white", "draws", "black"].map(|name| it[name].to_string()).join("")
        )
    };
    Vec::from_iter(desk.json(&format!("explore {arguments}"), "").iter().map(row)).join(", ")
}

#[test]
fn a_game_counts_once_by_its_main_line_and_first_visit_and_transpositions_meet() {
    let desk = desk();
    for _built_and_then_cached in 0..2 {
        assert_eq!(counts(&desk, "games.pgn"), "e2e4 2100, g1f3 2011");
        assert_eq!(counts(&desk, "games.pgn --position '1. e4 e5 2. Nf3 Nc6'"), "f1b5 2101");
        assert_eq!(counts(&desk, "games.pgn games.pgn --position '1. e4'"), "c7c5 2010, e7e5 1100");
    }
    assert_eq!(counts(&desk, "games.pgn --variant ataxx"), "");
}

#[test]
fn a_move_counts_when_a_repetition_a_null_move_or_a_change_of_teleports_follows() {
    let desk = Desk::new();
    desk.write("a.pgn", "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 -- 4. d4 1-0\n");
    assert_eq!(counts(&desk, "a.pgn --position 'Nf3 Nf6 Ng1'"), "f6g8 1100");
    assert_has(desk.output("explore a.pgn --position e4", ""), "1 game reached");
    desk.json("play losers --black human", "e3; teleport c4 f5; e6; save b.pgn");
    assert_has(desk.read("b.pgn"), "c4,f5");
    assert_eq!(counts(&desk, "b.pgn"), "e2e3 1000");
}

#[test]
fn a_search_takes_ranges_and_a_player_is_a_whole_name() {
    let desk = desk();
    let numbers = |options: &str| {
        Vec::from_iter(
            desk.json(&format!("explore games.pgn --games 9 {options}"), "")
                .iter()
                .map(|it| it["number"].as_u64().unwrap()),
        )
    };
    for (words, found) in [
        ("elo:2000-2400", &[2, 3][..]),
        ("elo:-1000", &[1]),
        ("elo:2400-2000", &[2, 3]),
        ("elo:>2400", &[4]),
        ("elo:<=2100", &[1, 2]),
        ("eco:B20-99", &[3, 4]),
        ("elo:2400-", &[3, 4]),
        ("eco:B20-B99", &[3, 4]),
        ("eco:c6-c7", &[1, 2]),
        ("date:2020-2021", &[2, 3]),
        ("date:2019-12-31..2020-06-14", &[1]),
        ("date:2020-06", &[2]),
        ("opening:ruy player:anna", &[2]),
    ] {
        assert_eq!(numbers(&format!("--search '{words}'")), found, "{words}");
        assert_eq!(
            desk.last("open games.pgn", &format!("games {words}"))["games"]
                .as_array()
                .unwrap()
                .len(),
            found.len(),
            "{words}"
        );
    }
    assert_has(&desk.last("open games.pgn", "games elo:high-low")["error"], "needs numbers");
    assert_eq!(numbers("--player ann"), [1, 3]);
    assert_eq!(numbers("--player zoe --side white"), [0; 0]);
}

#[test]
fn the_index_follows_its_file_and_outlives_its_own_damage() {
    let desk = desk();
    counts(&desk, "games.pgn");
    desk.write("games.pgn", &desk.read("games.pgn").replace("1. e4 c5 *", "1. d4 c5 *"));
    let expected = "g1f3 2011, d2d4 1000, e2e4 1100";
    assert_eq!(counts(&desk, "games.pgn"), expected);
    let index = desk.path("home/cache").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::File::options().write(true).open(index).unwrap().set_len(100_000).unwrap();
    assert_eq!(counts(&desk, "games.pgn"), expected);
}

#[test]
fn reversi_merges_symmetric_games_from_a_whole_folder() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("club/old")).unwrap();
    desk.write(
        "club/a.pgn",
        "[Variant \"Reversi\"]\n\n1. f5 d6 2. c3 1-0\n\n[Variant \"Reversi\"]\n\n1. d3 c3 *\n",
    );
    desk.write("club/old/b.pgn", "[Variant \"Reversi\"]\n\n1. c4 e3 2. f6 0-1\n");
    assert_eq!(counts(&desk, "club"), "f5 3101");
    assert_eq!(counts(&desk, "club --position e6"), "f4 2101, f6 1000");
}

#[test]
fn the_open_file_is_explored_from_the_board() {
    let replies =
        desk().json("open games.pgn --game 2", "goto 3; explore; games position:here white:anna");
    assert_eq!(replies[1]["opening"], json!({"code": "C60", "name": "Ruy Lopez"}));
    assert_eq!(
        replies[2]["explore"][0],
        json!({"move": "a7a6", "games": 1, "white": 1, "draws": 0, "black": 0})
    );
    assert_eq!(replies[3]["games"].as_array().unwrap().len(), 1);
    assert_has(&Desk::new().last("play chess", "explore")["error"], "no file is open");
}

#[test]
fn reversi_starts_from_a_balanced_opening_and_counts_to_sixty() {
    let desk = Desk::new();
    let start = |seed| {
        desk.last(&format!("play reversi --opening xot --seed {seed}"), "")["position"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        (start(1).matches('-').count(), start(1) == start(1), start(1) == start(2)),
        (52, true, false)
    );
    let replies =
        desk.json("play reversi --white human", "f5; d6; c3; history; save r.pgn; edit on; goto 2");
    assert_eq!(replies[4]["messages"][0], "1. f5 2. d6 3. c3");
    assert_eq!(replies[7]["history"], json!(["f5", "d6"]));
    assert_eq!(movetext(&desk.read("r.pgn")), "1. f5 d6 2. c3 *");
}

#[test]
fn games_that_all_start_elsewhere_are_explored_from_the_first_one() {
    let desk = Desk::new();
    desk.write("e.pgn", "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n\n1. Kd2 *\n");
    assert_has(desk.output("explore e.pgn", ""), "Kd2");
}
