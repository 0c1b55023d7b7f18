use std::time::Duration;

use crossterm::event::KeyCode;
use strum::VariantNames;

use crate::rules::Shape;
use crate::store::settings::{Colours, Pieces, Set, Settings, Squares, Theme};
use crate::ui::screen::areas::take_top;
use crate::ui::screen::board;
use crate::ui::screen::fields::{Field, Fields};
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Layer};
use crate::ui::screen::surface::Surface;

/// The settings, each taking effect as it is changed.
pub struct Preferences {
    fields: Vec<Field>,
    rows: Fields,
}

impl Preferences {
    pub fn new(settings: &Settings) -> Preferences {
        Preferences { fields: fields(settings), rows: Fields::default() }
    }
}

fn fields(settings: &Settings) -> Vec<Field> {
    let named = |names: &'static [&str]| names.iter().map(|name| (name, name.replace('-', " ")));
    let mut paces = [&Settings::PACES[..], &[settings.pace]].concat();
    paces.sort();
    paces.dedup();
    let paces = paces.into_iter().map(|pace| (pace.as_millis(), pace_text(pace)));
    let pieces = "Auto draws pictures where the terminal can. Letters work anywhere.";
    let colours = "Choose fewer if the board looks wrong.";
    let switch = [(false, "off"), (true, "on")];
    let bar = "Shows who the computer thinks is ahead.";
    vec![
        Field::new(
            "theme",
            "Theme",
            "Auto suits the terminal's own background.",
            named(Theme::VARIANTS),
        )
        .at(Some(settings.theme)),
        Field::new("squares", "Squares", "Reversi is always green.", named(Squares::VARIANTS))
            .at(Some(settings.squares)),
        Field::new("set", "Set", "The design of the pieces.", named(Set::VARIANTS))
            .at(Some(settings.set)),
        Field::new("pieces", "Pieces", pieces, named(Pieces::VARIANTS)).at(Some(settings.pieces)),
        Field::new("colours", "Colours", colours, named(Colours::VARIANTS))
            .at(Some(settings.colours)),
        Field::new("animation", "Animation", "Pieces slide, and discs turn over.", switch)
            .at(Some(settings.animation)),
        Field::new("bar", "Evaluation bar", bar, switch).at(Some(settings.evaluation_bar)),
        Field::new("pace", "Pace", "How long each move is shown when two computers play.", paces)
            .at(Some(settings.pace.as_millis())),
        Field::new("bell", "Bell", "Rings for your turn, and when your time runs low.", switch)
            .at(Some(settings.bell)),
    ]
}

pub fn pace_text(pace: Duration) -> String {
    if pace.is_zero() {
        "full speed".to_owned()
    } else {
        format!("{} s a move", pace.as_secs_f32())
    }
}

impl Layer for Preferences {
    fn draw(&mut self, surface: &mut Surface) {
        let count = self.fields.len() as u16;
        let rows = count + if surface.notice.is_some() { 7 } else { 4 };
        let sample = if surface.area().height >= rows + 6 { 3 } else { 0 };
        let mut area = surface.popup(surface.aside, "Settings", 37, rows + sample);
        board::sample(surface, take_top(&mut area, sample), &Shape::CHESSMEN);
        self.rows.draw(surface, take_top(&mut area, count + 1), &self.fields);
        surface.notice_or(area, self.rows.about(&self.fields));
    }

    fn handle(&mut self, input: &Input, settings: &mut Settings) -> Option<Action> {
        if matches!(input.key(), Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q'))) {
            return Some(Action::Back);
        }
        let (key, value) = self.rows.handle(input, &self.fields)?;
        match key.as_str() {
            "theme" => settings.theme = value.parse().ok()?,
            "pieces" => settings.pieces = value.parse().ok()?,
            "colours" => settings.colours = value.parse().ok()?,
            "squares" => settings.squares = value.parse().ok()?,
            "set" => settings.set = value.parse().ok()?,
            "animation" => settings.animation = value.parse().ok()?,
            "bell" => settings.bell = value.parse().ok()?,
            "bar" => settings.evaluation_bar = value.parse().ok()?,
            _ => settings.pace = Duration::from_millis(value.parse().ok()?),
        }
        self.fields = fields(settings);
        None
    }
}
