//! Lichess's account of a game, in the terms of a table.

use std::time::Duration;

use crate::rules::{BySide, Reason, Side};
use crate::sites::lichess::wire::{Game, State};
use crate::sites::lichess::{Pace, Variant};
use crate::table::{Ending, Offers, Pairing, Report};
use crate::text::{capitalised, counted};

pub fn pairing(game: &Game, variant: Variant, side: Side, address: String) -> Pairing {
    let mut tags = vec![("Event".to_owned(), title(game)), ("Site".to_owned(), address)];
    let began = game.created_at.and_then(|it| jiff::Timestamp::from_millisecond(it).ok());
    tags.extend(began.map(|it| ("Date".to_owned(), it.strftime("%Y.%m.%d").to_string())));
    for side in Side::BOTH {
        tags.extend(game.player(side).rating.map(|it| (format!("{side}Elo"), it.to_string())));
    }
    Pairing {
        id: game.id.clone(),
        game: variant.game.to_owned(),
        position: game.position(),
        options: variant.option.iter().map(|&name| (name.to_owned(), "on".to_owned())).collect(),
        clock: game.pace().control(),
        side: Some(side),
        tags,
        is_on_site: true,
        ..Pairing::default()
    }
}

/// All that the game's own stream says, as of when it said so.
pub fn report(game: &Game) -> Report {
    let state = &game.state;
    let time = |millis: i64| {
        (game.pace() != Pace::Unlimited)
            .then(|| Duration::from_millis(millis.max(0).unsigned_abs()))
    };
    let offerer = |white: bool, black: bool| {
        let side = white.then_some(Side::White).or(black.then_some(Side::Black));
        side.filter(|_| !state.is_over())
    };
    Report {
        moves: state.moves.split_whitespace().map(str::to_owned).collect(),
        clocks: BySide { white: time(state.wtime), black: time(state.btime) },
        ending: (state.is_over() && !is_aborted(state)).then(|| ending(state)),
        names: BySide::from_fn(|side| Some(game.player(side).name())),
        draw_offer: offerer(state.wdraw, state.bdraw),
        offers: Offers { takeback: offerer(state.wtakeback, state.btakeback), ..Offers::default() },
        ..Report::default()
    }
}

/// It has ended with no result.
pub fn is_aborted(state: &State) -> bool {
    state.winner.is_none() && matches!(state.status.as_str(), "aborted" | "noStart")
}

fn ending(state: &State) -> Ending {
    let loser = state.winner.map_or("a player".to_owned(), |winner| (!winner).to_string());
    let (reason, explanation) = match state.status.as_str() {
        "resign" => (Reason::Resignation, String::new()),
        "outoftime" => (Reason::Timeout, format!("{loser} ran out of time")),
        "timeout" => (Reason::Forfeit, format!("{loser} left the game")),
        "noStart" => (Reason::Forfeit, format!("{loser} did not move")),
        "cheat" => (Reason::Forfeit, "Lichess detected cheating".to_owned()),
        "draw" => (Reason::Agreement, String::new()),
        "insufficientMaterialClaim" => {
            (Reason::Recorded, "too little was left to win with".to_owned())
        }
        _ => (Reason::Recorded, "Lichess has ruled so".to_owned()),
    };
    Ending { winner: state.winner, reason: reason.to_string(), explanation }
}

pub fn introduction(game: &Game, side: Side, address: &str) -> String {
    let opponent = game.player(!side);
    let rating = opponent.rating.map(|it| format!(" ({it})")).unwrap_or_default();
    let limit = game.state.expiration.map(|it| {
        let seconds = counted((it.millis_to_move / 1000) as usize, "second");
        format!(" Each first move has to be made within {seconds}.")
    });
    format!(
        "{}, {}, at {address}. You are {side}, against {}{rating}.{}",
        title(game),
        game.pace(),
        opponent.name(),
        limit.unwrap_or_default()
    )
}

fn title(game: &Game) -> String {
    capitalised(&format!("{} {} game", if game.rated { "rated" } else { "casual" }, game.speed))
}
