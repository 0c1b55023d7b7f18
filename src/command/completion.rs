//! Help and completion, read off the table of commands.

use super::{Spec, TYPED};
use crate::record::glyph;
use crate::rules::Rulebook;
use crate::text::first_word;

pub fn help(rulebook: &Rulebook) -> String {
    let offered = TYPED.iter().filter(|spec| spec.is_offered_in(rulebook));
    let lines = offered.map(|Spec { usage, help, .. }| format!("\n  {usage:<20}{help}"));
    rulebook.primer.to_owned() + &String::from_iter(lines)
}

/// The commands of this game that a line could become: each as its usage, or with its first argument filled in.
pub fn completions(line: &str, rulebook: &Rulebook) -> Vec<String> {
    let line = line.trim_start().to_lowercase();
    let (word, rest) = first_word(&line);
    let mut offered = TYPED.iter().filter(|spec| spec.is_offered_in(rulebook));
    if !line.contains(' ') {
        return offered
            .filter(|spec| spec.name().starts_with(word))
            .map(|spec| spec.usage.to_owned())
            .collect();
    }
    let Some(spec) = offered.find(|spec| spec.name() == word) else { return Vec::new() };
    let (argument, others) = first_word(first_word(spec.usage).1);
    let values = match argument {
        "SIDE" => vec!["white", "black"],
        "MOVE" => vec!["start", "end"],
        "SIGN" => glyph::SYMBOLS
            .iter()
            .map(|(sign, _)| *sign)
            .filter(|it| it.is_ascii())
            .chain(["none"])
            .collect(),
        _ => argument.split('|').filter(|_| argument.contains('|')).collect(),
    };
    let fitting = values.into_iter().filter(|value| value.starts_with(rest));
    let filled = Vec::from_iter(
        fitting.map(|value| format!("{word} {value} {others}").trim_end().to_owned()),
    );
    if filled.is_empty() { vec![spec.usage.to_owned()] } else { filled }
}
