//! Lab mode's logs: anyone at the computer can put one in, and only the experimenter's passphrase gets it out.
//!
//! Argon2id turns the passphrase into an X25519 key. Only the public half is stored, and each log is a
//! libsodium-style sealed box. This is done in Rust because `crypto.subtle` is missing on plain http.

use std::collections::BTreeSet;

use affectarium_study::controller::{Handover, Run, Stored};
use affectarium_study::log::{Log, Status};
use argon2::{Algorithm, Argon2, Params, Version};
use crypto_box::aead::rand_core::{self, CryptoRng, RngCore};
use crypto_box::{PublicKey, SecretKey};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

use super::database::under;
use super::page::{fill_random, random_bytes};
use super::place::site;
use super::storage::{Storage, StorageError};

/// What stays on the computer of the passphrase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    salt: [u8; 16],
    public: [u8; 32],
}

/// A log that has been put away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sealed {
    /// The log's file name.
    pub name: String,
    /// Whether the run was finished.
    pub complete: bool,
    /// Whether a server had acknowledged it.
    pub delivered: bool,
    /// Whether the experimenter has downloaded it.
    pub exported: bool,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

/// Opens sealed logs: those of each lock that one passphrase fits.
#[derive(Clone)]
pub struct Key(Vec<SecretKey>);

impl Key {
    /// `None` if the passphrase fits none of the `locks`.
    pub fn to(locks: &[Lock], passphrase: &str) -> Option<Self> {
        let fitting = |lock: &Lock| {
            Some(Self::derive(passphrase, &lock.salt))
                .filter(|secret| secret.public_key().to_bytes() == lock.public)
        };
        Some(Self(locks.iter().filter_map(fitting).collect())).filter(|key| !key.0.is_empty())
    }

    fn derive(passphrase: &str, salt: &[u8]) -> SecretKey {
        let mut secret = [0; 32];
        // Spelt out, because logs that are already sealed depend on them.
        let params = Params::new(19 * 1024, 2, 1, None).expect("these parameters are valid");
        let argon = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
        argon.hash_password_into(passphrase.as_bytes(), salt, &mut secret).expect("the salt is long enough");
        SecretKey::from(secret)
    }

    /// The log's JSON; `None` if it was sealed under another passphrase, or is damaged.
    pub fn open(&self, sealed: &Sealed) -> Option<Vec<u8>> {
        self.0.iter().find_map(|secret| secret.unseal(&sealed.bytes).ok())
    }
}

impl Lock {
    /// A lock that `passphrase` opens.
    pub fn new(passphrase: &str) -> Self {
        let salt = random_bytes();
        Self { salt, public: Key::derive(passphrase, &salt).public_key().to_bytes() }
    }

    /// Seals a log.
    pub fn seal(&self, log: &Log, delivered: bool) -> Sealed {
        let bytes = PublicKey::from(self.public).seal(&mut BrowserRandom, log.to_json().as_bytes());
        let (name, complete) = (log.file_name(), log.status == Status::Complete);
        Sealed {
            name,
            complete,
            delivered,
            exported: false,
            bytes: bytes.expect("a log is not too long to seal"),
        }
    }
}

fn to_js(value: &impl Serialize) -> Result<JsValue, StorageError> {
    serde_wasm_bindgen::to_value(value).map_err(|error| StorageError::Unavailable(error.to_string()))
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, StorageError> {
    serde_wasm_bindgen::from_value(value).map_err(|error| StorageError::Unavailable(error.to_string()))
}

fn place(sealed: &Sealed) -> String {
    format!("{}|{}", site(), sealed.name)
}

impl Storage {
    /// This site's lock on this computer, if lab mode has been set up.
    pub async fn lock(&self) -> Result<Option<Lock>, StorageError> {
        Some(self.batch().await?.get("locks", &site()).await?)
            .filter(JsValue::is_object)
            .map(from_js)
            .transpose()
    }

    /// That lock, and those that the first release made for each JATOS run.
    pub async fn locks(&self) -> Result<Vec<Lock>, StorageError> {
        let earlier = self.batch().await?.all("locks", under(&site())).await?;
        earlier.into_iter().map(from_js).chain(self.lock().await.transpose()).collect()
    }

    /// Sets lab mode up. A lock that is already there stays, or its logs could never be opened.
    pub(crate) async fn set_lock(&self, lock: &Lock) -> Result<(), StorageError> {
        let it = self.batch().await?;
        if it.get("locks", &site()).await?.is_undefined() {
            it.put("locks", &site(), to_js(lock)?)?;
        }
        Ok(it.commit().await?)
    }

    /// This site's sealed logs.
    pub async fn sealed(&self) -> Result<Vec<Sealed>, StorageError> {
        self.batch().await?.all("sealed", under(&site())).await?.into_iter().map(from_js).collect()
    }

    /// Every run of this site that could be resumed, without its chunks.
    pub(crate) async fn open_runs(&self) -> Result<Vec<Stored>, StorageError> {
        let (it, mut runs) = (self.batch().await?, Vec::new());
        let (ids, mut seen) = (it.all("open", under(&site())).await?, BTreeSet::new());
        for id in ids.iter().filter_map(|id| id.as_string()).filter(|id| seen.insert(id.clone())) {
            runs.extend(it.run(&id).await?);
        }
        Ok(runs)
    }

    /// Swaps a run for its sealed log, in one step.
    pub(crate) async fn put_away(&self, lock: &Lock, run: &Run) -> Result<(), StorageError> {
        let sealed = lock.seal(run.log(), run.handover() == Some(Handover::Delivered));
        let it = self.batch().await?;
        it.put("sealed", &place(&sealed), to_js(&sealed)?)?;
        it.remove_run(&run.log().id).await?;
        Ok(it.commit().await?)
    }

    pub(crate) async fn mark_exported(&self, logs: &[Sealed]) -> Result<(), StorageError> {
        let it = self.batch().await?;
        for sealed in logs {
            it.put("sealed", &place(sealed), to_js(&Sealed { exported: true, ..sealed.clone() })?)?;
        }
        Ok(it.commit().await?)
    }

    pub(crate) async fn remove_sealed(&self, logs: &[Sealed]) -> Result<(), StorageError> {
        let it = self.batch().await?;
        for sealed in logs {
            it.delete("sealed", place(sealed).into())?;
        }
        Ok(it.commit().await?)
    }
}

struct BrowserRandom;

impl CryptoRng for BrowserRandom {}

impl RngCore for BrowserRandom {
    fn next_u32(&mut self) -> u32 {
        u32::from_le_bytes(random_bytes())
    }

    fn next_u64(&mut self) -> u64 {
        u64::from_le_bytes(random_bytes())
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        fill_random(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core::Error> {
        fill_random(bytes);
        Ok(())
    }
}
