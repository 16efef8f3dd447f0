//! An order of boxes in which neighbours in number are neighbours in the plane.

use super::boxes::FAN;
use crate::geometry::{Bounds, least, most};
use crate::support::{Sorter, Workers};

/// Workers share a group of this many boxes.
const WORTH_SHARING: usize = 8192;

/// A box's places in the order of x and in that of y.
type Ranks = [u32; 2];

#[inline]
pub(super) fn centre(Bounds([left, bottom, right, top]): Bounds) -> [f64; 2] {
    [left / 2.0 + right / 2.0, bottom / 2.0 + top / 2.0]
}

/// The positions of the boxes that are not empty, ordered so that each run of a power of two lies
/// close together: they are halved along the longer axis, again and again.
pub(crate) fn cluster(boxes: impl ExactSizeIterator<Item = Bounds>) -> Vec<u32> {
    cluster_shared(boxes, &Workers::ALONE)
}

/// [`cluster`], with the halves shared among workers.
///
/// The boxes are sorted along each axis once (Bentley's k-d tree, presorted). Halving then cuts one of the
/// two lists, and partitions the other.
pub(crate) fn cluster_shared(
    boxes: impl ExactSizeIterator<Item = Bounds>,
    workers: &Workers,
) -> Vec<u32> {
    let count = u32::try_from(boxes.len()).expect("fewer than 2^32 boxes");
    let boxes = boxes.zip(0..count).filter(|(bounds, _)| bounds.0[0] <= bounds.0[2]);
    if count as usize <= FAN {
        return boxes.map(|(_, position)| position).collect();
    }
    let mut positions = Vec::with_capacity(count as usize);
    let mut centres = [(); 2].map(|()| Vec::with_capacity(count as usize));
    for (bounds, position) in boxes {
        positions.push(position);
        for (column, value) in centres.iter_mut().zip(centre(bounds)) {
            column.push(most(least(value, f64::MAX), f64::MIN));
        }
    }
    let workers = if positions.len() < WORTH_SHARING { &Workers::ALONE } else { workers };
    let sort = |axis: usize| Vec::from_iter(Sorter::default().order(&centres[axis]));
    let orders: [Vec<u32>; 2] = workers.join(|| sort(0), || sort(1)).into();

    let mut spare = vec![[0; 2]; positions.len()];
    for (axis, order) in orders.iter().enumerate() {
        (0..).zip(order).for_each(|(rank, &item)| spare[item as usize][axis] = rank);
    }
    let [mut by_x, mut by_y] =
        orders.each_ref().map(|order| Vec::from_iter(order.iter().map(|&it| spare[it as usize])));
    let sorted = [0, 1].map(|axis| {
        let column = std::mem::take(&mut centres[axis]);
        Vec::from_iter(orders[axis].iter().map(|&it| column[it as usize]))
    });
    halve([&mut by_x, &mut by_y], &mut spare, &sorted, workers);
    by_x.iter().map(|ranks| positions[orders[0][ranks[0] as usize] as usize]).collect()
}

/// `lists` has the same boxes in the order of x and of y, and `spare` is as long. `sorted` has the
/// coordinates by their ranks.
fn halve(lists: [&mut [Ranks]; 2], spare: &mut [Ranks], sorted: &[Vec<f64>; 2], workers: &Workers) {
    let count = spare.len();
    if count <= FAN {
        return;
    }
    let place = |axis: usize, at: usize| sorted[axis][lists[axis][at][axis] as usize];
    let extent = |axis: usize| place(axis, count - 1) - place(axis, 0);
    let (axis, middle) = (usize::from(extent(0) < extent(1)), count.next_power_of_two() / 2);
    let cut = lists[axis][middle][axis];
    let (other, mut lower) = (&mut *lists[1 - axis], 0);
    for at in 0..count {
        let (ranks, is_lower) = (other[at], other[at][axis] < cut);
        (other[lower], spare[at - lower]) = (ranks, ranks);
        lower += usize::from(is_lower);
    }
    other[middle..].copy_from_slice(&spare[..count - middle]);

    let [(low_x, high_x), (low_y, high_y)] = lists.map(|list| list.split_at_mut(middle));
    let (low_spare, high_spare) = spare.split_at_mut(middle);
    let workers = if count < WORTH_SHARING { &Workers::ALONE } else { workers };
    workers.join(
        || halve([low_x, low_y], low_spare, sorted, workers),
        || halve([high_x, high_y], high_spare, sorted, workers),
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Context;
    use crate::testing::Random;

    #[test]
    fn each_run_of_a_power_of_two_is_parted_from_the_next_by_a_line() {
        let mut random = Random::new(26);
        for count in [0, 9, 100, 1_000, 20_000] {
            let mut point = |_| [random.integer(50), random.any_float() + 0.0];
            let points = Vec::from_iter((0..count).map(&mut point));
            let boxes = points.iter().map(|&it| Bounds::around([it]));
            let order =
                cluster_shared(boxes.clone(), &Context::default().with_threads(2).workers(2));
            assert_eq!(order, cluster(boxes));
            for size in (4..16).map(|bits| 1 << bits) {
                for run in order.chunks(size).filter(|run| run.len() > size / 2) {
                    let around =
                        |half: &[u32]| Bounds::around(half.iter().map(|&it| points[it as usize]));
                    let [low, high] = [&run[..size / 2], &run[size / 2..]].map(around);
                    let [low, high] = [low, high].map(|it| it.0.map(|side| side / 2.0));
                    assert!(low[2] <= high[0] || low[3] <= high[1], "{low:?} {high:?}");
                }
            }
            let mut all = order;
            all.sort_unstable();
            assert!(all.into_iter().eq(0..count));
        }
    }
}
