//! From a job's findings to its verdict. A cause beats a consequence, a warning never wins, and
//! position only breaks ties.

use std::cmp::Reverse;

use super::finding::Finding;
use super::job::{Group, Job};
use super::rule::{Depth, Kind};
use super::rules::{self, words};
use super::stack_end::is_vague;
use crate::catalog::decode::Decoded;
use crate::catalog::endings;
use crate::catalog::source::Source;

/// A survivable finding is left behind if this many lines come before the next sign of failure.
const OUTLIVED_AFTER: u64 = 300;

/// A library's line explains a vague MPI error or a crash at most this many lines later.
const NEARBY: u64 = 50;

const FROM_STATUS: &str = "Open MPI lost the message, so the class is read from the exit status; \
                           MPI_Abort with that number would look the same";

pub(crate) struct Verdict<'a> {
    pub(crate) kind: Kind,
    /// The finding that explains the others, with what they add to it. A line of 0 means that it
    /// comes from the exit status.
    pub(crate) cause: Option<Finding<'static>>,
    /// The cause's own group.
    pub(crate) group: Option<&'a Group>,
    /// The library's line that gave the cause its code.
    pub(crate) inner: Option<&'a Group>,
    /// The other groups with their depths in this job, deepest first.
    pub(crate) others: Vec<(Depth, &'a Group)>,
}

/// `status` is the job's exit status, if that is known.
pub(crate) fn judge(job: &Job, status: Option<i32>) -> Verdict<'_> {
    let mut ranked: Vec<(Depth, &Group)> =
        job.groups.iter().map(|group| (depth_in(job, group, status), group)).collect();
    let has_failed = status.is_some_and(|status| status != 0)
        || ranked.iter().any(|&(depth, _)| !matches!(depth, Depth::Warning | Depth::Grumble));
    if !has_failed {
        let others = ranked.into_iter().map(|(_, group)| (Depth::Warning, group)).collect();
        return Verdict { kind: Kind::None, cause: None, group: None, inner: None, others };
    }
    sort(&mut ranked, job.logs.len() > 1);
    let of_status = status.filter(|&status| status != 0).map(|status| from_status(job, status));
    let best = ranked.first().copied().filter(|&(depth, group)| {
        let says_more =
            |other: &Finding<'_>| (other.depth, true) > (depth, group.first.kind != Kind::Unknown);
        depth > Depth::Warning && !of_status.as_ref().is_some_and(says_more)
    });
    let group = best.map(|(_, group)| group);
    let mut cause = group.map(|group| group.first.clone()).or(of_status);
    let inner = group.and_then(|group| inner_group(job, &group.first));
    if let Some(cause) = &mut cause {
        if let Some(inner) = inner {
            cause.decoded.clone_from(&inner.first.decoded);
        }
        locate(cause, &ranked);
    }
    ranked.retain(|&(_, other)| {
        [group, inner].iter().flatten().all(|&shown| !std::ptr::eq(shown, other))
    });
    Verdict {
        kind: cause.as_ref().map_or(Kind::Unknown, |cause| cause.kind),
        cause,
        group,
        inner,
        others: ranked,
    }
}

fn is_before(one: &Finding<'_>, other: &Finding<'_>) -> bool {
    one.file == other.file && one.position < other.position
}

/// Whether a group's findings come shortly before another, and on its rank if that is known.
fn leads_to(group: &Group, later: &Finding<'_>) -> bool {
    let is_near =
        is_before(&group.first, later) && later.line.saturating_sub(group.last_line) <= NEARBY;
    is_near && (group.first.rank.is_none() || later.rank.is_none_or(|rank| group.ranks.has(rank)))
}

