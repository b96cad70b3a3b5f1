// chess-count for C++11: a thin wrapper around chess_count.h that manages all memory. MIT license.
//
//     std::int64_t ways = chess::count({"##.", ".##"}, 2);
//
// Every function takes a chess::board, or anything that converts to one, except that the weighted
// ones take rows of integers. Every failure throws chess::error. If you link chess_count::core,
// only chess::board and chess::count are available.
#ifndef CHESS_COUNT_HPP
#define CHESS_COUNT_HPP

#include <algorithm>
#include <bitset>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "chess_count.h"

namespace chess {

class error : public std::runtime_error {
  public:
    explicit error(int code) : std::runtime_error(chess_strerror(code)), code_(code) {}
    error(int code, int row, int column, const std::string &cause)
        : std::runtime_error("row " + std::to_string(row) + ", column " + std::to_string(column) +
                             " (from 0): " + cause),
          code_(code), row_(row), column_(column) {}

    // One of the CHESS_ERR_* codes.
    int code() const noexcept { return code_; }
    // The position of the error in the board, from 0, or -1 if it has none.
    int row() const noexcept { return row_; }
    int column() const noexcept { return column_; }

  private:
    int code_, row_ = -1, column_ = -1;
};

// Options for long counts. They mirror chess_options.
struct options {
    // 0 means one for each processor.
    int threads = 1;
    bool unlimited = false;
    // Receives the fraction done, and returns false to cancel. If it throws, the count rethrows.
    std::function<bool(double)> progress;
    // The memory limit for DP tables, in GiB.
    double memory = 1;
};

// For each row the column of its rook, from 0, or -1 if the row is empty.
using placement = std::vector<int>;
// Receives a placement, and returns true to continue or false to stop. If it throws, chess::list
// rethrows. chess::list also accepts a function that returns void, and calls it for every
// placement.
using visitor = std::function<bool(const placement &)>;

// Implementation details. Not public API.
namespace detail {

template <class Code> Code checked(Code code) {
    if (code < 0) throw error(static_cast<int>(code));
    return code;
}

inline int narrow(std::size_t size) {
    return static_cast<int>((std::min)(size, static_cast<std::size_t>(INT_MAX)));
}

// Replaces the full-width cells and the other spaces that the C functions accept, and removes a
// byte-order mark and a final Ctrl-Z.
inline std::string to_ascii(const std::string &text) {
    static const char *const replacements[][2] = {
        {"\xef\xbc\x83", "#"}, {"\xef\xbc\x8e", "."}, {"\xe3\x80\x80", " "}, {"\xc2\xa0", " "},
        {"\t", " "},           {"\v", " "},           {"\f", " "}};
    const std::size_t end = text.size() - (!text.empty() && text.back() == '\x1a');
    std::string ascii;
    for (std::size_t at = text.compare(0, 3, "\xef\xbb\xbf") ? 0 : 3; at < end; at++) {
        ascii += text[at];
        for (const auto &pair : replacements) {
            if (text[at] != pair[0][0]) continue;
            const std::size_t length = std::char_traits<char>::length(pair[0]);
            if (text.compare(at, length, pair[0]) != 0) continue;
            ascii.back() = pair[1][0];
            at += length - 1;
            break;
        }
    }
    return ascii;
}

using std::begin;
template <class Range> using item_of = decltype(*begin(std::declval<const Range &>()));
template <class Range>
using cell_of =
    typename std::iterator_traits<decltype(begin(std::declval<const Range &>()))>::value_type;
template <bool Holds, class Type = void> using only_if = typename std::enable_if<Holds, Type>::type;

// Tags that select how to read a row or a board. If several overloads apply, the one whose second
// parameter is int is chosen.
struct as_cells {};
struct as_text {};
struct as_bits {};
struct as_rows {};
struct as_nothing {};
template <class Row>
only_if<std::is_integral<cell_of<Row>>::value, as_cells> row_kind(const Row &, int);
template <std::size_t Width> as_bits row_kind(const std::bitset<Width> &, int);
template <class Row>
only_if<std::is_constructible<std::string, const Row &>::value, as_text> row_kind(const Row &,
                                                                                  long);
template <class Row> as_nothing row_kind(const Row &, ...);

template <class Rows> using kind_in = decltype(detail::row_kind(std::declval<item_of<Rows>>(), 0));
template <class Rows>
only_if<!std::is_same<kind_in<Rows>, as_nothing>::value, as_rows> board_kind(const Rows &, int);
template <class Text>
only_if<std::is_constructible<std::string, const Text &>::value, as_text> board_kind(const Text &,
                                                                                     long);
template <class Other> as_nothing board_kind(const Other &, ...);

} // namespace detail

// A board with holes. A char cell is '#' if usable and '.' if a hole. A bool or any other integer
// is 1 if usable and 0 if a hole. A board of up to 64 cells allocates no memory.
class board {
  public:
    board() = default;

