//! The lines of an MPICH error stack, which both a binding and `scan` read.

/// Splits a frame, `function(line)....: text`, into its function and its text.
#[inline]
pub(crate) fn frame(line: &str) -> Option<(&str, &str)> {
    let colon = line.bytes().position(|byte| byte == b':')?;
    let dots = line[..colon].bytes().rev().take_while(|&byte| byte == b'.').count();
    let place = line[..colon - dots].strip_suffix(')')?;
    let digits = place.bytes().rev().take_while(u8::is_ascii_digit).count();
    let function = place[..place.len() - digits].strip_suffix('(')?;
    let is_name = !function.is_empty() && function.bytes().all(|byte| byte != b' ');
    is_name.then(|| (function, line[colon + 1..].trim_ascii()))
}

/// Whether a frame's text only repeats the MPI call with its arguments.
pub(crate) fn is_the_call(text: &str) -> bool {
    text.starts_with("MPI") && text.ends_with(" failed")
}
