//! The program: a command line on the desktop, and straight to the title screen in a browser.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    switchback::cli::run()
}

#[cfg(target_arch = "wasm32")]
fn main() -> Result<(), String> {
    use switchback::client::{self, Launch};
    client::run(Launch::Title).map_err(|error| error.to_string())
}
