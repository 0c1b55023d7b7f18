//! `download`, from stand-ins for the two sites.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::stand_in::{ADDRESS_FILE, Reply, Request, StandIn};
use crate::{Desk, assert_has};

const FIRST_DAY: u64 = 1_700_000_000_000;
const FILE: &str = "ann-lichess.pgn";

fn pgn(tag: &str, address: &str) -> String {
    format!(
        "[Event \"Casual\"]\n[{tag} \"{address}\"]\n[White \"Ann\"]\n[Black \"Réti\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n\n"
    )
}

fn game(number: u64, status: &str) -> Value {
    let (id, time) = (format!("game{number:04}"), FIRST_DAY + number);
    let player =
        |name: &str| json!({"user": {"id": name.to_lowercase(), "name": name}, "rating": 1500});
    json!({
        "id": id, "rated": false, "variant": "standard", "speed": "rapid", "perf": "rapid",
        "createdAt": time, "lastMoveAt": time, "status": status,
        "players": {"white": player("Ann"), "black": player("Bob")},
        "pgn": pgn("Site", &format!("https://lichess.org/{id}")),
    })
}

/// What befalls one request for games.
enum Mishap {
    TooMany,
    BreaksAfter(usize),
    StallsAfter(usize),
}

#[derive(Default)]
struct Lichess {
    games: Vec<Value>,
    /// The last comes first.
    mishaps: Vec<Mishap>,
}

fn lichess(desk: &Desk, games: u64) -> (StandIn, Arc<Mutex<Lichess>>) {
    let games = (0..games).map(|number| game(number, "mate")).collect();
    let state = Arc::new(Mutex::new(Lichess { games, ..Lichess::default() }));
    let shared = state.clone();
    (StandIn::start(desk.0.path(), move |request, reply| export(&shared, request, reply)), state)
}

fn export(state: &Mutex<Lichess>, request: &Request, mut reply: Reply) {
    match request.path.as_str() {
        "/api/user/ann" => return reply.json(200, crate::lichess_site::profile()),
        "/api/games/user/ann" => {}
        _ => return reply.json(404, json!({"error": "Not found"})),
    }
    let field = |name: &str| request.fields.get(name).map_or("", String::as_str);
    let (mut games, mishap) =
        state.lock().map(|mut it| (it.games.clone(), it.mishaps.pop())).unwrap();
    games.retain(|it| it["createdAt"].as_u64() >= field("since").parse().ok());
    games.retain(|it| it["status"] != "started" || field("ongoing") == "true");
    if field("sort") != "dateAsc" {
        games.reverse();
    }
    match mishap {
        Some(Mishap::TooMany) => return reply.too_many(1),
        Some(Mishap::BreaksAfter(count) | Mishap::StallsAfter(count)) => games.truncate(count),
        None => {}
    }
    games.iter().for_each(|game| reply.line(game));
    match mishap {
        Some(Mishap::StallsAfter(_)) => reply.await_hang_up(),
        Some(_) => reply.chunk("{\"id\": \"ga"),
        None => reply.end(),
    }
}

/// The number that ends each game's address, from a file that has to be read whole.
fn ids(desk: &Desk, file: &str) -> Vec<u64> {
    let (games, warnings) = crate::games_in(desk.bytes(file));
    assert_eq!(warnings, "");
    let id = |game: &Value| {
        assert_eq!(game["result"], "black");
        let address = game["tags"].get("Link").unwrap_or(&game["tags"]["Site"]);
        address.as_str().unwrap().rsplit(['/', 'e']).next().unwrap().parse().unwrap()
    };
    games.iter().map(id).collect()
}

fn counting(to: u64) -> Vec<u64> {
    (0..to).collect()
}

fn last_since(site: &StandIn) -> Option<u64> {
    let since = site.take_requests().pop().unwrap().fields.remove("since")?;
    Some(since.parse::<u64>().unwrap() - FIRST_DAY)
}

#[test]
fn the_next_download_asks_only_for_what_is_new() {
    let desk = Desk::new();
    let (site, state) = lichess(&desk, 450);
    assert_eq!(
        desk.output("download lichess Ann", ""),
        "Added 450 games. ann-lichess.pgn has 450.\n"
    );
    let request = site.take_requests().pop().unwrap();
    assert_eq!(request.headers["accept"], "application/x-ndjson");
    assert!(request.headers["user-agent"].starts_with("boardroom/"));
    assert!(
        !request.fields.contains_key("since") && !request.headers.contains_key("authorization")
    );

    let before = desk.read(FILE);
    assert_has(desk.output("download lichess ann", ""), "No new games");
    assert_eq!((last_since(&site), desk.read(FILE)), (Some(449), before.clone()));
    state.lock().unwrap().games.push(game(450, "resign"));
    assert_eq!(
        desk.last("download lichess ann", ""),
        json!({"file": FILE, "added": 1, "total": 451, "skipped": 0})
    );
    assert!(desk.read(FILE).starts_with(&before));
    assert_eq!(ids(&desk, FILE), counting(451));
}

