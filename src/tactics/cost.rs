//! Costs are rounded once, to whole ticks, so that sums are exact and the same everywhere.

use super::{Error, Result};

pub type Ticks = u64;

/// Has the factors that make halves, thirds, tenths and hundredths exact.
pub const TICKS_PER_POINT: Ticks = 30_000;

/// Dearer than any route, yet a few can be added without wrapping. So one comparison with a budget
/// rejects both a forbidden step and an unaffordable one.
pub const IMPASSABLE: Ticks = Ticks::MAX / 8;

/// The budget of a unit whose points have no limit.
pub const UNLIMITED: Ticks = IMPASSABLE - 1;

const LEAST_IMPASSABLE_POINTS: f32 = 100_000.0;

#[inline]
pub fn check(what: &'static str, points: f32) -> Result<()> {
    if points >= 0.0 { Ok(()) } else { Err(Error::bad(what, points, "0 or more")) }
}

/// For a cost that has passed [`check`].
#[inline]
pub fn to_ticks(points: f32) -> Ticks {
    if points >= LEAST_IMPASSABLE_POINTS {
        return IMPASSABLE;
    }
    Ticks::from((f64::from(points) * TICKS_PER_POINT as f64 + 0.5) as u32)
}

#[inline]
pub fn to_budget(points: f32) -> Ticks {
    to_ticks(points).min(UNLIMITED)
}

#[inline]
pub fn to_points(ticks: Ticks) -> f32 {
    (ticks as i64 as f64 / TICKS_PER_POINT as f64) as f32
}

/// The cost of entering a cell by its corner. `factor` is `None` for √2.
pub fn diagonal(entry: Ticks, factor: Option<f32>) -> Ticks {
    match factor {
        _ if entry == IMPASSABLE => IMPASSABLE,
        None => (entry as f64 * std::f64::consts::SQRT_2 + 0.5) as Ticks,
        Some(factor) => (entry * to_ticks(factor) + TICKS_PER_POINT / 2) / TICKS_PER_POINT,
    }
}
