//! Puzzles as they come from a file or from the program itself, read ahead on a thread.

use std::io::Read;

use crossbeam_channel::{Receiver, bounded};

use crate::games::{Checked, GameKind, Purpose, check};
use crate::record::text_of_file;
use crate::rules::{Refusal, Setup, refuse};
use crate::store::GameFile;
use crate::store::files::open_file;
use crate::store::puzzle_file::{Row, Rows};
use crate::study::course::Exercise;
use crate::text::{first_word, listed, printable};

const BATCH: usize = 512;

/// A row is made an exercise only if it is picked.
pub enum Puzzle {
    Row(Row),
    Ready(Box<Exercise>),
}

pub type Supply = std::iter::Flatten<crossbeam_channel::IntoIter<Vec<Result<Puzzle, Refusal>>>>;

/// What a puzzle is remembered by. Files of one's own making share ids such as `1`.
fn identity(id: &str, position: Option<&str>) -> String {
    format!("{id} {}", first_word(position.unwrap_or_default()).0)
}

pub fn identity_of(exercise: &Exercise) -> String {
    identity(&exercise.id, exercise.start.position.as_deref())
}

impl Puzzle {
    pub fn identity(&self) -> String {
        match self {
            Puzzle::Row(row) => identity(&printable(&row.id), Some(&row.position)),
            Puzzle::Ready(exercise) => identity_of(exercise),
        }
    }

    pub fn rating(&self) -> Option<u16> {
        if let Puzzle::Row(row) = self { Some(row.rating) } else { None }
    }

    pub fn themes(&self) -> impl Iterator<Item = &str> {
        if let Puzzle::Row(row) = self { row.themes.as_str() } else { "" }.split_whitespace()
    }

    pub fn into_exercise(self, kind: &'static GameKind) -> Result<Exercise, Refusal> {
        let row = match self {
            Puzzle::Ready(exercise) => return Ok(*exercise),
            Puzzle::Row(row) => row,
        };
        let (id, mut moves) =
            (printable(&row.id).into_owned(), row.moves.split_whitespace().map(str::to_owned));
        let themes = listed(row.themes.split_whitespace().map(printable), "and");
        let exercise = Exercise {
            lead: moves.next().into_iter().collect(),
            line: moves.collect(),
            rating: Some(row.rating),
            afterword: format!(
                "Rated {}{}{themes}.",
                row.rating,
                if themes.is_empty() { "" } else { ": " }
            ),
            ..Exercise::new(id.clone(), kind, Setup::at(row.position))
        };
        exercise.checked().map_err(|fault| fault.within(format_args!("puzzle {id}")))
    }
}

/// From the start of a file, or of the game's own puzzles. The thread ends when the supply is dropped.
pub fn supply(kind: &'static GameKind, file: Option<GameFile>) -> Result<Supply, Refusal> {
    let (sender, batches): (_, Receiver<Vec<_>>) = bounded(4);
    let read = move || {
        let mut puzzles =
            opened(kind, file).unwrap_or_else(|fault| Box::new([Err(fault)].into_iter()));
        while let batch = Vec::from_iter(puzzles.by_ref().take(BATCH))
            && !batch.is_empty()
            && sender.send(batch).is_ok()
        {}
    };
    std::thread::Builder::new().name("puzzles".to_owned()).spawn(read).map_err(Refusal::from_io)?;
    Ok(batches.into_iter().flatten())
}

/// Refuses a file that has no puzzle near its start.
pub fn require_puzzles(kind: &'static GameKind, file: &GameFile) -> Result<(), Refusal> {
    let mut first = opened(kind, Some(file.clone()))?.take(100).map(|it| it?.into_exercise(kind));
    match first.next() {
        None => Err(file.refusal("it holds no puzzle")),
        Some(Err(fault)) if first.all(|it| it.is_err()) => Err(file.refusal(fault)),
        _ => Ok(()),
    }
}

type Puzzles = Box<dyn Iterator<Item = Result<Puzzle, Refusal>>>;

fn opened(kind: &'static GameKind, file: Option<GameFile>) -> Result<Puzzles, Refusal> {
    let rows = |text: Box<dyn Read>| {
        Ok(Rows::of(text)?.map(|rows| Box::new(rows.map(|it| it.map(Puzzle::Row))) as Puzzles))
    };
    let Some(file) = file else {
        return rows(Box::new(kind.puzzles.as_bytes()))?
            .ok_or(Refusal::new("the game has no puzzles"));
    };
    let table = open_file(file.path()).and_then(text_of_file).and_then(|text| rows(Box::new(text)));
    if let Some(puzzles) = table.map_err(|fault: Refusal| file.refusal(fault))? {
        return Ok(puzzles);
    }
    Ok(Box::new(file.games()?.map(|found| {
        let place = found.place;
        let game = check(found, Purpose::Check).map_err(Refusal::new)?;
        let exercise = of_record(&game).map_err(|fault| Refusal::new(place.of(fault.into())))?;
        Ok(Puzzle::Ready(exercise.into()))
    })))
}

/// A position with EPD's `bm` or `am`, or with its solution as its moves.
fn of_record(game: &Checked) -> Result<Exercise, Refusal> {
    let view = game.kind.rulebook.start(&game.start)?.mover_view();
    let Some(key) = view.key() else { refuse!("a blind game has no puzzles") };
    let operations = game.record.main_line.comments.join(";");
    let operand = |name: &str| {
        let texts = operations
            .split(';')
            .map(first_word)
            .filter(|it| it.0 == name)
            .flat_map(|it| it.1.split([' ', ',']));
        texts
            .filter(|it| !it.is_empty())
            .map(|text| view.read_move(text))
            .collect::<Result<Vec<_>, _>>()
    };
    let name = game.record.tags.known("Event").map(|it| printable(it).into_owned());
    let mut exercise =
        Exercise::new(name.unwrap_or(format!("{key:016x}")), game.kind, game.start.clone());
    if game.record.tags.known("FEN").is_none() {
        refuse!("it is a whole game, and no puzzle");
    } else if !game.moves.is_empty() {
        // Puzzles in PGN often share their event.
        exercise.id = format!("{key:016x}");
        exercise.line =
            game.moves.iter().filter(|it| *it != "pass").map(ToString::to_string).collect();
        return exercise.checked();
    }
    let (mut best, avoided) = (operand("bm")?, operand("am")?);
    if best.is_empty() && !avoided.is_empty() {
        best = view.moves().into_iter().filter(|mv| !avoided.contains(mv)).collect();
        exercise.task = "Avoid the trap.".to_owned();
        exercise.afterword = format!(
            "The trap is {}.",
            listed(avoided.iter().map(|&mv| view.describe(mv).notation), "or")
        );
    }
    if best.is_empty() {
        refuse!("it has no answer: give bm, am or the moves");
    }
    exercise.line = best.iter().map(|&mv| view.describe(mv).coordinates).collect();
    exercise.also = exercise.line.split_off(1);
    exercise.checked()
}
