//! What a blind game adds on the board: guesses, and seeing it through either side's eyes.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Play;
use super::notes::Tone;
use crate::rules::{Shape, Side, Spot, Viewer};
use crate::tree::{Colour, Mark};
use crate::ui::screen::areas::take_top;
use crate::ui::screen::layer::Action;
use crate::ui::screen::surface::Surface;

impl Play {
    /// Steps the guess on a square through the pieces, and then to none.
    pub(super) fn next_guess(&self, spot: Option<Spot>) -> Option<Action> {
        let scene = &self.entry.shown.scene;
        let spot = spot
            .filter(|_| self.state.blind_viewer().is_some() && self.sheet.looking_back.is_none())?;
        let mut shapes = Shape::CHESSMEN.into_iter().rev();
        if let Some(guess) = scene.cell(spot).guess {
            shapes.find(|&shape| shape == guess.shape);
        }
        Some(Action::command(format!(
            "guess {} {}",
            scene.name(spot),
            shapes.next().map_or("none", Shape::name)
        )))
    }

    /// Shows a finished or watched game whole, as White saw it, and as Black did, in turn.
    pub(super) fn change_eyes(&mut self) {
        if !self.state.rulebook().is_blind || self.state.viewer != Viewer::Omniscient {
            return;
        }
        let eyes = match self.eyes {
            None => Some(Side::White),
            Some(Side::White) => Some(Side::Black),
            Some(Side::Black) => None,
        };
        let [from, to] = [self.eyes, eyes].map(|it| it.map_or(Viewer::Omniscient, Viewer::Player));
        let place = self
            .sheet
            .looking_back
            .zip(self.state.cursor.as_ref())
            .map(|(at, cursor)| cursor.same_place(at, from, to));
        self.replay_through(eyes, place);
    }

    /// Where the side whose view is replayed could know an enemy to be, and where its king could be.
    pub(super) fn known_marks(&self) -> Vec<Mark> {
        let Some(known) = &self.known else { return Vec::new() };
        const MAX_KING_SQUARES: usize = 16;
        let king = known.king.iter().filter(|_| known.king.len() <= MAX_KING_SQUARES);
        let squares = known
            .pieces
            .keys()
            .map(|it| (it, Colour::Red))
            .chain(king.map(|it| (it, Colour::Blue)));
        squares
            .filter_map(|(name, colour)| {
                Some(Mark { colour, from: None, to: self.entry.shown.scene.spot_named(name)? })
            })
            .collect()
    }

    pub(super) fn draw_audit(&self, surface: &mut Surface, (done, letters): (usize, usize)) {
        let area = surface.page(self.state.title, 60, 9, &[("Ctrl-C", "quit", KeyCode::Null)]);
        let words = format!("The game is over. Auditing every turn: {done} of {letters}.");
        let mut area = surface.paragraph(area, &words, Style::new().bold());
        take_top(&mut area, 1);
        let bar = take_top(&mut area, 1);
        surface.rule(bar);
        surface.fill(
            Rect { width: (usize::from(bar.width) * done / letters.max(1)) as u16, ..bar },
            ' ',
            surface.look.chosen(),
        );
    }

    /// The board is turned as that side had it.
    pub(super) fn replay_through(&mut self, eyes: Option<Side>, entries: Option<usize>) {
        if eyes != self.eyes {
            self.flipped = eyes == Some(Side::Black);
        }
        let what = eyes.map_or("The whole board.".to_owned(), |side| {
            format!("As {side} saw it. Marks show what could be known.")
        });
        self.notes.say(what, Tone::Plain);
        self.look_through(eyes, entries);
    }
}
