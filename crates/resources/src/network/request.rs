//! One HTTP request.

use std::sync::Arc;
use std::time::Duration;

use ureq::http::{HeaderMap, Method, Request, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};

use super::Failure;

/// How long the server may stay silent. A slow but steady download has no limit.
const PATIENCE: Duration = Duration::from_secs(30);
const MAX_REDIRECTS: usize = 10;

pub(super) type Response = ureq::http::Response<ureq::Body>;

/// Asks for `url` from byte `start` on, and follows no redirect. An answer that means "try later" is a failure.
pub(super) fn send(method: Method, url: &str, start: u64, token: Option<&str>) -> Result<Response, Failure> {
    let mut request = Request::builder().method(method).uri(url);
    if start > 0 {
        request = request.header("range", format!("bytes={start}-"));
    }
    if let Some(token) = token {
        request = request.header("authorization", format!("Bearer {token}"));
    }
    let response = agent(url).run(request.body(()).map_err(ureq::Error::from)?)?;
    let status = response.status();
    if status.is_server_error() || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS) {
        return Err(Failure::Busy { status, wait: wait_asked_for(&response) });
    }
    Ok(response)
}

/// The first response to `ask` that is no redirect, or that leads to an address for which `follows` is false.
pub(super) fn follow_redirects(
    url: &str,
    follows: impl Fn(&str) -> bool,
    mut ask: impl FnMut(&str) -> Result<Response, Failure>,
) -> Result<Response, Failure> {
    let mut url = url.to_owned();
    for _ in 0..MAX_REDIRECTS {
        let response = ask(&url)?;
        url = match header(response.headers(), "location").filter(|_| response.status().is_redirection()) {
            Some(path) if path.starts_with('/') => format!("{}{path}", origin(&url)),
            Some(location) => location.to_owned(),
            None => return Ok(response),
        };
        if !follows(&url) {
            return Ok(response);
        }
    }
    Err(ureq::Error::TooManyRedirects.into())
}

/// The scheme, host and port.
pub(super) fn origin(url: &str) -> &str {
    url.match_indices('/').nth(2).map_or(url, |(end, _)| &url[..end])
}

/// A header's value, without the quotes around it.
pub(super) fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().ok()?.trim_matches('"'))
}

/// The seconds in `Retry-After`, or in the hub's own `RateLimit: "resolvers";r=0;t=55` once no request remains.
fn wait_asked_for(response: &Response) -> Option<Duration> {
    let headers = response.headers();
    let limit: Vec<_> = header(headers, "ratelimit").unwrap_or_default().split(';').map(str::trim).collect();
    let seconds = if limit.contains(&"r=0") {
        limit.iter().find_map(|part| part.strip_prefix("t="))
    } else {
        header(headers, "retry-after")
    };
    seconds?.parse().ok().map(Duration::from_secs)
}

fn agent(url: &str) -> ureq::Agent {
    // A proxy cannot reach this machine's own servers.
    let proxy = ureq::Proxy::try_from_env().filter(|_| !url.starts_with("http://127.0.0.1:"));
    // ring builds much faster than rustls's default, aws-lc.
    #[allow(deprecated, reason = "ring lacks only post-quantum key exchange")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).root_certs(RootCerts::PlatformVerifier);
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy)
        .user_agent(concat!("samesay/", env!("CARGO_PKG_VERSION")))
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_write(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .build()
        .new_agent()
}
