//! What a client says to us as an engine, and what an outside engine answers.

use std::io::{self, Write};

use super::check_text;
use crate::games::{GameKind, Protocol, REGISTRY};
use crate::protocol::Client;
use crate::rules::Setup;
use crate::search::{Limits, Signals};
use crate::table::OutsideEngine;

pub const UCI: [&str; 3] = [
    "isready\nucinewgame\nposition startpos moves e2e4 e7e5\ngo wtime 900 btime -5 winc 10 binc 10 movestogo 3\n\
     go depth 2 nodes 50 mate 3 searchmoves g1f3 d2d4\ngo ponder movetime 5\nponderhit\ngo infinite\ngo perft 2",
    "setoption name UCI_Chess960 value true\nsetoption name MultiPV value 3\nsetoption name Seed value 7\n\
     position fen 1r2k3/P7/8/8/8/8/8/1R2K2R w HBb - 0 9 moves e1h1\nsetoption name Clear Hash\ngo",
    "setoption name UCI_Variant value losers\nsetoption name Teleport value c4,f5\nsetoption name Hash value 1\n\
     setoption name Move Overhead value 20\nposition startpos moves c2c4\ngo movetime 1",
];
pub const UAI: [&str; 1] = ["uainewgame\nposition fen x5o/7/2-1-2/7/7/7/o5x x 0 1 moves g2 a1c1\n\
     go btime 100 wtime 100 binc 1 winc 1\nperft 2\nposition startpos moves f1\ngo depth 2\nisready"];
pub const GTP: [&str; 1] = [
    "1 boardsize 8\nclear_board # new\nplay b f5\n2 genmove w\nundo\nshowboard\n\
     time_settings 60 5 1\ntime_left white 9 0\nreg_genmove white\nknown_command komi\nset_game Othello\n\
     boardroom-position XO-------------------------------------------------------------- X\nplay b c1\nfinal_score",
];
pub const NBOARD: [&str; 1] = [
    "set depth 4\nset game (;GM[Othello]BO[8 -------- -------- -------- ---O*--- \
     ---*O--- -------- -------- -------- *]B[F5//1];)\nmove D6/1/2\nset movetime 5ms\ngo\nhint 2\nanalyze\nlearn",
];
pub const REPLIES: [&str; 4] = [
    "id name A\noption name UCI_Variant type combo var chess\nuciok\nreadyok\ninfo score cp 3 pv e2e4\nbestmove e2e4 ponder e7e5",
    "option name Hash type spin\nuaiok\nreadyok\ninfo score mate -2 string score\nbestmove g2",
    "? unknown\n\n= A\n\n=\n\n=\n\n= F5\n",
    "set myname A\npong 1\npong 2\nstatus\n=== F5/1.5/0.1",
];

fn game_for(protocol: Protocol) -> &'static GameKind {
    REGISTRY.iter().find(|kind| kind.protocols.contains(&protocol)).unwrap()
}

/// A client may ask for hours of work or gigabytes, and gets them. That is no fault to look for.
fn is_cheap(line: &str) -> bool {
    let line = line.to_lowercase();
    let mut numbers = line.split_whitespace().filter_map(|word| word.parse::<f64>().ok());
    let is_costly = ["perft", "hash", "threads", "level"].iter().any(|word| line.contains(word));
    !is_costly || numbers.all(|number| number <= 2.0)
}

struct Said(crossbeam_channel::Sender<Vec<u8>>);

impl Write for Said {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// After any line, the engine still answers.
pub fn serve(protocol: Protocol, bytes: &[u8]) -> bool {
    let (greeting, probe, answer) = match protocol {
        Protocol::Uci | Protocol::Uai => (protocol.keyword(), "stop\nisready", "readyok\n"),
        Protocol::Gtp => ("name", "protocol_version", "= 2\n"),
        Protocol::NBoard => ("nboard 2", "ping 0", "pong 0\n"),
    };
    let text = String::from_utf8_lossy(bytes);
    let lines =
        Vec::from_iter(text.split('\n').filter(|line| is_cheap(line) && !line.contains("quit")));
    let script = lines
        .iter()
        .fold(format!("{greeting}\n"), |script, line| format!("{script}{line}\n{probe}\n"));
    let (sender, said) = crossbeam_channel::unbounded();
    crate::engine::serve(game_for(protocol), "1".parse().unwrap(), script.as_bytes(), Said(sender))
        .unwrap();

    let said = String::from_utf8(said.try_iter().flatten().collect()).unwrap();
    check_text(&said);
    assert!(said.matches(answer).count() >= lines.len(), "{said}");
    // A search that has panicked on its own thread shows only by its silence.
    let searches = lines.iter().filter(|line| line.split_whitespace().next() == Some("go"));
    let is_uci = matches!(protocol, Protocol::Uci | Protocol::Uai);
    let answers = said.matches("bestmove").count() + said.matches("Nodes searched").count();
    assert!(!is_uci || answers >= searches.count(), "{said}");
    !said.contains("error") && !said.contains("\n?")
}

/// A move is taken from an engine only if it is legal.
pub fn replies(bytes: &[u8]) -> bool {
    let answers = [Protocol::Uci, Protocol::Uai, Protocol::Gtp, Protocol::NBoard].map(|protocol| {
        let kind = game_for(protocol);
        let engine: OutsideEngine = format!("{}:engine", protocol.keyword()).parse().unwrap();
        let view = kind.rulebook.start(&Setup::default()).unwrap().mover_view();
        let answer = Client::reciting(bytes, &engine, kind)
            .and_then(|mut client| client.think(&*view, &Limits::default(), &Signals::default()));
        answer
            .map(|it| assert!(view.moves().contains(&it.best.unwrap())))
            .map_err(check_text)
            .is_ok()
    });
    answers.contains(&true)
}
