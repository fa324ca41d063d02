// SPDX-License-Identifier: MIT OR Apache-2.0
// A file of xiangqi games: the `xiangqi_pgn_` functions of qipan.h.

#ifndef QIPAN_XIANGQI_PGN_HPP
#define QIPAN_XIANGQI_PGN_HPP

#include "xiangqi.hpp"

namespace qipan::xiangqi {

class Pgn : public detail::Owner<XiangqiPgn, xiangqi_pgn_destroy> {
public:
    using Owner::Owner;

    /// A null `encoding` is guessed.
    static Result<Pgn> create(Bytes file, Text encoding = nullptr) {
        return make<Pgn>(xiangqi_pgn_create, file.data(), file.size(), encoding.c_str());
    }

    Result<std::uint32_t> game_count() const {
        return detail::get<std::uint32_t>(xiangqi_pgn_game_count, handle());
    }
    Result<std::vector<std::string>> tag_names(std::uint32_t game) const {
        const Result<std::string> lines = detail::text(xiangqi_pgn_tag_names, handle(), game);
        std::vector<std::string> names;
        for (std::size_t start = 0; start < lines->size(); start += names.back().size() + 1) {
            names.push_back(lines->substr(start, lines->find('\n', start) - start));
        }
        return {static_cast<QipanStatus>(lines.status()), std::move(names)};
    }
    /// "" if the game has no tag of that name.
    Result<std::string> tag(std::uint32_t game, Text name) const {
        return detail::text(xiangqi_pgn_tag, handle(), game, name.c_str());
    }
    Result<> load_game(std::uint32_t game, Board &board) const {
        return xiangqi_pgn_load_game(handle(), game, board.handle());
    }
};

} // namespace qipan::xiangqi

#endif
