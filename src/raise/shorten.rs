//! Fits an error's line into `MPI_MAX_ERROR_STRING`, so that the cause survives.

use std::fmt::Write;

use crate::error::Line;
use crate::memory;
use crate::registry::Buffer;
use crate::text::start_of;

const GAP: &str = "...";

/// A piece of the line, and how many bytes it may take.
struct Part<'a> {
    text: &'a str,
    room: usize,
}

/// Fills the buffer with at most `limit` bytes. `None` means that there is no memory.
#[inline]
pub(super) fn write_within(line: Line<'_>, limit: usize, buffer: &mut Buffer) -> Option<()> {
    if line.write(buffer).is_ok() && buffer.text().len() <= limit {
        return Some(());
    }
    buffer.clear();
    write_shortened(line, limit, buffer)
}

#[cold]
fn write_shortened(line: Line<'_>, limit: usize, buffer: &mut Buffer) -> Option<()> {
    let whole = memory::string(Line { in_parts: true, ..line })?;
    let mut parts = Vec::new();
    for text in whole.split('\n') {
        memory::push(&mut parts, Part { text, room: 0 })?;
    }
    let is_generic = line.error.row_name().is_none() && line.error.library_message().is_none();
    share_out(&mut parts, limit.saturating_sub(GAP.len()), is_generic);
    let mut is_whole = true;
    for Part { text, room } in parts {
        is_whole &= room > 0 || text.is_empty();
        if room >= text.len() {
            buffer.write_str(text).ok()?;
        } else if room > GAP.len() {
            // The middle goes: a long message may have its cause at either end.
            let start = start_of(text, (room - GAP.len()) / 2);
            let end_len = room - GAP.len() - start.len();
            let end = (text.len() - end_len..).find_map(|at| text.get(at..))?;
            write!(buffer, "{start}{GAP}{end}").ok()?;
        }
    }
    if !is_whole && limit >= GAP.len() {
        buffer.write_str(GAP).ok()?;
    }
    Some(())
}

/// The parts are the names, the message, and then the detail from the outermost to the innermost.
/// The names come first. Then the innermost detail, the message, and the other detail outwards;
/// a class's generic message comes last.
fn share_out(parts: &mut [Part<'_>], limit: usize, is_generic: bool) {
    parts[0].room = parts[0].text.len().min(limit / 2);
    let mut left = limit - parts[0].room;
    let mut inwards = (2..parts.len()).rev();
    let innermost = inwards.next();
    let by_importance = innermost
        .into_iter()
        .chain((!is_generic).then_some(1))
        .chain(inwards)
        .chain(is_generic.then_some(1));
    // Parts that fit stay whole. The first that does not gets half of what is left at that point,
    // and whatever the later ones leave.
    let mut too_long = None;
    for at in by_importance {
        if parts[at].text.len() <= left {
            parts[at].room = parts[at].text.len();
        } else if too_long.is_none() {
            parts[at].room = left / 2;
            too_long = Some(at);
        }
        left -= parts[at].room;
    }
    parts[too_long.unwrap_or(0)].room += left;
}
