//! Shares the window between a board and what goes with it. The board has first call.

use ratatui::layout::{Position, Rect, Size};

use super::Geometry;
use crate::rules::Scene;
use crate::ui::screen::surface::Surface;

const GAP: u16 = 2;
const PANEL_COLUMNS: std::ops::RangeInclusive<u16> = 26..=44;
/// The least that a panel under the board needs, and the least that one beside it would like.
const PANEL_ROWS_BELOW: u16 = 6;
const PANEL_ROWS_BESIDE: u16 = 22;

pub struct Frame {
    pub board: Geometry,
    /// The columns that were asked for at the board's right.
    pub gutter: Rect,
    pub panel: Rect,
    /// One row under both.
    pub footer: Rect,
}

impl Frame {
    pub fn new(surface: &Surface, scene: &Scene, flipped: bool, gutter: u16) -> Option<Frame> {
        let whole = surface.area();
        let largest = |columns_kept: u16, rows_kept: u16| {
            let width = whole.width.saturating_sub(columns_kept + gutter);
            let room = Size::new(width, whole.height.saturating_sub(rows_kept + 1));
            Geometry::largest(scene, room, surface.look, flipped)
        };
        let beside = largest(GAP + PANEL_COLUMNS.start(), 0);
        match (beside, largest(0, PANEL_ROWS_BELOW)) {
            (Some(board), below) if below.is_none_or(|other| other.rows <= board.rows) => {
                Some(Frame::side_by_side(whole, board, gutter))
            }
            (_, below) => below.map(|board| Frame::stacked(whole, board, gutter)),
        }
    }

    fn side_by_side(whole: Rect, board: Geometry, gutter: u16) -> Frame {
        let (left, own_rows) = (board.area().width + gutter + GAP, board.area().height);
        let columns = (whole.width - left - 3).clamp(*PANEL_COLUMNS.start(), *PANEL_COLUMNS.end());
        let rows = own_rows.max(PANEL_ROWS_BESIDE).min(whole.height - 1);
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
