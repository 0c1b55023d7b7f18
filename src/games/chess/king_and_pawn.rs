//! King and pawn against king, solved by retrograde analysis when it first arises.

use std::sync::LazyLock;

use cozy_chess::{
    BitBoard, Color, File, Rank, Square, get_king_moves, get_pawn_attacks, get_rook_moves,
};

/// For White's king on each square, the squares of Black's on which White wins.
type Wins = [BitBoard; Square::NUM];

/// For a white pawn on each square of the queenside, with White to move and with Black.
static WINS: LazyLock<Vec<[Wins; Color::NUM]>> = LazyLock::new(|| {
    let mut wins = vec![[[BitBoard::EMPTY; Square::NUM]; Color::NUM]; Square::NUM];
    for &rank in Rank::ALL[1..7].iter().rev() {
        for pawn in File::ALL[..4].iter().map(|&file| Square::new(file, rank)) {
            wins[pawn as usize] = solve(pawn, &wins);
        }
    }
    wins
});

/// Whether the side with the pawn wins.
pub fn is_won(owner: Color, [pawn, king, enemy]: [Square; 3], turn: Color) -> bool {
    let turned = |square: Square| {
        if pawn.file() > File::D { square.flip_file() } else { square }.relative_to(owner)
    };
    WINS[turned(pawn) as usize][usize::from(turn != owner)][turned(king) as usize]
        .has(turned(enemy))
}

/// The squares further up the file are solved already.
fn solve(pawn: Square, solved: &[[Wins; Color::NUM]]) -> [Wins; Color::NUM] {
    let guarded = get_pawn_attacks(pawn, Color::White);
    let legal = |king: Square| !(get_king_moves(king) | king.bitboard() | pawn.bitboard());
    let mut white = Square::ALL.map(|king| by_pushing(pawn, king, solved) & legal(king) & !guarded);
    let mut black = [BitBoard::EMPTY; Square::NUM];
    loop {
        let before = black;
        for king in !pawn.bitboard() {
            // Taking the pawn is a move like any other, and no win for White.
            let open = !(get_king_moves(king) | king.bitboard() | guarded);
            let lost = around(open) & !around(open & !white[king as usize]) & legal(king);
            black[king as usize] = lost;
            for from in get_king_moves(king) & !pawn.bitboard() {
                white[from as usize] |= lost & legal(from) & !guarded;
            }
        }
        if black == before {
            return [white, black];
        }
    }
}

fn by_pushing(pawn: Square, king: Square, solved: &[[Wins; Color::NUM]]) -> BitBoard {
    let ahead = pawn.offset(0, 1);
    if king == ahead {
        return BitBoard::EMPTY;
    }
    let after = |square: Square| solved[square as usize][Color::Black as usize][king as usize];
    let wins = match pawn.rank() {
        Rank::Seventh => {
            // A rook wins wherever a queen does, and stalemates less.
            let cover = get_rook_moves(ahead, king.bitboard());
            let open = !(get_king_moves(king) | cover);
            let takers = if get_king_moves(king).has(ahead) {
                BitBoard::EMPTY
            } else {
                get_king_moves(ahead)
            };
            (around(open) | cover) & !takers
        }
        Rank::Second => after(ahead) | after(pawn.offset(0, 2)),
        _ => after(ahead),
    };
    wins & !ahead.bitboard()
}

/// The squares from which a king can step to one of these.
fn around(squares: BitBoard) -> BitBoard {
    let beside = (squares & !File::A.bitboard()).0 >> 1 | (squares & !File::H.bitboard()).0 << 1;
    let row = beside | squares.0;
    BitBoard(beside | row << 8 | row >> 8)
}
