//! What each key does in a game. No file or piece letter is a key, except `h`, `k` and `r`.

use std::time::Duration;

use crossterm::event::KeyCode::{self, *};

use super::Play;
use super::menus::Topic;
use super::notes::Tone;
use crate::command::Command;
use crate::rules::{Spot, Viewer};
use crate::store::settings::Settings;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::Action;
use crate::ui::screen::moving::Letter;
use crate::ui::screen::popups::pace_text;
use crate::ui::screen::surface::Hit;

pub const KEYS: [(&str, &str); 26] = [
    ("mouse", "click a piece and then a square, or drag it"),
    ("typing", "a move, then Enter; Tab completes it"),
    ("arrows hjkl", "move the cursor; Enter or Space picks up and puts down"),
    ("Tab", "go to the next square that leads to a move"),
    ("m", "choose from the legal moves"),
    ("u r", "undo, redo"),
    ("i", "an idea: the computer's hint"),
    (", . Home End", "look back and forward through the game (or the wheel)"),
    ("v", "flip the board"),
    ("w", "who is winning: the evaluation bar"),
    ("p s", "pause or go on; step one computer move"),
    ("- +", "slower, faster, when two computers play"),
    ("x", "examine the position: the best lines, live"),
    ("o", "go over the game once it has ended: the review"),
    (";", "annotate the game: variations, comments and glyphs"),
    ("y", "yes to a rematch, once the game is over"),
    ("\"", "with a distant player: say something"),
    ("y u", "with a distant player: accept a draw or a rematch; ask for a takeback, or allow one"),
    ("z", "blind games: guess at the cursor (or right-click)"),
    ("[ ] - + Del", "by post: pick a try of your list; make it earlier or later; remove it"),
    ("y", "by post: send the list"),
    ("t", "after a blind game: see it through each side's eyes"),
    (":", "type a command; :help lists them"),
    ("Esc", "cancel, or open the menu, which has everything else"),
    ("Ctrl-Z", "suspend"),
    ("Ctrl-C", "quit at once (or q, Enter); the game is saved automatically"),
];

impl Play {
    pub fn handle(&mut self, input: &Input, settings: &mut Settings) -> Option<Action> {
        if self.is_handing_over() {
            return self.answer_handover(input, settings);
        }
        if self.state.audit_progress.is_some() {
            return None;
        }
        if self.invitation().is_some() {
            return self.answer_invitation(input.key()?);
        }
        let (key, is_typing) = (input.key(), self.entry.typing.is_active());
        match (input, key) {
            // A typed move is always for the game as it stands.
            (_, Some(Enter)) if is_typing && self.sheet.looking_back.is_some() => {
                self.look_at(None);
            }
            (Input::Press(at), _) if self.return_to_present(self.entry.hand.spot_at(*at)) => {
                return None;
            }
            _ if is_typing => {}
            (Input::RightClick(_), _) | (_, Some(Esc)) if self.premove.take().is_some() => {
                self.notes.clear();
                return None;
            }
            (_, Some(Enter)) if self.has_draft() && self.entry.hand.cursor.is_none() => {
                return self.offer_to_send();
            }
            (_, Some(Enter)) if self.state.is_leaving || self.state.outcome.is_some() => {
                return self.act_on(Enter, settings);
            }
            (_, Some(Enter | Char(' '))) if self.return_to_present(self.entry.hand.cursor) => {
                return None;
            }
            (_, Some(Esc)) if self.entry.is_holding() => self.notes.clear(),
            _ => {}
        }
        let meaning =
            key.and_then(|key| key.as_char()).map_or(Letter::Key, |letter| self.meaning_of(letter));
        match (self.entry.handle(input, |_| meaning), input) {
            (Some(Ok(Some(Action::Command(line)))), _) if line == "q" => return Some(Action::Quit),
            (Some(Ok(action)), _) => return action,
            (Some(Err(advice)), _) => self.notes.say(advice, Tone::Alert),
            (None, Input::RightClick(at)) => return self.next_guess(self.entry.hand.spot_at(*at)),
            (None, Input::Click(Hit::Item(index))) => self.look_at(Some(index + 1)),
            (None, Input::Click(Hit::Try(index))) => self.select_try(*index),
            (None, Input::Scroll(by)) => self.browse(*by),
            (None, _) => return self.act_on(key?, settings),
        }
        None
    }

