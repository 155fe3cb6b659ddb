#pragma once

#include "client/link/view.hpp"

namespace skerry::view::guide {

struct ScoreRow {
    std::string name;
    std::optional<Seat> seat; ///< A player who has left has none.
    world::Score score;
};

/// A list of players, with whoever banked most at the top.
struct ScoreTable {
    std::string title;
    std::vector<ScoreRow> rows;
    bool detailed = true; ///< An older server tells of nothing but hauls.
    bool live = false;    ///< It is of the docked land, so it also says who is down, ready or away.
};

ScoreTable current_scores(const link::View& view);
/// Returns how the last docking went, if there was one.
std::optional<ScoreTable> last_scores(const link::View& view);
/// Splits a table into tables of at most that many rows. There is always at least one.
std::vector<ScoreTable> pages_of(const ScoreTable& table, std::size_t rows);

} // namespace skerry::view::guide
