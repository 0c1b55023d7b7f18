//! A game of a file, to go through with its variations and to play on from.

use std::sync::Arc;

use crossterm::event::KeyCode::{self, Char, Down, End, Enter, Esc, Home, PageDown, PageUp, Right};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::movetext::Movetext;
use crate::host::settings::Settings;
use crate::host::{Catalogue, Reading};
use crate::record::outline::START;
use crate::rules::{Refusal, Scene, Side};
use crate::table::{Leap, Options, Study};
use crate::text::printable;
use crate::ui::screen::areas::{take_bottom, take_top};
use crate::ui::screen::board::{self, Frame, Overlay};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::surface::{Button, Hit, Surface, offered};
use crate::ui::screen::words::{fitted, sentence, width, wrapped};

const LONG_STEP: usize = 10;

const HELP: &str = "A recorded game. Nothing that you do here changes the file.
  ← → , .  back and forward (or the wheel)
  ↓ ↑  change to the next or the previous variation
  click  go to that move
  PgUp PgDn  back and forward by ten
  Home End  the start, and the end of the main line
  Enter  play on from here against the computer
  x  examine the position: the best lines, live
  o  go over the main line: the review
  t  the game's tags, and the whole of this move's comment
  v  flip the board
  Esc  go back";

pub struct RecordedGame {
    catalogue: Arc<Catalogue>,
    reading: Reading,
    scene: Scene,
    movetext: Movetext,
    flipped: bool,
    /// What was wrong with the record, or with the last key.
    remark: Option<String>,
}

impl RecordedGame {
    pub fn new(
        catalogue: Arc<Catalogue>,
        reading: Reading,
        warnings: &[String],
    ) -> Result<RecordedGame, Refusal> {
        let remark = Vec::from_iter(warnings.iter().map(sentence)).join(" ");
        let (scene, remark) = (scene_at(&reading)?, Some(remark).filter(|it| !it.is_empty()));
        Ok(RecordedGame {
            catalogue,
            reading,
            scene,
            movetext: Movetext::default(),
            flipped: false,
            remark,
        })
    }

    fn go(&mut self, change: impl FnOnce(&mut Reading) -> Result<(), Refusal>) {
        let mut reading = self.reading.clone();
        match change(&mut reading).and_then(|()| scene_at(&reading)) {
            Ok(scene) => (self.reading, self.scene) = (reading, scene),
            Err(refusal) => self.remark = Some(sentence(refusal)),
        }
    }

    fn go_to(&mut self, node: usize) {
        self.go(|reading| {
            reading.at = node;
            Ok(())
        });
    }

    /// The moves that the record has in place of the last one, that one included.
    fn rivals(&self) -> &[usize] {
        let Reading { outline, at, .. } = &self.reading;
        if *at == START { &[] } else { &outline[outline[*at].parent].children }
    }

    /// Among the rivals of the last move or else of the next; failing both, up leaves a variation.
    fn change_line(&mut self, is_down: bool) {
        let (rivals, Reading { outline, at, .. }) = (self.rivals(), &self.reading);
        match rivals.iter().position(|rival| rival == at).filter(|_| rivals.len() > 1) {
            Some(index) => {
                let by = if is_down { 1 } else { rivals.len() - 1 };
                self.go_to(rivals[(index + by) % rivals.len()]);
            }
            None if is_down => self.go(|reading| reading.leap(Leap::Variation(1))),
            None => {
                let first =
                    outline.path_to(*at).into_iter().rfind(|&it| outline[it].begins_variation);
                if let Some(first) = first {
                    self.go_to(outline[outline[first].parent].children[0]);
                }
            }
        }
    }

    fn handle_other(&mut self, input: &Input) -> Option<Action> {
        match (input, input.key(), input.direction()) {
            (Input::Click(Hit::Item(node)), ..) => self.go_to(*node),
            (.., Some((_, down))) => self.change_line(down > 0),
            (_, Some(Char('v')), _) => self.flipped = !self.flipped,
            (_, Some(Enter | Char('p')), _) => {
                return Some(Action::PlayOn(Arc::clone(&self.catalogue), self.reading.clone()));
            }
            (_, Some(Char(key @ ('o' | 'x'))), _) => {
                let kind = if key == 'o' { Study::Review } else { Study::Analysis };
                let (catalogue, reading) = (Arc::clone(&self.catalogue), self.reading.clone());
                return Some(Action::Open(Dialog::RecordStudy(
                    kind,
                    catalogue,
                    reading,
                    self.flipped,
                )));
            }
            (_, Some(Char('t')), _) => return Some(Action::Open(Dialog::Text(self.particulars()))),
            (_, Some(Char('?')), _) => return Some(Action::Open(Dialog::Text(HELP.to_owned()))),
            (_, Some(Esc | Char('q')), _) => return Some(Action::Back),
            _ => {}
        }
        None
    }

