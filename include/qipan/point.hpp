// SPDX-License-Identifier: MIT OR Apache-2.0
// Coordinates, for both games.

#ifndef QIPAN_POINT_HPP
#define QIPAN_POINT_HPP

#include "../qipan.h"

#include <cstdint>

namespace qipan {

/// A tactics cell, or a point of the xiangqi board.
struct Point : TacticsPoint {
    constexpr Point() noexcept : TacticsPoint{} {}
    constexpr Point(std::int32_t column, std::int32_t row) noexcept : TacticsPoint{column, row} {}

    friend constexpr bool operator==(Point a, Point b) noexcept { return a.x == b.x && a.y == b.y; }
    friend constexpr bool operator!=(Point a, Point b) noexcept { return !(a == b); }
};

} // namespace qipan

#endif
