//! Winning chances by move.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use crate::rules::Side;
use crate::study::review::{Judgement, Review};
use crate::ui::screen::areas::take_bottom;
use crate::ui::screen::surface::{Hit, Surface};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The chances of `side` rise from the foot, above a row that marks the faults and the `current`
/// step. A click on a column is [`Hit::Item`] with its step.
pub fn draw(
    surface: &mut Surface,
    mut area: Rect,
    review: &Review,
    side: Side,
    current: Option<usize>,
) {
    let (look, inks) = (surface.look, surface.look.board().gauge);
    let (whole, marks) = (area, take_bottom(&mut area, 1));
    let columns = review.columns(area.width.into());
    let nearest =
        current.and_then(|step| columns.iter().min_by_key(|column| column.abs_diff(step)));
    let own: Vec<usize> = (0..columns.len()).filter(|&it| Some(&columns[it]) == nearest).collect();
    let pointer = own.get(own.len() / 2).copied();
    let has_middle = area.height >= 2 && area.height.is_multiple_of(2);
    let has_axis = has_middle && look.has_colour() && !look.is_ascii();
    let shaded = Style::new().fg(look.colour(inks[side])).bg(look.colour(inks[!side]));

    for ((index, &step), x) in columns.iter().enumerate().zip(area.x..) {
        surface.clickable(Rect { x, width: 1, ..whole }, Hit::Item(step));
        let is_middle = {
            let first = columns.partition_point(|&other| other < step);
            index == (first + columns.partition_point(|&other| other <= step)) / 2
        };
        let mark = match review.judgement(step).filter(|_| is_middle) {
            _ if pointer == Some(index) => ('▲', look.accent()),
            Some(Judgement::Blunder) => ('?', look.alert().reversed()),
            Some(Judgement::Mistake) => ('?', look.alert()),
            Some(Judgement::Inaccuracy) => ('·', look.faint()),
            None => (' ', Style::new()),
        };
        surface.put(Position { x, y: marks.y }, mark.0, mark.1);

        let Some(height) = review.height(step, side) else { continue };
        let level = (height * 8.0 * f64::from(area.height)).round() as usize;
        for (height, y) in (area.top()..area.bottom()).rev().enumerate() {
            let block = EIGHTHS[level.saturating_sub(8 * height).min(8)];
            // A cell's own colour leaves no hairline, as a full block does in many fonts.
            let (block, style) = match (look.has_colour(), block) {
                (true, '▅'..='█') if look.is_ascii() => {
                    (' ', shaded.bg(look.colour(inks[side])))
                }
                (true, _) if look.is_ascii() => (' ', shaded),
                (true, '█') => (' ', shaded.bg(look.colour(inks[side]))),
                _ => (block, shaded),
            };
            surface.put(Position { x, y }, block, style);
        }
        // The line for even chances is drawn in whichever cell beside it has no edge of its own.
        if has_axis {
            let (middle, is_ahead) =
                (area.y + area.height / 2, level >= 4 * usize::from(area.height));
            let (y, line) = if is_ahead { (middle, '▔') } else { (middle - 1, '▁') };
            surface.put(Position { x, y }, line, look.faint());
        }
    }
}
