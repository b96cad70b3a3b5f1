/* Checks the C library as a caller sees it. Compiles as C11 and as C++11.
 *
 * Boards are copied to allocations of their exact size, so that a memory checker sees any read
 * past the end. Expected values come from the statement, from formulas or from a plain search.
 * With CHESS_CORE_ONLY it checks the small library.
 */
#define _POSIX_C_SOURCE 200809L

#include <chess_count.h>
#include <fenv.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#ifdef CHESS_CORE_ONLY
#define MAX_SIDE 12
#else
#define MAX_SIDE 4096
#endif

#define CHECK(condition)                                                   \
    do {                                                                   \
        if (!(condition)) {                                                \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                       \
        }                                                                  \
    } while (0)

static char *exact_copy(const char *bytes, size_t size) {
    char *copy = (char *)malloc(size);
    CHECK(copy != NULL);
    return (char *)memcpy(copy, bytes, size);
}

static int64_t count(const char *rows, int n, int k) {
    char *copy = exact_copy(rows, strlen(rows) + 1);
    int64_t result = chess_count(copy, n, k);
    free(copy);
    return result;
}

static int64_t count_array(const char *cells, int rows, int columns, int stride, int k) {
    char *copy = exact_copy(cells, (size_t)((rows - 1) * stride + columns));
    int64_t result = chess_count_array(copy, rows, columns, stride, k);
    free(copy);
    return result;
}

static unsigned next_random(unsigned *state) {
    *state = *state * 1664525u + 1013904223u;
    return *state >> 16;
}

/* A packed n x n board. Cells further than `band` from the diagonal are holes. */
static char *random_board(int n, int band, unsigned percent, unsigned seed) {
    char *cells = (char *)calloc((size_t)(n * n + 1), 1);
    CHECK(cells != NULL);
    for (int i = 0; i < n * n; i++) {
        int usable = abs(i / n - i % n) <= band && next_random(&seed) % 100 < percent;
        cells[i] = usable ? '#' : '.';
    }
    return cells;
}

static int64_t search(const char *cells, int n, int row, int k, unsigned used) {
    if (k == 0 || n - row < k) return k == 0;
    int64_t ways = search(cells, n, row + 1, k, used);
    for (int column = 0; column < n; column++) {
        if (cells[row * n + column] == '#' && !(used >> column & 1)) {
            ways += search(cells, n, row + 1, k - 1, used | 1u << column);
        }
    }
    return ways;
}

static void test_statement(void) {
    CHECK(count("#.\n.#\n", 2, 1) == 2);
    CHECK(count("...#\n..#.\n.#..\n#...", 4, 4) == 1);
    CHECK(count("#..#", 2, 2) == 1);
    CHECK(count(" # .\r\n\t. #\r\n\r\n", 2, 1) == 2);
    CHECK(count("#..#", 2, 0) == 1);
    CHECK(count("####", 2, INT_MAX) == 0);
    CHECK(count("", 0, 0) == 1);

    unsigned major, minor, patch;
    char rest;
    CHECK(sscanf(chess_version(), "%u.%u.%u%c", &major, &minor, &patch, &rest) == 3);
#ifdef EXPECTED_VERSION
    CHECK(strcmp(chess_version(), EXPECTED_VERSION) == 0);
#endif
}

static void test_errors(void) {
    CHECK(chess_count(NULL, 2, 1) == CHESS_ERR_NULL);
    CHECK(chess_count(NULL, 20, 1) == CHESS_ERR_NULL);
    CHECK(count("#", -1, 1) == CHESS_ERR_NEGATIVE);
    CHECK(count("#", 1, INT_MIN) == CHESS_ERR_NEGATIVE);
    CHECK(count("#x.#", 2, 1) == CHESS_ERR_CHARACTER);
    CHECK(count("#..\xef\xbc", 2, 1) == CHESS_ERR_CHARACTER);
    CHECK(count("#\n..#", 2, 1) == CHESS_ERR_RAGGED_ROW);
    CHECK(count("#..", 2, 3) == CHESS_ERR_TOO_FEW_CELLS);
    CHECK(count("#", MAX_SIDE, 1) == CHESS_ERR_TOO_FEW_CELLS);
    CHECK(count("#..##", 2, 0) == CHESS_ERR_TOO_MANY_CELLS);
    CHECK(count("#", MAX_SIDE + 1, 1) == CHESS_ERR_TOO_LARGE);
    CHECK(count("#", INT_MAX, 1) == CHESS_ERR_TOO_LARGE);

    const char *unknown = chess_strerror(INT64_MIN);
    CHECK(strcmp(chess_strerror(INT64_MAX), chess_strerror(0)) == 0);
    for (int code = CHESS_ERR_NO_PLACEMENT; code < 0; code++) {
        CHECK(strcmp(chess_strerror(code), unknown) != 0);
        for (int other = code + 1; other <= 0; other++) {
            CHECK(strcmp(chess_strerror(code), chess_strerror(other)) != 0);
        }
    }
}

