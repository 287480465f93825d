//! `explain`: what numbers, names and words mean.

use std::io::{self, Write};

use super::hints::hint;
use super::notes::look_alike;
use super::output::{HEADING, NAME, Output, PLACE, complain, grouped, joined};
use super::reading::{Meaning, Reading};
use super::source::Source;
use super::{Outcome, query};
use crate::abi::Packed;
use crate::text::Escaped;

pub(super) fn run(
    queries: &[String],
    from: Option<Source>,
    output: &mut Output,
) -> io::Result<Outcome> {
    let (mut outcome, mut gap) = (Outcome::Nothing, "");
    for text in queries {
        let readings = match look_up(text, from, true, output)? {
            Ok(readings) => readings,
            Err(failure) => {
                outcome = outcome.max(failure);
                continue;
            }
        };
        outcome = outcome.max(Outcome::Found);
        if output.json {
            readings.iter().try_for_each(|reading| output.object(&reading.object()))?;
            continue;
        }
        writeln!(output, "{gap}{}", output.styled(HEADING, Escaped(text.trim())))?;
        print(readings, query::number(text).and_then(Result::ok), output)?;
        gap = "\n";
    }
    Ok(outcome)
}

/// At least one reading, or else the outcome after saying why there is none.
pub(super) fn look_up(
    text: &str,
    from: Option<Source>,
    search: bool,
    output: &mut Output,
) -> io::Result<Result<Vec<Reading>, Outcome>> {
    let note = query::number(text).and_then(Result::ok).and_then(look_alike);
    let (complaint, outcome) = match (query::readings(text, from, search), note) {
        (Ok(readings), _) if !readings.is_empty() => return Ok(Ok(readings)),
        // That it is no code is the answer to the question.
        (Ok(_), Some(note)) if search && !output.json => {
            let heading = output.styled(HEADING, Escaped(text.trim()));
            return writeln!(output, "{heading}: {note}").map(|()| Err(Outcome::Nothing));
        }
        (Ok(_), Some(note)) => (format!("{text}: {note}"), Outcome::Nothing),
        (Ok(_), None) => (not_found(text, from), Outcome::Nothing),
        (Err(error), _) => (error.to_string(), Outcome::Trouble),
    };
    output.flush()?;
    complain(complaint);
    Ok(Err(outcome))
}

fn not_found(text: &str, from: Option<Source>) -> String {
    let place = from.map_or("any known library".to_owned(), |source| source.to_string());
    let advice = query::suggestion(text, from)
        .map_or(String::new(), |name| format!("; did you mean {name}?"));
    format!("\"{text}\" is no code of {place}{advice}")
}

/// Prints each meaning once, with the sources that agree on it.
fn print(readings: Vec<Reading>, number: Option<i32>, output: &mut Output) -> io::Result<()> {
    let meanings = grouped(readings, |reading| reading.meaning.name());
    let width = meanings.iter().map(|agreeing| agreeing[0].meaning.name().len()).max().unwrap_or(0);
    for agreeing in meanings {
        let (first, meaning) = (agreeing[0], agreeing[agreeing.len() - 1].meaning);
        let numbers = grouped(agreeing, |reading| reading.code).into_iter().map(|same| {
            let sources = joined(same.iter().map(|reading| reading.source), ", ");
            if Some(same[0].code) == number {
                sources
            } else {
                format!("{} in {sources}", same[0].code)
            }
        });
        let sources = output.styled(PLACE, joined(numbers, "; "));
        writeln!(output, "  {:<width$}  {sources}", output.styled(NAME, meaning.name()))?;
        writeln!(output, "      {}", meaning.message())?;
        output.detail("class", matches!(meaning, Meaning::Entry(_)).then(|| meaning.class()))?;
        output.detail(
            "also",
            Some(meaning.aliases().join(", ")).filter(|aliases| !aliases.is_empty()),
        )?;
        output.detail("packed", first.packed().map(fields))?;
        output.detail("hint", hint(meaning.name()))?;
    }
    number.and_then(look_alike).map_or(Ok(()), |note| writeln!(output, "  note: {note}"))
}

fn fields(packed: Packed) -> String {
    let flag = match packed {
        _ if packed.has_added_class() => "added by the program",
        _ if packed.is_added() => {
            "added by the program (in MPICH 4.0 and 4.1, to a class of its own instead)"
        }
        _ if packed.is_fatal() => "fatal",
        _ => "not fatal",
    };
    format!(
        "class {}, {flag}; the other bits only meant something in the process that made it",
        packed.class_number()
    )
}
