//! All that the player makes of the calls, and how each of the referee's rulings changes it.

use cozy_chess::{BitBoard, Rank, Square};
use rand::RngExt;

use super::enemy::{Reply, Style};
use super::facts::{Facts, capture_fits, is_legal};
use super::pool::{Doubts, Pool};
use super::trail;
use super::world::{Dice, World, pick};
use crate::games::chess_family::{Board, ChessMove, LAST_RANKS, START, color_of};
use crate::games::kriegspiel::calls::{Announcement, PawnTries, Ruling, Victim};
use crate::games::kriegspiel::rule_sets::RuleSet;
use crate::games::kriegspiel::tries::Army;
use crate::rules::hash_words;
use crate::search::Timer;

const REMEMBERED_MOVES: usize = 16;
const OPENING_MOVES: usize = 4;
/// With no more pieces than this in a set position, we are taken to face a lone king.
const NEXT_TO_NOTHING: u32 = 3;
/// Against a lone king the pool only has to notice if it is not alone after all.
const LONE_KING_WORLDS: usize = 48;

#[derive(Clone)]
pub struct Belief {
    pub rules: &'static RuleSet,
    /// Our pieces alone, as if it were our turn.
    pub own: Board,
    pub facts: Facts,
    /// Our men that the enemy knows of, because they captured where they stand.
    pub revealed: BitBoard,
    /// Our last moves, the latest last.
    pub recent: Vec<ChessMove>,
    /// How many moves we have made, and a hash of the first few.
    pub moves: usize,
    pub opening: u64,
    pool: Pool,
    /// How many worlds the pool is to have after the next call.
    pub size: usize,
    kings: BitBoard,
    /// Where the last move captured.
    pub taken_on: Option<Square>,
}

impl Belief {
    /// The enemy's start is hidden too. If ours is the usual one, theirs is taken to be.
    pub fn at_start(army: Army, rules: &'static RuleSet, size: usize) -> Belief {
        let (own, enemy) = (army.board(), !army.color);
        let usual = Board::from_fen(START)
            .ok()
            .filter(|usual| Army::of(usual, own.turn).board().pieces == own.pieces)
            .map(|usual| Board { castling: usual.castling & !own.ours() | own.castling, ..usual });
        let doubts = Doubts { promotions: !rules.tells_promotion, numbers: usual.is_none() };
        let pool = Pool::new(size, doubts, |dice| match usual {
            Some(usual) => World::new(usual, enemy, Style::any(dice)),
            None => guessed_start(&own, dice),
        });
        Belief {
            rules,
            own,
            facts: Facts { checks: Vec::new(), pawn_tries: PawnTries::Untold, refused: Vec::new() },
            revealed: BitBoard::EMPTY,
            recent: Vec::new(),
            moves: 0,
            opening: 0,
            pool,
            size,
            kings: BitBoard::FULL,
            taken_on: None,
        }
    }

    pub fn worlds(&self) -> &[World] {
        &self.pool.worlds
    }

    /// The squares that the enemy king can be on, once it has nothing else.
    pub fn lone_king(&self) -> Option<BitBoard> {
        self.worlds().iter().all(|world| world.men().is_empty()).then_some(self.kings)
    }

    pub fn hear(&mut self, ruling: &Ruling, timer: &Timer) {
        let mut facts = self.facts.clone();
        match ruling {
            Ruling::Illegal(_, None) => {}
            Ruling::Illegal(_, Some(attempt)) => {
                facts.refused.push(attempt.mv);
                self.learn(facts, timer);
                if self.lone_king().is_some() {
                    self.narrow_kings(trail::refusing(&self.own, attempt.mv));
                }
            }
            Ruling::Answered(_, any) => {
                facts.pawn_tries = if *any { PawnTries::Some } else { PawnTries::None };
                self.learn(facts, timer);
            }
            Ruling::Begun(told) => {
                self.pool.worlds.iter_mut().for_each(|it| it.board.turn = color_of(told.to_move));
                self.facts = Facts::of(told);
                self.learn(Facts::of(told), timer);
                self.place_king(told);
            }
            Ruling::Legal(attempt, told) => {
                match attempt {
                    Some(attempt) => self.we_moved(attempt.mv, told, timer),
                    None => self.they_moved(told, timer),
                }
                self.taken_on = told.capture.map(|(square, _)| square);
                self.revealed &= self.own.ours();
                self.place_king(told);
            }
        }
    }

    fn sift(
        &mut self,
        timer: &Timer,
        step: impl Fn(&World, &mut Dice) -> Option<(World, f32)>,
    ) -> bool {
        let size = if self.lone_king().is_some() { LONE_KING_WORLDS } else { self.size };
        self.pool.sift(size, &self.facts, timer, step)
    }

