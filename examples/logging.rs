//! Logs one error with `log`, and then sends a reporter's lines there.

use mpi_errcode::report::{LineKind, Reporter};
use mpi_errcode::{Error, ResultExt, tables::ucx};

/// Stands in for `env_logger` or any other logger.
struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        println!("{:<5} {}", record.level(), record.args());
    }

    fn flush(&self) {}
}

fn main() -> anyhow::Result<()> {
    log::set_logger(&Console).map_err(anyhow::Error::msg)?;
    log::set_max_level(log::LevelFilter::Info);

    let path = "no/such/mesh.h5";
    if let Err(error) = std::fs::File::open(path).detail(|| path).in_call("MPI_File_open") {
        log::error!("{error:#}");
    }

    let reporter = Reporter::from_env()?.with_sink(|line| {
        let level =
            if line.kind() == LineKind::Report { log::Level::Error } else { log::Level::Warn };
        log::log!(level, "{line}");
        Ok(())
    });
    for rank in 0..100_000 {
        reporter.report(&Error::provider(&ucx::TABLE, -80).in_call("MPI_Allreduce").on_rank(rank));
    }
    Ok(())
}
