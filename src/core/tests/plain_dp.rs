//! Compares the packed DP with the plain one that opens `dp.rs`.

use chess_count_core::ConstBoard;

fn plain_rook_numbers(rows: &[u64], columns: usize) -> [u64; 9] {
    let mut ways = [0; 256];
    ways[0] = 1;
    for &row in rows {
        for subset in (0..1usize << columns).rev() {
            let mut cells = subset & row as usize;
            while cells != 0 {
                ways[subset] += ways[subset - (1 << cells.trailing_zeros())];
                cells &= cells - 1;
            }
        }
    }
    let mut numbers = [0; 9];
    for subset in 0..1usize << columns {
        numbers[subset.count_ones() as usize] += ways[subset];
    }
    numbers
}

fn check(rows: &[u64], columns: usize) {
    let board = ConstBoard::from_masks(rows, columns);
    let expected = plain_rook_numbers(rows, columns);
    assert_eq!(board.rook_polynomial(), expected, "\n{board}");
    assert_eq!(core::array::from_fn(|k| board.rook_number(k)), expected, "\n{board}");
}

/// Full rows are where a lane is most likely to overflow.
#[test]
fn one_row_may_be_anything_while_the_others_are_full() {
    for (row, mask) in (0..8).flat_map(|row| (0..256).map(move |mask| (row, mask))) {
        let mut rows = [0xff; 8];
        rows[row] = mask;
        check(&rows, 8);
    }
}

#[test]
fn a_million_seeded_boards_agree_with_the_plain_dp() {
    let mut state: u64 = 1321;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    for _ in 0..1_000_000 {
        // Each side is 8 a third of the time.
        let [height, width] = [(); 2].map(|()| below(12).min(8));
        let percent = 30 + below(80);
        let rows: Vec<u64> = (0..height)
            .map(|_| {
                let is_full = below(4) == 0;
                (0..width).map(|column| u64::from(is_full || below(100) < percent) << column).sum()
            })
            .collect();
        check(&rows, width as usize);
    }
}
