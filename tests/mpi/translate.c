/* Prints what Open MPI's own ompi_errcode_get_mpi_code gives for each number on standard input. */
#include "ompi_config.h"

#include <stdio.h>

#include "ompi/errhandler/errcode-internal.h"

int main(void) {
    int code;
    MPI_Init(NULL, NULL);
    while (scanf("%d", &code) == 1) printf("%d\n", ompi_errcode_get_mpi_code(code));
    return MPI_Finalize();
}
