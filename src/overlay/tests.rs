//! Merging up a tree against one arrangement of everything, which asking for sources forces.

use super::*;
use crate::check::Check;
use crate::exact::power_of_two;
use crate::geometry::Geometry;
use crate::testing::Random;
use crate::topology::{Linework, TwoRings, cancel_borders};

/// Triangles and rectangles on a small lattice, which is coarse or fine for doubles.
fn heap(random: &mut Random, count: usize) -> Vec<Geometry> {
    let (origin, reach) =
        ([0.0, power_of_two(52) + 99.0][random.below(2)], [2, 5, 30][random.below(3)]);
    let shapes = std::iter::repeat_with(|| {
        let [a, b, c] = [(); 3].map(|()| [(); 2].map(|()| origin + random.integer(reach)));
        let ring = if random.below(2) == 0 {
            vec![a, b, c, a]
        } else {
            vec![a, [a[0], b[1]], b, [b[0], a[1]], a]
        };
        Geometry::Polygons(vec![vec![ring]])
    });
    shapes.filter(is_valid).take(count).collect()
}

fn is_valid(geometry: &Geometry) -> bool {
    Check::new([geometry]).unwrap().first().is_none()
}

fn geometries(outcome: Outcome) -> Vec<Geometry> {
    outcome.pieces.into_iter().map(|piece| piece.shape.geometry).collect()
}

/// The union by a random tree, whose every node is sent as bytes.
fn by_tree(features: &[Geometry], first: usize, random: &mut Random) -> PartialUnion {
    let cut = random.below(features.len());
    let union = if cut == 0 {
        Overlay::new().partial_union(features, |it| (first + it) as u64).map(|it| it.0)
    } else {
        let (low, high) = features.split_at(cut);
        Overlay::new().merge(&[by_tree(high, first + cut, random), by_tree(low, first, random)])
    };
    PartialUnion::from_bytes(&union.unwrap().to_bytes()).unwrap()
}

#[test]
fn a_heap_is_merged_to_the_same_union() {
    let mut random = Random::new(36);
    for _ in 0..12 {
        let features = heap(&mut random, 200);
        let at_once = Overlay::new().sources(true).dissolve(&features).unwrap();
        assert_eq!([dissolve(&features).unwrap()], geometries(at_once)[..], "{features:?}");
    }
}

/// Squares that tile a map, in either direction. Some are missing, repeated, moved, holed, twisted, or have a
/// vertex that their neighbour lacks.
fn map(random: &mut Random, side: usize) -> Vec<Geometry> {
    let mut features = Vec::new();
    for cell in 0..side * side {
        let kind = random.below(60);
        let [x, y] =
            [cell % side, cell / side].map(|it| it as f64 + if kind == 0 { 0.3 } else { 0.0 });
        let square = |low: f64, high: f64| {
            [[low, low], [high, low], [high, high], [low, high], [low, low]]
                .map(|[i, j]| [x + i, y + j])
                .to_vec()
        };
        let mut rings = vec![square(0.0, 1.0)];
        match kind {
            1 => continue,
            2 => features.push(Geometry::Polygons(vec![rings.clone()])),
            3 | 4 => rings.push(square(0.25, 0.75)),
            5 => rings[0].swap(1, 2),
            6 => rings[0].insert(1, [x + 0.5, y]),
            _ => {}
        }
        if kind == 4 {
            features.push(Geometry::Polygons(vec![vec![square(0.25, 0.75)]]));
        }
        rings.iter_mut().filter(|_| random.below(2) == 0).for_each(|ring| ring.reverse());
        features.push(Geometry::Polygons(vec![rings]));
    }
    features
}

#[test]
fn cancelling_borders_gives_the_union_of_one_graph() {
    let mut random = Random::new(39);
    for side in (16..30).chain([120]) {
        let features = map(&mut random, side);
        let (valid, mut input) =
            (Vec::from_iter(features.iter().map(is_valid)), Linework::default());
        features.iter().enumerate().for_each(|(number, it)| input.add(0, number, it));
        let rough =
            cancel_borders(&input, |chain| valid[input.chains.list[chain as usize].feature]);
        assert!(2 * rough.unwrap().lines.items.len() < input.chains.points.len());

        let at_once = Overlay::new().sources(true).dissolve(&features).unwrap();
        let invalid = at_once.invalid.clone();
        let (expected, groups) = (geometries(at_once), vec![0; features.len()]);
        for outcome in
            [Overlay::new().dissolve(&features), Overlay::new().dissolve_by(&features, &groups)]
        {
            assert_eq!(outcome.as_ref().unwrap().invalid, invalid);
            assert!(geometries(outcome.unwrap()) == expected, "{side}");
        }
    }
}

