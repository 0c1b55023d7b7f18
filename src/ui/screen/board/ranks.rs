//! The numbers of a list's tries, on the squares that they go to.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Geometry, Overlay};
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::width;

/// Where the numbers of one square do not all fit, the first stands for them.
pub fn draw(surface: &mut Surface, geometry: &Geometry, overlay: &Overlay) {
    for &(spot, _) in &overlay.ranks {
        let numbers = Vec::from_iter(
            overlay.ranks.iter().filter(|it| it.0 == spot).map(|it| it.1.to_string()),
        );
        let body = geometry.body(spot);
        let forms = [numbers.join(","), format!("{}+", numbers[0]), numbers[0].clone()];
        let text = forms.into_iter().find(|form| width(form) <= body.width).unwrap_or_default();
        surface.text(
            Rect { width: width(&text), height: 1, ..body },
            Span::styled(text, surface.look.chosen()),
        );
    }
}