/// A group's depth, given the rest of its job.
fn depth_in(job: &Job, group: &Group, status: Option<i32>) -> Depth {
    let own = &group.first;
    let others = || job.groups.iter().map(|other| &other.first);
    let is_certain =
        |other: &&Finding<'_>| other.depth > Depth::Warning && !other.rule.sense.is_survivable;
    if own.depth == Depth::Killed && own.kind == Kind::Signal {
        let is_cleanup = others().any(|other| {
            let is_ending = other.depth == Depth::Exit || other.kind == Kind::Cancelled;
            (is_ending && is_before(other, own)) || rules::is_merged_signal(other)
        });
        return match (is_cleanup, others().any(|other| other.depth == Depth::PeerLost)) {
            (true, _) => Depth::Teardown,
            // The others saw it go, so it was the first.
            (false, true) => Depth::FirstKilled,
            (false, false) => Depth::Killed,
        };
    }
    if rules::is_merged_signal(own)
        && others().any(|other| other.kind == Kind::Signal && other.depth == Depth::Killed)
    {
        return Depth::Killed;
    }
    if !own.rule.sense.is_survivable || own.depth == Depth::Warning {
        return own.depth;
    }
    let log = &job.logs[own.file];
    let has_died =
        others().any(|other| is_certain(&other)) || status.is_some_and(|status| status != 0);
    // Daemons and libraries complain on their way out, so only an error that a rule knows needs the
    // success to come after it.
    let is_doubtful = own.depth < Depth::Trouble || words::is_last_words(own);
    let ends_well = log.success_line.is_some_and(|line| line > group.last_line || is_doubtful);
    if !has_died && (status == Some(0) || ends_well) {
        return Depth::Warning;
    }
    let later = others()
        .filter(is_certain)
        .filter(|other| other.file == own.file && other.line >= own.line);
    let next_sign = later.map(|other| other.line).min().unwrap_or(log.lines);
    if own.depth < Depth::Error && next_sign.saturating_sub(group.last_line) > OUTLIVED_AFTER {
        return Depth::Warning;
    }
    // A wrapper script's exception, or a daemon's complaint, after the job has been ended.
    let ended = if rules::is_about_a_child(own) { Depth::Teardown } else { Depth::Killed };
    let follows =
        others().filter(is_certain).any(|other| other.depth >= ended && is_before(other, own));
    if follows && own.kind != Kind::MpiError && !words::is_last_words(own) {
        return Depth::Teardown;
    }
    // What only sounds like an error, after the end, is the sound of the end.
    if own.depth == Depth::Grumble && others().filter(is_certain).any(|other| is_before(other, own))
    {
        return Depth::Warning;
    }
    // A library that reports an error often crashes right after it.
    let is_its_crash = |other: &Finding<'_>| {
        (other.kind, other.depth) == (Kind::Signal, Depth::Error) && leads_to(group, other)
    };
    if (own.kind, own.depth) == (Kind::LibraryError, Depth::Trouble) && others().any(is_its_crash) {
        return Depth::Error;
    }
    own.depth
}

/// Deepest first. Among equals, one that names a kind, and then the earliest. Files have no order
/// but their times, so there a library's message beats a program's, which may only pass it on.
fn sort(ranked: &mut [(Depth, &Group)], has_several_files: bool) {
    let has_times =
        has_several_files && ranked.iter().all(|(_, group)| !group.first.time.is_empty());
    ranked.sort_by_cached_key(|&(depth, Group { first, .. })| {
        let time = if has_times { first.time.to_vec() } else { Vec::new() };
        let is_hearsay = has_several_files && words::is_last_words(first);
        (Reverse(depth), first.kind == Kind::Unknown, time, is_hearsay, first.file, first.position)
    });
}

