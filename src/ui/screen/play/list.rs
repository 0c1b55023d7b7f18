//! The list of tries that a turn is when there is no referee: made move by move, put in order, and then sent.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::Play;
use super::notes::Tone;
use crate::command::Command;
use crate::rules::{Gesture, Ranking, Refusal, Spot};
use crate::ui::screen::areas::{take_left, take_top};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::layer::Action;
use crate::ui::screen::popups::Item;
use crate::ui::screen::surface::{Hit, Surface};
use crate::ui::screen::words::{sentence, width};

#[derive(Default)]
pub struct DraftList {
    /// As they were entered, so that a condition which only follows from the order goes when that does.
    entries: Vec<String>,
    ranking: Option<Ranking>,
    selected: usize,
}

impl Play {
    pub(super) fn is_ranking(&self) -> bool {
        self.state.takes_lists && self.state.can_move()
    }

    /// The list that is being made, or else the one that is out.
    pub(super) fn shown_list(&self) -> Option<&Ranking> {
        let draft = self.draft.ranking.as_ref().filter(|_| self.is_ranking());
        draft.or(self.state.sent_list.as_ref()).filter(|_| self.sheet.looking_back.is_none())
    }

    pub(super) fn has_draft(&self) -> bool {
        self.is_ranking() && self.shown_list().is_some()
    }

    pub(super) fn add_tries(&mut self, text: &str) -> Result<(), Refusal> {
        let added = text.split(',').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
        let entries = Vec::from_iter(self.draft.entries.iter().cloned().chain(added));
        self.redraft(entries, usize::MAX)
    }

    pub(super) fn select_try(&mut self, index: usize) {
        self.draft.selected = index.min(self.draft.entries.len().saturating_sub(1));
    }

    pub(super) fn select_neighbour(&mut self, by: isize) {
        self.select_try(self.draft.selected.saturating_add_signed(by));
    }

    /// Takes the selected try so many places down the list, or else out of it.
    pub(super) fn move_try(&mut self, by: Option<isize>) {
        let (mut entries, from) = (self.draft.entries.clone(), self.draft.selected);
        let (entry, to) =
            (entries.remove(from), from.saturating_add_signed(by.unwrap_or(0)).min(entries.len()));
        if by.is_some() {
            entries.insert(to, entry);
        }
        self.notes.clear();
        if let Err(refusal) = self.redraft(entries, to) {
            self.notes.say(sentence(refusal), Tone::Alert);
        }
    }

    pub(super) fn offer_to_send(&self) -> Option<Action> {
        let list = self.shown_list().filter(|_| self.is_ranking())?;
        let send = Action::Send(Command::Move(self.draft.entries.join(", ")));
        let mut items = vec![
            Item::new(if list.is_sure { "Yes" } else { "Yes, though none is sure" }, send),
            Item::new("No, change them", Action::Back),
        ];
        items.rotate_left((!list.is_sure).into());
        Some(Action::Open(Dialog::Menu("Send these tries?".to_owned(), items)))
    }

    fn redraft(&mut self, entries: Vec<String>, selected: usize) -> Result<(), Refusal> {
        let ranking = (!entries.is_empty())
            .then(|| self.state.view.read_ranking(&entries.join(",")))
            .transpose()?;
        self.draft = DraftList { entries, ranking, selected: 0 };
        self.select_try(selected);
        self.entry.hand.let_go();
        Ok(())
    }

    pub(super) fn selected_try(&self) -> Option<Gesture> {
        Some(
            self.shown_list()
                .filter(|_| self.is_ranking())?
                .tries
                .get(self.draft.selected)?
                .gesture,
        )
    }

    pub(super) fn ranks(&self) -> Vec<(Spot, usize)> {
        let tries = self.shown_list().into_iter().flat_map(Ranking::numbered);
        tries.filter_map(|(number, info)| info.gesture.to.zip(number)).collect()
    }

    /// Takes the rows that it needs from the top of the area. A click on a try is [`Hit::Try`].
    pub(super) fn draw_list(&self, surface: &mut Surface, area: &mut Rect) {
        let (Some(list), mut row) = (self.shown_list(), Rect::default()) else { return };
        for (index, (number, info)) in list.numbered().enumerate() {
            let text = format!(
                " {}{} ",
                number.map(|it| format!("{it} ")).unwrap_or_default(),
                info.notation
            );
            if width(&text) > row.width {
                row = take_top(area, 1);
            }
            let cell = take_left(&mut row, width(&text));
            let is_selected = self.is_ranking() && index == self.draft.selected;
            surface.text(
                cell,
                Span::styled(
                    text,
                    if is_selected { surface.look.chosen() } else { Style::new().bold() },
                ),
            );
            surface.clickable(cell, Hit::Try(index));
        }
    }
}
