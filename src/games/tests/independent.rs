//! Our rules against other people's, move by move.

use rand::seq::IndexedRandom;
use shakmaty::fen::Fen;
use shakmaty::san::{San, SanPlus};
use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{CastlingMode, Color, EnPassantMode, KnownOutcome, Position as _};

use super::{random_game, rng};
use crate::games::ataxx::Ataxx;
use crate::games::chess::Chess;
use crate::games::forced_capture::{Antichess, Losers};
use crate::rules::{Notation, Position, Setup, Side};

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

fn their_position(fen: &str, variant: Variant, mode: CastlingMode) -> VariantPosition {
    VariantPosition::from_setup(variant, fen.parse::<Fen>().unwrap().into_setup(), mode).unwrap()
}

fn follow_shakmaty<P: Notation>(setup: &Setup, variant: Variant, mode: CastlingMode) {
    let mut rng = rng(setup.seed);
    let mut ours = P::from_setup(setup).unwrap();
    let mut theirs = their_position(&ours.setup().position.unwrap(), variant, mode);
    loop {
        let fen = Fen::from_position(&theirs, EnPassantMode::Legal).to_string();
        assert_eq!(ours.setup().position.unwrap(), fen);
        let spell = |mv: shakmaty::Move| match variant {
            Variant::Chess => {
                (mv.to_uci(mode).to_string(), SanPlus::from_move(theirs.clone(), mv).to_string())
            }
            _ => (mv.to_uci(mode).to_string(), San::from_move(&theirs, mv).to_string()),
        };
        let our_moves =
            ours.moves().into_iter().map(|mv| (ours.coordinates(mv), ours.notation(mv)));
        assert_eq!(sorted(our_moves), sorted(theirs.legal_moves().into_iter().map(spell)), "{fen}");
        // Shakmaty judges by material alone, and knows nothing of pawns that are locked.
        let pawns = theirs.board().pawns();
        let ahead =
            (pawns & theirs.board().white()).shift(8) | (pawns & theirs.board().black()).shift(-8);
        let is_locked = pawns.any() && ahead.is_subset(pawns);
        if variant == Variant::Chess && theirs.board().occupied().count() <= 6 && !is_locked {
            let has_material = !theirs.has_insufficient_material(Color::White);
            let is_forced = theirs.legal_moves().len() <= 2 && !ours.can_win(Side::White);
            assert_eq!(ours.can_win(Side::White), has_material && !is_forced, "{fen}");
        }
        if is_locked && ours.ending().is_some_and(|it| it.reason == crate::rules::Reason::Material)
        {
            assert_eq!(theirs.board().bishops() | pawns, theirs.board().occupied(), "{fen}");
            return;
        }

        let their_winner = theirs.outcome().known().map(|outcome| match outcome {
            KnownOutcome::Decisive { winner } => Some(winner.fold_wb(Side::White, Side::Black)),
            KnownOutcome::Draw => None,
        });
        let their_winner = their_winner.or((theirs.halfmoves() >= 100).then_some(None));
        assert_eq!(ours.ending().map(|outcome| outcome.winner), their_winner, "{fen}");
        if their_winner.is_some() {
            return;
        }
        let mv = *theirs.legal_moves().choose(&mut rng).unwrap();
        ours = ours.after(ours.read_move(&spell(mv).1).unwrap());
        theirs.play_unchecked(mv);
    }
}

#[test]
fn chess_agrees_with_shakmaty() {
    for seed in 0..60 {
        let setup = Setup { seed, ..Setup::default() };
        follow_shakmaty::<Chess>(&setup, Variant::Chess, CastlingMode::Standard);
        follow_shakmaty::<Chess>(
            &setup.with("chess960", "random"),
            Variant::Chess,
            CastlingMode::Chess960,
        );
    }
}

#[test]
fn antichess_agrees_with_shakmaty() {
    for seed in 0..600 {
        let setup = Setup { seed, ..Setup::default() };
        follow_shakmaty::<Antichess>(&setup, Variant::Antichess, CastlingMode::Standard);
    }
}

#[test]
fn losers_has_the_moves_of_chess_with_captures_first() {
    for seed in 0..300 {
        for ours in
            random_game::<Losers>(&Setup::default(), seed).filter(|it| it.ending().is_none())
        {
            let fen = ours.setup().position.unwrap();
            let mut moves =
                their_position(&fen, Variant::Chess, CastlingMode::Standard).legal_moves();
            if moves.iter().any(|mv| mv.is_capture()) {
                moves.retain(|mv| mv.is_capture());
            }
            let theirs = moves.iter().map(|mv| mv.to_uci(CastlingMode::Standard).to_string());
            assert_eq!(
                sorted(ours.moves().into_iter().map(|mv| ours.coordinates(mv))),
                sorted(theirs),
                "{fen}"
            );
        }
    }
}

#[test]
fn ataxx_agrees_with_the_ataxx_crate() {
    for seed in 0..40 {
        let setup = Setup::default().with("layout", if seed % 2 == 0 { "open" } else { "cross" });
        for ours in random_game::<Ataxx>(&setup, seed) {
            let fen = ours.setup().position.unwrap();
            let theirs: ataxx::Position = fen.parse().unwrap();
            assert_eq!(ours.count_moves(), theirs.count_moves(), "{fen}");
        }
    }
}

/// Chess reads its commonest spellings without listing every move.
#[test]
fn a_piece_and_a_square_are_read_exactly_when_one_legal_move_fits() {
    let start = crate::games::by_name("chess").unwrap().rulebook.start(&Setup::default()).unwrap();
    let (mut game, mut rng) = (start.clone(), rng(1));
    for _ in 0..400 {
        let view = game.mover_view();
        game = view.moves().choose(&mut rng).map_or(start.clone(), |&mv| game.play(mv));
        let legal = Vec::from_iter(view.moves().into_iter().map(|mv| view.describe(mv)));
        let spellings = cozy_chess::Square::ALL.map(|square| square.to_string());
        for (piece, square) in
            "NBRQ".chars().flat_map(|piece| spellings.iter().map(move |it| (piece, it)))
        {
            let fits = legal
                .iter()
                .filter(|it| it.notation.starts_with(piece) && it.coordinates.ends_with(square));
            let fits = Vec::from_iter(fits.map(|it| it.code));
            let read = view.read_move(&format!("{piece}{square}")).ok();
            assert_eq!(
                read,
                fits.first().copied().filter(|_| fits.len() == 1),
                "{piece}{square} in {:?}",
                view.setup()
            );
        }
    }
}
