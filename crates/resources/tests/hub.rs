//! Hugging Face models against servers on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use samesay_resources::{Error, Store};
use tempfile::tempdir;

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const SHA256_OF_ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

type Requests = Arc<Mutex<Vec<String>>>;

fn serve(response: String) -> (String, Requests) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, requests) = (format!("http://{}", listener.local_addr().unwrap()), Requests::default());
    let log = Arc::clone(&requests);
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            log.lock().unwrap().push(lines.collect());
            let _ = stream.write_all(format!("HTTP/1.1 {response}").as_bytes());
        }
    });
    (url, requests)
}

/// A hub that sends every request on to a storage host, which answers with `body`.
fn hub(body: &str) -> (String, Requests, Requests) {
    let (storage, stored) = serve(format!("200 OK\r\nETag: \"{}\"\r\nContent-Length: 3\r\n\r\n{body}", "0".repeat(64)));
    let (hub, asked) = serve(format!(
        "302 Found\r\nLocation: {storage}/blob\r\nX-Repo-Commit: {COMMIT}\r\n\
         X-Linked-Etag: \"{SHA256_OF_ABC}\"\r\nContent-Length: 0\r\n\r\n"
    ));
    (hub, asked, stored)
}

#[test]
fn a_model_is_pinned_downloaded_once_and_usable_as_a_mirror() {
    let ((url, asked, stored), cache, empty) = (hub("abc"), tempdir().unwrap(), tempdir().unwrap());
    let store = Store::new(None, cache.path()).with_hub(&url, Some("toy-token"));
    let mirrored = Store::new(Some(cache.path().into()), empty.path()).with_hub(&url, None);
    for store in [store.clone(), store.clone(), store.offline(), mirrored] {
        let model = store.hub_model("toy/model").unwrap();
        assert_eq!(model.revision(), COMMIT);
        assert_eq!(fs::read(model.file("model.safetensors").unwrap()).unwrap(), b"abc");
    }
    let (asked, stored) = (asked.lock().unwrap(), stored.lock().unwrap());
    assert_eq!((asked.len(), stored.len()), (2, 2));
    assert!(asked[1].starts_with(&format!("HEAD /toy/model/resolve/{COMMIT}/model.safetensors ")));
    assert!(asked.iter().all(|request| request.contains("Bearer toy-token")));
    assert!(stored.iter().all(|request| !request.contains("toy-token")));
}

#[test]
fn a_file_that_the_hub_serves_itself_is_described_and_then_fetched() {
    let (url, asked) = serve(format!("200 OK\r\nETag: \"{SHA256_OF_ABC}\"\r\nContent-Length: 3\r\n\r\nabc"));
    let cache = tempdir().unwrap();
    let model = Store::new(None, cache.path()).with_hub(&url, None).hub_model(&format!("toy/model@{COMMIT}")).unwrap();
    assert_eq!(fs::read(model.file("x").unwrap()).unwrap(), b"abc");
    assert!(asked.lock().unwrap().iter().map(|request| &request[..4]).eq(["HEAD", "GET "]));
}

#[test]
fn a_failed_download_is_never_used() {
    for (url, cause) in [
        (hub("ab").0, "broke off"),
        (hub("abd").0, "another file"),
        (serve("200 OK\r\nConnection: close\r\n\r\nab".into()).0, "whole file"),
        (serve("401 Unauthorized\r\nContent-Length: 0\r\n\r\n".into()).0, "HF_TOKEN"),
        (serve("307 Moved\r\nLocation: /again\r\nContent-Length: 0\r\n\r\n".into()).0, "redirects"),
    ] {
        let cache = tempdir().unwrap();
        let store = Store::new(None, cache.path()).with_hub(&url, None);
        let failure = |store: Store| store.hub_model(&format!("toy/model@{COMMIT}")).unwrap().file("x").unwrap_err();
        let message = failure(store.clone()).to_string();
        assert!(message.contains(cause), "{message}");
        assert!(failure(store.offline()).to_string().contains("SAMESAY_OFFLINE"));
    }
}

#[test]
fn names_stay_inside_the_cache() {
    let cache = tempdir().unwrap();
    let store = Store::new(None, cache.path()).offline();
    let model = store.hub_model(&format!("toy/model@{COMMIT}")).unwrap();
    for name in ["", "..", "../x", "/x", "a/../b", "a\\b", "C:x", "a/b?c", "a/b@../c", "a/b@"] {
        assert!(matches!(store.hub_model(name), Err(Error::HubName(_))), "{name}");
        assert!(matches!(model.file(name), Err(Error::HubName(_))), "{name}");
    }
}
