//! How many may be connected, and the count of those who are.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use crate::rules::{Refusal, refuse};
use crate::session::{Line, locked};

const MAX_WRONG_CODES: usize = 10;
const WRONG_CODES_COUNT_FOR: Duration = Duration::from_mins(1);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub connections: usize,
    pub per_address: usize,
    /// Those that have not been let in yet, and how long each may take.
    pub pending: usize,
    pub login_time: Duration,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            connections: 2000,
            per_address: 32,
            pending: 64,
            login_time: Duration::from_secs(10),
        }
    }
}

pub struct Turnstile {
    limits: Limits,
    count: Mutex<Count>,
}

#[derive(Default)]
struct Count {
    places: HashMap<u64, Entry>,
    last_number: u64,
    wrong_codes: Vec<(IpAddr, Instant)>,
    is_closed: bool,
}

struct Entry {
    source: IpAddr,
    line: Line,
    is_let_in: bool,
}

/// One connection's share of the limits, which it has until this is dropped.
pub struct Place {
    turnstile: Arc<Turnstile>,
    number: u64,
    source: IpAddr,
    pub line: Line,
    dismissal: Notify,
}

impl Turnstile {
    pub fn new(limits: Limits) -> Turnstile {
        Turnstile { limits, count: Mutex::default() }
    }

    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Result<Place, Refusal> {
        let (source, mut count) = (source_of(address), locked(&self.count));
        let how_many = |is_counted: &dyn Fn(&Entry) -> bool| {
            count.places.values().filter(|it| is_counted(it)).count()
        };
        if count.is_closed || count.places.len() >= self.limits.connections {
            refuse!("The server is full.");
        }
        if how_many(&|it| it.source == source) >= self.limits.per_address {
            refuse!("There are too many connections from your address.");
        }
        if how_many(&|it| !it.is_let_in) >= self.limits.pending {
            refuse!("Too many are connecting at once.");
        }
        if count.is_guessing(source) {
            refuse!("There have been too many wrong codes from your address; wait a minute.");
        }
        count.last_number += 1;
        let (number, line) = (count.last_number, Line::default());
        count.places.insert(number, Entry { source, line: line.clone(), is_let_in: false });
        Ok(Place { turnstile: Arc::clone(self), number, source, line, dismissal: Notify::new() })
    }

    pub fn close(&self, reason: &str) {
        let mut count = locked(&self.count);
        count.is_closed = true;
        count.places.values().for_each(|it| it.line.cut(reason));
    }

    pub fn is_empty(&self) -> bool {
        locked(&self.count).places.values().all(|it| !it.is_let_in)
    }
}

impl Count {
    fn is_guessing(&mut self, source: IpAddr) -> bool {
        self.wrong_codes.retain(|(_, time)| time.elapsed() < WRONG_CODES_COUNT_FOR);
        self.wrong_codes.iter().filter(|it| it.0 == source).count() >= MAX_WRONG_CODES
    }
}

/// Whoever has one IPv6 address has all that share its first 64 bits.
fn source_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Place {
    pub fn is_guessing(&self) -> bool {
        locked(&self.turnstile.count).is_guessing(self.source)
    }

    pub fn note_wrong_code(&self) {
        locked(&self.turnstile.count).wrong_codes.push((self.source, Instant::now()));
    }

    pub fn let_in(&self) {
        locked(&self.turnstile.count)
            .places
            .entry(self.number)
            .and_modify(|it| it.is_let_in = true);
    }

    /// Has the connection dropped at once.
    pub fn dismiss(&self) {
        self.dismissal.notify_one();
    }

    /// Returns once the connection is to be dropped.
    pub async fn expiry(&self) {
        let is_in_time =
            tokio::time::timeout(self.turnstile.limits.login_time, self.dismissal.notified())
                .await
                .is_ok();
        if !is_in_time && locked(&self.turnstile.count).places[&self.number].is_let_in {
            self.dismissal.notified().await;
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        locked(&self.turnstile.count).places.remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_refuses_and_a_place_is_given_back() {
        let limits = Limits { connections: 4, per_address: 2, pending: 3, ..Limits::default() };
        let turnstile = Arc::new(Turnstile::new(limits));
        let enter = |address: &str| turnstile.enter(address.parse().unwrap());
        let refusal = |address| enter(address).err().unwrap().to_string();
        let mut places = Vec::from(["fd00::1", "fd00::2", "10.0.0.1"].map(|it| enter(it).unwrap()));
        assert!(refusal("fd00::3").contains("your address"));
        assert!(refusal("10.0.0.2").contains("at once"));
        places.iter().for_each(Place::let_in);
        places.push(enter("10.0.0.2").unwrap());
        assert!(refusal("10.0.0.3").contains("full"));
        (0..MAX_WRONG_CODES).for_each(|_| places[3].note_wrong_code());
        places.clear();
        assert!(refusal("::ffff:10.0.0.2").contains("wrong codes"));
        assert!(enter("fd00::3").is_ok());
    }
}
