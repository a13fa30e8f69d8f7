//! Everything that uses the network.

mod download;
mod failure;
mod hub_client;
mod request;
mod retry;

pub(crate) use download::{Expected, create, download_resource};
pub(crate) use failure::Failure;
pub(crate) use hub_client::HubClient;
