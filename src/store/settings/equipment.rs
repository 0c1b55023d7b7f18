//! The settings of the computer. Each fault says what the value should be.

use std::path::Path;
use toml_edit::Item;

use crate::engine::{Equipment, check_book};
use crate::games::{REGISTRY, by_name};
use crate::paths::expanded;

pub const KEYS: [&str; 5] = ["book", "threads", "ponder", "syzygy", "engine"];
const MAX_THREADS: i64 = 256;

/// For one of [`KEYS`].
pub fn adopt(key: &str, item: &Item, equipment: &mut Equipment) -> Result<(), String> {
    match key {
        "threads" => {
            let threads = item.as_integer().filter(|it| (1..=MAX_THREADS).contains(it));
            equipment.threads =
                Some(threads.ok_or(format!("a number from 1 to {MAX_THREADS}"))? as usize);
        }
        "ponder" => equipment.ponders = item.as_bool().ok_or("true or false")?,
        "book" => {
            let path = expanded(Path::new(item.as_str().ok_or("a file's name in quotes")?));
            check_book(&path).map_err(|why| format!("a Polyglot book: {why}"))?;
            equipment.book = Some(path);
        }
        "syzygy" => {
            let folders = item.as_str().ok_or("a folder's name in quotes")?;
            let folders =
                std::env::join_paths(std::env::split_paths(folders).map(|it| expanded(&it)));
            let folders = folders.map_err(|_| "a folder's name")?.to_string_lossy().into_owned();
            for kind in REGISTRY.iter().filter(|kind| kind.has_tablebases) {
                (kind.engine)()
                    .use_tablebases(&folders)
                    .map_err(|why| format!("a folder of tables: {why}"))?;
            }
            equipment.syzygy = folders;
        }
        _ => {
            const WANTED: &str = "a table with lines like chess = \"uci:stockfish\"";
            for (game, engine) in item.as_table_like().ok_or(WANTED)?.iter() {
                let entry = by_name(game).and_then(|kind| {
                    Ok((kind.rulebook.name, engine.as_str().unwrap_or_default().parse()?))
                });
                equipment.analysts.extend([entry.map_err(|why| format!("{WANTED}: {why}"))?]);
            }
        }
    }
    Ok(())
}
