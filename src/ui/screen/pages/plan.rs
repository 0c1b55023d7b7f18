//! The questions of the new-game form, and the game that their answers describe.

use std::collections::BTreeMap;

use crate::command::{Seek, Strength};
use crate::games::{GameKind, REGISTRY, by_name};
use crate::rules::{GameOption, Refusal, Setup, Side};
use crate::search::{Elo, Level};
use crate::session::{Options, Player, Refereeing};
use crate::ui::screen::fields::Field;

const NO_CLOCK: &str = "none";
const SUITED: &str = "suited";
/// Between the ratings that are offered.
const RATING_STEP: usize = 200;
const CLOCKS: [(&str, &str); 7] = [
    (NO_CLOCK, "none"),
    ("1+0", "1 min"),
    ("3+2", "3 min + 2 s"),
    ("5+3", "5 min + 3 s"),
    ("10+0", "10 min"),
    ("15+10", "15 min + 10 s"),
    ("30+0", "30 min"),
];
const LEVELS: [(u8, &str); 5] = [
    (1, "1 beginner"),
    (2, "2 casual"),
    (3, "3 practised"),
    (4, "4 strong"),
    (5, "5 full strength"),
];

pub struct Plan {
    /// By field. These names and values are kept in the settings file.
    pub answers: BTreeMap<String, String>,
    /// From the editor, which leaves only the players and the clock to choose.
    pub position: Option<(&'static GameKind, Setup)>,
    /// The game is to be sought in a club's lobby.
    pub is_at_club: bool,
    /// For each game, the opponent that suits the person's rating.
    pub suited: BTreeMap<&'static str, Elo>,
}

impl Plan {
    pub fn kind(&self) -> &'static GameKind {
        let named = self.answers.get("game").and_then(|name| by_name(name).ok());
        self.position.as_ref().map(|(kind, _)| *kind).or(named).unwrap_or(REGISTRY[0])
    }

    /// Only those that the other answers leave open.
    pub fn fields(&self) -> Vec<Field> {
        let rulebook = self.kind().rulebook;
        let first = rulebook.first_mover;
        let mut fields = Vec::new();
        if self.position.is_none() {
            let games = REGISTRY.iter().map(|it| (it.rulebook.name, it.rulebook.title));
            let aim = rulebook.guide.lines().next().unwrap_or_default();
            fields.push(Field::new("game", "Game", aim, games));
        }
        fields.push(self.opponent_field());

        let level = |key, label| self.level_field(key, label);
        match self.opponent_field().value.as_str() {
            "friend" | "post" | "trust" => {}
            "watch" => {
                fields.extend([
                    level("level", "White's level"),
                    level("black_level", "Black's level"),
                ]);
            }
            opponent => {
                let (first, second) = (first.to_string(), (!first).to_string());
                let sides = [("first", &*first), ("second", &*second), ("random", "either")];
                let about = match rulebook.first_mover {
                    Side::White => "White moves first.",
                    Side::Black => "Black moves first.",
                };
                fields.push(Field::new("side", "Your side", about, sides));
                if opponent == "computer" {
                    let level = self.answered(level("level", "Level"));
                    let is_rated = level.value == SUITED || level.value.starts_with("elo:");
                    let about = "A rated opponent can spend its clock as a person would.";
                    let pace = Field::new(
                        "pace",
                        "Pace",
                        about,
                        [("person", "takes its time"), ("quick", "moves at once")],
                    );
                    let pace = (is_rated && !self.is_at_club).then_some(pace);
                    fields.extend([level].into_iter().chain(pace));
                }
            }
        }
        let about = "Time for each side, plus some for each move. Or type one, like 20+5 or 5d3.";
        if self.by_post().is_none() {
            fields.push(Field::new("clock", "Clock", about, CLOCKS).open());
        }
        let options = rulebook.options.iter().filter(|_| self.position.is_none());
        fields.extend(options.map(|option| self.option_field(option)));
        fields.into_iter().map(|field| self.answered(field)).collect()
    }

    pub fn by_post(&self) -> Option<Refereeing> {
        match self.opponent_field().value.as_str() {
            "post" => Some(Refereeing::Shared),
            "trust" => Some(Refereeing::Trusted),
            _ => None,
        }
    }

    pub fn is_invitation(&self) -> bool {
        self.opponent_field().value == "invite"
    }

    fn value(&self, key: &str) -> Option<String> {
        self.fields().into_iter().find(|it| it.key == key).map(|it| it.value)
    }

    /// The person's own, unless either will do.
    pub fn side(&self) -> Option<Side> {
        let first = self.kind().rulebook.first_mover;
        self.value("side")
            .filter(|it| it != "random")
            .map(|it| if it == "first" { first } else { !first })
    }

