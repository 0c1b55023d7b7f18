//! The Generic Game Format of the Othello servers: `(;GM[Othello]BO[8 ... *]B[f5//1.2]W[d6];)`.

use super::{MAX_PLIES, Ply, Record};
use crate::rules::{Refusal, Side, refuse};
use crate::text::{first_word, quoted};

/// Reads one game. The board becomes the `FEN` tag; other properties are tags of their own name.
pub fn read(text: &str) -> Result<Record, Refusal> {
    let Some(mut rest) = text.trim().strip_prefix("(;").and_then(|it| it.strip_suffix(";)")) else {
        refuse!("a GGF game stands between (; and ;)");
    };
    let mut record = Record::default();
    while !rest.trim().is_empty() {
        let property =
            rest.split_once('[').and_then(|(name, rest)| Some((name, rest.split_once(']')?)));
        let Some((name, (value, after))) = property else {
            refuse!("{} is not a property like NAME[value]", quoted(rest.trim()));
        };
        match name.trim() {
            "B" | "W" if record.main_line.plies.len() == MAX_PLIES => {
                refuse!("the game is past the limit of {MAX_PLIES} plies");
            }
            "B" | "W" => {
                record
                    .main_line
                    .plies
                    .push(Ply { text: bare_move(value).into(), ..Ply::default() });
            }
            "BO" => match first_word(value) {
                ("8", squares) => record.tags.set("FEN", squares),
                (size, _) => refuse!("the board is of size {}, not 8", quoted(size)),
            },
            name @ ("PB" | "PW" | "TI" | "TB" | "TW" | "DT" | "PC" | "RE") => {
                record.tags.set(name, value);
            }
            _ => {}
        }
        rest = after;
    }
    Ok(record)
}

/// A move without the evaluation and time that may follow it, as in `F5/1.2/0.3`.
pub fn bare_move(text: &str) -> &str {
    text.split('/').next().unwrap_or(text).trim()
}

/// A move as GGF writes it.
pub fn move_text(coordinates: &str) -> String {
    if coordinates == "pass" { "PA".to_owned() } else { coordinates.to_ascii_uppercase() }
}

/// A game from a position of `X`, `O` and `-`.
pub fn write(position: &str, moves: &[(Side, String)]) -> String {
    let property = |(side, coordinates): &(Side, String)| {
        format!("{}[{}]", if *side == Side::Black { 'B' } else { 'W' }, move_text(coordinates))
    };
    let (board, moves) =
        (position.replace('X', "*"), String::from_iter(moves.iter().map(property)));
    format!("(;GM[Othello]PC[Boardroom]PB[Black]PW[White]RE[?]TI[0]TY[8]BO[8 {board}]{moves};)")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back() {
        let moves = [(Side::Black, "f5".to_owned()), (Side::White, "pass".to_owned())];
        let record = read(&write("-XO X", &moves).replace("F5", "F5/1.5/2")).unwrap();
        assert_eq!(record.tags.get("FEN"), Some("-*O *"));
        assert_eq!(
            record.main_line.plies.iter().map(|ply| &*ply.text).collect::<Vec<_>>(),
            ["F5", "PA"]
        );
        assert!(
            read("(;BO[10 ---];)").is_err() && read("(;B[f5;)").is_err() && read("(;)").is_err()
        );
    }
}
