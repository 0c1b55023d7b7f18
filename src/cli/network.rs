//! The commands for playing someone on another machine.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::arguments::{Interface, TableOptions};
use super::start::Start;
use super::{Failure, play, warn};
use crate::interrupt::on_request_to_end;
use crate::record::read_duration;
use crate::rules::{Refusal, Side};
use crate::serve::{self, Door, Limits, Premises, Server, USUAL_PORT, Venue};
use crate::session::{Club, Connected, Fixture, Launcher, PATIENCE, addresses_of};
use crate::store::{Home, occasion};
use crate::table::{Player, Table};

const LISTEN: &str = "BOARDROOM_LISTEN";

#[derive(Args)]
pub struct Host {
    #[command(flatten)]
    start: Start,
    /// Port 0 picks a free one [default: BOARDROOM_LISTEN, or else every address, on port 2222 if that is free]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = |text: &str| socket_address(text, Ipv4Addr::UNSPECIFIED))]
    listen: Option<SocketAddr>,
    /// Your own [default: the side that moves first]
    #[arg(long, value_parser = ["white", "black", "random"], ignore_case = true)]
    side: Option<String>,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Args)]
pub struct Join {
    /// What follows "boardroom join" in the host's message
    invitation: String,
    #[command(flatten)]
    interface: Interface,
}

#[derive(Args)]
pub struct Serve {
    /// Port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222", value_parser = |text: &str| socket_address(text, Ipv4Addr::LOCALHOST))]
    listen: SocketAddr,
    /// Let in only the SSH keys in this file, in place of those with the club's code
    #[arg(long, value_name = "FILE", conflicts_with = "open")]
    keys: Option<PathBuf>,
    /// Let in anyone
    #[arg(long)]
    open: bool,
    /// Print the port, the fingerprint and the code as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
    /// Games against the computer at once
    #[arg(long, value_name = "N", default_value_t = 16)]
    max_computers: usize,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitOptions {
    /// How long a player may be away before the game can be claimed [default: 2m]
    #[arg(long, value_name = "T", value_parser = read_duration)]
    patience: Option<Duration>,
    /// Connections at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections)]
    max_connections: usize,
    /// Connections from one address
    #[arg(long, value_name = "N", default_value_t = Limits::default().per_address)]
    max_per_address: usize,
    /// Connections that have not been let in yet
    #[arg(long, value_name = "N", default_value_t = Limits::default().pending)]
    max_pending: usize,
    /// How long each of those may take [default: 10s]
    #[arg(long, value_name = "T", value_parser = read_duration)]
    login_time: Option<Duration>,
}

impl LimitOptions {
    fn limits(&self) -> Limits {
        Limits {
            connections: self.max_connections,
            per_address: self.max_per_address,
            pending: self.max_pending,
            login_time: self.login_time.unwrap_or(Limits::default().login_time),
        }
    }
}

/// The port or the address may be left out.
fn socket_address(text: &str, usual: Ipv4Addr) -> Result<SocketAddr, &'static str> {
    match (text.trim_start_matches(':').parse::<u16>(), text.parse::<IpAddr>()) {
        (_, Ok(address)) => Some((address, USUAL_PORT).into()),
        (Ok(port), _) => Some((usual, port).into()),
        _ => text.to_socket_addrs().ok().and_then(|mut found| found.next()),
    }
    .ok_or("write it like 0.0.0.0:2222 or [::]:2222")
}

/// For the new-game form, and for a game that is continued.
pub fn host_from_menu(launcher: &Launcher, fixture: Fixture) -> Connected {
    serve::host(Limits::default(), usual_address()?, launcher, fixture)
}

fn usual_address() -> Result<Option<SocketAddr>, Refusal> {
    let address =
        std::env::var(LISTEN).ok().map(|text| socket_address(&text, Ipv4Addr::UNSPECIFIED));
    address.transpose().map_err(|fault| Refusal::new(fault).within(LISTEN))
}

impl Host {
    pub fn run(self, plain: bool, home: Home) -> Result<(), Failure> {
        let (mut options, game) = (self.table.options(), self.start.game);
        Side::BOTH
            .into_iter()
            .for_each(|side| _ = options.players[side].get_or_insert(Player::Human));
        let table = Table::new(game, self.start.setup()?, &options, &occasion())?;
        let side = self.side.map_or(Ok(Some(table.turn())), |it| Side::or_random(&it))?;
        let fixture =
            Fixture::new(table, side, self.listen, self.limits.patience.unwrap_or(PATIENCE))?;
        let interface = self.table.interface.or_plain(plain);
        let launcher = play::launcher(interface, home);
        play::run(
            serve::host(self.limits.limits(), usual_address()?, &launcher, fixture)?,
            launcher,
            interface,
        )
    }
}

impl Join {
    pub fn run(self, plain: bool, home: Home) -> Result<(), Failure> {
        let interface = self.interface.or_plain(plain);
        let launcher = play::launcher(interface, home);
        play::run(launcher.join(&self.invitation.parse()?)?, launcher, interface)
    }
}

impl Serve {
    pub fn run(self, home: &Home) -> Result<(), Failure> {
        let door = match &self.keys {
            Some(path) => Door::for_keys_in(path)?,
            None if self.open => Door::Open,
            None => Door::Code,
        };
        let (limits, patience) = (self.limits.limits(), self.limits.patience.unwrap_or(PATIENCE));
        let (club, faults) = Club::open(home, patience, limits.connections, self.max_computers)?;
        faults.into_iter().for_each(warn);
        let premises = Premises::at(self.listen, home)?;
        let code = matches!(door, Door::Code).then(|| club.code.clone());
        let notice = self.notice(&premises, code.as_deref());

        let (request, end) = crossbeam_channel::bounded(1);
        on_request_to_end(move |_| _ = request.try_send(()))?;
        crate::engine::give_way();
        let _server = Server::start(premises, Venue::Club(club, door), limits)?;
        writeln!(io::stdout(), "{notice}")?;
        Ok(end.recv().map_err(Refusal::new)?)
    }

    fn notice(&self, premises: &Premises, code: Option<&str>) -> String {
        let (address, fingerprint) =
            (premises.address, format!("SHA256:{}", premises.fingerprint()));
        let port = address.port();
        if self.json {
            return serde_json::json!({ "port": port, "fingerprint": fingerprint, "code": code })
                .to_string();
        }
        let user = code.unwrap_or("NICKNAME");
        let lines = addresses_of(address.ip())
            .into_iter()
            .map(|host| format!("\n  ssh -p {port} {user}@{host}"));
        let reach = match address.ip().is_loopback() {
            true => {
                format!("\nOnly this machine can reach it. For others, add --listen 0.0.0.0:{port}")
            }
            false => String::new(),
        };
        format!(
            "The club is open on port {port}, with the host key {fingerprint}\nPlayers come with:{}{reach}",
            String::from_iter(lines)
        )
    }
}
