//! Who is let in, by the user name and the key that they come with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use russh::keys::PublicKey;

use crate::rules::{Refusal, refuse};
use crate::session::{Club, Hosting, Identity, is_private_code};

pub enum Venue {
    Table(Hosting),
    Club(Arc<Club>, Door),
}

pub enum Door {
    Code,
    /// A file of public keys. It is read for each guest, so a change needs no restart.
    Keys(PathBuf),
    Open,
}

#[derive(Clone, Copy)]
pub enum Credential<'c> {
    /// A client first asks whether it needs any.
    None,
    Key(&'c PublicKey),
    /// It has been asked for a key, and has none.
    Keyless,
}

pub enum Verdict {
    Admit(Pass),
    AskForKey { accepts_keyless: bool },
    WrongCode,
}

pub enum Pass {
    Table { code: String },
    Club { identity: Identity, rejoin: Option<String>, nickname: Option<String> },
}

impl Venue {
    pub(super) fn judge(&self, user: &str, credential: Credential) -> Verdict {
        let (club, door) = match self {
            Venue::Table(hosting) if hosting.knows(user) => {
                return Verdict::Admit(Pass::Table { code: user.to_owned() });
            }
            Venue::Table(_) => return Verdict::WrongCode,
            Venue::Club(club, door) => (club, door),
        };
        let by_code = |code: String, nickname| {
            Verdict::Admit(Pass::Club {
                identity: Identity::of_code(&code),
                rejoin: Some(code),
                nickname,
            })
        };
        let nickname = (!matches!(door, Door::Code)).then(|| user.to_owned());
        match (door, credential) {
            (Door::Code | Door::Open, _) if club.has_issued(user) => by_code(user.to_owned(), None),
            _ if is_private_code(user) => Verdict::WrongCode,
            (Door::Code, _) if Identity::of_code(user) != Identity::of_code(&club.code) => {
                Verdict::WrongCode
            }
            (Door::Keys(path), Credential::Key(key)) if !is_listed(key, path) => {
                Verdict::AskForKey { accepts_keyless: false }
            }
            (_, Credential::Key(key)) => {
                let identity = Identity::of_key(key.fingerprint(Default::default()).as_bytes());
                Verdict::Admit(Pass::Club { identity, rejoin: None, nickname })
            }
            (Door::Keys(_), _) => Verdict::AskForKey { accepts_keyless: false },
            (_, Credential::None) => Verdict::AskForKey { accepts_keyless: true },
            (_, Credential::Keyless) => by_code(club.new_private_code(), nickname),
        }
    }

    pub(super) fn sweep(&self) {
        match self {
            Venue::Table(hosting) => hosting.sweep(),
            Venue::Club(club, _) => club.sweep(),
        }
    }

    pub(super) fn last_words(&self) -> &'static str {
        match self {
            Venue::Table(_) => {
                "The host has closed the table. A game that is not over goes on once they are back."
            }
            Venue::Club(..) => "The club has closed for now. Every game is saved.",
        }
    }
}

impl Door {
    /// Refuses a file that would let nobody in, or not everyone who is meant.
    pub fn for_keys_in(path: &Path) -> Result<Door, Refusal> {
        let check = || {
            let keys = keys_in(path)?.into_iter().collect::<Result<Vec<_>, _>>()?;
            if keys.is_empty() {
                refuse!("it has no key");
            }
            Ok(Door::Keys(path.to_owned()))
        };
        check().map_err(|fault: Refusal| fault.within(path.display()))
    }
}

fn is_listed(key: &PublicKey, path: &Path) -> bool {
    keys_in(path).into_iter().flatten().flatten().any(|listed| listed.key_data() == key.key_data())
}

/// In the form of `authorized_keys`. An option would be a restriction that is not kept, so it is refused.
fn keys_in(path: &Path) -> Result<Vec<Result<PublicKey, Refusal>>, Refusal> {
    let bytes = std::fs::read(path).map_err(Refusal::from_io)?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let read = |(index, line): (usize, &str)| {
        let words = Vec::from_iter(line.split_whitespace()).join(" ");
        let fault = format!(
            "line {} is not a public key alone, like the line in id_ed25519.pub",
            index + 1
        );
        PublicKey::from_openssh(&words).map_err(|_| Refusal::new(fault))
    };
    let has_key =
        |(_, line): &(usize, &str)| !line.trim().is_empty() && !line.trim().starts_with('#');
    Ok(text.lines().enumerate().filter(has_key).map(read).collect())
}
