use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(quaff::run(std::env::args_os()))
}
