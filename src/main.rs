//! The `kata` binary. Its code is the library's `cli` module, so that nothing is exported for its sake alone.

fn main() -> std::process::ExitCode {
    kata::main()
}
