#pragma once

#include "server/sim/campaign/records.hpp"
#include "server/sim/simulation.hpp"
#include "shared/core/errors.hpp"

#include <optional>

namespace skerry::sim {

/// A player's character, flattened into numbers so that a capture can store it.
using Character = std::vector<std::int64_t>;

/// Enough to rebuild a world as it was when its land docked: its setup, and the little that outlasts a
/// docking.
struct Start {
    Setup setup;
    Ticks tick;
    std::uint32_t epoch = 0;
    ActorId first_actor{};
    std::uint32_t next_attack = 0;
    std::uint32_t next_drop = 0;
    std::optional<std::vector<std::int32_t>> last_shares; ///< By seat.
    std::vector<Character> characters;                    ///< By seat, kept ones too.
    std::vector<campaign::Member> members;                ///< One for each character.
    std::optional<campaign::Proposal> proposal;
    std::optional<campaign::Outcome> last_docking;
};

/// The world must be new, or its last step must have docked a land.
Start start_of(const World& world);

const std::shared_ptr<const content::Content>& content_of(const World& world);

/// The world that gave `start`. An error if no world with this content could have.
Result<WorldPtr> restore_world(std::shared_ptr<const content::Content> content, const Start& start);

} // namespace skerry::sim
