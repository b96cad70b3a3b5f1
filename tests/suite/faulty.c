/* faulty MISTAKE: the usual search on one global board, with that mistake. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char board[10][10];
static int n, rows, may_skip;
static long ways;

static void search(int row, int k, unsigned taken) {
    ways += k == 0;
    if (k == 0 || row == rows) return;
    for (int column = 0; column < n; column++) {
        if (board[row][column] == '#' && !(taken >> column & 1)) {
            search(row + 1, k - 1, taken | 1u << column);
        }
    }
    if (may_skip) search(row + 1, k, taken);
}

int main(int argc, char **argv) {
    const char *mistake = argc > 1 ? argv[1] : "";
    int k;
    may_skip = strcmp(mistake, "row-never-skipped") != 0;
    if (!strcmp(mistake, "memory")) {
        volatile char *block = malloc(50 << 20);
        for (int at = 0; block && at < 50 << 20; at += 512) block[at] = 1;
    }
    while (scanf("%d %d", &n, &k) == 2 && n > 0) {
        for (int row = 0; row < n; row++) {
            if (scanf("%9s", board[row]) != 1) return 1;
        }
        rows = n + !strcmp(mistake, "stale-row");
        if (strcmp(mistake, "counter-not-reset")) ways = 0;
        if (!strcmp(mistake, "crash") && n > 4) abort();
        if (!strcmp(mistake, "silent") && n == 3) continue;
        search(0, k, 0);
        printf("%ld\n", !strcmp(mistake, "short") ? (short)ways : ways);
    }
    return 0;
}
