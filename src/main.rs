#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    fourfold::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    fourfold::app::run();
}
