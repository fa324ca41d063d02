// Every method of the xiangqi board, the PGN file and the opponent.

#include "expect.hpp"

#include <thread>

namespace {

using namespace qipan;
using namespace qipan::xiangqi;
using namespace std::chrono_literals;

constexpr Move central_cannon({7, 2}, {4, 2});
constexpr Move mate({0, 0}, {0, 9});
constexpr const char *mate_in_one = "4k4/1R7/9/9/9/9/9/9/9/R2K5 w - - 0 1";

void moves_and_history() {
    Board board = VALUE(Board::create());
    std::vector<Move> moves;
    EXPECT(VALUE(board.legal_moves(moves)).size() == 44 && VALUE(board.perft(2)) == 1920);
    EXPECT(holds(VALUE(board.moves_from({0, 3}, moves)), {{{0, 3}, {0, 4}}}));
    EXPECT(board.can_move(central_cannon) && !board.can_move({{1, 0}, {3, 1}}));
    const Refusal refusal = VALUE(board.refusal({{1, 0}, {3, 1}}));
    EXPECT(refusal.reason == Refusal::HorseLeg && refusal.obstacle() == Point(2, 0));

    EXPECT(VALUE(board.parse_move("C2.5")) == central_cannon);
    EXPECT(VALUE(board.format_move(central_cannon, Notation::Simplified)) == "炮二平五");
    EXPECT(board.format_move(mate, Notation::Iccs)->empty());
    EXPECT(board.move(central_cannon) &&
           board.move(central_cannon).status() == Status::IllegalMove);
    EXPECT(holds(VALUE(board.history(moves)), {central_cannon}));
    EXPECT(VALUE(board.played_move(0)).moved.kind == Piece::Cannon);
    EXPECT(VALUE(board.format_played_move(0, Notation::Wxf)) == "C2=5");

    const Board copy = VALUE(board.clone());
    EXPECT(board.undo() && VALUE(board.get_state()).side_to_move == Red);
    EXPECT(board.redo() && VALUE(board.get_fen()) == VALUE(copy.get_fen()));
    EXPECT(board.seek(0) && VALUE(board.get_state()).redo_plies == 1);
}

void the_referee() {
    Board board = VALUE(Board::create());
    std::vector<Piece> pieces;
    EXPECT(board.set_fen(std::string(mate_in_one)) && VALUE(board.get_fen()) == mate_in_one);
    EXPECT(VALUE(board.result()).outcome == Verdict::Ongoing);
    EXPECT(VALUE(board.result_after(mate)).outcome == Verdict::RedWins && board.move(mate));
    EXPECT(VALUE(board.result()).reason == Verdict::Checkmate);
    EXPECT(VALUE(board.checkers(pieces)).size() == 1 && pieces[0].position() == mate.to());
}

void the_editor() {
    Board board = VALUE(Board::create(BoardDef::Free));
    std::vector<Piece> pieces;
    EXPECT(VALUE(board.get_def()).rules == BoardDef::Free);
    EXPECT(board.remove_piece({1, 9}) && VALUE(board.pieces(pieces)).size() == 31);
    EXPECT(VALUE(board.piece_at({1, 9})).kind == Piece::Empty);
    EXPECT(board.place_piece({2, 5}, Black, Piece::Horse));
    const Piece horse = VALUE(board.piece_at({2, 5}));
    EXPECT(horse.kind == Piece::Horse && horse.color == Black);
    EXPECT(board.set_side_to_move(Black) && board.set_def({}) && !board.can_move(central_cannon));
}

void records() {
    Board board = VALUE(Board::create());
    EXPECT(board.move(central_cannon));
    const std::string event(500, 'x');
    const std::string game = VALUE(board.save_pgn(Notation::Traditional, {{"Event", event}}));
    const std::string file = VALUE(Board::create()->save_pgn(Notation::Iccs)) + game;

    const Pgn pgn =
        VALUE(Pgn::create(std::vector<std::uint8_t>(file.begin(), file.end()), "utf-8"));
    const std::vector<std::string> names = VALUE(pgn.tag_names(1));
    EXPECT(VALUE(pgn.game_count()) == 2 && VALUE(pgn.tag(1, "Event")) == event);
    EXPECT(std::count(names.begin(), names.end(), "Event") == 1 && !names.back().empty());
    EXPECT(VALUE(pgn.tag(0, "Event")).empty() && pgn.tag_names(2)->empty());
    EXPECT(pgn.load_game(0, board) && VALUE(board.get_state()).plies == 0);
    EXPECT(board.load_pgn(file, "utf-8", 1) && VALUE(board.get_state()).plies == 1);
    EXPECT(board.load_pgn("1. h2e2 h9g7 *") && VALUE(board.get_state()).plies == 2);
}

void the_opponent() {
    Board board = VALUE(Board::create());
    SearchDef def(XIANGQI_MAX_LEVEL, 5);
    def.nodes = 3000;
    Search sliced = VALUE(Search::start(board, def));
    EXPECT(VALUE(sliced.advance(100)).running() && VALUE(sliced.advance(100, 1h)).nodes < 3000);
    EXPECT(sliced.advance(-1ms).status() == Status::InvalidArgument);
    while (sliced.advance(2ms)->running()) continue;
    std::vector<Move> line;
    EXPECT(VALUE(sliced.get_info()).state == SearchInfo::Finished);
    EXPECT(VALUE(sliced.get_line(line)).front() == VALUE(best_move(board, def)).best_move);

    def.nodes = XIANGQI_MAX_SEARCH_NODES;
    Search endless = VALUE(Search::start(board, def));
    std::thread worker([&] { EXPECT(VALUE(endless.advance(24h)).state == SearchInfo::Cancelled); });
    EXPECT(endless.cancel());
    worker.join();

    EXPECT(board.set_fen(mate_in_one) && VALUE(best_move(board)).mate == 1 && board.move(mate));
    Result<Search> refused = Search::start(board);
    EXPECT(refused.status() == Status::InvalidArgument && !refused->advance(1)->running());
}

} // namespace

void test_xiangqi() {
    moves_and_history();
    the_referee();
    the_editor();
    records();
    the_opponent();
}
