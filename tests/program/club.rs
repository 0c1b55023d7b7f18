//! `boardroom serve`. `BOARDROOM_KILLS` asks for more kills.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::hosting::until;
use crate::ssh::{Guest, Login, key};
use crate::{Conversation, Desk, assert_has, moves_of};

pub fn serve(desk: &Desk, options: &str) -> (Conversation, Value) {
    let mut program = desk.start(&format!("serve --listen 127.0.0.1:0 --json {options}"));
    let notice = program.object();
    (program, notice)
}

#[test]
fn members_seek_accept_watch_and_go_back_to_the_lobby() {
    let desk = Desk::new();
    let (_server, club) = serve(&desk, "--open");
    let [(mut ann, _), (mut bob, _), (mut other, greeting)] = [("ann", 1), ("bob", 2), ("Ann", 3)]
        .map(|(name, key)| Guest::json(&club["port"], name, Some(key)));
    assert!(greeting["name"].as_str().unwrap().starts_with("Ann-"));
    for line in [
        "name BOB",
        "name \u{1b}[2J",
        "wait",
        "accept 1",
        "watch 1",
        "seek go",
        "seek chess --black uci:sh",
        "play chess --level uci:sh",
        "seek chess --position x",
    ] {
        assert_eq!(other.ask(line)["ok"], false, "{line}");
    }
    assert_eq!(ann.ask("seek ataxx; seek chess --clock 5+3 --side black")["seek"], 2);
    assert_has(&ann.ask("accept 2")["error"], "your own");
    assert_eq!(
        bob.ask("seeks")["seeks"],
        json!([{"number": 2, "name": "ann", "game": "chess", "clock": "5+3", "side": "black", "options": {}, "has_own_position": false}])
    );
    assert_eq!(bob.ask("accept 2; f3")["black"]["name"], "ann");
    assert_eq!(moves_of(&ann.ask("wait; e5")), "f2f3 e7e5");
    assert_eq!(other.ask("tables")["tables"][0]["white"], "bob");
    assert_eq!(moves_of(&other.ask("watch 1")), "f2f3 e7e5");
    ["lobby", "name white ann", "hint"]
        .iter()
        .for_each(|line| assert_eq!(bob.ask(line)["ok"], false, "{line}"));

    // Her key, under any name, leads back to her seat.
    ann.hang_up();
    bob.ask("g4");
    let (mut ann, _) = Guest::json(&club["port"], "root", Some(1));
    assert_eq!(ann.ask("Qh4")["result"], "black");
    assert_has(&ann.ask("review")["error"], "copy game");
    assert_eq!(other.ask("wait; lobby")["lobby"], true);
    assert_eq!(bob.ask("seek reversi")["seek"], 3);
    assert_has(&ann.ask("rematch")["error"], "lobby");
    ann.ask("lobby");
    until(|| other.ask("tables"), |it| it["tables"] == json!([]));
    bob.hang_up();
    until(|| other.ask("seeks"), |it| it["seeks"] == json!([]));
}

#[test]
fn the_computer_plays_as_many_games_as_it_is_allowed() {
    let desk = Desk::new();
    let (_server, club) = serve(&desk, "--open --max-computers 1");
    let [mut ann, mut bob] =
        [("ann", 1), ("bob", 2)].map(|(name, key)| Guest::json(&club["port"], name, Some(key)).0);
    assert_eq!(ann.ask("play chess --level 1 white; e4")["history"].as_array().unwrap().len(), 2);
    assert!(ann.ask("hint")["hint"].is_string());
    assert_eq!(moves_of(&ann.ask("takeback")), "");
    assert_has(&bob.ask("play kriegspiel")["error"], "all the games");
    assert_eq!(ann.ask("resign; rematch")["history"].as_array().unwrap().len(), 1);
    ann.ask("resign");
    let state = until(|| bob.ask("play kriegspiel black"), |it| it["ok"] == true);
    assert_eq!((&state["turn"], moves_of(&state)), (&json!("black"), String::new()));
}

