//! Sets that are large enough for strips, threads and the handover to the sweep.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use quickcheck::Gen;
use truecross::Point;
use truecross::all_pairs::{Engine, Error, Search, Window};
use truecross::intersect::Kind;

use crate::awkward::{below, unit};
use crate::engines::ENGINES;

/// Short segments on a lattice: every kind of meeting, and many ends on the cuts between strips.
fn lattice(count: usize, seed: u64) -> Vec<[f64; 4]> {
    let g = &mut Gen::from_size_and_seed(1, seed);
    let side = 2 * count.isqrt();
    let segment = |_| {
        let [x, y] = [(); 2].map(|()| below(g, side) as f64);
        [x, y, x + below(g, 7) as f64 - 3.0, y + below(g, 7) as f64 - 3.0]
    };
    (0..count).map(segment).collect()
}

/// Parallel diagonals whose boxes all overlap, from height `floor` up.
fn hatch(count: usize, floor: f64) -> impl Iterator<Item = [f64; 4]> {
    (0..count).map(move |i| i as f64 / 2048.0).map(move |x| [x, floor, x + 10.0, floor + 2.0])
}

fn star(count: usize) -> Vec<[f64; 4]> {
    (0..count).map(|i| [-1.0, -(i as f64), 1.0, i as f64]).collect()
}

#[test]
fn strips_threads_and_vector_widths_change_nothing() {
    let segments = lattice(20_000, 1);
    let search = || Search::new(&segments).unwrap();
    let expected = search().engine(Engine::Sweep).pairs().unwrap();
    assert!(Kind::ALL.iter().all(|&kind| expected.iter().filter(|p| p.kind == kind).count() > 50));
    for (threads, bits) in [(1, 128), (1, 256), (1, 512), (2, 512), (7, 512)] {
        let scan = search().engine(Engine::Boxes).threads(threads).max_vector_bits(bits);
        assert!(scan.pairs().unwrap() == expected);
        assert_eq!(scan.count().unwrap().total(), expected.len() as u64);
    }

    let (first, other) = segments.split_at(7_000);
    let across = expected.iter().filter(|pair| pair.a < 7_000 && pair.b >= 7_000);
    let found = Search::new(first).unwrap().against(other).unwrap().threads(3).pairs().unwrap();
    assert!(
        found.iter().map(|p| (p.a, p.b + 7_000, p.kind)).eq(across.map(|p| (p.a, p.b, p.kind)))
    );
}

#[test]
fn the_handover_neither_drops_nor_repeats_a_pair() {
    // The hatch is too small a part to be sent to the sweep at a glance, but wastes more than the
    // widest vectors and the luckiest sample could excuse.
    for (threads, floor) in [(1, -1.0), (1, 100.0), (3, 100.0), (2, 200.0)] {
        let segments: Vec<_> = lattice(60_000, 2).into_iter().chain(hatch(12_000, floor)).collect();
        let fractions = Mutex::new(Vec::new());
        let auto = Search::new(&segments).unwrap().threads(threads).on_progress(|progress| {
            fractions.lock().unwrap().push(progress.fraction);
            ControlFlow::Continue(())
        });
        let found = auto.pairs().unwrap();
        let starts = fractions.lock().unwrap().iter().filter(|&&share| share == 0.0).count();
        assert!(starts >= 2, "both engines ran");
        assert!(found == Search::new(&segments).unwrap().engine(Engine::Boxes).pairs().unwrap());
    }
}

#[test]
fn bands_of_a_hatch_neither_drop_nor_repeat_a_pair() {
    // Doubled lines, lines across all bands that also meet each other, and dots and ends on the lines.
    let lines: Vec<_> = hatch(36_000, 0.0).collect();
    let across = [[0.0, 0.5, 30.0, 1.5], [0.0, 1.5, 30.0, 0.5], [0.0, 1.0, 30.0, 1.0]];
    let dots = lines.iter().step_by(5).map(|&[x, y, ..]| [x, y, x, y]);
    let doubled = lines.iter().step_by(6).copied();
    let segments: Vec<_> = lines.iter().copied().chain(across).chain(dots).chain(doubled).collect();
    let search = || Search::new(&segments).unwrap();
    let expected = search().engine(Engine::Sweep).pairs().unwrap();
    for threads in [1, 2, 7] {
        let fractions = Mutex::new(Vec::new());
        let auto = search().threads(threads).on_progress(|progress| {
            fractions.lock().unwrap().push(progress.fraction);
            ControlFlow::Continue(())
        });
        assert!(auto.pairs().unwrap() == expected);
        let has_started = |band: u32, bands: u32| {
            fractions.lock().unwrap().contains(&(f64::from(band) / f64::from(bands)))
        };
        let is_count = |bands| (0..bands).all(|band| has_started(band, bands));
        assert!((5..13).any(is_count), "there were bands");
    }
}

