//! What each key does in a game. No file or piece letter is a key, except `h`, `k` and `r`.

use std::time::Duration;

use crossterm::event::KeyCode::{self, *};

use super::Play;
use super::menus::Topic;
use super::notes::Tone;
use crate::host::settings::Settings;
use crate::rules::{Spot, Viewer};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::Action;
use crate::ui::screen::moving::Touch;
use crate::ui::screen::popups::pace_text;
use crate::ui::screen::surface::Hit;

pub const KEYS: [(&str, &str); 21] = [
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
    ("y", "yes to a rematch, once the game is over"),
    ("z", "blind games: guess at the cursor (or right-click)"),
    ("t", "after a blind game: see it through each side's eyes"),
    (":", "type a command; :help lists them"),
    ("Esc", "cancel, or open the menu, which has everything else"),
    ("Ctrl-Z", "suspend"),
    ("Ctrl-C", "quit at once (or q, Enter); the game is saved automatically"),
];

impl Play {
    pub fn handle(&mut self, input: &Input, settings: &mut Settings) -> Option<Action> {
        if let Some(gate) = self.closed_gate() {
            return self.answer_doorway(input, gate.asks, settings);
        }
        if let Some(key) = input.key().filter(|_| !self.typing.is_active()) {
            return self.press(key, settings);
        }
        if input.is_deliberate() {
            self.typing.forget();
        }
        match *input {
            Input::Key(_) | Input::Paste(_) => return self.edit_line(input),
            Input::Press(at) => {
                self.typing.cancel();
                if !self.return_to_present(self.hand.spot_at(at)) {
                    let touch = self.hand.button_down(&self.shown, at);
                    return self.follow(touch);
                }
            }
            Input::Release(at) => {
                let touch = self.hand.button_up(&self.shown, at);
                return self.follow(touch);
            }
            Input::Drag(at) => self.hand.drag_to(&self.shown, at),
            Input::RightClick(at) if self.hand.selected.is_none() => {
                return self.next_guess(self.hand.spot_at(at));
            }
            Input::RightClick(_) => self.hand.let_go(),
            Input::Click(Hit::Item(index)) => self.look_at(Some(index + 1)),
            Input::Scroll(by) => self.browse(by),
            Input::Click(_) | Input::Hover(_) => {}
        }
        None
    }

    fn edit_line(&mut self, input: &Input) -> Option<Action> {
        match input.key() {
            Some(Enter) => {
                // A typed move is always for the game as it stands.
                if self.sheet.looking_back.is_some() {
                    self.look_at(None);
                }
                let line = self.typing.take()?;
                return Some(if line == "q" { Action::Quit } else { Action::Command(line) });
            }
            Some(Esc) => self.typing.cancel(),
            Some(Tab) => self.typing.complete(&self.shown),
            Some(Up) => self.typing.recall(),
            _ => self.typing.edit(input, &self.shown),
        }
        self.typing.reclaim_word().map(Action::command)
    }

