//! Times the library's calls and prints a Markdown table.
//!
//! `cargo bench --all-features --bench calls` times ours. After `--`, `--peers` adds the same
//! loops in C against Open MPI, MPICH and our C interface, and other words choose rows.

mod errors;
#[path = "../../tests/common/generated.rs"]
mod generated;
mod peers;
mod timing;

use std::cell::RefCell;
use std::collections::HashMap;
use std::hint::black_box;

use mpi_errcode::{Abi, Entry, Registry, Table, tables::ompi};
use peers::{Peers, Program};
use timing::{shuffled, time};

const ADDED: usize = 1000;
const ADDED_TEXT: &str = "the solver did not converge on this mesh";
/// Whole passes, so that a busy spell on the machine spoils no row.
const PASSES: usize = 5;
const ROUNDS: usize = 30;
/// A C library's codes cannot be removed, so each round of adding needs a process of its own.
const ADD_ROUNDS: usize = 4;

/// The rows that also get bars, one block for each nanosecond.
const CHARTED: [&str; 4] = [
    "`mpi_code`, 23 codes from init",
    "`class_of`, predefined classes",
    "`errstring`, predefined classes",
    "`errstring`, 1,000 added codes",
];

/// A loop of `loops.c` and its inputs.
type CLoop<'a> = (&'static str, &'a [i32]);

/// Ours, Open MPI and MPICH, on one thread and on two. What was not measured is NaN.
type Times = [[f64; 3]; 2];

/// A loop, its first inputs, and the threads.
type PeerRun = (&'static str, Vec<i32>, usize);

struct Bench {
    peers: Option<Peers>,
    filters: Vec<String>,
    /// The best times so far, in the order of first appearance.
    rows: RefCell<Vec<(String, Times)>>,
    /// This pass's times for the peers: many rows share them.
    measured: RefCell<HashMap<PeerRun, [f64; 2]>>,
}

fn time_c(program: &Program, (name, inputs): CLoop<'_>, threads: usize) -> f64 {
    let (runs, rounds, inputs) = match name {
        "add" => (ADD_ROUNDS, 1, &inputs[..inputs.len() / threads]),
        _ => (1, ROUNDS, inputs),
    };
    (0..runs).map(|_| program.time(name, inputs, threads, rounds)).fold(f64::MAX, f64::min)
}

fn cell(value: f64, unit: &str) -> String {
    match value {
        _ if value.is_nan() => String::new(),
        ..10.0 if unit.is_empty() => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}{unit}"),
        _ => format!("{value:.0}{unit}"),
    }
}

impl Bench {
    /// Measures one row. `ours` gets the number of threads.
    fn row(&self, name: &str, peer: Option<CLoop<'_>>, ours: impl Fn(usize) -> f64) {
        if !self.filters.iter().all(|filter| name.contains(filter)) {
            return;
        }
        let times: Times = [1, 2].map(|threads| {
            // Open MPI's init may only run on one thread.
            if threads > 1 && name.starts_with("`init`") {
                return [f64::NAN; 3];
            }
            let peers = self.peers.as_ref().zip(peer);
            let [openmpi, mpich] = peers
                .map_or([f64::NAN; 2], |(peers, c_loop)| self.peer_times(peers, c_loop, threads));
            [ours(threads), openmpi, mpich]
        });
        let mut rows = self.rows.borrow_mut();
        match rows.iter_mut().find(|row| row.0 == name) {
            Some((_, best)) => {
                for (best, time) in best.as_flattened_mut().iter_mut().zip(times.as_flattened()) {
                    *best = best.min(*time);
                }
            }
            None => rows.push((name.to_owned(), times)),
        }
    }

    fn peer_times(&self, peers: &Peers, c_loop: CLoop<'_>, threads: usize) -> [f64; 2] {
        let key = (c_loop.0, c_loop.1[..8].to_vec(), threads);
        *self.measured.borrow_mut().entry(key).or_insert_with(|| {
            let mpich = (!["mpi_code", "init"].contains(&c_loop.0))
                .then(|| time_c(&peers.mpich, c_loop, threads));
            [time_c(&peers.openmpi, c_loop, threads), mpich.unwrap_or(f64::NAN)]
        })
    }