#[test]
fn a_long_game_that_ends_later_is_not_missed() {
    let desk = Desk::new();
    let (site, state) = lichess(&desk, 4);
    state.lock().unwrap().games[1] = game(1, "started");
    desk.output("download lichess ann", "");
    assert_eq!(ids(&desk, FILE), [0, 2, 3]);
    state.lock().unwrap().games[1] = game(1, "mate");
    desk.output("download lichess ann", "");
    assert_eq!(last_since(&site), Some(1));
    assert_eq!(ids(&desk, FILE), [0, 2, 3, 1]);
}

#[test]
fn the_file_says_what_is_missing() {
    let desk = Desk::new();
    let (site, _) = lichess(&desk, 3);
    desk.output("download lichess ann", "");
    desk.json(&format!("open {FILE} --game 2"), &format!("edit on; comment Ouch; save {FILE}"));
    assert_eq!(desk.last("download lichess ann", "")["added"], 0);
    assert_eq!(last_since(&site), Some(2));
    assert_has(desk.read(FILE), "Ouch");

    std::fs::remove_dir_all(desk.path("home")).unwrap();
    assert_eq!(desk.last("download lichess ann", "")["added"], 0);
    desk.write(FILE, game(2, "mate")["pgn"].as_str().unwrap());
    desk.output("download lichess ann", "");
    assert_eq!(ids(&desk, FILE), [2, 0, 1]);
}

#[test]
fn a_broken_stream_is_taken_up_and_a_429_is_waited_out() {
    let desk = Desk::new();
    let (site, state) = lichess(&desk, 9);
    state.lock().unwrap().mishaps = vec![Mishap::TooMany, Mishap::BreaksAfter(4)];
    let (status, _, warnings) = desk.said("download lichess ann", "");
    assert_has(warnings, "too many requests");
    assert_eq!((status, ids(&desk, FILE), last_since(&site)), (0, counting(9), Some(3)));
}

#[test]
fn a_site_that_keeps_failing_costs_nothing_that_has_come() {
    let desk = Desk::new();
    let (_site, state) = lichess(&desk, 9);
    state.lock().unwrap().mishaps = [0, 0, 0, 5].map(Mishap::BreaksAfter).into();
    assert_has(desk.refusal("download lichess ann"), "the same command goes on from here");
    assert_eq!(ids(&desk, FILE), counting(5));
    desk.output("download lichess ann", "");
    assert_eq!(ids(&desk, FILE), counting(9));
}