#[test]
fn a_guest_may_ask_for_a_rated_opponent_but_never_for_an_outside_one() {
    let desk = Desk::new();
    let (_server, club) = serve(&desk, "--open");
    let mut ann = Guest::json(&club["port"], "ann", Some(1)).0;
    assert_has(&ann.ask("play chess --level uci:sh")["error"], "level");
    assert_has(&ann.ask("play kriegspiel --level elo:900")["error"], "level");
    let state = ann.ask("play chess --level elo:900 white; e4");
    assert_eq!(state["black"]["name"], "Elo 900");
    assert_eq!(state["history"].as_array().unwrap().len(), 2);
}

#[test]
fn the_door_takes_the_code_or_the_listed_keys() {
    let desk = Desk::new();
    let (server, club) = serve(&desk, "");
    let code = club["code"].as_str().unwrap();
    assert!(Login::to(&club["port"], "ann", Some(1)).is_none());
    let (mut keyless, greeting) = Guest::json(&club["port"], code, None);
    let private = greeting["rejoin"].as_str().unwrap();
    assert!(Login::to(&club["port"], private, None).is_some());
    assert!(Login::to(&club["port"], &private.replacen('-', "-a", 1), None).is_none());
    keyless.ask("name Zoë; play ataxx --side black; f2");
    assert_has(desk.refusal("serve --listen 127.0.0.1:0"), "another server");
    drop(server);
    let (server, again) = serve(&desk, "");
    assert_eq!((&again["code"], &again["fingerprint"]), (&club["code"], &club["fingerprint"]));
    let (_, state) = Guest::json(&again["port"], greeting["rejoin"].as_str().unwrap(), None);
    assert_eq!((&state["black"]["name"], &state["history"][0]), (&json!("Zoë"), &json!("f2")));
    drop(server);

    let line = |number| key(number).public_key().to_openssh().unwrap();
    desk.write("keys", &format!("from=\"10.0.0.1\" {}", line(1)));
    assert_has(desk.refusal("serve --listen 127.0.0.1:0 --keys keys"), "line 1 ");
    desk.write("keys", &format!("\u{feff}# members\r\n\r\n  {}\tann at home\r\n", line(1)));
    let (_server, club) = serve(&desk, "--keys keys");
    let is_let_in = |user, key| Login::to(&club["port"], user, key).is_some();
    assert_eq!(
        [is_let_in("ann", Some(1)), is_let_in("ann", Some(2)), is_let_in(code, None)],
        [true, false, false]
    );
    desk.write("keys", &line(2));
    assert_eq!([is_let_in("ann", Some(1)), is_let_in("bob", Some(2))], [false, true]);
}

#[test]
fn the_lobby_has_a_full_screen_and_plain_lines() {
    let desk = Desk::new();
    let (_server, club) = serve(&desk, "--open");
    let mut ann = Login::to(&club["port"], "ann", Some(1)).unwrap().screen();
    let mut bob = Login::to(&club["port"], "bob", Some(2)).unwrap().run("plain");
    ann.see("you are ann")
        .type_in("\r")
        .see("anyone here")
        .type_in("+")
        .see("analyse")
        .type_in("e")
        .see("guest cannot");
    ann.type_in("\x1b").see("anyone here").type_in("\r").see("Withdraw your seek");
    bob.hear("ann would play chess").type_in("accept 1\nwait\nresign\n").hear("You play Black");
    ann.see("Your move")
        .type_in("e4\r")
        .see("White wins")
        .type_in(":lobby\r")
        .see("Watch ann against bob");
    bob.type_in("seek reversi\n");
    ann.see("Play bob").type_in("j\r").see("Reversi");
    bob.hear("Reversi.");
}

