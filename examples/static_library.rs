//! A static library with only the `PMPI_` names of two functions, so that a profiler can bring
//! the `MPI_` ones.

use mpi_errcode::{Abi, Registry, export_c_api};

static ERRORS: Registry = Registry::new(Abi::STANDARD, &[]);

export_c_api!(ERRORS, prefixes = [PMPI], only = [MPI_Error_class, MPI_Error_string]);