    pub fn seek(&self) -> Result<Seek, Refusal> {
        let (level, clock) =
            (self.value("level").map(|it| it.parse()).transpose()?, self.options()?.clock);
        Ok(Seek { kind: self.kind(), setup: self.setup(), clock, side: self.side(), level })
    }

    fn level_field(&self, key: &str, label: &'static str) -> Field {
        let ladder = self.kind().ladder;
        let mut choices = Vec::from_iter(LEVELS.iter().map(|&(level, name)| {
            let rating = ladder.map(|it| format!(" {}", it.levels[usize::from(level) - 1]));
            (level.to_string(), name.to_owned() + &rating.unwrap_or_default())
        }));
        let ratings = ladder.into_iter().flat_map(|it| Elo::LEAST.0..it.full_strength().0);
        let ratings = ratings.step_by(RATING_STEP);
        choices.extend(ratings.map(|elo| (format!("elo:{elo}"), format!("rated {elo}"))));
        let suited = self.suited.get(self.kind().rulebook.name).filter(|_| !self.is_at_club);
        if let Some(elo) = suited {
            choices.insert(0, (SUITED.to_owned(), format!("suits you: {elo}")));
        }
        let about = match (ladder, self.is_at_club) {
            (None, true) => "How well the computer plays.",
            (None, false) => "How well the computer plays. Or type 2.5, or random.",
            (_, true) => "A level, or an opponent who plays like a person of some rating.",
            _ => {
                "A level, or an opponent who plays like a person of some rating. Or type elo:1350, 2.5, random, or an engine: uci:COMMAND."
            }
        };
        let is_suited = suited.is_some() && self.opponent_field().value != "watch";
        let field = Field::new(key, label, about, choices).open();
        if is_suited { field } else { field.at(Some(Level::DEFAULT)) }
    }

    fn opponent_field(&self) -> Field {
        if self.is_at_club {
            let opponents = [("member", "anyone here"), ("computer", "the computer")];
            let about = "Your seek stays in the lobby until someone accepts it.";
            return self.answered(Field::new("opponent", "Opponent", about, opponents));
        }
        let mut opponents = vec![("computer", "the computer"), ("friend", "a friend")];
        let mut about =
            "A friend shares this keyboard, is invited over SSH, or gets one file back and forth.";
        opponents.push(("post", "a friend, by post"));
        if self.kind().rulebook.is_blind {
            opponents.push(("trust", "by post, on trust"));
            about = "A friend shares this keyboard, or one file goes back and forth. On trust it holds the board.";
        }
        opponents.extend([("watch", "watch computers"), ("invite", "a friend, by SSH")]);
        self.answered(Field::new("opponent", "Opponent", about, opponents))
    }

    fn answered(&self, field: Field) -> Field {
        // The last answer may have been for another game.
        let is_offered = |answer: &&String| {
            let offers = |start| field.moves.iter().any(|it| it.0.starts_with(start));
            [SUITED, "elo:"].into_iter().all(|start| !answer.starts_with(start) || offers(start))
        };
        let answer = self.answers.get(&field.key).filter(is_offered);
        field.at(answer)
    }

    fn option_field(&self, option: &GameOption) -> Field {
        let key = format!("{}_{}", self.kind().rulebook.name, option.name);
        let values = option.unset.iter().chain(option.suggestions).map(|value| (value, value));
        self.answered(Field::new(&key, option.title, option.about, values).open())
    }

    pub fn setup(&self) -> Setup {
        if let Some((_, setup)) = &self.position {
            return setup.clone();
        }
        self.kind().rulebook.options.iter().fold(Setup::default(), |setup, option| {
            let value = self.option_field(option).value;
            if option.unset == Some(&value) { setup } else { setup.with(option.name, value) }
        })
    }

    pub fn options(&self) -> Result<Options, Refusal> {
        let fields = self.fields();
        let value = |key: &str| fields.iter().find(|it| it.key == key).map_or("", |it| &it.value);
        // A guest may not so much as name an outside engine.
        let level = |key| match self.suited.get(self.kind().rulebook.name) {
            _ if self.is_at_club => value(key).parse::<Strength>().map(Player::from),
            Some(&elo) if value(key) == SUITED => Ok(Player::Rated(elo)),
            _ => value(key).parse(),
        };
        let mut options = Options { is_quick: value("pace") == "quick", ..Options::default() };
        options.players.white = Some(Player::Human);
        options.players.black = Some(Player::Human);
        match value("opponent") {
            "friend" | "post" | "trust" | "invite" | "member" => {}
            "watch" => {
                options.players.white = Some(level("level")?);
                options.players.black = Some(level("black_level")?);
            }
            _ => {
                options.players[!self.side().unwrap_or_else(Side::drawn_by_lot)] =
                    Some(level("level")?);
            }
        }
        let clock = Some(value("clock")).filter(|&it| !matches!(it, "" | NO_CLOCK));
        options.clock = clock.map(str::parse).transpose()?;
        Ok(options)
    }
}
