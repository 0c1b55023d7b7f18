//! Every command once: how it is typed, who may give it, in which games, and what it does.
//!
//! Parsing, help, completion and permission all read this table. Nothing here carries a command out.

mod arguments;
mod completion;
mod dictation;
mod lobby;
mod parsing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use self::arguments as read;
pub use self::arguments::{Copying, EngineLine, Retrace};
pub use self::completion::Vocabulary;
pub use self::lobby::{LOBBY_HELP, LobbyCommand, Seek, Strength};
use crate::rules::{Refusal, Rulebook, Side};
use crate::search::Level;

use crate::text::first_word;
use crate::tree::Navigation;

/// Who may give a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permit {
    Anyone,
    /// Whoever has a seat.
    Seated,
    /// The same, while the game is being played.
    Playing,
    /// The person whose turn it is.
    Mover,
    /// Whoever may have the engine's opinion of the game.
    Student,
    /// Only the person at the keyboard, since it touches their files.
    Keyboard,
    /// The same, and only while nobody plays from elsewhere.
    Host,
}

/// The games that have a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    /// Those with nothing hidden.
    Open,
    Blind,
    /// Those with an option of the command's name.
    WithOption,
    /// Those in which someone plays from elsewhere.
    Distant,
    /// Puzzles, practice and drills.
    Training,
}

/// What the table of commands says of one.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// Its name and its arguments, of which those in brackets may be left out. Empty if it is never typed.
    pub usage: &'static str,
    pub permit: Permit,
    pub scope: Scope,
    pub help: &'static str,
    parse: fn(&str) -> Result<Command, Refusal>,
}

