//! Sends a reporter's lines to `tracing`, with the error's parts as fields.

use mpi_errcode::check::{Buffer, Checker, Comm};
use mpi_errcode::report::Reporter;
use mpi_errcode::{Abi, Error, ResultExt};

fn main() -> anyhow::Result<()> {
    tracing_subscriber::fmt().without_time().init();
    let reporter = Reporter::from_env()?.with_sink(|line| {
        let error = line.error();
        let argument = error.and_then(Error::argument);
        // A field that is `None` is left out.
        tracing::error!(
            class = error.map(|error| error.class().name()),
            call = error.and_then(Error::call),
            rank = error.and_then(Error::rank),
            argument = argument.map(|(name, _)| name),
            value = argument.map(|(_, value)| value),
            count = line.count(),
            "{line}"
        );
        Ok(())
    });

    let (check, world) = (Checker::new(&Abi::STANDARD), Some(Comm::intra(64)));
    for rank in 0..64 {
        let sent = check.send(world, Buffer::bytes_of(&[1]), 0, rank - 64);
        if let Err(error) = sent.in_call("MPI_Send").on_rank(rank) {
            reporter.report(&error);
        }
    }
    Ok(())
}
