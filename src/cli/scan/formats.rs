//! The lines that libraries print, one row for each format.
//!
//! A match must hold one of its row's triggers. Triggers are searched for
//! together by their first four bytes. That is fastest while there are at most 32 of them, with
//! few different starts, and those are rare in ordinary text.
//!
//! A pattern may have these groups:
//!
//! | Group | Holds |
//! |---|---|
//! | `code` | the number |
//! | `label` | nothing; a label or a name may start here |
//! | `text` | nothing; a label or a name may come soon after |
//! | `label_end` | nothing; a label may end here |
//! | `call` | the call that failed |
//! | `rank`, `or_rank` | the rank; `or_rank` if `rank` did not match |

use super::format::{Format, Proof, Reads, row};
use crate::cli::source::Source::*;

const MPI: Reads = Reads::Codes { usual: &[Openmpi, Mpich], also: &[Standard, MpichAbi, Openmpi4] };
const MPICH: Reads = Reads::Codes { usual: &[Mpich], also: &[MpichAbi] };
const OPEN_MPI: Reads = Reads::Codes { usual: &[Openmpi, Openmpi4], also: &[] };
const OPAL_LOG: Reads = Reads::Codes { usual: &[Openmpi, Openmpi4, Errno], also: &[] };
const ORTE: Reads = Reads::Codes { usual: &[Openmpi4], also: &[] };
const ORTE_LOG: Reads = Reads::Codes { usual: &[Openmpi4, Errno], also: &[] };
const PMIX: Reads = Reads::Codes { usual: &[Pmix], also: &[] };
const UCX: Reads = Reads::Codes { usual: &[Ucx, Errno], also: &[] };
const FABRIC: Reads = Reads::Codes { usual: &[Libfabric, Errno], also: &[] };
const ERRNO: Reads = Reads::Codes { usual: &[Errno], also: &[] };
const NAMED: Reads = Reads::Codes { usual: &[Openmpi4, Pmix, Ucx, Libfabric], also: &[Openmpi] };

