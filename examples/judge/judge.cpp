// A C++ solution of POJ 1321 that calls chess::count in place of a search.
#include <chess_count.hpp>

#include <iostream>
#include <string>
#include <vector>

int main() try {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n = 0, k = 0;
    while (std::cin >> n >> k && !(n == -1 && k == -1)) {
        if (n < 0) throw chess::error(CHESS_ERR_NEGATIVE);
        std::vector<std::string> rows(static_cast<std::size_t>(n));
        for (std::string &row : rows) {
            if (!(std::cin >> row)) throw chess::error(CHESS_ERR_TOO_FEW_CELLS);
            if (row.size() != rows.size()) throw std::runtime_error("a row's length is not n");
        }
        std::cout << chess::count(rows, k) << '\n';
    }
    if (std::cin.fail() && !std::cin.eof()) throw std::runtime_error("expected n and k");
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
