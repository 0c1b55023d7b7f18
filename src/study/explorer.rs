//! What was played in a position, in a collection of games.

use std::sync::Arc;

use serde::Serialize;

use crate::games::{GameKind, Purpose, check, pasted};
use crate::rules::{MoveInfo, Refusal, Setup, Side, View, refuse};
use crate::store::{GameFile, Home, Index, Query, Search, Segment, Summary, games_under};
use crate::text::{counted, first_word, listed, printable};
use crate::tree::{Cursor, GameTree};

pub struct Explorer {
    pub index: Arc<Index>,
    search: Search,
    /// For each segment that has been looked at, which of its games the search finds.
    found: Vec<Vec<bool>>,
}

/// Where someone who is exploring has got to, and which games they want.
#[derive(Clone)]
pub struct Expedition {
    pub index: Arc<Index>,
    pub kind: &'static GameKind,
    pub cursor: Cursor,
    pub words: String,
    pub player: Option<String>,
    /// The player's.
    pub side: Option<Side>,
}

impl Expedition {
    pub fn new(index: Arc<Index>, kind: &'static GameKind, cursor: Cursor) -> Expedition {
        Expedition { index, kind, cursor, words: String::new(), player: None, side: None }
    }

    /// Through files and folders, from a position of the game that is given or else that their first game is of.
    pub fn through(
        places: &[GameFile],
        kind: Option<&'static GameKind>,
        position: Option<String>,
        home: &Home,
    ) -> Result<Expedition, Refusal> {
        const FIRST_GAMES: usize = 100;
        let files = places.iter().map(games_under).collect::<Result<Vec<_>, _>>()?.concat();
        let games = files.iter().filter_map(|file| file.games().ok()).flatten().take(FIRST_GAMES);
        let starts = games
            .filter_map(|found| check(found, Purpose::Check).ok().map(|it| (it.kind, it.start)));
        let mut starts = Vec::from_iter(starts.filter(|it| !it.0.rulebook.is_blind));
        let Some(kind) = kind.or(starts.first().map(|it| it.0)).filter(|it| !it.rulebook.is_blind)
        else {
            refuse!("{} holds no game that can be explored", listed(places, "and"));
        };
        starts.retain(|it| std::ptr::eq(it.0, kind));
        // Games of Chess960 and the like never pass through the usual start.
        let is_elsewhere = position.is_none() && starts.iter().all(|it| it.1.position.is_some());
        let start = starts.into_iter().next().filter(|_| is_elsewhere).map(|it| it.1);
        let start = start.unwrap_or(Setup { position, ..Setup::default() });
        let past = pasted::position(kind, &start)?.mover_view().past();
        let mut cursor =
            Cursor::at_end(GameTree::new(kind.rulebook, kind.rulebook.start(&past.start)?));
        for (side, text) in past.moves {
            if side == cursor.node().game.turn() {
                cursor.play(cursor.node().game.mover_view().read_move(&text)?);
            }
        }
        Ok(Expedition::new(Index::of(files, home)?, kind, cursor))
    }

    pub fn view(&self) -> Arc<dyn View> {
        self.cursor.node().game.mover_view()
    }

    pub fn search(&self) -> Search {
        Search::new(&self.words).of_player(self.player.as_deref(), self.side)
    }

    /// `search TEXT`, `player NAME`, `side SIDE`, or a move.
    pub fn obey(&mut self, line: &str) -> Result<(), Refusal> {
        match first_word(&printable(line)) {
            ("search", words) => {
                Search::new(words).check()?;
                words.clone_into(&mut self.words);
            }
            ("player", name) => self.player = Some(name.to_owned()).filter(|it| !it.is_empty()),
            ("side", _) if self.player.is_none() => {
                refuse!("a side is a player's, so name one first")
            }
            ("side", "both") => self.side = None,
            ("side", side) => self.side = Some(side.parse()?),
            _ => self.cursor.play(self.view().read_move(line)?),
        }
        Ok(())
    }

    /// `of Ann as White with elo:2000-`
    pub fn filter_in_words(&self) -> Option<String> {
        let player = self.player.iter().flat_map(|name| {
            [Some(format!("of {name}")), self.side.map(|side| format!("as {side}"))]
        });
        let words = (!self.words.is_empty()).then(|| format!("with {}", self.words));
        Some(Vec::from_iter(player.chain([words]).flatten()).join(" ")).filter(|it| !it.is_empty())
    }
}

/// A game with no result counts only among the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Counts {
    pub games: usize,
    pub white: usize,
    pub draws: usize,
    pub black: usize,
}

