use std::io::Write;

use anyhow::Context;
use quaff_server::Server;

use crate::Status;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7878")]
    listen: String,
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let server = Server::start(&options.listen).with_context(|| {
        format!("cannot listen on {} (give --listen HOST:PORT)", options.listen)
    })?;
    writeln!(out, "listening on {}", server.url())?;
    out.flush()?;
    server.run_forever().context("the server stopped")?;
    Ok(Status::Fine)
}
