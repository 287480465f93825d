//! No bytes make an error's deserializer panic, and what it accepts is stored again unchanged.

#![no_main]

use mpi_errcode::{Abi, Error, Registry};

static REGISTRY: Registry = Registry::new(Abi::STANDARD, &[]);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let errors = [serde_json::from_slice::<Error>(bytes).ok(), postcard::from_bytes(bytes).ok()];
    for error in errors.into_iter().flatten() {
        let text = format!("{error} {error:#}");
        assert!(!error.to_string().contains(char::is_control), "{text:?}");
        REGISTRY.code_for(&error);
        let stored = postcard::to_allocvec(&error).unwrap();
        let again: Error = postcard::from_bytes(&stored).unwrap();
        assert_eq!(format!("{again} {again:#}"), text);
        assert_eq!(postcard::to_allocvec(&again).unwrap(), stored);
    }
});
