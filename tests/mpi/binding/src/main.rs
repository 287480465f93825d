//! Provokes real errors through rsmpi's `mpi-sys`, and prints what `Library` makes of each. The
//! argument is the name of the ABI that the library should be taken for.

use std::ptr::null_mut;

use mpi_errcode::testing::assert_err;
use mpi_errcode::{Abi, Class, Library, abi_from_header};
use mpi_sys::*;

static FROM_HEADER: Abi = abi_from_header!("from-header", mpi_sys);

fn main() {
    // SAFETY: every pointer is valid or is the mistake, which the library checks for.
    unsafe {
        let (version, last_code) = (MPI_Get_library_version, MPI_ERR_LASTCODE as i32);
        let library = Library::identify(version, last_code, MPI_Error_class, MPI_Error_string);
        let abi = library.expect("a known library").abi();
        assert_eq!(Some(abi.name().to_owned()), std::env::args().nth(1));

        abi.check(MPI_Init(null_mut(), null_mut())).unwrap();
        for comm in [RSMPI_COMM_WORLD, RSMPI_COMM_SELF] {
            abi.check(MPI_Comm_set_errhandler(comm, RSMPI_ERRORS_RETURN)).unwrap();
        }
        for abi in [abi, &FROM_HEADER] {
            let library = Library::new(abi, MPI_Error_class, MPI_Error_string);
            mistakes(&library);
            failing_waitall(&library);
            added_codes(&library);
        }
        MPI_Finalize();
    }
}

fn mistakes(library: &Library) {
    let expect = |class: Class, code: i32| {
        let error = assert_err(library.check(code), class);
        let (line, full) = (error.to_string(), format!("{error:#}"));
        assert!(line.matches(class.name()).count() == 1 && !line.contains("error stack"), "{line}");
        assert!(!full.contains(['\n', '\\']) && error.library_message().is_some(), "{full}");
        assert!(library.abi() == &FROM_HEADER || library.abi().class(code) == Some(class));
        println!("{}: {line}", library.abi());
    };
    let (mut data, mut short) = ([0_i32; 8], [0_i32; 2]);
    let (buffer, short) = (data.as_mut_ptr().cast(), short.as_mut_ptr().cast());
    // SAFETY: as in `main`.
    unsafe {
        let (world, int) = (RSMPI_COMM_WORLD, RSMPI_INT32_T);
        let (mut request, mut file) = (RSMPI_REQUEST_NULL, RSMPI_FILE_NULL);
        library.check(MPI_Isend(buffer, 8, int, 0, 1, world, &mut request)).unwrap();
        expect(Class::Count, MPI_Send(buffer, -1, int, 0, 0, world));
        expect(Class::Type, MPI_Send(buffer, 1, RSMPI_DATATYPE_NULL, 0, 0, world));
        expect(Class::Buffer, MPI_Send(null_mut(), 1, int, 0, 0, world));
        expect(Class::Rank, MPI_Send(buffer, 1, int, 7, 0, world));
        expect(Class::Tag, MPI_Send(buffer, 1, int, 0, -5, world));
        expect(Class::Comm, MPI_Barrier(RSMPI_COMM_NULL));
        expect(Class::Root, MPI_Bcast(buffer, 1, int, 7, world));
        expect(Class::Topology, MPI_Cartdim_get(world, &mut 0));
        expect(Class::Truncate, MPI_Recv(short, 2, int, 0, 1, world, RSMPI_STATUS_IGNORE));
        let (path, read_only) = (c"no/such/file".as_ptr(), MPI_MODE_RDONLY as i32);
        expect(
            Class::NoSuchFile,
            MPI_File_open(world, path, read_only, RSMPI_INFO_NULL, &mut file),
        );
        library.check(MPI_Wait(&mut request, RSMPI_STATUS_IGNORE)).unwrap();
    }
}

fn failing_waitall(library: &Library) {
    let (data, mut short) = ([0_i32; 8], [0_i32; 2]);
    // SAFETY: as in `main`.
    unsafe {
        let (world, int) = (RSMPI_COMM_WORLD, RSMPI_INT32_T);
        let (mut requests, mut statuses) = ([RSMPI_REQUEST_NULL; 2], [std::mem::zeroed(); 2]);
        MPI_Isend(data.as_ptr().cast(), 8, int, 0, 1, world, &mut requests[0]);
        MPI_Irecv(short.as_mut_ptr().cast(), 2, int, 0, 1, world, &mut requests[1]);
        let code = MPI_Waitall(2, requests.as_mut_ptr(), statuses.as_mut_ptr());
        let codes = statuses.iter().map(|status| status.MPI_ERROR);
        let error = assert_err(library.check_all(code, codes), Class::InStatus);
        assert!(
            matches!(error.failed_requests(), [(1, own)] if *own == Class::Truncate),
            "{error}"
        );
        println!("{}: {error}", library.abi());
    }
}

fn added_codes(library: &Library) {
    let (mut class, mut code) = (0, 0);
    // SAFETY: as in `main`.
    unsafe {
        MPI_Add_error_class(&mut class);
        MPI_Add_error_code(class, &mut code);
        MPI_Add_error_string(code, c"the mesh is tangled".as_ptr());
    }
    let error = assert_err(library.check(code), Class::User(class));
    assert_eq!(error.library_message(), Some("the mesh is tangled"));
    assert!(!library.abi().packs_codes() || library.abi().class(code) == Some(Class::User(class)));
    println!("{}: {error}", library.abi());
}
