//! What a terminal shows, and the bytes that change it into the next frame.

use std::io;
use std::sync::Arc;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::colours::with_basic_colours;
use super::graphics::Protocol;
use super::{Paint, Painted};
use crate::ui::screen::picture::{CANVAS, Picture, uncovered};

struct Placement {
    picture: Picture,

    encoded: Arc<str>,
    id: u32,
}

#[derive(Default)]
pub struct Frames {
    /// What the terminal shows, if that is known.
    shown: Option<(Buffer, Option<Position>)>,
    placements: Vec<Placement>,
    spare: Buffer,
    last_id: u32,
}

impl Frames {
    /// Has the next frame sent in full.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// A frame that changes nothing has no bytes, or it could tell of a hidden try.
    pub fn next(
        &mut self,
        area: Rect,
        protocol: Option<Protocol>,
        paint: Paint,
    ) -> io::Result<Vec<u8>> {
        let mut frame = std::mem::take(&mut self.spare);
        frame.resize(area);
        frame.reset();
        let Painted { caret, pictures } = paint(&mut frame);
        let height = area.height.saturating_sub(protocol.map_or(0, Protocol::rows_out_of_reach));
        let pictures = uncovered(pictures, &mut frame, Rect { height, ..area });

        let shown = self.shown.take().filter(|(shown, _)| shown.area == area);
        let (is_afresh, mut text) = (shown.is_none(), Vec::new());
        if is_afresh {
            queue!(text, Hide, Clear(ClearType::All))?;
        }
        let (mut before, old_caret) = shown.unwrap_or_else(|| (Buffer::empty(area), None));
        let changes = protocol.map(|it| self.place(it, pictures, (&mut before, &frame), is_afresh));
        let (cells, changes) = (before.diff(&frame), changes.unwrap_or_default());
        let mut bytes = Vec::new();
        if is_afresh || !cells.is_empty() || !changes.is_empty() || caret != old_caret {
            CrosstermBackend::new(&mut text).draw(cells.into_iter())?;
            let text = with_basic_colours(&String::from_utf8_lossy(&text));
            queue!(bytes, BeginSynchronizedUpdate, Hide, Print(text), Print(changes))?;
            if let Some(Position { x, y }) = caret {
                queue!(bytes, MoveTo(x, y), Show)?;
            }
            queue!(bytes, EndSynchronizedUpdate)?;
        }
        (self.shown, self.spare) = (Some((frame, caret)), before);
        Ok(bytes)
    }

    /// What to send after the text. Cells that a picture has left are marked in `before`, to be written again.
    fn place(
        &mut self,
        protocol: Protocol,
        pictures: Vec<Picture>,
        (before, frame): (&mut Buffer, &Buffer),
        is_afresh: bool,
    ) -> String {
        let (mut old, mut sent) = (std::mem::take(&mut self.placements), String::new());
        for picture in pictures {
            let area = picture.area;
            let is_intact = !is_afresh && area.positions().all(|at| before[at] == frame[at]);
            if let Some(index) = old.iter().position(|it| is_intact && it.picture == picture) {
                self.placements.push(old.swap_remove(index));
                continue;
            }

            let mut known = old.iter().chain(&self.placements);
            let twin = known.find(|it| it.picture.is_like(&picture));
            let encoded = twin.map(|it| Arc::clone(&it.encoded));
            let Some(encoded) = encoded.or_else(|| protocol.encode(&picture).map(Arc::from)) else {
                continue;
            };
            self.last_id = self.last_id % u32::MAX + 1;
            sent += &MoveTo(area.x, area.y).to_string();
            sent += &protocol.show(&encoded, area.as_size(), self.last_id);
            self.placements.push(Placement { picture, encoded, id: self.last_id });
        }
        for Placement { picture, id, .. } in old {
            sent.extend(protocol.remove(id));
            let is_left =
                |&at: &Position| self.placements.iter().all(|it| !it.picture.area.contains(at));
            for at in picture.area.intersection(frame.area).positions().filter(is_left) {
                before[at].set_char(CANVAS);
            }
        }
        sent
    }
}
