// Checks chess_count.hpp as a C++11 caller sees it.
#include <chess_count.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <list>

#define CHECK(...)                                                              \
    do {                                                                        \
        if (!(__VA_ARGS__)) {                                                   \
            std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__); \
            std::exit(1);                                                       \
        }                                                                       \
    } while (0)

using Rows = std::vector<std::string>;

template <class Call> static int code_of(Call call) {
    try {
        call();
    } catch (const chess::error &error) {
        CHECK(std::string(error.what()) == chess_strerror(error.code()));
        return error.code();
    }
    return 0;
}

static void test_containers() {
    const char *pointers[] = {"##.", ".##"};
    CHECK(chess::count(Rows{"##.", ".##"}, 2) == 3);
    CHECK(chess::count({"##.", ".##"}, 1) == 4);
    CHECK(chess::count(std::list<std::string>{"##.", ".##"}, 2) == 3);
    CHECK(chess::count(std::array<const char *, 2>{{"##.", ".##"}}, 2) == 3);
    CHECK(chess::count(pointers, 2) == 3);
    CHECK(chess::count(Rows{}, 0) == 1 && chess::count(Rows{"", ""}, 1) == 0);
    CHECK(chess::polynomial({"##.", ".##"}) == Rows{"1", "4", "3"});

    const Rows full(21, std::string(21, '#'));
    CHECK(chess::rook_number(full, 21) == "51090942171709440000");
    CHECK(code_of([&] { chess::count(full, 21); }) == CHESS_ERR_OVERFLOW);
    CHECK(code_of([] { chess::count({"###", "#"}, 1); }) == CHESS_ERR_RAGGED_ROW);
    CHECK(code_of([] { chess::polynomial({"#x", "##"}); }) == CHESS_ERR_CHARACTER);
    CHECK(code_of([] { chess::count({"#"}, -1); }) == CHESS_ERR_NEGATIVE);
}

static void test_arrays() {
    char cells[10][10] = {"##.", ".##"};
    const char exact[2][2] = {{'#', '#'}, {'.', '#'}};
    CHECK(chess::polynomial(exact) == Rows{"1", "3", "1"});
    CHECK(chess::count(cells, 2, 1) == 3);
    CHECK(chess::count(cells, 2, 3, 2) == 3);
    CHECK(code_of([&] { chess::count(cells, 3, 1); }) == CHESS_ERR_TOO_FEW_CELLS);
    CHECK(code_of([&] { chess::count(cells, 11, 0, 1); }) == CHESS_ERR_TOO_FEW_CELLS);
    CHECK(code_of([&] { chess::count(cells, 2, 11, 1); }) == CHESS_ERR_STRIDE);
}

static void test_options() {
    Rows hard(40, std::string(40, '.'));
    unsigned state = 1;
    for (std::string &row : hard) {
        for (char &cell : row) cell = (state = state * 1664525u + 1013904223u) >> 31 ? '#' : '.';
    }
    CHECK(code_of([&] { chess::polynomial(hard); }) == CHESS_ERR_TOO_MUCH_WORK);
    chess::options options;
    options.unlimited = true;
    options.progress = [](double) { return false; };
    CHECK(code_of([&] { chess::polynomial(hard, options); }) == CHESS_ERR_CANCELLED);

    int caught = 0;
    options.progress = [](double) -> bool { throw 7; };
    try {
        chess::polynomial(hard, options);
    } catch (int thrown) {
        caught = thrown;
    }
    CHECK(caught == 7);
}

static void test_placements() {
    using Placements = std::vector<chess::placement>;
    Placements all;
    chess::list({"##.", ".##"}, 2, [&](const chess::placement &next) {
        all.push_back(next);
        return true;
    });
    CHECK(all == Placements{{0, 1}, {0, 2}, {1, 2}});
    CHECK(chess::pick({".#", "##"}, 2, 7, 2) == Placements{{1, 0}, {1, 0}});
    CHECK(code_of([] { chess::pick({"#.", "#."}, 2, 7); }) == CHESS_ERR_NO_PLACEMENT);
    CHECK(chess::cell_counts({"##.", ".##"}, 2)[1] == Rows{"0", "1", "2"});
    const auto refuse = [](const chess::placement &) -> bool { throw chess::error(-3); };
    CHECK(code_of([&] { chess::list({"#"}, 1, refuse); }) == -3);
}

int main() {
    test_containers();
    test_arrays();
    test_options();
    test_placements();
    std::puts("ok");
}