    fn meaning_of(&self, letter: char) -> Letter {
        let state = &self.state;
        match letter {
            'r' if state.redo_count == 0 => Letter::Harmless,
            's' if !state.seats[state.turn].computer => Letter::Harmless,
            't' if !state.rulebook().is_blind || state.viewer != Viewer::Omniscient => {
                Letter::Harmless
            }
            'x' if !state.rulebook().is_blind => Letter::Yielding,
            'o' if self.offers_review() => Letter::Yielding,
            '[' | ']' if self.has_draft() => Letter::Key,
            '"' if state.company.is_some() => Letter::Key,
            _ => Letter::among(letter, "muriwvpsytz,.<>-+=_?;"),
        }
    }

    pub fn pick_squares(&mut self, option: &'static str) {
        self.look_at(None);
        self.entry.hand.picking = Some(option);
        self.notes.say("Choose the two squares on the board. Esc cancels.", Tone::Plain);
    }

    /// A square that is touched while looking back may hold something else by now.
    fn return_to_present(&mut self, touched: Option<Spot>) -> bool {
        let is_stale = touched.is_some() && self.sheet.looking_back.is_some();
        if is_stale {
            self.look_at(None);
        }
        is_stale
    }

    fn act_on(&mut self, key: KeyCode, settings: &mut Settings) -> Option<Action> {
        let open = |topic| Some(Action::Open(Dialog::Game(topic)));
        let is_over = self.state.outcome.is_some();
        match key {
            Char('y') if self.has_draft() => return self.offer_to_send(),
            Char('u') | Delete | Backspace if self.has_draft() => self.move_try(None),
            Char('-' | '_') if self.has_draft() => self.move_try(Some(-1)),
            Char('+' | '=') if self.has_draft() => self.move_try(Some(1)),
            Char('[') => self.select_neighbour(-1),
            Char(']') => self.select_neighbour(1),
            Char('"') => return Some(super::company::ask_for_remark()),
            Char('y') if let Some(offer) = self.offer_to_answer() => {
                return Some(Action::command(offer.to_string()));
            }
            Char('u') if self.state.company.is_some() => return Some(Action::command("takeback")),
            Char('u') => return Some(self.entry.shortcut("undo")),
            Char('r') => return Some(self.entry.shortcut("redo")),
            Char('s') => return Some(self.entry.shortcut("step")),
            Char('p') if self.state.is_paused => return Some(self.entry.shortcut("unpause")),
            Char('p') => return Some(self.entry.shortcut("pause")),
            Char('i') => {
                self.look_at(None);
                return Some(self.entry.shortcut("hint"));
            }
            Char('m') => {
                self.look_at(None);
                return open(Topic::Moves);
            }
            Char('?') | F(1) => return Some(Action::Open(Dialog::Keys)),
            Char('y') if self.offers_rematch() => return Some(Action::Send(Command::Rematch)),
            Char(';') => return Some(Action::command("edit on")),
            Char('x') => return Some(Action::command("analyse")),
            Char('o') => return Some(Action::command("review")),
            Char('z') => return self.next_guess(self.entry.hand.cursor),
            Char('t') => self.change_eyes(),
            Enter if self.state.is_leaving => self.leave_board(settings),
            Char('v') => self.flipped = !self.flipped,
            Char('w') if !self.state.may_study() => return Some(Action::command("analyse")),
            Char('w') => settings.evaluation_bar = !settings.evaluation_bar,
            Char('-' | '_') => self.change_pace(settings, true),
            Char('+' | '=') => self.change_pace(settings, false),
            Char(',' | '<') | PageUp => self.browse(-1),
            Char('.' | '>') | PageDown => self.browse(1),
            Home => self.look_at(Some(0)),
            End => self.look_at(None),

            Enter if is_over => return open(Topic::Main),
            Esc if self.sheet.looking_back.is_some() => self.look_at(None),
            Esc => return open(Topic::Main),
            _ => {}
        }
        None
    }

    fn browse(&mut self, by: isize) {
        self.look_at(Some(self.sheet.shown().saturating_add_signed(by)));
    }

    fn change_pace(&mut self, settings: &mut Settings, is_slower: bool) {
        let (mut paces, now) = (Settings::PACES.into_iter(), settings.pace);
        let next = if is_slower { paces.find(|&it| it > now) } else { paces.rfind(|&it| it < now) };
        settings.pace = next.unwrap_or(now);
        if !is_slower {
            self.linger(Duration::ZERO);
        }
        self.notes.say(format!("Computers play at {}.", pace_text(settings.pace)), Tone::Plain);
    }
}
