use crossterm::event::KeyCode::{self, BackTab, Backspace, Char, Delete, Enter, Esc, Tab};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::sketch::{Brush, Sketch};
use crate::games::GameKind;
use crate::rules::{Grant, Refusal, Setup, Spot};
use crate::store::settings::Settings;
use crate::ui::screen::areas::{take_left, take_top};
use crate::ui::screen::board::{self, Drawing, Frame, Geometry, Overlay, Square};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::study;
use crate::ui::screen::surface::{Hit, Surface};
use crate::ui::screen::words::sentence;

pub struct Editor {
    sketch: Sketch,
    /// An index into the brushes, row by row.
    brush: usize,
    flipped: bool,
    overlay: Overlay,
    geometry: Option<Geometry>,
    /// Why the last paste was not taken.
    fault: Option<Refusal>,
}

impl Editor {
    pub fn new(kind: &'static GameKind, setup: Setup) -> Result<Editor, Refusal> {
        let (sketch, overlay) = (Sketch::new(kind, &setup)?, Overlay::default());
        Ok(Editor { sketch, brush: 0, flipped: false, overlay, geometry: None, fault: None })
    }

    fn brush(&self) -> Brush {
        self.sketch.brushes().concat()[self.brush]
    }

    fn spot_at(&self, at: Position) -> Option<Spot> {
        self.geometry?.spots_at(at).first().copied()
    }

    fn press(&mut self, key: KeyCode) -> Option<Action> {
        let (brush, count) = (self.brush(), self.sketch.brushes().concat().len());
        let (sketch, cursor) = (&mut self.sketch, self.overlay.cursor);
        match key {
            Esc => return Some(Action::Back),
            Enter => {
                let position = (sketch.kind, sketch.setup().ok()?);
                return Some(Action::Open(Dialog::NewGame(Some(position))));
            }
            Char('e') => {
                return study::analysis_of(sketch.kind, &sketch.setup().ok()?, self.flipped)
                    .ok()
                    .map(Action::Open);
            }
            Tab => self.brush = (self.brush + 1) % count,
            BackTab => self.brush = (self.brush + count - 1) % count,
            Char(' ') if cursor.is_none() => self.steer((0, 0)),
            Char(' ') => sketch.paint(cursor?, brush),
            Char('x') | Delete | Backspace => sketch.paint(cursor?, Brush::ERASER),
            Char('s') => sketch.draft.turn = !sketch.draft.turn,
            Char('a') => sketch.toggle_privilege(),
            Char('c') => sketch.clear(),
            Char('i') => self.fault = sketch.load(&Setup::default()).err(),
            Char('u') => sketch.undo(),
            Char('r') => sketch.redo(),
            Char('v') => self.flipped = !self.flipped,
            _ => {}
        }
        None
    }

    fn steer(&mut self, direction: (i8, i8)) {
        let centre = self.sketch.draft.scene.size / 2;
        let stepped = self.overlay.cursor.zip(self.geometry).map(|(at, it)| it.step(at, direction));
        self.overlay.cursor = stepped.or(Some(Spot { column: centre, row: centre }));
    }

    fn draw_brushes(&self, surface: &mut Surface, area: &mut Rect) {
        let (look, scene) = (surface.look, &self.sketch.draft.scene);
        let is_roomy = area.height >= 20 && area.width >= 36;
        let (columns, rows) = if is_roomy { (6, 3) } else { (3, 1) };
        let mut indices = 0..;
        for (line, brushes) in self.sketch.brushes().into_iter().enumerate() {
            let mut row = take_top(area, rows);
            for (brush, index) in brushes.into_iter().zip(&mut indices) {
                let is_dark = (line + usize::from((row.x - area.x) / columns)) % 2 == 1;
                let mut square = Square::showing(None, scene.cloth, is_dark);
                match brush {
                    Brush::Figure(figure) => square.cell.figure = Some(figure),
                    Brush::Ground(ground) => square.cell.ground = ground,
                }
                (square.has_cursor, square.is_selected) =
                    (is_roomy && index == self.brush, index == self.brush);
                let body = take_left(&mut row, columns);
                square.draw(surface, body, Drawing::of(rows, true, look));
                if brush == Brush::ERASER {
                    let style = Style::new().fg(look.colour(look.board().figures.white));
                    surface.put(board::middle(body), 'x', style);
                }
                surface.clickable(body, Hit::Item(index));
            }
        }
    }

