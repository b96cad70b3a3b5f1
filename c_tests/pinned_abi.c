/* The released C interface. Lines may be added here, and are never changed or removed.
 * A changed signature or number fails to compile, and a missing symbol fails to link. */
#include <chess_count.h>

#define NUMBER(name, value) _Static_assert(name == (value), #name " changed")
#define FUNCTION(result, name, ...)                                                           \
    _Static_assert(_Generic(&name, result(*)(__VA_ARGS__): 1, default: 0), #name " changed"); \
    result (*const pinned_##name)(__VA_ARGS__) = name

NUMBER(CHESS_ERR_NULL, -1);
NUMBER(CHESS_ERR_NEGATIVE, -2);
NUMBER(CHESS_ERR_CHARACTER, -3);
NUMBER(CHESS_ERR_RAGGED_ROW, -4);
NUMBER(CHESS_ERR_TOO_FEW_CELLS, -5);
NUMBER(CHESS_ERR_TOO_MANY_CELLS, -6);
NUMBER(CHESS_ERR_OVERFLOW, -7);
NUMBER(CHESS_ERR_TOO_LARGE, -8);
NUMBER(CHESS_ERR_TOO_MUCH_WORK, -9);
NUMBER(CHESS_ERR_OUT_OF_MEMORY, -10);
NUMBER(CHESS_ERR_CANCELLED, -11);
NUMBER(CHESS_ERR_STRIDE, -12);
NUMBER(CHESS_ERR_INTERNAL, -13);
NUMBER(CHESS_ERR_NO_PLACEMENT, -14);

FUNCTION(int64_t, chess_count, const char *, int, int);
FUNCTION(int64_t, chess_count_array, const char *, int, int, int, int);
FUNCTION(const char *, chess_strerror, int64_t);
FUNCTION(const char *, chess_version, void);
FUNCTION(int, chess_rook_number, const char *, int, int, int, int, const chess_options *, char **);
FUNCTION(int, chess_rook_polynomial, const char *, int, int, int, const chess_options *, char **);
FUNCTION(void, chess_string_free, char *);
FUNCTION(struct chess_options *, chess_options_new, void);
FUNCTION(void, chess_options_free, chess_options *);
FUNCTION(int, chess_options_set_threads, chess_options *, int);
FUNCTION(int, chess_options_set_unlimited, chess_options *, int);
FUNCTION(int, chess_options_set_progress, chess_options *, int (*)(double, void *), void *);
FUNCTION(int, chess_list, const char *, int, int, int, int, chess_placement_fn, void *);
FUNCTION(int, chess_pick, const char *, int, int, int, int, uint64_t, const chess_options *,
         chess_placement_fn, void *);
FUNCTION(int, chess_cell_counts, const char *, int, int, int, int, const chess_options *, char **);
FUNCTION(int, chess_check_board, const char *, int, int, int, int *, int *);
FUNCTION(int, chess_options_set_memory, chess_options *, double);
FUNCTION(int, chess_weighted_rook_number, const int64_t *, int, int, int, int,
         const chess_options *, char **);
FUNCTION(int, chess_weighted_rook_polynomial, const int64_t *, int, int, int, const chess_options *,
         char **);

_Static_assert(_Generic((chess_placement_fn)0, int (*)(const int *, int, void *): 1, default: 0),
               "chess_placement_fn changed");
_Static_assert(_Generic((chess_progress_fn)0, int (*)(double, void *): 1, default: 0),
               "chess_progress_fn changed");

int main(void) { return pinned_chess_count("#", 1, 1) == 1 ? 0 : 1; }
