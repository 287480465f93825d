//! The ways in which people spell a C name.

/// The name, the name less its library's prefix, and what follows its `ERR_`.
pub(crate) fn spellings(name: &str) -> impl Iterator<Item = &str> {
    let less_library = name.split_once('_').map(|(_, rest)| rest);
    let short = name.split_once("ERR_").map(|(_, rest)| rest);
    [Some(name), less_library, short].into_iter().flatten()
}

/// Whether `typed` spells the name, in any letter case. A class starts with `MPIX_` until the
/// standard adopts it, so that prefix and `MPI_` stand for each other.
pub(crate) fn is_spelling(name: &str, typed: &str) -> bool {
    let typed = match (without_mpi(name), without_mpi(typed)) {
        (Some(_), Some(rest)) => rest,
        _ => typed,
    };
    spellings(name).any(|spelling| spelling.eq_ignore_ascii_case(typed))
}

/// The name that a class has in a library from before the standard adopted it.
pub(crate) fn mpix_twin(name: &str) -> String {
    format!("MPIX_{}", without_mpi(name).unwrap_or(name))
}

fn without_mpi(name: &str) -> Option<&str> {
    let (prefix, rest) = name.split_once('_')?;
    (prefix.eq_ignore_ascii_case("MPI") || prefix.eq_ignore_ascii_case("MPIX")).then_some(rest)
}
