//! A club under load: full screens on loopback, with a move in each game every two seconds.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use russh::client::{Config, Handle, Handler, Msg, connect};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use serde_json::Value;
use shakmaty::{CastlingMode, Chess, Position};
use tokio::time::{sleep, sleep_until};

use crate::program::BOARDROOM;

const PERIOD: Duration = Duration::from_secs(2);
const PLIES: u32 = 30;

pub fn measure() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    for (games, pests) in [(50, 0), (50, 10), (500, 0)] {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new(BOARDROOM);
        command.args([
            "serve",
            "--open",
            "--json",
            "--listen",
            "127.0.0.1:0",
            "--max-per-address",
            "2000",
        ]);
        let mut server =
            command.env("BOARDROOM_HOME", home.path()).stdout(Stdio::piped()).spawn().unwrap();
        let notice = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = serde_json::from_str::<Value>(&notice).unwrap()["port"].as_u64().unwrap() as u16;
        let pests = Vec::from_iter((0..pests).map(|number| runtime.spawn(pester(port, number))));
        let figures = runtime.block_on(load(port, server.id(), games));
        println!("club, {games} games and {} pests: {figures}", pests.len());
        pests.iter().for_each(|it| it.abort());
        server.kill().and_then(|()| server.wait()).unwrap();
    }
}

async fn load(port: u16, server: u32, games: u32) -> String {
    let mut pairs = Vec::new();
    for game in 0..games {
        pairs.push(seat_pair(port, game).await);
    }
    let (began, used) = (Instant::now(), processor_time(server));
    let start = |(pair, game)| tokio::spawn(play(pair, game, began + PERIOD * game / games));
    let mut delays = Vec::new();
    for game in Vec::from_iter(pairs.into_iter().zip(0..).map(start)) {
        delays.extend(game.await.unwrap());
    }
    delays.sort();
    let [median, most, worst] = [50, 99, 100].map(|share| delays[(delays.len() - 1) * share / 100]);
    let cores = (processor_time(server) - used) / began.elapsed().as_secs_f64();
    let status = std::fs::read_to_string(format!("/proc/{server}/status")).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
    format!(
        "{} moves, median {median:.1?}, 99% in {most:.1?}, worst {worst:.1?}; {cores:.3} cores; {peak}",
        delays.len()
    )
}

/// Floods the server with keys for the largest window, or with lines whose answers it never reads, and comes back when dropped.
async fn pester(port: u16, number: u32) {
    let (command, text) =
        if number.is_multiple_of(2) { (None, "s\x0c") } else { (Some("json"), "tables\n") };
    loop {
        let pest = Player::connect(port, u32::MAX - number, command).await;
        let _ = pest.channel.window_change(500, 200, 0, 0).await;
        let flood = async {
            while pest.channel.data(text.repeat(20).as_bytes()).await.is_ok() {
                sleep(Duration::from_millis(50)).await;
            }
        };
        let _ = tokio::time::timeout(Duration::from_secs(10), flood).await;
    }
}

/// In seconds.
fn processor_time(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
        / 100.0
}

/// A script makes the game, and each player's key then leads a full screen to their seat.
async fn seat_pair(port: u16, game: u32) -> [Player; 2] {
    let mut white = Player::connect(port, 2 * game, Some("json")).await;
    let seek = white.second_object("seek chess 10+5 white\n").await;
    let mut black = Player::connect(port, 2 * game + 1, Some("json")).await;
    black.second_object(&format!("accept {}\n", seek["seek"])).await;
    let mut pair = [
        Player::connect(port, 2 * game, None).await,
        Player::connect(port, 2 * game + 1, None).await,
    ];
    pair[0].await_turn(true).await;
    pair
}

/// Gives, for each move, the time from Enter to its showing on the opponent's screen. Each key is sent by itself.
async fn play(mut pair: [Player; 2], game: u32, start: Instant) -> Vec<Duration> {
    let (mut position, mut rng, mut delays) =
        (Chess::default(), rand_pcg::Pcg64::seed_from_u64(game.into()), Vec::new());
    for ply in 0..PLIES {
        let goes_on = |mv: &shakmaty::Move| !position.clone().play(*mv).unwrap().is_game_over();
        let moves = Vec::from_iter(position.legal_moves().into_iter().filter(goes_on));
        let Some(&mv) = moves.choose(&mut rng) else { break };
        let [mover, opponent] = &mut pair;
        opponent.await_turn(false).await;
        sleep_until((start + PERIOD * ply).into()).await;
        for key in mv.to_uci(CastlingMode::Standard).to_string().bytes() {
            mover.channel.data(&[key][..]).await.unwrap();
            sleep(PERIOD / 10).await;
        }
        let sent = Instant::now();
        mover.channel.data(&b"\r"[..]).await.unwrap();
        opponent.await_turn(true).await;
        delays.push(sent.elapsed());
        position.play_unchecked(mv);
        pair.reverse();
    }
    delays
}

struct Trusting;

impl Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

struct Player {
    _session: Handle<Trusting>,
    channel: Channel<Msg>,
    terminal: vt100::Parser,
}

impl Player {
    async fn connect(port: u16, number: u32, command: Option<&str>) -> Player {
        let mut config = Config::default();
        config.nodelay = true;
        let mut session = connect(Arc::new(config), ("127.0.0.1", port), Trusting).await.unwrap();
        let seed: [u8; 32] = std::array::from_fn(|index| number.to_le_bytes()[index % 4]);
        let key =
            PrivateKeyWithHashAlg::new(Arc::new(Ed25519Keypair::from_seed(&seed).into()), None);
        assert!(session.authenticate_publickey(format!("p{number}"), key).await.unwrap().success());
        let channel = session.channel_open_session().await.unwrap();
        if let Some(command) = command {
            channel.exec(false, command).await.unwrap();
        } else {
            channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
            channel.request_shell(false).await.unwrap();
        }
        Player {
            _session: session,
            channel,
            terminal: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        }
    }

    async fn receive(&mut self) -> Vec<u8> {
        let message = tokio::time::timeout(Duration::from_mins(1), self.channel.wait()).await;
        match message.unwrap_or_else(|_| panic!("{}", self.terminal.screen().contents())).unwrap() {
            ChannelMsg::Data { data } => data.into(),
            _ => Vec::new(),
        }
    }

    async fn second_object(&mut self, line: &str) -> Value {
        self.channel.data(line.as_bytes()).await.unwrap();
        let mut text = String::new();
        while text.matches('\n').count() < 2 {
            text += &String::from_utf8_lossy(&self.receive().await);
        }
        serde_json::from_str(text.lines().nth(1).unwrap()).unwrap()
    }

    async fn await_turn(&mut self, is_own: bool) {
        while self.terminal.screen().contents().contains("Your move") != is_own {
            let bytes = self.receive().await;
            self.terminal.process(&bytes);
        }
    }
}
