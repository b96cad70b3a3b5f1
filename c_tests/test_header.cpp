// Checks chess_count.hpp as a C++11 caller sees it.
#include <chess_count.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>
#include <new>

#define CHECK(...)                                                                 \
    do {                                                                           \
        if (!(__VA_ARGS__)) {                                                      \
            std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__); \
            std::exit(1);                                                          \
        }                                                                          \
    } while (0)

using Rows = std::vector<std::string>;

template <class Call> static int code_of(Call call) {
    try {
        call();
    } catch (const chess::error &error) {
        CHECK(error.row() >= 0 || std::string(error.what()) == chess_strerror(error.code()));
        return error.code();
    }
    return 0;
}

static long allocations;
void *operator new(std::size_t size) {
    allocations++;
    return std::malloc(size);
}
void operator delete(void *block) noexcept { std::free(block); }
void operator delete(void *block, std::size_t) noexcept { std::free(block); }

// Passes "##." over ".##" through every function.
template <class Cells> static void test_kind(const Cells &cells) {
    CHECK(chess::count(cells, 2) == 3 && chess::rook_number(cells, 1) == "4");
    CHECK(chess::polynomial(cells) == Rows{"1", "4", "3"});
    CHECK(chess::cell_counts(cells, 2) == std::vector<Rows>{{"2", "1", "0"}, {"0", "1", "2"}});
    std::vector<chess::placement> all;
    chess::list(cells, 2, [&](const chess::placement &next) { all.push_back(next); });
    CHECK(all == std::vector<chess::placement>{{0, 1}, {0, 2}, {1, 2}});
    CHECK(std::count(all.begin(), all.end(), chess::pick(cells, 2, 7)[0]) == 1);
}

static void test_kinds() {
    const char text[2][4] = {"##.", ".##"};
    const bool flags[2][3] = {{true, true, false}, {false, true, true}};
    const int padded[4][5] = {{1, 1, 0, 7}, {0, 1, 1}, {9}};
    test_kind("##.\n.##");
    test_kind(std::string("\xef\xbb\xbf# # .\r\n\r\n. # #\r\n"));
    test_kind(Rows{"##.", ".##"});
    test_kind(text);
    test_kind(flags);
    test_kind(std::vector<std::vector<char>>{{'#', '#', '.'}, {'.', '#', '#'}});
    test_kind(std::vector<std::vector<bool>>{{true, true, false}, {false, true, true}});
    test_kind(std::list<std::array<unsigned char, 3>>{{{1, 1, 0}}, {{0, 1, 1}}});
    test_kind(std::vector<std::bitset<3>>{3, 6});
    test_kind(chess::board(padded, 2, 3));
    test_kind(chess::board(std::vector<std::bitset<9>>{3 + 8, 6, 1}, 2, 3));
    test_kind(chess::board{{1, 1, 0}, {0, 1, 1}});
    test_kind(chess::board::from(
        2, 3, [](int row, int column) { return column - row == 0 || column - row == 1; }));

    const Rows rows{"##.", ".##"};
    CHECK(chess::count({{1, 1, 0}, {0, 1, 1}}, 2) == 3 && chess::count({{'#', '.'}}, 1) == 1);
    CHECK(chess::count<Rows>({"##", "##"}, 2) == 2);
    CHECK(chess::count(padded, 2, 2) == 1 && chess::count({padded, 2, 3}, 2) == 3);

    char full[8][8];
    std::memset(full, '#', sizeof full);
    const long before = allocations;
    CHECK(chess::count(full, 8) == 40320 && chess::count(full, 7, 7) == 5040 &&
          chess::count(flags, 1) == 4);
    CHECK(allocations == before && before > 0);
}

template <class Call> static bool fails_at(int row, int column, const char *words, Call call) {
    try {
        call();
    } catch (const chess::error &error) {
        const std::string place =
            "row " + std::to_string(row) + ", column " + std::to_string(column);
        const std::string text = error.what();
        return error.row() == row && error.column() == column && text.find(place) == 0 &&
               text.find(words) != text.npos;
    }
    return false;
}

