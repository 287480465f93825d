//! The lines of an MPICH error stack, which both a binding and `scan` read.

/// A line `function(line)....: text`.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Frame<'a> {
    pub(crate) function: &'a [u8],
    /// Where the colon is. The dots put it in one place in all the frames of a stack.
    pub(crate) width: usize,
    pub(crate) said: &'a [u8],
}

#[inline]
pub(crate) fn frame(line: &[u8]) -> Option<Frame<'_>> {
    let width = line.iter().position(|&byte| byte == b':' || byte == b' ')?;
    let said = line[width..].strip_prefix(b":")?.trim_ascii();
    let dots = line[..width].iter().rev().take_while(|&&byte| byte == b'.').count();
    let place = line[..width - dots].strip_suffix(b")")?;
    let digits = place.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let function = place[..place.len() - digits].strip_suffix(b"(")?;
    (!function.is_empty()).then_some(Frame { function, width, said })
}

/// Whether a frame's text only repeats the MPI call with its arguments.
pub(crate) fn is_the_call(said: &[u8]) -> bool {
    said.starts_with(b"MPI") && said.ends_with(b" failed")
}
