//! `bmn serve`: the explorer.

use std::{
    io::ErrorKind,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
};

use anyhow::Context;
use bmn_core::unstable::stored::is_pack;
use serde_json::json;

use crate::{
    exit::{Status, bad_input},
    output::{Output, note},
};

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on, on loopback only; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8344)]
    port: u16,
    /// Watch this run or pack, or those in this directory. Hunts of one deck are pooled
    #[arg(long)]
    dir: Option<PathBuf>,
    /// For scripts/build-site, and not stable: write the pages here, and serve nothing
    #[arg(long, value_name = "DIR", hide = true)]
    write_pages: Option<PathBuf>,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    if let Some(dir) = &args.write_pages {
        bmn_web::write_site(dir).with_context(|| format!("cannot write to {}", dir.display()))?;
        return Ok(Status::Done);
    }
    if let Some(dir) = args.dir.as_deref().filter(|dir| !is_pack(dir)) {
        match dir.read_dir() {
            // A run that was started a moment ago may not have made it yet.
            Err(error)
                if error.kind() == ErrorKind::NotFound && !dir.ancestors().any(Path::is_file) =>
            {
                note(format_args!("There is no {} yet. Waiting for a run there.", dir.display()));
            }
            Err(error) => return Err(bad_input(format!("cannot read {}: {error}", dir.display()))),
            Ok(_) => {}
        }
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).with_context(|| {
        format!("cannot listen on port {} (--port 0 picks a free one)", args.port)
    })?;
    let url = format!("http://{}/", listener.local_addr()?);
    out.result(&json!({ "url": url }), |text| writeln!(text, "{url}"))?;
    out.flush()?;
    note("Open that address in a browser. Ctrl-C stops the server.");
    bmn_web::serve(listener, args.dir)?;
    Ok(Status::Done)
}
