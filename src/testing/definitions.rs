//! Finds the macros and enumerators in C source, and works out their numbers.

use std::collections::HashMap;

use super::expression::{MAX_DEPTH, evaluate};
use super::tokens::{NEWLINE, is_word, tokens};

/// The most tokens that one value may take to expand, and a whole header for each of its bytes.
const MAX_EXPANSION: usize = 4096;
const EXPANSION_PER_BYTE: usize = 64;

/// Why a header gives no number for a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum HeaderError {
    /// The name is neither a macro nor an enumerator.
    #[error("the header does not define it")]
    Undefined,
    /// The value is no integer expression, or uses a name that has no number.
    #[error("its value is no integer that can be worked out; is a header that it uses left out?")]
    NotANumber,
    /// The name, or one that it uses, has several definitions that differ.
    #[error("it has differing definitions; settle the #ifs by passing the output of `cc -E -dD`")]
    Ambiguous,
}

pub(super) type Number = Result<i64, HeaderError>;

pub(super) fn numbers(source: &str) -> HashMap<String, Number> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n").replace("\\\n", "");
    let tokens = tokens(&source);
    let mut names =
        Names { budget: MAX_EXPANSION + EXPANSION_PER_BYTE * source.len(), ..Names::default() };
    let code = names.read_directives(&tokens);
    names.read_enums(&code);
    let mut numbers: HashMap<String, Number> =
        names.enumerators.iter().map(|(&name, &number)| (name.into(), number)).collect();
    // In the order of the source, so that a spent budget hits the same names in each run.
    for name in std::mem::take(&mut names.order) {
        numbers.insert(name.into(), names.value(&[name]));
    }
    numbers
}

#[derive(Default)]
struct Names<'a> {
    /// `None` stands for definitions that differ.
    macros: HashMap<&'a str, Option<&'a [&'a str]>>,
    order: Vec<&'a str>,
    enumerators: HashMap<&'a str, Number>,
    budget: usize,
}

impl<'a> Names<'a> {
    /// Takes in the `#define`s, and gives the tokens that are not in a directive.
    fn read_directives(&mut self, tokens: &'a [&'a str]) -> Vec<&'a str> {
        let mut code = Vec::new();
        // For each open `#if`: whether its present branch is surely off, and whether one was on.
        let mut branches: Vec<(bool, bool)> = Vec::new();
        for line in tokens.split(|&token| token == NEWLINE) {
            let off = branches.last().is_some_and(|branch| branch.0);
            match line {
                ["#", "if" | "ifdef" | "ifndef", condition @ ..] => {
                    branches.push((off || condition == ["0"], off || condition == ["1"]));
                }
                ["#", "else" | "elif", condition @ ..] => {
                    if let Some((off, taken)) = branches.last_mut() {
                        (*off, *taken) =
                            (*taken || condition == ["0"], *taken || condition == ["1"]);
                    }
                }
                ["#", "endif", ..] => drop(branches.pop()),
                _ if off => {}
                ["#", "define", name, body @ ..] => {
                    let known = self.macros.entry(name).or_insert(Some(body));
                    *known = known.filter(|&known| known == body);
                    self.order.push(name);
                }
                ["#", ..] => {}
                _ => code.extend(line),
            }
        }
        code
    }

    fn read_enums(&mut self, code: &[&'a str]) {
        for rest in code.split(|&token| token == "enum").skip(1) {
            // `enum mode f(void) { … }` only uses an enum: its brace comes after a `)`.
            let Some(open) = rest.iter().position(|token| ["{", ";", "="].contains(token)) else {
                continue;
            };
            if rest[open] != "{"
                || (rest[..open].ends_with(&[")"]) && !rest[..open].ends_with(&[")", ")"]))
            {
                continue;
            }
            let mut next: Number = Ok(0);
            let body = rest[open + 1..].split(|&token| token == "}").next().unwrap_or_default();
            for item in body.split(|&token| token == ",") {
                let Some(&name) = item.first().filter(|name| is_word(name)) else { continue };
                let number = item
                    .iter()
                    .position(|&token| token == "=")
                    .map_or(next, |at| self.value(&item[at + 1..]));
                let known = self.enumerators.entry(name).or_insert(number);
                if *known != number {
                    *known = Err(HeaderError::Ambiguous);
                }
                next =
                    known.and_then(|number| number.checked_add(1).ok_or(HeaderError::NotANumber));
            }
        }
    }

    fn value(&mut self, tokens: &[&'a str]) -> Number {
        let mut expanded = Vec::new();
        let allowed = self.budget.min(MAX_EXPANSION);
        let mut left = allowed;
        let result = self.expand(tokens, &mut Vec::new(), &mut expanded, &mut left);
        self.budget -= allowed - left;
        result?;
        evaluate(&expanded, &|name| self.enumerators.get(name)?.ok()).ok_or(HeaderError::NotANumber)
    }

    /// Expands as the preprocessor does: by tokens, and no macro within itself.
    fn expand(
        &self,
        tokens: &[&'a str],
        within: &mut Vec<&'a str>,
        out: &mut Vec<&'a str>,
        left: &mut usize,
    ) -> Result<(), HeaderError> {
        for &token in tokens {
            *left = left
                .checked_sub(1)
                .filter(|_| within.len() < MAX_DEPTH)
                .ok_or(HeaderError::NotANumber)?;
            match self.macros.get(token).filter(|_| !within.contains(&token)) {
                Some(Some(body)) => {
                    within.push(token);
                    self.expand(body, within, out, left)?;
                    within.pop();
                }
                Some(None) => return Err(HeaderError::Ambiguous),
                None if self.enumerators.get(token) == Some(&Err(HeaderError::Ambiguous)) => {
                    return Err(HeaderError::Ambiguous);
                }
                None => out.push(token),
            }
        }
        Ok(())
    }
}