static int is_fault(const char *cells, int n, int stride, int code, int row, int column) {
    int found_row = 99, found_column = 99;
    return chess_check_board(cells, n, n, stride, &found_row, &found_column) == code &&
           found_row == row && found_column == column &&
           chess_check_board(cells, n, n, stride, NULL, NULL) == code &&
           chess_count_array(cells, n, n, stride, 3) == code;
}

static void test_places(void) {
    CHECK(is_fault("#.\n.#", 2, 0, 0, -1, -1));
    CHECK(is_fault("# .\n. x", 2, 0, CHESS_ERR_CHARACTER, 1, 1));
    CHECK(is_fault("#.?x#", 2, 3, CHESS_ERR_CHARACTER, 1, 0));
    CHECK(is_fault("#.\n.#", 3, 0, CHESS_ERR_RAGGED_ROW, 0, 2));
    CHECK(is_fault("#..", 2, 0, CHESS_ERR_TOO_FEW_CELLS, 1, 1));
    CHECK(is_fault("#..##", 2, 0, CHESS_ERR_TOO_MANY_CELLS, 2, 0));
    CHECK(is_fault(NULL, 2, 0, CHESS_ERR_NULL, -1, -1));
    CHECK(is_fault("", MAX_SIDE + 1, 0, CHESS_ERR_TOO_LARGE, -1, -1));
}

static void *test_random_boards(void *seed) {
    unsigned state = *(unsigned *)seed;
    for (int round = 0; round < 60; round++) {
        int n = 1 + round % 12, k = (int)(next_random(&state) % (unsigned)(n + 1));
        char *cells = random_board(n, n, n > 10 ? 25 : n > 7 ? 40 : 70, next_random(&state));
        char lines[12 * 13 + 1] = "";
        for (int row = 0; row < n; row++) {
            memcpy(lines + row * (n + 1), cells + row * n, (size_t)n);
            lines[row * (n + 1) + n] = '\n';
        }
        int64_t expected = search(cells, n, 0, k, 0);
        CHECK(count(cells, n, k) == expected);
        CHECK(count(lines, n, k) == expected);
        CHECK(count_array(cells, n, n, n, k) == expected);
        CHECK(count_array(lines, n, n, n + 1, k) == expected);
        CHECK(chess_count_array(lines, n, n, 0, k) == expected);

        /* A rectangle counts as the square whose other cells are holes. */
        int rows = 1 + (int)(next_random(&state) % (unsigned)n);
        int columns = 1 + (int)(next_random(&state) % (unsigned)n);
        for (int i = 0; i < n * n; i++) {
            if (i / n >= rows || i % n >= columns) cells[i] = '.';
        }
        CHECK(count_array(lines, rows, columns, n + 1, k / 2) == search(cells, n, 0, k / 2, 0));
        lines[(rows - 1) * (n + 1) + columns - 1] = 'x';
        CHECK(count_array(lines, rows, columns, n + 1, k) == CHESS_ERR_CHARACTER);
        free(cells);
    }
    return NULL;
}

