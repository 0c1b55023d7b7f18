//! What everything is drawn on. Nothing drawn here can fall outside the window, and whatever can
//! be clicked says so as it is drawn.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::areas::{take_bottom, take_left, take_top};
use super::board::Motion;
use super::look::Look;
use super::picture::{CANVAS, Picture};
use super::words::{fitted, width, wrapped, wrapped_moves};

/// What a click on part of the screen means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    /// The same as pressing this key.
    Key(KeyCode),
    /// One of the things that the layer lists.
    Item(usize),
    /// One of the tries of a list.
    Try(usize),
    /// The arrow before or after the value of a field.
    Arrow(usize, isize),
    /// Nothing, though it covers whatever lies beneath.
    Inert,
}

/// A key that can also be clicked: its name, what it does, and the key itself.
pub type Button<'a> = (&'a str, &'a str, KeyCode);

pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub look: &'a Look,
    /// Later ones lie on top.
    pub hits: Vec<(Rect, Hit)>,
    /// Where a popup hides least of the board.
    pub aside: Rect,
    pub caret: Option<Position>,
    /// Something that went wrong, for the top layer to show.
    pub notice: Option<&'a str>,
    pub pictures: Vec<Picture>,
    /// Absent if nothing is to be animated.
    pub motion: Option<&'a mut Motion>,
}

impl<'a> Surface<'a> {
    /// A blank page.
    pub fn new(buffer: &'a mut Buffer, look: &'a Look) -> Surface<'a> {
        buffer.set_style(buffer.area, look.page());
        Surface {
            aside: buffer.area,
            buffer,
            look,
            hits: Vec::new(),
            caret: None,
            notice: None,
            pictures: Vec::new(),
            motion: None,
        }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn put(&mut self, at: Position, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            // Most of a board is blank, and writing a symbol costs more than reading one.
            if symbol != ' ' || cell.symbol() != " " {
                cell.set_char(symbol);
            }
            cell.set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, symbol: char, style: Style) {
        area.positions().for_each(|at| self.put(at, symbol, style));
    }

    pub fn picture(&mut self, picture: Picture) {
        self.fill(picture.area, CANVAS, self.look.page().bg(Color::from_u32(picture.ground)));
        self.pictures.push(picture);
    }

    /// The background that a cell has so far.
    pub fn ground(&self, at: Position) -> Color {
        self.buffer.cell(at).map_or(Color::Reset, |cell| cell.bg)
    }

    /// Colours the upper and the lower half of each cell.
    pub fn halves(&mut self, area: Rect, upper: Color, lower: Color) {
        // An upper block leaves a hairline in many fonts, so only the lower one is used.
        self.fill(area, ' ', Style::reset());
        match lower {
            _ if upper == lower => self.fill(area, ' ', Style::new().bg(upper)),
            Color::Reset => self.fill(area, '▄', Style::new().fg(upper).bg(lower).reversed()),
            _ => self.fill(area, '▄', Style::new().fg(lower).bg(upper)),
        }
    }

