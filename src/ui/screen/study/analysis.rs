//! The best few lines in a position, kept up to date while moves are tried on the board.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::KeyCode::{self, Char, End, Esc, Home, PageDown, PageUp};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Vantage;
use super::sandbox::{Marks, Reply, Sandbox};
use crate::command::EngineLine;
use crate::engine::{Equipment, Notify};
use crate::games::GameKind;
use crate::rules::{MoveCode, Refusal, Side, Viewer};
use crate::search::{Limits, Report, Request, Score};
use crate::session::Subject;
use crate::store::settings::Settings;
use crate::study::analysis::{self, Analyst, for_white};
use crate::tree::{Cursor, NodeId, ROOT, line_text};
use crate::ui::screen::areas::{take_bottom, take_left, take_top};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::gauge;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer, Obeyed};
use crate::ui::screen::move_list::MoveList;
use crate::ui::screen::moving::Letter;
use crate::ui::screen::surface::{Button, Hit, Surface, offered};
use crate::ui::screen::words::{sentence, width, wrapped};

/// A page that is left open does not keep the processor busy for ever.
const LONGEST_LOOK: Duration = Duration::from_secs(60);
const USUAL_LOOK: Duration = Duration::from_secs(2);
const USUAL_LINES: usize = 3;
const MAX_LINES: usize = 9;

const HELP: &str = "Analysis. The lines' scores are for White, in pawns, discs or stones.
  a move  try it, for either side; the game itself is not changed
  i  make the best move; a click on a line makes that one
  s  store the best line in the game, as a variation
  , . Home End  back and forward (or u, or the wheel)
  - +  fewer or more lines
  p  play on from here, in a new game
  v  flip the board
  Esc  go back
A square's score is for the side to move, and W and L are a proven win and loss. The best is underlined.";

pub struct AnalysisPage {
    kind: &'static GameKind,
    /// The moves that are tried become its main line.
    cursor: Cursor,
    /// The node of each entry of the sheet.
    line: Vec<NodeId>,
    at: usize,
    /// Nodes below this are also the table's, if a line can be added there.
    shared: Option<NodeId>,
    sandbox: Sandbox,
    sheet: MoveList,
    analyst: Analyst,
    lines: usize,
    /// The latest on the position that is shown.
    report: Result<Report, Refusal>,
    is_searching: bool,
    /// Kept from the last position until there is news of this one, so that the bar does not jump.
    white_score: Score,
}

impl AnalysisPage {
    pub fn new(
        Subject { kind, cursor, .. }: Subject,
        vantage: Vantage,
        equipment: Arc<Equipment>,
        notify: &Notify,
    ) -> AnalysisPage {
        let resources = equipment.resources_for(USUAL_LOOK);
        let mut page = AnalysisPage {
            kind,
            sandbox: Sandbox::new(kind.rulebook, &cursor.node().game, vantage.flipped),
            shared: vantage.may_keep.then(|| NodeId(cursor.tree.ids().len())),
            cursor,
            line: Vec::new(),
            at: 0,
            sheet: MoveList::default(),
            analyst: Analyst::new(kind, equipment, resources, notify.clone()),
            lines: USUAL_LINES,
            report: Ok(Report::default()),
            is_searching: false,
            white_score: Score::DRAW,
        };
        page.follow_cursor();
        page
    }

    fn follow_cursor(&mut self) {
        self.cursor.tree.promote(self.cursor.at);
        let end = Cursor::at_end(self.cursor.tree.clone());
        self.line = end.listed(Viewer::Omniscient);
        self.sheet.update(end.score_sheet(Viewer::Omniscient).entries);
        self.go_to(self.cursor.listed(Viewer::Omniscient).len());
    }

    fn go_to(&mut self, entries: usize) {
        self.at = entries.min(self.line.len());
        self.cursor.at = self.line[..self.at].last().copied().unwrap_or(ROOT);
        let game = &self.cursor.node().game;
        self.sandbox.show(game, true);
        self.sheet.looking_back = Some(self.at);
        (self.report, self.is_searching) = (Ok(Report::default()), self.sandbox.can_move());
        if !self.is_searching {
            self.white_score = gauge::of_result(game.outcome().and_then(|it| it.winner));
            return self.analyst.stop();
        }
        let view = game.mover_view();
        let limits = Limits { move_time: Some(LONGEST_LOOK), ..Limits::default() };
        let lines = analysis::lines_needed(&*view, self.lines);
        self.report = self
            .analyst
            .look(view, Request { lines, ..Request::within(limits) })
            .map(|()| Report::default());
    }

    /// The moves that came next are kept if this is the first of them.
    fn play(&mut self, mv: MoveCode) {
        self.cursor.play(mv);
        self.follow_cursor();
    }