    pub fn pick_squares(&mut self, option: &'static str) {
        self.look_at(None);
        self.hand.picking = Some(option);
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

    fn follow(&mut self, touch: Touch) -> Option<Action> {
        touch.into_action(&self.shown).unwrap_or_else(|advice| {
            self.notes.say(advice, Tone::Alert);
            None
        })
    }

    /// A key that is pressed while nothing is being typed.
    pub fn press(&mut self, key: KeyCode, settings: &mut Settings) -> Option<Action> {
        let (table, cursor) = (self.session.table(), self.hand.cursor);
        let is_idle = match key {
            Char('r') => table.redo_count() == 0,
            Char('s') => !table.seat(table.turn()).computer,
            Char('t') => !table.rulebook().is_blind || table.viewer() != Viewer::Spectator,
            _ => false,
        };
        let studies = match key {
            Char('x') => !table.rulebook().is_blind,
            Char('o') => self.offers_review(),
            _ => false,
        };
        match key {
            // None of these does anything that cannot be put back, so it may yet prove to be text.
            Char(letter) if is_idle || matches!(letter, 'h' | 'k' | 'l') => {
                self.typing.remember(letter, cursor);
            }
            Char(letter) if studies && !self.typing.is_continued_by(letter, &self.shown) => {
                self.typing.forget();
            }
            Char(letter) if !"jmuriwvpsytz,.<>-+=_? ".contains(letter) => {
                self.typing.start(letter, &self.shown, &mut self.hand.cursor);
                return None;
            }
            _ => self.typing.forget(),
        }
        if let Some(direction) = Input::from(key).direction() {
            self.hand.steer(&self.shown, direction);
            return None;
        }
        self.act_on(key, settings)
    }

    fn act_on(&mut self, key: KeyCode, settings: &mut Settings) -> Option<Action> {
        let open = |topic| Some(Action::Open(Dialog::Game(topic)));
        let is_over = self.table().outcome().is_some();
        match key {
            Char('u') => return self.shortcut("undo"),
            Char('r') => return self.shortcut("redo"),
            Char('s') => return self.shortcut("step"),
            Char('p') if self.table().is_paused() => return self.shortcut("unpause"),
            Char('p') => return self.shortcut("pause"),
            Char('i') => {
                self.look_at(None);
                return self.shortcut("hint");
            }
            Char('m') => {
                self.look_at(None);
                return open(Topic::Moves);
            }
            Char('?') | F(1) => return Some(Action::Open(Dialog::Keys)),
            Char('y') if is_over => match self.session.rematch() {
                Ok(()) => drop(self.catch_up(settings)),
                Err(refusal) => self.complain(refusal),
            },
            Char('x') => return Some(Action::command("analyse")),
            Char('o') => return Some(Action::command("review")),
            Char('z') => return self.next_guess(self.hand.cursor),
            Char('t') => self.change_eyes(),
            Enter if self.is_leaving() => self.leave_board(settings),
            Char('v') => self.flipped = !self.flipped,
            Char('w') => settings.evaluation_bar = !settings.evaluation_bar,
            Char('-' | '_') => self.change_pace(settings, true),
            Char('+' | '=') => self.change_pace(settings, false),
            Char(',' | '<') | PageUp => self.browse(-1),
            Char('.' | '>') | PageDown => self.browse(1),
            Home => self.look_at(Some(0)),
            End => self.look_at(None),
            Tab | BackTab => self.hand.hop(&self.shown, key == Tab),
            Enter if is_over => return open(Topic::Main),
            Enter | Char(' ') if self.return_to_present(self.hand.cursor) => {}
            Enter | Char(' ') => {
                let touch = self.hand.touch_at_cursor(&self.shown);
                return self.follow(touch);
            }
            Esc if self.sheet.looking_back.is_some() => self.look_at(None),
            Esc if self.hand.selected.is_some() || self.hand.picking.is_some() => {
                self.hand.let_go();
                self.notes.clear();
            }
            Esc => return open(Topic::Main),
            _ => {}
        }
        None
    }

    fn shortcut(&mut self, command: &'static str) -> Option<Action> {
        self.typing.spent = command;
        Some(Action::command(command))
    }

    fn browse(&mut self, by: isize) {
        self.look_at(Some(self.sheet.shown().saturating_add_signed(by)));
    }

    fn change_pace(&mut self, settings: &mut Settings, is_slower: bool) {
        let (mut paces, now) = (Settings::PACES.into_iter(), settings.pace);
        let next = if is_slower { paces.find(|&it| it > now) } else { paces.rfind(|&it| it < now) };
        settings.pace = next.unwrap_or(now);
        if !is_slower {
            self.session.linger(Duration::ZERO);
        }
        self.notes.say(format!("Computers play at {}.", pace_text(settings.pace)), Tone::Plain);
    }
}
