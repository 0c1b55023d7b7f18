//! Transcripts, with made-up time and a computer that plays what it is told to.
//!
//! | Line | Meaning |
//! |---|---|
//! | `> e4` | a typed line, which must be accepted |
//! | `! e5 => why` | a typed line, which must be refused with these words and change nothing |
//! | `@ e5`, `@ e5 -80` | the computer answers its job with this move, and this score |
//! | `+ 5s` | time passes |
//! | `< text` | an event since the last such line says this |
//! | `= path value` | a field of the status, as JSON; `job` and `legend` are added to it |
//! | `reload` | the game is saved and loaded, which must change neither status nor text |

mod clocks;
mod saves;
mod seats;
mod undo;

use std::time::Duration;

use serde_json::{Value, json};

use super::{Answer, Occasion, Options, Player, Request, Table, read_duration};
use crate::games::{by_name, table_from_record};
use crate::record::pgn;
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
    Transcript::at(Table::new(by_name(game).unwrap().rulebook, setup, options, &occasion).unwrap())
}

fn load(text: &str) -> Result<Transcript, Refusal> {
    let record = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap();
    table_from_record(record, &Options::default(), &Occasion::default()).map(Transcript::at)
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
            self.heard.extend(self.table.take_events().iter().map(ToString::to_string));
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
                let answer = Answer {
                    best: job.view.read_move(text).ok(),
                    score: score.parse().ok().map(Score::new),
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
            "reload" => {
                let text = self.table.to_pgn();
                let loaded = load(&text).unwrap();
                assert_eq!((loaded.state(), loaded.table.to_pgn()), (self.state(), text));
                *self = loaded;
            }
            _ => panic!("no such transcript line"),
        }
    }

    fn enter(&mut self, line: &str) -> Result<(), Refusal> {
        match line.parse()? {
            Request::Play(command) => self.table.execute(&command, self.now),
            other => panic!("{other:?} is for the host"),
        }
    }

    fn state(&self) -> Value {
        let mut state = serde_json::to_value(self.table.status()).unwrap();
        state["job"] = json!(self.table.job().is_some());
        state["legend"] = json!(self.table.legend());
        state["history"] = json!(self.table.status().history.join(" "));
        state
    }
}