/// Makes [`Command`], [`TYPED`] and [`Command::spec`] from one list.
macro_rules! commands {
    (
        typed { $($name:ident $(($value:ty = $parse:expr))?, $usage:literal, $permit:ident, $scope:ident, $help:literal;)* }
        untyped { $($other:ident $(($other_value:ty))?, $other_permit:ident, $other_scope:ident, $about:literal;)* }
    ) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Command {
            $(#[doc = $help] $name $(($value))?,)*
            $(#[doc = $about] $other $(($other_value))?,)*
        }

        /// The commands that have a name, in the order of the help.
        pub const TYPED: &[Spec] = &[$(Spec {
            usage: $usage,
            permit: Permit::$permit,
            scope: Scope::$scope,
            help: $help,
            parse: |_text| Ok(Command::$name $((($parse)(_text)?))?),
        }),*];

        impl Command {
            pub fn spec(&self) -> Spec {
                let (usage, permit, scope, help) = match self {
                    $(Command::$name { .. } => ($usage, Permit::$permit, Scope::$scope, $help),)*
                    $(Command::$other { .. } => ("", Permit::$other_permit, Scope::$other_scope, $about),)*
                };
                Spec { usage, permit, scope, help, parse: str::parse }
            }
        }
    };
}

commands! {
    typed {
        Teleport(String = read::text), "teleport A B", Host, WithOption, "set the two teleport squares, or teleport off";

        Any, "any", Mover, Blind, "ask whether you have a pawn capture, if the rules allow it";
        Calls, "calls", Anyone, Blind, "list what the referee has said";
        Guess(String = read::text), "guess WHAT", Seated, Blind, "note where enemy pieces may be: e8 king, d5 e5 pawn, e5 none; start; or none";
        Password(String = read::text), "password [TEXT]", Host, Blind, "let yourself in, or set your password";
        Replay(Retrace = str::parse), "replay [WHAT]", Anyone, Blind, "after the end, the next try; or back, a move number, white, black or whole";

        Review, "review", Student, All, "go over the game: its mistakes or, if it was blind, what could be known";
        Analyse, "analyse", Student, Open, "show the best lines of play from here";
        Undo(usize = read::steps), "undo [N]", Host, All, "take back a step or an edit, or N of them (also u)";
        Redo(usize = read::steps), "redo [N]", Host, All, "play them again (also r)";
        Hint, "hint", Mover, All, "suggest a move";
        Board(Option<bool> = read::switch_if_any), "board [on|off]", Anyone, All, "show the board; with it off, plain lines are all made to be heard";
        Moves, "moves", Anyone, All, "list the legal moves";
        History, "history", Anyone, All, "list the moves so far";
        Clock, "clock", Anyone, All, "read the clocks";
        Where(String = read::text), "where PIECE", Anyone, All, "say where pieces stand: where knight, where black, where e4";
        Rank(String = read::text), "rank N", Anyone, All, "say what stands on a rank";
        File(String = read::text), "file X", Anyone, All, "say what stands on a file";
        Attackers(String = read::text), "attackers SQUARE", Anyone, All, "say which pieces bear on a square";
        Last, "last", Anyone, All, "say the last move again";
        Draw, "draw", Playing, All, "offer or accept a draw";
        Resign, "resign", Playing, All, "give up the game";
        New, "new", Host, All, "start another game";
        Rematch, "rematch", Seated, All, "play again with the sides changed; a distant player has to agree";
        Save(PathBuf = read::path), "save FILE", Keyboard, All, "save the game";
        Overwrite(PathBuf = read::path), "overwrite FILE", Keyboard, All, "save it in place of whatever the file holds";
        Load(PathBuf = read::path), "load FILE", Host, All, "open a saved game";
        Copy(Copying = str::parse), "copy position|game", Anyone, All, "put it on the clipboard";
        Name((Side, String) = read::name), "name SIDE TEXT", Seated, All, "rename white or black";
        Time((Side, Option<Duration>) = read::time), "time SIDE T", Host, All, "set a clock, like 5:00 or 90s, or turn it off";
        Human(Side = str::parse), "human SIDE", Host, All, "give a side to a person";
        Computer(Side = str::parse), "computer SIDE", Host, All, "give a side to the computer";
        Level((Side, Level) = read::level), "level SIDE N", Host, All, "set the computer's level, from 1 to 5";
        Pause, "pause", Host, All, "stop the clocks and the computer";
        Step, "step", Host, All, "have the computer make one move";
        Unpause, "unpause", Host, All, "go on";
        Wait, "wait", Anyone, All, "for scripts: answer once it is your turn, or the game is over";
        Help, "help", Anyone, All, "show this list";
        Quit, "quit", Anyone, All, "leave; the game is saved automatically";

        Solution, "solution", Anyone, Training, "show the answer, which counts as a miss";
        Skip, "skip", Anyone, Training, "go on to the next one";

        Say(String = read::chat), "say TEXT", Anyone, Distant, "chat";
        Takeback, "takeback", Playing, Distant, "ask to take back your last move, or allow it";
        Decline, "decline", Seated, Distant, "turn down a draw, a takeback or a rematch";
        Hints(bool = read::switch), "hints on|off", Seated, Distant, "allow the engine's help, which both players have to do";
        Claim, "claim", Playing, Distant, "win against a player who has been away too long";
        Invitation, "invitation", Anyone, Distant, "show how to get to this table";
        Lobby(String = read::text), "lobby [COMMAND]", Anyone, Distant, "at a club, leave the table for the lobby";

        Games(String = read::text), "games [TEXT]", Host, All, "list the games of the open file, or those with these words, or position:here";
        Explore(String = read::text), "explore [TEXT]", Host, Open, "the moves played here in the open file, or in its games with these words";
        Game(usize = read::number), "game N", Host, All, "open one of them";
        Next(usize = read::steps), "next [N]", Host, Open, "go forward in the recorded game; any move plays on from there";
        Back(usize = read::steps), "back [N]", Host, Open, "go back in it";
        Variation(usize = read::number), "variation [N]", Host, Open, "follow a variation in place of the next move";
        Goto(Navigation = read::place), "goto MOVE", Host, Open, "go to start, end, or a move of the main line, like 12 or 12...";

        Edit(bool = read::switch), "edit on|off", Host, Open, "with it on no computer moves, and a new move adds a variation";
        Comment(String = read::text), "comment [TEXT]", Host, Open, "set the comment on the last move, or remove it";
        Glyph(Option<u8> = read::glyph), "glyph SIGN", Host, Open, "mark the last move, with a sign like !? or +-; none removes them";
        Promote, "promote", Host, Open, "make this variation the main line";
        Delete, "delete", Host, Open, "remove the last move and all after it";
        Tag((String, String) = read::two_words), "tag NAME [TEXT]", Host, Open, "set a tag, or remove it";
        Line, "line", Host, Open, "add the computer's best line from here as a variation";
    }
    untyped {
        Move(String), Mover, All, "A move in any spelling.";
        Nothing, Anyone, All, "An empty line.";
        AddLine(EngineLine), Host, Open, "Adds a line that analysis has found.";

        Consult, Host, Open, "The evaluation bar has been shown.";
        HandOver, Host, All, "Whoever is at a blind game's board leaves it.";
        Linger(Duration), Host, All, "Holds the computer's next move back, at no cost to its clock.";
    }
}

impl Spec {
    pub fn name(&self) -> &'static str {
        first_word(self.usage).0
    }

    pub fn is_for_training(&self) -> bool {
        const SHARED: [&str; 13] = [
            "rank",
            "file",
            "attackers",
            "last",
            "hint",
            "board",
            "moves",
            "history",
            "where",
            "copy",
            "analyse",
            "help",
            "quit",
        ];
        self.scope == Scope::Training || SHARED.contains(&self.name())
    }

    pub fn is_offered_in(&self, rulebook: &Rulebook) -> bool {
        match self.scope {
            Scope::All | Scope::Distant => true,
            Scope::Training => false,
            Scope::Open => !rulebook.is_blind,
            Scope::Blind => rulebook.is_blind,
            Scope::WithOption => rulebook.require_option(self.name()).is_ok(),
        }
    }
}

impl Command {
    /// The way through the game that it asks for, if any.
    pub fn navigation(&self) -> Option<Navigation> {
        Some(match *self {
            Command::Next(steps) => Navigation::Next(steps),
            Command::Back(steps) => Navigation::Back(steps),
            Command::Variation(number) => Navigation::Variation(number),
            Command::Goto(place) => place,
            _ => return None,
        })
    }
}
