/* What examples/c_library.rs exports, with the standard ABI's constants. */
enum { MPI_SUCCESS = 0, MPI_ERR_ARG = 13, MPI_ERR_TRUNCATE = 15, MPI_ERR_LASTCODE = 16383 };
enum { MPI_MAX_ERROR_STRING = 512 };

#define TWINS(name, ...) int MPI_##name(__VA_ARGS__), PMPI_##name(__VA_ARGS__)
TWINS(Error_class, int code, int *class);
TWINS(Error_string, int code, char *string, int *len);
TWINS(Add_error_class, int *class);
TWINS(Add_error_code, int class, int *code);
TWINS(Add_error_string, int code, const char *string);
TWINS(Remove_error_class, int class);
TWINS(Remove_error_code, int code);
TWINS(Remove_error_string, int code);
int example_last_used_code(void);