    fn print(&self) {
        println!(
            "| ns a call | ours | Open MPI | MPICH | ratio | ours, 2 threads | Open MPI | MPICH | ratio |"
        );
        println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
        for (name, times) in self.rows.borrow().iter() {
            let cells = times.map(|[ours, openmpi, mpich]| {
                [
                    cell(ours, ""),
                    cell(openmpi, ""),
                    cell(mpich, ""),
                    cell(openmpi.min(mpich) / ours, "x"),
                ]
            });
            println!("| {name} | {} |", cells.as_flattened().join(" | "));
        }
        for (name, [times, _]) in self
            .rows
            .borrow()
            .iter()
            .filter(|row| self.peers.is_some() && CHARTED.contains(&&*row.0))
        {
            println!("\n{}", name.replace('`', ""));
            for (library, time) in
                ["ours", "Open MPI", "MPICH"].iter().zip(times).filter(|(_, time)| !time.is_nan())
            {
                println!(
                    "  {library:<8} {} {} ns",
                    "█".repeat(time.round() as usize),
                    cell(*time, "")
                );
            }
        }
    }

    /// A row for a call that can be repeated on the same inputs.
    fn each<T: Copy + Sync, R>(
        &self,
        name: &str,
        peer: Option<CLoop<'_>>,
        inputs: &[T],
        call: impl Fn(T) -> R + Sync + Copy,
    ) {
        self.row(name, peer, |threads| time(inputs, threads, ROUNDS, call));
    }
}

/// Borrows the text, as a caller that logs it does.
#[inline(always)]
fn read_string(registry: &Registry, code: i32) {
    black_box(&*registry.errstring(code));
}

fn codes(table: &Table) -> Vec<i32> {
    shuffled(table.into_iter().map(Entry::code))
}

fn lookups(bench: &Bench, classes: &[i32]) {
    let (hits, misses) = (codes(&ompi::TABLE), shuffled(-100..-31));
    let with = |table: &'static Table| -> Registry {
        let registry = Registry::new(Abi::STANDARD, &[]);
        registry.init(&[table]).unwrap();
        registry
    };
    let base = Registry::new(Abi::STANDARD, &[&ompi::TABLE]);
    let large = generated::table::<65536>("LARGE", -10_100..-100);
    let sparse = generated::table::<65536>("SPARSE", (1..=10_000).map(|row| row * -100_003));
    let (class, string) = (Some(("class", classes)), Some(("string", classes)));
    let cases = [
        ("23 base codes", &base, &hits, &hits),
        ("23 codes from init", &with(&ompi::TABLE), &hits, &hits),
        ("10,000 codes from init", &with(large), &codes(large), &hits),
        (
            "10,000 base codes, before any `init`",
            &Registry::new(Abi::STANDARD, &[large]),
            &codes(large),
            &hits,
        ),
        ("10,000 scattered codes", &with(sparse), &codes(sparse), &hits),
        ("misses, 23 codes", &base, &misses, &misses),
        ("misses, 10,000 codes", &with(large), &misses, &misses),
        ("predefined classes", &base, &classes.to_vec(), &Vec::new()),
    ];
    for (case, registry, codes, peer_codes) in cases {
        let registry = black_box(registry);
        let known = registry.class_of(codes[0]).is_some();
        if !peer_codes.is_empty() {
            let peer = Some(("mpi_code", &peer_codes[..]));
            bench.each(&format!("`mpi_code`, {case}"), peer, codes, move |code| {
                registry.mpi_code(code)
            });
        }
        bench.each(&format!("`class_of`, {case}"), class, codes, move |code| {
            registry.class_of(code)
        });
        let peer = string.filter(|_| known);
        bench.each(&format!("`errstring`, {case}"), peer, codes, move |code| {
            read_string(registry, code)
        });
    }
    for (case, table) in [("23", &ompi::TABLE), ("10,000", large)] {
        let (registry, names) = (&with(table), shuffled(table.into_iter().map(Entry::name)));
        bench.each(&format!("`entry_named`, {case} codes"), None, &names, |name| {
            registry.entry_named(name)
        });
        bench.row(
            &format!("`init` and `finalize`, {case} codes"),
            Some(("init", &[0; 10][..])).filter(|_| table == &ompi::TABLE),
            |threads| {
                let registry = Registry::new(Abi::STANDARD, &[]);
                let cycle = |()| registry.init(&[table]).and(registry.finalize(&[table]));
                time(&[(); 10], threads, ROUNDS, cycle)
            },
        );
    }
}

