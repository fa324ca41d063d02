//! All that the getters can tell of a board, as text to compare.

use std::fmt::Write;

use qipan::ffi::*;

#[track_caller]
pub fn ok(status: QipanStatus) {
    let message = || unsafe { std::ffi::CStr::from_ptr(qipan_last_error()) };
    assert_eq!(status, QIPAN_OK, "{:?}", message());
}

/// A zeroed struct with its `size` set.
pub fn sized<T: Default>() -> T {
    let mut value = T::default();
    unsafe { (&raw mut value).cast::<u32>().write(size_of::<T>() as u32) };
    value
}

/// The answer of a call that takes `(out, capacity, count)`, read into just enough memory.
#[track_caller]
pub fn list<T: Default + Clone>(call: impl Fn(*mut T, usize, &mut usize) -> QipanStatus) -> Vec<T> {
    let mut count = 0;
    call(std::ptr::null_mut(), 0, &mut count);
    let mut items = vec![T::default(); count];
    ok(call(items.as_mut_ptr(), count, &mut count));
    items
}

pub fn tactics(board: TacticsBoard) -> String {
    let mut def: TacticsBoardDef = sized();
    unsafe {
        ok(tactics_board_get_def(board, &mut def));
        let TacticsBoardDef { x, y, width, height, .. } = def;
        let lists = (
            list(|o, n, c| tactics_board_get_terrain(board, x, y, width, height, o, n, c)),
            list(|o, n, c| tactics_board_get_heights(board, x, y, width, height, o, n, c)),
            list(|o, n, c| tactics_board_get_opacity(board, o, n, c)),
            list(|o, n, c| tactics_board_get_links(board, o, size_of::<TacticsLink>(), n, c)),
            list(|o, n, c| tactics_board_get_units(board, o, size_of::<TacticsUnit>(), n, c)),
        );
        let mut text = format!("{def:?} {lists:?}");
        for number in [0, 1, 2, 3, 63, 64, 255] {
            let (mut costs, mut rules, mut allies) = ([0.0; 256], [0; 256], 0);
            let (mut cost_count, mut rule_count) = (0, 0);
            tactics_board_get_costs(board, number, costs.as_mut_ptr(), 256, &mut cost_count);
            tactics_board_get_terrain_rules(
                board,
                number,
                rules.as_mut_ptr(),
                256,
                &mut rule_count,
            );
            tactics_board_get_allies(board, number, &mut allies);
            write!(text, "{:?} {:?} {allies}", &costs[..cost_count], &rules[..rule_count]).unwrap();
        }
        for (x, y) in
            (y..y + height as i32).flat_map(|y| (x..x + width as i32).map(move |x| (x, y)))
        {
            let (mut holder, mut edges) = (0, 0);
            ok(tactics_board_get_unit_at(board, x, y, &mut holder));
            for (to_x, to_y) in [(x + 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)] {
                let mut flags = 0;
                tactics_board_get_edge(board, x, y, to_x, to_y, &mut flags);
                edges = 8 * edges + flags;
            }
            write!(text, " {holder}:{edges}").unwrap();
        }
        text
    }
}

pub fn xiangqi(board: XiangqiBoard) -> String {
    let (mut def, mut state): (XiangqiBoardDef, XiangqiState) = (sized(), sized());
    unsafe {
        ok(xiangqi_board_get_def(board, &mut def));
        ok(xiangqi_board_get_state(board, &mut state));
        let pieces = list(|o, n, c| xiangqi_pieces(board, o, n, c));
        let history = list(|o, n, c| xiangqi_history(board, o, n, c));
        format!("{def:?} {state:?} {pieces:?} {history:?}")
    }
}
