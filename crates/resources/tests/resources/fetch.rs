//! Fetching against a server on the loopback address.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::server::{self, Requests};
use samesay_resources::{Error, Progress, Resource, Store};
use tempfile::tempdir;

const WHOLE: &str = "200 OK\r\nContent-Length: 3\r\n\r\nabc";

const FIRST_BYTE: &str = "200 OK\r\nContent-Length: 3\r\n\r\na";
const BUSY: &str = "503 Service Unavailable\r\nContent-Length: 0\r\n\r\n";

/// A resource whose content should be `abc`, and the requests made for it.
fn serve(response: &str) -> (Resource, Requests) {
    serve_in_turn(&[response])
}

fn serve_in_turn(responses: &[&str]) -> (Resource, Requests) {
    let (host, requests) = server::serve(responses);
    let url = format!("{host}/abc.txt").leak();
    let sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    (Resource { path: "toy/abc.txt", bytes: 3, sha256, url, licence: "CC0" }, requests)
}

fn hasty_store(cache: &Path) -> Store {
    Store::new(None, cache).with_retry_pause(Duration::ZERO)
}

fn put(folder: &Path, content: &str) {
    fs::create_dir_all(folder.join("toy")).unwrap();
    fs::write(folder.join("toy/abc.txt"), content).unwrap();
}

fn files_in(cache: &Path) -> usize {
    fs::read_dir(cache.join("toy")).unwrap().count()
}

#[test]
fn a_download_is_cached_and_repeated_only_when_damaged() {
    let ((resource, requests), cache) = (serve(WHOLE), tempdir().unwrap());
    let store = Store::new(None, cache.path());
    store.fetch(&resource).unwrap();
    store.fetch(&resource).unwrap();
    assert_eq!(requests.lock().unwrap().len(), 1);
    put(cache.path(), "abd");
    assert_eq!(fs::read(store.fetch(&resource).unwrap()).unwrap(), b"abc");
    assert_eq!(requests.lock().unwrap().len(), 2);
}

#[test]
fn the_mirror_comes_first_unless_it_is_damaged() {
    let (resource, requests) = serve(WHOLE);
    let (mirror, cache) = (tempdir().unwrap(), tempdir().unwrap());
    let store = Store::new(Some(mirror.path().into()), cache.path());
    put(mirror.path(), "abc");
    put(cache.path(), "abc");
    assert!(store.fetch(&resource).unwrap().starts_with(mirror.path()));
    put(mirror.path(), "ab");
    assert!(store.fetch(&resource).unwrap().starts_with(cache.path()));
    put(cache.path(), "");
    let message = store.offline().fetch(&resource).unwrap_err().to_string();
    assert_eq!(message.matches("is damaged").count(), 2, "{message}");
    assert_eq!(requests.lock().unwrap().len(), 0);
}

#[test]
fn a_failed_download_leaves_nothing_and_says_what_to_do() {
    for (response, cause) in [
        ("200 OK\r\nContent-Length: 3\r\n\r\nab", "broke off"),
        ("200 OK\r\nConnection: close\r\n\r\nab", "another file"),
        ("200 OK\r\nContent-Length: 3\r\n\r\nabd", "another file"),
        ("200 OK\r\nContent-Length: 4\r\n\r\nabcd", "another file"),
        ("404 Not Found\r\nContent-Length: 0\r\n\r\n", "404"),
    ] {
        let ((resource, _), cache) = (serve(response), tempdir().unwrap());
        let message = hasty_store(cache.path()).fetch(&resource).unwrap_err().to_string();
        let place = format!("save it as {}", cache.path().join(resource.path).display());
        for part in [cause, resource.url, &place] {
            assert!(message.contains(part), "{message}");
        }
        assert_eq!(files_in(cache.path()), 0);
    }
}

#[test]
fn simultaneous_fetches_all_get_the_whole_file() {
    let ((resource, _), cache) = (serve(WHOLE), tempdir().unwrap());
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                let path = Store::new(None, cache.path()).fetch(&resource).unwrap();
                assert_eq!(fs::read(path).unwrap(), b"abc");
            });
        }
    });
    assert_eq!(files_in(cache.path()), 1);
}