static void test_arrays(void) {
    char padded[10][10], full[12][12];
    memcpy(padded[0], "##.", 3);
    memcpy(padded[1], ".##", 3);
    CHECK(chess_count_array(&padded[0][0], 2, 3, 10, 2) == 3);
    CHECK(chess_count_array("##.\n.##", 2, 3, 0, 2) == 3);
    CHECK(chess_count_array("", 0, 5, 5, 0) == 1 && chess_count_array("   ", 3, 0, 1, 1) == 0);
    CHECK(count_array("##\0###", 2, 3, 3, 1) == CHESS_ERR_TOO_FEW_CELLS);
    CHECK(chess_count_array("####", 2, 2, 1, 1) == CHESS_ERR_STRIDE);
    CHECK(chess_count_array("####", 2, 2, 2, -1) == CHESS_ERR_NEGATIVE);
    CHECK(chess_count_array(NULL, 2, 2, 2, 1) == CHESS_ERR_NULL);

    /* 12! */
    memset(full, '#', sizeof full);
    CHECK(chess_count_array(&full[0][0], 12, 12, 12, 12) == 479001600);
}

#ifdef CHESS_CORE_ONLY
#define test_large_boards test_random_boards
#else

/* Frees the text. */
static int is_text(int code, char **text, const char *expected) {
    int same = code == 0 && strcmp(*text, expected) == 0;
    chess_string_free(*text);
    return same;
}

static void *test_large_boards(void *unused) {
    char *text = NULL, *full = random_board(21, 21, 100, 0);
    CHECK(count(full, 21, 21) == CHESS_ERR_OVERFLOW);
    CHECK(count(full + 21 * 21 - 20 * 20, 20, 20) == INT64_C(2432902008176640000));
    CHECK(is_text(chess_rook_number(full, 21, 21, 0, 21, NULL, &text), &text,
                  "51090942171709440000"));
    free(full);

    /* The permanent of a tridiagonal board is a Fibonacci number: F(92) fits, and F(93) only
     * fits an unsigned word. */
    char *band = random_board(91, 1, 100, 0);
    CHECK(count(band, 91, 91) == INT64_C(7540113804746346429));
    free(band);
    band = random_board(92, 1, 100, 0);
    CHECK(count(band, 92, 92) == CHESS_ERR_OVERFLOW);
    free(band);

    /* One k and the whole polynomial take different methods. */
    for (int n = 1; n <= 18; n++) {
        char *cells = random_board(n, n, 60, (unsigned)n);
        CHECK(chess_rook_polynomial(cells, n, n, n, NULL, &text) == 0);
        char *next = text;
        for (int k = 0; k <= n; k++) CHECK(count(cells, n, k) == strtoll(next, &next, 10));
        CHECK(*next == '\0');
        text[1] = '\0';
        chess_string_free(text);
        free(cells);
    }

    char *hopeless = random_board(60, 60, 50, 1);
    CHECK(count(hopeless, 60, 30) == CHESS_ERR_TOO_MUCH_WORK);
    free(hopeless);
    return unused;
}

static void test_text_counts(void) {
    char *text = NULL, padded[10][10];
    memcpy(padded[0], "##.", 3);
    memcpy(padded[1], ".##", 3);
    CHECK(is_text(chess_rook_number(&padded[0][0], 2, 3, 10, 2, NULL, &text), &text, "3"));
    CHECK(is_text(chess_rook_polynomial("##.\n.##", 2, 3, 0, NULL, &text), &text, "1 4 3"));
    CHECK(is_text(chess_rook_polynomial("", 0, 5, 0, NULL, &text), &text, "1"));

    char *bare = exact_copy("##.x.##", 7);
    CHECK(is_text(chess_rook_polynomial(bare, 2, 3, 4, NULL, &text), &text, "1 4 3"));
    CHECK(chess_rook_polynomial(bare, 2, 3, 3, NULL, &text) == CHESS_ERR_CHARACTER);
    CHECK(text == NULL);
    CHECK(chess_rook_polynomial(bare, 2, 3, 2, NULL, &text) == CHESS_ERR_STRIDE);
    CHECK(chess_rook_polynomial(bare, 2, 3, -4, NULL, &text) == CHESS_ERR_NEGATIVE);
    CHECK(chess_rook_polynomial(bare, 2, 3, 4, NULL, NULL) == CHESS_ERR_NULL);
    CHECK(chess_rook_polynomial(NULL, 2, 3, 4, NULL, &text) == CHESS_ERR_NULL);
    CHECK(chess_rook_polynomial("##", 2, 3, 3, NULL, &text) == CHESS_ERR_TOO_FEW_CELLS);
    CHECK(chess_rook_number(bare, 2, 3, 4, -1, NULL, &text) == CHESS_ERR_NEGATIVE);
    chess_string_free(NULL);
    free(bare);
}

