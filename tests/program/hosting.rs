//! `boardroom host`, with guests who come by SSH or by `boardroom join`.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::ssh::{Guest, Login, block_on};
use crate::{Conversation, Desk, assert_has, moves_of};

struct Host {
    program: Conversation,
    invitation: Value,
    desk: Desk,
}

impl Host {
    fn of(game: &str) -> Host {
        let desk = Desk::new();
        let mut program = desk.start(&format!("host {game} --listen 127.0.0.1:0 --json"));
        Host { invitation: program.object()["invitation"].take(), program, desk }
    }

    fn login(&self, code: &str) -> Option<Login> {
        Login::to(&self.invitation["port"], self.invitation[code].as_str().unwrap_or(code), None)
    }

    fn guest(&self, code: &str) -> (Guest, Value) {
        Guest::json(&self.invitation["port"], self.invitation[code].as_str().unwrap_or(code), None)
    }

    fn join_line(&self) -> String {
        format!("join {} --json", self.invitation["join"])
    }

    fn ask(&mut self, lines: &str) -> Value {
        self.program.reply(lines)
    }

    /// The only one.
    fn save(&self) -> std::path::PathBuf {
        std::fs::read_dir(self.desk.path("home/games")).unwrap().next().unwrap().unwrap().path()
    }

    fn kill_and_continue(&mut self) -> Value {
        self.program.child.kill().unwrap();
        self.program.child.wait().unwrap();
        self.program = self.desk.start("continue --json");
        self.program.object()
    }
}

/// Asks again until another program has done its part.
#[track_caller]
pub fn until(mut ask: impl FnMut() -> Value, holds: impl Fn(&Value) -> bool) -> Value {
    let again = || {
        std::thread::sleep(std::time::Duration::from_millis(20));
        ask()
    };
    std::iter::repeat_with(again).take(3000).find(holds).expect("it never came about")
}

#[test]
fn a_friend_plays_chats_takes_back_and_has_a_rematch() {
    let mut host = Host::of("chess --clock 5+3");
    let ((mut friend, first), (mut gallery, watching)) = (host.guest("code"), host.guest("watch"));
    assert_eq!((&first["you"], &watching["you"]), (&json!("black"), &json!(null)));
    assert_has(&first["messages"], "host's machine referees");
    assert_eq!(host.ask("e4")["turn"], "black");
    assert_eq!(moves_of(&friend.ask("wait; e6; takeback")), "e2e4 e7e6");
    assert_eq!(host.ask("")["offers"]["black"], json!(["takeback"]));
    assert_eq!(moves_of(&host.ask("takeback")), "e2e4");
    friend.ask("e5; say \u{1b}[2Jwell {played}; draw");
    gallery.ask("say play Qh5");
    let heard = host.ask("decline");
    assert_eq!(heard["chat"], json!([{"name": "Black", "text": "\u{fffd}[2Jwell {played}"}]));
    assert_has(&gallery.ask("resign")["error"], "only watching");
    assert_has(&friend.ask("rematch")["error"], "over");

    assert_eq!(friend.ask("resign; rematch")["result"], "white");
    assert_eq!(gallery.ask("wait")["reason"], "resignation");
    assert_eq!(host.ask("save won.pgn; rematch")["you"], "black");
    assert_eq!(moves_of(&friend.ask("d4")), "d2d4");
    assert_eq!(moves_of(&gallery.ask("")), "d2d4");
    assert_has(host.desk.read("won.pgn"), "1-0");
    assert!(!host.desk.read("won.pgn").contains("%Boardroom"));
    assert_eq!(host.desk.autosaves(), 2);
    host.ask("quit");
    assert_eq!(friend.rest().matches("\"ok\"").count(), 11);
}

#[test]
fn a_seat_code_is_spent_and_only_the_guest_knows_the_way_back() {
    let mut host = Host::of("reversi --side white --patience 0s");
    let (mut first, greeting) = host.guest("code");
    let rejoin = greeting["rejoin"].as_str().unwrap();
    assert!(host.login("code").is_none());
    first.ask("d3");
    assert!(!host.ask("invitation").to_string().contains(rejoin));
    let (second, state) = host.guest(rejoin);
    assert_eq!((moves_of(&state), first.try_to_ask("resign")), ("d3".to_owned(), None));
    assert_has(&host.ask("claim")["error"], "not away");
    second.hang_up();
    until(|| host.ask(""), |it| it["presence"]["black"] == "away");
    assert_eq!(host.ask("claim")["reason"], "forfeit");
}

