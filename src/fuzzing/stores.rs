//! The files that only Boardroom writes: sealed games, settings and self-play data.

use std::path::Path;

use super::{Seeds, check_text};
use crate::rules::BySide;
use crate::seal::{self, Envelope, Stage};
use crate::session::Vault;
use crate::store::Home;
use crate::store::settings::{SettingsFile, Theme};
use crate::table::Options;

/// The files of this kind among those that every version has to open.
pub fn fixtures(extension: &str) -> Seeds {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").read_dir().unwrap();
    let files = formats.flat_map(|format| format.unwrap().path().read_dir().unwrap());
    let mut paths = Vec::from_iter(files.map(|file| file.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

fn envelopes() -> Vec<Envelope> {
    fixtures("ksg").iter().map(|text| seal::read(text).unwrap()).collect()
}

fn is_over(envelope: &Envelope) -> bool {
    envelope.label.stage == Stage::Over
}

/// Damage seldom gets past a checksum, so the first byte says which layer the rest is: the text,
/// the envelope in it, or the letter in that, in format 1 or 2.
pub fn sealed_seeds() -> Seeds {
    let layers = envelopes()
        .into_iter()
        .filter(|it| it.label.by_post && !(it.label.is_split() && it.is_sealed()))
        .flat_map(|envelope| {
            let text = seal::write(&envelope).unwrap().into_bytes();
            let layer = 2 + u8::from(envelope.label.is_split());
            let letter = is_over(&envelope).then(|| (layer, envelope.open(&[]).unwrap().to_vec()));
            [(0, text), (1, seal::to_bytes(&envelope).unwrap())].into_iter().chain(letter)
        });
    layers.map(|(layer, bytes)| [vec![layer], bytes].concat()).collect()
}

pub fn sealed(bytes: &[u8]) -> bool {
    static OVER: std::sync::LazyLock<[Envelope; 2]> = std::sync::LazyLock::new(|| {
        [false, true].map(|is_split| {
            envelopes()
                .into_iter()
                .find(|it| is_over(it) && it.label.is_split() == is_split)
                .unwrap()
        })
    });
    let written = |envelope: Envelope| {
        seal::write(&envelope).inspect(|text| check_text(text)).map(String::into_bytes)
    };
    let text = match bytes {
        [1, rest @ ..] => seal::from_bytes(rest).and_then(written),
        [layer @ (2 | 3), rest @ ..] => {
            Envelope::seal(OVER[usize::from(layer - 2)].label.clone(), rest, BySide::default())
                .and_then(written)
        }
        _ => Ok(bytes.to_vec()),
    };
    let open = |text| Vault::open(text, Path::new("unused"), Home::default(), &Options::default());
    let opened = text.and_then(open).map_err(check_text);
    opened.map(|(_, table)| check_text(table.to_pgn())).is_ok()
}

/// A change is either kept, or refused with the file left as it was.
pub fn settings(bytes: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, bytes).unwrap();
    let (mut file, mut settings, fault) = SettingsFile::open(Ok(path.clone()));
    fault.iter().for_each(check_text);
    settings.new_game.values().for_each(check_text);

    settings.theme = if settings.theme == Theme::Dark { Theme::Light } else { Theme::Dark };
    settings.new_game.insert("game".to_owned(), "reversi".to_owned());
    match file.save(&settings) {
        Ok(()) => assert_eq!(SettingsFile::open(Ok(path)).1, settings),
        Err(_) => assert_eq!(std::fs::read(path).unwrap(), bytes),
    }
    fault.is_none()
}

/// The first byte picks the game, and the rest is one game's record.
#[cfg(feature = "train")]
pub fn selfplay_seeds() -> Seeds {
    use crate::arena::selfplay::ScoredGame;
    use crate::rules::Setup;
    use crate::search::Score;
    let learners = (0..).zip(crate::games::REGISTRY).filter(|(_, kind)| kind.learning.is_some());
    let seeds = learners.map(|(index, kind)| {
        let view = kind.rulebook.start(&Setup::default()).unwrap().mover_view();
        let moves = vec![(view.moves()[0], Score::DRAW)];
        [vec![index], ScoredGame { number: 1, start: view.setup(), moves, winner: None }.to_bytes()]
            .concat()
    });
    seeds.collect()
}

#[cfg(feature = "train")]
pub fn selfplay(bytes: &[u8]) -> bool {
    use crate::arena::selfplay::{ScoredGame, scan};
    let (kind, body) = (super::game_and_text(bytes).0, bytes.get(1..).unwrap_or_default());
    let file = [b"Boardroom self-play 1 game\n", body].concat();
    assert!(scan(&file[..], "game", |_| Ok(())).unwrap_or(0) <= file.len() as u64);
    ScoredGame::from_bytes(body).zip(kind.learning).is_some_and(|(game, learning)| {
        let moves = Vec::from_iter(game.moves.iter().map(|&(mv, _)| mv));
        (learning.replay)(&game.start, &moves).map_err(check_text).is_ok()
    })
}