    // Reads text with one row on each line, or a range or array of rows. A row is a string, a range
    // or array of cells, or a bitset whose bit c is column c.
    template <class Cells> board(const Cells &cells) {
        read(cells, decltype(detail::board_kind(cells, 0))());
    }
    board(std::initializer_list<std::string> rows) { read(rows, detail::as_rows()); }
    template <class Cell> board(std::initializer_list<std::initializer_list<Cell>> rows) {
        read(rows, detail::as_rows());
    }

    // Reads only the top left rows x columns cells of an array, such as a char b[10][10]. Text is
    // never cropped: it must be what the C functions accept for this size, such as "#..#" for 2 x 2.
    template <class Cells> board(const Cells &cells, int rows, int columns) {
        limit(rows, columns);
        read(cells, decltype(detail::board_kind(cells, 0))());
        if (row_ < rows_) fail(CHESS_ERR_TOO_FEW_CELLS, "there are fewer rows than the size given");
    }

    // A cell is usable if usable(row, column) is true. Both count from 0.
    template <class Usable> static board from(int rows, int columns, Usable usable) {
        board made;
        made.limit(rows, columns);
        for (; made.row_ < rows; made.end_row()) {
            while (made.has_room()) made.add(usable(int(made.row_), int(made.column_)) ? '#' : '.');
        }
        return made;
    }

    int rows() const noexcept { return rows_; }
    int columns() const noexcept { return columns_; }
    // The cells as the C functions take them, with a stride of columns().
    const char *data() const noexcept {
        return heap_cells_.empty() ? inline_cells_ : heap_cells_.c_str();
    }

  private:
    void limit(int rows, int columns) {
        const int code = chess_check_board("", rows, columns, 0, nullptr, nullptr);
        if (code != CHESS_ERR_TOO_FEW_CELLS) detail::checked(code);
        rows_ = rows, columns_ = columns, has_size_ = true;
    }

    template <class Cells> void read(const Cells &, detail::as_nothing) {
        static_assert(sizeof(Cells) == 0, "a chess::board is made from text, or from rows of text, "
                                          "char, bool, integers or bits; for anything else, use "
                                          "chess::board::from");
    }

    template <class Rows> void read(const Rows &rows, detail::as_rows) {
        for (const auto &row : rows) {
            if (has_size_ && row_ == rows_) break;
            read_row(row, detail::kind_in<Rows>());
            end_row();
        }
    }

    template <class Text> void read(const Text &cells, detail::as_text) {
        const std::string text(cells);
        if (has_size_) return read_with_size(text);
        // Two runs of cells with spaces between them, as in "#. .#", may be two rows.
        if (read_lines(detail::to_ascii(text)) > 1 && rows_ == 1) {
            throw error(CHESS_ERR_RAGGED_ROW, 0, 0,
                        "this line may be several rows; put each row on its own line, or give the "
                        "size");
        }
    }

    void read_with_size(const std::string &text) {
        int row = -1, column = -1;
        const int code = chess_check_board(text.c_str(), rows_, columns_, 0, &row, &column);
        if (code != 0) throw error(code, row, column, chess_strerror(code));
        for (const char next : detail::to_ascii(text.c_str())) {
            if (next == '#' || next == '.') add(next);
        }
        row_ = rows_;
    }