#[derive(Clone, Serialize)]
pub struct Continuation {
    #[serde(rename = "move")]
    coordinates: String,
    #[serde(skip)]
    pub info: MoveInfo,
    #[serde(flatten)]
    pub counts: Counts,
}

#[derive(Default)]
pub struct Findings {
    /// Most played first.
    pub moves: Vec<Continuation>,
    /// With those that ended here.
    pub total: Counts,
    /// The first few.
    pub games: Vec<(GameFile, Summary)>,
}

impl Counts {
    /// White's wins, the draws and Black's wins, as shares of the finished games.
    pub fn shares(&self) -> [f64; 3] {
        let finished = (self.white + self.draws + self.black).max(1) as f64;
        [self.white, self.draws, self.black].map(|count| count as f64 / finished)
    }

    fn of([white, black, draws, unfinished]: [usize; 4]) -> Counts {
        Counts { games: white + black + draws + unfinished, white, draws, black }
    }
}

impl Explorer {
    pub fn new(index: Arc<Index>) -> Explorer {
        Explorer { index, search: Search::default(), found: Vec::new() }
    }

    /// Among the games that a search finds, as far as they are indexed. Symmetric moves count as one.
    pub fn look(
        &mut self,
        kind: &GameKind,
        view: &dyn View,
        search: &Search,
        most_games: usize,
    ) -> Result<Findings, Refusal> {
        search.check()?;
        if self.search != *search {
            (self.search, self.found) = (search.clone(), Vec::new());
        }
        let mut moves = Vec::from_iter(view.moves().into_iter().map(|mv| view.describe(mv)));
        // Of equal moves the last in the alphabet stands for all, which is how Reversi is written.
        moves.sort_by(|a, b| a.coordinates.cmp(&b.coordinates));
        let codes = Vec::from_iter(moves.iter().map(|it| it.code));
        let Some(query) = Query::new(kind, view, &codes) else {
            refuse!("a blind game cannot be explored")
        };
        let (mut tallies, mut games) = (vec![[0; 4]; moves.len() + 1], Vec::new());
        for (number, segment) in self.index.indexing().segments.iter().enumerate() {
            if !search.is_empty() && number == self.found.len() {
                self.found.push(self.searched(segment)?);
            }
            let (found, mut listed) = (self.found.get(number), Vec::new());
            for (game, place) in self.index.visits(segment, &query)? {
                let game = usize::from(game);
                let is_found = found.is_none_or(|it| it.get(game) == Some(&true));
                if let Some(&fate) = segment.results.get(game).filter(|_| is_found) {
                    tallies[usize::from(place)][fate as usize] += 1;
                    if games.len() + listed.len() < most_games {
                        listed.push(game);
                    }
                }
            }
            let summaries = self.index.summaries(segment, &listed)?;
            games.extend(summaries.into_iter().map(|(file, game)| (file.clone(), game)));
        }
        let total =
            Counts::of(std::array::from_fn(|column| tallies.iter().map(|it| it[column]).sum()));
        let continuation = |(info, tally): (MoveInfo, _)| Continuation {
            coordinates: info.coordinates.clone(),
            info,
            counts: Counts::of(tally),
        };
        let mut moves = Vec::from_iter(
            moves.into_iter().zip(tallies).map(continuation).filter(|it| it.counts.games > 0),
        );
        moves.sort_by_key(|it| std::cmp::Reverse(it.counts.games));
        Ok(Findings { moves, total, games })
    }

    fn searched(&self, segment: &Segment) -> Result<Vec<bool>, Refusal> {
        let games = self.index.summaries(segment, &Vec::from_iter(0..segment.results.len()))?;
        Ok(games.iter().map(|(_, game)| self.search.finds(game)).collect())
    }
}

/// In lines that read well aloud.
impl std::fmt::Display for Findings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let results = |counts: &Counts| {
            let [white, draws, black] = counts.shares().map(|it| 100.0 * it);
            format!(
                "{} {white:>3.0}%, drawn {draws:>3.0}%, {} {black:>3.0}%",
                Side::White,
                Side::Black
            )
        };
        if self.total.games == 0 {
            return f.write_str("No game reached this position.");
        }
        write!(
            f,
            "{} reached this position. {}.",
            counted(self.total.games, "game"),
            results(&self.total)
        )?;
        let columns = counted(self.total.games, "game").len();
        self.moves.iter().try_for_each(|Continuation { info, counts, .. }| {
            write!(
                f,
                "\n  {:<7} {:>columns$}: {}",
                info.notation,
                counted(counts.games, "game"),
                results(counts)
            )
        })
    }
}
