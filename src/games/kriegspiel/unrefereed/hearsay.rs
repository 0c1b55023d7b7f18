//! A game that has no board: it goes through what one player has heard, so that a table can show it.

use std::sync::Arc;

use crate::games::kriegspiel::blind::BlindView;
use crate::games::kriegspiel::calls::{Log, Ruling};
use crate::games::kriegspiel::referee::ANY;
use crate::rules::{Game, MoveCode, Outcome, Refusal, Side, View, Viewer, refuse};

#[derive(Clone)]
pub struct Hearsay {
    side: Side,
    /// The player's view after each ruling, with the log that both players have.
    moments: Arc<[(BlindView, Log)]>,
    at: usize,
}

impl Hearsay {
    /// The game at the first of the views, and a move that leads to each of the others.
    pub fn of(side: Side, views: Vec<BlindView>) -> (Arc<dyn Game>, Vec<MoveCode>) {
        let code = |view: &BlindView| match view.log.first() {
            Some(Ruling::Illegal(_, Some(attempt)) | Ruling::Legal(Some(attempt), _)) => {
                attempt.mv.into()
            }
            _ => ANY,
        };
        let (moves, mut public) = (views.iter().skip(1).map(code).collect(), Log::new_sync());
        let moment = |view: BlindView| {
            view.log
                .first()
                .and_then(|it| it.overheard(view.rules))
                .into_iter()
                .for_each(|it| public.push_front_mut(it));
            (view, public.clone())
        };
        (Arc::new(Hearsay { side, moments: views.into_iter().map(moment).collect(), at: 0 }), moves)
    }
}

impl Game for Hearsay {
    fn turn(&self) -> Side {
        self.moments[self.at].0.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        self.moments[self.at].0.announcement()?.ending.clone()
    }

    fn view(self: Arc<Self>, viewer: Viewer) -> Arc<dyn View> {
        let (own, log) = self.moments[self.at].clone();
        Arc::new(if viewer == Viewer::Player(self.side) {
            own
        } else {
            BlindView { armies: None, log, ..own }
        })
    }

    /// Only what was played can be.
    fn play(&self, _: MoveCode) -> Arc<dyn Game> {
        Arc::new(Hearsay { at: (self.at + 1).min(self.moments.len() - 1), ..self.clone() })
    }

    fn amend(&self, option: &str, _: &str) -> Result<Arc<dyn Game>, Refusal> {
        refuse!("{option} cannot be changed once the game is set up")
    }

    fn forced_pass(&self) -> Option<MoveCode> {
        None
    }

    /// The audit has the board, and rules on it.
    fn can_win(&self, _: Side) -> bool {
        true
    }
}
