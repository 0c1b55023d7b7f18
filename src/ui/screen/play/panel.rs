//! What stands beside the board: the players, the moves, the notes and the typed line.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{Chat, Play, log};
use crate::client::UNSURE;
use crate::record::clock_face;
use crate::rules::{Figure, Scene, Shape, Side};
use crate::session::Presence;
use crate::text::listed;
use crate::ui::screen::areas::{take_bottom, take_left, take_top};
use crate::ui::screen::board::{Drawing, symbol};
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::{width, wrapped};

/// Below this a clock shows tenths.
pub const LOW_TIME: Duration = Duration::from_secs(20);
/// A panel with fewer rows has no title or rules, and one row for each player.
const ROOMY: u16 = 18;
const NOTE_ROWS: u16 = 3;
/// With fewer rows for the two, the referee's log takes the place of the score sheet.
const SHEET_AND_LOG_ROWS: u16 = 14;

impl Play {
    pub(super) fn draw_panel(
        &self,
        surface: &mut Surface,
        mut area: Rect,
        reading: Option<String>,
    ) {
        let (look, is_roomy) = (surface.look, area.height >= ROOMY);
        let rule = u16::from(is_roomy);
        if is_roomy {
            let rated = self.state.is_serious.then(|| "rated".to_owned());
            surface.heading(&mut area, self.state.title, &reading.or(rated).unwrap_or_default());
        }
        let can_move = !self.entry.shown.moves.is_empty();
        let invitation = if self.is_ranking() {
            "click, or type a try"
        } else if can_move {
            "click, or type a move"
        } else {
            "Esc opens the menu"
        };
        self.draw_way_back(surface, &mut area);
        self.entry.typing.draw(surface, take_bottom(&mut area, 1), invitation);
        self.draw_player(surface, take_top(&mut area, 1 + rule), !self.nearest());
        let upper_rule = take_top(&mut area, rule);
        surface.titled_rule(upper_rule, self.state.opening());

        let (standing, style) = self.standing(surface);
        let standing_rows = wrapped(&standing, area.width).len() as u16;
        let wanted = standing_rows + self.notes.rows_needed(area.width);
        let room = area.height.saturating_sub(1 + 3 * rule);
        let mut words = take_bottom(&mut area, wanted.max(1 + NOTE_ROWS).min(room));
        if wanted <= words.height || self.state.outcome.is_some() {
            words = surface.paragraph(words, &standing, style);
        }
        if self.entry.typing.is_active() {
            surface.paragraph(words, &self.suggestions(), look.faint());
        } else {
            self.notes.draw(surface, words);
        }

        surface.rule(take_bottom(&mut area, rule));
        self.draw_player(surface, take_bottom(&mut area, 1 + rule), self.nearest());
        surface.rule(take_bottom(&mut area, rule));
        let chat = self.chat.lines(area.width);
        if !chat.is_empty() {
            let rows = (area.height / 2).clamp(1, chat.len() as u16);
            Chat::draw(surface, take_bottom(&mut area, rows), &chat);
            let title = take_bottom(&mut area, 1);
            surface.titled_rule(title, Some("Chat"));
        }
        if !self.state.rulebook().is_blind {
            return self.sheet.draw(surface, area);
        }
        let mut title = upper_rule;
        if self.shown_list().is_some() {
            surface.titled_rule(title, Some("Your tries, best first"));
            self.draw_list(surface, &mut area);
            title = take_top(&mut area, 1);
            surface.rule(title);
        }
        if area.height >= SHEET_AND_LOG_ROWS {
            let rows = area.height / 3;
            self.sheet.draw(surface, take_top(&mut area, rows));
            title = take_top(&mut area, 1);
            surface.rule(title);
        }
        surface.titled_rule(title, Some("The referee's log"));
        log::draw(surface, area, self.state.rulebook(), &*self.entry.shown.view);
    }

    fn draw_player(&self, surface: &mut Surface, mut area: Rect, side: Side) {
        let (look, state, scene) = (surface.look, &self.state, &self.entry.shown.scene);
        let has_turn = state.turn == side && state.outcome.is_none();
        let mut row = take_top(&mut area, 1);
        let pointer = Span::styled(if has_turn { "▸" } else { "" }, look.accent());
        surface.text(take_left(&mut row, 2), pointer);
        take_left(&mut area, 2);

        if let Some(time) = state.clocks[side] {
            let style = if has_turn { look.chosen() } else { Style::new().bold() };
            let style = if time < LOW_TIME { look.alert().reversed() } else { style };
            let face = format!(" {} ", clock_face(time));
            row.width = row.width.saturating_sub(width(&face));
            surface.text(
                Rect { x: row.right(), width: width(&face), ..row },
                Span::styled(face, style),
            );
        }
        let inks = look.board().gauge;
        let chip =
            Style::new().fg(look.colour(look.board().figures[!side])).bg(look.colour(inks[side]));
        let mut line = vec![Span::styled(format!(" {side} "), chip), " ".into()];
        let name = &state.names[side];
        if *name != side.to_string() {
            line.push(Span::styled(format!("{name} "), Style::new().bold()));
        }
        if matches!(state.presence(side), Presence::Away | Presence::Awaited) {
            line.push(Span::styled("away ", look.alert()));
        }
        let seat = &state.seats[side];
        if seat.computer && seat.name.is_some() && state.outcome.is_none() {
            line.push(Span::styled(format!("{} ", seat.stand_in), look.faint()));
        }
        if let Some(rating) = seat.player().rating(state.kind).filter(|_| seat.level().is_some()) {
            line.push(Span::styled(format!("({rating}) "), look.faint()));
        }
        let lead = scene.tally[side].saturating_sub(scene.tally[!side]);
        let lead = if lead > 0 { format!(" (+{lead})") } else { String::new() };
        let count = match scene.has_home_edges && !state.rulebook().is_blind {
            true => self.captures_of(side, look.is_ascii()),
            false => format!("{} {}", scene.tally_name, scene.tally[side]),
        };
        let tally = Span::styled(format!(" {count}{lead}"), look.faint());
        if area.is_empty() {
            line.push(tally);
        } else {
            surface.text(area, tally);
        }
        surface.text(row, line);
    }

