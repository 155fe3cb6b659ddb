#pragma once

#include "shared/core/errors.hpp"
#include "shared/replica/board/part.hpp"
#include "shared/world/catalogue.hpp"

namespace skerry::replica {

/// Gives the messages that carry a whole board. Send them reliably and in order, after its epoch's catalogue.
std::vector<Bytes> board_messages(const world::Board& board);
/// Gives the messages that turn one board into another, which are none if the two are equal.
std::vector<Bytes> board_messages(const world::Board& before, const world::Board& board);

/// Follows the changes to the board of one catalogue's epoch.
class BoardAssembler {
public:
    /// Says whether `part` completed a change. A part of another epoch is ignored, and a change that names
    /// what the catalogue lacks is refused whole.
    Result<bool> add(const BoardPart& part, const world::Catalogue& catalogue);

    /// Gives nothing until a whole board has come.
    const std::optional<world::Board>& board() const { return board_; }
    /// Says whether a change has begun and not ended.
    bool is_midway() const { return draft_.has_value(); }

private:
    std::optional<world::Board> board_;
    std::optional<world::Board> draft_;
    std::size_t parts_ = 0; ///< Of the change that `draft_` holds.
};

} // namespace skerry::replica
