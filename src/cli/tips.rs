//! Tips for wrong usage that a newcomer is likely to try, in place of the parser's own guesses.

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use crate::games::by_name;

pub fn added_to(mut error: Error) -> Error {
    let word = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let tip = match error.kind() {
        ErrorKind::InvalidSubcommand => for_command(&word(ContextKind::InvalidSubcommand)),
        ErrorKind::UnknownArgument => for_flag(&word(ContextKind::InvalidArg)),
        _ => None,
    };
    if let Some(tip) = tip {
        error.remove(ContextKind::SuggestedSubcommand);
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn for_command(word: &str) -> Option<String> {
    if let Ok(kind) = by_name(word) {
        return Some(format!("to play it, run: boardroom play {}", kind.rulebook.name));
    }
    let name = shell_words::quote(word);
    std::path::Path::new(word).is_file().then(|| format!("to open it, run: boardroom open {name}"))
}

fn for_flag(flag: &str) -> Option<String> {
    let tip = match flag {
        "--level" => "a level is a kind of player, as in: boardroom play chess --black 3",
        "--fen" => "a FEN is given as: --position FEN",
        _ => return None,
    };
    Some(tip.to_owned())
}
