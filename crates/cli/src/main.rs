//! The samesay binary.

use std::process::ExitCode;

// Annotation and measuring allocate many small vectors, on several threads at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    samesay_cli::main(std::env::args_os()).into()
}