static void test_errors() {
    CHECK(fails_at(1, 1, "not '#' or '.'", [] { chess::count("##\n#x", 1); }));
    CHECK(fails_at(1, 0, "not 1 or 0", [] { chess::count({{1, 0}, {2, 1}}, 1); }));
    CHECK(fails_at(0, 1, "not 1 or 0", [] { chess::count({{1, 256}}, 1); }));
    CHECK(fails_at(1, 1, "length 1, but row 0 has 3", [] { chess::count({"###", "#"}, 1); }));

    char padded[10][10] = {"##.", ".##"}, from_one[10][10] = {};
    std::strcpy(from_one[1] + 1, "#.");
    std::strcpy(from_one[2] + 1, ".#");
    CHECK(fails_at(0, 3, "the size given is 4", [&] { chess::count(padded, 4, 1); }));
    CHECK(fails_at(2, 0, "chess::board(b, rows, columns)", [&] { chess::count(padded, 1); }));
    CHECK(fails_at(1, 0, "b[i + 1][j + 1]", [&] { chess::count(from_one, 1); }));
    CHECK(fails_at(0, 0, "b[i + 1][j + 1]", [&] { chess::count(from_one, 2, 1); }));
    CHECK(fails_at(2, 0, "fewer rows", [] { chess::board(Rows{"#", "#"}, 3, 1); }));

    const auto never = [](int, int) -> bool { throw 0; };
    CHECK(code_of([&] { chess::board::from(4097, 1, never); }) == CHESS_ERR_TOO_LARGE);
    CHECK(code_of([&] { chess::board::from(1, -1, never); }) == CHESS_ERR_NEGATIVE);
}

static void test_text() {
    for (const char *text : {"#..#", "#. .#", "#.\n.#\n\x1a", "\xef\xbc\x83.\xc2\xa0\xef\xbc\x8e#",
                             "#.x#", "#..", "#..##", "#\n..#", "###\n###\n###",
                             "##x\n.#.##\nhello", "##\n##\n##"}) {
        const std::int64_t in_c = chess_count(text, 2, 1);
        if (in_c >= 0) CHECK(chess::count(text, 2, 1) == in_c && in_c == 2);
        else CHECK(code_of([&] { chess::count(text, 2, 1); }) == in_c);
    }
    CHECK(chess::count(Rows{"##.", "###", "..."}, 2, 2) == 2 && chess::count("", 3, 0, 0) == 1);
    CHECK(chess::count("\xef\xbc\x83\xe3\x80\x80\xef\xbc\x8e\n.#", 2) == 1);
    CHECK(chess::count("# . #", 1) == 2 && chess::count("#. .#\n#. ##", 1) == 5);
    CHECK(fails_at(0, 0, "may be several rows", [] { chess::count("#. .#", 2); }));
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

static void test_weights() {
    const short array[2][3] = {{1, -2, 0}, {3, 4, 5}};
    CHECK(chess::weighted_polynomial(array) == Rows{"1", "11", "-7"});
    CHECK(chess::weighted_rook_number({{1, -2}, {3, 4}}, 2) == "-2");
    CHECK(chess::weighted_rook_number({{INT64_MIN, 0}, {7, 2}}, 2) == "-18446744073709551616");
    CHECK(chess::weighted_polynomial({}) == Rows{"1"});
    const std::uint64_t huge[1][2] = {{1, UINT64_MAX}};
    CHECK(fails_at(0, 1, "does not fit", [&] { chess::weighted_polynomial(huge); }));
    CHECK(fails_at(1, 1, "length", [] { chess::weighted_polynomial({{1, 2}, {3}}); }));
}

static void test_line_ends() {
    CHECK(chess::count(Rows{"##.\r", ".##\r"}, 2) == 3);
    const char from_fgets[2][8] = {"##.\r\n", ".##\n"};
    CHECK(chess::count(from_fgets, 2) == 3);
    CHECK(fails_at(0, 1, "line end", [] { chess::count(Rows{"#\r#", "##"}, 1); }));
}

int main() {
    test_line_ends();
    test_weights();
    test_kinds();
    test_errors();
    test_text();
    test_containers();
    test_arrays();
    test_options();
    test_placements();
    std::puts("ok");
}
