// Owners, results, spans and buffers.

#include "expect.hpp"

#include <array>
#include <memory_resource>
#if __cplusplus >= 202002L
#include <span>
#endif

namespace {

using namespace qipan;
using namespace qipan::tactics;

static_assert(!std::is_copy_constructible_v<Board> && !std::is_copy_assignable_v<Board>);
static_assert(std::is_nothrow_move_constructible_v<Board>);
static_assert(std::is_nothrow_move_assignable_v<Board>);
static_assert(sizeof(Board) == sizeof(TacticsBoard));

struct NamedUnit : Unit {
    const char *name;
};
static_assert(!std::is_convertible_v<std::vector<NamedUnit> &, Span<const Unit>>);
static_assert(!std::is_constructible_v<Span<const Unit>, NamedUnit *, std::size_t>);
static_assert(!std::is_convertible_v<const std::vector<Cell> &, Buffer<Cell>>);
static_assert(!std::is_convertible_v<std::vector<Cell>, Buffer<Cell>>, "the answer would dangle");

bool is_alive(TacticsBoard handle) {
    Board borrowed(handle);
    const bool alive = borrowed.get_def().ok();
    EXPECT(borrowed.release().id == handle.id);
    return alive;
}

void owners_destroy_their_handle_once() {
    Board first = VALUE(Board::create({Square4, 2, 2}));
    const TacticsBoard kept = first.handle();
    {
        Board second = VALUE(first.clone());
        const TacticsBoard replaced = second.handle();
        second = std::move(first);
        EXPECT(!first); // NOLINT(bugprone-use-after-move)
        EXPECT(is_alive(kept) && !is_alive(replaced));

        Board &same = second;
        second = std::move(same);
        EXPECT(is_alive(kept));
    }
    EXPECT(!is_alive(kept));
}

void a_failure_gives_a_harmless_answer() {
    EXPECT(Board::create({Square4, TACTICS_MAX_SIDE + 1, 1}).status() == Status::LimitExceeded);
    EXPECT(std::string(last_error()).find("width") != std::string::npos);
    EXPECT(std::string(status_name(Status::LimitExceeded)) == "QIPAN_LIMIT_EXCEEDED");

    const Board null = *Board::create({Square4, 0, 0});
    std::vector<Cell> cells(3, Cell(7, 7));
    const List<Cell> range = null.move_range({}, cells);
    EXPECT(!null && !range && range.status() == Status::InvalidHandle && range->empty());
    EXPECT(cells.size() == 3 && cells[2].position() == Point(7, 7));
}

void containers_are_resized_to_the_answer() {
    const Board board = VALUE(Board::create({Square8, 100, 100}));
    std::vector<Point> points;
    EXPECT(VALUE(board.attack_range({0, 0}, 0, 99, points)).data() == points.data());
    EXPECT(points.size() == 10000 && points.back() == Point(99, 99));
    EXPECT(board.attack_range({0, 0}, 1, 1, points) && points.size() == 3);

    std::size_t visited = 0;
    for (const Point point : *board.attack_range({5, 5}, 1, 1, points)) visited += point.x > 3;
    EXPECT(visited == 8);
}

void a_reused_container_stops_allocating() {
    struct Counter : std::pmr::memory_resource {
        int allocations = 0;
        void *do_allocate(std::size_t size, std::size_t alignment) override {
            ++allocations;
            return std::pmr::new_delete_resource()->allocate(size, alignment);
        }
        void do_deallocate(void *block, std::size_t size, std::size_t alignment) override {
            std::pmr::new_delete_resource()->deallocate(block, size, alignment);
        }
        bool do_is_equal(const memory_resource &other) const noexcept override {
            return this == &other;
        }
    } counter;
    const Board board = VALUE(Board::create({Square4, 30, 30}));
    std::pmr::vector<Cell> cells(&counter);
    const auto ask = [&] {
        for (const float points : {9.F, 2.F, 9.F, 9.F}) {
            EXPECT(board.move_range({1, {15, 15}, 0, points}, cells));
        }
        return counter.allocations;
    };
    const int warm = ask();
    EXPECT(warm > 0 && ask() == warm);
}

void fixed_buffers_say_what_they_need() {
    const Board board = VALUE(Board::create({Square4, 9, 9}));
    Point few[3];
    std::array<Point, 9> enough;
    std::size_t needed = 0;
    EXPECT(board.step_range({4, 4}, 1, few).status() == Status::BufferTooSmall);
    EXPECT(!board.step_range({4, 4}, 1, {few, &needed}) && needed == 4);
    EXPECT(!board.step_range({4, 4}, 2, {{}, &needed}) && needed == 12);
    EXPECT(VALUE(board.step_range({4, 4}, 1, enough)).size() == 4);
    EXPECT(VALUE(board.step_range({4, 4}, 1, Span<Point>(&enough[5], 4))).data() == &enough[5]);
#if __cplusplus >= 202002L
    const Span<Point> answer = VALUE(board.step_range({4, 4}, 1, std::span(enough).first(6)));
    EXPECT(std::span<Point>(answer).size() == 4);
#endif
}

void an_arrow_can_be_dragged_in_place() {
    const Board board = VALUE(Board::create({Square4, 400, 2}));
    const Unit unit(1, {0, 0}, 0, 500);
    std::vector<Cell> arrow;
    for (const Point cursor : {Point(0, 1), Point(1, 1), Point(1, 0), Point(399, 0)}) {
        EXPECT(board.drag_arrow(unit, arrow, cursor, arrow));
    }
    EXPECT(arrow.size() == 402 && arrow[2].position() == Point(1, 1));

    Cell fixed[4] = {{0, 0}, {0, 1}, {1, 1}};
    EXPECT(board.drag_arrow(unit, {fixed, 3}, {9, 1}, fixed).status() == Status::BufferTooSmall);
    EXPECT(VALUE(board.drag_arrow(unit, {fixed, 3}, {1, 0}, fixed)).back().cost == 3);
}

} // namespace

void test_memory() {
    owners_destroy_their_handle_once();
    a_failure_gives_a_harmless_answer();
    containers_are_resized_to_the_answer();
    a_reused_container_stops_allocating();
    fixed_buffers_say_what_they_need();
    an_arrow_can_be_dragged_in_place();
}
