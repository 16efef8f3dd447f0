//! Crossings, correctly rounded: one at a time, or many with vector instructions.

use super::crossing::as_vertex;
use crate::exact::Crossing;
use crate::geometry::{Point, Segment};
use crate::support::vector::Instructions;

/// Crossings are rounded this many at a time.
const COLUMN: usize = 32;

/// Fewer crossings than this are not worth a column.
const FEW: usize = 6;

/// The crossing, correctly rounded.
#[inline]
pub(crate) fn round_crossing(crossing: &Crossing) -> Point {
    crossing.round_quickly().unwrap_or_else(|| round_hard_crossing(crossing))
}

#[cold]
#[inline(never)]
fn round_hard_crossing(crossing: &Crossing) -> Point {
    let [x, y] = crossing.enclose();
    match (x.rounded(), y.rounded()) {
        (Some(x), Some(y)) => Point::from_finite(x, y),
        _ => as_vertex(crossing, [x, y]).unwrap_or_else(|| crossing.round_rational()),
    }
}

/// Appends the correctly rounded crossing of the two segments that each item has.
#[inline]
pub(crate) fn round_crossings<T>(
    items: &[T],
    segments: impl Fn(&T) -> [Segment; 2],
    rounded: &mut Vec<Point>,
    instructions: Instructions,
) {
    if items.len() < FEW {
        return rounded.extend(items.iter().map(|item| round_crossing(&Crossing(segments(item)))));
    }
    instructions.compile(
        #[inline(always)]
        || {
            let (mut columns, mut points) = ([[Segment::default(); COLUMN]; 2], [[0.0; 2]; COLUMN]);
            for chunk in items.chunks(COLUMN) {
                let [firsts, seconds] = &mut columns;
                for ((item, first), second) in chunk.iter().zip(firsts).zip(seconds) {
                    [*first, *second] = segments(item);
                }
                // Drawings are full of upright and level lines, whose crossings need no arithmetic.
                let is_drawing =
                    !is_untold(Crossing([columns[0][0], columns[1][0]]).fixed_or([f64::NAN; 2]));
                let are_told = (is_drawing && fill::<false>(&mut points, &columns))
                    || fill::<true>(&mut points, &columns);
                if !are_told {
                    for (point, item) in points.iter_mut().zip(chunk).filter(|it| is_untold(*it.0))
                    {
                        *point = round_hard_crossing(&Crossing(segments(item))).to_array();
                    }
                }
                rounded
                    .extend(points[..chunk.len()].iter().map(|&[x, y]| Point::from_finite(x, y)));
            }
        },
    );
}

/// Gives each lane the point of its crossing or, unless it `COMPUTES`, just its fixed coordinates. Tells whether all are told.
#[inline(always)]
fn fill<const COMPUTES: bool>(
    points: &mut [[f64; 2]; COLUMN],
    [firsts, seconds]: &[[Segment; COLUMN]; 2],
) -> bool {
    let mut untold = 0;
    for lane in 0..COLUMN {
        let crossing = Crossing([firsts[lane], seconds[lane]]);
        points[lane] =
            if COMPUTES { crossing.round_in_lane() } else { crossing.fixed_or([f64::NAN; 2]) };
        untold += u64::from(is_untold(points[lane]));
    }
    untold == 0
}

#[inline(always)]
fn is_untold([x, y]: [f64; 2]) -> bool {
    x.is_nan() | y.is_nan()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn any_number_of_any_crossings_round_as_rationals_do() {
        let segment = |[x1, y1, x2, y2]: [f64; 4]| Segment::try_from([[x1, y1], [x2, y2]]).unwrap();
        let mut random = Random::new(4);
        for round in 0..300 {
            let crossing = |_| {
                let [x, y] = [random.unit(), random.unit()];
                let mut pair = [[x, -1.0, x, f64::MAX], [f64::MAX, y, -1.0, y]].map(segment);
                pair.rotate_left(random.below(2));
                if random.below(40) < [0, 1, 40][round % 3] {
                    random.crossing()
                } else {
                    Crossing(pair)
                }
            };
            let crossings = Vec::from_iter((0..round / 3).map(crossing));
            for instructions in Instructions::all() {
                let mut rounded = Vec::new();
                round_crossings(&crossings, |it| it.0, &mut rounded, instructions);
                assert!(rounded.into_iter().eq(crossings.iter().map(Crossing::round_rational)));
            }
        }
    }
}
