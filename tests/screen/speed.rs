//! Measurements, which a busy machine would spoil: `cargo test --release --test screen --
//! --ignored --nocapture --test-threads 1`.

use std::time::{Duration, Instant};

use crate::pictures::{KITTY, XTERM};
use crate::terminal::*;

const LARGE: Launch = Launch { size: (160, 50), ..USUAL };

#[test]
#[ignore = "a measurement"]
fn a_key_shows_within_a_frame_while_level_five_thinks() {
    let mut late = Vec::new();
    for (drawing, answers, limit) in
        [("text", USUAL.answers, 10), ("kitty", KITTY, 30), ("sixel", XTERM, 30)]
    {
        println!("In {drawing}:");
        // The frames of an animation would be taken for answers.
        let home = with_settings("animation = false");
        let slowest = slowest_key(Launch { answers, home: Some(home.path()), ..LARGE });
        late.extend((slowest > Duration::from_millis(limit)).then_some(drawing));
    }
    assert!(late.is_empty(), "{late:?}");
}

/// At the 99th percentile.
fn slowest_key(launch: Launch) -> Duration {
    let mut slowest = Duration::ZERO;
    for (what, keys) in
        [("cursor", [LEFT, RIGHT]), ("flip", ["v", "v"]), ("undo, redo", ["u", "r"])]
    {
        let mut game = launch.run("play chess --black 5 --move-time 1h");
        game.keys("a3\r").see("Black is thinking");

        let mut times: Vec<Duration> = (0..500)
            .map(|index| {
                std::thread::sleep(Duration::from_millis(10));
                let before = game.catch_up().frames;
                let start = Instant::now();
                game.keys(keys[index % 2]).until("a change", |it| it.frames > before);
                start.elapsed()
            })
            .collect();
        times.sort();
        println!(
            "{what}: median {:.1?}, 99% {:.1?}, worst {:.1?}",
            times[250], times[494], times[499]
        );
        slowest = slowest.max(times[494]);
    }
    slowest
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "a measurement"]
fn an_idle_screen_uses_under_a_hundredth_of_a_core() {
    const WATCH: Duration = Duration::from_secs(10);
    for (what, clock) in
        [("no clock", ""), ("a running clock", "--clock 5d3"), ("tenths", "--clock 19s+0")]
    {
        // A board is not idle until its animation is over.
        let home = with_settings("animation = false");
        let mut game = Launch { home: Some(home.path()), ..LARGE }
            .run(&format!("play chess --black human {clock}"));
        let tasks = format!("/proc/{}/task", game.keys("e4\re5\r").see("e7 to e5").pid());
        let nanoseconds = || -> f64 {
            let threads = std::fs::read_dir(&tasks).unwrap().flatten();
            let lines =
                threads.map(|it| std::fs::read_to_string(it.path().join("schedstat")).unwrap());
            lines.map(|line| line.split(' ').next().unwrap().parse::<f64>().unwrap()).sum()
        };
        let before = nanoseconds();
        std::thread::sleep(WATCH);
        let percent = 100.0 * (nanoseconds() - before) / WATCH.as_nanos() as f64;
        println!("{what}: {percent:.3}% of a core");
        assert!(before > 0.0 && percent < 1.0);
    }
}
