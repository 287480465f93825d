//! The `mpi-errcode` program.

fn main() -> std::process::ExitCode {
    mpi_errcode::cli::main()
}
