//! From what a person typed to the readings that it can stand for.

use strum::VariantArray;

use super::labels::labels;
use super::reading::Reading;
use super::source::Source;
use crate::text::shortened;

/// No name or label is longer.
const MAX_QUERY: usize = 200;

/// The argument cannot be a code of any library.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QueryError {
    /// A number that no `int` holds.
    #[error("{0} does not fit in 32 bits, so it is no error code")]
    TooLarge(String),
    /// Text of more than 200 bytes.
    #[error("\"{0}\" is longer than any name or label; for a line of a log, use `scan`")]
    TooLong(String),
}

/// The number, if the text is one. It may be pasted with what surrounds it, as in `Abort(15)`.
/// Up to 2^32, it is taken as the bits of an `int`.
pub fn number(text: &str) -> Option<Result<i32, QueryError>> {
    let text = text.trim().trim_end_matches([',', '.', ':', ';']).replace('\u{2212}', "-");
    let text = text
        .strip_suffix(')')
        .and_then(|text| text.split_once('('))
        .map_or(&*text, |(_, inner)| inner);
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).to_ascii_lowercase();
    let is_digits = match unsigned.strip_prefix("0x") {
        Some(digits) => !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_hexdigit()),
        None => !unsigned.is_empty() && unsigned.bytes().all(|digit| digit.is_ascii_digit()),
    };
    let parsed = <i32 as crate::config::Value>::parse(text)
        .or_else(|_| <u32 as crate::config::Value>::parse(text).map(u32::cast_signed));
    is_digits.then(|| parsed.map_err(|_| QueryError::TooLarge(shortened(text, 40).into_owned())))
}

fn sources(from: Option<Source>) -> impl Iterator<Item = Source> {
    Source::VARIANTS.iter().copied().filter(move |&source| from.is_none_or(|from| from == source))
}

/// The name, and the name less one and two parts of its prefix.
fn spellings(name: &str) -> impl Iterator<Item = &str> {
    let less_library = name.split_once('_').map(|(_, rest)| rest);
    let short = name.split_once("ERR_").map(|(_, rest)| rest);
    [Some(name), less_library, short].into_iter().flatten()
}

/// Upper case, with `_` between the words.
fn normalized(text: &str) -> String {
    words(text).collect::<Vec<&str>>().join("_").to_ascii_uppercase()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn same_words(one: &str, other: &str) -> bool {
    let mut others = words(other);
    words(one).all(|word| others.next().is_some_and(|other| other.eq_ignore_ascii_case(word)))
        && others.next().is_none()
}

/// The same word, or the same but for a short ending: `truncated` and `truncation`.
fn is_akin(one: &str, other: &str) -> bool {
    let common = one
        .bytes()
        .zip(other.bytes())
        .take_while(|(one, other)| one.eq_ignore_ascii_case(other))
        .count();
    let (shorter, longer) = (one.len().min(other.len()), one.len().max(other.len()));
    common == longer || (common >= 5 && shorter - common <= 2 && longer - common <= 3)
}

/// The readings of a number, a name or a label; with `search`, else those that have the words.
///
/// # Errors
/// If the text cannot be a code at all.
pub fn readings(
    text: &str,
    from: Option<Source>,
    search: bool,
) -> Result<Vec<Reading>, QueryError> {
    if let Some(code) = number(text).transpose()? {
        // Whoever names the library is believed, even about an odd code, but not about a handle.
        let believed = |reading: &Reading| {
            from.is_some() && reading.packed().is_none_or(|packed| !packed.is_added())
        };
        return Ok(sources(from)
            .filter_map(|source| source.read(code))
            .filter(|reading| reading.can_be() || believed(reading))
            .collect());
    }
    if text.len() > MAX_QUERY {
        return Err(QueryError::TooLong(shortened(text, 40).into_owned()));
    }
    let all: Vec<Reading> = sources(from).flat_map(Source::readings).collect();
    let select = |test: &dyn Fn(&Reading) -> bool| -> Option<Vec<Reading>> {
        Some(all.iter().copied().filter(test).collect::<Vec<Reading>>())
            .filter(|found| !found.is_empty())
    };
    // The standard-ABI build's labels are misleading, so they only count when it is asked for.
    let with_label = |test: &dyn Fn(&str) -> bool| -> Vec<Reading> {
        let sources = sources(from).filter(|&source| source != Source::MpichAbi || from.is_some());
        sources
            .flat_map(labels)
            .filter(|(label, _)| test(label))
            .map(|&(_, reading)| reading)
            .collect()
    };
    // Open MPI's strings are `NAME: label`.
    let name =
        normalized(text.split_once(": ").map_or(text, |(name, _)| name)).replace("MPIX_", "MPI_");
    let is_name = |own: &str| -> bool {
        spellings(own).any(|own| own == name)
            || own.strip_prefix("MPIX_").is_some_and(|rest| name.strip_prefix("MPI_") == Some(rest))
    };
    let labelled = with_label(&|label| same_words(label, text));
    let by_name_or_label =
        select(&|reading| labelled.contains(reading) || reading.meaning.names().any(is_name));
    let by_words = || {
        let has_words =
            |haystack: &str| words(text).all(|word| words(haystack).any(|own| is_akin(own, word)));
        let labelled = with_label(&has_words);
        select(&|reading| {
            labelled.contains(reading)
                || has_words(reading.meaning.name())
                || has_words(reading.meaning.message())
        })
    };
    let is_prose = search && !name.is_empty() && !text.contains('_');
    Ok(by_name_or_label.or_else(|| is_prose.then(by_words)?).unwrap_or_default())
}

/// The name that the text is most likely a slip for.
pub fn suggestion(text: &str, from: Option<Source>) -> Option<&'static str> {
    let typed = normalized(text);
    let names =
        sources(from).flat_map(Source::readings).flat_map(|reading| reading.meaning.names());
    let distances = names.flat_map(|name| spellings(name).map(move |spelling| (spelling, name)));
    let near = distances.filter(|(spelling, _)| spelling.len().abs_diff(typed.len()) <= 3);
    let (distance, name) = near
        .map(|(spelling, name)| (strsim::osa_distance(spelling, &typed), name))
        .min_by_key(|&(distance, _)| distance)?;
    (distance <= (typed.len() / 4).min(3) && number(text).is_none()).then_some(name)
}
