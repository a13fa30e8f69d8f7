//! One verified download, which goes on from where it broke off.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use ureq::http::{Method, StatusCode};

use super::Failure;
use super::request::{Response, follow_redirects, header, send};
use super::retry::Retries;
use crate::checksum::Checksum;
use crate::{AtomicFile, Progress, Resource, Store};

/// What is known of a file before it arrives.
#[derive(Default)]
pub(crate) struct Expected {
    pub bytes: Option<u64>,
    pub sha256: Option<String>,
}

/// Downloads `resource`. The file appears at `destination` only once its checksum is right.
pub(crate) fn download_resource(resource: &Resource, destination: &Path, store: &Store) -> Result<(), Failure> {
    let expected = Expected { bytes: Some(resource.bytes), sha256: Some(resource.sha256.to_owned()) };
    download(&expected, destination, store, |start| {
        follow_redirects(resource.url, |_| true, |url| send(Method::GET, url, start, None))
    })
}

/// Starts a file of the cache, with its folders.
pub(crate) fn create(destination: &Path) -> io::Result<AtomicFile> {
    if let Some(folder) = destination.parent() {
        fs::create_dir_all(folder)?;
    }
    AtomicFile::create(destination)
}

/// Saves a file at `destination` if it is what was expected. `get_from` asks for it from a given byte on.
pub(super) fn download(
    expected: &Expected,
    destination: &Path,
    store: &Store,
    get_from: impl Fn(u64) -> Result<Response, Failure>,
) -> Result<(), Failure> {
    let mut part = Part { expected, file: create(destination)?, checksum: Checksum::default(), received: 0 };
    let mut retries = Retries::new(store);
    loop {
        let start = part.received;
        let failure = match get_from(start).and_then(|response| part.extend(response, store.progress())) {
            Ok(()) => return part.commit(),
            Err(Failure::BrokeOff { .. }) if expected.bytes == Some(part.received) => return part.commit(),
            // The server was there a moment ago, so the network is worth waiting for.
            Err(Failure::Request(cause)) if start > 0 => Failure::BrokeOff { received: start, cause: cause.into_io() },
            Err(failure) => failure,
        };
        if part.received > start {
            retries = Retries::new(store);
        }
        retries.wait_after(failure)?;
    }
}

/// As much of a file as has arrived.
struct Part<'a> {
    expected: &'a Expected,
    file: AtomicFile,
    checksum: Checksum,
    received: u64,
}

impl Part<'_> {
    /// Adds what is new in the body of `response`.
    fn extend(&mut self, response: Response, progress: &dyn Progress) -> Result<(), Failure> {
        let repeated = self.repeated_bytes(&response)?;
        let marks_its_end =
            response.body().content_length().is_some() || response.headers().contains_key("transfer-encoding");
        if !marks_its_end && self.expected.bytes.is_none() && self.expected.sha256.is_none() {
            return Err(Failure::Refused("the server gave no way to tell a whole file from a part".into()));
        }
        let mut body = response.into_body().into_reader();
        io::copy(&mut body.by_ref().take(repeated), &mut io::sink()).map_err(|cause| self.broke_off(cause))?;
        let mut buffer = vec![0; 1 << 16];
        while self.expected.bytes.is_none_or(|bytes| self.received <= bytes) {
            if progress.interrupted() {
                return Err(Failure::Interrupted);
            }
            let chunk = match body.read(&mut buffer) {
                Ok(0) => break,
                Ok(length) => &buffer[..length],
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(self.broke_off(cause)),
            };
            self.file.write_all(chunk)?;
            self.checksum.update(chunk);
            self.received += chunk.len() as u64;
            progress.advance(chunk.len() as u64);
        }
        Ok(())
    }

    /// How many bytes at the start of `response` are here already. A server may ignore `Range` and send them all.
    fn repeated_bytes(&self, response: &Response) -> Result<u64, Failure> {
        let range = header(response.headers(), "content-range").unwrap_or_default();
        match response.status() {
            StatusCode::OK => Ok(self.received),
            StatusCode::PARTIAL_CONTENT if range.starts_with(&format!("bytes {}-", self.received)) => Ok(0),
            StatusCode::PARTIAL_CONTENT => Err(Failure::Refused("the server sent another part of the file".into())),
            status => Err(Failure::Refused(format!("the server answered {status}"))),
        }
    }

    fn broke_off(&self, cause: io::Error) -> Failure {
        Failure::BrokeOff { received: self.received, cause }
    }

    fn commit(self) -> Result<(), Failure> {
        let checksum = self.checksum.finish();
        if let Some(sha256) = self.expected.sha256.as_ref().filter(|&sha256| *sha256 != checksum) {
            return Err(Failure::WrongContent(sha256.clone()));
        }
        if let Some(bytes) = self.expected.bytes.filter(|&bytes| bytes != self.received) {
            return Err(Failure::WrongSize(bytes));
        }
        Ok(self.file.commit()?)
    }
}
