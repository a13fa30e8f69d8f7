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
    #[error("it broke off after {received} of {expected} bytes: {cause}")]
    BrokeOff { received: u64, expected: u64, cause: io::Error },
    #[error("the server sent another file (its SHA-256 should be {0})")]
    WrongContent(&'static str),
    #[error("cannot write to the cache ({0}); SAMESAY_CACHE names another folder")]
    Cache(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

/// Downloads `resource`. The file appears at `destination` only once its checksum is right.
pub(crate) fn download(resource: &Resource, destination: &Path, progress: &dyn Progress) -> Result<(), Failure> {
    if let Some(folder) = destination.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = AtomicFile::create(destination)?;
    let mut body = agent(resource.url).get(resource.url).call()?.into_body().into_reader();
    let mut checksum = Checksum::default();
    let mut buffer = vec![0; 1 << 16];
    let (mut received, expected) = (0, resource.bytes);
    while received <= expected {
        if progress.interrupted() {
            return Err(Failure::Interrupted);
        }
        let chunk = match body.read(&mut buffer) {
            Ok(0) => break,
            Ok(length) => &buffer[..length],
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            Err(cause) => return Err(Failure::BrokeOff { received, expected, cause }),
        };
        file.write_all(chunk)?;
        checksum.write_all(chunk)?;
        received += chunk.len() as u64;
        progress.advance(chunk.len() as u64);
    }
    if checksum.finish() != resource.sha256 {
        return Err(Failure::WrongContent(resource.sha256));
    }
    Ok(file.commit()?)
}

fn agent(url: &str) -> ureq::Agent {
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