#[test]
fn a_merged_map_leaves_no_seam_on_the_other_operand() {
    // With no crossing on its outline, the union has only given vertices.
    let is_in_place = |it: &Geometry| it.vertices().all(|[x, _]| (4.0 * x).fract() == 0.0);
    let mut features = map(&mut Random::new(40), 120);
    features.retain(|it| is_valid(it) && is_in_place(it));
    let strip = |row: u32| {
        let [low, high] = [row, row + 1].map(f64::from);
        vec![vec![[5.0, low], [115.0, low], [115.0, high], [5.0, high], [5.0, low]]]
    };
    let strips = [Geometry::Polygons((1..119).step_by(2).map(strip).collect())];
    let areas = Overlay::new().all_dimensions(false);
    let cut = |map: &[Geometry]| {
        geometries(areas.regions(Operation::Intersection, map, &strips).unwrap())
    };
    assert!(cut(&features) == cut(&[dissolve(&features).unwrap()]));
}

#[test]
fn polygons_that_repeat_do_not_cancel() {
    let (mut random, mut input) = (Random::new(42), Linework::default());
    for number in 0..40 {
        let polygon = Geometry::Polygons(vec![vec![random.star(30)]]);
        (0..2).for_each(|_| input.add(0, number, &polygon));
    }
    assert!(cancel_borders(&input, |_| true).is_none());
}

#[test]
fn the_tree_does_not_show_in_the_result() {
    let mut random = Random::new(37);
    for round in 0..1_500 {
        let mut features = heap(&mut random, 2 + round % 12);
        if round % 3 == 0 {
            let lines = features
                .iter()
                .step_by(3)
                .map(|it| Geometry::Lines(it.rings().map(<[_]>::to_vec).collect()));
            features.splice(..0, lines.collect::<Vec<_>>());
        }
        let whole = by_tree(&features, 0, &mut random);
        if round % 3 != 0 {
            assert_eq!(
                geometries(Overlay::new().finish(&[whole]).unwrap()),
                [dissolve(&features).unwrap()],
                "{features:?}"
            );
        }
        let cut = 1 + random.below(features.len() - 1);
        let groups: Vec<usize> = (0..features.len()).map(|it| usize::from(it >= cut)).collect();
        let parts = [
            by_tree(&features[..cut], 0, &mut random),
            by_tree(&features[cut..], cut, &mut random),
        ];
        let expected = geometries(Overlay::new().dissolve_by(&features, &groups).unwrap());
        assert_eq!(
            geometries(Overlay::new().finish(&parts).unwrap()),
            expected,
            "{cut} {features:?}"
        );
    }
}

#[test]
fn invalid_rings_can_be_merged_too() {
    let mut random = Random::new(38);
    for _ in 0..1_500 {
        let mut ring = || (0..7).map(|_| [random.integer(3), random.integer(1)]).collect();
        let features = [(); 4].map(|()| Geometry::Polygons(vec![vec![ring(), ring()]]));
        let merged =
            geometries(Overlay::new().finish(&[by_tree(&features, 0, &mut random)]).unwrap());
        let at_once = dissolve(&features).unwrap();
        assert!(is_valid(&merged[0]));
        let as_one_group = Overlay::new().dissolve_by(&features, &[0; 4]).unwrap();
        assert_eq!(merged, geometries(as_one_group), "{features:?}");
        let misfit = xor(&merged[0], &at_once).unwrap();
        let doubled_area = |ring: &[[f64; 2]]| {
            ring.windows(2).map(|it| it[0][0] * it[1][1] - it[0][1] * it[1][0]).sum::<f64>()
        };
        assert!(misfit.rings().map(doubled_area).sum::<f64>() < power_of_two(-40), "{features:?}");
    }
}

#[test]
fn damaged_bytes_give_an_error_or_a_valid_region() {
    let mut random = Random::new(39);
    let mut refused = 0;
    for _ in 0..2_000 {
        let (union, _) = Overlay::new().partial_union(&heap(&mut random, 5), |_| 0).unwrap();
        let mut bytes = union.to_bytes();
        let place = random.below(bytes.len());
        bytes[place] ^= 1 << random.below(8);
        match PartialUnion::from_bytes(&bytes).and_then(|union| Overlay::new().finish(&[union])) {
            Ok(outcome) => assert!(is_valid(&geometries(outcome)[0])),
            Err(_) => refused += 1,
        }
        assert!(PartialUnion::from_bytes(&bytes[..place]).is_err());
    }
    assert!(refused > 500, "{refused}");
}

/// The first version of the bytes, which must stay readable.
#[test]
fn the_first_format_is_read() {
    let counts = [1, 1, 4].map(u64::to_le_bytes);
    let ring = [0.0, 0.0, 2.0, 0.0, 0.0, 1.0, 0.0, 0.0].map(f64::to_le_bytes);
    let bytes = [&[*b"TXUNION\x01"], &counts[..], &ring, &[[0; 8]; 2]].concat();
    let union = PartialUnion::from_bytes(bytes.as_flattened()).unwrap();
    let triangle =
        Geometry::Polygons(vec![vec![vec![[0.0, 0.0], [2.0, 0.0], [0.0, 1.0], [0.0, 0.0]]]]);
    assert_eq!(geometries(Overlay::new().finish(&[union]).unwrap()), [triangle]);
}

