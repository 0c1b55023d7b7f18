//! Keys, from a password or from a stored secret. Every primitive is a library's.

use argon2::{Algorithm, Argon2, Params, Version};
use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use chacha20poly1305::{ChaCha20Poly1305, Nonce};
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use hkdf::Hkdf;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use x25519_dalek::{PublicKey, StaticSecret};
use zeroize::Zeroizing;

use crate::rules::{Refusal, refuse};

/// What a new password costs to try, which keeps play within its memory, and the most that a file
/// may ask for.
const COST: Cost = Cost { kibibytes: 46 << 10, passes: 3 };
const MAX_COST: Cost = Cost { kibibytes: 1 << 20, passes: 16 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cost {
    pub kibibytes: u32,
    pub passes: u32,
}

/// The public half of a key, and how to make the key again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    salt: [u8; 16],
    /// Absent if the key comes from a stored secret.
    pub(super) cost: Option<Cost>,
    exchange: [u8; 32],
    signing: [u8; 32],
}

/// Both secrets are wiped when it is dropped.
pub struct Key {
    exchange: StaticSecret,
    signing: SigningKey,
}

impl Lock {
    pub fn with_password(password: &str) -> Result<(Lock, Key), Refusal> {
        Lock::new(password.as_bytes(), Some(COST))
    }

    pub fn with_secret(secret: &[u8]) -> Result<(Lock, Key), Refusal> {
        Lock::new(secret, None)
    }

    fn new(secret: &[u8], cost: Option<Cost>) -> Result<(Lock, Key), Refusal> {
        let salt = rand::random();
        let key = Key::derive(secret, &salt, cost)?;
        let (exchange, signing) = key.public_halves();
        Ok((Lock { salt, cost, exchange, signing }, key))
    }

    pub fn has_password(&self) -> bool {
        self.cost.is_some()
    }

    pub(super) fn check_cost(&self) -> Result<(), Refusal> {
        if self
            .cost
            .is_some_and(|it| it.kibibytes > MAX_COST.kibibytes || it.passes > MAX_COST.passes)
        {
            refuse!(
                "its password hashing is past the limit of 1 GiB and {} passes",
                MAX_COST.passes
            );
        }
        Ok(())
    }

    /// The key, if this is the right password or secret.
    pub fn open(&self, secret: &[u8]) -> Result<Option<Key>, Refusal> {
        self.check_cost()?;
        let key = Key::derive(secret, &self.salt, self.cost)?;
        Ok((key.public_halves() == (self.exchange, self.signing)).then_some(key))
    }

    /// Encrypts for whoever has the key: a one-time public key, then the ciphertext.
    pub fn wrap(&self, message: &[u8]) -> Result<Vec<u8>, Refusal> {
        let once = StaticSecret::from(rand::random::<[u8; 32]>());
        let public = PublicKey::from(&once).to_bytes();
        let secret = expand(
            once.diffie_hellman(&self.exchange.into()).as_bytes(),
            &[public, self.exchange].concat(),
            "wrap",
        )?;
        Ok([&public[..], &encrypt(&secret, message, &[])?].concat())
    }

    pub fn has_signed(&self, message: &[u8], signature: &[u8]) -> bool {
        let parts =
            VerifyingKey::from_bytes(&self.signing).ok().zip(Signature::from_slice(signature).ok());
        parts.is_some_and(|(key, signature)| key.verify_strict(message, &signature).is_ok())
    }
}

impl Key {
    fn derive(secret: &[u8], salt: &[u8; 16], cost: Option<Cost>) -> Result<Key, Refusal> {
        let mut stretched = Zeroizing::new(digest(secret));
        if let Some(Cost { kibibytes, passes }) = cost {
            let failure =
                |error| Refusal::new(format_args!("the password cannot be hashed: {error}"));
            let params = Params::new(kibibytes, passes, 1, None).map_err(failure)?;
            let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
            argon2.hash_password_into(secret, salt, &mut *stretched).map_err(failure)?;
        }
        Ok(Key {
            exchange: StaticSecret::from(*expand(&*stretched, salt, "exchange")?),
            signing: SigningKey::from_bytes(&*expand(&*stretched, salt, "signing")?),
        })
    }

    fn public_halves(&self) -> ([u8; 32], [u8; 32]) {
        (PublicKey::from(&self.exchange).to_bytes(), self.signing.verifying_key().to_bytes())
    }

    /// The inverse of [`Lock::wrap`].
    pub fn unwrap(&self, wrapped: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
        let (&public, ciphertext) = wrapped.split_first_chunk::<32>()?;
        let shared = self.exchange.diffie_hellman(&public.into());
        let secret =
            expand(shared.as_bytes(), &[public, self.public_halves().0].concat(), "wrap").ok()?;
        decrypt(&secret, ciphertext, &[])
    }

    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.signing.sign(message).to_bytes().to_vec()
    }
}

pub fn digest(bytes: &[u8]) -> [u8; 32] {
    Sha256::digest(bytes).into()
}

fn expand(secret: &[u8], salt: &[u8], purpose: &str) -> Result<Zeroizing<[u8; 32]>, Refusal> {
    let mut key = Zeroizing::new([0; 32]);
    let info = format!("boardroom envelope 1 {purpose}");
    Hkdf::<Sha256>::new(Some(salt), secret)
        .expand(info.as_bytes(), &mut *key)
        .map_err(Refusal::new)?;
    Ok(key)
}

/// No key encrypts twice, so the nonce can be fixed.
pub fn encrypt(key: &[u8; 32], msg: &[u8], aad: &[u8]) -> Result<Vec<u8>, Refusal> {
    ChaCha20Poly1305::new(key.into())
        .encrypt(&Nonce::default(), Payload { msg, aad })
        .map_err(Refusal::new)
}

pub fn decrypt(key: &[u8; 32], msg: &[u8], aad: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    ChaCha20Poly1305::new(key.into())
        .decrypt(&Nonce::default(), Payload { msg, aad })
        .ok()
        .map(Zeroizing::new)
}
