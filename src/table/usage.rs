//! How each typed command is written and what it does, for the parser, the help and the manual page.

use super::browsing::FILE_COMMANDS;

/// How each command is written, and what it does.
pub const COMMANDS: [(&str, &str); 24] = [
    ("undo [N]", "take back a step, or N of them (also u)"),
    ("redo [N]", "play them again (also r)"),
    ("hint", "suggest a move"),
    ("board", "show the board"),
    ("moves", "list the legal moves"),
    ("history", "list the moves so far"),
    ("clock", "read the clocks"),
    ("where PIECE", "say where pieces stand: where knight, where black, where e4"),
    ("draw", "offer or accept a draw"),
    ("resign", "give up the game"),
    ("new", "start another game"),
    ("save FILE", "save the game"),
    ("overwrite FILE", "save it in place of whatever the file holds"),
    ("load FILE", "open a saved game"),
    ("name SIDE TEXT", "rename white or black"),
    ("time SIDE T", "set a clock, like 5:00 or 90s, or turn it off"),
    ("human SIDE", "give a side to a person"),
    ("computer SIDE", "give a side to the computer"),
    ("level SIDE N", "set the computer's level, from 1 to 5"),
    ("pause", "stop the clocks and the computer"),
    ("step", "have the computer make one move"),
    ("unpause", "go on"),
    ("help", "show this list"),
    ("quit", "leave; the game is saved automatically"),
];

/// Commands that change a game's option of the same name, in the games that have it.
pub const AMENDMENTS: [(&str, &str); 1] =
    [("teleport A B", "set the two teleport squares, or teleport off")];

/// Commands of games in which nothing is hidden.
pub const OPEN_COMMANDS: [(&str, &str); 2] = [
    ("review", "go over the game, and find its mistakes"),
    ("analyse", "show the best lines of play from here"),
];

/// Commands of blind games.
pub const BLIND_COMMANDS: [(&str, &str); 5] = [
    ("any", "ask whether you have a pawn capture, if the rules allow it"),
    ("calls", "list what the referee has said"),
    ("guess SQUARE PIECE", "note where an enemy piece may be; none removes the guess"),
    ("password [TEXT]", "let yourself in, or set your password"),
    ("replay [WHAT]", "after the end, the next try; or back, a move number, white, black or whole"),
];

/// How every command of every game is written, and what it does.
pub fn every_command() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lists: [&[_]; 5] =
        [&COMMANDS, &AMENDMENTS, &OPEN_COMMANDS, &BLIND_COMMANDS, &FILE_COMMANDS];
    lists.into_iter().flatten().copied()
}

pub fn usages() -> impl Iterator<Item = &'static str> {
    every_command().map(|(usage, _)| usage)
}
