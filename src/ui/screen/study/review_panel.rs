//! What stands beside the board in a review: the graph, the accuracies, the moves and the verdict.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Right};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::graph;
use super::retry::{Retry, Stage};
use super::review::ReviewPage;
use super::sandbox::Marks;
use crate::rules::Side;
use crate::study::review::{Judgement, percent};
use crate::text::listed;
use crate::ui::screen::areas::{take_bottom, take_top};
use crate::ui::screen::surface::{Button, Surface, offered};
use crate::ui::screen::words::wrapped_moves;

/// Kept for the words even when they are fewer, so that the rest does not jump from move to move.
const WORD_ROWS: u16 = 6;
const ROOMY: u16 = 18;
const MAX_GRAPH_ROWS: u16 = 9;
const COUNT_COLUMNS: usize = 4;

impl ReviewPage {
    pub(super) fn marks(&self) -> Marks {
        let appraisal = self.at.checked_sub(1).and_then(|step| self.review.appraisal(step));
        let at_start = self.review.appraisal(0).filter(|_| self.at == 0);
        match &self.retry {
            Some(retry) => Marks { hinted: retry.hint(&self.review), ..Marks::default() },
            None => Marks {
                hinted: appraisal
                    .filter(|it| it.judgement().is_some())
                    .map(|it| it.best.line[0].gesture),
                white_chances: appraisal
                    .map(|it| it.chances_of(Side::White))
                    .or(at_start.map(|it| it.chances_before(Side::White))),
                ..Marks::default()
            },
        }
    }

    pub(super) fn draw_panel(&self, surface: &mut Surface, mut area: Rect) {
        let (look, is_roomy, side) = (surface.look, area.height >= ROOMY, self.sandbox.nearest());
        let height = area.height;
        if is_roomy {
            surface.heading(&mut area, "Review", &format!("{side}'s {}", self.review.measure()));
        }
        if self.sandbox.can_move() {
            self.sandbox.draw_prompt(surface, take_bottom(&mut area, 1));
        }
        let complaint = self.sandbox.complaint(surface).or(self.note.clone());
        let mut words: Vec<(String, Style)> =
            Vec::from_iter(complaint.map(|it| (it, look.alert())));
        let styles = [Style::new().bold()].into_iter().chain(std::iter::repeat(Style::new()));
        words.extend(self.words().into_iter().zip(styles));
        let needed: usize =
            words.iter().map(|(text, _)| wrapped_moves(text, area.width).len()).sum();
        let kept = (WORD_ROWS + height / 16).saturating_sub(self.sandbox.can_move().into());
        let rows = match is_roomy {
            true => (needed as u16).clamp(kept, kept.max(height / 2 + 1)),
            false => needed as u16,
        };
        let mut place = take_bottom(&mut area, rows);
        for (text, style) in words {
            place = surface.moves(place, &text, style);
        }

        if height > 10 {
            let rows = (height / 4).min(area.height.saturating_sub(6));
            // An even number of rows above the marks puts the middle between two.
            let graph = take_top(&mut area, rows.clamp(3, MAX_GRAPH_ROWS) | 1);
            graph::draw(surface, graph, &self.review, side, self.at.checked_sub(1));
        }
        if area.height > 2 {
            let marks = Judgement::ALL.map(|it| format!("{:>COUNT_COLUMNS$}", it.grade().mark));
            let legend = Span::styled(format!("accuracy{}", marks.concat()), look.faint());
            surface.text(take_top(&mut area, 1), Line::from(legend).right_aligned());
        }
        for side in [!side, side] {
            self.draw_standing(surface, take_top(&mut area, 1), side);
        }
        if is_roomy {
            surface.titled_rule(
                take_top(&mut area, 1),
                self.review.subject.kind.opening_at(&self.review.subject.cursor),
            );
            surface.rule(take_bottom(&mut area, 1));
            self.sheet.draw(surface, area);
        }
    }

    /// `White Ann   87%   2   1   0`
    fn draw_standing(&self, surface: &mut Surface, mut row: Rect, side: Side) {
        let (look, review) = (surface.look, &self.review);
        let accuracy = review.accuracy(side).map_or("-".to_owned(), percent);
        let mut figures = vec![Span::styled(format!(" {accuracy}"), Style::new().bold())];
        for judgement in Judgement::ALL {
            let count = review.count(side, judgement);
            let style = if count == 0 { look.faint() } else { Style::new() };
            figures.push(Span::styled(format!("{count:>COUNT_COLUMNS$}"), style));
        }
        let figures = Line::from(figures);
        let figures_width = figures.width() as u16;
        surface.text(row, figures.right_aligned());
        row.width = row.width.saturating_sub(figures_width);
        let name = review.subject.seats[side].name.clone().unwrap_or_default();
        surface.text(row, vec![format!("{side} ").into(), Span::styled(name, look.faint())]);
    }

    fn words(&self) -> Vec<String> {
        let (review, count) = (&self.review, self.review.len());
        let progress = format!("Reviewing: {} of {count} moves…", review.judged());
        let mut words = match (&self.retry, self.at.checked_sub(1)) {
            (Some(retry), _) => return retry.words(review),
            (None, Some(step)) => review.commentary(step),
            (None, None) if !review.is_complete() => return vec![progress],
            (None, None) => self.overview(),
        };
        words.extend(Some(progress).filter(|_| !review.is_complete()));
        words
    }

    fn overview(&self) -> Vec<String> {
        let sides = Side::BOTH.into_iter().filter(|&side| self.whose.is_none_or(|it| it == side));
        let subject = self.whose.map_or("The game has".to_owned(), |side| format!("{side} made"));
        let counts = Judgement::ALL.into_iter().filter_map(|judgement| {
            let count = sides.clone().map(|side| self.review.count(side, judgement)).sum();
            (count > 0)
                .then(|| format!("{} ({})", judgement.counted(count), judgement.grade().mark))
        });
        if !self.has_faults() {
            return vec![format!("{subject} no fault."), "Press → to go through it.".to_owned()];
        }
        vec![
            format!("{subject} {}.", listed(counts, "and")),
            "Press n for the first fault, or t to try it again unseen.".to_owned(),
        ]
    }

    fn has_faults(&self) -> bool {
        (0..self.review.len()).any(|step| self.is_fault(step))
    }

    pub(super) fn buttons(&self) -> Vec<Button<'static>> {
        let (is_trying, has_faults) = (self.retry.is_some(), self.has_faults());
        let is_solved = matches!(self.retry, Some(Retry { stage: Stage::Solved(..), .. }));
        let whose = match self.whose {
            None => "both sides",
            Some(Side::White) => "White's",
            Some(Side::Black) => "Black's",
        };
        offered([
            (is_solved, ("Enter", "next fault", Enter)),
            (is_trying && !is_solved, ("i", "answer", Char('i'))),
            (is_trying && !is_solved, (".", "skip", Char('.'))),
            (!is_trying && has_faults, ("n", "next fault", Down)),
            (!is_trying && has_faults, ("t", "try again", Char('t'))),
            (!self.sandbox.can_move(), ("x", "analyse", Char('x'))),
            (!is_trying, ("w", whose, Char('w'))),
            (!is_trying, ("s", "save", Char('s'))),
            (!is_trying, ("←→", "moves", Right)),
            (true, ("v", "flip", Char('v'))),
            (true, ("Esc", if is_trying { "stop" } else { "leave" }, Esc)),
            (true, ("?", "keys", Char('?'))),
        ])
    }
}
