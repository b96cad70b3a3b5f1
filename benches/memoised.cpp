// The usual C++ solution of POJ 1321, as the judge benchmark's reference: a search over rows that
// remembers each (row, used columns). It takes sides up to 12.
#include <algorithm>
#include <cstdio>

static int n, k;
static unsigned usable[12];
static long long known[12 << 12];

static long long completions(int row, unsigned used, int left) {
    if (left == 0) return 1;
    if (left > n - row) return 0;
    long long &ways = known[row << n | used];
    if (ways >= 0) return ways;
    ways = completions(row + 1, used, left);
    for (int column = 0; column < n; column++) {
        if ((usable[row] & ~used) >> column & 1) {
            ways += completions(row + 1, used | 1u << column, left - 1);
        }
    }
    return ways;
}

int main() {
    while (std::scanf("%d %d", &n, &k) == 2 && n >= 0 && n <= 12) {
        for (int row = 0; row < n; row++) {
            char cells[13];
            if (std::scanf("%12s", cells) != 1) return 1;
            usable[row] = 0;
            for (int column = 0; column < n; column++) usable[row] |= (cells[column] == '#') << column;
        }
        std::fill(known, known + (n << n), -1);
        std::printf("%lld\n", completions(0, 0, k));
    }
}
