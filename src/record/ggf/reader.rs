use super::{
    ENDINGS, MARGIN_TAG, MOVE_COMMANDS, OTHER_PREFIX, TAGS, TIME_TAG, TYPE_TAG, USUAL_START,
    bare_move,
};
use crate::record::pgn::MAX_TAGS;
use crate::record::source::Source;
use crate::record::typography::{is_space, plain};
use crate::record::{Fault, MAX_PLIES, Ply, Record, command};
use crate::rules::{Refusal, Side, refuse};
use crate::text::{first_word, quoted, same_name};

/// Where a game starts, if that is at once or after the count that a server puts first on a line.
pub fn start_of_game(text: &[u8]) -> Option<usize> {
    let count =
        text.iter().take_while(|byte| byte.is_ascii_digit() || b" \t".contains(byte)).count();
    text[count..].starts_with(b"(;").then_some(count)
}

/// The length of the game that comes next. One that is never closed ends where another starts.
pub fn game_length(source: &mut Source) -> usize {
    const NEXT_GAME: &[u8] = b"(;GM[";
    let (mut recent, mut is_in_value) = (0u64, false);
    let mut ends = |&byte: &u8| {
        recent = recent << 8 | u64::from(byte);
        is_in_value = byte == b'[' || (is_in_value && byte != b']');
        let recent = recent.to_be_bytes();
        recent.ends_with(NEXT_GAME) || (!is_in_value && recent.ends_with(b";)"))
    };
    match source.find(2, |bytes| bytes.iter().position(&mut ends)) {
        Some(last) if source.window()[last] == b')' => last + 1,
        Some(last) => last + 1 - NEXT_GAME.len(),
        None => source.window().len(),
    }
}

/// Reads one game that starts on `line`. Scores and times become commands in comments.
pub fn read(text: &str, mut line: u64) -> Result<Record, Fault> {
    let Some(mut rest) = text.trim().strip_prefix("(;").and_then(|it| it.strip_suffix(";)")) else {
        return Err(Fault::new(line, "a GGF game stands between (; and ;)"));
    };
    let mut game = Draft { record: Record::default(), turn: Side::Black, properties: 0 };
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    while !rest.trim_start_matches(is_space).is_empty() {
        let property =
            rest.split_once('[').and_then(|(name, rest)| Some((name, rest.split_once(']')?)));
        let is_name =
            |name: &str| !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric());
        let Some((name, (value, after))) =
            property.filter(|it| is_name(it.0.trim_matches(is_space)))
        else {
            let cause = format!("{} is not a property like NAME[value]", quoted(rest.trim()));
            return Err(Fault::new(line, cause));
        };
        line += name.matches(line_end).count() as u64;
        let name = name.trim_matches(is_space).to_ascii_uppercase();
        game.add(&name, value.trim_matches(is_space), line)
            .map_err(|cause| Fault::new(line, cause))?;
        line += value.matches(line_end).count() as u64;
        rest = after;
    }
    Ok(game.record)
}

/// The servers write `2003.12.15_12:33:18.MST` or the seconds since 1970, and NBoard
/// `2014-02-21 20:52:27 GMT`.
fn date_and_time(stamp: &str) -> (String, Option<String>) {
    // Eight digits are a date without its dots.
    let seconds = stamp.parse().ok().filter(|_| stamp.len() > 8);
    if let Some(Ok(moment)) = seconds.map(jiff::Timestamp::from_second) {
        let [date, time] = ["%Y.%m.%d", "%H:%M:%S"].map(|form| moment.strftime(form).to_string());
        return (date, Some(time + ".UTC"));
    }
    match (stamp.split_once('_'), first_word(stamp)) {
        (Some((date, time)), _) => (date.to_owned(), Some(time.to_owned())),
        (_, (date, time)) if matches!(date.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]) => {
            (date.replace('-', "."), (!time.is_empty()).then(|| time.to_owned()))
        }
        _ => (stamp.to_owned(), None),
    }
}

struct Draft {
    record: Record,
    turn: Side,
    properties: usize,
}

