//! Values that are made of other values.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use super::items::{items, joined};
use super::{Value, ValueError};

/// A value, `inf` or `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Amount<T> {
    /// This much.
    Value(T),
    /// No limit.
    Inf,
    /// The program decides.
    Auto,
}

impl<T: Value> Value for Amount<T> {
    fn parse(text: &str) -> Result<Self, ValueError> {
        match &*text.trim().to_ascii_lowercase() {
            "inf" | "infinity" | "unlimited" => Ok(Amount::Inf),
            "auto" => Ok(Amount::Auto),
            _ => T::parse(text).map(Amount::Value).map_err(|_| ValueError::of::<Self>(text)),
        }
    }

    fn print(&self) -> String {
        match self {
            Amount::Value(value) => value.print(),
            Amount::Inf => "inf".into(),
            Amount::Auto => "auto".into(),
        }
    }

    fn syntax() -> String {
        format!("{}, inf or auto", T::syntax())
    }
}

impl<T: Value> fmt::Display for Amount<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.print())
    }
}

/// `first-last` or `first..last`, both included, or one value.
impl<T: Value + PartialOrd> Value for RangeInclusive<T> {
    fn parse(text: &str) -> Result<Self, ValueError> {
        // A dash may also be a sign or part of an exponent, so each of the first few is tried.
        let dashes = text.match_indices('-').take(4).map(|(at, _)| (&text[..at], &text[at + 1..]));
        let mut splits = text.split_once("..").into_iter().chain([(text, text)]).chain(dashes);
        let range =
            splits.find_map(|(first, last)| Some(T::parse(first).ok()?..=T::parse(last).ok()?));
        range.filter(|range| !range.is_empty()).ok_or_else(|| ValueError::of::<Self>(text))
    }

    fn print(&self) -> String {
        format!("{}..{}", self.start().print(), self.end().print())
    }

    fn syntax() -> String {
        format!("first-last, the lower first, each {}", T::syntax())
    }
}

macro_rules! lists {
    ($($list:ident$(: $bound:ident)?),*) => {$(
        /// Items between commas or semicolons, or else plain words between spaces.
        impl<T: Value $(+ $bound)?> Value for $list<T> {
            fn parse(text: &str) -> Result<Self, ValueError> {
                items(text)
            }

            fn print(&self) -> String {
                joined(self)
            }

            fn syntax() -> String {
                format!("a list with commas, each item {}", T::syntax())
            }
        }
    )*};
}

lists!(Vec, BTreeSet: Ord);

/// `all`, the items `a,b`, or all but `^a,b`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AllowList<T = String> {
    /// Everything is allowed.
    All,
    /// Only these are.
    Only(Vec<T>),
    /// All but these are.
    Except(Vec<T>),
}

impl<T> AllowList<T> {
    /// Whether the item is allowed.
    pub fn allows<U: ?Sized>(&self, item: &U) -> bool
    where
        T: PartialEq<U>,
    {
        match self {
            AllowList::All => true,
            AllowList::Only(items) => items.iter().any(|listed| listed == item),
            AllowList::Except(items) => !items.iter().any(|listed| listed == item),
        }
    }
}

impl<T: Value> Value for AllowList<T> {
    fn parse(text: &str) -> Result<Self, ValueError> {
        let is_all = |item: &str| item.trim().eq_ignore_ascii_case("all");
        let negated = text.trim().strip_prefix('^');
        let list = negated.unwrap_or(text);
        match negated {
            None if is_all(list) => Ok(AllowList::All),
            _ if list.contains('^') || list.split([',', ';', ' ', '\t']).any(is_all) => {
                Err(ValueError::of::<Self>(text))
            }
            None => items(list).map(AllowList::Only),
            Some(_) => items(list).map(AllowList::Except),
        }
    }

    fn print(&self) -> String {
        match self {
            AllowList::All => "all".into(),
            AllowList::Only(items) => joined(items),
            AllowList::Except(items) => format!("^{}", joined(items)),
        }
    }

    fn syntax() -> String {
        format!("all by itself, a list a,b or the exceptions ^a,b, each item {}", T::syntax())
    }
}