#[test]
fn a_second_download_is_kept_out_and_a_kill_loses_nothing() {
    let desk = Desk::new();
    let (_site, state) = lichess(&desk, 300);
    state.lock().unwrap().mishaps = vec![Mishap::StallsAfter(250)];
    let mut first = desk.start("download lichess ann");
    while !desk.path(FILE).metadata().is_ok_and(|it| it.len() > 0) {
        assert!(first.child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert_has(desk.refusal("download lichess ann"), "another download");
    drop(first);
    desk.output("download lichess ann", "");
    assert_eq!(ids(&desk, FILE), counting(300));
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_that_a_kill_cuts_in_two_is_completed() {
    let desk = Desk::new();
    let (_site, state) = lichess(&desk, 200);
    desk.output("download lichess ann", "");
    state.lock().unwrap().games.extend((200..220).map(|number| game(number, "mate")));
    // The system kills a program that writes past this many blocks.
    let blocks = desk.bytes(FILE).len() / 512 + 2;
    let script = format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" download lichess ann");
    let (program, mut shell) = (desk.command(""), std::process::Command::new("sh"));
    shell.args(["-c", &script, crate::BOARDROOM]).current_dir(desk.path(""));
    shell.envs(program.get_envs().filter_map(|(name, value)| Some((name, value?))));
    assert_eq!(shell.output().unwrap().status.code(), None);
    assert!(!desk.read(FILE).ends_with("0-1\n"));
    desk.output("download lichess ann", "");
    assert_eq!(ids(&desk, FILE), counting(220));
}

#[test]
fn other_files_are_added_to_or_left_alone() {
    let desk = Desk::new();
    let (site, _) = lichess(&desk, 2);
    desk.write("notes.pgn", "Buy milk and bread.\n");
    desk.copy_fixture("post-over.ksg", "sealed.pgn");
    let sealed = desk.read("sealed.pgn");
    for out in ["notes.pgn", "sealed.pgn --force", "games.zip", "-", "."] {
        desk.refusal(&format!("download lichess ann --out {out}"));
    }
    assert_eq!(
        (desk.read("notes.pgn"), desk.read("sealed.pgn")),
        ("Buy milk and bread.\n".into(), sealed)
    );
    assert!(site.take_requests().is_empty());
    desk.output("download lichess ann --out notes.pgn --force", "");
    assert_eq!(ids(&desk, "notes.pgn"), counting(2));

    let own = "[Event \"Club\"]\n\n1. d4 d5 *";
    desk.write("own.pgn", own);
    desk.output("download lichess ann --out own.pgn", "");
    assert!(desk.read("own.pgn").starts_with(own));
    assert_eq!(crate::games_in(desk.bytes("own.pgn")).0.len(), 3);
}

#[test]
fn a_variant_that_is_not_played_here_is_kept_and_a_broken_game_is_not() {
    let desk = Desk::new();
    let (_site, state) = lichess(&desk, 3);
    let crazy = "[Site \"https://lichess.org/crazy\"]\n[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 @e6 0-1";
    state.lock().unwrap().games[1]["pgn"] =
        json!("[Site \"https://lichess.org/x\"]\n\n1. e4 { never closed");
    state.lock().unwrap().games[2]["pgn"] = json!(crazy);
    let result = desk.last("download lichess ann", "");
    assert_eq!((&result["added"], &result["skipped"]), (&json!(2), &json!(1)));
    assert_eq!(desk.last("download lichess ann", "")["total"], 2);
    assert_has(desk.read(FILE), crazy);
}

#[test]
fn a_wrong_name_or_address_makes_no_file() {
    let desk = Desk::new();
    let (site, _) = lichess(&desk, 1);
    assert_has(desk.refusal("download lichess ../account"), "is no user name");
    assert!(site.take_requests().is_empty());
    assert_has(desk.refusal("download lichess nobody"), "Lichess has no player called nobody");
    assert_has(desk.refusal("download chess.com nobody"), "Chess.com has no player called nobody");
    assert!(
        !desk.path("nobody-lichess.pgn").exists() && !desk.path("nobody-chesscom.pgn").exists()
    );
    desk.write(ADDRESS_FILE, "/nowhere");
    assert_has(desk.refusal("download lichess ann"), "BOARDROOM_LICHESS_URL has to be");
}

/// The numbers of the games of each month from January, or nothing for a month that fails.
type Months = Arc<Mutex<Vec<Option<Vec<u64>>>>>;

fn chess_com(desk: &Desk, months: &Months) -> StandIn {
    let months = months.clone();
    StandIn::start(desk.0.path(), move |request, reply| {
        let (months, root) = (months.lock().unwrap().clone(), "/pub/player/ann/games/");
        let Some(month) = request.path.strip_prefix(root).unwrap().strip_prefix("2024/") else {
            let address =
                |month| format!("http://{}{root}2024/{month:02}", request.headers["host"]);
            return reply
                .json(200, json!({"archives": Vec::from_iter((1..=months.len()).map(address))}));
        };
        let Some(numbers) = &months[month.parse::<usize>().unwrap() - 1] else {
            return reply
                .json(404, json!({"code": 0, "message": "An internal error has occurred."}));
        };
        let etag = format!("W/\"{}\"", numbers.len());
        if request.headers.get("if-none-match") == Some(&etag) {
            return reply.json(304, Value::Null);
        }
        let game = |number: &u64| {
            let url = format!("https://www.chess.com/game/live/{number}");
            match number {
                99 => json!({"url": url, "rules": "bughouse"}),
                1 => json!({"url": url, "rules": "chess", "pgn": pgn("Site", "Chess.com")}),
                _ => json!({"url": url, "rules": "chess", "pgn": pgn("Link", &url)}),
            }
        };
        let games = Vec::from_iter(numbers.iter().map(game));
        reply.with_headers(200, &format!("ETag: {etag}\r\n"), json!({"games": games}));
    })
}

#[test]
fn chess_com_is_asked_for_the_last_two_months_and_only_if_they_have_changed() {
    let desk = Desk::new();
    let months = Arc::new(Mutex::new(vec![Some(vec![0]), Some(vec![1, 99]), Some(vec![2])]));
    let site = chess_com(&desk, &months);
    let (_, out, warnings) = desk.said("download chess.com Ann", "");
    assert_has(out, "Added 3 games");
    assert_has(warnings, "left out 1 game");
    assert!(
        site.take_requests().iter().all(|it| it.headers["user-agent"].ends_with("(username: Ann)"))
    );

    months.lock().unwrap()[1] = Some(vec![1, 99, 3]);
    desk.output("download chess.com ann --contact ann@example.org", "");
    let requests = site.take_requests();
    let asked =
        requests[1..].iter().map(|it| (&it.path[22..], it.headers["if-none-match"].as_str()));
    assert_eq!(Vec::from_iter(asked), [("2024/02", "W/\"2\""), ("2024/03", "W/\"1\"")]);
    assert_has(&requests[0].headers["user-agent"], "contact: ann@example.org");
    assert_eq!(ids(&desk, "ann-chesscom.pgn"), counting(4));
}

#[test]
fn a_month_that_fails_hides_no_other_and_is_asked_for_again() {
    let desk = Desk::new();
    let months = Arc::new(Mutex::new(vec![None, Some(vec![1]), Some(vec![2]), Some(vec![3])]));
    let _site = chess_com(&desk, &months);
    assert_has(
        desk.refusal("download chess.com ann --out a.pgn"),
        "did not give the games of 2024/01",
    );
    months.lock().unwrap()[0] = Some(vec![0]);
    desk.output("download chess.com ann --out a.pgn", "");
    assert_eq!(ids(&desk, "a.pgn"), [1, 2, 3, 0]);
}