    // Reads one row from each line that is not empty. Returns how many runs of two or more cells it
    // saw.
    int read_lines(const std::string &text) {
        int runs = 0, run_length = 0;
        for (const char next : text + '\n') {
            const bool ends_line = next == '\n' || next == '\r';
            run_length = ends_line || next == ' ' ? 0 : run_length + 1;
            runs += run_length == 2;
            if (ends_line && column_ > 0) end_row();
            if (run_length > 0) add(next);
        }
        return runs;
    }

    template <class Row> void read_row(const Row &row, detail::as_cells) {
        for (auto &&cell : row) {
            if (!has_room()) break;
            add(static_cast<detail::cell_of<Row>>(cell));
        }
    }

    // A row of a char array ends at a NUL. Cells after a leading NUL suggest an array indexed from
    // 1.
    template <std::size_t Width> void read_row(const char (&row)[Width], detail::as_cells) {
        for (std::size_t at = 0; at < Width && has_room() && row[at]; at++) add(row[at]);
        const auto is_cell = [](char cell) { return cell == '#' || cell == '.'; };
        if (!has_size_ && !row[0] && std::any_of(row, row + Width, is_cell)) {
            fail(CHESS_ERR_TOO_FEW_CELLS, std::string("the row starts with a NUL") + advice());
        }
    }

    template <class Row> void read_row(const Row &row, detail::as_text) {
        read_row(std::string(row), detail::as_cells());
    }

    template <class Row> void read_row(const Row &row, detail::as_bits) {
        for (std::size_t at = 0; at < row.size() && has_room(); at++) add(row.test(at));
    }

    bool has_room() const noexcept { return !has_size_ || column_ < columns_; }

    template <class Integer> void add(Integer cell) {
        if (cell != Integer(0) && cell != Integer(1))
            fail(CHESS_ERR_CHARACTER, "the cell is not 1 or 0");
        add(cell == Integer(1) ? '#' : '.');
    }

    // A row may keep its line end, as getline leaves the CR of a Windows file, and fgets the LF too.
    void add(char cell) {
        if (cell == '\r' || cell == '\n') {
            has_line_end_ = true;
            return;
        }
        if (has_line_end_) fail(CHESS_ERR_CHARACTER, "a cell follows a line end inside the row");
        if (!cell) fail(CHESS_ERR_TOO_FEW_CELLS, std::string("the cell is a NUL") + advice());
        if (cell != '#' && cell != '.') fail(CHESS_ERR_CHARACTER, "the cell is not '#' or '.'");
        if (size_ == sizeof inline_cells_) heap_cells_.assign(inline_cells_, size_);
        if (size_ < sizeof inline_cells_) inline_cells_[size_] = cell;
        else heap_cells_ += cell;
        size_++, column_++;
    }

    void end_row() {
        if (!has_size_ && rows_++ == 0) columns_ = column_;
        if (column_ != columns_) {
            const std::string cause =
                "the row has length " + std::to_string(column_) +
                (has_size_ ? ", but the size given is " : ", but row 0 has ") +
                std::to_string(columns_);
            const bool is_padding = column_ == 0 || columns_ == 0;
            column_ = (std::min)(column_, columns_);
            fail(has_size_ ? CHESS_ERR_TOO_FEW_CELLS : CHESS_ERR_RAGGED_ROW,
                 cause + (is_padding ? advice() : ""));
        }
        row_++, column_ = 0, has_line_end_ = false;
    }

    static const char *advice() {
        return "; pass a padded array as chess::board(b, rows, columns), or if it starts at "
               "b[1][1], "
               "as chess::board::from(rows, columns, [&](int i, int j) { return b[i + 1][j + 1] == "
               "'#'; })";
    }

    [[noreturn]] void fail(int code, const std::string &cause) const {
        throw error(code, row_, column_, cause);
    }

    int rows_ = 0, columns_ = 0;
    char inline_cells_[64] = {};
    std::string heap_cells_;
    // Used while reading: the number of cells so far, the position of the next, whether the caller
    // gave the size, and whether this row has had a line end.
    std::size_t size_ = 0;
    int row_ = 0, column_ = 0;
    bool has_size_ = false, has_line_end_ = false;
};

namespace detail {

// A reference if the argument is already a board, and otherwise a converted copy.
template <class Cells>
using board_of = typename std::conditional<std::is_base_of<board, Cells>::value, const board &,
                                           const board>::type;

// Rows of integers, copied into the array that the C functions take.
struct weights {
    template <class Rows> explicit weights(const Rows &all) {
        for (const auto &row : all) {
            int column = 0;
            for (const auto weight : row) add(weight, column++);
            if (rows == 0) columns = column;
            if (column != columns) {
                throw error(CHESS_ERR_RAGGED_ROW, rows, (std::min)(column, columns),
                            "the row's length differs from that of row 0");
            }
            rows++;
        }
        // An empty vector may have a null pointer, which C refuses.
        values.push_back(0);
    }

