//! `cargo xtask web`.

mod browser;
mod check;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use flate2::write::GzEncoder;
use tiny_http::{Header, Response, Server};

use crate::shell::{self, root};
use crate::targets::cargo_for;

const TARGET: &str = "wasm32-unknown-unknown";
const MAX_GZIPPED: usize = 2_500_000;
const FILES: [(&str, &str); 3] = [
    ("index.html", "text/html"),
    ("tetris-gui.js", "text/javascript"),
    ("tetris-gui_bg.wasm", "application/wasm"),
];

pub fn run(lint: bool, check: bool, serve: bool) -> Result<()> {
    let options = "--quiet --locked -p tetris-gui --profile web --target-dir target/wasm";
    if lint {
        shell::run(cargo_for(TARGET, &format!("clippy {options}"))?.args(["--", "-Dwarnings"]))?;
    }
    shell::run(&mut cargo_for(TARGET, &format!("build {options}"))?)?;
    let folder = root().join("target/web");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(root().join(format!("target/wasm/{TARGET}/web/tetris-gui.wasm")))
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(&folder)?;
    fs::copy(root().join("crates/tetris-gui/web/index.html"), folder.join("index.html"))?;

    let gzipped =
        FILES.iter().map(|(name, _)| gzipped_size(&folder.join(name))).sum::<Result<usize>>()?;
    println!("target/web is {gzipped} bytes gzipped");
    ensure!(gzipped < MAX_GZIPPED, "that is over the budget of {MAX_GZIPPED}");
    if check {
        check::play(&start_server(folder.clone(), 0)?.0)?;
    }
    if serve {
        // Use a fixed port, because a browser stores the player's records per address.
        let (address, thread) = start_server(folder, 8731)?;
        println!("Open {address}");
        _ = thread.join();
    }
    Ok(())
}

fn gzipped_size(path: &Path) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(&fs::read(path)?)?;
    Ok(encoder.finish()?.len())
}

fn start_server(folder: PathBuf, port: u16) -> Result<(String, std::thread::JoinHandle<()>)> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    let address = format!("http://{}/", server.server_addr());
    let answer = move |url: &str| {
        let (name, kind) =
            FILES.iter().find(|(name, _)| url == "/" || url.strip_prefix('/') == Some(name))?;
        Some(
            Response::from_data(fs::read(folder.join(name)).ok()?)
                .with_header(Header::from_bytes("Content-Type", *kind).ok()?),
        )
    };
    let serve = move || {
        for request in server.incoming_requests() {
            let response = answer(request.url())
                .unwrap_or_else(|| Response::from_string("not found").with_status_code(404));
            _ = request.respond(response);
        }
    };
    Ok((address, std::thread::spawn(serve)))
}
