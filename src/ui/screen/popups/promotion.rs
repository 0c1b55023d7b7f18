use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use crate::rules::{Cloth, Figure, Gesture, MoveInfo, Shape, Side};
use crate::store::settings::Settings;
use crate::ui::screen::areas::{take_bottom, take_left};
use crate::ui::screen::board::{Drawing, Square};
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Layer};
use crate::ui::screen::list::List;
use crate::ui::screen::surface::{Hit, Surface};

/// Picks among moves that differ only in what the piece becomes.
pub struct Promotion {
    moves: Vec<(Figure, MoveInfo)>,
    cloth: Cloth,
    list: List,
}

impl Promotion {
    pub fn new(moves: Vec<MoveInfo>, side: Side, cloth: Cloth) -> Promotion {
        let with_figure = |it: MoveInfo| Some((Figure { side, shape: it.gesture.promotion? }, it));
        let mut moves: Vec<_> = moves.into_iter().filter_map(with_figure).collect();
        // The strongest first, and so the default; a king is the rarest wish.
        let order = |shape| (shape == Shape::King, Shape::ALL.iter().position(|&it| it == shape));
        moves.sort_by_key(|(figure, _)| order(figure.shape));
        Promotion { moves, cloth, list: List::default() }
    }
}

impl Layer for Promotion {
    fn draw(&mut self, surface: &mut Surface) {
        let (look, count) = (surface.look, self.moves.len().max(1) as u16);
        let slot = (surface.aside.width.saturating_sub(4) / count).clamp(7, 11);
        let rows = slot / 2;
        let area = surface.popup(surface.aside, "Promote to", slot * count, rows + 2);
        let mut area = area.centered_horizontally(Constraint::Max(slot * count));
        let mut names = take_bottom(&mut area, 2);
        for (index, (figure, _)) in self.moves.iter().enumerate() {
            let [body, mut name] =
                [&mut area, &mut names].map(|it| Rect { width: 2 * rows, ..take_left(it, slot) });
            let has_cursor = index == self.list.selected;
            let square = Square::showing(Some(*figure), self.cloth, index % 2 == 1);
            Square { has_cursor, ..square }.draw(surface, body, Drawing::of(rows, true, look));
            surface.clickable(body.union(name), Hit::Item(index));
            let key = Line::styled(key_of(*figure).to_string(), look.accent());
            surface.text(take_bottom(&mut name, 1), key.centered());
            let style = if has_cursor { look.chosen() } else { look.faint() };
            surface.text(name, Line::styled(figure.shape.name(), style).centered());
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        let count = self.moves.len();
        let by_letter = self.moves.iter().position(|(figure, _)| {
            matches!(input.key(), Some(KeyCode::Char(c)) if c.eq_ignore_ascii_case(&key_of(*figure)))
        });
        let chosen = match (input.key(), input.direction()) {
            (Some(KeyCode::Esc), _) => return Some(Action::Back),
            _ if by_letter.is_some() => by_letter,
            (_, Some((1, 0))) => self.list.handle(&KeyCode::Down.into(), count),
            (_, Some((-1, 0))) => self.list.handle(&KeyCode::Up.into(), count),
            _ => self.list.handle(input, count),
        };
        Some(Action::command(&self.moves[chosen?].1.coordinates))
    }

    fn spotlight(&self) -> Option<Gesture> {
        self.moves.first().map(|(_, info)| info.gesture)
    }
}

fn key_of(figure: Figure) -> char {
    figure.letter().to_ascii_lowercase()
}
