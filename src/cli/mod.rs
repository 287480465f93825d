//! The `mpi-errcode` program. Its interface is the command line, not this module.

mod explain;
mod hints;
mod labels;
mod listing;
mod notes;
mod output;
pub mod query;
mod reading;
pub mod scan;
mod settings;
mod source;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::Output;
use source::Source;

/// Explains MPI error codes, and finds what failed first in a job's log.
#[derive(Parser)]
#[command(name = "mpi-errcode", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

const EXAMPLES: &str = "Examples:
  mpi-errcode explain 470409475 -43 truncated
  mpi-errcode convert 15 --from openmpi --to mpich
  mpi-errcode scan job.log

Exit status: 0 if something was found, 1 if nothing was, 2 on trouble.";

#[derive(Subcommand)]
enum Command {
    /// Say what numbers, names or words mean
    Explain {
        /// A number (decimal or hex), a name, a library's label, or words from a message
        #[arg(required = true, allow_negative_numbers = true, value_name = "CODE")]
        queries: Vec<String>,
        /// Use this library's numbers only
        #[arg(long, value_name = "SOURCE", ignore_case = true)]
        from: Option<Source>,
    },
    /// List every code of a library
    List {
        /// The library
        #[arg(ignore_case = true)]
        source: Source,
    },
    /// Give the number that another MPI library has for a code's class
    Convert {
        /// A number or a name
        #[arg(allow_negative_numbers = true)]
        code: String,
        /// The library that the code is from
        #[arg(long, value_name = "SOURCE", ignore_case = true)]
        from: Source,
        /// The MPI library whose number is wanted
        #[arg(long, value_name = "SOURCE", ignore_case = true)]
        to: Source,
    },
    /// Find the errors in a job's logs
    Scan {
        /// The logs; with none, or -, standard input
        files: Vec<PathBuf>,
        /// Use this library's numbers where a line leaves the choice open
        #[arg(long, value_name = "SOURCE", ignore_case = true)]
        from: Option<Source>,
    },
    /// Print the reporter's settings in effect, as a file that reads back
    Config,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The exit status, as in grep. Of two, the greater one holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Nothing,
    Found,
    Trouble,
}

/// clap takes `-0x2b` for options, and `-43,` too. Such an argument is respelled for it.
fn respelled(argument: OsString) -> OsString {
    let number = argument.to_str().filter(|text| text.starts_with('-')).and_then(query::number);
    number
        .and_then(Result::ok)
        .filter(|&number| number < 0)
        .map_or(argument, |number| number.to_string().into())
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse_from(std::env::args_os().map(respelled));
    let mut output = Output::stdout(json);
    let outcome = run(command, &mut output).and_then(|outcome| output.flush().map(|()| outcome));
    match outcome {
        Ok(Outcome::Found) => ExitCode::SUCCESS,
        Ok(Outcome::Nothing) => ExitCode::from(1),
        Ok(Outcome::Trouble) => ExitCode::from(2),
        // The reader has what it wanted.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(format_args!("cannot write the output: {error}"));
            ExitCode::from(2)
        }
    }
}

fn run(command: Command, output: &mut Output) -> io::Result<Outcome> {
    match command {
        Command::Explain { queries, from } => explain::run(&queries, from, output),
        Command::List { source } => listing::list(source, output),
        Command::Convert { code, from, to } => listing::convert(&code, from, to, output),
        Command::Scan { files, from } => scan::run(&files, from, output),
        Command::Config => settings::run(output),
        Command::Completions { shell } => {
            // Into memory first, because the generator panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "mpi-errcode", &mut script);
            output.write_all(&script).map(|()| Outcome::Found)
        }
    }
}
