//! The best few lines in a position, kept up to date while moves are tried on the board.

use std::time::Duration;

use crossbeam_channel::Sender;
use crossterm::event::KeyCode::{self, Char, End, Esc, Home, PageDown, PageUp};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Subject;
use super::sandbox::{Marks, Reply, Sandbox};
use crate::games::Entry;
use crate::host::settings::Settings;
use crate::host::{Assessor, Reports};
use crate::rules::{MoveCode, Refusal, Side};
use crate::search::{Limits, Report, Request, Score};
use crate::table::Course;
use crate::tools::analysis::{self, for_white};
use crate::tools::cores;
use crate::ui::screen::areas::{take_bottom, take_left, take_top};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::gauge;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::sheet::Sheet;
use crate::ui::screen::surface::{Button, Hit, Surface, offered};
use crate::ui::screen::terminal::{Message, redrawing};
use crate::ui::screen::words::{sentence, width, wrapped};

/// A page that is left open does not keep the processor busy for ever.
const LONGEST_LOOK: Duration = Duration::from_secs(60);
const USUAL_LINES: usize = 3;
const MAX_LINES: usize = 9;

const HELP: &str = "Analysis. The lines' scores are for White, in pawns, discs or stones.
  a move  try it, for either side; the game itself is not changed
  i  make the best move; a click on a line makes that one
  , . Home End  back and forward (or u, or the wheel)
  - +  fewer or more lines
  p  play on from here, in a new game
  v  flip the board
  Esc  go back
A square's score is for the side to move, and W and L are a proven win and loss. The best is underlined.";

pub struct AnalysisPage {
    entry: &'static Entry,
    course: Course,
    at: usize,
    sandbox: Sandbox,
    sheet: Sheet,
    assessor: Assessor,
    lines: usize,
    /// The latest on the position that is shown.
    report: Result<Report, Refusal>,
    is_searching: bool,
    /// Kept from the last position until there is news of this one, so that the bar does not jump.
    white_score: Score,
}

impl AnalysisPage {
    pub fn new(subject: Subject, messages: &Sender<Message>) -> Result<AnalysisPage, Refusal> {
        let Subject { entry, course, at, flipped } = subject;
        // One core is left for the screen.
        let threads = cores().saturating_sub(1).max(1);
        let mut page = AnalysisPage {
            entry,
            sandbox: Sandbox::new(entry.rulebook, course.position(at), flipped),
            course,
            at,
            sheet: Sheet::default(),
            assessor: Assessor::start(entry, threads, redrawing(messages))?,
            lines: USUAL_LINES,
            report: Ok(Report::default()),
            is_searching: false,
            white_score: Score::DRAW,
        };
        page.go_to(at);
        Ok(page)
    }

    fn go_to(&mut self, steps: usize) {
        self.at = steps.min(self.course.steps.len());
        let game = self.course.position(self.at);
        self.sandbox.show(game, true);
        self.sheet.update(self.course.score_sheet(|_| ""));
        self.sheet.looking_back = Some(self.at);
        (self.report, self.is_searching) = (Ok(Report::default()), self.sandbox.can_move());
        if !self.is_searching {
            self.white_score = gauge::of_result(game.outcome().and_then(|it| it.winner));
            return self.assessor.stop();
        }
        let view = game.mover_view();
        let limits = Limits { move_time: Some(LONGEST_LOOK), ..Limits::default() };
        let lines = analysis::lines_needed(&*view, self.lines);
        self.assessor.assess(view, Request { lines, ..Request::within(limits) }, Reports::All);
    }

    /// The moves that came next are kept if this is the first of them.
    fn play(&mut self, mv: MoveCode) {
        if self.course.steps.get(self.at).is_none_or(|step| step.choice.code != mv) {
            self.course.branch(self.at, mv);
        }
        let is_passed = self.course.position(self.at + 1).forced_pass().is_some();
        self.go_to(self.at + 1 + usize::from(is_passed));
    }

    fn play_line(&mut self, index: usize) {
        let first = self.report.iter().find_map(|report| Some(report.lines.get(index)?.moves[0]));
        first.into_iter().for_each(|mv| self.play(mv));
    }

    fn press(&mut self, key: KeyCode) -> Option<Action> {
        match key {
            Esc => return Some(Action::Back),
            Char('?') => return Some(Action::Open(Dialog::Text(HELP.to_owned()))),
            Char('p') if self.sandbox.can_move() => {
                let position = (self.entry, self.sandbox.shown.view.setup());
                return Some(Action::Open(Dialog::NewGame(Some(position))));
            }
            Char('i') => self.play_line(0),
            Char(',' | '<' | 'u') | PageUp => self.go_to(self.at.checked_sub(1)?),
            Char('.' | '>') | PageDown if self.at < self.course.steps.len() => {
                self.go_to(self.at + 1);
            }
            Home => self.go_to(0),
            End => self.go_to(usize::MAX),
            Char(sign @ ('-' | '_' | '+' | '=')) => {
                let lines = if "+=".contains(sign) { self.lines + 1 } else { self.lines - 1 };
                self.lines = lines.clamp(1, MAX_LINES);
                self.go_to(self.at);
            }
            _ => {}
        }
        None
    }

    fn catch_up(&mut self) {
        let Some(news) = self.assessor.take_news() else { return };
        (self.report, self.is_searching) = (news.report.map(analysis::ranked), !news.is_last);
        if let Some(score) = self.report.iter().find_map(|report| report.score) {
            self.white_score = for_white(score, self.course.mover(self.at));
        }
    }

