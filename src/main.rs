//! The `amphibox` program.

#[global_allocator]
static ALLOCATOR: amphibox::cli::CountingAllocator = amphibox::cli::CountingAllocator;

fn main() -> std::process::ExitCode {
    amphibox::cli::main()
}
