//! Converted tables, kept in the cache: one for each source file, replaced when that file changes.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use memmap2::Mmap;
use samesay_resources::{AtomicFile, Store, sha256};

use crate::Error;
use crate::error::Fault;
use crate::table::{VectorTable, VectorTableWriter};

/// Raised whenever the table's layout, or the reading of any format, changes.
const VERSION: u32 = 2;

/// Fills a table from a file, and returns the checksum of what it read.
pub(crate) type Convert = fn(&Path, &mut VectorTableWriter) -> Result<String, Fault>;

/// The table of `source`: from the cache, else converted into it, else converted in memory.
pub(crate) fn table(source: &Path, convert: Convert, store: &Store) -> Result<VectorTable, Error> {
    let open = || {
        let folder = store.cache_dir().join("vectors");
        let entry = folder.join(sha256(fs::canonicalize(source)?.as_os_str().as_encoded_bytes()));
        let metadata = fs::metadata(source)?;
        let stamp = stamp(&metadata)?;
        if let Some(table) = map(&entry, &stamp) {
            return Ok(table);
        }
        outwait_clock(metadata.modified()?);
        store.progress().start(&format!("read {}", source.display()), None);
        let table = match save(source, convert, &stamp, &folder, &entry).map(|()| map(&entry, &stamp)) {
            Ok(Some(table)) => Ok(table),
            Ok(None) => in_memory(source, convert, &stamp),
            Err(Fault::Write(cause)) => {
                let advice = "so the vectors are read anew on each run; SAMESAY_CACHE names another folder";
                store.progress().note(&format!("cannot write to {} ({cause}), {advice}", folder.display()));
                in_memory(source, convert, &stamp)
            }
            Err(fault) => Err(fault),
        };
        store.progress().finish();
        table
    };
    open().map_err(|fault| fault.of(source))
}

fn save(source: &Path, convert: Convert, stamp: &str, folder: &Path, entry: &Path) -> Result<(), Fault> {
    let mut file = fs::create_dir_all(folder).and_then(|()| AtomicFile::create(entry)).map_err(Fault::Write)?;
    write(source, convert, stamp, &mut file)?;
    file.commit().map_err(Fault::Write)
}

fn in_memory(source: &Path, convert: Convert, stamp: &str) -> Result<VectorTable, Fault> {
    let mut bytes = Vec::new();
    write(source, convert, stamp, &mut bytes)?;
    VectorTable::new(Box::new(bytes), stamp).ok_or_else(|| Fault::format("its parts do not fit together"))
}

fn write(source: &Path, convert: Convert, before: &str, sink: &mut dyn Write) -> Result<(), Fault> {
    let mut writer = VectorTableWriter::new(sink);
    let checksum = convert(source, &mut writer)?;
    if stamp(&fs::metadata(source)?)? != before {
        return Err(io::Error::other("it changed while it was being read; try again").into());
    }
    writer.finish(before, checksum)
}

fn map(entry: &Path, stamp: &str) -> Option<VectorTable> {
    let file = File::open(entry).ok()?;
    // SAFETY: an entry is only ever replaced by a rename, never changed in place. Mapping it is
    // what lets gigabytes of vectors open without being read.
    #[allow(unsafe_code)]
    let bytes = unsafe { Mmap::map(&file) }.ok()?;
    VectorTable::new(Box::new(bytes), stamp)
}

/// What changes whenever the file does.
fn stamp(metadata: &Metadata) -> io::Result<String> {
    // Unlike the time of modification, these cannot be set back by `cp -p` or an archiver.
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = metadata.created().ok();
    Ok(format!("{VERSION} {} {:?} {identity:?}", metadata.len(), metadata.modified()?))
}

/// Waits out the tick of the file system's clock in which a file was written, since a second
/// write within that tick would leave the stamp as it is.
fn outwait_clock(modified: SystemTime) {
    let whole_seconds = modified.duration_since(UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() == 0);
    let tick = Duration::from_millis(if whole_seconds { 2000 } else { 20 });
    if let Ok(age) = modified.elapsed() {
        thread::sleep(tick.saturating_sub(age));
    }
}
