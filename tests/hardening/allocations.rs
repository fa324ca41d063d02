//! What tactics boards and their queries allocate.

use allocation_counter::measure;
use qipan::ffi::*;

use crate::calls;
use crate::scene::{Map, QUERIES, soldier};
use crate::snapshot::ok;

#[test]
fn every_tactics_query_is_listed() {
    let mut names = calls::exports().map(|export| export.name);
    let is_query = |name: &str| {
        name.starts_with("tactics_")
            && !name.contains("_board_")
            && name != "tactics_attack_distances"
    };
    assert_eq!(names.find(|&name| is_query(name) && QUERIES.iter().all(|q| q.0 != name)), None);
}

#[test]
fn a_warm_query_allocates_nothing() {
    let plain = soldier(1, (4, 4), 0, 6.0);
    let units = [
        plain,
        TacticsUnit { points: f32::INFINITY, ..plain },
        TacticsUnit {
            width: 2,
            height: 2,
            zoc_cost: 1.0,
            flags: TACTICS_UNIT_NEEDS_SIGHT,
            ..plain
        },
    ];
    let enemy = TacticsUnit { flags: TACTICS_UNIT_EXERTS_ZOC, ..soldier(2, (8, 8), 1, 5.0) };
    for (topology, is_furnished) in
        (0..7).flat_map(|topology| [(topology, false), (topology, true)])
    {
        let map = Map::new(topology, 40, 40);
        ok(map.set_units(&[plain, enemy]));
        if is_furnished {
            map.furnish();
        }
        let units = &units[..if topology <= TACTICS_SQUARE_8 { 3 } else { 2 }];
        let applies = |name| name != "tactics_step_range" || topology == TACTICS_SQUARE_4;
        let queries = || QUERIES.iter().filter(|&&(name, _)| applies(name));
        let ask =
            |query: &crate::scene::Query| units.iter().for_each(|unit| ok(query(map.0, unit)));
        let cold = measure(|| queries().for_each(|(_, query)| ask(query)));
        assert!(cold.count_total > 0);
        for (name, query) in queries() {
            assert_eq!(measure(|| ask(query)).count_total, 0, "{name} on topology {topology}");
        }
    }
}

#[test]
fn a_board_with_heights_walls_and_links_takes_at_most_eight_bytes_a_cell() {
    for side in [256, 1000, TACTICS_MAX_SIDE] {
        let mut map = None;
        let mut build = || {
            map = None;
            measure(|| map.insert(Map::new(TACTICS_HEX_ODD_R, side, side)).furnish()).bytes_current
        };
        // The handle table, which all boards share, may grow during one of them.
        let (bytes, cells) = (build().min(build()), i64::from(side * side));
        assert!((cells..=8 * cells).contains(&bytes), "{bytes} bytes for {cells} cells");
    }
}
