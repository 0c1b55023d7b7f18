//! The explorer: a board, and beside it what was played there.

use std::sync::{Arc, Mutex};

use crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, Down, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Up,
};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::engine::{Notify, Task};
use crate::rules::{Refusal, Side};
use crate::search::Signals;
use crate::session::Options;
use crate::store::journal::Journal;
use crate::store::settings::Settings;
use crate::store::{Catalogue, Indexing};
use crate::study::explorer::{Counts, Expedition, Explorer, Findings};
use crate::text::counted;
use crate::tree::{Navigation, ROOT, line_text};
use crate::ui::screen::areas::{take_bottom, take_left, take_top};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer, Obeyed};
use crate::ui::screen::moving::Letter;
use crate::ui::screen::study::{Marks, Reply, Sandbox, analysis_of};
use crate::ui::screen::surface::{Hit, Surface, offered};
use crate::ui::screen::words::{fitted, sentence};

const LISTED_GAMES: usize = 100;

const HELP: &str = "The explorer. Each bar shows White's wins, the draws and Black's wins.
  ↑ ↓  choose a move, or a game below the moves
  → Enter  play that move, or open that game (or click it)
  a move  any other, by mouse or typed
  ← Home  take a move back; go to the start
  /  only games with some words: elo:2000-2400 eco:B20-B99 date:2020-2023
  p w  only one player's games; with which colour
  Del  all the games again
  x  examine the position: the best lines, live
  v  flip the board
  Esc  go back";

pub struct ExplorerPage {
    expedition: Expedition,
    explorer: Arc<Mutex<Explorer>>,
    sandbox: Sandbox,
    notify: Notify,
    own_name: String,
    /// Absent while they would be of another position.
    findings: Option<Result<Findings, Refusal>>,
    looking: Option<Task<Result<Findings, Refusal>>>,
    /// How many segments the last look had, unless another is needed anyway.
    segments: Option<usize>,
    /// Among the moves, and then the games.
    selected: usize,
}

impl ExplorerPage {
    pub fn new(expedition: Expedition, home: &crate::store::Home, notify: &Notify) -> ExplorerPage {
        expedition.index.tell(notify.clone());
        let flipped =
            expedition.side == Some(Side::Black) && expedition.view().scene().has_home_edges;
        let mut page = ExplorerPage {
            explorer: Arc::new(Mutex::new(Explorer::new(Arc::clone(&expedition.index)))),
            sandbox: Sandbox::new(
                expedition.kind.rulebook,
                &expedition.cursor.node().game,
                flipped,
            ),
            own_name: Journal::peek(home).and_then(|it| it.name().ok()?).unwrap_or_default(),
            expedition,
            notify: notify.clone(),
            findings: None,
            looking: None,
            segments: None,
            selected: 0,
        };
        page.refresh();
        page
    }

    fn refresh(&mut self) {
        self.sandbox.show(&self.expedition.cursor.node().game, true);
        (self.findings, self.looking, self.segments, self.selected) = (None, None, None, 0);
    }

    fn catch_up(&mut self, indexing: &Indexing) {
        /// Most answers come sooner, and a frame without one would flicker.
        const MOMENT: std::time::Duration = std::time::Duration::from_millis(8);
        if let Some(found) = self.looking.as_ref().and_then(|it| it.news.try_recv().ok()) {
            (self.findings, self.looking) = (Some(found), None);
        }
        if self.looking.is_none()
            && self.segments.replace(indexing.segments.len()) != Some(indexing.segments.len())
        {
            let (kind, view, search) =
                (self.expedition.kind, self.expedition.view(), self.expedition.search());
            let task = Task::on(
                &self.explorer,
                Signals::default(),
                &self.notify,
                move |explorer, signals, send| {
                    if !signals.is_stopped() {
                        send(explorer.look(kind, &*view, &search, LISTED_GAMES));
                    }
                },
            );
            match task.map(|task| (task.news.recv_timeout(MOMENT), task)) {
                Ok((Err(_), task)) => self.looking = Some(task),
                Ok((Ok(found), _)) => self.findings = Some(found),
                Err(fault) => self.findings = Some(Err(fault)),
            }
        }
    }

    fn found(&self) -> Option<&Findings> {
        self.findings.as_ref()?.as_ref().ok()
    }

    fn choose(&mut self) -> Option<Action> {
        let found = self.found()?;
        let Some(game) = self.selected.checked_sub(found.moves.len()) else {
            self.expedition.cursor.play(found.moves[self.selected].info.code);
            self.refresh();
            return None;
        };
        let (file, game) = found.games.get(game)?;
        let catalogue = Catalogue::knowing(file.clone(), &Options::default(), Some(game.place));
        Some(Action::Visit(catalogue, game.place.number, self.expedition.view().key()?))
    }

