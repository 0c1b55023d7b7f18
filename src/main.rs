//! The `boardroom` program.

fn main() -> std::process::ExitCode {
    boardroom::run_program()
}
