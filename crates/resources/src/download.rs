//! One verified download.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use crate::checksum::Checksum;
use crate::{AtomicFile, Progress, Resource};

/// How long the server may stay silent. A slow but steady download has no limit.
const PATIENCE: Duration = Duration::from_secs(30);

/// Why a download left no file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Request(#[from] ureq::Error),
    #[error("{0}")]
    Refused(String),
    #[error("it broke off after {received} bytes: {cause}")]
    BrokeOff { received: u64, cause: io::Error },
    #[error("the server sent another file (it should have {0} bytes)")]
    WrongSize(u64),
    #[error("the server sent another file (its SHA-256 should be {0})")]
    WrongContent(String),
    #[error("cannot write to the cache ({0}); SAMESAY_CACHE names another folder")]
    Cache(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

/// What is known of a file before it arrives.
pub(crate) struct Expected<'a> {
    pub bytes: Option<u64>,
    pub sha256: Option<&'a str>,
}

/// Downloads `resource`. The file appears at `destination` only once its checksum is right.
pub(crate) fn download(resource: &Resource, destination: &Path, progress: &dyn Progress) -> Result<(), Failure> {
    let file = create(destination)?;
    let body = agent(resource.url).get(resource.url).call()?.into_body();
    receive(body, &Expected { bytes: Some(resource.bytes), sha256: Some(resource.sha256) }, file, progress)
}

/// Starts a file of the cache, with its folders.
pub(crate) fn create(destination: &Path) -> io::Result<AtomicFile> {
    if let Some(folder) = destination.parent() {
        fs::create_dir_all(folder)?;
    }
    AtomicFile::create(destination)
}

/// Copies `body` to `file`, and commits it if it is what was expected.
pub(crate) fn receive(
    body: ureq::Body,
    expected: &Expected,
    mut file: AtomicFile,
    progress: &dyn Progress,
) -> Result<(), Failure> {
    let mut body = body.into_reader();
    let mut checksum = Checksum::default();
    let mut buffer = vec![0; 1 << 16];
    let mut received = 0;
    while expected.bytes.is_none_or(|bytes| received <= bytes) {
        if progress.interrupted() {
            return Err(Failure::Interrupted);
        }
        let chunk = match body.read(&mut buffer) {
            Ok(0) => break,
            Ok(length) => &buffer[..length],
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            Err(cause) => return Err(Failure::BrokeOff { received, cause }),
        };
        file.write_all(chunk)?;
        checksum.write_all(chunk)?;
        received += chunk.len() as u64;
        progress.advance(chunk.len() as u64);
    }
    let checksum = checksum.finish();
    if let Some(sha256) = expected.sha256.filter(|&sha256| sha256 != checksum) {
        return Err(Failure::WrongContent(sha256.to_owned()));
    }
    if let Some(bytes) = expected.bytes.filter(|&bytes| bytes != received) {
        return Err(Failure::WrongSize(bytes));
    }
    Ok(file.commit()?)
}

pub(crate) fn agent(url: &str) -> ureq::Agent {
    // A proxy cannot reach this machine's own servers.
    let proxy = ureq::Proxy::try_from_env().filter(|_| !url.starts_with("http://127.0.0.1:"));
    ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .proxy(proxy)
        .user_agent(concat!("samesay/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_write(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .build()
        .new_agent()
}