    template <class Integer> void add(Integer weight, int column) {
        static_assert(std::is_integral<Integer>::value && !std::is_same<Integer, char>::value,
                      "a weight must be an integer");
        const std::int64_t value = static_cast<std::int64_t>(weight);
        if (static_cast<Integer>(value) != weight || (value > 0) != (weight > Integer(0))) {
            throw error(CHESS_ERR_OVERFLOW, rows, column, "the weight does not fit std::int64_t");
        }
        values.push_back(value);
    }

    std::vector<std::int64_t> values;
    int rows = 0, columns = 0;
};

// One call into C. An exception from a callback stops the call, and is thrown again after it.
class call {
  public:
    explicit call(const options &chosen, visitor visit = visitor())
        : chosen_(chosen), visit_(visit), options_(chess_options_new(), chess_options_free) {
        if (!options_) throw error(CHESS_ERR_OUT_OF_MEMORY);
        checked(chess_options_set_threads(options_.get(), chosen.threads));
        checked(chess_options_set_unlimited(options_.get(), chosen.unlimited));
        checked(chess_options_set_memory(options_.get(), chosen.memory));
        if (chosen.progress) checked(chess_options_set_progress(options_.get(), report, this));
    }
    call(const call &) = delete;
    call &operator=(const call &) = delete;
    ~call() { chess_string_free(text); }

    const chess_options *settings() const { return options_.get(); }

    void finish(int code) const {
        if (thrown_) std::rethrow_exception(thrown_);
        checked(code);
    }

    // Checks the result code, and splits `text` into its decimal numbers.
    std::vector<std::string> numbers(int code) const {
        finish(code);
        std::vector<std::string> words(1);
        for (const char *next = text; *next; ++next) {
            if (*next == ' ' || *next == '\n') words.emplace_back();
            else words.back() += *next;
        }
        return words;
    }

    static int visit(const int *columns, int rows, void *data) {
        call &self = *static_cast<call *>(data);
        return self.stops([&] { return self.visit_(placement(columns, columns + rows)); });
    }

    char *text = nullptr;

  private:
    template <class Callback> int stops(Callback goes_on) noexcept {
        try {
            return !goes_on();
        } catch (...) {
            thrown_ = std::current_exception();
            return 1;
        }
    }

    static int report(double fraction, void *data) {
        call &self = *static_cast<call *>(data);
        return self.stops([&] { return self.chosen_.progress(fraction); });
    }

