//! A static server for this machine alone.

use crate::process::say;
use anyhow::{Result, anyhow};
use std::net::Ipv4Addr;
use std::path::Path;
use tiny_http::{Header, Response, Server};

const USUAL_PORT: u16 = 8080;
const ANY_PORT: u16 = 0;

/// Serves the folder as it is now, until the user interrupts.
pub(crate) fn serve(folder: &Path, port: Option<u16>) -> Result<()> {
    let files = crate::dist::read(folder)?;
    let listen = |port| {
        Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| anyhow!("cannot listen on port {port}: {error}"))
    };
    let server = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(ANY_PORT)), listen)?;
    say(format!("Serving the page at http://{}/ (Ctrl-C stops)", server.server_addr()));

    for request in server.incoming_requests() {
        let name = file_name(request.url());
        let response = match (files.get(name), Header::from_bytes("Content-Type", media_type(name))) {
            (Some(contents), Ok(header)) => Response::from_data(contents.clone()).with_header(header),
            _ => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that has gone away needs no answer.
        request.respond(response).ok();
    }
    Ok(())
}

fn file_name(url: &str) -> &str {
    match url.split('?').next().unwrap_or_default().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" => "text/javascript",
        "json" | "webmanifest" => "application/json",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => "application/octet-stream",
    }
}
