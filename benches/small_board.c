/* The time of chess_count on small boards. benches/build.sh links this with each C library. */
#include <chess_count.h>
#include <stdio.h>
#include <time.h>

/* There are too many boards for a processor to learn their branches. */
enum { BOARDS = 50000, ROUNDS = 15 };

static struct {
    char text[8 * 9 + 1];
    int n, k;
} boards[BOARDS];

static int below(int bound) {
    static uint64_t state = 1321;
    state = state * 6364136223846793005u + 1;
    return (int)((state >> 33) % (uint64_t)bound);
}

/* The side, the density from 0.3 to 1 and k from 1 to n are all uniform. */
static void make_boards(int smallest_side) {
    for (int i = 0; i < BOARDS; i++) {
        int n = smallest_side + below(9 - smallest_side);
        int percent = 30 + below(71);
        char *next = boards[i].text;
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) *next++ = below(100) < percent ? '#' : '.';
            *next++ = '\n';
        }
        *next = '\0';
        boards[i].n = n;
        boards[i].k = 1 + below(n);
    }
}

static void measure(const char *title, int smallest_side) {
    make_boards(smallest_side);
    int64_t sum = 0;
    clock_t start = clock();
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < BOARDS; i++) sum += chess_count(boards[i].text, boards[i].n, boards[i].k);
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("    %-34s%7.0f ns (sum %lld)\n", title, seconds * 1e9 / ROUNDS / BOARDS, (long long)sum);
}

int main(void) {
    measure("a board of 8x8", 8);
    measure("a board of side 1 to 8", 1);
    return 0;
}
