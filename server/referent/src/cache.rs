//! The reader's results on disk, so that a long text is read only once.
//!
//! An entry is named and encrypted by a hash of its window's text. So only somebody who has that text can find or open
//! it, and an entry that is damaged or half written just fails to open. That is why no lock is needed.

use std::{
    fs::{self, DirBuilder, File},
    io::{self, Read as _},
    path::{Path, PathBuf},
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::SystemTime,
};

use chacha20poly1305::{ChaCha20Poly1305, KeyInit, aead::Aead};
use referent_resolver::{Analysis, Cores, Read, Reader, Reading, Window};

use crate::project::Config;

/// Some ten long novels. Past it, the entries that were used longest ago are deleted.
const LIMIT: u64 = 512 << 20;
/// The limit is checked at the first store, and then after so many more.
const CHECK_EVERY: usize = 2000;
/// Far more than any entry takes.
const ENTRY_LIMIT: u64 = 4 << 20;
/// A text of fewer windows is read in a moment anyway.
const WORTH_KEEPING: usize = 12;
const NONCE: usize = 12;

static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| Some(dirs::cache_dir()?.join("referent").join("readings")));

/// A reader that looks in the cache first. A cache that cannot be used only makes it slower.
pub struct Cached<'a> {
    reader: &'a dyn Read,
    folder: Option<&'a Path>,
    stores: bool,
}

impl<'a> Cached<'a> {
    /// For a text with these settings.
    pub fn new(reader: &'a dyn Read, config: &Config, analysis: &Analysis) -> Self {
        let is_used = config.cache != Some(false) && analysis.progress().1 >= WORTH_KEEPING;
        Self { reader, folder: FOLDER.as_deref().filter(|_| is_used), stores: true }
    }

    /// For text that is being typed, and will be different in a moment.
    pub fn fleeting(self, is_fleeting: bool) -> Self {
        Self { stores: !is_fleeting, ..self }
    }
}

impl Read for Cached<'_> {
    fn read(&self, window: &Window, cores: Cores) -> Reading {
        let Some(entry) = self.folder.map(|folder| Entry::new(folder, window)) else {
            return self.reader.read(window, cores);
        };
        entry.load().unwrap_or_else(|| {
            let reading = self.reader.read(window, cores);
            _ = self.stores.then(|| entry.store(&reading));
            reading
        })
    }
}

struct Entry<'a> {
    folder: &'a Path,
    name: String,
    key: [u8; 32],
}

impl<'a> Entry<'a> {
    fn new(folder: &'a Path, window: &Window) -> Self {
        let identity = postcard::to_stdvec(&(Reader::VERSION, window)).expect("a window is plain data");
        let key = blake3::derive_key("Referent: the key of a stored reading", &identity);
        Self { folder, name: blake3::hash(&key).to_hex().to_string(), key }
    }

    fn cipher(&self) -> ChaCha20Poly1305 {
        ChaCha20Poly1305::new(&self.key.into())
    }

    fn load(&self) -> Option<Reading> {
        let (file, mut bytes) =
            (File::options().read(true).write(true).open(self.folder.join(&self.name)).ok()?, Vec::new());
        (&file).take(ENTRY_LIMIT).read_to_end(&mut bytes).ok()?;
        _ = file.set_modified(SystemTime::now());
        let (nonce, sealed) = bytes.split_first_chunk::<NONCE>()?;
        postcard::from_bytes(&self.cipher().decrypt(nonce.into(), sealed).ok()?).ok()
    }

    fn store(&self, reading: &Reading) -> Option<()> {
        static STORED: AtomicUsize = AtomicUsize::new(0);
        let plain = postcard::to_stdvec(reading).ok()?;
        let nonce = *blake3::keyed_hash(&self.key, &plain).as_bytes().first_chunk::<NONCE>()?;
        let sealed = self.cipher().encrypt(&nonce.into(), &*plain).ok()?;
        make_private(self.folder).ok()?;
        fs::write(self.folder.join(&self.name), [&nonce, &*sealed].concat()).ok()?;
        STORED.fetch_add(1, Relaxed).is_multiple_of(CHECK_EVERY).then(|| prune(self.folder, LIMIT).ok())?
    }
}

/// On Windows, the user's cache folder is private already.
fn make_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn prune(folder: &Path, limit: u64) -> io::Result<()> {
    let described = |entry: fs::DirEntry| {
        let metadata =
            entry.metadata().ok().filter(|_| blake3::Hash::from_hex(entry.file_name().as_encoded_bytes()).is_ok())?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut entries: Vec<_> = folder.read_dir()?.flatten().filter_map(described).collect();
    entries.sort();
    let mut kept = 0;
    for (_, size, path) in entries.into_iter().rev() {
        kept += size;
        if kept > limit {
            _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use referent_prose::Format;

    use super::*;

    #[derive(Default)]
    struct Counting(AtomicUsize);

    impl Read for Counting {
        fn read(&self, window: &Window, cores: Cores) -> Reading {
            self.0.fetch_add(1, Relaxed);
            Reader.read(window, cores)
        }
    }

    /// How many windows had to be read, and the answers.
    fn read_with(folder: &Path) -> (usize, Vec<(String, u32)>) {
        let mut analysis =
            Analysis::new("Ottoline said that she was late.\n\n王太太说她来晚了。", Format::Plain, Default::default());
        let reader = Counting::default();
        analysis.settle(&Cached { reader: &reader, folder: Some(folder), stores: true }, 1);
        let answers =
            analysis.mentions().filter_map(|one| Some((one.entity().name(), one.resolution()?.confidence.to_bits())));
        (reader.0.into_inner(), answers.collect())
    }

    fn entries(folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    #[test]
    fn a_window_is_read_once_unless_its_entry_is_damaged() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("readings");
        let (count, answers) = read_with(&folder);
        assert_eq!((count, answers.len()), (2, 2));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.metadata().unwrap()) & 0o077, 0);

        let damages: [fn(&mut Vec<u8>); 3] =
            [Vec::clear, |bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[40] ^= 1];
        for damage in damages {
            assert_eq!(read_with(&folder), (0, answers.clone()));
            let mut bytes = fs::read(&entries(&folder)[0]).unwrap();
            damage(&mut bytes);
            fs::write(&entries(&folder)[0], bytes).unwrap();
            assert_eq!(read_with(&folder), (1, answers.clone()));
        }
        assert_eq!(read_with(&entries(&folder)[0]), (2, answers), "a file where the folder should be");
    }

    #[test]
    fn the_oldest_entries_go_first_and_nothing_else_does() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["notes.txt".into(), "a".repeat(64), "c".repeat(64), "b".repeat(64)];
        for (name, age) in names.iter().zip([4, 3, 2, 1]) {
            fs::write(folder.path().join(name), [0; 100]).unwrap();
            let file = File::options().write(true).open(folder.path().join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(60 * age)).unwrap();
        }
        prune(folder.path(), 250).unwrap();
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [true, false, true, true]);
    }
}
