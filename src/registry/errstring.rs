//! `errstring`, and the text that it returns.

use std::fmt;
use std::ops::Deref;

use super::Registry;
use super::added::Buffer;
use crate::class::Class;
use crate::table::Entry;
use crate::text::Joined;

/// The text for a code. It dereferences to `str`.
///
/// Built-in text is borrowed. An added string is copied into the value itself, so reading one
/// allocates nothing, and the text stays valid when the string is replaced or removed.
#[derive(Clone)]
pub struct ErrString {
    /// `None` means that the text is in the buffer.
    fixed: Option<&'static str>,
    buffer: Buffer,
}

impl ErrString {
    /// The text.
    #[inline]
    #[allow(unsafe_code)]
    pub fn as_str(&self) -> &str {
        // SAFETY: `rare_text` gives `None` only when it has filled the buffer.
        self.fixed.unwrap_or_else(|| unsafe { self.buffer.text() })
    }
}

impl Registry {
    /// The text for a code: `NAME: message` for an entry or a predefined class, the bare string
    /// for an added class or code, and text that holds the number for anything else.
    #[inline]
    pub fn errstring(&self, code: i32) -> ErrString {
        if let Some(Some(entry)) = self.window.entry(code) {
            return ErrString { fixed: Some(entry.errstring()), buffer: Buffer::new() };
        }
        // With one call between making the buffer and returning it, it is filled in place.
        let mut buffer = Buffer::new();
        let fixed = self.rare_text(code, &mut buffer);
        ErrString { fixed, buffer }
    }

    #[inline(never)]
    fn rare_text(&self, code: i32, buffer: &mut Buffer) -> Option<&'static str> {
        match self.added.read(code, buffer) {
            Some(_) => None,
            None => self.rarest_text(code, buffer),
        }
    }

    #[cold]
    fn rarest_text(&self, code: i32, buffer: &mut Buffer) -> Option<&'static str> {
        let fixed = match code {
            ..0 => self.entry_below_zero(code).map(Entry::errstring),
            _ => self.rare_class(code).map(Class::errstring),
        };
        if fixed.is_none() {
            let mut text = Joined::new();
            let (bytes, len) = text.text("unknown error code ").number(code).parts();
            buffer.set_ascii(bytes, len);
        }
        fixed
    }
}

impl Deref for ErrString {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for ErrString {
    fn as_ref(&self) -> &str {
        self
    }
}

impl fmt::Display for ErrString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for ErrString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl PartialEq for ErrString {
    fn eq(&self, other: &ErrString) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for ErrString {}

impl PartialEq<str> for ErrString {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for ErrString {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl From<ErrString> for String {
    fn from(text: ErrString) -> String {
        text.as_str().to_owned()
    }
}
