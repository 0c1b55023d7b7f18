//! A target for each parser. Whatever the input, it must not panic, and what it accepts must hold up.
//!
//! `fuzz/` runs them under libFuzzer, and the test here on seeded damage to the same samples.

#[cfg(test)]
mod damage;
mod games;
mod protocols;
mod records;
mod stores;

use crate::games::{GameKind, Protocol, REGISTRY};
use crate::rules::{View, Viewer};
use crate::table::{Occasion, Options, Table};
use crate::text::is_control;

type Seeds = Vec<Vec<u8>>;

pub struct Target {
    pub name: &'static str,
    /// Good input to start from.
    pub seeds: fn() -> Seeds,
    /// Says whether the input, or some of it, was accepted.
    pub run: fn(&[u8]) -> bool,
}

const fn target(name: &'static str, seeds: fn() -> Seeds, run: fn(&[u8]) -> bool) -> Target {
    Target { name, seeds, run }
}

pub const TARGETS: &[Target] = &[
    target("positions", games::position_seeds, games::positions),
    target("moves", games::move_seeds, games::moves),
    target("commands", games::command_seeds, games::commands),
    target("pgn", records::pgn, records::run),
    target("saves", || stores::fixtures("pgn"), records::run),
    target("packed", records::packed, records::run),
    target("ggf", || texts(&records::GGF), records::run),
    target("wthor", records::wthor, records::run),
    target("transcripts", || texts(&records::TRANSCRIPTS), records::run),
    target("epd", || texts(&records::POSITIONS), records::run),
    target("ksg", stores::sealed_seeds, stores::sealed),
    target("settings", || stores::fixtures("toml"), stores::settings),
    #[cfg(feature = "train")]
    target("selfplay", stores::selfplay_seeds, stores::selfplay),
    target("uci", || texts(&protocols::UCI), |bytes| protocols::serve(Protocol::Uci, bytes)),
    target("uai", || texts(&protocols::UAI), |bytes| protocols::serve(Protocol::Uai, bytes)),
    target("gtp", || texts(&protocols::GTP), |bytes| protocols::serve(Protocol::Gtp, bytes)),
    target(
        "nboard",
        || texts(&protocols::NBOARD),
        |bytes| protocols::serve(Protocol::NBoard, bytes),
    ),
    target("replies", || texts(&protocols::REPLIES), protocols::replies),
];

fn texts(samples: &[&str]) -> Seeds {
    samples.iter().map(|&sample| sample.into()).collect()
}

/// The game that the first byte picks, and the rest as text.
fn game_and_text(bytes: &[u8]) -> (&'static GameKind, String) {
    let (&pick, rest) = bytes.split_first().unwrap_or((&0, &[]));
    (REGISTRY[usize::from(pick) % REGISTRY.len()], String::from_utf8_lossy(rest).into_owned())
}

/// Nothing in it would be acted on by a terminal.
#[track_caller]
fn check_text(text: impl ToString) {
    let text = text.to_string();
    assert!(!text.contains(|c| c != '\n' && is_control(c)), "{text:?}");
}

/// The same for a file, whose comments keep their tabs.
#[track_caller]
fn check_file(text: &str) {
    check_text(text.replace('\t', " "));
}

/// Its position and every one of its moves read back.
pub(crate) fn check_view(kind: &GameKind, view: &dyn View) {
    let rebuilt = kind.rulebook.start(&view.setup()).unwrap().view(Viewer::Omniscient);
    assert_eq!(rebuilt.setup(), view.setup());
    assert_eq!(rebuilt.moves(), view.moves());
    for mv in view.moves() {
        let info = view.describe(mv);
        assert_eq!(view.read_move(&info.notation), Ok(mv), "{info:?} in {:?}", view.setup());
        assert_eq!(view.read_move(&info.coordinates), Ok(mv), "{info:?} in {:?}", view.setup());
    }
}

/// Saving and loading change neither the game nor its text.
pub(crate) fn check_reload(table: &Table) {
    let text = table.to_autosave();
    check_file(&text);
    let mut loaded =
        Table::from_pgn(&text, &Options::default(), &Occasion::default()).expect(&text);
    loaded.admit(table.admitted());
    let (before, mut after) = (table.at_keyboard().status(), loaded.at_keyboard().status());
    // Edits cannot be undone after loading, and nor can they be redone.
    if table.has_edits() {
        (after.undo_count, after.redo_count) = (before.undo_count, before.redo_count);
    }
    // A running turn is saved in whole seconds.
    for (was, is) in [(&before.white, &mut after.white), (&before.black, &mut after.black)] {
        if was.time_ms.zip(is.time_ms).is_some_and(|(was, is)| (was..was + 1000).contains(&is)) {
            is.time_ms = was.time_ms;
        }
    }
    assert_eq!(after, before, "{text}");
    assert_eq!(loaded.to_autosave(), text);
}
