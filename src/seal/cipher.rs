//! Sealing a value for this Boardroom folder alone, as one line of text.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zeroize::Zeroizing;

use super::keys::{decrypt, encrypt, expand};
use crate::rules::Refusal;

const SALT_BYTES: usize = 32;
/// So that its length tells little of how many tries a blind game has had.
const PADDED_TO: usize = 1024;

#[derive(Clone)]
pub struct Cipher(Zeroizing<Vec<u8>>);

impl Cipher {
    pub fn new(secret: Zeroizing<Vec<u8>>) -> Cipher {
        Cipher(secret)
    }

    pub fn seal(&self, value: &impl Serialize) -> Result<String, Refusal> {
        let mut json = Zeroizing::new(serde_json::to_vec(value).map_err(Refusal::new)?);
        let length = json.len().next_multiple_of(PADDED_TO);
        json.resize(length, b' ');
        let salt: [u8; SALT_BYTES] = rand::random();
        let sealed = encrypt(&*expand(&self.0, &salt, "line")?, &json, &[])?;
        Ok(BASE64_STANDARD.encode([&salt[..], &sealed].concat()))
    }

    pub fn open<T: DeserializeOwned>(&self, text: &str) -> Result<T, Refusal> {
        let json = BASE64_STANDARD.decode(text.trim()).ok().and_then(|bytes| {
            let (salt, sealed) = bytes.split_at_checked(SALT_BYTES)?;
            decrypt(&*expand(&self.0, salt, "line").ok()?, sealed, &[])
        });
        let fault = "it is damaged, or was sealed with the key of another Boardroom folder";
        serde_json::from_slice(&json.ok_or(Refusal::new(fault))?).map_err(Refusal::new)
    }
}
