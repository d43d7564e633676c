#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    halation::cli::main()
}