    /// The pieces that the opponent began with and has no more. A pawn that has promoted is not among them.
    fn captures_of(&self, side: Side, in_letters: bool) -> String {
        let (start, now) = (self.state.sheet.view_after(0).scene(), &self.entry.shown.scene);
        let count = |scene: &Scene, shape| {
            scene.cells.iter().filter(|it| it.figure == Some(Figure { side: !side, shape })).count()
        };
        let promoted: usize = Shape::CHESSMEN
            .iter()
            .map(|&shape| count(now, shape).saturating_sub(count(&start, shape)))
            .sum();
        let symbols = Shape::CHESSMEN.iter().flat_map(|&shape| {
            let lost = count(&start, shape).saturating_sub(
                count(now, shape) + if shape == Shape::Pawn { promoted } else { 0 },
            );
            std::iter::repeat_n(
                symbol(
                    Figure { side: !side, shape },
                    if in_letters { Drawing::Letters } else { Drawing::Glyphs },
                ),
                lost,
            )
        });
        symbols.collect()
    }

    /// Whose turn it is and what binds them, or how the game ended.
    fn standing(&self, surface: &Surface) -> (String, Style) {
        let (state, cells) = (&self.state, &self.entry.shown.scene.cells);
        let (bold, accent) = (Style::new().bold(), surface.look.accent());
        if let Some(entries) = self.sheet.looking_back {
            let whose = self.eyes.map(|side| format!(" as {side}")).unwrap_or_default();
            return (format!("Looking back{whose}: {entries} of {}.", self.sheet.len()), accent);
        }
        let dispatch = state
            .stage
            .and_then(|_| self.connection.farewell())
            .map(|it| format!(" {it}"))
            .unwrap_or_default();
        if let Some(outcome) = state.outcome.as_ref() {
            if state.cursor.is_none() {
                let next = if state.is_leaving { " Press Enter to hand over." } else { "" };
                return (
                    format!(
                        "{outcome} The board is shown once both have heard this.{dispatch}{next}"
                    ),
                    accent,
                );
            }
            let offer = match (self.offers_replay(), self.offers_review()) {
                (true, _) => "Replay? Press Home. ",
                (_, true) => "Review? Press o. ",
                _ => "",
            };
            let next = match self.news_of_opponent() {
                Some(news) => news,
                None if self.offers_rematch() => "Rematch? Press y.".to_owned(),
                None => String::new(),
            };
            return (format!("{outcome}{dispatch} {offer}{next}"), accent);
        }
        if let Some(news) = self.news_of_opponent() {
            return (news, accent);
        }
        if self.state.is_leaving {
            return (
                format!("{dispatch} Press Enter to hide the board.").trim_start().to_owned(),
                accent,
            );
        }
        if let Some(list) = self.shown_list().filter(|_| self.is_ranking()) {
            return if list.is_sure {
                ("One of these is sure to be legal. Press y to send them.".to_owned(), bold)
            } else {
                (UNSURE.to_owned(), accent)
            };
        }
        let (turn, is_busy) = (state.turn, self.state.is_thinking);
        let mut text = match state.you {
            _ if is_busy && state.seats[turn].computer => format!("{turn} is thinking"),
            _ if is_busy => return ("The computer is thinking…".to_owned(), bold),
            Some(side) if side == turn && state.lone_person().is_some() => "Your move".to_owned(),
            _ => format!("{turn} to move"),
        };
        if state.sent_list.is_none() && cells.iter().any(|cell| cell.in_check) {
            text += ", in check";
        }
        if cells.iter().any(|cell| cell.must_capture) {
            text += ": must capture";
        }
        if state.rulebook().is_blind && !self.entry.shown.moves.is_empty() {
            let count = self.entry.shown.moves.len();
            text += &format!(": {count} {} left", if count == 1 { "try" } else { "tries" });
        }
        let tries = Vec::from_iter(state.refused_tries().map(|info| &info.notation));
        if !tries.is_empty() {
            text += &format!(".\nRefused: {}", listed(tries, "and"));
        }
        if state.is_paused {
            return (format!("Paused. {text}."), accent);
        }
        (text + if is_busy { "…" } else { "." }, bold)
    }

    fn suggestions(&self) -> String {
        match self.entry.shown.suggestions(self.entry.typing.line.value()).join(", ") {
            found if self.entry.typing.line.value() == "q" => format!("Enter quits. Or: {found}"),
            found => found,
        }
    }
}
