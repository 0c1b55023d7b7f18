//! The menus of a game, through which every command can be given without typing it.

use crossterm::event::KeyCode;

use super::Play;
use crate::command::TYPED;
use crate::rules::{GameOption, Refusal, Shape, Side, refuse};
use crate::session::Snapshot;
use crate::text::capitalised;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::layer::Action;
use crate::ui::screen::popups::{Item, Menu};

#[derive(Clone, Copy)]
pub enum Topic {
    Main,
    Moves,
    Player(Side),
    Clock(Side),
    Option(&'static GameOption),
    Files,
    Questions,
    Another,
}

impl Topic {
    pub fn menu(self, play: &Play) -> Result<Menu, Refusal> {
        let state = &play.state;
        Ok(match self {
            Topic::Main if state.company.is_some() => Menu::new(state.title, distant(play)),
            Topic::Main => Menu::new(state.title, main(play)?),
            Topic::Moves => Menu::new("Legal moves", moves(play)?),
            Topic::Player(side) => Menu::new(side.to_string(), player(state, side)),
            Topic::Clock(side) => Menu::new(format!("{side}'s clock"), clock(side)),
            Topic::Option(option) => Menu::new(option.title, amendments(state, option)),
            Topic::Files => Menu::new("Save or load", files(state)),
            Topic::Questions => Menu::new("Ask", questions(play)),
            Topic::Another => Menu::new("Another game", another(play)?),
        })
    }
}

fn command(label: impl Into<String>, line: impl Into<String>) -> Item {
    Item::new(label, Action::command(line))
}

fn key(label: &str, key: char) -> Item {
    Item::new(label, Action::Press(KeyCode::Char(key))).with_detail(key)
}

fn submenu(label: &str, topic: Topic) -> Item {
    Item::opening(format!("{label}…"), Dialog::Game(topic))
}

fn asking(label: &'static str, line: impl Into<String>, answer: impl Into<String>) -> Item {
    Item::opening(format!("{label}…"), Dialog::Argument(label, line.into(), answer.into()))
}

/// Only what can be done now.
fn main(play: &Play) -> Result<Vec<Item>, Refusal> {
    let state = &play.state;
    let (is_on, is_open) = (state.outcome.is_none(), !state.rulebook().is_blind);
    let (is_here, has_turn) = (state.stage.is_none(), state.you == Some(state.turn));
    let is_playing = is_on && state.has_person() && (is_here || has_turn);
    let replay = Item::new("Replay the game", Action::Press(KeyCode::Home)).with_detail("Home");
    let of_play = [
        // First, since two people have pressed Enter twice after every move until now.
        (play.offers_replay(), replay),
        (play.has_draft(), key("Send the tries", 'y')),
        (!is_on && state.cursor.is_some(), key("Rematch", 'y')),
        (play.offers_review(), key("Review the game", 'o')),
        (is_on && has_turn, key("Legal moves", 'm')),
        (is_on && has_turn, key("Hint", 'i')),
        (has_turn && state.view.question().is_some(), command("Ask: any pawn captures?", "any")),
        (state.rulebook().is_blind, command("The referee's log", "calls")),
        (
            is_on && state.blind_viewer().is_some(),
            command("Guess the starting pieces", "guess start"),
        ),
        (play.state.may_set_password, command("Set a password…", "password")),
        (state.undo_count > 0, key("Undo", 'u')),
        (state.redo_count > 0, key("Redo", 'r')),
        (is_on && is_here, key(if state.is_paused { "Go on" } else { "Pause" }, 'p')),
        (is_on && is_here && !has_turn, key("Step one move", 's')),
        (is_playing, command("Offer or accept a draw", "draw")),
        (is_playing, command("Resign", "resign")),
        (is_open, key("Analyse this position", 'x')),
        (is_open, key("Annotate the game", ';')),
        (is_open && is_on && play.sheet.len() > 0, command("Review the game so far", "review")),
    ];
    let mut items: Vec<Item> = of_play.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    items.extend(open_file(play));
    items.push(submenu("Another game", Topic::Another));
    items.extend(Side::BOTH.map(|side| {
        let player = state.seats[side].player().to_string();
        submenu(&side.to_string(), Topic::Player(side)).with_detail(player)
    }));
    let can_change =
        |option: &&GameOption| is_on && TYPED.iter().any(|spec| spec.name() == option.name);
    let options = state.rulebook().options.iter().filter(can_change);
    items.extend(options.map(|option| submenu(option.title, Topic::Option(option))));
    items.extend([
        submenu("Save or load", Topic::Files),
        submenu("Ask", Topic::Questions),
        key("Flip the board", 'v'),
        Item::opening("Settings…", Dialog::Preferences),
        Item::opening("How to play", Dialog::Guide(state.kind)),
        Item::new("Main menu", Action::MainMenu),
        Item::new("Quit", Action::Quit).with_detail("Ctrl-C"),
    ]);
    Ok(items)
}

/// With a distant player, the table is nobody's to change.
fn distant(play: &Play) -> Vec<Item> {
    let (state, has_keyboard) = (&play.state, play.state.vocabulary().has_keyboard);
    let (is_blind, own_side) =
        (state.rulebook().is_blind, state.you.filter(|_| state.outcome.is_none()));
    let (is_playing, offer) = (own_side.is_some(), play.offer_to_answer());
    let allows_hints = own_side.zip(state.company).is_some_and(|(side, it)| it.offers.hints[side]);
    let hints = if allows_hints {
        command("Forbid the engine's help", "hints off")
    } else {
        command("Allow the engine's help", "hints on")
    };
    let is_on_site = state.company.is_some_and(|it| it.is_on_site);
    let rename = state.you.filter(|_| !is_on_site).map(|side| {
        asking(
            "Your name",
            format!("name {side}"),
            state.seats[side].name.clone().unwrap_or_default(),
        )
    });
    let items = [
        (offer.is_some() || play.is_asked_for_takeback(), command("Decline the offer", "decline")),
        (offer.is_some(), key("Accept the offer", 'y')),
        (play.offers_rematch() && offer.is_none(), key("Rematch", 'y')),
        (state.has_lobby && !is_playing, command("Back to the lobby", "lobby")),
        (play.offers_review(), key("Review the game", 'o')),
        (true, key("Say something", '"')),
        (state.can_move(), key("Legal moves", 'm')),
        (state.can_move() && state.may_have_hints(), key("Hint", 'i')),
        (
            state.can_move() && state.view.question().is_some(),
            command("Ask: any pawn captures?", "any"),
        ),
        (is_blind, command("The referee's log", "calls")),
        (is_playing && is_blind, command("Guess the starting pieces", "guess start")),
        (
            is_playing && !is_blind,
            key(
                if play.is_asked_for_takeback() {
                    "Allow the takeback"
                } else {
                    "Ask for a takeback"
                },
                'u',
            ),
        ),
        (is_playing && offer.is_none(), command("Offer a draw", "draw")),
        (
            state.company.is_some_and(|it| it.time_to_claim.is_some()),
            command("Claim the game", "claim"),
        ),
        (is_playing, command("Resign", "resign")),
        (is_playing && !is_on_site && (allows_hints || !state.may_have_hints()), hints),
        (!is_blind && state.may_study(), key("Analyse this position", 'x')),
        (
            has_keyboard && state.cursor.is_some(),
            asking("Save as", "save", format!("{}.pgn", state.rulebook().name)),
        ),
        (state.cursor.is_some(), command("Copy the game", "copy game")),
        (!is_on_site, command("How to get to this table", "invitation")),
    ];
    let own = items
        .into_iter()
        .filter(|it| it.0)
        .map(|it| it.1)
        .chain(rename.filter(|_| !state.has_lobby));
    let general = [
        submenu("Ask", Topic::Questions),
        key("Flip the board", 'v'),
        Item::opening("Settings…", Dialog::Preferences),
        Item::opening("How to play", Dialog::Guide(state.kind)),
    ];
    let main_menu = has_keyboard.then(|| Item::new("Main menu", Action::MainMenu));
    own.chain(general)
        .chain(main_menu)
        .chain([Item::new("Quit", Action::Quit).with_detail("Ctrl-C")])
        .collect()
}

/// The ways back to the file that the game came from.
fn open_file(play: &Play) -> Vec<Item> {
    let Some((catalogue, _)) = &play.state.file else { return Vec::new() };
    let record =
        (!play.state.rulebook().is_blind).then(|| Item::new("The recorded game…", Action::Record));
    let list = Item::opening("The file's games…", Dialog::Games(catalogue.clone(), String::new()));
    let explorer =
        (!play.state.rulebook().is_blind).then(|| command("Explore the file's games", "explore"));
    let several = [list].into_iter().chain(explorer).filter(|_| catalogue.file.holds_several());
    record.into_iter().chain(several).collect()
}

fn moves(play: &Play) -> Result<Vec<Item>, Refusal> {
    let mut items: Vec<Item> = play.entry.shown.moves.iter().map(Item::playing).collect();
    items.sort_by(|a, b| a.label.cmp(&b.label));
    match play.state.outcome.as_ref() {
        Some(_) => refuse!("the game is over, so there are no moves"),
        None if items.is_empty() && play.state.company.is_some() => refuse!("it is not your turn"),
        None if items.is_empty() => refuse!("it is the computer's turn"),
        None => Ok(items),
    }
}

fn player(state: &Snapshot, side: Side) -> Vec<Item> {
    let seat = &state.seats[side];
    let mut items = vec![if seat.computer {
        command("Give to a person", format!("human {side}"))
    } else {
        command("Give to the computer", format!("computer {side}"))
    }];
    items.extend((1..=5u8).map(|level| {
        let is_set = seat.level().is_some_and(|it| it.value() == f64::from(level));
        let item = command(format!("Level {level}"), format!("level {side} {level}"));
        let rating = state.kind.ladder.map(|it| it.levels[usize::from(level) - 1].to_string());
        item.with_detail(if is_set { "now".to_owned() } else { rating.unwrap_or_default() })
    }));
    items.push(asking("Rename", format!("name {side}"), seat.name.clone().unwrap_or_default()));
    items.push(submenu("Set the clock", Topic::Clock(side)));
    items
}

fn clock(side: Side) -> Vec<Item> {
    let times = ["1:00", "3:00", "5:00", "10:00", "30:00", "off"];
    let offered = times.map(|time| command(capitalised(time), format!("time {side} {time}")));
    offered.into_iter().chain([asking("Another time", format!("time {side}"), "")]).collect()
}

fn amendments(state: &Snapshot, option: &'static GameOption) -> Vec<Item> {
    let squares = state.rulebook().editing.as_ref().and_then(|editing| editing.teleport_option);
    let by_hand = squares.filter(|&name| name == option.name);
    let by_hand = by_hand.map(|name| Item::new("Choose on the board", Action::PickSquares(name)));
    let values = option.suggestions.iter().chain(&option.unset);
    let offered = values.map(|value| command(*value, format!("{} {value}", option.name)));
    by_hand.into_iter().chain(offered).collect()
}

fn files(state: &Snapshot) -> Vec<Item> {
    let name = format!("{}.pgn", state.rulebook().name);
    vec![
        asking("Save as", "save", &name),
        asking("Save in place of a file", "overwrite", &name),
        asking("Load a file", "load", ""),
        command("Copy the position", "copy position"),
        command("Copy the game", "copy game"),
    ]
}

fn questions(play: &Play) -> Vec<Item> {
    let cells = &play.entry.shown.scene.cells;
    let is_present =
        |&shape: &Shape| cells.iter().filter_map(|it| it.figure).any(|it| it.shape == shape);
    let places = Shape::ALL.into_iter().filter(is_present).map(|shape| {
        command(format!("Where are the {}s?", shape.name()), format!("where {}", shape.name()))
    });
    let others = [
        command("What has been played?", "history"),
        command("What can be played?", "moves"),
        command("What do the clocks say?", "clock"),
        command("What can be typed?", "help"),
        key("What are the keys?", '?'),
    ];
    others.into_iter().chain(places).collect()
}

fn another(play: &Play) -> Result<Vec<Item>, Refusal> {
    let kind = play.state.kind;
    let mut items =
        vec![Item::opening("New game…", Dialog::NewGame(None)), command("The same again", "new")];
    if kind.rulebook.editing.is_some() {
        let editor = Dialog::Editor(kind, play.entry.shown.view.setup());
        items.push(Item::opening("Edit this position…", editor));
    }
    Ok(items)
}
