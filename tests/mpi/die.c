/* A job of two ranks, whose rank 1 makes the mistake that its argument names. */
#include <assert.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int rank, data[8] = {0};
    MPI_Comm world = MPI_COMM_WORLD;
    if (strcmp(argv[1], "early") == 0) MPI_Barrier(world);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(world, &rank);
#define IS(mistake) (rank == 1 && strcmp(argv[1], mistake) == 0)
    if (rank == 0) MPI_Send(data, 8, MPI_INT, 1, 0, world);
    if (rank == 1) MPI_Recv(data, IS("truncate") ? 2 : 8, MPI_INT, 0, 0, world, MPI_STATUS_IGNORE);
    if (IS("count")) MPI_Send(data, -1, MPI_INT, 0, 0, world);
    if (IS("tag")) MPI_Send(data, 1, MPI_INT, 0, -5, world);
    if (IS("rank")) MPI_Send(data, 1, MPI_INT, 7, 0, world);
    if (IS("type")) MPI_Send(data, 1, MPI_DATATYPE_NULL, 0, 0, world);
    if (IS("root")) MPI_Bcast(data, 1, MPI_INT, 7, world);
    if (IS("abort")) MPI_Abort(world, 15);
    if (IS("words")) fputs("ERROR: cannot open mesh.dat\n", stderr), MPI_Abort(world, 1);
    if (IS("crash")) *(volatile int *)8 = 1;
    if (IS("divide")) raise(SIGFPE);
    if (IS("killed")) raise(SIGKILL);
    if (IS("exit")) exit(3);
    if (IS("hang")) sleep(60);
    assert(!IS("assert"));
    printf("L2 error 3.1e-09, 0 failed\n");
    MPI_Barrier(world);
    return MPI_Finalize();
}
