//! The C header.

use super::constants::{Constant, GenerateError, Language, NOTICE, constants};
use crate::abi::Abi;
use crate::table::Table;

const C: Language = Language {
    name: "C",
    rule: "it needs ASCII letters, digits and _, and no digit first",
    allows: |name| name.starts_with(|first: char| !first.is_ascii_digit()),
    fold: str::to_owned,
};

/// A header with a `#define` for each row and alias. With an ABI it also has the classes,
/// `MPI_ERR_LASTCODE` and `MPI_MAX_ERROR_STRING`. `name` makes the include guard.
///
/// # Errors
/// If C does not allow a name, or two tables give one name different numbers.
pub fn c_header(name: &str, abi: Option<&Abi>, tables: &[&Table]) -> Result<String, GenerateError> {
    let guard = format!("{}_H", name.to_ascii_uppercase());
    let mut header = format!("/* {NOTICE} */\n#ifndef {guard}\n#define {guard}\n");
    for Constant { name, value, comment } in constants(&C, &guard, abi, tables)? {
        let value = match value {
            // 2147483648 is no `int`.
            i32::MIN => format!("({} - 1)", i32::MIN + 1),
            _ if value < 0 => format!("({value})"),
            _ => value.to_string(),
        };
        // The second `??` finds what the first left of a longer run, which could be a trigraph.
        let comment = comment
            .replace("*/", "* /")
            .replace("/*", "/ *")
            .replace("??", "? ?")
            .replace("??", "? ?");
        header += &format!("\n/* {comment} */\n#define {name} {value}\n");
    }
    Ok(header + "\n#endif\n")
}
