#!/bin/bash
# Runs a job, says why it failed, and keeps its exit status: sbatch job.sh srun -l ./solver
log=job-${SLURM_JOB_ID:-$$}.log
trap : TERM # outlive the scheduler's signal at the time limit
status=0
"$@" >"$log" 2>&1 || status=$?
[ $status = 0 ] || mpi-errcode scan --status $status "$log" || true
exit $status