    /// The best line, after any moves that were tried on the way here.
    fn line_to_keep(&self) -> Option<EngineLine> {
        let (tree, best, shared) =
            (&self.cursor.tree, self.report.as_ref().ok()?.lines.first()?, self.shared?);
        let path = tree.path(self.cursor.at);
        let (own, tried) = path.split_at(path.partition_point(|&id| id < shared));
        let approach = tried.iter().filter_map(|&id| Some(tree[id].info()?.code)).collect();
        Some(EngineLine {
            from: own.last().copied().unwrap_or(ROOT),
            approach,
            moves: analysis::opening_of(best).to_vec(),
            score: Some(best.score),
        })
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
                let position = (self.kind, self.sandbox.entry.shown.view.setup());
                return Some(Action::Open(Dialog::NewGame(Some(position))));
            }
            Char('i') => self.play_line(0),
            Char('s') => return self.line_to_keep().map(Action::Keep),
            Char(',' | '<' | 'u') | PageUp => self.go_to(self.at.checked_sub(1)?),
            Char('.' | '>') | PageDown if self.at < self.line.len() => {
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
        let Some(news) = self.analyst.take_news() else { return };
        (self.report, self.is_searching) = (news.report, !news.is_last);
        if let Some(score) = self.report.iter().find_map(|report| report.score) {
            self.white_score = for_white(score, self.cursor.node().game.turn());
        }
    }

    fn marks(&self) -> Marks {
        let (shown, lines) =
            (&self.sandbox.entry.shown, self.report.iter().flat_map(|it| &it.lines));
        let best = lines.clone().next().map(|line| shown.view.describe(line.moves[0]).gesture);
        let white_chances = Some(self.kind.chances(self.white_score));
        if !analysis::scores_squares(&shown.scene) {
            return Marks { hinted: best, white_chances, ..Marks::default() };
        }
        // With a stone in hand, the scores are those of its own moves.
        let in_hand =
            self.sandbox.entry.hand.selected.map(|_| self.sandbox.entry.hand.moves(shown));
        let lines =
            lines.filter(|line| in_hand.as_ref().is_none_or(|it| it.contains(&line.moves[0])));
        Marks {
            hinted: None,
            scores: analysis::square_scores(&*shown.view, lines),
            white_chances,
            ..Marks::default()
        }
    }

    fn draw_panel(&self, surface: &mut Surface, mut area: Rect) {
        let (look, game) = (surface.look, &self.cursor.node().game);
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
            if let Some(results) = analysis::results_by_move(&*game.mover_view(), report) {
                let rows = (wrapped(&results, area.width).len() as u16).min(area.height * 3 / 4);
                surface.paragraph(take_top(&mut area, rows), &results, look.faint());
            }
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
        let game = &self.cursor.node().game;
        let lines = report.lines.iter().take(self.lines);
        // The lines have to agree with the scores on the squares, which are the mover's.
        let is_for_mover = analysis::scores_squares(&self.sandbox.entry.shown.scene);
        let verdict = |line: &crate::search::Line| match is_for_mover {
            true => analysis::verdict(line.score),
            false => analysis::line_verdict(line, game.turn()),
        };
        let widest = lines.clone().map(|line| width(&verdict(line))).max();
        let columns = widest.unwrap_or(0).max(width("+00.00")) + 1;
        for (index, line) in lines.enumerate() {
            let mut place = take_top(&mut area, rows);
            surface.clickable(place, Hit::Item(self.sheet.len() + index));
            let verdict = Span::styled(verdict(line), surface.look.accent());
            surface.text(take_left(&mut place, columns), verdict);
            let moves = game.describe_line(&line.moves);
            surface.moves(
                place,
                &line_text(&moves, self.cursor.node().next_number()),
                Style::new(),
            );
            let first = line_text(&moves[..1], self.cursor.node().next_number());
            surface.text(place, Span::styled(first, Style::new().bold()));
        }
    }

    fn buttons(&self) -> Vec<Button<'static>> {
        let can_move = self.sandbox.can_move();
        offered([
            (can_move, ("i", "best move", Char('i'))),
            (self.at > 0, (",", "back", Char(','))),
            (self.at < self.line.len(), (".", "forward", Char('.'))),
            (can_move && self.shared.is_some(), ("s", "store line", Char('s'))),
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
        if let Reply::Taken(action) =
            self.sandbox.handle(input, |letter| Letter::among(letter, "ipsu,.<>-_+=?"))
        {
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

    fn obey(&mut self, line: &str) -> Option<Obeyed> {
        Some(self.sandbox.read(line).map(|mv| self.play(mv)).map(|()| None))
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
