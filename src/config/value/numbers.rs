//! Integers and floats.

use super::{Value, ValueError};
use crate::text::integer;

macro_rules! numbers {
    ($($type:ty),*: $read:expr, $syntax:expr) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, ValueError> {
                let read: fn(&str) -> Option<Self> = $read;
                read(text).ok_or_else(|| ValueError::of::<Self>(text))
            }

            fn print(&self) -> String {
                self.to_string()
            }

            fn syntax() -> String {
                $syntax
            }
        }
    )*};
}

numbers! {
    u8, u16, u32, u64, usize, i8, i16, i32, i64, isize:
    |text| integer(text)?.try_into().ok(),
    format!("a whole number from {} to {}", Self::MIN, Self::MAX)
}

numbers! {
    f32, f64:
    |text| text.trim().parse().ok().filter(|number: &Self| number.is_finite()),
    "a number such as 0.25 or 1e-6".into()
}
