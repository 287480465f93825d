//! What a row of `formats` says.

use crate::cli::source::Source;

pub(super) struct Format {
    pub(super) name: &'static str,
    /// Every line of the format holds one of these.
    pub(super) triggers: &'static [&'static str],
    pub(super) reads: Reads,
    pub(super) pattern: &'static str,
    pub(super) proof: Proof,
    /// It starts a message, so it counts even just after another error on the same line.
    pub(super) opens: bool,
    /// It ends a message whose earlier lines are [`Reads::Context`].
    pub(super) continues: bool,
    /// An MPICH error stack may follow.
    pub(super) stacks: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Reads {
    /// A library's code. A source in `also` needs `--from`, or a label that agrees with it.
    /// errno only counts where no other source does.
    Codes { usual: &'static [Source], also: &'static [Source] },
    /// The argument of a program's own `MPI_Abort`.
    App,
    /// The call or the rank of an error that a later line names.
    Context,
}

/// What shows that a matching line reports an error.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Proof {
    /// The match does, even if its code is not known.
    Line,
    /// A known number or label.
    Code,
    /// A packed code: a small number in its place could be anything.
    Packed,
    /// A number and a label that agree.
    Agreement,
}

pub(super) const fn row(
    name: &'static str,
    triggers: &'static [&'static str],
    reads: Reads,
    pattern: &'static str,
) -> Format {
    Format {
        name,
        triggers,
        reads,
        pattern,
        proof: Proof::Code,
        opens: false,
        continues: false,
        stacks: false,
    }
}

impl Format {
    pub(super) const fn proof(self, proof: Proof) -> Format {
        Format { proof, ..self }
    }

    pub(super) const fn opens(self) -> Format {
        Format { opens: true, ..self }
    }

    pub(super) const fn continues(self) -> Format {
        Format { continues: true, ..self }
    }

    pub(super) const fn stacks(self) -> Format {
        Format { stacks: true, ..self }
    }
}
