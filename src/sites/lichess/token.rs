//! The token of an account, in a file that only its owner can read.

use std::io::{ErrorKind, Write};

use zeroize::Zeroizing;

use crate::rules::{Refusal, refuse};
use crate::sites::Site;
use crate::store::Home;
use crate::store::writing::scratch_file;

pub type Token = Zeroizing<String>;

/// A refusal does not quote the text, which may be a token with a slip in it.
pub fn checked(text: &str) -> Result<Token, Refusal> {
    let text = text.trim();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    if !(1..=4096).contains(&text.len()) || !text.bytes().all(is_plain) {
        refuse!("that is no token: one has only letters, digits and _");
    }
    Ok(text.to_owned().into())
}

/// The file also has the address that the token is for, so that no other is ever sent it.
pub fn keep(token: &Token, site: &Site, home: &Home) -> Result<(), Refusal> {
    let path = home.token_file()?;
    let folder = path.parent().unwrap_or(&path);
    let write = || {
        std::fs::create_dir_all(folder)?;
        let mut file = scratch_file(folder)?;
        writeln!(file, "{}\n{}", site.address, token.as_str())?;
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(|it| it.error)
    };
    write()
        .map_err(|it| Refusal::from_io(it).within(format_args!("cannot write {}", path.display())))
}

pub fn recall(site: &Site, home: &Home) -> Result<Option<Token>, Refusal> {
    let path = home.token_file()?;
    let text = match std::fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|it| Refusal::from_io(it).within(path.display()))?,
    };
    let text = Zeroizing::new(text);
    let own = text.split_once('\n').filter(|(address, _)| address.trim() == site.address);
    Ok(own.and_then(|(_, token)| checked(token).ok()))
}

/// Says whether there was one.
pub fn forget(home: &Home) -> Result<bool, Refusal> {
    let path = home.token_file()?;
    match std::fs::remove_file(&path) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(Refusal::from_io(error).within(path.display())),
    }
}
