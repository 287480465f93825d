//! The text that `errstring` returns.

use std::fmt;
use std::ops::Deref;

use super::added::Text;
use crate::text::Joined;

/// The text for a code. It dereferences to `str`.
///
/// Built-in text is borrowed. An added string is copied into the value itself, so reading one
/// allocates nothing, and the text stays valid when the string is replaced or removed.
#[derive(Clone)]
pub struct ErrString {
    fixed: Option<&'static str>,
    copy: Text,
}

impl ErrString {
    #[inline]
    pub(super) fn fixed(text: &'static str) -> ErrString {
        ErrString { fixed: Some(text), copy: Text::new() }
    }

    /// `fill` gives built-in text, or writes a copy and gives `None`.
    #[inline]
    pub(super) fn filled(fill: impl FnOnce(&mut Text) -> Option<&'static str>) -> ErrString {
        let mut copy = Text::new();
        let fixed = fill(&mut copy);
        ErrString { fixed, copy }
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.fixed.unwrap_or_else(|| self.copy.as_str())
    }
}

pub(super) fn write_unknown(code: i32, text: &mut Text) {
    text.set(Joined::<32>::new().text("unknown error code ").number(code).as_str());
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
