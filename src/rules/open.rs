//! A game in which nothing is hidden: a position and its past, which is its own view.

use std::sync::Arc;

use rpds::ListSync;

use super::{
    Game, MoveCode, MoveInfo, Notation, Outcome, Past, Position, Refusal, Scene, Setup, Side, View,
    Viewer,
};

/// A game with nothing hidden, so that its state is also everybody's view.
#[derive(Clone)]
pub struct OpenGame<P: Position> {
    position: P,
    /// Each earlier position and the move made in it, latest first.
    past: ListSync<(P, P::Move)>,
}

impl<P: Position> OpenGame<P> {
    pub fn new(position: P) -> Self {
        OpenGame { position, past: ListSync::new_sync() }
    }

    pub fn position(&self) -> &P {
        &self.position
    }

    pub fn last_move(&self) -> Option<P::Move> {
        self.past.first().map(|&(_, mv)| mv)
    }

    pub fn after(&self, mv: P::Move) -> Self {
        let past = self.past.push_front((self.position.clone(), mv));
        OpenGame { position: self.position.after(mv), past }
    }

    /// The keys of earlier positions that could stand again, latest first.
    pub fn repeatable_keys(&self) -> impl Iterator<Item = u64> {
        self.past.iter().take(self.position.repeatable_plies()).map(|(earlier, _)| earlier.key())
    }

    fn is_third_occurrence(&self) -> bool {
        let key = self.position.key();
        self.repeatable_keys().filter(|&earlier| earlier == key).nth(1).is_some()
    }
}

impl<P: Notation> OpenGame<P> {
    pub fn start(setup: &Setup) -> Result<Arc<dyn Game>, Refusal> {
        Ok(Arc::new(OpenGame::new(P::from_setup(setup)?)))
    }
}

impl<P: Notation> Game for OpenGame<P> {
    fn turn(&self) -> Side {
        self.position.turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.ending().or_else(|| self.is_third_occurrence().then(Outcome::repetition))
    }

    fn view(self: Arc<Self>, _viewer: Viewer) -> Arc<dyn View> {
        self
    }

    fn play(&self, mv: MoveCode) -> Arc<dyn Game> {
        if mv == MoveCode::NULL {
            // No engine could be told of it, and nothing repeats across it, so the past is left behind.
            return Arc::new(
                self.position.after_null_move().map_or_else(|| self.clone(), OpenGame::new),
            );
        }
        Arc::new(self.after(mv.into()))
    }

    fn amend(&self, option: &str, value: &str) -> Result<Arc<dyn Game>, Refusal> {
        // Positions under other rules are no repetition, so the past is left behind.
        Ok(Arc::new(OpenGame::new(self.position.amended(option, value)?)))
    }

    fn forced_pass(&self) -> Option<MoveCode> {
        self.position.forced_pass().map(Into::into)
    }

    fn can_win(&self, side: Side) -> bool {
        self.position.can_win(side)
    }
}

impl<P: Notation> View for OpenGame<P> {
    fn turn(&self) -> Side {
        self.position.turn()
    }

    fn scene(&self) -> Scene {
        let mut scene = self.position.scene();
        let last_real_move = self.past.iter().find(|(before, _)| before.forced_pass().is_none());
        if let Some((before, mv)) = last_real_move {
            scene.mark_move(&before.scene(), before.gesture(*mv));
        }
        scene
    }

    fn setup(&self) -> Setup {
        self.position.setup()
    }

    fn move_number(&self) -> Option<u32> {
        self.position.move_number()
    }

    fn past(&self) -> Past {
        let made = |(before, mv): &(P, P::Move)| (before.turn(), before.coordinates(*mv));
        let mut moves: Vec<(Side, String)> = self.past.iter().map(made).collect();
        moves.reverse();
        Past { start: self.past.last().map_or(&self.position, |(start, _)| start).setup(), moves }
    }

    fn moves(&self) -> Vec<MoveCode> {
        self.position.moves().into_iter().map(Into::into).collect()
    }

    fn read_move(&self, text: &str) -> Result<MoveCode, Refusal> {
        self.position.read_move(text.trim()).map(Into::into)
    }

    fn canonical(&self, mv: MoveCode) -> Option<(u64, MoveCode)> {
        Some(self.position.canonical(mv))
    }

    fn key_after(&self, mv: MoveCode) -> Option<u64> {
        Some(self.position.after(mv.into()).canonical(MoveCode::NULL).0)
    }

    fn null_move(&self) -> Option<MoveCode> {
        self.position.after_null_move().map(|_| MoveCode::NULL)
    }

    fn describe(&self, code: MoveCode) -> MoveInfo {
        MoveInfo::of(&self.position, code)
    }
}
