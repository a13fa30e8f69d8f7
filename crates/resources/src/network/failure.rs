//! Why a download left no file.

use std::io;
use std::time::Duration;

use ureq::Timeout;
use ureq::http::StatusCode;

/// What went wrong with a request, or with the file that it brought.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Request(#[from] ureq::Error),
    #[error("{0}")]
    Refused(String),
    #[error("the server answered {status}")]
    Busy { status: StatusCode, wait: Option<Duration> },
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

impl Failure {
    /// Whether asking again may help. A server that cannot be reached at all is not waited for.
    pub(super) fn may_pass(&self) -> bool {
        use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        match self {
            Self::Busy { .. } | Self::BrokeOff { .. } => true,
            Self::Request(ureq::Error::Timeout(step)) => !matches!(step, Timeout::Resolve | Timeout::Connect),
            Self::Request(ureq::Error::Io(cause)) => {
                matches!(cause.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
            }
            _ => false,
        }
    }
}
