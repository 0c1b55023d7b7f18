use std::any::Any;
use std::sync::Arc;

use super::{
    Call, Gesture, Inference, MoveCode, Outcome, Ranking, Refusal, Scene, Setup, Side, refuse,
};

/// Whose eyes a view is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Side),
    /// Everything, which nobody is shown while a person is playing a blind game.
    Omniscient,
    /// Only what both players know.
    Spectator,
}

/// The true state of a game. It never changes: a move gives a new one.
///
/// Only the table holds a blind game in progress. Everything that draws, parses or thinks gets a [`View`].
pub trait Game: Send + Sync {
    fn turn(&self) -> Side;

    fn outcome(&self) -> Option<Outcome>;

    fn view(self: Arc<Self>, viewer: Viewer) -> Arc<dyn View>;

    /// The game after a move taken from the view of the side to move. In a blind game that is a try,
    /// and if the referee turns it down the same side is still to move.
    fn play(&self, mv: MoveCode) -> Arc<dyn Game>;

    /// The game with one of its options changed.
    fn amend(&self, option: &str, value: &str) -> Result<Arc<dyn Game>, Refusal>;

    fn forced_pass(&self) -> Option<MoveCode>;

    /// Whether `side` could still win, which decides what resigning or a fallen flag costs the other.
    fn can_win(&self, side: Side) -> bool;
}

/// What one viewer knows of a game.
pub trait View: Any + Send + Sync {
    fn turn(&self) -> Side;

    fn scene(&self) -> Scene;

    /// The position as text, with the options in force.
    fn setup(&self) -> Setup;

    /// The number that the next move has on a score sheet, if the position says.
    fn move_number(&self) -> Option<u32>;

    /// How the position came about, as far back as the same options were in force.
    fn past(&self) -> Past;

    fn moves(&self) -> Vec<MoveCode>;

    fn read_move(&self, text: &str) -> Result<MoveCode, Refusal>;

    /// As [`super::Notation::canonical`]. A blind game has none.
    fn canonical(&self, _mv: MoveCode) -> Option<(u64, MoveCode)> {
        None
    }

    /// What a position is known by, whatever the way to it.
    fn key(&self) -> Option<u64> {
        self.canonical(MoveCode::NULL).map(|(key, _)| key)
    }

    /// [`View::key`] of the position after one of [`View::moves`].
    fn key_after(&self, _mv: MoveCode) -> Option<u64> {
        None
    }

    /// [`MoveCode::NULL`], if a record may skip a turn here.
    fn null_move(&self) -> Option<MoveCode> {
        None
    }

    /// Every way of showing one of [`View::moves`].
    fn describe(&self, mv: MoveCode) -> MoveInfo;

    /// A question for the referee that may be put now. It is played like a move.
    fn question(&self) -> Option<MoveCode> {
        None
    }

    /// A turn's tries as they are typed, best first, for a blind game that has no referee to ask.
    fn read_ranking(&self, _text: &str) -> Result<Ranking, Refusal> {
        refuse!("this game takes one move at a time")
    }

    /// What a blind player could deduce after each of the `latest` calls, in order.
    fn inferences(&self, _latest: usize) -> Vec<Inference> {
        Vec::new()
    }

    /// All that a blind viewer knows, to be sent to them.
    fn testimony(&self) -> Option<serde_json::Value> {
        None
    }

    /// The game that a testimony under these rules tells of: its start, and what to play to reach the present.
    fn retold(&self, _testimony: &serde_json::Value) -> Option<(Arc<dyn Game>, Vec<MoveCode>)> {
        None
    }

    /// How many times the referee has spoken in this viewer's hearing.
    fn call_count(&self) -> usize {
        0
    }

    /// The `latest` of those, in order.
    fn calls(&self, _latest: usize) -> Vec<Call> {
        Vec::new()
    }

    /// The calls on the last move, as a record abbreviates them.
    fn call_shorthand(&self) -> String {
        String::new()
    }
}

/// A move, described.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveInfo {
    pub code: MoveCode,
    pub coordinates: String,
    pub notation: String,
    pub narration: String,
    pub gesture: Gesture,
    /// As [`super::Notation::ordinal`].
    pub ordinal: Option<u8>,
}

/// A start, and the moves from it with the side that made each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Past {
    pub start: Setup,
    /// In coordinates.
    pub moves: Vec<(Side, String)>,
}

impl dyn Game {
    /// What the side to move knows.
    pub fn mover_view(self: &Arc<Self>) -> Arc<dyn View> {
        Arc::clone(self).view(Viewer::Player(self.turn()))
    }

    /// The game after a move in text. A forced pass before it may be left out.
    pub fn play_text(self: &Arc<Self>, text: &str) -> Result<Arc<dyn Game>, Refusal> {
        match (self.mover_view().read_move(text), self.forced_pass()) {
            (Err(_), Some(pass)) => self.play(pass).play_text(text),
            (reading, _) => Ok(self.play(reading?)),
        }
    }

    /// A line of play from here, described move by move.
    pub fn describe_line(self: &Arc<Self>, line: &[MoveCode]) -> Vec<MoveInfo> {
        let describe = |game: &mut Arc<dyn Game>, &mv| {
            let choice = game.mover_view().describe(mv);
            *game = game.play(mv);
            Some(choice)
        };
        line.iter().scan(Arc::clone(self), describe).collect()
    }
}

impl MoveInfo {
    /// `31. h8`, in a game whose players count each side's moves apart. A pass has no number.
    pub fn numbered(&self) -> Option<String> {
        let ordinal = self.ordinal?;
        let number = self.gesture.to.map(|_| format!("{ordinal}. ")).unwrap_or_default();
        Some(number + &self.notation)
    }

    pub fn of<P: super::Notation>(position: &P, code: MoveCode) -> MoveInfo {
        if code == MoveCode::NULL {
            let [coordinates, notation, narration] =
                ["0000", "--", "leaves out a move"].map(str::to_owned);
            return MoveInfo {
                code,
                coordinates,
                notation,
                narration,
                gesture: Gesture::default(),
                ordinal: None,
            };
        }
        let mv = code.into();
        MoveInfo {
            code,
            coordinates: position.coordinates(mv),
            notation: position.notation(mv),
            narration: position.narrate(mv),
            gesture: position.gesture(mv),
            ordinal: position.ordinal(),
        }
    }
}
