//! A game on a stand-in for Lichess, in the full screen.

use serde_json::json;

use crate::lichess_site::{Lichess, TOKEN, game};
use crate::stand_in::ADDRESS_FILE;
use crate::terminal::{Launch, USUAL};

#[test]
fn the_token_is_typed_unseen_and_no_key_gives_help_until_the_end() {
    let home = tempfile::tempdir().unwrap();
    let site = Lichess::start(home.path());
    let address = std::fs::read_to_string(home.path().join(ADDRESS_FILE)).unwrap();
    std::fs::write(home.path().join("settings.toml"), "evaluation_bar = true\n").unwrap();
    let environment = [("BOARDROOM_LICHESS_URL", address.as_str())];
    let launch = Launch { home: Some(home.path()), environment: &environment, ..USUAL };
    let mut login = launch.spawn("lichess login");
    login.see("Paste it here").await_no_echo().keys(&format!("{TOKEN}\r")).see("Logged in as Ann");
    assert!(!String::from_utf8_lossy(&login.raw).contains(TOKEN));

    site.now().begin(game("game0001", "standard", "white"));
    let mut screen = launch.run("lichess play");
    screen.see("Bob").see("10:00").see_no("hint").see_no("analyse");
    for key in ["i", "x", "w"] {
        screen.keys(":board\r").see_no("forbids").keys(key).see("forbids");
    }
    screen.click("e2 e4");
    site.once(|it| it.games[0]["state"]["moves"] == "e2e4").play("e7e5");
    site.now().say("Bob", "Hello there");
    site.now().change(json!({"bdraw": true}));
    screen.see("Hello there").see("offers a draw").keys("y").see("Draw by agreement").see("review");
}
