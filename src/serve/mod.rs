//! The SSH server: who is let in, within which limits, and the interface that each guest is given.
//!
//! The network is asynchronous. Each guest's interface runs on a thread of its own, just as it would at a keyboard.

mod door;
mod guest;
mod handler;
mod limits;
mod lines;
mod output;

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::Config;
use russh::{MethodKind, SshId};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;

pub use self::door::{Door, Venue};
use self::handler::Handler;
pub use self::limits::Limits;
use self::limits::{Place, Turnstile};
use crate::rules::Refusal;
use crate::session::{Connected, Fixture, Hosting, Launcher};
use crate::store::Home;
use crate::ui::screen::Keyboard;

pub const USUAL_PORT: u16 = 2222;
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
/// How long guests are given to hear that the server is stopping, and to have their terminals put right.
const LAST_CALL: Duration = Duration::from_secs(1);

/// A port that is bound, and the key that guests will find there.
pub struct Premises {
    listener: TcpListener,
    pub address: SocketAddr,
    key: PrivateKey,
}

/// It stops when it is dropped.
pub struct Server {
    runtime: Option<Runtime>,
    turnstile: Arc<Turnstile>,
    last_words: &'static str,
}

/// Starts a server for one game, which lasts as long as the host's connection.
/// `usual` is where to listen if the fixture does not say, or its port has since been taken.
pub fn host(
    limits: Limits,
    usual: Option<SocketAddr>,
    launcher: &Launcher,
    fixture: Fixture,
) -> Connected {
    let bind = |address| Premises::at(address, &launcher.home);
    let anywhere = |port| bind((Ipv4Addr::UNSPECIFIED, port).into());
    let advised =
        |fault| Refusal::new(format_args!("{fault}; BOARDROOM_LISTEN can give another address"));
    let premises = match (fixture.address, usual) {
        (Some(address), Some(usual)) if fixture.is_resumed() => {
            bind(address).or_else(|_| bind(usual))?
        }
        (Some(address), None) if fixture.is_resumed() => bind(address).map_err(advised)?,
        (Some(address), _) | (_, Some(address)) => bind(address)?,
        (None, None) => anywhere(USUAL_PORT).or_else(|_| anywhere(0))?,
    };
    let (hosting, connection) =
        Hosting::open(launcher, fixture, premises.address, &premises.fingerprint())?;
    Ok(Box::new(connection.attended_by(Server::start(premises, Venue::Table(hosting), limits)?)))
}

impl Premises {
    pub fn at(address: SocketAddr, home: &Home) -> Result<Premises, Refusal> {
        let seed = home.host_key()?;
        let seed = seed[..]
            .try_into()
            .map_err(|_| Refusal::new("the file host-key in the Boardroom folder is damaged"))?;
        let bound = TcpListener::bind(address)
            .and_then(|it| Ok((it.local_addr()?, it.set_nonblocking(true)?, it)));
        let (address, (), listener) = bound.map_err(|it| {
            Refusal::from_io(it).within(format_args!("cannot listen on {address}"))
        })?;
        Ok(Premises { listener, address, key: Ed25519Keypair::from_seed(seed).into() })
    }

    /// Without `SHA256:`.
    pub fn fingerprint(&self) -> String {
        self.key.fingerprint(HashAlg::Sha256).to_string().replace("SHA256:", "")
    }
}

impl Server {
    pub fn start(premises: Premises, venue: Venue, limits: Limits) -> Result<Server, Refusal> {
        allow_many_files();
        let last_words = venue.last_words();
        let (venue, turnstile) = (Arc::new(venue), Arc::new(Turnstile::new(limits)));
        let start = || {
            let mut builder = tokio::runtime::Builder::new_multi_thread();
            let runtime = builder
                .worker_threads(crate::engine::cores().min(4))
                .thread_name(Keyboard::THREAD)
                .enable_all()
                .build()?;
            let listener =
                runtime.block_on(async { tokio::net::TcpListener::from_std(premises.listener) })?;
            runtime.spawn(accept_all(
                listener,
                config(premises.key),
                Arc::clone(&venue),
                Arc::clone(&turnstile),
            ));
            runtime.spawn(sweep(venue));
            io::Result::Ok(runtime)
        };
        Ok(Server { runtime: Some(start().map_err(Refusal::from_io)?), turnstile, last_words })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let since = Instant::now();
        self.turnstile.close(self.last_words);
        while !self.turnstile.is_empty() && since.elapsed() < LAST_CALL {
            std::thread::sleep(Duration::from_millis(5));
        }
        self.runtime.take().into_iter().for_each(|it| it.shutdown_timeout(LAST_CALL));
    }
}

/// Russh's defaults suit a file server: 1,024 channels with 2 MiB of window each, and ten silent minutes.
fn config(key: PrivateKey) -> Arc<Config> {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-Boardroom".into());
    config.methods =
        [MethodKind::None, MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    // A code is compared in constant time, and wrong ones are counted, so a delay would only slow the welcome.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 10;
    config.keys = vec![key];
    config.window_size = 64 << 10;
    config.maximum_packet_size = 16 << 10;
    config.channel_buffer_size = 4;
    config.event_buffer_size = 4;
    config.max_channels = 1;
    config.keepalive_interval = Some(Duration::from_secs(5));
    config.keepalive_max = 3;
    config.inactivity_timeout = Some(Duration::from_secs(30));
    config.nodelay = true;
    Arc::new(config)
}

/// The usual soft limit of 1,024 files is less than a club's connections.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(10_240)), maximum });
    }
}

async fn sweep(venue: Arc<Venue>) {
    loop {
        tokio::time::sleep(SWEEP_INTERVAL).await;
        let venue = Arc::clone(&venue);
        let _ = tokio::task::spawn_blocking(move || venue.sweep()).await;
    }
}

async fn accept_all(
    listener: tokio::net::TcpListener,
    config: Arc<Config>,
    venue: Arc<Venue>,
    turnstile: Arc<Turnstile>,
) {
    loop {
        let Ok((socket, peer)) = listener.accept().await else {
            // Most likely the process is out of files, and trying at once would not help.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        match turnstile.enter(peer.ip()) {
            Ok(place) => {
                drop(tokio::spawn(attend(socket, Arc::clone(&config), Arc::clone(&venue), place)));
            }
            // SSH allows a line of text before the server names itself.
            Err(refusal) => drop(
                socket.into_std().map(|mut it| it.write_all(format!("{refusal}\r\n").as_bytes())),
            ),
        }
    }
}

/// Dropping the session closes the socket, whatever the guest does or fails to do.
async fn attend(socket: TcpStream, config: Arc<Config>, venue: Arc<Venue>, place: Place) {
    let (place, _) = (Arc::new(place), socket.set_nodelay(true));
    let session = async {
        let handler = Handler::new(venue, Arc::clone(&place));
        russh::server::start_stream(config, socket, handler).await?.1.await
    };
    tokio::select! {
        _ = session => {}
        () = place.expiry() => {}
    }
    place.line.cut("The link was lost.");
}
