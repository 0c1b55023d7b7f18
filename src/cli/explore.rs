//! The command `explore`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use encoding_rs::Encoding;

use super::arguments::Interface;
use super::start::games_that;
use super::{Failure, play, print_json, warn};
use crate::client::games_in_words;
use crate::games::GameKind;
use crate::record::encoding_named;
use crate::rules::Side;
use crate::store::{GameFile, Home};
use crate::study::explorer::{Expedition, Explorer};
use crate::text::printable;
use crate::ui::plain::Stdio;
use crate::ui::plain::exploring::{self, indexing_bar, show_indexing};
use crate::ui::screen::{self, Opening, Tty};

#[derive(Args)]
pub struct Explore {
    /// Files of games in any format, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A FEN, Reversi's 64 squares and side to move, or the moves to it [default: the start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// The game to explore, and that of any record which names none [default: that of the first]
    #[arg(long, value_name = "GAME", value_parser = games_that(|kind| !kind.rulebook.is_blind))]
    variant: Option<&'static GameKind>,
    /// Only games with these words, such as "elo:2000-2400 eco:B20-B99 date:2020-2023"
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only those in which the player had this side
    #[arg(long, value_name = "white|black", requires = "player")]
    side: Option<Side>,
    /// List this many of the games that reached the position, in place of the moves
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The files' encoding, such as windows-1250 or shift_jis [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    interface: Interface,
}

impl Explore {
    pub fn run(self, plain: bool, home: Home) -> Result<(), Failure> {
        let interface = self.interface.or_plain(plain);
        let files = Vec::from_iter(
            self.files
                .iter()
                .map(|path| GameFile::new(path).assuming(self.variant).encoded_in(self.encoding)),
        );
        let [words, player] =
            [self.search, self.player].map(|text| text.map(|it| printable(&it).into_owned()));
        let expedition = Expedition {
            words: words.unwrap_or_default(),
            player,
            side: self.side,
            ..Expedition::through(&files, self.variant, self.position, &home)?
        };
        if !interface.json
            && self.games.is_none()
            && io::stdin().is_terminal()
            && io::stdout().is_terminal()
        {
            if interface.plain || !play::has_screen() {
                return Ok(exploring::run(expedition, &mut Stdio::open())?);
            }
            return Ok(screen::run(
                Tty::take()?,
                play::launcher(interface, home),
                Some(Opening::Explorer(expedition.into())),
            )?);
        }
        let bar = indexing_bar();
        let indexing = expedition.index.awaited(|it| show_indexing(&bar, it));
        bar.finish_and_clear();
        indexing.warnings.iter().for_each(warn);
        let mut explorer = Explorer::new(Arc::clone(&expedition.index));
        let findings = explorer.look(
            expedition.kind,
            &*expedition.view(),
            &expedition.search(),
            self.games.unwrap_or(0),
        )?;
        let opening =
            expedition.kind.opening_at(&expedition.cursor).map(|it| format!("Opening: {it}.\n"));
        match (interface.json, self.games) {
            (true, None) => print_json(findings.moves),
            (true, Some(_)) => print_json(findings.games.iter().map(|(file, game)| {
                let mut row = serde_json::json!(game.row());
                row["file"] = file.to_string().into();
                row
            })),
            (false, None) => {
                Ok(writeln!(io::stdout(), "{}{findings}", opening.unwrap_or_default())?)
            }
            (false, Some(_)) => Ok(writeln!(
                io::stdout(),
                "{}",
                games_in_words(&findings, expedition.index.files().len() > 1)
            )?),
        }
    }
}
