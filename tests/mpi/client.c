/* Uses examples/c_library.rs as a C program would. The buffers are on the heap, where valgrind
 * sees a write past their end. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "errcode.h"

static int is_refusal(int code) {
    int class;
    return MPI_Error_class(code, &class) == MPI_SUCCESS && class == MPI_ERR_ARG;
}

int main(void) {
    char *text = malloc(MPI_MAX_ERROR_STRING), *longest = calloc(MPI_MAX_ERROR_STRING + 2, 1);
    int class, code, found, len;

    assert(MPI_Error_string(MPI_ERR_TRUNCATE, text, &len) == MPI_SUCCESS);
    assert(strncmp(text, "MPI_ERR_TRUNCATE: ", 18) == 0 && len == (int)strlen(text));
    assert(PMPI_Error_class(MPI_ERR_LASTCODE, &found) == MPI_SUCCESS && found == MPI_ERR_LASTCODE);
    assert(MPI_Error_class(1018, &found) == MPI_SUCCESS && found == 1018);
    assert(MPI_Error_string(1018, text, &len) == MPI_SUCCESS && strncmp(text, "MPI_T_", 6) == 0);
    assert(is_refusal(MPI_Error_class(-1, &found)) && is_refusal(MPI_Error_class(0, NULL)));

    assert(MPI_Add_error_class(&class) == MPI_SUCCESS && class == example_last_used_code());
    assert(PMPI_Add_error_code(class, &code) == MPI_SUCCESS);
    assert(MPI_Error_class(code, &found) == MPI_SUCCESS && found == class);
    for (int size = 0; size <= MPI_MAX_ERROR_STRING; longest[size++] = 'x') {
        assert(MPI_Add_error_string(code, longest) == MPI_SUCCESS);
        assert(PMPI_Error_string(code, text, &len) == MPI_SUCCESS);
        assert(len == (size < 511 ? size : 511) && (int)strspn(text, "x") == len && !text[len]);
    }
    assert(is_refusal(PMPI_Add_error_string(code, longest)));

    assert(is_refusal(MPI_Remove_error_class(class)) && is_refusal(MPI_Remove_error_code(code)));
    assert(MPI_Remove_error_string(code) == MPI_SUCCESS && is_refusal(PMPI_Remove_error_string(code)));
    assert(PMPI_Remove_error_code(code) == MPI_SUCCESS && PMPI_Remove_error_class(class) == MPI_SUCCESS);
    assert(is_refusal(MPI_Error_string(code, text, &len)));
    assert(example_last_used_code() == MPI_ERR_LASTCODE);
    free(text);
    free(longest);
    return 0;
}
