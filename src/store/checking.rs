//! Checks a file's games on spare cores while the next ones are read, and keeps them in order.

use std::io;
use std::sync::mpsc::channel;
use std::thread::scope;

use crate::engine::cores;
use crate::record::Found;
use crate::search::search_thread;
use crate::store::Games;

/// One reader cannot keep more than these busy.
const MAX_WORKERS: usize = 2;
/// Small enough to stay in the cache, and large enough that waking a thread costs nothing.
const BATCH_BYTES: u64 = 128 << 10;
const BATCH_GAMES: usize = 256;
const BATCHES_EACH: usize = 3;

/// A game, with what there was to say about the text before it.
type Noted<T> = (Vec<String>, T);

/// Gives `take` what `check` makes of each game.
pub fn check_each<T: Send>(
    games: &mut Games,
    check: impl Fn(Found) -> T + Sync,
    mut take: impl FnMut(Noted<T>) -> io::Result<()>,
) -> io::Result<()> {
    let check = &check;
    scope(|scope| {
        let mut workers = Vec::new();
        for _ in 0..(cores() - 1).clamp(1, MAX_WORKERS) {
            let ((orders, inbox), (outbox, replies)) = (channel::<Vec<_>>(), channel());
            let work = move || {
                for batch in inbox {
                    let checked = |(notes, found)| (notes, check(found));
                    let _ = outbox.send(Vec::from_iter(batch.into_iter().map(checked)));
                }
            };
            search_thread("checker").spawn_scoped(scope, work)?;
            workers.push((orders, replies));
        }
        let (mut sent, mut taken) = (0, 0);
        loop {
            while sent - taken < BATCHES_EACH * workers.len()
                && let Some(batch) = next_batch(games)
            {
                // If the thread is gone, its closed channel of replies says so.
                let _ = workers[sent % workers.len()].0.send(batch);
                sent += 1;
            }
            if taken == sent {
                return Ok(());
            }
            let batch = workers[taken % workers.len()].1.recv().map_err(io::Error::other)?;
            batch.into_iter().try_for_each(&mut take)?;
            taken += 1;
        }
    })
}

fn next_batch(games: &mut Games) -> Option<Vec<Noted<Found>>> {
    let (mut batch, end) = (Vec::new(), games.bytes_read() + BATCH_BYTES);
    while batch.len() < BATCH_GAMES
        && games.bytes_read() < end
        && let Some(found) = games.next()
    {
        batch.push((games.take_warnings(), found));
    }
    (!batch.is_empty()).then_some(batch)
}
