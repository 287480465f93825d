//! The lines of an MPICH error stack, which both a binding and `scan` read.

/// Splits a frame, `function(line)....: text`, into its function and its text.
#[inline]
pub(crate) fn frame(line: &str) -> Option<(&str, &str)> {
    let (place, text) = line.split_once(':')?;
    let (function, number) = place.trim_end_matches('.').strip_suffix(')')?.rsplit_once('(')?;
    let is_name = !function.is_empty() && !function.contains(' ');
    (is_name && number.bytes().all(|digit| digit.is_ascii_digit())).then(|| (function, text.trim()))
}

/// Whether a frame's text only repeats the MPI call with its arguments.
pub(crate) fn is_the_call(text: &str) -> bool {
    text.starts_with("MPI") && text.ends_with(" failed")
}