/// Of two rows that match at one trigger, the earlier one wins.
#[rustfmt::skip]
pub(super) const FORMATS: &[Format] = &[
    // A program's own abort.
    row("mpich-app-abort", &["bort("], Reads::App,
        r"(?:bort\(-?\d+\)(?: on node (?<rank>\d+))?(?: \([^)]*\))?: )?application called MPI_Abort\([^,]{1,60}, (?<code>-?\d+)\)(?: - process (?<or_rank>\d+))?").opens(),
    row("msmpi-app-abort", &["borting "], Reads::App,
        r"aborting [^,]{1,80}, error (?<code>-?\d+), comm rank (?<rank>\d+)").opens(),
    row("ompi-app-abort-rank", &["_ABORT was"], Reads::Context, r"MPI_ABORT was invoked on rank (?<rank>\d+)"),
    row("ompi4-app-abort", &["rrorcode"], Reads::App, r"with errorcode (?<code>-?\d+)\b").continues(),
    row("ompi5-app-abort", &["rrorcode"], Reads::App, r"Errorcode: (?<code>-?\d+)\s*$").continues(),

    // MPICH and its relatives.
    row("mpich-abort", &["bort("], MPICH,
        r"bort\((?<code>\d+)(?:\)(?: on node (?<or_rank>\d+))?(?: \(rank (?:(?<rank>\d+) in comm (?:0|1140850688)|\d+ in comm -?\d+)\))?:|,) Fatal error in (?<call>\w+):? *(?<label>)")
        .proof(Proof::Line).opens().stacks(),
    row("mpich-abort-number", &["bort("], MPICH,
        r"bort\((?<code>\d+)[,)](?: on node (?<rank>\d+))?").proof(Proof::Packed).opens(),
    row("mpich-fatal", &["rror in "], MPICH,
        r"Fatal error in (?<call>(?:P?MPI[A-Z]*|internal)_\w+):? *(?<label>)").proof(Proof::Line).opens().stacks(),
    row("mpich-stack", &["rror stack:"], MPICH, r"(?<label_end>), error stack:").stacks(),
    row("pmi-exitcode", &["bort exitcode="], MPICH, r"cmd=abort exitcode=(?<code>\d+)").proof(Proof::Packed),
    row("debugger-errcode", &["rrcode="], MPICH,
        r"MPI[A-Z]*_\w+ ?\(.{0,300}?\berrcode=(?:errcode@entry=)?(?<code>\d+)").proof(Proof::Packed),

    // Open MPI, OPAL and ORTE.
    row("ompi-call", &["*** An error"], Reads::Context, r"\*\*\* An error occurred in (?<call>MPI\w+)"),
    row("ompi-process", &["*** reported"], Reads::Context, r"\*\*\* reported by process \[\d+,(?<rank>\d+)\]"),
    row("ompi-fatal", &["_ERR"], MPI, r"\*\*\* (?<label>)MPIX?_(?:T_)?ERR_").opens().continues(),
    row("ompi-returned", &["Returned "], OPEN_MPI,
        r#"Returned (?:"(?<label>)[^"]*"|value(?: [^(]*)?) \(?(?<code>-?\d+)\)? instead of (?:"Success"|OPAL_SUCCESS|OMPI_SUCCESS)"#)
        .proof(Proof::Line).opens(),
    row("orte-returned", &["Returned "], ORTE,
        r"Returned value (?:(?<label>).{0,120}?\()?(?<code>-?\d+)\)? instead of ORTE_SUCCESS").proof(Proof::Line).opens(),
    row("orte-log", &["_ERR"], ORTE_LOG, r"ORTE_ERROR_LOG: +(?<label>)").proof(Proof::Line).opens(),
    row("opal-log", &["ERROR: "], OPAL_LOG, r"(?:OPAL|PRTE) ERROR: +(?<label>)").proof(Proof::Line).opens(),

    // PMIx.
    row("pmix-log", &["ERROR: "], PMIX, r"PMIX ERROR: +(?<label>)").proof(Proof::Line).opens(),
    row("pmix-returned", &["Returned "], PMIX,
        r"Returned value (?:(?<label>).{0,120}?\()?(?<code>-?\d+)\)? instead of PMIX_SUCCESS").proof(Proof::Line).opens(),
    row("pmix-call", &["PMIx_"], PMIX,
        r"(?<call>PMIx_\w+)(?:\(\))?:? (?:failed|returned)(?:[^-\d]{0,40}(?<code>-\d+)\b|(?<text>))"),

    // UCX.
    row("ucx-log", &["UCX "], UCX, r"UCX +(?:ERROR|WARN|DIAG|FATAL|function returned|netmod)(?<text>)").opens(),
    row("ompi-ucx", &["_ucx"], UCX, r"_ucx\w*\.[ch]:\d+ +(?:Error|Warning):(?:.{0,80}?failed: (?<code>-\d+)\b)?(?<text>)").opens(),

    // libfabric.
    row("mpich-ofi", &["OFI "], FABRIC, r"OFI [\w ()]{1,40} failed \([\w.]+:\d+:\w+:(?<label>)"),
    row("nccl-ofi", &["OFI "], FABRIC, r"NET/OFI .{0,200}?\bRC: (?<code>-?\d+)\b").opens(),
    row("fabtests-ret", &["ret=-"], FABRIC, r"(?<call>\bfi_\w+)\(\).{0,200}?\bret=(?<code>-\d+)\b").opens(),
    row("fabric-queue", &["q_readerr"], FABRIC,
        r"[ce]q_readerr(?:\(\))?:?(?: got)?(?: err(?:or)?:?)? (?:(?<code>-?\d+)\b|(?<label>))"),
    row("libfabric-log", &["libfabric:"], FABRIC,
        r"libfabric:.{0,160}?<(?:warn|info)>.{0,200}?\b(?:returned|err|error|ret|rc)[:= ] ?(?<code>-\d+)\b"),
    row("libfabric-warning", &["libfabric:"], FABRIC,
        r"libfabric:.{0,160}?<warn>(?:.{0,200}?[ (:](?:err|error)[:=] ?(?<code>\d+)\b)?(?<text>)"),
    row("fabric-call", &[" fi_"], FABRIC,
        r" (?<call>fi_\w+)(?:\(\))?:? (?:failed|returned)(?:[^-\d]{0,60}(?<code>-\d+)\b|(?<text>))"),

    // errno.
    row("errno-number", &["rrno"], ERRNO,
        r"(?:^|[^_\w])(?:[Ee]rrno)(?: ?[=:] ?| )(?<code>-?\d+)\b(?:[^.]|\.\D|\.?$)(?: *PE=(?<rank>\d+))?"),
    row("errno-label", &["failed: ", "  Error: "], ERRNO,
        r"(?:failed|  Error): +(?<label>)[^()]{1,60}\((?<code>\d+)\)").proof(Proof::Agreement),

    // Wrappers: mpi4py, PETSc, HDF5, CP2K, OpenCoarrays and their like.
    row("mpi4py", &["MPI.Exception"], MPI, r"MPI\.Exception: (?<label>)").stacks(),
    row("wrapper-number", &["MPI err", "MPI Err", "MPI-err"], MPI,
        r"MPI[ -][Ee]rror(?: code)?[:=]? (?:err_class=\d+ ierr=|#)?(?<code>\d+)(?:$|[^\w.]|\.\D|\.$)(?: ?in (?<call>(?i:mpi_)\w+))?(?<text>)").stacks(),
    row("wrapper-string", &["MPI err"], MPI, r#"(?:(?<call>MPI_\w+) failed: )?MPI error string is ['"](?<label>)"#).stacks(),
    row("wrapper-call", &["rror code"], MPI,
        r"(?<call>MPI_[A-Z][a-z]\w*)(?:\(\))? (?:returned|failed with) error code:? (?<code>\d+)\b(?<text>)").stacks(),
    row("class-name", &["_ERR"], MPI, r"(?:^|[^A-Z_])(?<label>)MPIX?_(?:T_)?ERR_[A-Z_]+:"),
    row("class-name-in-text", &["_ERR"], MPI,
        r"(?i:error|fail|returned|exception).{0,80}?[^A-Z_](?<label>)MPIX?_(?:T_)?ERR_"),
    row("code-name-in-text", &["_ERR", " FI_E"], NAMED,
        r"(?i:error|fail|returned|exception).{0,80}?[^A-Z_](?<label>)(?:(?:OMPI|OPAL|ORTE|PMIX|UCS)_ERR_|FI_E)"),
];
