/* Repeats a call from C, since a call through ctypes takes longer than a small permanent. */
#include <stdint.h>

void repeat_ours(long times, int64_t (*count)(const char *, int, int, int, int), const char *cells,
                 int n, int64_t *result) {
    while (times-- > 0) *result = count(cells, n, n, n, n);
}

void repeat_weighted(long times,
                     int (*count)(const int64_t *, int, int, int, int, const void *, char **),
                     void (*release)(char *), const int64_t *weights, int n, char **text) {
    while (times-- > 0) {
        release(*text);
        count(weights, n, n, n, n, 0, text);
    }
}

void repeat_flint_with_text(long times, int (*permanent)(void *, const void *),
                            char *(*print)(char *, int, const void *), void (*release)(void *),
                            void *result, const void *matrix) {
    while (times-- > 0) {
        permanent(result, matrix);
        release(print(0, 10, result));
    }
}

void repeat_flint(long times, int (*permanent)(void *, const void *), void *result,
                  const void *matrix) {
    while (times-- > 0) permanent(result, matrix);
}