    fn select(&mut self, by: isize) {
        let count = self.found().map_or(0, |it| it.moves.len() + it.games.len());
        self.selected = self.selected.saturating_add_signed(by).min(count.saturating_sub(1));
    }

    fn press(&mut self, key: KeyCode) -> Option<Action> {
        let expedition = &mut self.expedition;
        let ask = |title, command: &str, answer: &str| {
            Some(Action::Open(Dialog::Argument(title, command.to_owned(), answer.to_owned())))
        };
        match key {
            Esc => return Some(Action::Back),
            Char('?') | F(1) => return Some(Action::Open(Dialog::Text(HELP.to_owned()))),
            Char('/') => {
                return ask(
                    "Words, or elo:2000-2400 eco:B20-B99 date:2020-",
                    "search",
                    &expedition.words,
                );
            }
            Char('w') if expedition.player.is_some() => {
                expedition.side = [None, Some(Side::White), Some(Side::Black), None]
                    .into_iter()
                    .skip_while(|it| *it != expedition.side)
                    .nth(1)?;
                self.sandbox.flipped = expedition.side == Some(Side::Black)
                    && expedition.view().scene().has_home_edges;
            }
            Char('p' | 'w') => {
                return ask(
                    "Whose games",
                    "player",
                    expedition.player.as_ref().unwrap_or(&self.own_name),
                );
            }
            Char('x') => {
                return analysis_of(
                    expedition.kind,
                    &expedition.view().setup(),
                    self.sandbox.flipped,
                )
                .ok()
                .map(Action::Open);
            }
            Delete => (expedition.words, expedition.player, expedition.side) = Default::default(),
            Left | Backspace | Char(',') => expedition.cursor.navigate(Navigation::Back(1)).ok()?,
            Home => expedition.cursor.navigate(Navigation::Start).ok()?,
            _ => return None,
        }
        self.refresh();
        None
    }

    fn draw_panel(&self, surface: &mut Surface, mut area: Rect, indexing: &Indexing) {
        let (look, Expedition { kind, cursor, .. }) = (surface.look, &self.expedition);
        let total = self.found().map(|it| counted(it.total.games, "game"));
        surface.heading(&mut area, "Explorer", total.as_deref().unwrap_or("…"));
        self.sandbox.draw_prompt(surface, take_bottom(&mut area, 1));
        if !indexing.is_complete {
            let mut row = take_bottom(&mut area, 1);
            let words = format!("Indexing: {} ", indexing.games());
            surface
                .text(take_left(&mut row, words.len() as u16), Span::styled(words, look.faint()));
            surface.rule(row);
            surface.fill(
                Rect { width: (f64::from(row.width) * indexing.share) as u16, ..row },
                '█',
                look.accent(),
            );
        }
        let fault = self.findings.as_ref().and_then(|it| it.as_ref().err()).map(sentence);
        let warning = indexing.warnings.last().filter(|_| cursor.at == ROOT).map(sentence);
        if let Some(text) = self.sandbox.complaint(surface).or(fault).or(warning) {
            surface.paragraph(take_bottom(&mut area, 3), &text, look.alert());
        }
        let path = Vec::from_iter(
            cursor
                .tree
                .path(cursor.at)
                .into_iter()
                .filter_map(|id| cursor.tree[id].info().cloned()),
        );
        let latest = path.len().saturating_sub(usize::from(area.width) / 8);
        let lines = [
            kind.opening_at(cursor).map(|it| it.to_string()),
            Some(line_text(&path[latest..], cursor.tree[ROOT].number.after(latest))),
            self.expedition.filter_in_words().map(|it| format!("Games {it}")),
        ];
        for text in lines.into_iter().flatten().filter(|it| !it.is_empty()) {
            surface.text(
                take_top(&mut area, 1),
                Span::styled(fitted(&text, area.width.into()), look.faint()),
            );
        }
        match self.found() {
            Some(found) if found.total.games > 0 => self.draw_findings(surface, area, found),
            Some(_) if indexing.is_complete => {
                surface.notice_or(area, "No game reached this position.");
            }
            _ => {}
        }
    }

