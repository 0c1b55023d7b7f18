//! The true game. What leaves this file for a player goes through [`BlindView`].

use std::sync::Arc;

use cozy_chess::{BitBoard, Piece};

use super::RULES;
use super::blind::BlindView;
use super::calls::{Announcement, Attempt, Check, Log, PawnTries, Ruling, Victim};
use super::rule_sets::{CaptureCall, Draws, PawnCall, RULE_SETS, RuleSet};
use super::tries::{Army, is_pawn_capture};
use super::whole::WholeView;
use crate::games::chess::Chess;
use crate::games::chess_family::{Board, ChessMove, Variant, color_of};
use crate::rules::{
    BySide, Game, MoveCode, Notation, OpenGame, Outcome, Position, Reason, Refusal, Setup, Side,
    View, Viewer, refuse,
};

/// The question "any?", as a move: from a1 to a1.
pub const ANY: MoveCode = MoveCode(0);

#[derive(Clone)]
pub struct Referee {
    rules: &'static RuleSet,
    chess: OpenGame<Chess>,
    first_armies: BySide<Army>,
    outcome: Option<Outcome>,
    /// Everything, what each player knows, and what both know.
    whole_log: Log,
    logs: BySide<Log>,
    public_log: Log,
}

impl Referee {
    pub fn start(setup: &Setup) -> Result<Arc<dyn Game>, Refusal> {
        Ok(Arc::new(Referee::new(setup)?))
    }

    pub fn new(setup: &Setup) -> Result<Referee, Refusal> {
        let rules = setup.option(RULES).map_or(Ok(&RULE_SETS[0]), RuleSet::named)?;
        let position = <Chess as Notation>::from_setup(&Setup {
            position: setup.position.clone(),
            ..Setup::default()
        })?;
        let board = position.board();
        if board.chess960 {
            refuse!("castling needs the king on the e-file and the rook in its corner, as KQkq");
        }
        let mut referee = Referee {
            rules,
            chess: OpenGame::new(position),
            first_armies: BySide::from_fn(|side| Army::of(&board, color_of(side))),
            outcome: None,
            whole_log: Log::new_sync(),
            logs: BySide::from_fn(|_| Log::new_sync()),
            public_log: Log::new_sync(),
        };
        referee.outcome = referee.judge();
        referee.rule(position.turn(), Ruling::Begun(referee.announcement()));
        Ok(referee)
    }

    pub fn board(&self) -> Board {
        self.chess.position().board()
    }

    /// What a player knows, or else what both do.
    pub fn blind_view(&self, side: Option<Side>) -> BlindView {
        let board = self.board();
        BlindView {
            rules: self.rules,
            turn: self.turn(),
            move_number: board.move_number,
            armies: side.map(|side| (self.first_armies[side], Army::of(&board, color_of(side)))),
            has_usual_start: Side::BOTH
                .into_iter()
                .all(|side| self.first_armies[side] == Army::usual(color_of(side))),
            log: side.map_or(&self.public_log, |side| &self.logs[side]).clone(),
        }
    }

    /// Rules on a try, or answers the question.
    pub fn put(&mut self, code: MoveCode) {
        let side = self.turn();
        if code == ANY {
            return self.rule(side, Ruling::Answered(side, self.has_pawn_capture()));
        }
        let (mv, army): (ChessMove, _) = (code.into(), Army::of(&self.board(), color_of(side)));
        let attempt = Attempt { mv, notation: army.notation(mv) };
        if self.legal_moves().contains(&mv) {
            self.make_move(attempt);
        } else {
            self.rule(side, Ruling::Illegal(side, Some(attempt)));
        }
    }

    pub fn legal_moves(&self) -> Vec<ChessMove> {
        self.chess.position().moves()
    }

    pub fn has_pawn_capture(&self) -> bool {
        !self.pawn_captures().is_empty()
    }

    /// Enters a ruling on a try of `side` in the log of everyone who hears it.
    fn rule(&mut self, side: Side, ruling: Ruling) {
        if let Some(overheard) = ruling.overheard(self.rules) {
            self.logs[!side].push_front_mut(overheard.clone());
            self.public_log.push_front_mut(overheard);
        }
        self.logs[side].push_front_mut(ruling.clone());
        self.whole_log.push_front_mut(ruling);
    }

