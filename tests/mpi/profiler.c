/* A profiler's wrapper over examples/static_library.rs. */
#include <stdio.h>

int PMPI_Error_class(int code, int *class);
static int calls;

int MPI_Error_class(int code, int *class) {
    calls++;
    return PMPI_Error_class(code, class);
}

int main(void) {
    int class, status = MPI_Error_class(15, &class);
    printf("%d call, class %d\n", calls, class);
    return status;
}
