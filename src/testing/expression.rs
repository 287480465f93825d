//! Evaluates the integer expressions that headers number their codes with.

use super::tokens::is_word;

/// Deeper than any header nests, and shallow enough for any stack.
pub(super) const MAX_DEPTH: usize = 128;

/// Weakest first.
const BINARY: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/", "%"]];

/// The value of tokens in which macros are expanded. `constant` knows the enumerators.
pub(super) fn evaluate(tokens: &[&str], constant: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let mut parser = Parser { tokens, constant };
    parser.binary(0, 0).filter(|_| parser.tokens.is_empty())
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    constant: &'a dyn Fn(&str) -> Option<i64>,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.tokens.split_off_first().copied()
    }

    /// An operand and the operators that bind at least as tightly as level `weakest`.
    fn binary(&mut self, weakest: usize, depth: usize) -> Option<i64> {
        let mut left = self.unary(depth)?;
        let level = |token: &&str| BINARY.iter().position(|operators| operators.contains(token));
        while let Some(level) =
            self.tokens.first().and_then(level).filter(|&level| level >= weakest)
        {
            let operator = self.next()?;
            let right = self.binary(level + 1, depth + 1)?;
            left = match operator {
                "|" => left | right,
                "^" => left ^ right,
                "&" => left & right,
                "<<" => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?)?,
                ">>" => left.checked_shr(right.try_into().ok()?)?,
                "+" => left.checked_add(right)?,
                "-" => left.checked_sub(right)?,
                "*" => left.checked_mul(right)?,
                "/" => left.checked_div(right)?,
                _ => left.checked_rem(right)?,
            };
        }
        Some(left)
    }

    fn unary(&mut self, depth: usize) -> Option<i64> {
        let depth = (depth < MAX_DEPTH).then_some(depth + 1)?;
        match self.next()? {
            "-" => self.unary(depth)?.checked_neg(),
            "+" => self.unary(depth),
            "~" => Some(!self.unary(depth)?),
            "(" if self.skip_cast() => self.unary(depth),
            "(" => self.binary(0, depth).filter(|_| self.next() == Some(")")),
            word if is_word(word) => (self.constant)(word),
            number => literal(number),
        }
    }

    /// Passes over a type and its `)`. A name that is no constant could also be one from a header
    /// that was not given, as in `(BASE) - 1`, so only what looks like a type counts.
    fn skip_cast(&mut self) -> bool {
        let is_type = |word: &&&str| {
            word.ends_with("_t") || ["int", "long", "short", "signed"].contains(word)
        };
        let words = self.tokens.iter().take_while(is_type).count();
        let is_cast = words > 0 && self.tokens.get(words) == Some(&")");
        if is_cast {
            self.tokens = &self.tokens[words + 1..];
        }
        is_cast
    }
}

fn literal(token: &str) -> Option<i64> {
    let digits = token.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&digits[2..], 16).ok(),
        [b'0', ..] => i64::from_str_radix(digits, 8).ok(),
        _ => digits.parse().ok(),
    }
}