/// What the exit status alone says.
fn from_status(job: &Job, status: i32) -> Finding<'static> {
    let lost =
        job.groups.iter().map(|group| &group.first).find(|finding| rules::is_lost_message(finding));
    if let (Some(lost), Some(class)) = (lost, Source::Openmpi.read(status).filter(|_| status > 0)) {
        let decoded = Some(Decoded::Known(class));
        let detail = FROM_STATUS.as_bytes().into();
        return Finding {
            kind: Kind::MpiError,
            depth: Depth::Aborted,
            decoded,
            detail,
            ..lost.clone()
        };
    }
    let mut finding = Finding { code: Some(status), ..Finding::new(&rules::STATUS) };
    if let Some(ending) = endings::exit_status(status) {
        finding.ended_by(ending);
        // Whatever the log says about a death is nearer to it.
        finding.depth = finding.depth.min(Depth::Killed);
    }
    finding
}

/// The library's line with a code, next to an error that has none of its own: shortly before an
/// MPI error, or just after a lower layer's.
fn inner_group<'a>(job: &'a Job, cause: &Finding<'_>) -> Option<&'a Group> {
    if !is_vague(cause) || !cause.detail.is_empty() {
        return None;
    }
    let is_inner = |group: &&Group| {
        let own = &group.first;
        let is_near = match cause.kind {
            Kind::MpiError => leads_to(group, cause),
            Kind::LibraryError => {
                is_before(cause, own) && own.line <= cause.line + 2 && own.depth >= Depth::Trouble
            }
            _ => false,
        };
        own.kind == Kind::LibraryError && rules::may_explain(own) && !is_vague(own) && is_near
    };
    job.groups
        .iter()
        .filter(is_inner)
        .min_by_key(|group| (Reverse(group.first.depth), group.first.position))
}

/// Takes the rank and the host that the cause lacks from a later line about the same death.
fn locate(cause: &mut Finding<'static>, ranked: &[(Depth, &Group)]) {
    if matches!(cause.kind, Kind::TimeLimit | Kind::Cancelled | Kind::NodeFailure) {
        return;
    }
    let mut reports: Vec<&Finding<'static>> = ranked
        .iter()
        .flat_map(|(_, group)| [Some(&group.first), group.first_located.as_ref()])
        .flatten()
        .filter(|other| tells_of_same_death(cause, other))
        .collect();
    reports.sort_by_key(|other| (other.file, other.position));
    for other in reports {
        let differs = |own: Option<u32>, theirs: Option<u32>| {
            own.zip(theirs).is_some_and(|(own, theirs)| own != theirs)
        };
        let is_elsewhere = !cause.host.is_empty()
            && !other.host.is_empty()
            && !is_same_host(&cause.host, &other.host);
        if differs(cause.rank, other.rank) || differs(cause.pid, other.pid) || is_elsewhere {
            continue;
        }
        cause.rank = cause.rank.or(other.rank);
        if cause.host.is_empty() {
            cause.host = other.host.clone();
        }
    }
}

fn tells_of_same_death(cause: &Finding<'_>, other: &Finding<'_>) -> bool {
    match other.kind {
        _ if other.rule.name == cause.rule.name => false,
        _ if rules::is_heading(other) => {
            other.file == cause.file && other.line.abs_diff(cause.line) <= 1
        }
        Kind::Signal if cause.kind == Kind::Signal => other.ending == cause.ending,
        Kind::Signal if cause.kind == Kind::Oom => {
            matches!(other.depth, Depth::Killed | Depth::FirstKilled)
        }
        Kind::Signal => other.depth == Depth::Aborted,
        Kind::Oom => cause.kind == Kind::Oom,
        // The others exit because they lose the rank that a signal or a lack of memory took.
        Kind::ExitCode | Kind::AppAbort if cause.kind == Kind::Signal => {
            rules::is_first_to_exit(other)
        }
        Kind::ExitCode | Kind::AppAbort | Kind::Unknown | Kind::Launch => {
            cause.kind != Kind::Oom && other.depth >= Depth::Exit
        }
        _ => false,
    }
}

/// One of the two may have its domain.
fn is_same_host(one: &[u8], other: &[u8]) -> bool {
    one.split(|&byte| byte == b'.').next() == other.split(|&byte| byte == b'.').next()
}