impl Draft {
    fn add(&mut self, name: &str, value: &str, line: u64) -> Result<(), Refusal> {
        match name {
            "B" => return self.add_move(Side::Black, value, line),
            "W" => return self.add_move(Side::White, value, line),
            _ if self.properties == MAX_TAGS => {
                refuse!("the game is past the limit of {MAX_TAGS} tags")
            }
            _ => self.properties += 1,
        }
        let mut set =
            |name: &str, value: &str| drop(self.record.tags.set_on_line(name, value.into(), line));
        match (name, value) {
            (_, "") | ("TY", "8") | ("RE", "?") => {}
            ("GM", game) if same_name(game, "Othello") || same_name(game, "Reversi") => {}
            ("GM", game) => refuse!("{} is not a game that Boardroom reads from GGF", quoted(game)),
            ("TY", kind) if kind.contains(['a', 'A']) => {
                refuse!("the variant \"Anti-Othello\" is not one that Boardroom plays")
            }
            ("TY", kind) => set(TYPE_TAG, kind),
            ("DT", stamp) => {
                let (date, time) = date_and_time(stamp);
                set("Date", &date);
                time.into_iter().for_each(|time| set(TIME_TAG, &time));
            }
            ("BO", board) => self.set_board(&plain(board), line)?,
            ("RE", result) => self.set_result(&plain(result))?,
            _ => match TAGS.iter().find(|(property, _)| *property == name) {
                Some((_, tag)) => set(tag, value),
                None => set(&format!("{OTHER_PREFIX}{name}"), value),
            },
        }
        Ok(())
    }

    fn set_board(&mut self, board: &str, line: u64) -> Result<(), Refusal> {
        let (size, squares) = first_word(board);
        if size != "8" {
            refuse!(
                "Othello on a board of size {} is not a variant that Boardroom plays",
                quoted(size)
            );
        }
        let mut position =
            String::from_iter(squares.split_whitespace()).to_uppercase().replace('*', "X");
        if let Some(side) = position.pop() {
            self.turn = if side == 'O' { Side::White } else { Side::Black };
            position.extend([' ', side]);
        }
        if position != USUAL_START {
            self.record.tags.set_on_line("FEN", position.into(), line);
        }
        Ok(())
    }

    /// Black's lead, and perhaps how the game ended: `+12.000`, `-64:r`.
    fn set_result(&mut self, text: &str) -> Result<(), Refusal> {
        let (margin, ending) = text.split_once(':').unwrap_or((text, ""));
        let result = match margin.trim().parse::<f64>() {
            // What Edax gives a game that is not over.
            Ok(lead) if lead.abs() == 127.0 => return Ok(()),
            _ if margin == "?" => "*",
            Ok(lead) if lead > 0.0 => "1-0",
            Ok(lead) if lead < 0.0 => "0-1",
            Ok(0.0) => "1/2-1/2",
            _ => refuse!("{} is not a result like +12 or -64:r", quoted(text)),
        };
        self.record.result = Some(result.to_owned());
        self.record.tags.set("Result", result);
        self.record.tags.set(MARGIN_TAG, margin.trim());
        if !ending.is_empty() {
            let known = ENDINGS.iter().find(|(letter, ..)| letter.eq_ignore_ascii_case(ending));
            self.record.tags.set("Termination", known.map_or(ending, |(_, words, _)| words));
        }
        Ok(())
    }

    fn add_move(&mut self, side: Side, value: &str, line: u64) -> Result<(), Refusal> {
        let plies = &mut self.record.main_line.plies;
        if plies.len() >= MAX_PLIES {
            refuse!("the game is past the limit of {MAX_PLIES} plies");
        }
        // A move out of turn says that the other side passed, which the rules can then check.
        if std::mem::replace(&mut self.turn, !side) != side {
            plies.push(Ply::new("pass", line));
        }
        let value = plain(value);
        let mut ply =
            Ply::new(Some(bare_move(&value)).filter(|it| !it.is_empty()).unwrap_or("pass"), line);
        let figures = MOVE_COMMANDS.into_iter().zip(value.split('/').skip(1).map(str::trim));
        let commands: Vec<String> =
            figures.filter(|(_, it)| !it.is_empty()).map(|(name, it)| command(name, it)).collect();
        ply.notes.comments.extend((!commands.is_empty()).then(|| commands.join(" ")));
        plies.push(ply);
        Ok(())
    }
}
