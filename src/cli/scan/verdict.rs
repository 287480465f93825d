//! Weighs a line's number against its words.

use super::format::{Format, Proof, Reads};
use crate::class::Class;
use crate::cli::labels::labels;
use crate::cli::output::{grouped, joined};
use crate::cli::reading::{Meaning, Object, Reading};
use crate::cli::source::Source;

/// What a line reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Known(Reading),
    /// The line leaves several meanings open.
    Open(Vec<Reading>),
    /// Surely an error of this library, but not one that we know.
    Unknown(Source, Option<i32>),
    App(Option<i32>),
}

/// Where a line's label or name is.
#[derive(Clone, Copy)]
pub(super) enum Words<'a> {
    None,
    AtStart(&'a [u8]),
    Within(&'a [u8]),
    AtEnd(&'a [u8]),
}

fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-".contains(byte)
}

/// What the text starts with: a C name, or else the longest label, with its length.
fn at_start(text: &[u8], sources: &[Source]) -> (usize, Vec<Reading>) {
    let name_len =
        text.iter().take_while(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_')).count();
    let name = str::from_utf8(&text[..name_len]).ok().filter(|name| name.contains('_'));
    let mut found: Vec<Reading> = sources.iter().filter_map(|source| source.named(name?)).collect();
    if !found.is_empty() {
        return (name_len, found);
    }
    let mut longest = 0;
    for &(label, reading) in sources.iter().flat_map(|&source| labels(source)) {
        let label = label.as_bytes();
        // Comparing the first byte here saves most of the calls that compare the rest.
        if text.first() == label.first()
            && label.len() >= longest
            && text.starts_with(label)
            && !text.get(label.len()).is_some_and(is_word_byte)
        {
            if label.len() > longest {
                found.clear();
            }
            longest = label.len();
            found.push(reading);
        }
    }
    (longest, found)
}

impl Words<'_> {
    fn readings(self, sources: &[Source]) -> Vec<Reading> {
        let (text, at_end) = match self {
            Words::None => return Vec::new(),
            Words::AtStart(text) => return at_start(text, sources).1,
            Words::Within(text) => (text, false),
            Words::AtEnd(text) => (text.trim_ascii_end(), true),
        };
        let starts = (0..text.len()).filter(|&at| {
            (at_end || text[at].is_ascii_uppercase())
                && (at == 0 || !text[at - 1].is_ascii_alphanumeric())
        });
        let mut found = starts.map(|at| (at, at_start(&text[at..], sources)));
        let found = found.find(|(at, (len, readings))| {
            readings.iter().any(|reading| reading.meaning.class() != Class::Success)
                && (!at_end || at + len == text.len())
        });
        found.map(|(_, (_, readings))| readings).unwrap_or_default()
    }
}

/// `None` means that the line reports no error after all.
pub(super) fn weigh(
    format: &Format,
    code: Option<i32>,
    words: Words<'_>,
    from: Option<Source>,
) -> Option<Verdict> {
    let Reads::Codes { usual, also } = format.reads else {
        return matches!(format.reads, Reads::App).then_some(Verdict::App(code));
    };
    let chosen =
        from.filter(|from| *from != Source::Errno && (usual.contains(from) || also.contains(from)));
    let mut readings = chosen
        .map(|source| candidates(format.proof, code, words, &[source], &[]))
        .unwrap_or_default();
    if readings.is_empty() {
        readings = candidates(format.proof, code, words, usual, also);
    }
    if readings.iter().any(|reading| reading.source != Source::Errno) {
        readings.retain(|reading| reading.source != Source::Errno);
    }
    match readings[..] {
        [] => (format.proof == Proof::Line)
            .then_some(Verdict::Unknown(chosen.unwrap_or(usual[0]), code)),
        [first, ..] if first.meaning.class() == Class::Success => None,
        [first, ..]
            if readings.iter().all(|other| other.meaning.name() == first.meaning.name()) =>
        {
            Some(Verdict::Known(first))
        }
        _ => Some(Verdict::Open(
            grouped(readings, |reading| reading.meaning.name())
                .iter()
                .map(|same| same[0])
                .collect(),
        )),
    }
}

fn candidates(
    proof: Proof,
    code: Option<i32>,
    words: Words<'_>,
    usual: &[Source],
    also: &[Source],
) -> Vec<Reading> {
    let read = |sources: &[Source]| -> Vec<Reading> {
        sources
            .iter()
            .filter_map(|source| source.read(code?))
            .filter(|reading| reading.can_be())
            .collect()
    };
    let (by_number, by_words) = (read(usual), words.readings(usual));
    let is_packed = by_number.iter().any(|reading| reading.packed().is_some());
    let agreeing = |readings: &[Reading]| -> Option<Reading> {
        let mut pairs =
            readings.iter().flat_map(|number| by_words.iter().map(move |words| (number, words)));
        let same_source = pairs.clone().find(|(number, words)| {
            (number.source, number.meaning) == (words.source, words.meaning)
        });
        same_source
            .or_else(|| pairs.find(|(number, words)| number.meaning == words.meaning))
            .map(|(number, _)| *number)
    };
    match agreeing(&by_number).or_else(|| agreeing(&read(also))) {
        Some(reading) => vec![reading],
        None if proof == Proof::Agreement || (proof == Proof::Packed && !is_packed) => Vec::new(),
        // A packed or internal code is the library's own, whatever label it printed. A small
        // number may be a stand-in: MPICH aborts with 1 when it has no code to give.
        None if is_packed
            || by_number.iter().any(|reading| matches!(reading.meaning, Meaning::Entry(_))) =>
        {
            by_number
        }
        None if !by_words.is_empty() || (proof == Proof::Line && code == Some(1)) => by_words,
        None => by_number,
    }
}

impl Verdict {
    pub(super) fn object(&self) -> Object {
        let plain =
            |source: &'static str, code: Option<i32>, name: String, message: String| -> Object {
                let (class, name, message) =
                    (Some(name.clone().into()), name.into(), message.into());
                Object { source, code, name, aliases: &[], class, message, hint: None, flags: None }
            };
        match self {
            Verdict::Known(reading) => reading.object(),
            Verdict::Open(readings) => {
                let meanings = readings
                    .iter()
                    .map(|reading| format!("{} in {}", reading.meaning.name(), reading.source));
                let one_source =
                    readings.iter().all(|reading| reading.source == readings[0].source);
                let advice = if one_source {
                    "its versions give both this label"
                } else {
                    "--from settles which library it is"
                };
                let message = format!(
                    "ambiguous: the line could mean {}; {advice}",
                    joined(meanings, " or ")
                );
                let names = joined(readings.iter().map(|reading| reading.meaning.name()), " or ");
                let code = Some(readings[0].code)
                    .filter(|&code| readings.iter().all(|other| other.code == code));
                let classes =
                    joined(readings.iter().map(|reading| reading.meaning.class()), " or ");
                Object { class: Some(classes.into()), ..plain("ambiguous", code, names, message) }
            }
            Verdict::Unknown(source, code) => {
                let message =
                    "the line reports an error, but has no code or label that this program knows";
                plain(source.into(), *code, Class::Unknown.name().into(), message.into())
            }
            Verdict::App(code) => {
                let message = "the program itself called MPI_Abort; the number is its own, not an MPI error code";
                let hint = Some(
                    "the program's reason, if it gave one, is in its output just before this line",
                );
                Object {
                    class: None,
                    hint,
                    ..plain("app", *code, "MPI_Abort".into(), message.into())
                }
            }
        }
    }

    /// The class under MPICH's standard-ABI build, if that differs. Its lines look the same.
    pub(super) fn in_abi_build(&self) -> Option<Class> {
        match self {
            Verdict::Known(reading) if reading.source == Source::Mpich => Source::MpichAbi
                .abi()?
                .class(reading.code)
                .filter(|&class| class != reading.meaning.class()),
            _ => None,
        }
    }
}
