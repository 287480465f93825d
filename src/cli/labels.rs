//! The libraries' own short labels for their codes. They are keys to recognise, and are never
//! shown. `tests/mpi/labels.py` gets them by calling the libraries.

use once_cell::sync::Lazy;
use strum::VariantArray;

use super::reading::Reading;
use super::source::Source;

/// By source.
static LABELS: Lazy<Vec<Vec<(&str, Reading)>>> = Lazy::new(|| {
    let mut labels = vec![Vec::new(); Source::VARIANTS.len()];
    let row = |row: &'static str| -> Option<(Source, i32, &'static str)> {
        let mut cells = row.split('\t');
        Some((cells.next()?.parse().ok()?, cells.next()?.parse().ok()?, cells.next()?))
    };
    for (source, code, label) in include_str!("labels.tsv").lines().filter_map(row) {
        let own = source.read(code);
        let others = match source {
            Source::Openmpi => [Source::Openmpi4.read(code), None],
            // MPICH 5.0's standard-ABI build prints the label of the native class with the same
            // number. Once that is mended, it will print that of the class itself.
            Source::Mpich => [
                Source::MpichAbi.read(code),
                own.and_then(|own| Source::MpichAbi.class(own.meaning.class())),
            ],
            _ => [None, None],
        };
        for reading in others.into_iter().chain([own]).flatten() {
            labels[reading.source as usize].push((label, reading));
        }
    }
    labels
});

/// Each label that the library prints, with what it stands for. One label may have several rows.
pub(super) fn labels(source: Source) -> &'static [(&'static str, Reading)] {
    &LABELS[source as usize]
}
