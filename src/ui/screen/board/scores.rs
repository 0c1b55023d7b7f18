//! A score on each square that can be played.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{Geometry, Overlay, middle};
use crate::rules::{Cloth, Scene};
use crate::search::Score;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::width;

/// The best are dark on light and underlined, and the rest stand on the board itself.
pub fn draw(surface: &mut Surface, geometry: &Geometry, scene: &Scene, overlay: &Overlay) {
    let (look, best) = (surface.look, overlay.scores.first().map(|&(_, score)| score));
    let (inks, is_pale) =
        (look.board().figures, look.canvas.is_some() && scene.cloth != Cloth::Felt);
    for &(spot, score) in &overlay.scores {
        let body = geometry.body(spot);
        let text = label(score, body.width);
        let x = body.x + body.width.saturating_sub(width(&text)) / 2;
        let place = Rect::new(x, middle(body).y, width(&text), 1).intersection(body);
        let mut style =
            Style::new().fg(look.colour(if is_pale { inks.black } else { inks.white })).bold();
        if Some(score) == best {
            style = if look.has_colour() { look.chosen() } else { style }.underlined();
        }
        // In a low square the score covers the cursor's own marks.
        if overlay.cursor == Some(spot) && body.height < 3 {
            style = style.reversed();
        }
        surface.text(place, Span::styled(text, style));
    }
}

/// The fullest form that fits. `W` and `L` are a proven win and loss, with its margin if it has one.
fn label(score: Score, columns: u16) -> String {
    let units = f64::from(score.hundredths()) / 100.0;
    let (fate, beyond) = if score < Score::DRAW { ("L", "--") } else { ("W", "++") };
    let forms = match score.plies_to_end() {
        Some(_) => vec![if score.is_loss() { "lose" } else { "win" }.to_owned(), fate.to_owned()],
        None if score.is_proven() => vec![format!("{fate}{}", units.abs()), fate.to_owned()],
        None if units.abs() < 0.05 => vec!["0".to_owned()],
        None => vec![format!("{units:+.1}"), format!("{units:+.0}"), beyond.to_owned()],
    };
    forms.into_iter().find(|form| width(form) <= columns).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Verdict;

    #[test]
    fn a_score_is_rounded_to_fit_and_never_cut() {
        let labels = |score| [6, 4, 3, 2].map(|columns| label(score, columns));
        assert_eq!(labels(Score::new(-1260)), ["-12.6", "-13", "-13", "--"]);
        assert_eq!(labels(Score::new(140)), ["+1.4", "+1.4", "+1", "+1"]);
        assert_eq!(labels(Score::of_ending(Verdict::Win, Some(12), 0)), ["W12", "W12", "W12", "W"]);
        assert_eq!(labels(-Score::win_in(4)), ["lose", "lose", "L", "L"]);
    }
}
