//! The referee's log of a blind game, drawn from a view and so with nothing hidden in it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::rules::{Call, Rulebook, View};
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::wrapped;

/// More than any panel has room for, even with the opponent's failed tries run together.
const MAX_CALLS: usize = 400;
const NUMBER_COLUMNS: usize = 5;
const TRY_COLUMNS: usize = 7;

/// As many of the latest calls as fit whole, each after its move number and the try if that is known.
pub fn draw(surface: &mut Surface, area: Rect, rulebook: &Rulebook, view: &dyn View) {
    let (look, calls) = (surface.look, view.calls(MAX_CALLS));
    let opening = calls.first().filter(|_| calls.len() == view.call_count());
    let columns = area.width.saturating_sub((NUMBER_COLUMNS + TRY_COLUMNS) as u16);
    let (mut ply, mut lines) = (rulebook.plies_before(view), Vec::new());
    for run in calls.chunk_by(|one, next| one == next).rev() {
        let call = &run[0];
        ply = ply.saturating_sub(usize::from(call.is_move));
        let (number, attempt) = match &call.attempt {
            _ if opening.is_some_and(|first| std::ptr::eq(first, call)) => (String::new(), ""),
            attempt => {
                let dots = if ply % 2 == 0 { '.' } else { '…' };
                (format!("{}{dots}", ply / 2 + 1), attempt.as_deref().unwrap_or("?"))
            }
        };
        let times = if run.len() > 1 { format!(", {} times", run.len()) } else { String::new() };
        let (news, is_routine) = news_in(call);
        let style = if is_routine { look.faint() } else { Style::new() };
        let try_style = if call.is_move { Style::new().bold() } else { Style::new().italic() };
        let rows = wrapped(&(news + &times), columns);
        if !lines.is_empty() && lines.len() + rows.len() > area.height.into() {
            break;
        }
        for (index, words) in rows.into_iter().enumerate().rev() {
            let (number, attempt) = if index == 0 { (&*number, attempt) } else { ("", "") };
            lines.push(Line::from(vec![
                Span::styled(format!("{number:>0$} ", NUMBER_COLUMNS - 1), look.faint()),
                Span::styled(format!("{attempt:<0$} ", TRY_COLUMNS - 1), try_style),
                Span::styled(words, style),
            ]));
        }
    }
    for (line, row) in lines.into_iter().rev().zip(area.rows()) {
        surface.text(row, line);
    }
}

/// The words of a call without those that every move gets, and whether it had only those.
fn news_in(call: &Call) -> (String, bool) {
    let handing_over = format!("{} to move", !call.side);
    let words = call.words.iter().skip(call.is_move.into()).filter(|&it| *it != handing_over);
    match words.map(String::as_str).collect::<Vec<_>>().join(". ") {
        news if news.is_empty() => (call.words.first().cloned().unwrap_or_default(), true),
        news => (news, false),
    }
}
