//! Asks again after a failure that may pass, as often and as patiently as `huggingface_hub` does.

use std::thread;
use std::time::Duration;

use super::Failure;
use crate::Store;

const MOST_RETRIES: u32 = 5;
/// The pause doubles this many times, and then stays.
const DOUBLINGS: u32 = 3;
/// A server that asks for more is not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// How often a pause looks for an interrupt.
const TICK: Duration = Duration::from_millis(100);

/// The retries of one request.
pub(super) struct Retries<'a> {
    store: &'a Store,
    used: u32,
}

impl<'a> Retries<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, used: 0 }
    }

    /// Waits until the next try is due, or gives `failure` back if there is to be none.
    pub fn wait_after(&mut self, failure: Failure) -> Result<(), Failure> {
        if !failure.may_pass() || self.used == MOST_RETRIES {
            return Err(failure);
        }
        let mut wait = match failure {
            Failure::Busy { wait: Some(wait), .. } if wait > LONGEST_WAIT => {
                return Err(Failure::Refused(format!("{failure}; try again in {} s", wait.as_secs())));
            }
            Failure::Busy { wait: Some(wait), .. } => wait,
            _ => self.store.retry_pause.saturating_mul(1 << self.used.min(DOUBLINGS)),
        };
        self.used += 1;
        let progress = self.store.progress();
        progress.note(&format!("{failure}; trying again in {} s", wait.as_secs()));
        while !wait.is_zero() {
            if progress.interrupted() {
                return Err(Failure::Interrupted);
            }
            thread::sleep(wait.min(TICK));
            wait = wait.saturating_sub(TICK);
        }
        Ok(())
    }
}