    /// Writes on the first row of `area`.
    pub fn text<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        line.into().render(area.intersection(self.area()), self.buffer);
    }

    /// Writes as many rows as fit, and returns the area below them.
    pub fn paragraph(&mut self, mut area: Rect, text: &str, style: Style) -> Rect {
        for line in wrapped(text, area.width) {
            self.text(take_top(&mut area, 1), Span::styled(line, style));
        }
        area
    }

    /// As [`Surface::paragraph`], for text with moves in it: none is split, or parted from its number.
    pub fn moves(&mut self, mut area: Rect, text: &str, style: Style) -> Rect {
        for line in wrapped_moves(text, area.width) {
            self.text(take_top(&mut area, 1), Span::styled(line, style));
        }
        area
    }

    /// The notice if there is one, and otherwise `text`.
    pub fn notice_or(&mut self, area: Rect, text: &str) {
        match self.notice {
            Some(notice) => self.paragraph(area, notice, self.look.alert()),
            None => self.paragraph(area, text, self.look.faint()),
        };
    }

    pub fn rule(&mut self, area: Rect) {
        self.fill(area, '─', self.look.rule());
    }

    /// A rule with some words in it, if there are any.
    pub fn titled_rule(&mut self, mut area: Rect, title: Option<impl ToString>) {
        self.rule(area);
        let Some(title) = title.filter(|_| area.width > 4) else { return };
        let title = fitted(&title.to_string(), usize::from(area.width - 3));
        take_left(&mut area, 1);
        self.text(area, Span::styled(format!(" {} ", title.trim_end()), self.look.faint()));
    }

    /// A panel's title, with a remark at its right if there is room, and a rule beneath.
    pub fn heading(&mut self, area: &mut Rect, title: &str, remark: &str) {
        let row = take_top(area, 1);
        if width(title) + width(remark) < row.width {
            self.text(row, Line::from(Span::styled(remark, self.look.faint())).right_aligned());
        }
        self.text(row, Span::styled(title, self.look.accent()));
        self.rule(take_top(area, 1));
    }

    pub fn clickable(&mut self, area: Rect, hit: Hit) {
        self.hits.push((area, hit));
    }

    /// Rows of buttons. Where room is short, those before the last two give way.
    pub fn buttons(&mut self, area: Rect, buttons: &[Button]) {
        const GAP: u16 = 2;
        let places = |buttons: &[Button]| {
            let mut next = area.as_position();
            Vec::from_iter(buttons.iter().map(|(key, label, _)| {
                let length = width(key) + 1 + width(label);
                if next.x > area.x && next.x + length > area.right() {
                    next = Position::new(area.x, next.y + 1);
                }
                let place = Rect::new(next.x, next.y, length, 1);
                next.x += length + GAP;
                place
            }))
        };
        let mut buttons = buttons.to_vec();
        while buttons.len() > 2 && places(&buttons).iter().any(|it| it.y >= area.bottom()) {
            buttons.remove(buttons.len() - 3);
        }
        for (place, (key, label, code)) in places(&buttons).into_iter().zip(&buttons) {
            let place = place.intersection(area);
            let label = Span::styled(format!(" {label}"), self.look.faint());
            self.text(place, vec![Span::styled(*key, self.look.accent()), label]);
            self.clickable(place, Hit::Key(*code));
        }
    }

    /// A titled box of this inner size, as near as fits to the middle of `over`. A click outside
    /// it closes it. Returns its inside.
    pub fn popup(&mut self, over: Rect, title: &str, columns: u16, rows: u16) -> Rect {
        let (width, height) = (columns.saturating_add(4), rows.saturating_add(2));
        // Slivers of a panel on each side of a popup would be clutter.
        let width = if over == self.area() { width } else { width.max(over.width) };
        let x = (over.x + over.width / 2).saturating_sub(width / 2);
        let y = (over.y + over.height / 2).saturating_sub(height / 2);
        let area = Rect::new(x, y, width, height).clamp(self.area());
        self.fill(area, ' ', self.look.page());
        let title = Span::styled(format!(" {title} "), self.look.accent());
        let frame = Block::bordered().border_type(BorderType::Rounded);
        let close = Line::from(" Esc ").right_aligned();
        frame.border_style(self.look.faint()).title(title).title(close).render(area, self.buffer);
        self.clickable(self.area(), Hit::Key(KeyCode::Esc));
        self.clickable(Rect { y: area.y + 1, height: area.height - 1, ..area }, Hit::Inert);
        area.inner(Margin::new(2, 1))
    }

    /// A page in the middle of the window, with a title above and buttons below. Returns the rest.
    pub fn page(&mut self, title: &str, columns: u16, rows: u16, buttons: &[Button]) -> Rect {
        let room = self.area().inner(Margin::new(1, u16::from(self.area().height > 20)));
        let mut area = room.centered(Constraint::Max(columns), Constraint::Max(rows));
        self.text(take_top(&mut area, 1), Span::styled(title, self.look.accent()));
        self.rule(take_top(&mut area, 1));
        self.buttons(take_bottom(&mut area, 1), buttons);
        self.rule(take_bottom(&mut area, 1));
        area
    }

    /// A line that is being typed, scrolled to keep its caret in sight.
    pub fn input(&mut self, area: Rect, input: &tui_input::Input) {
        let scroll = input.visual_scroll(usize::from(area.width.saturating_sub(1)));
        let mut hidden = 0;
        let shown = input.value().trim_start_matches(|c| {
            let is_hidden = hidden < scroll;
            hidden +=
                usize::from(is_hidden) * unicode_width::UnicodeWidthChar::width(c).unwrap_or(0);
            is_hidden
        });
        self.text(area, shown);
        let x = area.x + input.visual_cursor().saturating_sub(scroll) as u16;
        self.caret = Some(Position { x, y: area.y }).filter(|&at| area.contains(at));
    }
}

/// The buttons that do something just now.
pub fn offered<'a>(buttons: impl IntoIterator<Item = (bool, Button<'a>)>) -> Vec<Button<'a>> {
    buttons.into_iter().filter_map(|(is_offered, button)| is_offered.then_some(button)).collect()
}