    const options chosen_;
    const visitor visit_;
    std::unique_ptr<chess_options, void (*)(chess_options *)> options_;
    std::exception_ptr thrown_;
};

} // namespace detail

// The number of ways to place k rooks. Above INT64_MAX, it throws CHESS_ERR_OVERFLOW.
template <class Cells = board> std::int64_t count(const Cells &cells, int k) {
    detail::board_of<Cells> b(cells);
    return detail::checked(chess_count_array(b.data(), b.rows(), b.columns(), b.columns(), k));
}

// Like the above, for the top left corner of an array.
template <class Cells> std::int64_t count(const Cells &cells, int rows, int columns, int k) {
    return chess::count(board(cells, rows, columns), k);
}

// A char array is counted without copying. It is read again only to locate an error.
template <std::size_t Height, std::size_t Width>
std::int64_t count(const char (&cells)[Height][Width], int rows, int columns, int k) {
    const std::int64_t ways =
        rows > detail::narrow(Height)
            ? CHESS_ERR_TOO_FEW_CELLS
            : chess_count_array(cells[0], rows, columns, detail::narrow(Width), k);
    const bool has_position = ways == CHESS_ERR_TOO_FEW_CELLS || ways == CHESS_ERR_CHARACTER;
    return has_position ? chess::count(board(cells, rows, columns), k) : detail::checked(ways);
}

template <std::size_t Height, std::size_t Width>
std::int64_t count(const char (&cells)[Height][Width], int n, int k) {
    return chess::count(cells, n, n, k);
}

template <class Cells> std::int64_t count(const Cells &cells, int n, int k) {
    return chess::count(cells, n, n, k);
}

// The number of ways to place k rooks, in decimal and of any size.
template <class Cells = board>
std::string rook_number(const Cells &cells, int k, const options &chosen = options()) {
    detail::board_of<Cells> b(cells);
    detail::call c(chosen);
    return c.numbers(chess_rook_number(b.data(), b.rows(), b.columns(), b.columns(), k,
                                       c.settings(), &c.text))[0];
}

// The rook numbers for k from 0 to the shorter side.
template <class Cells = board>
std::vector<std::string> polynomial(const Cells &cells, const options &chosen = options()) {
    detail::board_of<Cells> b(cells);
    detail::call c(chosen);
    return c.numbers(
        chess_rook_polynomial(b.data(), b.rows(), b.columns(), b.columns(), c.settings(), &c.text));
}

// Like rook_number, for a range or array of rows of integers. Each placement counts as the product
// of the weights under its rooks. If k is the shorter side, this is the permanent.
template <class Rows = std::vector<std::vector<std::int64_t>>>
std::string weighted_rook_number(const Rows &rows, int k, const options &chosen = options()) {
    const detail::weights w(rows);
    detail::call c(chosen);
    return c.numbers(chess_weighted_rook_number(w.values.data(), w.rows, w.columns, 0, k,
                                                c.settings(), &c.text))[0];
}

// The weighted rook numbers for k from 0 to the shorter side.
template <class Rows = std::vector<std::vector<std::int64_t>>>
std::vector<std::string> weighted_polynomial(const Rows &rows, const options &chosen = options()) {
    const detail::weights w(rows);
    detail::call c(chosen);
    return c.numbers(chess_weighted_rook_polynomial(w.values.data(), w.rows, w.columns, 0,
                                                    c.settings(), &c.text));
}

// Visits every placement of k rooks, in ascending order.
template <class Cells = board> void list(const Cells &cells, int k, visitor visit) {
    detail::board_of<Cells> b(cells);
    detail::call c(options(), visit);
    c.finish(chess_list(b.data(), b.rows(), b.columns(), b.columns(), k, c.visit, &c));
}

template <class Cells = board, class Visit>
detail::only_if<
    std::is_void<decltype(std::declval<Visit &>()(std::declval<const placement &>()))>::value>
list(const Cells &cells, int k, Visit visit) {
    chess::list(cells, k, visitor([&](const placement &next) {
                    visit(next);
                    return true;
                }));
}

// Returns `draws` random placements of k rooks, each independent and exactly uniform.
template <class Cells = board>
std::vector<placement> pick(const Cells &cells, int k, std::uint64_t seed, std::size_t draws = 1,
                            const options &chosen = options()) {
    detail::board_of<Cells> b(cells);
    std::vector<placement> drawn;
    detail::call c(chosen, [&](const placement &next) {
        if (drawn.size() < draws) drawn.push_back(next);
        return drawn.size() < draws;
    });
    c.finish(chess_pick(b.data(), b.rows(), b.columns(), b.columns(), k, seed, c.settings(),
                        c.visit, &c));
    return drawn;
}

// For each row and column, how many placements of k rooks use that cell.
template <class Cells = board>
std::vector<std::vector<std::string>> cell_counts(const Cells &cells, int k,
                                                  const options &chosen = options()) {
    detail::board_of<Cells> b(cells);
    detail::call c(chosen);
    const std::vector<std::string> all = c.numbers(
        chess_cell_counts(b.data(), b.rows(), b.columns(), b.columns(), k, c.settings(), &c.text));
    std::vector<std::vector<std::string>> counts;
    for (int row = 0; row < b.rows(); row++) {
        counts.emplace_back(all.begin() + row * b.columns(), all.begin() + (row + 1) * b.columns());
    }
    return counts;
}

} // namespace chess

#endif