fn added(bench: &Bench, classes: &[i32]) {
    let add = |registry: &Registry, class: i32| -> i32 {
        let code = registry.add_code(class).unwrap();
        registry.add_string(code, black_box(ADDED_TEXT)).unwrap();
        code
    };
    let (picks, adds) = (shuffled(0..ADDED as i32), [0; ADDED]);
    for (count, case) in [(ADDED, "1,000"), (ADDED * 10, "10,000")] {
        let registry = &Registry::new(Abi::STANDARD, &[]);
        let class = registry.add_class().unwrap();
        let codes = shuffled((0..count).map(|_| add(registry, class)));
        let peer = Some(("added_class", &picks[..]));
        bench.each(&format!("`class_of`, {case} added codes"), peer, &codes, move |code| {
            registry.class_of(code)
        });
        let peer = Some(("added_string", &picks[..]));
        bench.each(&format!("`errstring`, {case} added codes"), peer, &codes, move |code| {
            read_string(registry, code)
        });
    }
    bench.row("`add_code` and `add_string`", Some(("add", &adds)), |threads| {
        // All live on, so that each round writes fresh memory, as a new process does.
        let registries: Vec<Registry> =
            (0..ADD_ROUNDS).map(|_| Registry::new(Abi::STANDARD, &[])).collect();
        let round = |registry: &Registry| -> f64 {
            let class = registry.add_class().unwrap();
            time(&adds[..ADDED / threads], threads, 1, |_| add(registry, class))
        };
        registries.iter().map(round).fold(f64::MAX, f64::min)
    });
    bench.row("`add_code` and `add_string`, in reused memory", Some(("add", &adds)), |threads| {
        let registry = &Registry::new(Abi::STANDARD, &[]);
        let class = registry.add_class().unwrap();
        let round = |_| -> f64 {
            let took = time(&adds[..ADDED / threads], threads, 1, |_| add(registry, class));
            for code in (class + 1..).take(ADDED).collect::<Vec<i32>>().into_iter().rev() {
                registry.remove_string(code).and(registry.remove_code(code)).unwrap();
            }
            took
        };
        (0..ROUNDS).map(round).fold(f64::MAX, f64::min)
    });
    let Some(peers) = &bench.peers else { return };
    for (name, c_loop) in [
        ("C `MPI_Error_class`, predefined", ("class", classes)),
        ("C `MPI_Error_class`, added", ("added_class", &picks[..])),
        ("C `MPI_Error_string`, predefined", ("string", classes)),
        ("C `MPI_Error_string`, added", ("added_string", &picks[..])),
        ("C `MPI_Add_error_code` and `_string`", ("add", &adds[..])),
    ] {
        bench.row(name, Some(c_loop), |threads| time_c(&peers.ours, c_loop, threads));
    }
    bench.row("C call that only returns a variable", None, |threads| {
        time_c(&peers.ours, ("floor", classes), threads)
    });
}

fn main() {
    let (flags, filters): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let peers = flags.iter().any(|flag| flag == "--peers").then(Peers::build);
    let bench = Bench { peers, filters, rows: RefCell::default(), measured: RefCell::default() };
    for _ in 0..PASSES {
        bench.measured.borrow_mut().clear();
        // Every library has a class for each of these numbers.
        let classes = shuffled(0..=53);
        lookups(&bench, &classes);
        added(&bench, &classes);
        errors::run(&bench);
    }
    bench.print();
}
