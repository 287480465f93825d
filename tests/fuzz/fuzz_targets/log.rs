//! No log makes `scan` panic or hides an error on a later line.

#![no_main]

use std::cell::RefCell;

use mpi_errcode::cli::scan::error_counter;

type Counter = Box<dyn FnMut(&[u8]) -> Option<u64>>;

thread_local! {
    static COUNT: RefCell<Counter> = RefCell::new(Box::new(error_counter()));
}

libfuzzer_sys::fuzz_target!(|log: &[u8]| {
    let longer = [log, b"\nFatal error in MPI_Send: Invalid tag\n"].concat();
    COUNT.with_borrow_mut(|count| assert_eq!(count(&longer), count(log).map(|errors| errors + 1)));
});