    fn particulars(&self) -> String {
        let tag = |(name, value)| {
            format!("\n  {}  {}", fitted(&printable(name), 20).trim_end(), printable(value))
        };
        self.reading.caption() + "\n" + &String::from_iter(self.reading.tags.iter().map(tag))
    }

    fn draw_player(&self, surface: &mut Surface, row: Rect, side: Side) {
        let tag = |name: String| self.reading.tags.known(&name).map(printable);
        let mut name = side.to_string();
        name.extend(tag(side.to_string()).map(|player| format!(": {player}")));
        name.extend(tag(format!("{side}Elo")).map(|rating| format!(" ({rating})")));
        let clock = self.reading.clock(side).map_or(String::new(), |time| format!(" {time}"));
        let room = row.width.saturating_sub(width(&clock));
        surface.text(row, Line::styled(clock, surface.look.faint()).right_aligned());
        surface.text(row, Span::styled(fitted(&name, room.into()), Style::new().bold()));
    }

    fn draw_panel(&mut self, surface: &mut Surface, mut area: Rect) {
        let (look, reading) = (surface.look, &self.reading);
        if area.height > 12 {
            let first = reading.entry.rulebook.first_mover;
            self.draw_player(surface, take_top(&mut area, 1), first);
            self.draw_player(surface, take_top(&mut area, 1), !first);
            let tags = ["Date", "Event"].into_iter().filter_map(|tag| reading.tags.known(tag));
            let facts =
                reading.ending().into_iter().chain(tags.map(|it| printable(it).into_owned()));
            let facts = fitted(&Vec::from_iter(facts).join(" · "), area.width.into());
            surface.text(take_top(&mut area, 1), Span::styled(facts, look.faint()));
            surface.rule(take_top(&mut area, 1));
        }
        let status = take_bottom(&mut area, 1);
        let score = reading.evaluation().map(|score| format!("score {score}")).unwrap_or_default();
        surface.text(status, Line::styled(score, look.faint()).right_aligned());
        let place =
            if reading.at == START { "The start".to_owned() } else { reading.node().label(true) };
        surface.text(status, Span::styled(look.annotated(place), look.accent()));
        surface.rule(take_bottom(&mut area, 1));
        if let Some(remark) = surface.notice.or(self.remark.as_deref()) {
            let rows = wrapped(remark, area.width).len().min(usize::from(area.height / 2)) as u16;
            surface.paragraph(take_bottom(&mut area, rows), remark, look.alert());
        }
        self.movetext.draw(surface, area, &reading.outline, reading.at);
    }

    fn buttons(&self) -> Vec<Button<'static>> {
        let node = self.reading.node();
        let has_choice = node.children.len() > 1 || self.rivals().len() > 1;
        offered([
            (true, ("←→", "step", Right)),
            (has_choice, ("↓", "variation", Down)),
            (!has_choice && node.nesting > 0, ("↑", "leave it", KeyCode::Up)),
            (true, ("Enter", "play on", Enter)),
            (self.reading.outline.nodes().len() > 1, ("o", "review", Char('o'))),
            (true, ("x", "analyse", Char('x'))),
            (true, ("t", "tags", Char('t'))),
            (true, ("v", "flip", Char('v'))),
            (true, ("Esc", "back", Esc)),
            (true, ("?", "keys", Char('?'))),
        ])
    }
}

fn scene_at(reading: &Reading) -> Result<Scene, Refusal> {
    Ok(reading.table(&Options::default())?.view().scene())
}

impl Layer for RecordedGame {
    fn draw(&mut self, surface: &mut Surface) {
        let Some(frame) = Frame::new(surface, &self.scene, self.flipped, 0) else { return };
        board::draw(surface, &frame.board, &self.scene, &Overlay::default());
        self.draw_panel(surface, frame.panel);
        surface.buttons(frame.footer, &self.buttons());
        surface.aside = frame.panel;
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        if input.is_deliberate() {
            self.remark = None;
        }
        let leap = match (input, input.key(), input.direction()) {
            (Input::Scroll(1..), ..) | (_, Some(Char('.' | '>' | ' ')), _) | (.., Some((1, _))) => {
                Leap::Next(1)
            }
            (Input::Scroll(_), ..) | (_, Some(Char(',' | '<')), _) | (.., Some((-1, _))) => {
                Leap::Back(1)
            }
            (_, Some(PageDown), _) => Leap::Next(LONG_STEP),
            (_, Some(PageUp), _) => Leap::Back(LONG_STEP),
            (_, Some(Home), _) => Leap::Start,
            (_, Some(End), _) => Leap::End,
            _ => return self.handle_other(input),
        };
        self.go(|reading| reading.leap(leap));
        None
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