#[test]
fn an_interrupt_stops_the_download() {
    struct Impatient;
    impl Progress for Impatient {
        fn interrupted(&self) -> bool {
            true
        }
    }
    let ((resource, _), cache) = (serve(WHOLE), tempdir().unwrap());
    let store = Store::new(None, cache.path()).with_progress(Arc::new(Impatient));
    assert!(matches!(store.fetch(&resource), Err(Error::Interrupted { .. })));
    assert_eq!(files_in(cache.path()), 0);
}

#[test]
fn a_broken_download_goes_on_from_where_it_stopped() {
    let rest = "206 Partial Content\r\nContent-Range: bytes 1-2/3\r\nContent-Length: 2\r\n\r\nbc";
    let moved = "302 Found\r\nLocation: /moved\r\nContent-Length: 0\r\n\r\n";
    for responses in [&[FIRST_BYTE, rest][..], &[FIRST_BYTE, WHOLE], &[FIRST_BYTE, BUSY, moved, rest]] {
        let ((resource, requests), cache) = (serve_in_turn(responses), tempdir().unwrap());
        assert_eq!(fs::read(hasty_store(cache.path()).fetch(&resource).unwrap()).unwrap(), b"abc");
        let requests = requests.lock().unwrap();
        assert!(!requests[0].contains("range:"));
        assert!(requests.last().unwrap().contains("range: bytes=1-\n"), "{requests:?}");
    }
}

#[test]
fn only_a_failure_that_may_pass_is_retried_and_new_bytes_earn_new_tries() {
    let elsewhere = "206 Partial Content\r\nContent-Range: bytes 2-2/3\r\nContent-Length: 1\r\n\r\nc";
    for (responses, succeeds, tries) in [
        (&["429 Too Many Requests\r\nContent-Length: 0\r\n\r\n", BUSY, WHOLE][..], true, 3),
        (&[BUSY], false, 6),
        (&[BUSY, BUSY, BUSY, BUSY, BUSY, FIRST_BYTE, BUSY, WHOLE], true, 8),
        (&["404 Not Found\r\nContent-Length: 0\r\n\r\n", WHOLE], false, 1),
        (&["429 Too Many Requests\r\nRetry-After: 86400\r\nContent-Length: 0\r\n\r\n", WHOLE], false, 1),
        (&[FIRST_BYTE, elsewhere, WHOLE], false, 2),
    ] {
        let ((resource, requests), cache) = (serve_in_turn(responses), tempdir().unwrap());
        assert_eq!(hasty_store(cache.path()).fetch(&resource).is_ok(), succeeds, "{responses:?}");
        assert_eq!(requests.lock().unwrap().len(), tries, "{responses:?}");
    }
}

#[test]
fn the_wait_is_the_one_that_the_server_asks_for_and_can_be_interrupted() {
    #[derive(Default)]
    struct LastNote(Mutex<String>);
    impl Progress for LastNote {
        fn note(&self, text: &str) {
            *self.0.lock().unwrap() = text.to_owned();
        }
        fn interrupted(&self) -> bool {
            true
        }
    }
    for (header, seconds) in [
        ("Retry-After: 120", 120),
        ("RateLimit: \"resolvers\";r=0;t=55", 55),
        ("RateLimit: \"resolvers\";r=9;t=55", 1),
        ("Retry-After: soon", 1),
    ] {
        let (resource, _) = serve(&format!("429 Too Many Requests\r\n{header}\r\nContent-Length: 0\r\n\r\n"));
        let (cache, progress) = (tempdir().unwrap(), Arc::new(LastNote::default()));
        let store = Store::new(None, cache.path()).with_progress(progress.clone());
        assert!(matches!(store.fetch(&resource), Err(Error::Interrupted { .. })));
        assert!(progress.0.lock().unwrap().ends_with(&format!("trying again in {seconds} s")), "{header}");
    }
}
