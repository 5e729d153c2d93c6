//! The `amphibox` program.

fn main() -> std::process::ExitCode {
    amphibox::cli::main()
}
