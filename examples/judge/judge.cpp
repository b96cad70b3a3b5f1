// A C++ solution of POJ 1321 that calls chess_count in place of a search.
#include <chess_count.h>

#include <cstdint>
#include <iostream>
#include <string>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n = 0, k = 0;
    while (std::cin >> n >> k && !(n == -1 && k == -1)) {
        // The line ends let the library notice a row of the wrong length.
        std::string rows, row;
        for (int i = 0; i < n && std::cin >> row; i++) rows += row + '\n';
        const std::int64_t ways = chess_count(rows.c_str(), n, k);
        if (ways < 0) {
            std::cerr << chess_strerror(ways) << '\n';
            return 1;
        }
        std::cout << ways << '\n';
    }
    if (std::cin.fail() && !std::cin.eof()) {
        std::cerr << "expected n and k\n";
        return 1;
    }
    return std::cout.flush() ? 0 : 1;
}
