#pragma once

#include "client/link/view.hpp"

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace skerry::bot {

/// Counts what a bot has seen and done, for the report that it prints at the end.
class PlayStats {
public:
    /// Call this after every update of the view.
    void note(const link::View& view);

    std::int64_t enemies_seen = 0;
    std::int64_t telegraphs_seen = 0;
    std::int64_t hits_dealt = 0;
    std::int64_t hits_taken = 0;
    std::int64_t damage_taken = 0;
    std::int64_t dodged = 0; ///< Attacks that the bot dodged.
    std::int64_t kills = 0;
    std::int64_t downs = 0;
    std::int64_t revives = 0; ///< Friends that the bot revived.
    std::int64_t banked = 0;
    std::int64_t dockings = 0; ///< Dockings that ended while the bot was playing.

private:
    void note_enemies(const link::View& view);
    void note_telegraphs(const link::View& view);
    void note_own(const world::Event& event, ActorId me);

    std::optional<std::uint32_t> epoch_;
    std::optional<std::uint32_t> cycle_;
    std::vector<ActorId> enemy_in_slot_;
    std::unordered_map<std::uint32_t, Ticks> telegraphs_; ///< When each that was seen ends, by its id.
    Ticks pruned_at_;
};

} // namespace skerry::bot