    fn draw_findings(&self, surface: &mut Surface, mut area: Rect, found: &Findings) {
        let (look, moves) = (surface.look, found.moves.len());
        let most = (area.height * 3).div_ceil(5);
        let rows = take_top(&mut area, (moves as u16).min(most));
        surface.rule(take_top(&mut area, 1));
        let digits = found.total.games.to_string().len();
        for (place, range) in [(rows, 0..moves), (area, moves..moves + found.games.len())] {
            let first = (self.selected.min(range.end.saturating_sub(1)) + 1)
                .saturating_sub(place.height.into())
                .max(range.start);
            for (index, mut row) in (first..range.end).zip(place.rows()) {
                let (pointer, style) = if index == self.selected {
                    ('›', look.chosen())
                } else {
                    (' ', Style::new())
                };
                surface.clickable(row, Hit::Item(index));
                if let Some(mv) = found.moves.get(index) {
                    let label =
                        format!("{pointer}{:<6} {:>digits$} ", mv.info.notation, mv.counts.games);
                    surface
                        .text(take_left(&mut row, 9 + digits as u16), Span::styled(label, style));
                    draw_bar(surface, row, mv.counts);
                } else {
                    let game = found.games[index - moves].1.row();
                    let result = game.result.unwrap_or_default().replace("1/2-1/2", "=");
                    let title = fitted(
                        &game.title,
                        usize::from(row.width).saturating_sub(result.len() + 2),
                    );
                    surface.text(row, Span::styled(format!("{pointer}{title} {result}"), style));
                }
            }
        }
    }
}

/// Each part has its share written in it, if there is room.
fn draw_bar(surface: &mut Surface, mut row: Rect, counts: Counts) {
    let (look, inks, whole) = (surface.look, surface.look.board(), f64::from(row.width));
    let [white, draws, black] = counts.shares().map(|it| 100.0 * it);
    if !look.has_colour() {
        return surface.text(row, format!("{white:>3.0} {draws:>3.0} {black:>3.0}"));
    }
    let of_side = |side: Side| {
        Style::new().bg(look.colour(inks.gauge[side])).fg(look.colour(inks.figures[!side]))
    };
    let drawn = Style::new().bg(look.colour(inks.drawn)).fg(look.colour(inks.figures.black));
    let (mut sum, left) = (0.0, row.x);
    for (share, style) in
        [(white, of_side(Side::White)), (draws, drawn), (black, of_side(Side::Black))]
    {
        sum += share;
        let columns = (left + (whole * sum / 100.0).round() as u16).saturating_sub(row.x);
        let part = take_left(&mut row, columns);
        surface.fill(part, ' ', style);
        if columns >= 4 {
            surface.text(part, Line::from(format!("{share:.0}%")).centered());
        }
    }
}

impl Layer for ExplorerPage {
    fn draw(&mut self, surface: &mut Surface) {
        let indexing = self.expedition.index.indexing();
        self.catch_up(&indexing);
        let buttons = offered([
            (true, ("↑↓", "choose", Down)),
            (true, ("→", "go", Right)),
            (self.expedition.cursor.at != ROOT, ("←", "back", Left)),
            (true, ("/", "search", Char('/'))),
            (true, ("p", "player", Char('p'))),
            (self.expedition.player.is_some(), ("w", "colour", Char('w'))),
            (self.expedition.filter_in_words().is_some(), ("Del", "all", Delete)),
            (true, ("x", "analyse", Char('x'))),
            (true, ("Esc", "leave", Esc)),
            (true, ("?", "keys", Char('?'))),
        ]);
        let hinted =
            self.found().and_then(|it| it.moves.get(self.selected)).map(|it| it.info.gesture);
        if let Some(panel) =
            self.sandbox.draw(surface, Marks { hinted, ..Marks::default() }, &buttons)
        {
            self.draw_panel(surface, panel, &indexing);
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        match (input, input.key().filter(|_| !self.sandbox.entry.typing.is_active())) {
            (&Input::Click(Hit::Item(index)), _) => {
                self.selected = index;
                return self.choose();
            }
            (&Input::Hover(index), _) => self.selected = index,
            (&Input::Scroll(by), _) => self.select(by),
            (_, Some(Enter | Right | Char('.' | ' '))) => return self.choose(),
            (_, Some(key @ (Down | Up))) => self.select(if key == Down { 1 } else { -1 }),
            (_, Some(key @ (PageDown | PageUp))) => {
                self.select(if key == PageDown { 10 } else { -10 });
            }
            (_, Some(Left)) => return self.press(Left),
            _ => {
                return match self.sandbox.handle(input, |letter| {
                    if "/pwx,?".contains(letter) { Letter::Key } else { Letter::Text }
                }) {
                    Reply::Taken(action) => action,
                    Reply::Declined => self.press(input.key()?),
                };
            }
        }
        None
    }

    fn obey(&mut self, line: &str) -> Option<Obeyed> {
        Some(self.expedition.obey(line).map(|()| {
            self.refresh();
            None
        }))
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
