// chess-count for C++11: a thin layer over chess_count.h, with nothing to free. MIT license.
//
//     std::int64_t ways = chess::count({"##.", ".##"}, 2);
//
// A board is a container of strings, one for each row. count also takes a two-dimensional array
// of char, with its size. '#' is usable and '.' is a hole. Every failure throws chess::error.
#ifndef CHESS_COUNT_HPP
#define CHESS_COUNT_HPP

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "chess_count.h"

namespace chess {

class error : public std::runtime_error {
  public:
    explicit error(int code) : std::runtime_error(chess_strerror(code)), code_(code) {}
    // One of the CHESS_ERR_* codes.
    int code() const noexcept { return code_; }

  private:
    int code_;
};

// Settings for long counts, as chess_options has them.
struct options {
    // 0 means one for each processor.
    int threads = 1;
    bool unlimited = false;
    // Gets the fraction done, and returns false to cancel. What it throws reaches the caller.
    std::function<bool(double)> progress;
};

// For each row the column of its rook, from 0, or -1 if the row is empty.
using placement = std::vector<int>;
// Returns true for another placement, or false to stop. What it throws reaches the caller.
using visitor = std::function<bool(const placement &)>;

// Not part of the interface.
namespace detail {

template <class Code> Code checked(Code code) {
    if (code < 0) throw error(static_cast<int>(code));
    return code;
}

inline int narrow(std::size_t size) {
    return static_cast<int>((std::min)(size, static_cast<std::size_t>(INT_MAX)));
}

// A row in an array of char ends at a NUL, or else with the array.
template <std::size_t Width> std::string text_of(const char (&row)[Width]) {
    return std::string(row, std::find(row, row + Width, '\0'));
}

template <class Row> std::string text_of(const Row &row) { return std::string(row); }

// A board as the C functions take it.
struct board {
    std::string cells;
    int rows, columns;

    template <class Rows> explicit board(const Rows &all) : rows(0), columns(0) {
        for (const auto &each : all) {
            const std::string row = text_of(each);
            if (rows++ == 0) columns = narrow(row.size());
            if (narrow(row.size()) != columns) throw error(CHESS_ERR_RAGGED_ROW);
            cells += row;
        }
    }
};

// One call into C. An exception from a callback stops the call, and is thrown again after it.
class call {
  public:
    explicit call(const options &chosen, visitor visit = visitor())
        : chosen_(chosen), visit_(visit), options_(chess_options_new(), chess_options_free) {
        if (!options_) throw error(CHESS_ERR_OUT_OF_MEMORY);
        checked(chess_options_set_threads(options_.get(), chosen.threads));
        checked(chess_options_set_unlimited(options_.get(), chosen.unlimited));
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

    // The decimal numbers in `text`.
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
template <class Rows = std::vector<std::string>> std::int64_t count(const Rows &rows, int k) {
    const detail::board b(rows);
    return detail::checked(chess_count_array(b.cells.c_str(), b.rows, b.columns, b.columns, k));
}

// The same for the top left corner of an array. Up to 8 x 8, nothing is allocated.
template <std::size_t Height, std::size_t Width>
std::int64_t count(const char (&cells)[Height][Width], int rows, int columns, int k) {
    if (rows > detail::narrow(Height)) throw error(CHESS_ERR_TOO_FEW_CELLS);
    return detail::checked(chess_count_array(cells[0], rows, columns, detail::narrow(Width), k));
}

template <std::size_t Height, std::size_t Width>
std::int64_t count(const char (&cells)[Height][Width], int n, int k) {
    return count(cells, n, n, k);
}

// The number of ways to place k rooks, in decimal and of any size.
template <class Rows = std::vector<std::string>>
std::string rook_number(const Rows &rows, int k, const options &chosen = options()) {
    const detail::board b(rows);
    detail::call c(chosen);
    return c.numbers(chess_rook_number(b.cells.c_str(), b.rows, b.columns, b.columns, k,
                                       c.settings(), &c.text))[0];
}

// The rook numbers for k from 0 to the shorter side.
template <class Rows = std::vector<std::string>>
std::vector<std::string> polynomial(const Rows &rows, const options &chosen = options()) {
    const detail::board b(rows);
    detail::call c(chosen);
    return c.numbers(chess_rook_polynomial(b.cells.c_str(), b.rows, b.columns, b.columns,
                                           c.settings(), &c.text));
}

// Visits every placement of k rooks, in rising order.
template <class Rows = std::vector<std::string>> void list(const Rows &rows, int k, visitor visit) {
    const detail::board b(rows);
    detail::call c(options(), visit);
    c.finish(chess_list(b.cells.c_str(), b.rows, b.columns, b.columns, k, c.visit, &c));
}

// So many placements of k rooks, drawn independently and exactly uniformly.
template <class Rows = std::vector<std::string>>
std::vector<placement> pick(const Rows &rows, int k, std::uint64_t seed, std::size_t draws = 1,
                            const options &chosen = options()) {
    const detail::board b(rows);
    std::vector<placement> drawn;
    detail::call c(chosen, [&](const placement &next) {
        if (drawn.size() < draws) drawn.push_back(next);
        return drawn.size() < draws;
    });
    c.finish(chess_pick(b.cells.c_str(), b.rows, b.columns, b.columns, k, seed, c.settings(),
                        c.visit, &c));
    return drawn;
}

// For each row and column, how many placements of k rooks use that cell.
template <class Rows = std::vector<std::string>>
std::vector<std::vector<std::string>> cell_counts(const Rows &rows, int k,
                                                  const options &chosen = options()) {
    const detail::board b(rows);
    detail::call c(chosen);
    const std::vector<std::string> all = c.numbers(chess_cell_counts(
        b.cells.c_str(), b.rows, b.columns, b.columns, k, c.settings(), &c.text));
    std::vector<std::vector<std::string>> counts;
    for (int row = 0; row < b.rows; row++) {
        counts.emplace_back(all.begin() + row * b.columns, all.begin() + (row + 1) * b.columns);
    }
    return counts;
}

} // namespace chess

#endif