    fn make_move(&mut self, attempt: Attempt) {
        let (board, side, mv) = (self.board(), self.turn(), attempt.mv);
        let capture = board.victim(mv).next_square().map(|square| match self.rules.captures {
            CaptureCall::PawnOrPiece if board.pieces.piece(Piece::Pawn).has(square) => {
                (square, Victim::Pawn)
            }
            CaptureCall::PawnOrPiece => (square, Victim::Piece),
            CaptureCall::NamesEnPassant if board.is_en_passant(mv) => (mv.to(), Victim::EnPassant),
            CaptureCall::NamesEnPassant | CaptureCall::SquareOnly => (square, Victim::Untold),
        });
        self.chess = self.chess.after(mv);
        self.outcome = self.judge();
        let promotes = self.rules.tells_promotion && mv.promotion().is_some();
        self.rule(
            side,
            Ruling::Legal(Some(attempt), Announcement { capture, promotes, ..self.announcement() }),
        );
    }

    /// The calls that the position alone gives rise to.
    fn announcement(&self) -> Announcement {
        let (board, captures) = (self.board(), self.pawn_captures());
        let king = board.king(board.turn);
        let mut checks: Vec<Check> =
            board.checkers(board.turn).into_iter().map(|from| Check::between(from, king)).collect();
        checks.sort();
        let pawn_tries = match self.rules.pawn_captures {
            _ if self.outcome.is_some() => PawnTries::Untold,
            PawnCall::NotTold | PawnCall::AskAndCapture | PawnCall::AskAndTry => PawnTries::Untold,
            _ if captures.is_empty() => PawnTries::None,
            PawnCall::WhetherAny => PawnTries::Some,
            PawnCall::HowMany => PawnTries::Count(captures.len()),
            PawnCall::FromWhere => {
                PawnTries::From(captures.iter().map(|mv| mv.from()).collect::<BitBoard>())
            }
        };
        let ending = self.outcome.clone();
        Announcement {
            to_move: self.turn(),
            capture: None,
            promotes: false,
            checks,
            ending,
            pawn_tries,
        }
    }

    /// The legal ones, with a capture that promotes counted once.
    fn pawn_captures(&self) -> Vec<ChessMove> {
        let (board, mut moves) = (self.board(), self.legal_moves());
        moves.retain(|&mv| {
            is_pawn_capture(&board, mv) && mv.promotion().is_none_or(|it| it == Piece::Queen)
        });
        moves
    }

    fn judge(&self) -> Option<Outcome> {
        let (outcome, side) = (Game::outcome(&self.chess)?, self.turn());
        let stands = match (outcome.reason, self.rules.draws) {
            (Reason::Repetition, draws) => draws == Draws::FiftyMovesAndThreefold,
            (Reason::FiftyMoves, draws) => {
                matches!(draws, Draws::FiftyMoves | Draws::FiftyMovesAndThreefold)
            }
            _ => true,
        };
        stands.then(|| self.rules.ending(outcome.reason, side))
    }
}

impl Game for Referee {
    fn turn(&self) -> Side {
        self.chess.position().turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome.clone()
    }

    fn view(self: Arc<Self>, viewer: Viewer) -> Arc<dyn View> {
        match viewer {
            Viewer::Player(side) => Arc::new(self.blind_view(Some(side))),
            Viewer::Spectator => Arc::new(self.blind_view(None)),
            Viewer::Omniscient => Arc::new(WholeView {
                rules: self.rules,
                chess: self.chess.clone(),
                log: self.whole_log.clone(),
                pawn_captures: self.pawn_captures().len(),
            }),
        }
    }

    fn play(&self, code: MoveCode) -> Arc<dyn Game> {
        let mut next = self.clone();
        next.put(code);
        Arc::new(next)
    }

    fn amend(&self, option: &str, _: &str) -> Result<Arc<dyn Game>, Refusal> {
        refuse!("{option} cannot be changed once the game is set up")
    }

    fn forced_pass(&self) -> Option<MoveCode> {
        None
    }

    fn can_win(&self, side: Side) -> bool {
        Game::can_win(&self.chess, side)
    }
}
