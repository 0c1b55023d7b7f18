//! Searching among the games of a list.

use super::summary::{FIELDS, SEPARATOR, Summary};
use crate::record::save_format::read_result;
use crate::rules::{Refusal, Side, refuse, result_word};
use crate::text::quoted;

/// Words that a game must all have, whatever their case and accents.
#[derive(Clone, Default, PartialEq)]
pub struct Search {
    words: Vec<Word>,
    player: Option<(String, Option<Side>)>,
}

#[derive(Clone, PartialEq)]
enum Word {
    /// It may be the number of the game instead.
    Anywhere(String, Option<usize>),
    In(&'static str, String),
    EitherPlayer(String),
    /// An end that is empty is open. The upper takes in all that starts with it.
    Between(&'static str, String, String),
    /// A rating or a date with letters in it.
    Garbled(String),
}

impl Search {
    pub fn new(text: &str) -> Search {
        let word = |word: &str| {
            let (name, rest) = word.split_once(':').unwrap_or_default();
            match FIELDS.iter().find(|(known, _)| *known == name) {
                Some(("elo" | "date", _)) if rest.contains(char::is_alphabetic) => {
                    Word::Garbled(word.to_owned())
                }
                Some(&(field, _)) => match range(field, rest) {
                    Some((low, high)) => Word::Between(field, low, high),
                    None if field == "date" => Word::In(field, rest.replace(['-', '/'], ".")),
                    None => Word::In(field, rest.to_owned()),
                },
                None if name == "player" => Word::EitherPlayer(rest.to_owned()),
                None => Word::Anywhere(word.to_owned(), word.parse().ok()),
            }
        };
        Search { words: folded(text).split_whitespace().map(word).collect(), player: None }
    }

    /// For a search that is not still being typed.
    pub fn check(&self) -> Result<(), Refusal> {
        match self.words.iter().find(|it| matches!(it, Word::Garbled(_))) {
            Some(Word::Garbled(word)) => {
                refuse!("{} needs numbers, as in elo:2000-2400 or date:2020-2023", quoted(word))
            }
            _ => Ok(()),
        }
    }

    /// Only the games of this player, perhaps with one colour.
    pub fn of_player(self, name: Option<&str>, side: Option<Side>) -> Search {
        Search { player: name.map(|name| (folded(name), side)), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.player.is_none()
    }

    pub fn finds(&self, game: &Summary) -> bool {
        if self.is_empty() {
            return true;
        }
        let text = folded(&game.text);
        let field = |name: &str| {
            let index = FIELDS.iter().position(|(known, _)| *known == name);
            index.and_then(|index| text.split(SEPARATOR).nth(index)).unwrap_or_default()
        };
        let is_theirs = |(name, side): &(String, Option<Side>)| {
            let mut seats = Side::BOTH.into_iter().zip(["white", "black"]);
            seats.any(|(seat, tag)| side.is_none_or(|it| it == seat) && has_words(field(tag), name))
        };
        self.player.iter().all(is_theirs)
            && self.words.iter().all(|word| match word {
                Word::Anywhere(word, number) => {
                    text.contains(word) || *number == Some(game.place.number)
                }
                Word::Garbled(_) => false,
                Word::EitherPlayer(word) => {
                    field("white").contains(word) || field("black").contains(word)
                }
                // A record may have the score, such as 34-30, in place of these.
                Word::In("result", word) if ["1-0", "0-1", "1/2-1/2"].contains(&&**word) => {
                    game.winner() == read_result(game.first_mover, word)
                }
                Word::In("result", word) if game.winner().map(result_word) == Some(word) => true,
                // An opening's name may have lost its hyphens and apostrophes on the way.
                Word::In("opening", word) => {
                    let bare = |name: &str| name.replace('-', " ").replace('\'', "");
                    bare(field("opening")).contains(&bare(word))
                }
                Word::In("date", word) => field("date").replace(['-', '/'], ".").contains(word),
                Word::In(name, word) => field(name).contains(word),
                Word::Between(name, low, high) => field(name).split(", ").all(|value| {
                    let value = comparable(name, value);
                    !value.is_empty()
                        && value >= *low
                        && value[..value.floor_char_boundary(high.len())] <= **high
                }),
            })
    }
}

/// The two ends of `2000-2400`, `b20-b99`, `2019-2021.06` or `2019-01-01..2019-06-30`.
fn range(field: &str, text: &str) -> Option<(String, String)> {
    if field == "elo"
        && let Some(at) = text.find(|it: char| it.is_ascii_digit())
    {
        let elo = text[at..].parse::<u16>().ok();
        match (&text[..at], elo) {
            (">=", Some(elo)) => return range(field, &format!("{elo}-")),
            ("<=", Some(elo)) => return range(field, &format!("-{elo}")),
            (">", Some(elo)) => return range(field, &format!("{}-", elo.saturating_add(1))),
            ("<", Some(elo)) => return range(field, &format!("-{}", elo.saturating_sub(1))),
            _ => {}
        }
    }
    let is_end = |end: &str| {
        field != "date" || end.is_empty() || end.bytes().take_while(u8::is_ascii_digit).count() == 4
    };
    let cuts = text.match_indices("..").chain(text.match_indices('-'));
    let mut ends = cuts.map(|(at, sign)| (&text[..at], &text[at + sign.len()..]));
    let (low, high) = ends.find(|(low, high)| is_end(low) && is_end(high))?;
    let (low, mut high) = (comparable(field, low), comparable(field, high));
    // `B20-99` leaves out the second letter.
    if field == "eco" && high.starts_with(|it: char| it.is_ascii_digit()) {
        high.insert(0, low.chars().next()?);
    }
    let is_reversed = !high.is_empty() && low > high && !low.starts_with(&high);
    ["elo", "eco", "date"].contains(&field).then_some(if is_reversed {
        (high, low)
    } else {
        (low, high)
    })
}

/// A value in a form that sorts as text, as far as it is known.
fn comparable(field: &str, value: &str) -> String {
    match field {
        "elo" => value.parse::<u16>().map(|elo| format!("{elo:05}")).unwrap_or_default(),
        "date" => value
            .split(['.', '-', '/'])
            .map_while(|part| Some(format!("{:02}", part.parse::<u16>().ok()?)))
            .collect(),
        _ => value.to_owned(),
    }
}

/// Whether a tag names this player: `carlsen` is `Carlsen, Magnus`, but `ann` is not `Anna`.
pub fn is_called(tag: &str, name: &str) -> bool {
    has_words(&folded(tag), &folded(name))
}

fn has_words(tag: &str, name: &str) -> bool {
    let words = |text| str::split(text, [' ', ',']).filter(|it| !it.is_empty());
    words(name).next().is_some() && words(name).all(|word| words(tag).any(|it| it == word))
}

fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let fields = text.split(SEPARATOR).map(deunicode::deunicode);
    Vec::from_iter(fields).join(SEPARATOR.encode_utf8(&mut [0; 4])).to_ascii_lowercase()
}
