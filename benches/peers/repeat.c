/* Repeats a call from C, since a call through ctypes takes longer than a small permanent. */
#include <stdint.h>

void repeat_ours(long times, int64_t (*count)(const char *, int, int, int, int), const char *cells,
                 int n, int64_t *result) {
    while (times-- > 0) *result = count(cells, n, n, n, n);
}

void repeat_flint(long times, int (*permanent)(void *, const void *), void *result,
                  const void *matrix) {
    while (times-- > 0) permanent(result, matrix);
}