#[test]
fn the_scan_keeps_a_set_whose_crossings_would_cost_the_sweep_more() {
    // All boxes overlap, and about one pair in ten crosses.
    let g = &mut Gen::from_size_and_seed(1, 6);
    let slant = |[from, lean]: [f64; 2]| [from, 0.0, from + 1.0 + lean / 3.0, 1.0];
    let segments: Vec<_> = (0..2_000).map(|_| slant([unit(g), unit(g)])).collect();
    for bits in [128, 256, 512] {
        let starts = AtomicUsize::new(0);
        let auto = Search::new(&segments).unwrap().max_vector_bits(bits).on_progress(|progress| {
            starts.fetch_add(usize::from(progress.fraction == 0.0), Relaxed);
            ControlFlow::Continue(())
        });
        assert!(auto.count().unwrap().total() > 150_000);
        assert_eq!(starts.load(Relaxed), 1, "one engine ran");
    }
}

#[test]
fn tiles_add_up_to_the_whole() {
    let segments = lattice(5_000, 3);
    let search = || Search::new(&segments).unwrap();
    let sides = [-10.0, 30.0, 30.5, 77.0, 200.0];
    let (mut pairs, mut points) = (Vec::new(), 0);
    for (xs, ys) in sides.windows(2).flat_map(|xs| sides.windows(2).map(move |ys| (xs, ys))) {
        let [min, max] = [0, 1].map(|end| Point::new(xs[end], ys[end]).unwrap());
        let tile = search().window(Window::new(min, max).unwrap());
        pairs.extend(tile.pairs().unwrap());
        points += tile.count_points().unwrap();
    }
    pairs.sort();
    assert!(pairs == search().pairs().unwrap());
    assert_eq!(points, search().count_points().unwrap());
}

#[test]
fn thousands_of_segments_through_a_point_are_one_point() {
    let segments = star(3_000);
    for engine in ENGINES {
        let counts = Search::new(&segments).unwrap().engine(engine).count().unwrap();
        assert_eq!(counts.of(Kind::Cross), 3_000 * 2_999 / 2);
    }
    // With a filter, the scan starts, finds too many pairs to hold, and leaves them to the sweep.
    for search in [Search::new(&segments), Search::new(&segments).map(|s| s.kinds([Kind::Cross]))] {
        let points = search.unwrap().points().unwrap();
        assert_eq!((points.len(), points[0].segments.len()), (1, 3_000));
    }
}

#[test]
fn a_stream_stops_when_its_visitor_breaks() {
    let segments = lattice(10_000, 4);
    for (engine, threads) in ENGINES.into_iter().flat_map(|engine| [(engine, 1), (engine, 4)]) {
        let search = Search::new(&segments).unwrap().engine(engine).threads(threads);
        let mut seen = 0;
        let mut fifth = || {
            seen += 1;
            if seen % 5 == 0 { ControlFlow::Break(seen) } else { ControlFlow::Continue(()) }
        };
        assert_eq!(search.for_each_pair(|_| fifth()), Ok(ControlFlow::Break(5)));
        assert_eq!(search.for_each_meeting(|_, _| fifth()), Ok(ControlFlow::Break(10)));
        assert_eq!(search.for_each_point(|_| fifth()), Ok(ControlFlow::Break(15)));
    }
}

#[test]
fn a_search_can_be_cancelled_midway() {
    let g = &mut Gen::from_size_and_seed(1, 5);
    let tangle: Vec<[f64; 4]> = (0..6_000).map(|_| [(); 4].map(|()| unit(g))).collect();
    for (segments, engine) in
        [&tangle, &star(6_000)].into_iter().flat_map(|s| ENGINES.map(|e| (s, e)))
    {
        let calls = AtomicUsize::new(0);
        let search = Search::new(segments).unwrap().engine(engine).on_progress(|_| {
            let third = calls.fetch_add(1, Relaxed) % 3 == 2;
            if third { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(search.count(), Err(Error::Cancelled));
        assert!(calls.load(Relaxed) < 10);
        assert_eq!(search.kinds([Kind::Touch]).count_points(), Err(Error::Cancelled));
    }
}
