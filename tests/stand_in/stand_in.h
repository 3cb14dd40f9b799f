// What the stand-in driver shares with the stand-in cuSPARSE.
#include <cuda.h>
#include <stddef.h>

// A misuse that the real libraries would answer with a wrong result or a crash. It ends the process with status 99.
#define REQUIRE(condition) ((condition) ? (void)0 : misuse(__func__, #condition))

_Noreturn void misuse(const char *function, const char *condition);
// Appends a line to the file that STAND_IN_LOG names.
void note(const char *format, ...);
void require_context(void);
// Where the bytes behind a device address are kept. They must lie within one live allocation.
void *device_bytes(const void *address, size_t size);
// Does the work that is queued on a stream.
void drain(CUstream stream);