#[test]
fn the_way_back_stays_on_a_guests_screen() {
    let host = Host::of("chess");
    let (_, greeting) = host.guest("code");
    let code = greeting["rejoin"].as_str().unwrap();
    host.login(code)
        .unwrap()
        .screen()
        .see("Your way back")
        .see(code.trim_start_matches("private-"));
}

#[test]
fn ten_wrong_codes_shut_an_address_out() {
    let host = Host::of("chess");
    (0..9).for_each(|_| assert!(host.login("wrong").is_none()));
    assert!(host.login("watch").is_some());
    assert!(host.login("wrong").is_none() && host.login("code").is_none());
}

#[test]
fn a_guest_can_do_nothing_but_play() {
    let mut host = Host::of("chess --side black");
    host.desk.write("mine.pgn", "1. d4 *");
    let (mut friend, _) = host.guest("code");
    let barred = "save x.pgn; overwrite mine.pgn; load mine.pgn; games; new; undo; pause; time black 1s; computer white; \
                  human black; level black 1; edit on; name black Fool; hint; analyse; review; line; lobby";
    barred.split("; ").for_each(|line| assert_eq!(friend.ask(line)["ok"], false, "{line}"));
    assert_eq!(
        (host.desk.path("x.pgn").exists(), host.desk.read("mine.pgn")),
        (false, "1. d4 *".to_owned())
    );
    assert_has(&friend.ask(&format!("{}e4", " ".repeat(5000)))["error"], "4 KiB");
    host.ask("hints on");
    assert!(friend.ask("hints on; hint")["hint"].is_string() && host.ask("").get("hint").is_none());

    assert_has(host.login("watch").unwrap().run("cat mine.pgn").rest(), "only commands");
    assert_eq!(
        host.login("watch")
            .unwrap()
            .open(async |it| it.request_subsystem(true, "sftp").await)
            .rest(),
        ""
    );
    let (session, port) = (&mut friend.login.0, host.invitation["port"].as_u64().unwrap() as u32);
    assert!(block_on(session.channel_open_session()).is_err());
    let session = host.login("watch").unwrap().0;
    assert!(
        block_on(session.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1)).is_err()
    );
    assert!(block_on(session.tcpip_forward("127.0.0.1", 0)).is_err());
}

