//! Shares the window between a board and what goes with it. The board has first call.

use ratatui::layout::{Position, Rect, Size};

use super::Geometry;
use crate::rules::Scene;
use crate::ui::screen::areas::take_bottom;
use crate::ui::screen::surface::Surface;

const GAP: u16 = 2;
const PANEL_COLUMNS: std::ops::RangeInclusive<u16> = 26..=44;
/// The least that a panel under the board needs, and the least that one beside it would like.
const PANEL_ROWS_BELOW: u16 = 6;
const PANEL_ROWS_BESIDE: u16 = 22;

/// What the buttons take from the panel when the board leaves no row for them.
const BUTTON_ROWS: u16 = 3;

pub struct Frame {
    pub board: Geometry,
    /// The columns that were asked for at the board's right.
    pub gutter: Rect,
    pub panel: Rect,
    /// One row under both, or a few under the panel.
    pub footer: Rect,
}

impl Frame {
    pub fn new(surface: &Surface, scene: &Scene, flipped: bool, gutter: u16) -> Option<Frame> {
        let whole = surface.area();
        let largest = |columns_kept: u16, rows_kept: u16, has_margins| {
            let width = whole.width.saturating_sub(columns_kept + gutter);
            let room = Size::new(width, whole.height.saturating_sub(rows_kept));
            Geometry::largest(scene, room, surface.look, has_margins)
                .map(|it| Geometry { flipped, ..it })
        };
        let panel = GAP + PANEL_COLUMNS.start();
        // A board gives up its margins only for larger figures.
        let bare = largest(panel, surface.look.canvas.map_or(0, |it| it.rows_out_of_reach), false)
            .filter(|it| it.rows >= 3 && it.drawing.scales());
        let frames = [
            bare.filter(|_| whole.height > PANEL_ROWS_BESIDE)
                .map(|it| Frame::side_by_side(whole, it, gutter)),
            largest(0, PANEL_ROWS_BELOW + 1, true).map(|it| Frame::stacked(whole, it, gutter)),
            largest(panel, 1, true).map(|it| Frame::side_by_side(whole, it, gutter)),
        ];
        // Among equals this takes the last.
        frames.into_iter().flatten().max_by_key(|it| it.board.rows)
    }

    fn side_by_side(whole: Rect, board: Geometry, gutter: u16) -> Frame {
        let (left, own_rows) = (board.area().width + gutter + GAP, board.area().height);

        if own_rows >= whole.height {
            let columns = (whole.width - left).min(*PANEL_COLUMNS.end());
            let corner = Position { x: (whole.width - left - columns) / 2, y: 0 };
            let mut panel = Rect::new(corner.x + left, 0, columns, own_rows);
            let footer = take_bottom(&mut panel, BUTTON_ROWS);
            return Frame::around(Geometry { corner, ..board }, gutter, panel, footer);
        }
        let rows = own_rows.max(PANEL_ROWS_BESIDE).min(whole.height - 1);
        let columns = (whole.width - left - 3).clamp(*PANEL_COLUMNS.start(), *PANEL_COLUMNS.end());
        let gap = u16::from(whole.height > rows + 2);
        let (x, y) = ((whole.width - left - columns) / 2, (whole.height - rows - gap - 1) / 2);
        let corner = Position { x, y: y + (rows - own_rows).div_ceil(2) };
        let footer = Rect::new(x + 2, y + rows + gap, whole.width - x - 2, 1);
        Frame::around(
            Geometry { corner, ..board },
            gutter,
            Rect::new(x + left, y, columns, rows),
            footer,
        )
    }

    fn stacked(whole: Rect, board: Geometry, gutter: u16) -> Frame {
        let (own_columns, own_rows) = (board.area().width + gutter, board.area().height);
        let columns = own_columns.max(*PANEL_COLUMNS.end()).min(whole.width - 2);
        let (x, rows) = ((whole.width - columns) / 2, whole.height - own_rows - 1);
        let corner = Position { x: (whole.width - own_columns) / 2, y: 0 };
        let footer = Rect::new(x, whole.height - 1, whole.width - x, 1);
        Frame::around(
            Geometry { corner, ..board },
            gutter,
            Rect::new(x, own_rows, columns, rows),
            footer,
        )
    }

    fn around(board: Geometry, gutter: u16, panel: Rect, footer: Rect) -> Frame {
        let gutter = Rect { x: board.squares().right(), width: gutter, ..board.squares() };
        Frame { board, gutter, panel, footer }
    }
}
