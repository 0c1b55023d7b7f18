//! A typed line as a command.

use std::str::FromStr;

use super::dictation::dictated;
use super::{Command, Scope, Spec, TYPED};
use crate::rules::{Refusal, refuse, require_short};
use crate::text::{first_word, meant, quoted};

const ALIASES: [(&str, &str); 5] =
    [("u", "undo"), ("r", "redo"), ("?", "help"), ("exit", "quit"), ("analyze", "analyse")];

impl FromStr for Command {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Command, Refusal> {
        require_short(line)?;
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = first_word(line);
        let word = word.to_lowercase();
        let word =
            ALIASES.iter().find(|(alias, _)| *alias == word).map_or(&*word, |(_, name)| name);
        if ["seek", "play", "seeks", "accept", "tables", "watch"].contains(&word) {
            return Ok(Command::Lobby(line.to_owned()));
        }
        let Some(spec) = TYPED.iter().find(|spec| spec.name() == word) else {
            return read_move(line, word);
        };
        let arguments = first_word(spec.usage).1;
        if arguments.is_empty() && !rest.is_empty() {
            refuse!("{word} takes nothing after it");
        }
        // An option's value may be one word, such as `off`, however its usage spells it.
        let most = if spec.scope == Scope::WithOption { 1 } else { usize::MAX };
        let needed =
            arguments.split_whitespace().filter(|it| !it.starts_with('[')).take(most).count();
        if rest.split_whitespace().take(needed).count() < needed {
            refuse!("write it as: {}", spec.usage);
        }
        (spec.parse)(rest)
    }
}

/// Anything that is no command is a move, unless it is plainly a word.
fn read_move(line: &str, word: &str) -> Result<Command, Refusal> {
    if line.is_empty() {
        return Ok(Command::Nothing);
    }
    if let Some(notation) = dictated(line) {
        return Ok(Command::Move(notation));
    }
    let is_word = word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    if !is_word || matches!(word, "pass" | "null" | "ooo") {
        let unnumbered = line.split_once('.').filter(|(number, _)| number.parse::<u32>().is_ok());
        let text = unnumbered.map_or(line, |(_, text)| text.trim_start_matches(['.', ' ']));
        return Ok(Command::Move(text.to_owned()));
    }
    match meant(word, TYPED.iter().map(Spec::name)) {
        Some(name) => refuse!("{} is not a move or a command; did you mean {name}?", quoted(word)),
        None => refuse!("{} is not a move or a command; type help for the list", quoted(word)),
    }
}
