//! What each try would be worth if it turned out legal, in hundredths of a pawn.

use cozy_chess::{BitBoard, Color, Piece, Rank, Square};

use super::belief::Belief;
use super::cover::Cover;
use super::facts::is_legal;
use super::prospects::{MATE, Stakes, our_value, their_value};
use super::shelter::{Enemy, Holes};
use super::world::World;
use crate::cpu::accelerated;
use crate::games::chess_family::{Board, ChessMove, centrality, material_value};
use crate::games::kriegspiel::rule_sets::{Draws, PawnCall};
use crate::search::Timer;

/// Every try gets the first share of the worlds, and then the worse half is dropped each round.
const ROUNDS: u32 = 3;
const FINALISTS: usize = 6;
/// A try is taken to lose this much in one more world, which tells when it is legal in only a few.
const UNSEEN_LOSS: f32 = 40.0;
/// How far a try's worth lies from its mean towards its bad cases.
const WARINESS: f32 = 0.12;
/// For a try that is as likely to be refused as not, since a refusal is free news.
const CURIOSITY: f32 = 8.0;
/// Until the enemy has made so many moves shelter counts for little, or all games would begin alike.
const QUIET_MOVES: usize = 2;
const EARLY_ALARM: f32 = 0.05;
/// A king can be sheltered a move later, but a man who has captured will not stay to be taken.
const SHELTER_AFTER_LOSS: f32 = 0.15;
const PER_REPEAT: f32 = 6.0;
const PROTECTED_PAWN: f32 = 4.0;
const PROTECTED_OFFICER: f32 = 5.0;
/// For each officer that has left the square where the enemy knows it to be.
const DEVELOPED: f32 = 3.0;
const KING_CENTRALITY: f32 = 4.0;
/// How much more a pawn's step is worth once the enemy has few men to stop it.
const LATE_PAWN_STEP: f32 = 10.0;
/// From this many quiet plies on, a capture or a pawn move is worth more with each.
const IMPATIENCE: u16 = 40;
const PER_IDLE_PLY: f32 = 3.0;

pub fn material_lead(belief: &Belief) -> f32 {
    let lead = |(piece, theirs): (Piece, f32)| {
        (belief.own.pieces.piece(piece).len() as f32 - theirs) * material_value(piece) as f32
    };
    100.0 * Piece::ALL.into_iter().zip(enemy_numbers(belief)).map(lead).sum::<f32>()
}

/// How many of each piece the enemy is thought to have.
fn enemy_numbers(belief: &Belief) -> [f32; Piece::NUM] {
    let worlds = &belief.worlds()[..belief.worlds().len().min(128)];
    let count = |piece| worlds.iter().map(move |it| it.board.pieces.of(it.enemy, piece).len());
    Piece::ALL.map(|piece| count(piece).sum::<u32>() as f32 / worlds.len() as f32)
}

/// Where in our half each kind of enemy piece stands in a fair share of the worlds.
fn lodged(belief: &Belief) -> [BitBoard; Piece::NUM] {
    const ONE_IN: usize = 6;
    let worlds = &belief.worlds()[..belief.worlds().len().min(128)];
    let is_ours = |square: &Square| square.rank().relative_to(belief.own.turn) <= Rank::Fourth;
    Piece::ALL.map(|piece| {
        let mut counts = [0; Square::NUM];
        worlds
            .iter()
            .flat_map(|it| it.board.pieces.of(it.enemy, piece))
            .for_each(|it| counts[it as usize] += 1);
        Square::ALL
            .into_iter()
            .filter(is_ours)
            .filter(|&it| counts[it as usize] * ONE_IN >= worlds.len())
            .collect()
    })
}

/// A try, and what it has gained in the worlds so far.
struct Candidate {
    mv: ChessMove,
    holes: Holes,
    /// The part of its worth that our own pieces decide.
    standing: f32,
    urge_to_capture: f32,
    seen: f32,
    legal: f32,
    gains: f32,
    squared_losses: f32,
}

impl Candidate {
    fn worth(&self) -> f32 {
        if self.legal == 0.0 {
            return self.standing - MATE;
        }
        let (count, chance) = (self.legal + 1.0, self.legal / self.seen);
        self.standing + (self.gains - UNSEEN_LOSS) / count
            - WARINESS * (self.squared_losses / count).sqrt()
            + CURIOSITY * 4.0 * chance * (1.0 - chance)
    }
}

/// The worth of each try, and the number of boards that were judged.
pub fn rank(belief: &Belief, tries: &[ChessMove], caution: f32, timer: &Timer) -> (Vec<f32>, u64) {
    let judge = Judge::new(belief, caution);
    let mut candidates: Vec<Candidate> = tries.iter().map(|&mv| judge.candidate(mv)).collect();
    let mut running: Vec<&mut Candidate> = candidates.iter_mut().collect();
    let (worlds, mut judged) = (belief.worlds(), 0);
    for round in (0..=ROUNDS).rev() {
        let until = worlds.len().min((worlds.len() >> round).max(64));
        for batch in worlds[judged..until].chunks(16) {
            if judged > 0 && !timer.allows_iteration(1.0) {
                break;
            }
            accelerated(
                #[inline(always)]
                || judge.weigh(batch, &mut running),
            );
            judged += batch.len();
        }
        running.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        // One that has hardly been legal yet has not had its chance, and costs little.
        let (kept, mut place) = ((running.len() / 2).max(FINALISTS), 0..);
        running.retain(|it| place.next() < Some(kept) || it.legal < 16.0);
    }
    let boards = candidates.iter().map(|it| it.seen as u64).sum();
    (candidates.iter().map(Candidate::worth).collect(), boards)
}

