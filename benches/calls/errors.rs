//! Errors, argument checks and the reporter. The C libraries export nothing to compare them with.

use std::hint::black_box;

use mpi_errcode::check::{Buffer, Checker, Comm, Datatype};
use mpi_errcode::tables::{ompi, ucx};
use mpi_errcode::{Abi, Entry, Error, Result};

use crate::table::Bench;
use crate::timing::shuffled;

fn fail(entry: &'static Entry) -> Result<()> {
    Err(entry.into())
}

pub fn run(bench: &Bench) {
    bench.each("make, return and drop an `Error`", None, &shuffled(&ompi::TABLE), |entry| {
        black_box(&fail(entry));
    });
    let (checker, comm) = black_box((Checker::new(&Abi::STANDARD), Some(Comm::intra(4096))));
    let datatype = black_box(Some(Datatype::new("MPI_DOUBLE", 8)));
    bench.each("check a valid receive", None, &shuffled(0..4096), move |rank| {
        let buffer = Buffer { address: rank as usize + 8, count: rank.into(), datatype };
        checker.recv(comm, buffer, rank, rank).map_or(0, |transfer| transfer.bytes)
    });
    let codes = shuffled(ucx::TABLE.into_iter().map(Entry::code));
    bench.each("class of a UCX code", None, &codes, |code| {
        Error::provider(&ucx::TABLE, code).class()
    });
    #[cfg(feature = "config")]
    {
        let reporter = &mpi_errcode::report::Reporter::default().with_sink(|_| Ok(()));
        let errors: Vec<Error> = (-16..0)
            .map(|code| Error::provider(&ucx::TABLE, code).in_call("MPI_Allreduce"))
            .collect();
        let stack = "Other MPI error, error stack:\nf(1): OFI poll failed (ofi_events.c:629: Input/output error)";
        let from_library =
            &Error::from_library(&Abi::MPICH, 15, 15, stack).in_call("MPI_Allreduce");
        bench.each(
            "report a repeat of a library's error",
            None,
            &shuffled([from_library]),
            |error| reporter.report(error),
        );
        for (case, kinds) in [("one failure", 1), ("16 failures", 16)] {
            let repeats = shuffled(&errors[..kinds]);
            bench.each(&format!("report a repeat, {case}"), None, &repeats, |error| {
                reporter.report(error)
            });
        }
    }
}
