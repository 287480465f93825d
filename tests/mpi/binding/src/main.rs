//! Provokes real errors through rsmpi's `mpi-sys`, and checks the class of each raw code against
//! what was provoked and against the library's own `MPI_Error_class`.

use std::ptr::null_mut;

use mpi_errcode::{Abi, Class};
use mpi_sys::*;

fn main() {
    let mut version = [0_u8; MPI_MAX_LIBRARY_VERSION_STRING as usize];
    let mut data = [0_i32; 8];
    let buffer = data.as_mut_ptr().cast();
    // SAFETY: every pointer is valid or is the mistake, which the library checks for.
    unsafe {
        MPI_Get_library_version(version.as_mut_ptr().cast(), &mut 0);
        let abi =
            Abi::from_library_version(&String::from_utf8_lossy(&version)).expect("a known library");
        assert_eq!(Some(abi.name().to_owned()), std::env::args().nth(1));

        let (world, int) = (RSMPI_COMM_WORLD, RSMPI_INT32_T);
        abi.check(MPI_Init(null_mut(), null_mut())).unwrap();
        // A file's default handler is MPI_ERRORS_RETURN, for which mpi-sys has no constant.
        let mut errors_return = std::mem::zeroed();
        abi.check(MPI_File_get_errhandler(RSMPI_FILE_NULL, &mut errors_return)).unwrap();
        abi.check(MPI_Comm_set_errhandler(world, errors_return)).unwrap();

        let (mut request, mut file) = (RSMPI_REQUEST_NULL, RSMPI_FILE_NULL);
        abi.check(MPI_Isend(buffer, 8, int, 0, 1, world, &mut request)).unwrap();
        let (path, read_only) = (c"no/such/file".as_ptr(), MPI_MODE_RDONLY as i32);
        let codes = [
            (Class::Count, MPI_Send(buffer, -1, int, 0, 0, world)),
            (Class::Type, MPI_Send(buffer, 1, RSMPI_DATATYPE_NULL, 0, 0, world)),
            (Class::Buffer, MPI_Send(null_mut(), 1, int, 0, 0, world)),
            (Class::Rank, MPI_Send(buffer, 1, int, 7, 0, world)),
            (Class::Tag, MPI_Send(buffer, 1, int, 0, -5, world)),
            (Class::Comm, MPI_Barrier(RSMPI_COMM_NULL)),
            (Class::Root, MPI_Bcast(buffer, 1, int, 7, world)),
            (Class::Topology, MPI_Cartdim_get(world, &mut 0)),
            (
                Class::Truncate,
                MPI_Recv([0_i32; 2].as_mut_ptr().cast(), 2, int, 0, 1, world, RSMPI_STATUS_IGNORE),
            ),
            (Class::NoSuchFile, MPI_File_open(world, path, read_only, RSMPI_INFO_NULL, &mut file)),
        ];
        for (class, code) in codes {
            let (error, mut number) = (abi.check(code).unwrap_err(), 0);
            MPI_Error_class(code, &mut number);
            assert_eq!((error.class(), abi.number(class)), (class, Some(number)));
            println!("{abi}: {error}");
        }
        abi.check(MPI_Wait(&mut request, RSMPI_STATUS_IGNORE)).unwrap();
        MPI_Finalize();
    }
}