/* A tall board takes the kernels that hold integers in floats, and carry between them. */
static void test_rounding_modes(void) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    char *expected = NULL, *text = NULL, *cells = random_board(60, 60, 50, 3);
    CHECK(chess_rook_polynomial(cells, 60, 14, 60, NULL, &expected) == 0);
    for (int i = 0; i < 4; i++) {
        CHECK(fesetround(modes[i]) == 0);
        CHECK(is_text(chess_rook_polynomial(cells, 60, 14, 60, NULL, &text), &text, expected));
    }
    chess_string_free(expected);
    free(cells);
}

struct visits {
    int left;
    char text[64];
};

/* Writes each column as a digit, or '-' for an empty row. */
static void test_weights(void) {
    const int64_t padded[2][4] = {{1, -2, 0, 99}, {3, 4, 5, 99}};
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    int64_t equal[9 * 9];
    char *text;
    CHECK(is_text(chess_weighted_rook_polynomial(padded[0], 2, 3, 4, NULL, &text), &text, "1 11 -7"));
    CHECK(is_text(chess_weighted_rook_number(padded[0], 1, 4, 0, 1, NULL, &text), &text, "98"));
    CHECK(chess_weighted_rook_number(NULL, 2, 3, 4, 1, NULL, &text) == CHESS_ERR_NULL && !text);
    CHECK(chess_weighted_rook_number(padded[0], 2, 3, 2, 1, NULL, &text) == CHESS_ERR_STRIDE);
    CHECK(chess_weighted_rook_number(padded[0], 2, 3, 4, -1, NULL, &text) == CHESS_ERR_NEGATIVE);

    /* With a diagonal of 0 and every other weight w, r_k is w^k times the r_k of derangements. Here
     * w is -10^e. The three cases take three different methods. */
    for (int mode = 0; mode < 4; mode++) {
        static const struct { int n, k; const char *digits; } cases[] = {
            {8, 8, "14833"}, {9, 8, "1334961"}, {9, 9, "-133496"}};
        int64_t weight = -1;
        CHECK(fesetround(modes[mode]) == 0);
        for (int e = 0; e <= 18; e++, weight *= e <= 18 ? 10 : 1) {
            for (int cell = 0; cell < 9 * 9; cell++) equal[cell] = cell % 10 ? weight : 0;
            for (int i = 0; i < 3; i++) {
                int n = cases[i].n, k = cases[i].k;
                char expected[200] = {0};
                strcpy(expected, cases[i].digits);
                memset(expected + strlen(expected), '0', (size_t)(k * e));
                int code = chess_weighted_rook_number(equal, n, n, 9, k, NULL, &text);
                CHECK(is_text(code, &text, expected));
            }
        }
    }
}

static int record(const int *columns, int rows, void *data) {
    struct visits *visits = (struct visits *)data;
    char *end = visits->text + strlen(visits->text);
    for (int row = 0; row < rows; row++) *end++ = columns[row] < 0 ? '-' : (char)('0' + columns[row]);
    *end = ' ';
    return --visits->left == 0;
}

static void test_placements(void) {
    struct visits all = {9, ""}, some = {3, ""}, drawn = {2, ""};
    CHECK(chess_list("##.\n.##", 2, 3, 0, 2, record, &all) == 0 && !strcmp(all.text, "01 02 12 "));
    CHECK(chess_list("##..##", 2, 3, 3, 1, record, &some) == 0 && !strcmp(some.text, "-1 -2 0- "));
    CHECK(chess_list("#", 1, 1, 0, 1, NULL, NULL) == CHESS_ERR_NULL);
    CHECK(chess_pick(".###", 2, 2, 0, 2, 7, NULL, record, &drawn) == 0);
    CHECK(!strcmp(drawn.text, "10 10 "));
    CHECK(chess_pick("#.#.", 2, 2, 0, 2, 7, NULL, record, &drawn) == CHESS_ERR_NO_PLACEMENT);

    char *text = NULL;
    CHECK(is_text(chess_cell_counts("##..##", 2, 3, 0, 2, NULL, &text), &text, "2 1 0\n0 1 2"));

    /* One count serves every cell, but their text would take 1.5 MB. */
    char *full = random_board(100, 100, 100, 0);
    chess_options *options = chess_options_new();
    CHECK(chess_options_set_memory(options, 0) == CHESS_ERR_NEGATIVE);
    CHECK(strstr(chess_strerror(CHESS_ERR_NEGATIVE), "memory limit is not above 0") != NULL);
    CHECK(chess_options_set_memory(options, 0.001) == 0);
    CHECK(chess_cell_counts(full, 100, 100, 0, 100, options, &text) == CHESS_ERR_TOO_MUCH_WORK);
    chess_options_free(options);
    free(full);
}

