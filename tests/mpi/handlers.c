/* A C program on examples/runtime. It makes mistakes under each kind of handler, and prints what
 * it is told. With the argument "fatal", "abort" or "threads" the last mistake ends it. */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "toy.h"

static int data[300];
static pthread_barrier_t start;

static void show(const char *label, int code) {
    char *text = malloc(MPI_MAX_ERROR_STRING);
    int class, len;
    assert(MPI_Error_class(code, &class) == MPI_SUCCESS);
    assert(MPI_Error_string(code, text, &len) == MPI_SUCCESS && len == (int)strlen(text));
    printf("%s: class %d: %s\n", label, class, text);
    free(text);
}

/* A handler may call MPI, also on the communicator that it belongs to. */
static void own_handler(MPI_Comm *comm, int *code, ...) {
    MPI_Errhandler current;
    assert(MPI_Comm_get_errhandler(*comm, &current) == MPI_SUCCESS);
    assert(MPI_Comm_set_errhandler(*comm, current) == MPI_SUCCESS);
    show(*comm == MPI_COMM_WORLD ? "handler on world" : "handler on self", *code);
}

static void failing_waitall(int shows_statuses) {
    int small[2], large[8];
    MPI_Request requests[3];
    MPI_Status statuses[3];
    MPI_Send(data, 8, MPI_INT, 0, 1, MPI_COMM_WORLD);
    MPI_Send(data, 8, MPI_INT, 0, 2, MPI_COMM_WORLD);
    MPI_Irecv(large, 8, MPI_INT, 0, 1, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(small, 2, MPI_INT, 0, 2, MPI_COMM_WORLD, &requests[1]);
    MPI_Irecv(small, 2, MPI_INT, 0, 3, MPI_COMM_WORLD, &requests[2]);
    assert(MPI_Waitall(3, requests, shows_statuses ? statuses : NULL) == MPI_ERR_IN_STATUS);
    for (int i = 0; shows_statuses && i < 3; i++) show("status", statuses[i].MPI_ERROR);
}

static void *bad_send(void *tag) {
    pthread_barrier_wait(&start);
    MPI_Send(data, 1, MPI_INT, 0, -(int)(long)tag, MPI_COMM_WORLD);
    abort();
}

int main(int argc, char **argv) {
    const char *ending = argc > 1 ? argv[1] : "";
    MPI_Errhandler handler;
    int class, code;
    MPI_Init(&argc, &argv);
    assert(MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler) == 0 && handler == MPI_ERRORS_ARE_FATAL);
    if (strcmp(ending, "threads") == 0) {
        pthread_t threads[8];
        pthread_barrier_init(&start, NULL, 8);
        for (long i = 0; i < 8; i++) pthread_create(&threads[i], NULL, bad_send, (void *)(i + 1));
        pthread_join(threads[0], NULL);
    }
    if (strcmp(ending, "abort") == 0) MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ABORT);
    if (*ending) MPI_Send(data, 1, MPI_INT, 7, 0, MPI_COMM_WORLD);

    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    show("bad send", MPI_Send(data, 1, MPI_INT, 0, -5, MPI_COMM_WORLD));
    show("large send", MPI_Send(data, 300, MPI_INT, 0, 0, MPI_COMM_WORLD));
    MPI_Send(data, 8, MPI_INT, 0, 9, MPI_COMM_WORLD);
    show("short receive", MPI_Recv(data, 2, MPI_INT, 0, 9, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
    failing_waitall(1);
    show("refusal", MPI_Remove_error_class(MPI_ERR_TAG));

    MPI_Comm_create_errhandler(own_handler, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    MPI_Errhandler_free(&handler);
    assert(MPI_Send(data, -1, MPI_INT, 0, 0, MPI_COMM_WORLD) != MPI_SUCCESS);
    assert(MPI_Send(data, 1, MPI_INT, 0, 0, MPI_COMM_NULL) != MPI_SUCCESS);
    assert(MPI_Error_class(-1, &class) != MPI_SUCCESS);
    failing_waitall(0);
    MPI_Add_error_class(&class), MPI_Add_error_code(class, &code);
    MPI_Add_error_string(code, "the mesh is tangled");
    assert(MPI_Comm_call_errhandler(MPI_COMM_WORLD, code) == MPI_SUCCESS);
    return MPI_Finalize();
}
