//! The list of an account's games and challenges.

use serde_json::{Value, json};

use crate::record::clock_face;
use crate::rules::Refusal;
use crate::sites::lichess::Account;
use crate::sites::lichess::wire::{Challenge, Key, Ongoing};
use crate::text::printable;

/// In sentences, and as JSON.
pub fn overview(account: &Account) -> Result<(String, Value), Refusal> {
    let (games, challenges) = (account.games()?, account.challenges()?);
    let games = Vec::from_iter(games.iter().map(game_row));
    let challenges = challenges.incoming.iter().chain(&challenges.outgoing);
    let challenges = Vec::from_iter(challenges.map(|it| challenge_row(it, account.is_for_me(it))));
    let mut lines = vec![format!("Logged in as {}.", account.profile.username)];
    lines.push(
        if games.is_empty() { "No game is in progress." } else { "Games in progress:" }.to_owned(),
    );
    lines.extend(games.iter().map(|row| format!("  {}", printable(&row.0))));
    lines.extend((!challenges.is_empty()).then(|| "Challenges:".to_owned()));
    lines.extend(challenges.iter().map(|row| format!("  {}", printable(&row.0))));
    if !games.is_empty() || !challenges.is_empty() {
        lines.push("To play one, run: boardroom lichess play ID".to_owned());
    }
    lines.push("To seek a new game, run: boardroom lichess play chess".to_owned());
    let [games, challenges] =
        [games, challenges].map(|rows| Vec::from_iter(rows.into_iter().map(|row| row.1)));
    Ok((
        lines.join("\n"),
        json!({"user": account.profile.username, "games": games, "challenges": challenges}),
    ))
}

fn game_row(game: &Ongoing) -> (String, Value) {
    let Ongoing { game_id: id, color, speed, rated, is_my_turn, seconds_left, .. } = game;
    let (name, variant, obstacle) = (game.opponent.name(), name_of(&game.variant), game.obstacle());
    let turn = if *is_my_turn { "your move" } else { "their move" };
    let left =
        seconds_left.map(|it| format!(", {} left", clock_face(std::time::Duration::from_secs(it))));
    let words = format!(
        "{id}  against {name}: {} {variant}, {speed}, {turn}{}",
        stakes(*rated),
        left.unwrap_or_default()
    );
    let value = json!({
        "id": id, "opponent": name, "game": variant, "speed": speed, "rated": rated, "you": color,
        "your_turn": is_my_turn, "seconds_left": seconds_left, "playable": obstacle.is_none(),
    });
    (with_obstacle(words, obstacle), value)
}

fn challenge_row(challenge: &Challenge, is_incoming: bool) -> (String, Value) {
    let Challenge { id, speed, rated, .. } = challenge;
    let other =
        if is_incoming { Some(&challenge.challenger) } else { challenge.dest_user.as_ref() };
    let name = other.map_or("anyone".to_owned(), |it| it.name());
    let (variant, obstacle) = (name_of(&challenge.variant), challenge.obstacle());
    let way = if is_incoming { "from" } else { "to" };
    let words = format!("{id}  {way} {name}: {} {variant}, {}", stakes(*rated), challenge.pace());
    let value = json!({
        "id": id, "opponent": name, "game": variant, "speed": speed, "rated": rated,
        "incoming": is_incoming, "playable": obstacle.is_none(),
    });
    (with_obstacle(words, obstacle), value)
}

fn name_of(variant: &Key) -> &str {
    variant.variant().map_or(&variant.key, |it| it.name)
}

fn stakes(is_rated: bool) -> &'static str {
    if is_rated { "rated" } else { "casual" }
}

fn with_obstacle(words: String, obstacle: Option<String>) -> String {
    obstacle.into_iter().fold(words, |words, why| format!("{words} ({why})"))
}
