//! `lichess`, against a stand-in for the site.

use std::io::{BufRead, Write};

use serde_json::{Value, json};

use crate::lichess_site::{BARE_TOKEN, Lichess, TOKEN, challenge, game};
use crate::stand_in::Reply;
use crate::{Conversation, Desk, assert_has, moves_of};

fn logged_in() -> (Desk, Lichess) {
    let desk = Desk::new();
    let site = Lichess::start(desk.0.path());
    assert_eq!(desk.output("lichess login", TOKEN), "Logged in as Ann.\n");
    site.posts();
    (desk, site)
}

/// The program at a game, through JSON.
struct Seat(Conversation);

impl Seat {
    fn taking(desk: &Desk, arguments: &str) -> Seat {
        Seat(desk.start(&format!("lichess play {arguments} --json")))
    }

    /// Ann has White, after these moves.
    fn after(moves: &str) -> (Desk, Lichess, Seat) {
        let (desk, site) = logged_in();
        site.now().begin(game("game0001", "standard", "white"));
        site.now().play(moves);
        let mut seat = Seat::taking(&desk, "");
        seat.read();
        (desk, site, seat)
    }

    fn read(&mut self) -> Value {
        let mut line = String::new();
        self.0.output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn send(&mut self, line: &str) -> Value {
        writeln!(self.0.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.read()
    }

    /// The first state from now on that holds this text.
    #[track_caller]
    fn until(&mut self, text: &str) -> Value {
        self.after_sending("", text)
    }

    #[track_caller]
    fn after_sending(&mut self, line: &str, text: &str) -> Value {
        let mut state = self.send(line);
        for _ in 0..6000 {
            if state.to_string().contains(text) {
                return state;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            state = self.send("");
        }
        panic!("no {text} in {state}");
    }
}

#[test]
fn the_token_is_kept_from_other_users_and_addresses_and_never_shown() {
    let desk = Desk::new();
    let site = Lichess::start(desk.0.path());
    assert_has(desk.refusal("lichess"), "boardroom lichess login");
    for (token, fault) in
        [("lip_wrong", "does not know"), (BARE_TOKEN, "lacks board:play"), ("lip_a b", "no token")]
    {
        let (status, out, err) = desk.said("lichess login", token);
        assert!(status == 1 && err.contains(fault) && !(out + &err).contains("lip_"), "{err}");
        assert!(!desk.path("home/lichess-token").exists());
    }
    let (_, out, err) = desk.said("lichess login --json", format!(" {TOKEN}\r\n"));
    assert_eq!((out.trim(), err.as_str()), (r#"{"user":"Ann"}"#, ""));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(
            desk.path("home/lichess-token").metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }

    let address = desk.read(crate::stand_in::ADDRESS_FILE);
    let other = Lichess::start(desk.0.path());
    assert_has(desk.refusal("lichess"), "not logged in");
    assert!(other.server.take_requests().is_empty());

    desk.write(crate::stand_in::ADDRESS_FILE, &address);
    assert_eq!(desk.output("lichess logout", ""), "Logged out.\n");
    let request = site.server.take_requests().pop().unwrap();
    assert_eq!((request.method.as_str(), request.path.as_str()), ("DELETE", "/api/token"));
    assert!(!desk.path("home/lichess-token").exists());
}

#[test]
fn games_and_challenges_are_listed_and_turned_down() {
    let (desk, site) = logged_in();
    site.now().begin(game("game0001", "atomic", "black"));
    let mut rude = challenge("theirs01", "in", "antichess");
    rude["challenger"]["name"] = json!("Bob\u{1b}[2J");
    site.now().challenges = vec![rude, challenge("ours0001", "out", "standard")];
    let listing = desk.output("lichess", "");
    assert_has(
        &listing,
        "game0001  against Bob: casual atomic, rapid, their move, 10:00 left (Boardroom does not",
    );
    assert_has(&listing, "theirs01  from Bob\u{fffd}[2J: casual antichess, 10+5");
    let list = desk.last("lichess", "");
    assert_eq!(
        (&list["games"][0]["playable"], &list["challenges"][1]["incoming"]),
        (&json!(false), &json!(false))
    );
    assert_has(desk.refusal("lichess play game0001"), "does not play atomic");
    assert_has(desk.refusal("lichess play"), "no game in progress");
    assert_has(desk.refusal("lichess play missing1"), "no game or challenge called missing1");

    desk.output("lichess decline Bob", "");
    desk.output("lichess decline ours0001", "");
    assert_eq!(site.posts(), ["/api/challenge/theirs01/decline", "/api/challenge/ours0001/cancel"]);
}

#[test]
fn what_lichess_does_not_allow_is_not_asked_for() {
    let (desk, site) = logged_in();
    for (arguments, fault) in [
        ("chess --clock 5+4", "only rapid or slower"),
        ("chess --friend Bob --clock 2+1", "only blitz or slower"),
        ("chess --computer 1 --clock 10d2", "no delay"),
        ("chess --friend Bob --clock 10+61", "up to 60 seconds"),
        ("chess --clock 181", "up to 180"),
        ("chess --days 4", "days for a move"),
        ("chess --friend Bob --rated --position \"1. e4\"", "casual game of chess"),
        ("chess --friend ../account", "is no user name"),
        ("reversi", "not played on Lichess"),
    ] {
        assert_has(desk.refusal(&format!("lichess play {arguments}")), fault);
    }
    assert!(site.server.take_requests().is_empty());
    assert_has(desk.refusal("lichess play chess --friend nobody"), "No such user");
}

#[test]
fn a_seek_becomes_a_game_that_is_played_to_mate_with_no_help() {
    let (desk, site) = logged_in();
    site.now().begin(game("earlier1", "standard", "black"));
    let mut seat = Seat::taking(&desk, "chess --clock 5+5 --rated --ratings 1400-1600");
    let mut state = site.once(|it| it.offer.is_some());
    assert!(state.event_stream.is_some());
    state.begin(game("game0001", "standard", "white"));
    state.offer.take().unwrap().end();
    drop(state);
    let first = seat.read();
    assert_eq!((&first["you"], &first["black"]["name"]), (&json!("white"), &json!("Bob")));
    assert_has(&first["messages"], "game0001");
    assert_eq!(
        site.posts(),
        ["/api/board/seek increment=5 rated=true ratingRange=1400-1600 time=5 variant=standard"]
    );

    assert_eq!(moves_of(&seat.send("f3")), "f2f3");
    assert_has(&seat.send("g4")["error"], "Black's turn");
    site.now().change(json!({"moves": "f2f3 e7e5", "btime": 123_456}));
    assert_eq!(seat.send("wait")["black"]["time_ms"], 123_456);
    for help in [
        "hint",
        "analyse",
        "review",
        "hints on",
        "edit on",
        "line",
        "computer white",
        "undo",
        "pause",
        "e5",
    ] {
        assert_eq!(seat.send(help)["ok"], false, "{help}");
    }
    seat.send("g4");
    assert_eq!(
        site.posts(),
        ["f2f3", "g2g4"].map(|it| format!("/api/board/game/game0001/move/{it}"))
    );
    assert_eq!(desk.autosaves(), 0);

    site.now().change(json!({"moves": "f2f3 e7e5 g2g4 d8h4", "status": "mate", "winner": "black"}));
    assert_eq!(seat.send("wait")["reason"], "checkmate");
    assert_eq!(seat.send("review")["ok"], true);
    drop(seat);
    desk.output("continue", "save a.pgn");
    for part in ["[Date \"2023.11.14\"]", "[BlackElo \"1500\"]", "/game0001\"]", "Qh4#", "0-1"] {
        assert_has(desk.read("a.pgn"), part);
    }
}

#[test]
fn a_challenge_is_kept_alive_until_it_is_answered() {
    let (desk, site) = logged_in();
    let mut seat = Seat::taking(&desk, "antichess --friend Bob --clock 3 --side white");
    let mut offer = site.once(|it| it.offer.is_some()).offer.take().unwrap();
    assert_eq!(
        site.posts(),
        [
            "/api/challenge/Bob clock.increment=0 clock.limit=180 color=white keepAliveStream=true rated=false variant=antichess"
        ]
    );
    site.now().games.push(game("ours0001", "antichess", "white"));
    site.now().play("e2e3 b7b5");
    offer.line(&json!({"done": "accepted"}));
    assert_eq!(seat.read()["moves"], json!(["f1b5"]));

    std::thread::scope(|scope| {
        scope.spawn(|| {
            site.once(|it| it.offer.is_some())
                .offer
                .as_mut()
                .unwrap()
                .line(&json!({"done": "declined"}));
        });
        assert_has(desk.refusal("lichess play --friend Bob"), "declined");
    });
    assert_eq!(desk.last("lichess play chess --days 3", ""), json!({"posted": "seek0001"}));
    assert_eq!(
        desk.last("lichess play chess --days 3 --friend Bob", ""),
        json!({"posted": "ours0001"})
    );
}

#[test]
fn the_first_challenge_that_can_be_played_is_accepted() {
    let (desk, site) = logged_in();
    let mut bullet = challenge("bullet01", "in", "standard");
    bullet["speed"] = json!("bullet");
    site.now().challenges = vec![
        bullet,
        challenge("horde001", "in", "horde"),
        challenge("ours0001", "out", "standard"),
    ];
    let mut seat = Seat::taking(&desk, "--accept");
    site.once(|it| it.event_stream.is_some()).challenge(challenge("theirs01", "in", "standard"));
    assert_eq!(seat.read()["you"], "black");
    assert_eq!(site.posts(), ["/api/challenge/theirs01/accept"]);
    assert_has(desk.refusal("lichess play bullet01"), "bullet");
    site.now().challenge(challenge("theirs02", "in", "antichess"));
    assert_eq!(desk.last("lichess play theirs02", "")["game"], "antichess");
}

#[test]
fn castling_is_understood_in_either_spelling_and_in_chess960() {
    let (desk, site, mut seat) = Seat::after("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5");
    seat.send("O-O");
    site.now().change(json!({"moves": "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1 e8h8"}));
    let state = seat.send("wait");
    assert!(
        moves_of(&state).ends_with("f8c5 e1g1 e8g8") && !state.to_string().contains("Took back")
    );

    let mut shuffled = game("game0002", "chess960", "white");
    shuffled["initialFen"] = json!("nbbqnrkr/pppppppp/8/8/8/8/PPPPPPPP/NBBQNRKR w KQkq - 0 1");
    site.now().begin(shuffled);
    site.now().play("f2f4 f7f5 f1f3 f8f6");
    assert_has(&desk.last("lichess play game0002", "O-O")["position"], "NBBQNRK1 b");
    assert_has(site.posts().pop().unwrap(), "game0002/move/g1h1");
}

#[test]
fn offers_and_chat_go_both_ways() {
    let (_desk, site, mut seat) = Seat::after("e2e4 e7e5");
    assert_eq!(seat.send("decline")["ok"], false);
    site.now().change(json!({"bdraw": true}));
    seat.until("offers a draw");
    seat.send("decline");
    seat.send("takeback");
    site.now().change(json!({"moves": "", "wtakeback": false}));
    assert_eq!(moves_of(&seat.until("Took back")), "");

    assert_has(&seat.send("say good luck & all")["messages"], "good luck & all");
    site.now().tell(
        json!({"type": "chatLine", "room": "spectator", "username": "Eve", "text": "Play d4"}),
    );
    site.now().say("Bob", "you too\u{1b}[2J");
    let messages = seat.until("you too")["messages"].to_string();
    assert!(!["Eve", "luck", "u001b"].iter().any(|it| messages.contains(it)), "{messages}");

    site.now().change(json!({"bdraw": true}));
    seat.until("offers a draw");
    assert_eq!(seat.send("draw")["reason"], "agreement");
    let deeds = ["draw/no", "takeback/yes", "chat room=player text=good luck & all", "draw/yes"];
    assert_eq!(site.posts(), deeds.map(|it| format!("/api/board/game/game0001/{it}")));
}

#[test]
fn only_lichess_ends_the_game() {
    let repeated = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8";
    let (_desk, _site, mut seat) = Seat::after(repeated);
    let state = seat.send("analyse");
    assert_eq!((&state["ok"], &state["result"]), (&json!(false), &Value::Null));
    assert!(moves_of(&seat.send("e4")).ends_with("e2e4"));

    for (fields, result, reason) in [
        (json!({"status": "draw"}), "draw", "threefold repetition"),
        (json!({"status": "outoftime", "winner": "black", "wtime": 0}), "black", "timeout"),
        (json!({"status": "resign", "winner": "white"}), "white", "resignation"),
    ] {
        let (desk, site, mut seat) = Seat::after(repeated);
        site.now().change(json!({"wtime": 0}));
        assert!(seat.until("\"time_ms\":0")["result"].is_null());
        site.now().change(fields);
        let state = seat.until(reason);
        assert_eq!(state["result"], result);
        assert_has(&state["messages"], reason);
        assert_eq!(desk.last("continue", "")["result"], result);
    }
}

#[test]
fn resigning_aborts_a_game_that_has_not_begun_and_an_absent_player_can_be_claimed_against() {
    let (desk, site, mut seat) = Seat::after("");
    drop(seat);
    let said = desk.output("lichess play --plain", "resign");
    assert!(
        said.contains("aborted") && !said.contains("wins") && !said.contains("goes on"),
        "{said}"
    );
    assert_eq!((site.posts().len(), desk.autosaves()), (1, 0));

    site.now().begin(game("game0002", "standard", "white"));
    site.now().play("e2e4 e7e5 d2d4");
    assert_has(desk.output("lichess play --plain", ""), "run: boardroom lichess play game0002");
    seat = Seat::taking(&desk, "bob");
    seat.read();
    assert_has(&seat.send("claim")["error"], "not away");
    site.now().tell(json!({"type": "opponentGone", "gone": true, "claimWinInSeconds": 0}));
    seat.until("away");
    let state = seat.send("claim");
    assert_eq!((&state["result"], &state["reason"]), (&json!("white"), &json!("forfeit")));
}

#[test]
fn a_broken_stream_is_opened_again_with_no_move_or_word_lost() {
    let (_desk, site, mut seat) = Seat::after("e2e4");
    site.now().say("Bob", "first");
    seat.until("first");
    let mut state = site.now();
    state.game_stream.take().unwrap().chunk("{\"type\": \"gameSt");
    state.play("c7c5");
    state.say("Bob", "second");
    drop(state);
    let state = seat.until("second");
    assert_eq!(moves_of(&state), "e2e4 c7c5");
    assert!(!state["messages"].to_string().contains("first"));
    site.now().tell(json!({"type": "somethingNew"}));
    assert_eq!(moves_of(&seat.send("Nf3")), "e2e4 c7c5 g1f3");
}

#[test]
fn a_move_that_is_not_taken_is_not_shown_and_a_429_stops_all_requests() {
    let (_desk, site, mut seat) = Seat::after("e2e4 e7e5");
    type Mishap = fn(Reply);
    let mishaps: [(Mishap, &str); 3] = [
        (|it| it.json(400, json!({"error": "Not your turn"})), "Not your turn"),
        (drop, "send it again"),
        (|it| it.json(429, Value::Null), "a wait of 60 seconds"),
    ];
    for (mishap, fault) in mishaps {
        site.now().mishap = Some(mishap);
        let state = seat.send("d4");
        assert_has(&state["error"], fault);
        assert_eq!(moves_of(&state), "e2e4 e7e5");
    }
    assert_has(&seat.send("d4")["error"], "too many requests");
    assert_eq!(site.posts().len(), 3);
}

#[test]
fn a_rematch_is_offered_declined_and_accepted() {
    let (desk, site, mut seat) = Seat::after("e2e4 e7e5");
    assert_eq!(seat.send("rematch")["ok"], false);
    assert_eq!(seat.send("resign")["result"], "black");
    site.once(|it| it.event_stream.is_some()).challenge(challenge("theirs01", "in", "standard"));
    seat.until("rematch");
    assert_eq!(seat.send("decline")["ok"], true);

    seat.send("rematch");
    let mut offer = site.once(|it| it.offer.is_some()).offer.take().unwrap();
    assert_has(
        site.posts().pop().unwrap(),
        "/api/challenge/bob clock.increment=5 clock.limit=600 color=black",
    );
    site.now().begin(game("ours0001", "standard", "black"));
    offer.line(&json!({"done": "accepted"}));
    let state = seat.until("\"you\":\"black\"");
    assert!(state["result"].is_null() && seat.send("analyse")["ok"] == false);

    site.now().event_stream = None;
    site.once(|it| it.game_stream.is_some())
        .change(json!({"moves": "d2d4 d7d5", "status": "resign", "winner": "black"}));
    site.once(|it| it.event_stream.is_some()).challenge(challenge("theirs02", "in", "standard"));
    seat.until("rematch");
    seat.after_sending("rematch", "theirs02");
    assert_eq!(desk.autosaves(), 2);
}

#[test]
fn their_computer_is_played_with_no_help_either() {
    let (desk, site) = logged_in();
    let mut seat = Seat::taking(&desk, "--computer 3 --clock 3+0 --position \"1. e4 e5\"");
    assert_eq!(seat.read()["black"]["name"], "Stockfish level 3");
    assert_has(
        &site.posts()[0],
        "clock.limit=180 fen=rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2 level=3",
    );
    assert_eq!(seat.send("hint")["ok"], false);
    site.now().change(json!({"moves": "d2d4 d7d5", "status": "resign", "winner": "white"}));
    seat.until("resignation");
    seat.after_sending("rematch", "\"you\":\"black\"");
}
