/* Counts a board in a string, a board in an array, and one whose count needs more than 64 bits.
 *
 *     cc count.c $(pkg-config --cflags --libs chess_count)
 */
#include <chess_count.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static int fail(int64_t code) {
    fprintf(stderr, "%s\n", chess_strerror(code));
    return 1;
}

int main(void) {
    int64_t ways = chess_count("#.\n.#", 2, 1);
    if (ways < 0) return fail(ways);
    printf("%" PRId64 "\n", ways);

    char board[10][10] = {"##.", ".##"};
    ways = chess_count_array(&board[0][0], 2, 3, 10, 2);
    if (ways < 0) return fail(ways);
    printf("%" PRId64 "\n", ways);

    char *text = NULL;
    int code = chess_rook_polynomial(&board[0][0], 2, 3, 10, NULL, &text);
    if (code < 0) return fail(code);
    puts(text);
    chess_string_free(text);

    char full[25][25];
    memset(full, '#', sizeof full);
    code = chess_rook_number(&full[0][0], 25, 25, 25, 25, NULL, &text);
    if (code < 0) return fail(code);
    puts(text);
    chess_string_free(text);
    return 0;
}
