use std::time::Duration;

use super::{Options, seats, table, timed};
use crate::record::TimeControl;

fn people(clock: &str) -> Options {
    timed(seats("human", "human"), clock)
}

#[test]
fn controls_are_read_in_each_form() {
    for (text, tag) in [("5+3", "300+3"), ("5d3", "300d3"), ("2s+20ms", "2+0.02"), ("0.5", "30")] {
        let control: TimeControl = text.parse().unwrap();
        assert_eq!((control.tag().as_str(), TimeControl::from_tag(tag)), (tag, Ok(control)));
    }
    for text in ["", "0+3", "5+", "5+3+1", "5d3+1", "-1", "fast"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn a_clock_runs_from_the_second_move_and_earns_its_increment() {
    table("chess", "", &people("1+2")).run(
        "+ 10m; > e4; + 10m; > e5; = white/time_ms 60000; = black/time_ms 60000
        + 5s; = white/time_ms 55000; = black/time_ms 60000
        > d4; = white/time_ms 57000; + 1500ms; = black/time_ms 58500
        > clock; < White has 0:57, Black has 0:58",
    );
}

#[test]
fn a_delay_passes_before_the_clock_goes_down() {
    let mut game = table("chess", "", &people("1d3"));
    game.run("> e4; > e5; + 2s; = white/time_ms 60000; > d4; + 5s; = black/time_ms 58000");
    assert_eq!(game.table.deadline(), Some(Duration::from_secs(65)));
}

#[test]
fn a_flag_falls_unprompted_and_undo_gives_the_time_back() {
    table("ataxx", "", &people("10s")).run(
        "> g2; > a2; + 3s; > g3; + 9999ms; = result null
        + 1ms; < Black wins by timeout; = white/time_ms 0; reload
        > undo; = result null; = white/time_ms 10000; = black/time_ms 7000
        > undo; = black/time_ms 10000",
    );
}

#[test]
fn the_flag_is_checked_before_a_late_move() {
    let mut game = table("chess", "", &people("1s"));
    game.run("> e4; > e5").now += Duration::from_secs(2);
    assert!(game.enter("d4").is_err());
    game.run("= result black; = history e2e4 e7e5");
}

#[test]
fn a_flag_is_a_draw_if_the_opponent_could_never_mate() {
    table("chess", "8/8/3rk3/8/8/2K5/8/8 b", &people("1s"))
        .run("> Ke7; > Kc4; + 1s; = result draw");
    table("chess", "8/8/8/4k3/4p3/4N3/4K3/8 b", &people("1s"))
        .run("> Ke6; > Kd2; + 1s; = result white");
    table("losers", "8/8/3rk3/8/8/2K5/P7/8 b", &people("1s"))
        .run("> Ke7; > Kc4; + 1s; = result white");
}

#[test]
fn a_pause_and_a_hint_stop_the_clocks() {
    let mut game = table("chess", "", &people("1"));
    game.run("> e4; > e5; + 1250ms; > pause; + 1h; = white/time_ms 58750; reload");
    assert_eq!(game.table.deadline(), None);
    game.run(
        "> unpause; + 750ms; > hint; + 1h; @ Nf3; < Hint: Nf3; = white/time_ms 58000
        = history e2e4 e7e5; + 1s; = white/time_ms 57000",
    );
}

#[test]
fn a_side_can_be_retimed_at_any_point() {
    table("chess", "", &seats("human", "human")).run(
        "= white/time_ms null; > e4; > e5; + 1h; > time white 90s; = undo_count 2; + 10s; > d4
        = white/time_ms 80000; = black/time_ms null; > time black 5:00; > d5; reload
        > undo 2; = white/time_ms 90000; > time white off; = redo_count 2; reload
        > redo; = white/time_ms 80000; = black/time_ms 300000
        ! time white 0 => needs some time; ! time white 5 => give the time a unit
        ! time white soon => not a time; ! time red 5 => not a side",
    );
}

#[test]
fn the_computer_is_told_its_clock_and_can_lose_on_it() {
    let mut game = table("chess", "", &timed(Options::default(), "1+2"));
    let clock = game.run("> e4; @ e5; > d4").table.job().unwrap().limits.clock.unwrap();
    assert_eq!((clock.remaining.as_secs(), clock.bonus.as_secs()), (60, 2));
    game.run("+ 1m; = result white; = job false; reload; > undo; = history e2e4 e7e5");
}

#[test]
fn a_change_of_teleports_does_not_restart_the_delay() {
    table("antichess", "", &people("1d3"))
        .run("> e3; > e6; + 2s; > teleport a4 h5; + 2s; > teleport off; = white/time_ms 59000");
}

#[test]
fn a_blind_players_clock_waits_until_they_are_let_in() {
    use crate::rules::Side::{Black, White};
    let mut game = table("kriegspiel", "", &people("6s"));
    for (side, script) in [(White, "> e4"), (Black, "> e5"), (White, "> d3; + 7s")] {
        game.table.admit(Some(side));
        game.run(script);
    }
    game.table.admit(None);
    game.run("+ 7s; = black/time_ms 6000");
    game.table.admit(Some(Black));
    game.run("+ 2s; = black/time_ms 4000");
}
