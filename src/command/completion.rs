//! Help and completion, read off the table of commands.

use super::{Permit, Scope, Spec, TYPED};
use crate::record::glyph;
use crate::rules::Rulebook;
use crate::text::first_word;

/// The commands that one person has at one table.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    pub rulebook: &'static Rulebook,
    pub is_distant: bool,
    pub is_training: bool,
    pub has_keyboard: bool,
    /// A site has its own rules on help and on names.
    pub is_on_site: bool,
}

impl Vocabulary {
    fn specs(self) -> impl Iterator<Item = &'static Spec> {
        TYPED.iter().filter(move |spec| {
            if self.is_training {
                return spec.is_for_training();
            }
            spec.is_offered_in(self.rulebook)
                && !(self.is_on_site
                    && ["hint", "hints", "name", "invitation", "lobby"].contains(&spec.name()))
                && match spec.permit {
                    Permit::Host => !self.is_distant,
                    Permit::Keyboard => self.has_keyboard,
                    _ => self.is_distant || spec.scope != Scope::Distant,
                }
        })
    }

    pub fn help(self) -> String {
        let lines = self.specs().map(|Spec { usage, help, .. }| format!("\n  {usage:<20}{help}"));
        self.rulebook.primer.to_owned() + &String::from_iter(lines)
    }

    /// Those that a line could become: each as its usage, or with its first argument filled in.
    pub fn completions(self, line: &str) -> Vec<String> {
        let line = line.trim_start().to_lowercase();
        let (word, rest) = first_word(&line);
        let mut offered = self.specs();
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
            _ => argument
                .trim_matches(['[', ']'])
                .split('|')
                .filter(|_| argument.contains('|'))
                .collect(),
        };
        let fitting = values.into_iter().filter(|value| value.starts_with(rest));
        let filled = Vec::from_iter(
            fitting.map(|value| format!("{word} {value} {others}").trim_end().to_owned()),
        );
        if filled.is_empty() { vec![spec.usage.to_owned()] } else { filled }
    }
}