    /// Takes in more facts about the same position.
    fn learn(&mut self, facts: Facts, timer: &Timer) {
        self.sift(timer, |world, _| facts.fit(&world.board).then_some((*world, 1.0)));
        self.facts = facts;
    }

    fn we_moved(&mut self, mv: ChessMove, told: &Announcement, timer: &Timer) {
        let facts = Facts::of(told);
        let is_explained = self.sift(timer, |world, _| {
            let fits = capture_fits(&world.board, mv, told.capture) && is_legal(&world.board, mv);
            fits.then(|| (world.after(mv), 1.0)).filter(|(next, _)| facts.fit(&next.board))
        });
        self.own = Board { turn: self.own.turn, en_passant: None, ..self.own.after(mv) };
        if told.capture.is_some() {
            self.revealed |= mv.to().bitboard();
            self.own.quiet_plies = 0;
        }
        if self.moves < OPENING_MOVES {
            self.opening = hash_words([self.opening, mv.route() as u64]);
        }
        self.moves += 1;
        self.recent.push(mv);
        self.recent.drain(..self.recent.len().saturating_sub(REMEMBERED_MOVES));
        self.facts = facts;
        if !is_explained {
            self.start_afresh(told, told.capture.is_some(), timer);
        }
    }

    fn they_moved(&mut self, told: &Announcement, timer: &Timer) {
        let facts = Facts::of(told);
        self.kings = trail::spread(self.kings, &self.own, self.lone_king().is_some());
        let reply = Reply { rules: self.rules, told, facts: &facts, taken_on: self.taken_on };
        let is_explained = self.sift(timer, |world, dice| reply.in_world(world, dice));
        self.own.quiet_plies = self.own.quiet_plies.saturating_add(1);
        if let Some((square, victim)) = told.capture {
            let stood_on = match victim {
                Victim::EnPassant => {
                    Square::new(square.file(), Rank::Fourth.relative_to(self.own.turn))
                }
                _ => square,
            };
            self.own.pieces.clear(stood_on.bitboard());
            self.own.castling &= !stood_on.bitboard();
            self.own.quiet_plies = 0;
            if self.lone_king().is_some() {
                self.kings = square.bitboard();
            }
        }
        self.facts = facts;
        if !is_explained {
            self.start_afresh(told, false, timer);
        }
    }

    /// When no world explains a move, the move is forgotten and only what it led to is kept.
    fn start_afresh(&mut self, told: &Announcement, we_captured: bool, timer: &Timer) {
        let Pool { worlds, dice, .. } = &mut self.pool;
        for world in worlds {
            if let Some(square) = pick(world.men(), dice).filter(|_| we_captured) {
                world.dismiss(square);
            }
            *world = world.around(&self.own, color_of(told.to_move), dice);
        }
        self.learn(self.facts.clone(), timer);
    }

    fn place_king(&mut self, told: &Announcement) {
        let checks = if color_of(told.to_move) == self.own.turn { &[][..] } else { &told.checks };
        self.narrow_kings(trail::fitting(&self.own, checks, self.lone_king().is_some()));
    }

    /// If that leaves no square, the king was wrongly taken to be alone, and its past tells nothing.
    fn narrow_kings(&mut self, possible: BitBoard) {
        let choices = [self.kings & possible, possible & !self.own.ours()];
        self.kings = choices.into_iter().find(|it| !it.is_empty()).unwrap_or(!self.own.ours());
    }
}

/// For a set position: a lone king if we have next to nothing, and else some or all of what we have,
/// near where its mirror image would be.
fn guessed_start(own: &Board, dice: &mut Dice) -> World {
    let (enemy, mut board) = (!own.turn, *own);
    for square in own.ours() {
        let mirrored = Some(square.flip_rank()).filter(|&it| !board.pieces.occupied().has(it));
        let vacant = !board.pieces.occupied() & !LAST_RANKS;
        if let Some(place) = mirrored.or_else(|| pick(vacant, dice)) {
            board.pieces.put(enemy, own.pieces.kind_on(square), place);
        }
    }
    let mut world = World::new(board, enemy, Style::any(dice));
    let kept = if own.ours().len() <= NEXT_TO_NOTHING { 0.0 } else { dice.random_range(0.0..2.0) };
    for square in world.men() {
        if dice.random::<f32>() >= kept {
            world.dismiss(square);
        }
    }
    let mirror = world;
    (0..dice.random_range(0..64)).for_each(|_| world.disturb(&mirror, false, dice));
    world
}
