#!/usr/bin/env bash
# Prints what the crate costs a build: time from clean, time for large tables, and bytes.
set -euo pipefail
crate=$(realpath "$(dirname "$0")/..")
cd "$(mktemp -d)" && trap 'rm -rf "$PWD"' EXIT
mkdir src && cp "$crate/Cargo.lock" .
printf '[package]\nname = "user"\nedition = "2024"\n[dependencies]\nmpi-errcode = { path = "%s" }\n' "$crate" > Cargo.toml
printf '[profile.release]\nstrip = true\n' >> Cargo.toml

# A program with a registry over a table of this many rows.
program() {
    echo 'use mpi_errcode::*; error_table! { static ALL: "all" {'
    seq "$1" | sed 's/.*/RUNTIME_ERR_CASE_& = -& => Io, "the failure of case &";/'
    echo '}} static ERRORS: Registry = Registry::new(Abi::STANDARD, &[]);'
    echo 'fn main() { ERRORS.init(&[&ALL]).unwrap(); println!("{}", ERRORS.errstring(-(std::env::args().len() as i32))); }'
}
build() { TIMEFORMAT="| $1 | %1R s |" && time cargo build --quiet --offline; }
bytes() { cargo build --quiet --offline --release && wc -c < target/release/user; }

echo 'fn main() { println!("{}", std::env::args().len()); }' > src/main.rs
build "a clean debug build of the default features" 2>&1
bare=$(bytes)
for rows in 2000 20000; do
    program $rows > src/main.rs
    build "a debug build of a table of $rows rows" 2>&1
done
program 23 > src/main.rs
echo "| bytes that a registry and 23 rows add to a stripped program | $(($(bytes) - bare)) |"
