//! `quaff mcp`: games and the lab as tools for a language model, over the Model Context Protocol.

#![warn(missing_docs)]

mod docs;
mod folder;
mod games;
mod lab;
mod lookup;
mod options;
mod server;
mod tool;

use std::sync::Arc;

use anyhow::Context;
pub use options::{Options, Viewing};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::async_rw::AsyncRwTransport;

use crate::server::Tools;

/// A message takes many times its length once it is parsed.
const LONGEST_MESSAGE: usize = 4 << 20;

/// Serves one client on standard input and output, until it closes the input.
pub fn serve(options: &Options) -> anyhow::Result<()> {
    // It outlives the runtime, since the viewer's server cannot be dropped inside of one.
    let tools = Arc::new(Tools::new(options)?);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let transport = AsyncRwTransport::new(tokio::io::stdin(), tokio::io::stdout());
        match Arc::clone(&tools).serve(transport.with_max_line_length(LONGEST_MESSAGE)).await {
            Ok(running) => running.waiting().await.map(drop).context("the server failed"),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error).context("the client does not speak MCP"),
        }
    });
    // A read of standard input cannot be cancelled, so it is not waited for.
    runtime.shutdown_background();
    served
}
