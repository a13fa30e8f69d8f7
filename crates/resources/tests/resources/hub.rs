//! Hugging Face models against servers on the loopback address.

use std::fs;
use std::time::Duration;

use crate::server::{self, Requests};
use samesay_resources::{Error, Store};
use tempfile::tempdir;

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const SHA256_OF_ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

fn serve(response: String) -> (String, Requests) {
    server::serve(&[&response])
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
    assert_eq!((asked.len(), stored.len()), (3, 1));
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
        let store = Store::new(None, cache.path()).with_hub(&url, None).with_retry_pause(Duration::ZERO);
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

#[test]
fn a_busy_hub_is_asked_again_and_a_broken_file_is_resumed_without_the_token() {
    let (storage, stored) = server::serve(&[
        "200 OK\r\nContent-Length: 3\r\n\r\nab",
        "206 Partial Content\r\nContent-Range: bytes 2-2/3\r\nContent-Length: 1\r\n\r\nc",
    ]);
    let (url, _) = server::serve(&[
        "429 Too Many Requests\r\nRetry-After: 0\r\nContent-Length: 0\r\n\r\n",
        &format!("302 Found\r\nLocation: {storage}/blob\r\nX-Repo-Commit: {COMMIT}\r\nContent-Length: 0\r\n\r\n"),
    ]);
    let cache = tempdir().unwrap();
    let store = Store::new(None, cache.path()).with_hub(&url, Some("toy-token")).with_retry_pause(Duration::ZERO);
    assert_eq!(fs::read(store.hub_model("toy/model").unwrap().file("x").unwrap()).unwrap(), b"abc");
    let stored = stored.lock().unwrap();
    assert!(stored[1].contains("range: bytes=2-\n"));
    assert!(stored.iter().all(|request| !request.contains("toy-token")));
}

#[test]
fn a_refused_token_does_not_block_a_public_model() {
    let (url, asked) = server::serve(&[
        "401 Unauthorized\r\nContent-Length: 0\r\n\r\n",
        &format!("200 OK\r\nX-Repo-Commit: {COMMIT}\r\nContent-Length: 0\r\n\r\n"),
    ]);
    let cache = tempdir().unwrap();
    let store = Store::new(None, cache.path()).with_hub(&url, Some("expired"));
    assert_eq!(store.hub_model("toy/model").unwrap().revision(), COMMIT);
    assert!(asked.lock().unwrap().iter().map(|request| request.contains("expired")).eq([true, false]));
}

#[test]
fn a_model_in_the_cache_of_huggingface_hub_is_not_downloaded() {
    let ((url, _, stored), cache, theirs) = (hub("abc"), tempdir().unwrap(), tempdir().unwrap());
    let (reference, weights) = ("refs/main".to_owned(), format!("snapshots/{COMMIT}/model.safetensors"));
    for (path, content) in [(reference, COMMIT), (weights, "theirs")] {
        let path = theirs.path().join("models--toy--model").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let store = Store::new(None, cache.path()).with_hub(&url, None).with_hub_cache(theirs.path());
    for store in [store.clone().offline(), store] {
        let model = store.hub_model("toy/model").unwrap();
        assert_eq!(fs::read(model.file("model.safetensors").unwrap()).unwrap(), b"theirs");
    }
    assert!(stored.lock().unwrap().is_empty());
}

#[test]
fn a_default_model_follows_the_hub_only_if_a_revision_is_named() {
    let ((url, ..), cache) = (hub("abc"), tempdir().unwrap());
    let store = Store::new(None, cache.path()).with_hub(&url, None);
    let commit = |name| store.hub_model(name).unwrap().revision().to_owned();
    assert_eq!(commit("sentence-transformers/all-MiniLM-L6-v2@main"), COMMIT);
    assert_eq!(commit("sentence-transformers/all-MiniLM-L6-v2"), "1110a243fdf4706b3f48f1d95db1a4f5529b4d41");
}