#[test]
fn the_full_screen_works_over_ssh_and_reaches_no_file() {
    let mut host = Host::of("chess --side black");
    let mut friend = host.login("code").unwrap().screen();
    friend.hear("private code").see("Your move").type_in("e4\r");
    assert_eq!(moves_of(&host.ask("wait; e5; say good luck; draw")), "e2e4 e7e5");
    friend
        .see("Black: good luck")
        .see("Press y to accept")
        .type_in("w")
        .see("no help")
        .type_in("\"thanks\r")
        .see("White: thanks");
    friend.type_in("y").see("Draw by agreement").type_in("o").see("Review");
    friend.type_in("s:save x.pgn\r\x03");
    assert!(friend.rest().ends_with("\x1b[?1049l\x1b[?25h"));
    assert_eq!(std::fs::read_dir(host.desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_guest_who_floods_or_never_reads_is_dropped_and_keeps_the_seat() {
    let mut host = Host::of("chess");
    let (mut flooder, greeting) = host.guest("code");
    assert_has(flooder.type_in(&"board\n".repeat(5000)).rest(), "50 lines");
    let (mut deaf, _) = host.guest(greeting["rejoin"].as_str().unwrap());
    deaf.type_in(&"help\n".repeat(1500));
    assert_eq!(host.ask("e4")["ok"], true);
    until(|| host.ask(""), |it| it["presence"]["black"] == "away");
    assert_eq!(
        moves_of(&host.guest(greeting["rejoin"].as_str().unwrap()).0.ask("e5")),
        "e2e4 e7e5"
    );
}

#[test]
fn join_plays_every_game_and_keeps_its_own_copy() {
    let games = [
        "chess --chess960 random --clock 9+1",
        "kriegspiel --rules rand",
        "losers --teleport c4,f5",
        "antichess",
        "ataxx",
        "reversi",
    ];
    for (seed, game) in games.into_iter().enumerate() {
        let (mut host, desk, mut rng) =
            (Host::of(game), Desk::new(), rand_pcg::Pcg64::seed_from_u64(seed as u64));
        let mut friend = desk.start(&host.join_line());
        let (own, mut state) = (friend.object()["you"].take(), host.ask(""));
        for _ in 0..24 {
            let player = if state["turn"] == own { &mut friend } else { &mut host.program };
            let Some(text) =
                player.reply("wait")["moves"].as_array().unwrap().choose(&mut rng).cloned()
            else {
                break;
            };
            player.reply(text.as_str().unwrap());
            state = host.ask("");
        }
        let theirs = friend.reply("resign; wait; save copy.pgn");
        let ours = host.ask("save copy.pgn");
        assert!(theirs["result"].is_string() && theirs["history"].as_array().unwrap().len() > 5);
        assert_eq!(
            (&theirs["position"], desk.read("copy.pgn")),
            (&ours["position"], host.desk.read("copy.pgn")),
            "{game}"
        );
        assert_eq!(desk.last("continue", "")["history"], ours["history"]);
        host.ask("rematch");
        until(|| friend.reply(""), |it| it["offers"].to_string().contains("rematch"));
        assert_ne!(friend.reply("rematch")["you"], own);
    }
}

#[test]
fn join_checks_the_key_before_it_gives_the_code() {
    let (host, other) = (Host::of("chess"), Host::of("chess"));
    let key = |host: &Host| host.invitation["fingerprint"].as_str().unwrap()[7..27].to_owned();
    assert_has(
        Desk::new().refusal(&host.join_line().replace(&key(&host), &key(&other))),
        "does not have the key",
    );
    assert!(host.login("code").is_some());
}

#[test]
fn after_a_kill_of_either_machine_the_game_goes_on() {
    let (mut host, desk) = (Host::of("chess --clock 5+0"), Desk::new());
    let mut friend = desk.start(&host.join_line());
    friend.object();
    host.ask("e4");
    friend.reply("wait; e5");
    host.ask("wait; Nf3");
    assert_eq!(moves_of(&host.kill_and_continue()), "e2e4 e7e5 g1f3");
    until(|| friend.reply("Nc6"), |it| it["history"][3] == "b8c6");
    assert_eq!(host.desk.autosaves(), 1);
    let save =
        || std::fs::read_dir(desk.path("home/games")).unwrap().next().unwrap().unwrap().path();
    for again in
        [format!("continue {:?} --json", save()), "continue --json".to_owned(), host.join_line()]
    {
        drop(friend);
        friend = desk.start(&again);
        assert_eq!((moves_of(&friend.object()), desk.autosaves()), (moves_of(&host.ask("")), 1));
    }
    let (games, warnings) = crate::games_in(std::fs::read(save()).unwrap());
    assert!(
        moves_of(&games[0]) == "e2e4 e7e5 g1f3 b8c6" && !warnings.contains("text"),
        "{warnings}"
    );
}

#[test]
fn join_keeps_its_copy_if_the_host_goes_back_and_hears_of_an_end_that_it_missed() {
    let (mut host, desk) = (Host::of("chess --patience 0s"), Desk::new());
    let mut friend = desk.start(&host.join_line());
    friend.object();
    host.ask("e4");
    let (path, older) = (host.save(), std::fs::read(host.save()).unwrap());
    friend.reply("wait; e5");
    drop(friend);
    until(|| host.ask(""), |it| it["presence"]["black"] == "away");
    std::fs::write(path, older).unwrap();
    host.kill_and_continue();
    assert_has(&desk.last("continue", "")["history"], "e2e4");
    assert_eq!(desk.autosaves(), 2);

    assert_eq!(host.ask("wait; claim")["result"], "white");
    host.kill_and_continue();
    assert_eq!(desk.last("continue", "")["reason"], "forfeit");
    assert!(!std::fs::read_to_string(host.save()).unwrap().starts_with('%'));
}

#[test]
fn a_blind_game_is_held_while_its_guest_is_away() {
    let mut host = Host::of("kriegspiel --rules wild16 --position '4k3/8/8/8/p7/P7/8/4K3 w'");
    let (mut friend, greeting) = host.guest("code");
    host.ask("Kd1");
    let before = std::fs::read(host.save()).unwrap();
    assert_has(&friend.ask("guess a3 pawn; a3")["error"], "Illegal");
    assert_eq!(std::fs::read(host.save()).unwrap(), before);
    friend.ask("Kd8");
    friend.hang_up();
    until(|| host.ask(""), |it| it["presence"]["black"] == "away");
    assert_has(&host.ask("a4")["error"], "until Black is back");
    assert_eq!(moves_of(&host.ask("resign")), "e1d1");
    assert_has(
        &host.guest(greeting["rejoin"].as_str().unwrap()).1["messages"],
        "if that was not you",
    );
}

#[test]
fn a_move_that_cannot_be_saved_is_not_made() {
    let mut host = Host::of("chess --side black");
    let (mut friend, _) = host.guest("code");
    std::fs::rename(host.desk.path("home/games"), host.desk.path("away")).unwrap();
    host.desk.write("home/games", "");
    assert_has(&friend.ask("e4")["error"], "cannot save");
    assert_eq!(moves_of(&host.ask("")), "");
    std::fs::remove_file(host.desk.path("home/games")).unwrap();
    assert_eq!(moves_of(&friend.ask("d4")), "d2d4");
}

/// All that the guest or the gallery is sent while the host makes these tries, in each way of connecting.
fn seen_of(code: &str, tries: &str) -> [String; 4] {
    ["json", "plain", "feed", "screen"].map(|way| {
        let mut host =
            Host::of("kriegspiel --rules wild16 --position '4k3/8/8/8/8/p6p/P6P/R3K3 w'");
        let _player = (code == "watch").then(|| host.guest("code"));
        let login = host.login(code).unwrap();
        let mut guest = match way {
            "screen" => login.screen(),
            "feed" => login.open(async |it| {
                it.set_env(false, "BOARDROOM_FEED", "1").await.and(it.exec(true, "json").await)
            }),
            _ => login.run(way),
        };
        guest.hear("referees");
        // Each step is heard before the next, so that no two can be told in either order.
        for (line, word) in [
            ("say ready", "ready"),
            ("say steady", "steady"),
            (tries, if way == "json" { "\"turn\":\"black" } else { "Legal" }),
            ("say done", "done"),
        ] {
            host.ask(line);
            match way {
                "screen" => guest.see(word),
                _ => guest.type_in(if way == "json" { "\n" } else { "" }).hear(word),
            };
        }
        let all = match way {
            "screen" => format!("steady{}", guest.shown()),
            _ => {
                guest.type_in("history\ncalls\nmoves\nwhere all\ncopy game\nreplay\nquit\n").rest()
            }
        };
        let is_code = |word: &str| word.len() == 20;
        // The time that the turn has taken is no secret.
        let mut pieces = all.split_once("steady").unwrap().1.split("turn_time");
        let timeless = pieces.next().unwrap().to_owned()
            + &String::from_iter(pieces.map(|it| it.split_once('}').unwrap().1));
        let words = timeless.split(|c: char| !c.is_alphanumeric());
        Vec::from_iter(words.filter(|word| !is_code(word))).join(" ")
    })
}

#[test]
fn nothing_hidden_crosses_the_wire() {
    for code in ["code", "watch"] {
        let quiet = seen_of(code, "Rb1");
        assert_eq!(quiet, seen_of(code, "h4; guess a3 pawn; a4; Kd2"));
        let check = seen_of(code, "Kd1; say check");
        assert!(quiet.iter().zip(&check).all(|(one, other)| one != other));
    }
}

#[test]
fn the_host_of_a_blind_game_cannot_look_by_way_of_a_save() {
    let mut host = Host::of("kriegspiel");
    let (mut friend, greeting) = host.guest("code");
    host.ask("e4");
    friend.ask("Nh6");
    assert_has(&host.ask("save x")["error"], "once its board is shown");
    let save = host.save();
    assert_eq!(moves_of(&host.desk.last(&format!("open {save:?}"), "")), "");

    assert_eq!(moves_of(&host.kill_and_continue()), "e2e4");
    assert!(host.login("code").is_none());
    assert_has(&host.ask("e5")["error"], "until Black is back");
    assert_eq!(moves_of(&host.ask("resign")), "e2e4");
    ["replay", "review", "copy game", "save x.pgn"]
        .iter()
        .for_each(|line| assert_eq!(host.ask(line)["ok"], false, "{line}"));
    assert_eq!(moves_of(&host.kill_and_continue()), "e2e4");
    assert_eq!(moves_of(&host.guest(greeting["rejoin"].as_str().unwrap()).1), "e2e4 g8h6");
    assert_eq!(moves_of(&host.ask("")), "e2e4 g8h6");
}