#[test]
fn two_rings_give_what_the_graph_gives() {
    let (mut random, mut rings, mut accepted) = (Random::new(40), TwoRings::default(), 0);
    for round in 0..12_000 {
        // The doubles are fine, or so coarse that many vertices are barely clear of an edge.
        let origin = [0.0, power_of_two(40), power_of_two(42), power_of_two(44)][round % 4];
        let [a, b] = [(); 2].map(|()| {
            let (corners, size) = (3 + random.below(3 + round % 19), [1.0, 4.0][random.below(2)]);
            let (mut ring, shift) = (random.star(corners), [random.unit(), 3.0 * random.unit()]);
            match random.below(8) {
                0 => ring.swap(1, 2),
                1..4 => ring.reverse(),
                _ => {}
            }
            let place = |[x, y]: [f64; 2]| [x * size + shift[0], y * size + shift[1]];
            ring.into_iter().map(|it| place(it).map(|it| origin + 8.0 * it)).collect::<Vec<_>>()
        });
        accepted += usize::from(rings.accept([&a, &b]));
        let [a, b] = [a, b].map(|ring| [Geometry::Polygons(vec![vec![ring]])]);
        let operation =
            [Operation::Intersection, Operation::Union, Operation::Difference, Operation::Xor]
                [random.below(4)];
        let [quick, slow] =
            [false, true].map(|it| Overlay::new().sources(it).pairwise(operation, &a, &b).unwrap());
        assert_eq!(quick.invalid, slow.invalid, "{a:?} {b:?}");
        assert_eq!(quick.pieces[0].shape, slow.pieces[0].shape, "{operation:?} {a:?} {b:?}");
    }
    assert!((3_000..11_000).contains(&accepted), "{accepted}");
}

#[test]
fn tiles_give_the_pieces_of_the_whole() {
    use operands::{Operand, Operands, Options};
    let (mut random, context) = (Random::new(41), crate::support::Context::default());
    let operations =
        [Operation::Intersection, Operation::Union, Operation::Difference, Operation::Xor];
    let mut left_out = 0;
    for round in 0..400 {
        let origin = [0.0, power_of_two(52) + 99.0][round / 4 % 2];
        let layers = [(); 2].map(|()| {
            let feature = |_| {
                let place = [(); 2].map(|()| origin + random.integer(12));
                let mut corners =
                    Vec::from_iter((0..4).map(|_| place.map(|it| it + random.integer(3))));
                corners.push(corners[0]);
                match random.below(8) {
                    0 => Geometry::Points(corners),
                    1 => Geometry::Lines(vec![corners]),
                    _ => Geometry::Polygons(vec![vec![corners]]),
                }
            };
            Vec::from_iter((0..25).map(feature))
        });
        let [a, b] = layers.each_ref().map(|it| Operand::all(it));
        let (features, operation) = (Operands([&a, &b]), operations[round % 4]);
        let (all_dimensions, sources) = (round % 3 == 0, round % 5 == 0);
        let options = &Options { grid: None, rule: FillRule::Structure, all_dimensions, sources };
        let tiles =
            tiles::Tiles::new(operation, features, 2 + round % 7, &context).unwrap().unwrap();
        let whole =
            layers::overlay(&mut engine::Engine::default(), operation, features, options, &context);
        assert_eq!(tiles.overlay(operation, features, options, &context), whole, "{layers:?}");
        left_out += usize::from(tiles.members.iter().all(|it| it.len() < 50));
    }
    assert!(left_out > 300, "{left_out}");
}

#[test]
fn patches_give_the_result_of_the_whole_or_give_up() {
    use operands::{Operand, Operands, Options};
    let (mut random, context) = (Random::new(42), crate::support::Context::default());
    let operations =
        [Operation::Intersection, Operation::Union, Operation::Difference, Operation::Xor];
    let mut by_patches = 0;
    for round in 0..80 {
        let (origin, reach) =
            ([0.0, power_of_two(52) + 999.0][round / 4 % 2], 40 + 40 * random.below(4));
        let layers = [(); 2].map(|()| {
            let polygon = |_| {
                let place = [(); 2].map(|()| origin + random.integer(reach as _));
                let mut ring =
                    Vec::from_iter((0..3).map(|_| place.map(|it| it + random.integer(2))));
                ring.push(ring[0]);
                vec![ring]
            };
            let polygons = Vec::from_iter((0..900).map(polygon));
            Vec::from_iter(
                polygons.chunks(1 + round % 7 * 20).map(|it| Geometry::Polygons(it.to_vec())),
            )
        });
        let [a, b] = layers.each_ref().map(|it| Operand::all(it));
        let (features, operation) = (Operands([&a, &b]), operations[round % 4]);
        let options = &Options {
            grid: None,
            rule: FillRule::Structure,
            all_dimensions: false,
            sources: false,
        };
        if let Some(outcome) =
            scattered::boolean(operation, features, options, 3_000, &context).unwrap()
        {
            let whole =
                Overlay::new().all_dimensions(false).regions(operation, &layers[0], &layers[1]);
            assert_eq!(Ok(outcome), whole, "{round}");
            by_patches += 1;
        }
    }
    assert!((20..78).contains(&by_patches), "{by_patches}");
}
