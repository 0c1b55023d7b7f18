//! Syzygy tablebases, in Ronald de Man's format.
//!
//! Every read is checked, so a damaged table is at worst a missing or a wrong one. A file is mapped
//! when it is first probed.

mod indexing;
mod material;
mod pairs;
mod probing;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use self::material::Material;
use self::table::{Metric, Table};
use super::Chess;
use crate::paths::{expanded, has_extension};
use crate::rules::{Refusal, refuse};
use crate::search::Tablebases;

pub struct Syzygy {
    files: HashMap<(Material, Metric), File>,
    most_pieces: u32,
}

struct File {
    path: PathBuf,
    /// Nothing if it is damaged.
    table: OnceLock<Option<Table>>,
}

/// `folders` are parted as in `PATH`.
pub fn open(folders: &str) -> Result<Box<dyn Tablebases<Chess>>, Refusal> {
    Ok(Box::new(Syzygy::open(folders)?))
}

impl Syzygy {
    fn open(folders: &str) -> Result<Syzygy, Refusal> {
        let mut files = HashMap::new();
        for folder in std::env::split_paths(folders).filter(|it| !it.as_os_str().is_empty()) {
            let entries = expanded(&folder).read_dir();
            let entries = entries.map_err(|it| Refusal::from_io(it).within(folder.display()))?;
            for path in entries.flatten().map(|entry| entry.path()) {
                let metric =
                    Metric::ALL.into_iter().find(|it| has_extension(&path, it.extension()));
                let material = path.file_stem().and_then(|it| Material::named(it.to_str()?));
                if let Some(key) = material.zip(metric) {
                    files.entry(key).or_insert(File { path, table: OnceLock::new() });
                }
            }
        }
        let results = files.keys().filter(|(_, metric)| *metric == Metric::Wdl);
        match results.map(|(material, _)| material.count()).max() {
            Some(most_pieces) => Ok(Syzygy { files, most_pieces }),
            None => refuse!("{folders} holds no Syzygy tables, which have names like KQvK.rtbw"),
        }
    }

    /// The table for this material, and whether it has the colours the other way round.
    fn table(&self, material: Material, metric: Metric) -> Option<(&Table, bool)> {
        [(material, false), (material.swapped(), true)].into_iter().find_map(|(named, swaps)| {
            let File { path, table } = self.files.get(&(named, metric))?;
            Some((table.get_or_init(|| Table::open(path, named, metric)).as_ref()?, swaps))
        })
    }
}
