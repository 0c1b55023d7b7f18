use crossterm::event::KeyCode;

use super::plan::Plan;
use crate::games::{GameKind, REGISTRY};
use crate::rules::{Refusal, Scene, Setup, Viewer};
use crate::session::Launcher;
use crate::store::journal::{Journal, Pool};
use crate::store::settings::Settings;
use crate::study::standing::suited_opponent;
use crate::ui::screen::areas::{take_left, take_top};
use crate::ui::screen::board;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::fields::Fields;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::surface::{Hit, Surface};
use crate::ui::screen::words::sentence;

/// The form, beside a picture of the board that it would start with.
pub struct NewGame {
    plan: Plan,
    rows: Fields,
}

impl NewGame {
    pub fn new(
        settings: &Settings,
        position: Option<(&'static GameKind, Setup)>,
        launcher: &Launcher,
    ) -> NewGame {
        let (journal, is_at_club) = (Journal::peek(&launcher.home), launcher.visitor.is_some());
        let suited = REGISTRY.iter().filter_map(|kind| {
            let results = journal.as_ref().and_then(|it| it.ratings(kind, Pool::Play).ok());
            Some((kind.rulebook.name, suited_opponent(kind, &results.unwrap_or_default())?))
        });
        NewGame {
            plan: Plan {
                answers: settings.new_game.clone(),
                position,
                is_at_club,
                suited: suited.collect(),
            },
            rows: Fields::default(),
        }
    }

    fn first_scene(&self) -> Result<Scene, Refusal> {
        self.plan.options()?;
        let game = self.plan.kind().rulebook.start(&self.plan.setup())?;
        Ok(game.view(Viewer::Omniscient).scene())
    }

    fn start(&self, settings: &mut Settings) -> Option<Action> {
        // What is wrong is on the screen already.
        self.first_scene().ok()?;
        let options = self.plan.options().ok()?;
        settings.new_game.extend(self.plan.fields().into_iter().map(|it| (it.key, it.value)));
        let (kind, plan) = (self.plan.kind(), Box::new((self.plan.setup(), options)));
        Some(if self.plan.is_at_club {
            Action::Seek(self.plan.seek().ok()?.into())
        } else if self.plan.is_invitation() {
            Action::Invite(kind, plan, self.plan.side())
        } else if let Some(refereeing) = self.plan.by_post() {
            Action::Open(Dialog::PostFile(kind, plan, refereeing))
        } else {
            Action::Start(kind, plan)
        })
    }

    fn can_edit(&self) -> bool {
        self.plan.position.is_none() && self.plan.kind().rulebook.editing.is_some()
    }
}

impl Layer for NewGame {
    fn draw(&mut self, surface: &mut Surface) {
        let mut buttons = vec![("←→", "change", KeyCode::Right)];
        buttons.extend(self.can_edit().then_some(("+", "set up a position", KeyCode::Char('+'))));
        buttons.extend([("?", "how to play", KeyCode::Char('?')), ("Esc", "back", KeyCode::Esc)]);
        let title =
            if self.plan.position.is_some() { "Play from this position" } else { "New game" };
        let mut area = surface.page(title, 112, 40, &buttons);
        let mut form = take_left(&mut area, 43);
        take_left(&mut area, 2);

        let (fields, gap) = (self.plan.fields(), u16::from(form.height > 14));
        take_top(&mut form, gap);
        self.rows.draw(surface, take_top(&mut form, fields.len() as u16 + 1), &fields);
        let mut row = take_top(&mut form, 1);
        take_left(&mut row, 17);
        surface.fill(row, ' ', surface.look.chosen());
        surface.text(row, ratatui::text::Line::from("Start (Enter)").centered());
        surface.clickable(row, Hit::Key(KeyCode::Enter));
        take_top(&mut form, gap);
        match self.first_scene() {
            Ok(scene) => {
                surface.notice_or(form, self.rows.about(&fields));
                board::preview(surface, area, &scene);
            }
            Err(fault) => drop(surface.paragraph(form, &sentence(fault), surface.look.alert())),
        }
    }

    fn handle(&mut self, input: &Input, settings: &mut Settings) -> Option<Action> {
        match input.key().filter(|_| !self.rows.is_typing()) {
            Some(KeyCode::Esc) => Some(Action::Back),
            Some(KeyCode::Enter) => self.start(settings),
            Some(KeyCode::Char('?')) => Some(Action::Open(Dialog::Guide(self.plan.kind()))),
            Some(KeyCode::Char('+')) if self.can_edit() => {
                Some(Action::Open(Dialog::Editor(self.plan.kind(), self.plan.setup())))
            }
            _ => {
                let change = self.rows.handle(input, &self.plan.fields());
                self.plan.answers.extend(change);
                None
            }
        }
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
