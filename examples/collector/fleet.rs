//! The collector's directory: `master.key`, and `devices` with each device's replay window.
//!
//! Every change rewrites `devices`. A fleet that outgrows that needs a database, with one
//! transaction for each batch.

use crate::key_file;
use crate::output::NewFile;
use crate::replay::ReplayWindow;
use aead::Generate;
use anyhow::{Context, Result, ensure};
use gimli_lwc::digest::Update;
use gimli_lwc::hydrogen::{Hash, Key, derive_key};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const MASTER_KEY: &str = "master.key";
const DEVICES: &str = "devices";
/// An id, a key number, and the two fields of a window.
const RECORD: usize = 4 + 8 + 8 + 16;
const MAC: usize = 16;

pub struct Device {
    /// It is random, so no key is issued twice: not for the same id, nor after `devices` has been
    /// lost or put back from a copy.
    key_number: u64,
    pub window: ReplayWindow,
}

/// Other processes wait while this exists, so that no two accept the same frame.
pub struct Fleet {
    directory: PathBuf,
    master: Key,
    pub devices: BTreeMap<u32, Device>,
    _lock: File,
}

impl Fleet {
    /// Makes the directory, with a new master key and no devices.
    pub fn create(directory: &Path) -> Result<()> {
        fs::create_dir(directory)?;
        let mut output = NewFile::create(&directory.join(MASTER_KEY))?;
        writeln!(output.file, "{}", hex::encode(Key::try_generate()?))?;
        output.finish()?;
        Self::lock(directory)?.save()?;
        sync_directory(&directory.join(".."))
    }

    pub fn open(directory: &Path) -> Result<Self> {
        let (mut fleet, path) = (Self::lock(directory)?, directory.join(DEVICES));
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        fleet.devices = fleet.parse(&bytes).with_context(|| {
            format!("{} is damaged, or belongs to another master key", path.display())
        })?;
        Ok(fleet)
    }

    fn lock(directory: &Path) -> Result<Self> {
        let path = directory.join(MASTER_KEY);
        let cannot_read = || format!("cannot read {}", path.display());
        let file = File::open(&path).with_context(cannot_read)?;
        file.lock().with_context(|| format!("cannot lock {}", path.display()))?;
        let master = key_file::read(&file).with_context(cannot_read)?.into();
        Ok(Self { directory: directory.into(), master, devices: BTreeMap::new(), _lock: file })
    }

    /// Returns the new device's key.
    pub fn add(&mut self, id: u32) -> Result<Key> {
        ensure!(
            !self.devices.contains_key(&id),
            "device {id} exists; retire it to replace its key"
        );
        let device = Device { key_number: u64::try_generate()?, window: ReplayWindow::default() };
        let key = self.key(&device);
        self.devices.insert(id, device);
        Ok(key)
    }

    pub fn key(&self, device: &Device) -> Key {
        let mut key = Key::default();
        derive_key(&self.master, b"sensors_", device.key_number, &mut key).expect("32 bytes");
        key
    }

    /// Waits until the devices are on disk. A crash leaves either the old file or the new one.
    pub fn save(&self) -> Result<()> {
        let mut bytes = Vec::new();
        for (id, Device { key_number, window }) in &self.devices {
            bytes.extend(id.to_le_bytes());
            bytes.extend(key_number.to_le_bytes());
            bytes.extend(window.newest.to_le_bytes());
            bytes.extend(window.seen.to_le_bytes());
        }
        let mut mac = [0; MAC];
        self.mac(&bytes).finalize(&mut mac)?;
        bytes.extend(mac);

        let [new, path] = ["devices.new", DEVICES].map(|name| self.directory.join(name));
        let replace = || {
            let mut file = File::create(&new)?;
            file.write_all(&bytes)?;
            file.sync_all()?;
            fs::rename(&new, &path)?;
            file.sync_all()?;
            sync_directory(&self.directory)
        };
        replace().with_context(|| format!("cannot write {}", path.display()))
    }

    fn parse(&self, bytes: &[u8]) -> Option<BTreeMap<u32, Device>> {
        let (records, mac) = bytes.split_last_chunk::<MAC>()?;
        self.mac(records).verify(mac).ok()?;
        let device = |record: &[u8]| {
            let (id, rest) = record.split_first_chunk()?;
            let (key_number, rest) = rest.split_first_chunk()?;
            let (newest, seen) = rest.split_first_chunk()?;
            let seen = u128::from_le_bytes(*seen.first_chunk()?);
            let window = ReplayWindow { newest: u64::from_le_bytes(*newest), seen };
            let key_number = u64::from_le_bytes(*key_number);
            Some((u32::from_le_bytes(*id), Device { key_number, window }))
        };
        records.chunks(RECORD).map(device).collect()
    }

    fn mac(&self, records: &[u8]) -> Hash {
        Hash::new_keyed(&self.master, b"devices_").chain(records)
    }
}

/// Unix stores a file's name apart from the file.
fn sync_directory(path: &Path) -> Result<()> {
    if cfg!(unix) {
        File::open(path)?.sync_all()?;
    }
    Ok(())
}