struct Judge<'a> {
    belief: &'a Belief,
    enemy: Enemy,
    stakes: Stakes,
    /// As they are before the try.
    holes: Holes,
}

impl Judge<'_> {
    fn new(belief: &Belief, caution: f32) -> Judge<'_> {
        let (own, enemy) = (&belief.own, enemy_numbers(belief));
        let officers: f32 = enemy[Piece::Knight as usize..Piece::King as usize].iter().sum();
        let stalemate = match belief.rules.draws {
            Draws::NotStalemate => MATE,
            _ => (-2.0 * material_lead(belief)).clamp(-MATE, MATE),
        };
        let stakes = Stakes {
            caution,
            stalemate,
            bareness: 1.0 / (1.0 + officers / 2.0 + enemy[Piece::Pawn as usize] / 8.0).powi(2),
            revealed: belief.revealed,
            are_pawn_tries_told: belief.rules.pawn_captures != PawnCall::NotTold,
        };
        let enemy = Enemy { numbers: enemy, lodged: lodged(belief) };
        let holes = Holes::of(own, &Cover::of(&own.pieces, own.turn), &enemy);
        Judge { belief, enemy, stakes, holes }
    }

    fn candidate(&self, mv: ChessMove) -> Candidate {
        let (before, us) = (&self.belief.own, self.belief.own.turn);
        let own = Board { turn: us, ..before.after(mv) };
        let cover = Cover::of(&own.pieces, us);
        let holes = Holes::of(&own, &cover, &self.enemy);
        let count = |squares: BitBoard| squares.len() as f32;
        let value = |square: Square| our_value(own.pieces.kind_on(square), square, us);
        let pawns = own.pieces.piece(Piece::Pawn);
        let officers = own.ours() & !pawns & !own.pieces.piece(Piece::King);
        let urge = PER_IDLE_PLY * f32::from(before.quiet_plies.saturating_sub(IMPATIENCE));
        let is_pawn = before.mover(mv) == Piece::Pawn;
        let visits =
            self.belief.recent.iter().filter(|it| it.to() == mv.to() || it.from() == mv.to());
        let enemy_moves = self.belief.moves + usize::from(us == Color::Black);
        let is_early = enemy_moves < QUIET_MOVES && !holes.is_urgent();
        let alarm = if is_early { EARLY_ALARM } else { 1.0 };
        let can_wait = self.belief.taken_on.is_some() && !self.holes.is_urgent();
        let relief = (self.holes.cost - holes.cost).max(0.0);
        let exposure =
            holes.cost + if can_wait { (1.0 - SHELTER_AFTER_LOSS) * relief } else { 0.0 };
        let standing = own.ours().into_iter().map(value).sum::<f32>()
            + PROTECTED_PAWN * count(pawns & cover.once)
            + PROTECTED_OFFICER * count(officers & cover.once)
            + DEVELOPED * count(officers & !Rank::First.relative_to(us).bitboard())
            + KING_CENTRALITY * self.stakes.bareness * centrality(own.king(us)) as f32
            - self.stakes.caution * alarm * exposure
            + if is_pawn {
                urge + LATE_PAWN_STEP * self.stakes.bareness
            } else {
                -PER_REPEAT * visits.count() as f32
            };
        let urge_to_capture = if is_pawn { 0.0 } else { urge };
        let [seen, legal, gains, squared_losses] = [0.0; 4];
        Candidate { mv, holes, standing, urge_to_capture, seen, legal, gains, squared_losses }
    }

    /// Tries are legal in different worlds, so each is compared with passing in the same world.
    #[inline(always)]
    fn weigh(&self, worlds: &[World], candidates: &mut [&mut Candidate]) {
        for World { board, enemy, .. } in worlds {
            let passed = Board { turn: *enemy, en_passant: None, ..*board };
            // Passing may stalemate, and is no measure in check.
            let stakes = Stakes { stalemate: 0.0, ..self.stakes };
            let unmoved = match self.belief.facts.checks[..] {
                [] => stakes.prospects(&passed, &self.holes, BitBoard::EMPTY),
                _ => 0.0,
            };
            for candidate in candidates.iter_mut() {
                let mv = candidate.mv;
                candidate.seen += 1.0;
                if !is_legal(board, mv) {
                    continue;
                }
                let (mut gain, mut captured_on) = (-unmoved, BitBoard::EMPTY);
                if let Some(square) = board.victim(mv).next_square() {
                    gain += their_value(board.pieces.kind_on(square), square, *enemy);
                    gain += candidate.urge_to_capture;
                    captured_on = mv.to().bitboard();
                }
                gain += self.stakes.prospects(&board.after(mv), &candidate.holes, captured_on);
                candidate.legal += 1.0;
                candidate.gains += gain;
                candidate.squared_losses += gain.min(0.0).powi(2);
            }
        }
    }
}