struct reports {
    pthread_t caller;
    int left;
    double fraction;
};

static int cancel_soon(double fraction, void *data) {
    struct reports *reports = (struct reports *)data;
    CHECK(pthread_equal(pthread_self(), reports->caller));
    CHECK(fraction >= reports->fraction && fraction <= 1);
    reports->fraction = fraction;
    return --reports->left == 0;
}

static void test_cancelling(void) {
    char *text = NULL, *cells = random_board(40, 40, 50, 2);
    chess_options *options = chess_options_new();
    CHECK(chess_rook_polynomial(cells, 40, 40, 0, options, &text) == CHESS_ERR_TOO_MUCH_WORK);
    CHECK(chess_options_set_unlimited(options, 1) == 0);
    for (int threads = 1; threads <= 2; threads++) {
        struct reports reports = {pthread_self(), 3 - threads, 0};
        CHECK(chess_options_set_threads(options, threads) == 0);
        CHECK(chess_options_set_progress(options, cancel_soon, &reports) == 0);
        CHECK(chess_rook_polynomial(cells, 40, 40, 0, options, &text) == CHESS_ERR_CANCELLED);
        CHECK(reports.left == 0 && text == NULL);
        reports.left = 1;
        reports.fraction = 0;
        CHECK(chess_cell_counts(cells, 40, 40, 0, 40, options, &text) == CHESS_ERR_CANCELLED);
    }
    CHECK(chess_options_set_threads(options, -1) == CHESS_ERR_NEGATIVE);
    CHECK(chess_options_set_threads(NULL, 1) == CHESS_ERR_NULL);
    CHECK(chess_options_set_unlimited(NULL, 1) == CHESS_ERR_NULL);
    CHECK(chess_options_set_progress(NULL, NULL, NULL) == CHESS_ERR_NULL);
    chess_options_free(options);
    chess_options_free(NULL);
    free(cells);
}

/* This band needs tables of over 100 MiB. A memory checker cannot run under the cap. */
static void test_out_of_memory(void) {
    char *text = NULL, *cells = random_board(70, 8, 100, 0);
    struct rlimit cap = {64 << 20, 64 << 20};
    CHECK(setrlimit(RLIMIT_AS, &cap) == 0);
    CHECK(chess_rook_polynomial(cells, 70, 70, 0, NULL, &text) == CHESS_ERR_OUT_OF_MEMORY);
    CHECK(count("####", 2, 2) == 2);
    free(cells);
}

#endif

/* Eight threads count at once, beside one that counts large boards. Each has 128 KiB of stack. */
static void test_threads(void) {
    pthread_t threads[9];
    unsigned seeds[9];
    pthread_attr_t small_stack;
    CHECK(pthread_attr_init(&small_stack) == 0);
    CHECK(pthread_attr_setstacksize(&small_stack, 128 * 1024) == 0);
    for (unsigned i = 0; i < 9; i++) {
        void *(*test)(void *) = i == 0 ? test_large_boards : test_random_boards;
        seeds[i] = i;
        CHECK(pthread_create(&threads[i], &small_stack, test, &seeds[i]) == 0);
    }
    for (int i = 0; i < 9; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    pthread_attr_destroy(&small_stack);
}

int main(int argc, char **argv) {
#ifdef CHESS_CORE_ONLY
    CHECK(argc == 1 && argv[0] != NULL);
#else
    if (argc == 2 && strcmp(argv[1], "out-of-memory") == 0) {
        test_out_of_memory();
        return puts("ok") < 0;
    }
    test_text_counts();
    test_rounding_modes();
    test_weights();
    test_placements();
    test_cancelling();
#endif
    test_threads();
    test_statement();
    test_errors();
    test_places();
    test_arrays();
    return puts("ok") < 0;
}
