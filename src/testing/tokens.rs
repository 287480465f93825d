//! Cuts C source into tokens.

/// Ends a line of source.
pub(super) const NEWLINE: &str = "\n";

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// The tokens and line ends, without comments. `source` has `\n` line ends, and its continued
/// lines are joined. A name that is followed at once by `(` keeps it only after `#define`, where
/// that marks a macro with parameters.
pub(super) fn tokens(mut source: &str) -> Vec<&str> {
    let mut tokens: Vec<&str> = Vec::new();
    while let Some(first) = source.chars().next() {
        let line_end = || source.find('\n').unwrap_or(source.len());
        let (len, keep) = match first {
            '/' if source.starts_with("/*") => {
                (source[2..].find("*/").map_or(source.len(), |at| at + 4), false)
            }
            '/' if source.starts_with("//") => (line_end(), false),
            '"' | '\'' => (quoted_len(source, first), true),
            '<' | '>' if source[1..].starts_with(first) => (2, true),
            _ if first.is_ascii_alphanumeric() || first == '_' => {
                let len = source
                    .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                    .unwrap_or(source.len());
                let has_parameters =
                    tokens.ends_with(&["#", "define"]) && source[len..].starts_with('(');
                (len + usize::from(has_parameters), true)
            }
            _ => {
                (first.len_utf8(), first == '\n' || !(first.is_whitespace() || first == '\u{feff}'))
            }
        };
        let token;
        (token, source) = source.split_at(len);
        tokens.extend(keep.then_some(token));
    }
    tokens
}

/// The length of a string or character literal. One that is not closed ends with its line.
fn quoted_len(source: &str, quote: char) -> usize {
    let mut escaped = false;
    for (at, c) in source.char_indices().skip(1) {
        match c {
            '\n' => return at,
            _ if c == quote && !escaped => return at + 1,
            _ => escaped = c == '\\' && !escaped,
        }
    }
    source.len()
}
