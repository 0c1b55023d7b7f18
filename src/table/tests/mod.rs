//! Transcripts, with made-up time and a computer that plays what it is told to.
//!
//! | Line | Meaning |
//! |---|---|
//! | `> e4` | a typed line, which must be accepted |
//! | `! e5 => why` | a typed line, which must be refused with these words and change nothing |
//! | `@ e5`, `@ e5 -80` | the computer answers its job with this move, and this score |
//! | `+ 5s` | time passes |
//! | `< text` | an event since the last such line says this |
//! | `= path value` | a field of the status, as JSON; `job` is added to it |
//! | `~ text` | the moves of a copy of the game are these |
//! | `reload` | the game is saved and loaded, which must change neither status nor text |

mod clocks;
mod distance;
mod editing;
mod permission;
mod saves;
mod seats;
mod undo;

use std::time::Duration;

use serde_json::{Value, json};

use super::{Actor, Answer, Occasion, Options, Player, Table};
use crate::client::words_for;
use crate::games::by_name;
use crate::record::read_duration;
use crate::rules::{BySide, Refusal, Setup};
use crate::search::Score;
use crate::text::first_word;

struct Transcript {
    table: Table,
    now: Duration,
    heard: Vec<String>,
}

fn seats(white: &str, black: &str) -> Options {
    let player = |text: &str| text.parse::<Player>().ok();
    Options { players: BySide { white: player(white), black: player(black) }, ..Options::default() }
}

fn timed(options: Options, clock: &str) -> Options {
    Options { clock: Some(clock.parse().unwrap()), ..options }
}

fn table(game: &str, position: &str, options: &Options) -> Transcript {
    let setup = if position.is_empty() { Setup::default() } else { Setup::at(position) };
    let occasion = Occasion { date: "2030.01.02".to_owned(), seed: 7 };
    Transcript::at(Table::new(by_name(game).unwrap(), setup, options, &occasion).unwrap())
}

fn load(text: &str) -> Result<Transcript, Refusal> {
    Table::from_pgn(text, &Options::default(), &Occasion::default()).map(Transcript::at)
}

impl Transcript {
    fn at(table: Table) -> Transcript {
        Transcript { table, now: Duration::ZERO, heard: Vec::new() }
    }

    /// Lines are parted by line ends or `;`.
    fn run(&mut self, script: &str) -> &mut Transcript {
        for line in script.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty()) {
            println!("{line}");
            self.step(first_word(line));
            let state = self.table.at_keyboard();
            let own = self
                .table
                .take_events()
                .into_iter()
                .filter(|(audience, _)| audience.includes(Actor::Keyboard));
            self.heard.extend(own.filter_map(|(_, event)| words_for(&event, &state)));
        }
        self
    }

    fn step(&mut self, (sign, rest): (&str, &str)) {
        match sign {
            ">" => self.enter(rest).unwrap(),
            "!" => {
                let ((line, why), before) = (rest.split_once(" => ").unwrap(), self.table.to_pgn());
                let refusal = self.enter(line).unwrap_err().to_string();
                assert!(refusal.contains(why), "{refusal}");
                assert_eq!(self.table.to_pgn(), before);
            }
            "@" => {
                let ((text, score), job) =
                    (first_word(rest), self.table.job().expect("a job").clone());
                let best = job.view.read_move(text).ok();
                let answer = Answer {
                    best,
                    score: score.parse().ok().map(Score::new),
                    line: Vec::from_iter(best),
                    ..Answer::default()
                };
                self.table.answer(job.id, Ok(answer), self.now);
            }
            "+" => {
                self.now += read_duration(rest).unwrap();
                self.table.tick(self.now);
            }
            "<" => {
                let found = self.heard.iter().position(|sentence| sentence.contains(rest));
                self.heard.drain(..=found.unwrap_or_else(|| panic!("only heard {:?}", self.heard)));
            }
            "=" => {
                let (path, expected) = first_word(rest);
                let expected = serde_json::from_str(expected).unwrap_or_else(|_| json!(expected));
                assert_eq!(self.state().pointer(&format!("/{path}")), Some(&expected));
            }
            "~" => {
                let text = self.table.export();
                let moves = text.split_once("\n\n").unwrap().1;
                assert_eq!(Vec::from_iter(moves.split_whitespace()).join(" "), rest);
            }
            "reload" => {
                let text = self.table.to_autosave();
                let loaded = load(&text).unwrap();
                self.table.editor.forget_edits();
                assert_eq!((loaded.state(), loaded.table.to_autosave()), (self.state(), text));
                *self = loaded;
            }
            _ => panic!("no such transcript line"),
        }
    }

    fn enter(&mut self, line: &str) -> Result<(), Refusal> {
        self.table.apply(Actor::Keyboard, &line.parse()?, self.now)
    }

    fn state(&self) -> Value {
        let mut state = serde_json::to_value(self.table.at_keyboard().status()).unwrap();
        state["job"] = json!(self.table.job().is_some());

        state["history"] = json!(self.table.at_keyboard().status().history.join(" "));
        state
    }
}
