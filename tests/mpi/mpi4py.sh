#!/usr/bin/env bash
# Runs mpi4py's test/test_errorcode.py, unchanged, with examples/preload.rs over MPICH 5's
# standard-ABI library. Needs micromamba, a C compiler, and python3 with venv.
set -euo pipefail
cd "$(dirname "$0")/../.."
cargo build --release --example preload
target=$(realpath "${CARGO_TARGET_DIR:-target}")
work=$target/mpi4py
mkdir -p "$work" && cd "$work"

[ -x mpich/bin/mpicc_abi ] || micromamba create -q -y -p "$work/mpich" -c conda-forge mpich=5
export LD_LIBRARY_PATH=$work/mpich/lib
if [ ! -d source ]; then
    python3 -m venv venv
    venv/bin/pip download -q --no-deps --no-binary mpi4py mpi4py==4.1.2
    MPICH_CC=cc MPI4PY_BUILD_MPICC=$work/mpich/bin/mpicc_abi CFLAGS=-O0 \
        venv/bin/pip install -q --no-cache-dir mpi4py-4.1.2.tar.gz
    tar xf mpi4py-4.1.2.tar.gz && mv mpi4py-4.1.2 source
fi

cd source/test
export LD_PRELOAD="$target/release/examples/libpreload.so $work/mpich/lib/libmpi_abi.so"
# The suite would prove nothing if MPICH's own functions answered.
"$work/venv/bin/python" -c 'from mpi4py import MPI
assert MPI.Get_error_string(MPI.ERR_TRUNCATE).startswith("MPI_ERR_TRUNCATE: the message")'
"$work/venv/bin/python" test_errorcode.py -v
