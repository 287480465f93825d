//! A table whose messages would break C, Fortran or Markdown if they were not kept as text.

mpi_errcode::error_table! {
    pub static AWKWARD: "awkward" {
        AWKWARD_COMMENT | AWKWARD_OLD = -1 => Io, "*/\n#define INJECTED 1\r/* ???/";
        AWKWARD_MARKUP = -2 => Io, "| <b> `x` [l](u) _i_ a_b &amp;";
        AWKWARD_SPLICE = -3 => Io, "it's \"é\" & ends in \\";
        AWKWARD_LOWEST = i32::MIN => Io, concat!(
            "a message that runs on and on, far past the 132 characters that a line may have in ",
            "free-form Fortran, and then goes on for a little longer still ************//////"
        );
    }
}
