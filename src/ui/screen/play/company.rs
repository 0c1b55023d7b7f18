//! What a distant player adds to the screen: the invitation, the chat, and offers that await an answer.

use crossterm::event::KeyCode::{self, Char, Enter, Esc};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::Play;
use crate::record::clock_face;
use crate::session::{Invitation, Offer, Presence};
use crate::ui::screen::areas::{take_bottom, take_top};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::layer::Action;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::wrapped;

const MAX_REMARKS: usize = 40;

#[derive(Default)]
pub struct Chat(Vec<String>);

impl Chat {
    pub fn add(&mut self, name: &str, text: &str) {
        self.0.drain(..self.0.len().saturating_sub(MAX_REMARKS));
        self.0.push(format!("{name}: {text}"));
    }

    pub fn lines(&self, columns: u16) -> Vec<String> {
        self.0.iter().flat_map(|remark| wrapped(remark, columns)).collect()
    }

    pub fn draw(surface: &mut Surface, area: Rect, lines: &[String]) {
        let latest = &lines[lines.len().saturating_sub(area.height.into())..];
        latest.iter().zip(area.rows()).for_each(|(line, row)| surface.text(row, line.as_str()));
    }
}

pub fn ask_for_remark() -> Action {
    Action::Open(Dialog::Argument("Say", "say".to_owned(), String::new()))
}

impl Play {
    /// It stands in place of the board until the friend comes, or the host puts it aside.
    pub(super) fn invitation(&self) -> Option<&Invitation> {
        let invitation = self.state.welcome.as_ref()?.invitation.as_ref();
        invitation.filter(|_| self.state.has_free_seat() && !self.has_seen_invitation)
    }

    /// A lost link leaves the last frame on the terminal, and the `reset` that mends that wipes all else.
    pub(super) fn draw_way_back(&self, surface: &mut Surface, area: &mut Rect) {
        let is_needed =
            self.state.outcome.is_none() && self.state.company.is_some_and(|it| !it.has_keyboard);
        if let Some(code) =
            self.state.welcome.as_ref().and_then(|it| it.rejoin.as_ref()).filter(|_| is_needed)
        {
            let text = format!("Your way back: {code}");
            let rows = wrapped(&text, area.width).len() as u16;
            surface.paragraph(take_bottom(area, rows), &text, surface.look.faint());
        }
    }

    /// With no frame and no margin, so that a line can be selected whole.
    pub(super) fn draw_invitation(&self, surface: &mut Surface, invitation: &Invitation) {
        let buttons = [
            ("c", "copy the ssh line", Char('c')),
            ("j", "copy the join line", Char('j')),
            ("Enter", "board", Enter),
            ("Esc", "menu", Esc),
        ];
        let title = format!("{}: waiting for your friend", self.state.title);
        let mut area = surface.page(&title, u16::MAX, 24, &buttons);
        for (heading, line) in invitation.lines(true) {
            surface.text(take_top(&mut area, 1), Span::styled(heading, surface.look.faint()));
            area = surface.paragraph(area, &line, Style::new().bold());
            let gap = u16::from(area.height > 10);
            take_top(&mut area, gap);
        }
        let mut rest = surface.paragraph(area, &invitation.advice(), surface.look.faint());
        take_top(&mut rest, 1);
        self.notes.draw(surface, rest);
    }

    pub(super) fn answer_invitation(&mut self, key: KeyCode) -> Option<Action> {
        let invitation = self.invitation()?;
        let line = match key {
            Char('c') => invitation.ssh_line(&invitation.code),
            Char('j') => invitation.join_line(),
            Esc => return Some(Action::Open(Dialog::Game(super::menus::Topic::Main))),
            _ => {
                self.has_seen_invitation |= key == Enter;
                return None;
            }
        };
        self.notes.say(
            "Copied, if your terminal allows it. If not, hold Shift and select it.",
            super::Tone::Plain,
        );
        Some(Action::Copy(line))
    }

    /// The opponent's, that `y` would accept. A takeback has a key of its own, so that it cannot be swapped for a draw.
    pub(super) fn offer_to_answer(&self) -> Option<Offer> {
        self.state.company?;
        self.state.offers_by(!self.state.you?).into_iter().find(|&it| it != Offer::Takeback)
    }

    pub(super) fn is_asked_for_takeback(&self) -> bool {
        self.state.you.is_some_and(|side| self.state.offers_by(!side).contains(&Offer::Takeback))
    }

    /// What matters more just now than whose turn it is.
    pub(super) fn news_of_opponent(&self) -> Option<String> {
        let (company, other) = (self.state.company?, !self.state.you?);
        let offer = self
            .offer_to_answer()
            .map(|offer| format!("{other} offers a {offer}. Press y to accept."));
        let takeback = self
            .is_asked_for_takeback()
            .then(|| format!("{other} asks for a takeback. Press u to allow it."));
        let offers = Vec::from_iter(offer.into_iter().chain(takeback)).join(" ");
        Some(match (offers.is_empty(), company.presence[other], company.time_to_claim) {
            (false, ..) => offers,
            (_, Presence::Here, Some(_)) => {
                format!("{other} has not begun. Type :claim to win, or wait.")
            }
            (_, Presence::Invited, _) => "Waiting for your friend to join.".to_owned(),
            (.., Some(left)) if left.is_zero() => {
                format!("{other} is away. Type :claim to win, or wait.")
            }
            (.., Some(left)) => {
                format!("{other} is away, and has {} to come back.", clock_face(left))
            }
            _ => return None,
        })
    }
}
