//! The moves that can be entered, and what a half-typed line could become.

use std::sync::Arc;

use crate::command::{TYPED, Vocabulary};
use crate::rules::{MoveInfo, Scene, Side, View};
use crate::session::Snapshot;
use crate::text::first_word;

/// What is on the board, as the person at the keyboard may know it.
#[derive(Clone)]
pub struct Shown {
    pub view: Arc<dyn View>,
    pub scene: Scene,
    /// Empty unless that person can move now.
    pub moves: Vec<MoveInfo>,
    /// That person's side, while the opponent thinks and they may move in advance.
    pub waiting: Option<Side>,
    /// Those that can be typed too, if any can.
    pub commands: Option<Vocabulary>,
}

impl Shown {
    /// A board that takes only moves.
    pub fn new(view: Arc<dyn View>, can_move: bool) -> Shown {
        let moves = if can_move { view.moves() } else { Vec::new() };
        let moves = moves.into_iter().map(|mv| view.describe(mv)).collect();
        Shown { scene: view.scene(), view, moves, waiting: None, commands: None }
    }

    pub fn of(state: &Snapshot) -> Shown {
        Shown {
            scene: state.scene.clone(),
            commands: Some(state.vocabulary()),
            waiting: state.lone_person().filter(|&side| {
                let is_live = state.outcome.is_none()
                    && !state.is_paused
                    && !state.is_editing
                    && !state.is_training;
                is_live && side != state.turn && !state.rulebook().is_blind
            }),
            ..Shown::new(Arc::clone(&state.view), state.can_move())
        }
    }

    /// The moves, and then the commands, that a line could become. After a colon it is a command.
    pub fn suggestions(&self, line: &str) -> Vec<String> {
        let (is_command, typed) = (line.starts_with(':'), line.trim_start_matches([':', ' ']));
        let fits = |info: &&MoveInfo| {
            !is_command
                && [&info.notation, &info.coordinates]
                    .iter()
                    .any(|spelling| begins(spelling, typed.trim()))
        };
        let mut moves =
            Vec::from_iter(self.moves.iter().filter(fits).map(|info| info.notation.clone()));
        moves.sort();
        moves.extend(self.commands.into_iter().flat_map(|it| it.completions(typed)));
        moves
    }

    /// Whether small letters could be the start of a move or a command. A capital begins a move of its own.
    pub fn could_begin(&self, text: &str) -> bool {
        !text.contains(char::is_uppercase)
            && (TYPED.iter().any(|spec| spec.usage.starts_with(text))
                || self.moves.iter().any(|info| begins(&info.notation, text)))
    }
}

/// As much of a suggestion as can be typed for the person: up to its first blank to fill in.
pub fn completed(suggestion: &str) -> String {
    let (word, rest) = first_word(suggestion);
    let is_blank = |word: &&str| {
        word.contains(['|', '[']) || word.starts_with(|c: char| c.is_ascii_uppercase())
    };
    let known = Vec::from_iter(
        [word].into_iter().chain(rest.split_whitespace().take_while(|word| !is_blank(word))),
    )
    .join(" ");
    if known.len() < suggestion.len() { known + " " } else { known }
}

/// Whatever the case, and with or without the capture sign.
fn begins(spelling: &str, typed: &str) -> bool {
    let (spelling, typed) = (spelling.to_lowercase(), typed.to_lowercase());
    spelling.starts_with(&typed) || spelling.replace('x', "").starts_with(&typed)
}