    fn marks(&self) -> Marks {
        let (shown, lines) = (&self.sandbox.shown, self.report.iter().flat_map(|it| &it.lines));
        let best = lines.clone().next().map(|line| shown.view.describe(line.moves[0]).gesture);
        let white_chances = Some(self.entry.chances(self.white_score));
        if !analysis::scores_squares(&shown.scene) {
            return Marks { hinted: best, white_chances, ..Marks::default() };
        }
        // With a stone in hand, the scores are those of its own moves.
        let in_hand = self.sandbox.hand.selected.map(|_| self.sandbox.hand.moves(shown));
        let lines =
            lines.filter(|line| in_hand.as_ref().is_none_or(|it| it.contains(&line.moves[0])));
        Marks { hinted: None, scores: analysis::square_scores(&*shown.view, lines), white_chances }
    }

    fn draw_panel(&self, surface: &mut Surface, mut area: Rect) {
        let (look, game) = (surface.look, self.course.position(self.at));
        let is_roomy = area.height > 12;
        if is_roomy {
            surface.heading(&mut area, "Analysis", &gauge::reading(self.white_score));
        }
        self.sandbox.draw_prompt(surface, take_bottom(&mut area, 1));
        let fault = self.report.as_ref().err().map(sentence);
        if let Some(complaint) = self.sandbox.complaint(surface).or(fault) {
            let rows = wrapped(&complaint, area.width).len() as u16;
            surface.paragraph(take_bottom(&mut area, rows), &complaint, look.alert());
        }
        if let Some(outcome) = game.outcome() {
            area = surface.paragraph(area, &outcome.to_string(), look.accent());
        }
        if let Ok(report) = &self.report
            && self.sandbox.can_move()
        {
            self.draw_effort(surface, take_top(&mut area, 1), game.turn(), report);
            let room = if is_roomy { area.height * 2 / 3 } else { area.height };
            let rows = (room / self.lines as u16).clamp(1, 3);
            let place = take_top(&mut area, rows * self.lines as u16);
            self.draw_lines(surface, place, rows, report);
        }
        if is_roomy {
            surface.rule(take_top(&mut area, 1));
            surface.rule(take_bottom(&mut area, 1));
            self.sheet.draw(surface, area);
        }
    }

    fn draw_effort(&self, surface: &mut Surface, row: Rect, mover: Side, report: &Report) {
        let state = if self.is_searching { "…" } else { ", done" };
        let effort = format!("depth {}{state}", report.depth.plies());
        surface.text(row, Line::from(Span::styled(effort, surface.look.faint())).right_aligned());
        surface.text(row, Span::styled(format!("{mover} to move"), Style::new().bold()));
    }

    /// A click on a line is [`Hit::Item`], counted on from the entries of the sheet.
    fn draw_lines(&self, surface: &mut Surface, mut area: Rect, rows: u16, report: &Report) {
        let game = self.course.position(self.at);
        let lines = report.lines.iter().take(self.lines);
        let verdict = |score| analysis::white_verdict(score, game.turn());
        let widest = lines.clone().map(|line| width(&verdict(line.score))).max();
        let columns = widest.unwrap_or(0).max(width("+00.00")) + 1;
        for (index, line) in lines.enumerate() {
            let mut place = take_top(&mut area, rows);
            surface.clickable(place, Hit::Item(self.sheet.len() + index));
            let verdict = Span::styled(verdict(line.score), surface.look.accent());
            surface.text(take_left(&mut place, columns), verdict);
            let moves = game.describe_line(&line.moves);
            surface.moves(place, &self.course.line_text(self.at, &moves), Style::new());
            let first = self.course.line_text(self.at, &moves[..1]);
            surface.text(place, Span::styled(first, Style::new().bold()));
        }
    }

    fn buttons(&self) -> Vec<Button<'static>> {
        let can_move = self.sandbox.can_move();
        offered([
            (can_move, ("i", "best move", Char('i'))),
            (self.at > 0, (",", "back", Char(','))),
            (self.at < self.course.steps.len(), (".", "forward", Char('.'))),
            (can_move, ("+", "more", Char('+'))),
            (can_move, ("p", "play on", Char('p'))),
            (true, ("v", "flip", Char('v'))),
            (true, ("Esc", "leave", Esc)),
            (true, ("?", "keys", Char('?'))),
        ])
    }
}

impl Layer for AnalysisPage {
    fn draw(&mut self, surface: &mut Surface) {
        self.catch_up();
        let (marks, buttons) = (self.marks(), self.buttons());
        if let Some(panel) = self.sandbox.draw(surface, marks, &buttons) {
            self.draw_panel(surface, panel);
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        if let Reply::Taken(action) = self.sandbox.handle(input, "ipu,.<>-_+=?") {
            return action;
        }
        match *input {
            Input::Click(Hit::Item(index)) if index < self.sheet.len() => self.go_to(index + 1),
            Input::Click(Hit::Item(index)) => self.play_line(index - self.sheet.len()),
            Input::Scroll(by) => return self.press(if by < 0 { PageUp } else { PageDown }),
            _ => return self.press(input.key()?),
        }
        None
    }

    fn obey(&mut self, line: &str) -> Option<Result<(), Refusal>> {
        Some(self.sandbox.read(line).map(|mv| self.play(mv)))
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
