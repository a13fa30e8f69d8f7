//! Fetching against a server on the loopback address.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use samesay_resources::{Error, Progress, Resource, Store};
use tempfile::tempdir;

const WHOLE: &str = "200 OK\r\nContent-Length: 3\r\n\r\nabc";

/// A resource whose content should be `abc`, and a count of the requests made for it.
fn serve(response: &'static str) -> (Resource, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/abc.txt", listener.local_addr().unwrap()).leak();
    let requests = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&requests);
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            counter.fetch_add(1, Ordering::SeqCst);
            let _ = stream.write_all(format!("HTTP/1.1 {response}").as_bytes());
        }
    });
    let sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    (Resource { path: "toy/abc.txt", bytes: 3, sha256, url, licence: "CC0" }, requests)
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
    assert_eq!(requests.load(Ordering::SeqCst), 1);
    put(cache.path(), "abd");
    assert_eq!(fs::read(store.fetch(&resource).unwrap()).unwrap(), b"abc");
    assert_eq!(requests.load(Ordering::SeqCst), 2);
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
    assert_eq!(requests.load(Ordering::SeqCst), 0);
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
        let message = Store::new(None, cache.path()).fetch(&resource).unwrap_err().to_string();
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
