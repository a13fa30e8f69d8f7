//! Requests to the Hugging Face hub.

use ureq::http::{HeaderMap, Response};

use crate::download::{Failure, agent};

pub(crate) const DEFAULT_ENDPOINT: &str = "https://huggingface.co";
const MAX_REDIRECTS: usize = 10;

/// The hub's address, and the user's token for it.
#[derive(Clone)]
pub(crate) struct HubClient {
    endpoint: String,
    token: Option<String>,
}

/// A file that is about to arrive, and what the hub says of it.
pub(crate) struct Reply {
    pub commit: Option<String>,
    pub sha256: Option<String>,
    pub bytes: Option<u64>,
    pub body: ureq::Body,
}

impl HubClient {
    pub(crate) fn new(endpoint: &str, token: Option<&str>) -> Self {
        let endpoint = endpoint.trim().trim_end_matches('/').to_owned();
        Self { endpoint, token: token.map(|token| token.trim().to_owned()) }
    }

    pub(crate) fn url(&self, name: &str, revision: &str, file: &str) -> String {
        format!("{}/{name}/resolve/{revision}/{file}", self.endpoint)
    }

    /// Asks with HEAD and then with GET, since some hubs describe a file only in answer to HEAD.
    /// Follows redirects by hand, since the commit and checksum are in the hub's own replies.
    pub(crate) fn get(&self, url: &str) -> Result<Reply, Failure> {
        let (mut url, mut describing) = (url.to_owned(), true);
        let (mut commit, mut sha256, mut bytes) = (None, None, None);
        for _ in 0..MAX_REDIRECTS {
            let at_hub = origin(&url) == origin(&self.endpoint);
            describing &= at_hub;
            let response = self.request(&url, at_hub, describing)?;
            let (headers, status) = (response.headers(), response.status());
            // A storage host's ETag can look like a SHA-256 and be another hash.
            if at_hub {
                let hash = |name, digits| header(headers, name).filter(|hash| is_hash(hash, digits)).map(str::to_owned);
                commit = commit.or(hash("x-repo-commit", 40));
                sha256 = sha256.or(hash("x-linked-etag", 64)).or(hash("etag", 64).filter(|_| status.is_success()));
                bytes = bytes.or(header(headers, "x-linked-size").and_then(|size| size.parse().ok()));
            }
            match (status.as_u16(), header(headers, "location")) {
                (200, _) if describing => describing = false,
                (200, _) => {
                    let bytes = bytes.or(response.body().content_length());
                    if bytes.is_none() && sha256.is_none() && !headers.contains_key("transfer-encoding") {
                        return Err(Failure::Refused("the server gave no way to tell a whole file from a part".into()));
                    }
                    return Ok(Reply { commit, sha256, bytes, body: response.into_body() });
                }
                (300..=399, Some(path)) if path.starts_with('/') => url = format!("{}{path}", origin(&url)),
                (300..=399, Some(location)) => url = location.to_owned(),
                (401 | 403 | 404, _) => {
                    let advice = "check the name and revision; a private or gated model needs HF_TOKEN";
                    return Err(Failure::Refused(format!("the server answered {status}; {advice}")));
                }
                _ => return Err(Failure::Refused(format!("the server answered {status}"))),
            }
        }
        Err(ureq::Error::TooManyRedirects.into())
    }

    fn request(&self, url: &str, at_hub: bool, describing: bool) -> Result<Response<ureq::Body>, ureq::Error> {
        let request = if describing { agent(url).head(url) } else { agent(url).get(url) };
        let mut request = request.config().max_redirects(0).http_status_as_error(false).build();
        if let Some(token) = self.token.as_ref().filter(|_| at_hub) {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        request.call()
    }
}

/// Whether `text` is so many lower-case hexadecimal digits.
pub(crate) fn is_hash(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

/// The scheme, host and port.
fn origin(url: &str) -> &str {
    url.match_indices('/').nth(2).map_or(url, |(end, _)| &url[..end])
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().ok()?.trim_matches('"'))
}
