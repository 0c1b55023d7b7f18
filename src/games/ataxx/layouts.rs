use crate::rules::{Refusal, refuse};
use crate::text::{listed, quoted};

/// Named starting positions. Each has the board's mirror symmetries, so neither side is favoured.
pub const LAYOUTS: [(&str, &str); 7] = [
    ("open", "x5o/7/7/7/7/7/o5x"),
    ("centre", "x5o/7/7/3-3/7/7/o5x"),
    ("pillars", "x5o/7/2-1-2/7/2-1-2/7/o5x"),
    ("diamond", "x5o/7/3-3/2-1-2/3-3/7/o5x"),
    ("cross", "x5o/3-3/3-3/1--1--1/3-3/3-3/o5x"),
    ("rooms", "x2-2o/3-3/7/--3--/7/3-3/o2-2x"),
    ("island", "x5o/7/2---2/2---2/2---2/7/o5x"),
];

pub fn position_of(name: &str) -> Result<&'static str, Refusal> {
    let wanted = if name.eq_ignore_ascii_case("center") { "centre" } else { name };
    match LAYOUTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(wanted)) {
        Some((_, position)) => Ok(position),
        None => {
            let names = listed(NAMES, "or");
            refuse!("{} is not a layout: choose {names}", quoted(name))
        }
    }
}

pub const NAMES: [&str; LAYOUTS.len()] = {
    let (mut names, mut index) = ([""; LAYOUTS.len()], 0);
    while index < names.len() {
        names[index] = LAYOUTS[index].0;
        index += 1;
    }
    names
};