#[test]
fn a_connection_that_stalls_is_dropped_and_one_too_many_is_refused() {
    use std::io::{BufRead, BufReader, Read};
    let desk = Desk::new();
    let connect = |club: &Value| {
        BufReader::new(std::net::TcpStream::connect(format!("127.0.0.1:{}", club["port"])).unwrap())
    };
    let (server, club) = serve(&desk, "--open --max-pending 1 --login-time 10m");
    let mut sockets = [connect(&club), connect(&club)];
    let lines = sockets.each_mut().map(|it| it.lines().next().unwrap().unwrap());
    assert_eq!(lines, ["SSH-2.0-Boardroom", "Too many are connecting at once."]);
    drop(server);
    let (_server, club) = serve(&desk, "--login-time 50ms");
    assert!(connect(&club).read_to_end(&mut Vec::new()).unwrap() < 100);
}

/// Plays one pair's games until the server goes, and gives the moves that were confirmed in the last of them.
fn play_until_killed(mut players: [Guest; 2], seed: u64, mut confirmed: String) -> String {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(seed);
    (0..).try_for_each(|turn: usize| {
        let player = &mut players[turn % 2];
        let state = player.try_to_ask("")?;
        let text =
            state["moves"].as_array()?.choose(&mut rng).filter(|_| state["turn"] == state["you"]);
        if state["result"].is_string() {
            confirmed.clear();
            player.try_to_ask("rematch")?;
        } else if let Some(text) = text {
            confirmed = moves_of(&player.try_to_ask(text.as_str()?)?);
        }
        Some(())
    });
    confirmed
}

#[test]
fn kills_of_a_busy_server_lose_no_confirmed_move() {
    const PAIRS: u8 = 8;
    let kills = std::env::var("BOARDROOM_KILLS").map_or(3, |it| it.parse().unwrap());
    let (desk, mut rng, mut confirmed) =
        (Desk::new(), rand_pcg::Pcg64::seed_from_u64(0), vec![String::new(); PAIRS.into()]);
    let mut checked = 0;
    for round in 0..=kills {
        let (server, club) = serve(&desk, "--open");
        let pairs = (0..PAIRS).zip(confirmed).map(|(pair, confirmed)| {
            let [(mut one, state), (mut other, _)] = [2 * pair, 2 * pair + 1]
                .map(|key| Guest::json(&club["port"], &format!("p{key}"), Some(key)));
            if round == 0 {
                let seek = one.ask(&format!(
                    "seek {}",
                    ["chess 30+5", "ataxx", "reversi", "antichess"][usize::from(pair % 4)]
                ));
                other.ask(&format!("accept {}", seek["seek"]));
            } else {
                assert!(
                    moves_of(&state).starts_with(&confirmed),
                    "{} lacks {confirmed}",
                    moves_of(&state)
                );
                checked += confirmed.split_whitespace().count();
            }
            ([one, other], confirmed)
        });
        let seeds = Vec::from_iter(pairs.map(|it| (it, rng.random())));
        let threads = Vec::from_iter(seeds.into_iter().map(|((pair, confirmed), seed)| {
            std::thread::spawn(move || play_until_killed(pair, seed, confirmed))
        }));
        std::thread::sleep(std::time::Duration::from_millis(rng.random_range(100..900)));
        drop(server);
        confirmed = threads.into_iter().map(|it| it.join().unwrap()).collect();
    }
    println!("{checked} confirmed moves were found after {kills} kills");
    assert!(checked > 0);
}

#[test]
fn the_board_stays_off_from_the_lobby_through_every_game() {
    let desk = Desk::new();
    let (_server, club) = serve(&desk, "--open");
    let mut ann = Login::to(&club["port"], "ann", Some(1)).unwrap().run("plain");
    ann.type_in("board off\nplay chess --side white\nresign\nlobby\n");
    ann.type_in("play ataxx --side black\nboard\nresign\nquit\n");
    let heard = ann.hear("stones are on").rest();
    assert!(heard.contains("The board is off") && !heard.contains("a  b  c"), "{heard}");
}
