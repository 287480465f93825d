//! Writes the example runtime's C header, Fortran module and reference page into a folder, as its
//! build script would.

#[path = "runtime/errors.rs"]
mod errors;

use std::{env, fs, path::PathBuf};

use errors::TOY;
use mpi_errcode::{Abi, generate};

fn main() -> anyhow::Result<()> {
    let folder = env::args_os().nth(1).map_or_else(env::temp_dir, PathBuf::from);
    let (abi, tables) = (&Abi::STANDARD, &[&TOY]);
    fs::write(folder.join("toy_errors.h"), generate::c_header("toy_errors", Some(abi), tables)?)?;
    let module = generate::fortran_module("toy_errors", Some(abi), tables)?;
    fs::write(folder.join("toy_errors.f90"), module)?;
    let page = format!("# The toy runtime's errors\n{}", generate::markdown(&[abi], tables));
    fs::write(folder.join("toy_errors.md"), page)?;
    println!("wrote toy_errors.h, .f90 and .md into {}", folder.display());
    Ok(())
}
