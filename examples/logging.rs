//! Sends a reporter's lines to `log`, with the error's parts as fields.

use log::kv::{Key, Value, VisitSource};
use mpi_errcode::check::{Buffer, Checker, Comm};
use mpi_errcode::report::{Line, LineKind, Reporter};
use mpi_errcode::{Abi, Error, ResultExt, tables::ucx};

fn log_line(line: &Line) {
    let level = if line.kind() == LineKind::Report { log::Level::Error } else { log::Level::Warn };
    let error = line.error();
    let argument = error.and_then(Error::argument);
    log::log!(
        level,
        class = error.map(|error| error.class().name()),
        call = error.and_then(Error::call),
        rank = error.and_then(Error::rank),
        argument = argument.map(|(name, _)| name),
        value = argument.map(|(_, value)| value),
        count = line.count();
        "{line}"
    );
}

fn main() -> anyhow::Result<()> {
    log::set_logger(&Console).map_err(anyhow::Error::msg)?;
    log::set_max_level(log::LevelFilter::Info);
    let reporter = Reporter::from_env()?.with_sink(|line| {
        log_line(line);
        Ok(())
    });

    let sent =
        Checker::new(&Abi::STANDARD).send(Some(Comm::intra(2)), Buffer::bytes_of(&[1]), 1, -5);
    if let Err(error) = sent.in_call("MPI_Send").on_rank(0) {
        reporter.report(&error);
    }
    for rank in 0..100_000 {
        reporter.report(&Error::provider(&ucx::TABLE, -80).in_call("MPI_Allreduce").on_rank(rank));
    }
    Ok(())
}

/// Stands in for `env_logger` or any other logger.
struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        print!("{:<5} {}", record.level(), record.args());
        let _ = record.key_values().visit(&mut Console);
        println!();
    }

    fn flush(&self) {}
}

impl<'a> VisitSource<'a> for Console {
    fn visit_pair(&mut self, key: Key<'a>, value: Value<'a>) -> Result<(), log::kv::Error> {
        print!(" {key}={value}");
        Ok(())
    }
}
