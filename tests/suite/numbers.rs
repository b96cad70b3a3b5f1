//! `Count` and `Integer` as numbers.

use chess_count::{Board, Count, Integer};

#[test]
fn counts_convert_and_print() {
    let count = Board::from_fn(22, 22, |_, _| true).unwrap().rook_number(22).unwrap();
    assert_eq!(format!("{count:>23}|{count:?}"), " 1124000727777607680000|1124000727777607680000");
    // Wilson's theorem gives the remainder.
    assert_eq!((count.to_u64(), &count % 23, &count % 2), (None, 22, 0));
    assert_eq!(
        (count.to_u128(), count.to_f64()),
        (Some((1..=22).product()), 1.124_000_727_777_607_7e21)
    );
    let huge = Board::from_fn(171, 171, |_, _| true).unwrap().rook_number(171).unwrap();
    assert_eq!((huge.to_u128(), huge.to_f64()), (None, f64::INFINITY));
    let seven = Count::from(7);
    assert!(count > u64::MAX && seven > 6 && seven < 8);
    assert_eq!(
        (u128::try_from(&count).ok(), i32::try_from(Count::from(7))),
        (count.to_u128(), Ok(7))
    );
    assert!(u64::try_from(&count).is_err() && i64::try_from(Count::from(u64::MAX)).is_err());
    assert!(Count::from(u64::MAX).cmp(&count).is_lt() && Count::from(7).to_u64() == Some(7));
}

#[test]
fn integers_are_read_as_the_primitive_ones_are() {
    for text in
        ["0", "-0", "+7", "-12", "007", "", "-", "1_0", "1.0", " 1", "--1", "+-1", "++1", "+"]
    {
        assert_eq!(text.parse::<Integer>(), text.parse::<i64>().map(Integer::from), "{text:?}");
        assert_eq!(text.parse::<Count>(), text.parse::<u64>().map(Count::from), "{text:?}");
    }
    assert_eq!([-7, -5, 7].map(|number| Integer::from(number).rem_euclid(5)), [3, 0, 2]);
}

/// Applies an operator with each side by value and by reference, and in place.
macro_rules! every_form {
    ($number:ident, $left:ident $op:tt $right:ident, $assign:tt) => {{
        let (one, other) = ($number::from($left), $number::from($right));
        let mut in_place = [one.clone(), one.clone(), one.clone()];
        in_place[0] $assign other.clone();
        in_place[1] $assign &other;
        in_place[2] $assign $right;
        let owned = [one.clone() $op other.clone(), one.clone() $op &other, one.clone() $op $right];
        let borrowed = [&one $op other.clone(), &one $op &other, &one $op $right];
        let expected = i128::from($left) $op i128::from($right);
        for result in [in_place, owned, borrowed].concat() {
            assert_eq!(result.to_string(), expected.to_string());
        }
    }};
}

#[test]
fn arithmetic_agrees_with_128_bit_integers() {
    for (a, b) in [(0, 0), (7, 1), (u64::MAX, 1), (u64::MAX, u64::MAX >> 1)] {
        every_form!(Count, a + b, +=);
        every_form!(Count, a * b, *=);
        assert_eq!(Count::from(a) % 1_000_000, a % 1_000_000);
    }
    for (a, b) in [(0, -3), (7, 7), (i64::MIN, i64::MIN), (i64::MAX, i64::MIN), (-1, i64::MAX)] {
        every_form!(Integer, a + b, +=);
        every_form!(Integer, a - b, -=);
        every_form!(Integer, a * b, *=);
        assert_eq!((-Integer::from(a)).to_i128(), Some(-i128::from(a)));
        assert_eq!((-&Integer::from(b)).to_i128(), Some(-i128::from(b)));
    }
}

#[test]
fn sums_and_products_take_values_and_references() {
    let counts = Vec::from_iter((1..=25).map(Count::from));
    let factorial: Count = "15511210043330985984000000".parse().unwrap();
    assert_eq!(counts.iter().product::<Count>(), factorial);
    assert_eq!(counts.iter().cloned().product::<Count>(), factorial);
    assert_eq!(counts.iter().sum::<Count>(), 325);
    assert_eq!(counts.into_iter().sum::<Count>(), 325);

    let integers = [-2, 3, 5].map(Integer::from);
    assert_eq!([integers.iter().sum::<Integer>(), integers.iter().product()], [6, -30]);
    assert_eq!([integers[..0].iter().sum::<Integer>(), integers[..0].iter().product()], [0, 1]);
    assert_eq!(integers.clone().into_iter().sum::<Integer>(), 6);
    assert_eq!(integers.into_iter().product::<Integer>(), -30);
}

#[test]
fn counts_are_subtracted_as_integers() {
    let [large, small] =
        ["100000000000000000000000", "1"].map(|text| text.parse::<Count>().unwrap());
    let difference = Integer::from(&large) - Integer::from(&small);
    assert_eq!(Count::try_from(&difference).unwrap().to_string(), "9".repeat(23));
    assert_eq!(Count::try_from(&difference - &difference), Ok(Count::from(0)));
    assert!(Count::try_from(-difference).is_err());
}
