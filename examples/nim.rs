//! Nim against the computer, with undo and redo from [`History`]: `cargo run --example nim`.

use std::io;

use boardroom::History;

/// Whoever takes the last match wins.
#[derive(Clone, PartialEq)]
struct Nim {
    heaps: [u32; 3],
    winner: Option<&'static str>,
}

impl Nim {
    fn take(&mut self, player: &'static str, heap: usize, count: u32) -> Option<()> {
        let matches = self.heaps.get_mut(heap)?;
        *matches = matches.checked_sub(count).filter(|_| count > 0)?;
        self.winner = (self.heaps == [0; 3]).then_some(player);
        Some(())
    }

    /// A side that leaves heaps whose exclusive or is zero cannot lose.
    fn best_move(&self) -> Option<(usize, u32)> {
        let balance = self.heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let heaps = || self.heaps.into_iter().enumerate();
        let winning = heaps().find(|&(_, size)| size ^ balance < size);
        let winning = winning.map(|(heap, size)| (heap, size - (size ^ balance)));
        winning.or_else(|| heaps().find(|&(_, size)| size > 0).map(|(heap, _)| (heap, 1)))
    }

    /// The person's move, like `2 3` for three matches from the second heap, and the reply.
    fn play_round(&mut self, line: &str) -> Option<()> {
        let (heap, count) = line.split_once(' ')?;
        self.take("You", heap.parse::<usize>().ok()?.checked_sub(1)?, count.parse().ok()?)?;
        self.best_move().map_or(Some(()), |(heap, count)| self.take("I", heap, count))
    }
}

fn obey(line: &str, game: &mut Nim, history: &mut History<Nim>) -> Option<()> {
    match line {
        "u" => *game = history.undo(1)?.clone(),
        "r" => *game = history.redo(1)?.clone(),
        _ => game.play_round(line)?,
    }
    // After an undo or a redo the game is the current version, so this makes no step.
    history.turn(game);
    Some(())
}

fn main() -> io::Result<()> {
    let (mut game, mut history) = (Nim { heaps: [3, 4, 5], winner: None }, History::new());
    history.turn(&game);
    println!("Type a heap and a number of matches, like: 1 2\n{:?}", game.heaps);
    for line in io::stdin().lines() {
        if obey(line?.trim(), &mut game, &mut history).is_none() {
            println!("That cannot be done.");
        }
        let ending = game.winner.map(|player| format!(" {player} won.")).unwrap_or_default();
        println!("{:?}{ending}  {}", game.heaps, history.legend());
    }
    Ok(())
}

#[test]
fn a_step_is_a_move_with_its_reply() {
    let (mut game, mut history) = (Nim { heaps: [3, 4, 5], winner: None }, History::new());
    history.turn(&game);
    let after = ["1 3", "u", "u", "r", "2 9"]
        .map(|line| obey(line, &mut game, &mut history).map(|()| game.heaps));
    assert_eq!(after, [Some([0, 4, 4]), Some([3, 4, 5]), None, Some([0, 4, 4]), None]);
}