    fn draw_panel(&self, surface: &mut Surface, mut area: Rect) {
        let (look, sketch) = (surface.look, &self.sketch);
        let gap = u16::from(area.height > 16);
        if gap > 0 {
            let title = format!("Set up a position: {}", sketch.kind.rulebook.title);
            surface.text(take_top(&mut area, 1), Span::styled(title, look.accent()));
        }
        let verdict = surface
            .notice
            .map(Refusal::new)
            .or(self.fault.clone())
            .map_or_else(|| sketch.setup(), Err);
        let has_room = area.height > 8;
        if has_room {
            self.draw_brushes(surface, &mut area);
            take_top(&mut area, gap);
        }
        let (brush, turn) = (self.brush().name(), format!("{} to move", sketch.draft.turn));
        let state = match sketch.draft.grant {
            Grant::AsBefore => "as it was",
            Grant::Allowed => "allowed",
            Grant::Denied => "not allowed",
        };
        let privilege = sketch.editing.privilege.map(|name| format!("{name} {state}"));
        let switches = [("Tab", &*brush, Tab), ("s", &*turn, Char('s'))];
        for button in
            switches.into_iter().chain(privilege.as_deref().map(|it| ("a", it, Char('a'))))
        {
            surface.buttons(take_top(&mut area, 1), &[button]);
        }
        take_top(&mut area, gap);
        match verdict {
            Err(fault) => surface.paragraph(area, &sentence(fault), look.alert()),
            Ok(setup) => {
                let help = "Click or Space places; drag moves; right click or x removes. \
                            Or paste a position.";
                let mut rest = surface.paragraph(area, help, Style::new());
                take_top(&mut rest, gap);
                surface.paragraph(rest, &setup.position.unwrap_or_default(), look.faint())
            }
        };
    }
}

impl Layer for Editor {
    fn draw(&mut self, surface: &mut Surface) {
        let scene = &self.sketch.draft.scene;
        let Some(frame) = Frame::new(surface, scene, self.flipped, 0) else { return };
        self.geometry = Some(frame.board);
        board::draw(surface, &frame.board, scene, &self.overlay);
        self.draw_panel(surface, frame.panel);
        let buttons = [
            ("e", "analyse", Char('e')),
            ("c", "clear", Char('c')),
            ("i", "initial", Char('i')),
            ("u", "undo", Char('u')),
            ("r", "redo", Char('r')),
            ("v", "flip", Char('v')),
            ("Enter", "play", Enter),
            ("Esc", "back", Esc),
        ];
        surface.buttons(frame.footer, &buttons);
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        self.fault = self.fault.take().filter(|_| !input.is_deliberate());
        let mut action = None;
        match (input, input.direction()) {
            (_, Some(direction)) => self.steer(direction),
            (Input::Key(_), _) => action = self.press(input.key()?),
            (Input::Paste(text), _) => self.fault = self.sketch.load(&Setup::at(text)).err(),
            (Input::Click(Hit::Item(index)), _) => self.brush = *index,
            (Input::Press(at), _) => {
                self.overlay = Overlay { selected: self.spot_at(*at), ..Overlay::default() };
            }
            (Input::Drag(at), _) => self.overlay.carried_to = self.spot_at(*at),
            (Input::Release(at), _) => {
                let from = std::mem::take(&mut self.overlay).selected?;
                match self.spot_at(*at) {
                    Some(to) if to == from => self.sketch.paint(to, self.brush()),
                    Some(to) => self.sketch.carry(from, to),
                    None => self.sketch.draft.scene.cell_mut(from).figure = None,
                }
            }
            (Input::RightClick(at), _) => self.sketch.paint(self.spot_at(*at)?, Brush::ERASER),
            _ => {}
        }
        self.sketch.commit();
        action
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
