/* What examples/runtime exports, with the standard ABI's handles. The error classes come from the
 * header that examples/runtime_headers.rs writes. */
#include "toy_errors.h"

typedef struct MPI_ABI_Comm *MPI_Comm;
typedef struct MPI_ABI_Datatype *MPI_Datatype;
typedef struct MPI_ABI_Errhandler *MPI_Errhandler;
typedef struct MPI_ABI_Request *MPI_Request;
typedef struct { int MPI_SOURCE, MPI_TAG, MPI_ERROR, MPI_internal[5]; } MPI_Status;
typedef void MPI_Comm_errhandler_function(MPI_Comm *, int *, ...);

#define MPI_COMM_NULL ((MPI_Comm)0x100)
#define MPI_COMM_WORLD ((MPI_Comm)0x101)
#define MPI_COMM_SELF ((MPI_Comm)0x102)
#define MPI_ERRORS_ARE_FATAL ((MPI_Errhandler)0x141)
#define MPI_ERRORS_ABORT ((MPI_Errhandler)0x142)
#define MPI_ERRORS_RETURN ((MPI_Errhandler)0x143)
#define MPI_INT ((MPI_Datatype)0x209)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)

int MPI_Init(int *, char ***), MPI_Finalize(void);
int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function *, MPI_Errhandler *);
int MPI_Comm_set_errhandler(MPI_Comm, MPI_Errhandler);
int MPI_Comm_get_errhandler(MPI_Comm, MPI_Errhandler *);
int MPI_Comm_call_errhandler(MPI_Comm, int), MPI_Errhandler_free(MPI_Errhandler *);
int MPI_Send(const void *, int, MPI_Datatype, int, int, MPI_Comm);
int MPI_Recv(void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int MPI_Irecv(void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
int MPI_Waitall(int, MPI_Request *, MPI_Status *);
int MPI_Error_class(int, int *), MPI_Error_string(int, char *, int *);
int MPI_Add_error_class(int *), MPI_Add_error_code(int, int *);
int MPI_Add_error_string(int, const char *), MPI_Remove_error_class(int);
