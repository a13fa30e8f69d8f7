//! Requests to the Hugging Face hub.

use std::path::Path;

use ureq::http::{Method, StatusCode};

use super::download::download;
use super::request::{Response, follow_redirects, header, origin, send};
use super::retry::Retries;
use super::{Expected, Failure};
use crate::Store;
use crate::checksum::is_hash;

/// Asks a store's hub for one file.
pub(crate) struct HubClient<'a> {
    pub store: &'a Store,
    pub url: &'a str,
}

/// What the hub says of a file.
#[derive(Default)]
pub(crate) struct Description {
    pub commit: Option<String>,
    pub content: Expected,
}

impl HubClient<'_> {
    /// The file's commit, size and checksum, as far as the hub gives them.
    pub fn describe(&self) -> Result<Description, Failure> {
        let mut retries = Retries::new(self.store);
        loop {
            match self.describe_once() {
                Ok(description) => return Ok(description),
                Err(failure) => retries.wait_after(failure)?,
            }
        }
    }

    /// Saves the file at `destination`. Each try starts at the hub, since the addresses that it hands out expire.
    pub fn download(&self, expected: &Expected, destination: &Path) -> Result<(), Failure> {
        download(expected, destination, self.store, |start| {
            follow_redirects(self.url, |_| true, |url| self.send(Method::GET, url, start))
        })
    }

    /// Stays on the hub, since a storage host's ETag can look like a SHA-256 and be another hash.
    fn describe_once(&self) -> Result<Description, Failure> {
        let mut description = Description::default();
        let ask = |url: &str| self.send(Method::HEAD, url, 0).inspect(|response| description.add(response));
        let status = follow_redirects(self.url, |url| self.is_at_hub(url), ask)?.status();
        if status.is_client_error() {
            return Err(Failure::Refused(format!("the server answered {status}")));
        }
        Ok(description)
    }

    /// Shows the token to the hub alone.
    fn send(&self, method: Method, url: &str, start: u64) -> Result<Response, Failure> {
        let token = self.store.hub.token.as_deref().filter(|_| self.is_at_hub(url));
        let mut response = send(method.clone(), url, start, token)?;
        // A saved token that has expired must not shut its owner out of public models.
        if token.is_some() && response.status() == StatusCode::UNAUTHORIZED {
            response = send(method, url, start, None)?;
        }
        let status = response.status();
        if matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::NOT_FOUND) {
            let advice = "check the name and revision; a private or gated model needs `hf auth login` or HF_TOKEN";
            return Err(Failure::Refused(format!("the server answered {status}; {advice}")));
        }
        Ok(response)
    }

    fn is_at_hub(&self, url: &str) -> bool {
        origin(url) == origin(&self.store.hub.endpoint)
    }
}

impl Description {
    /// Fills the gaps from one of the hub's replies. The ETag and length of a redirect are not those of the file.
    fn add(&mut self, response: &Response) {
        let (headers, is_file) = (response.headers(), response.status().is_success());
        let linked_or_own = |linked, own| header(headers, linked).or(header(headers, own).filter(|_| is_file));
        let commit = header(headers, "x-repo-commit").filter(|commit| is_hash(commit, 40));
        let sha256 = linked_or_own("x-linked-etag", "etag").filter(|sha256| is_hash(sha256, 64));
        let bytes = linked_or_own("x-linked-size", "content-length").and_then(|size| size.parse().ok());
        self.commit = self.commit.take().or(commit.map(str::to_owned));
        self.content.sha256 = self.content.sha256.take().or(sha256.map(str::to_owned));
        self.content.bytes = self.content.bytes.or(bytes);
    }
}
