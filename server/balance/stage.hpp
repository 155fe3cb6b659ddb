#pragma once

#include "server/scenario/scenario.hpp"
#include "shared/core/errors.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::balance {

constexpr std::size_t max_pack = 256;

enum class Aim : std::uint8_t {
    clear, ///< To kill everything, and on a land that departs, to harvest and bank it all too.
    boss,  ///< To kill everything, on a land that would otherwise be a docking.
    dash,  ///< To bring home the haul of one deep node without a fight.
};

/// What is fought, and where. Only the seed changes from one fight to the next.
struct Stage {
    /// The party starts together on this circle, at a bearing that each fight draws.
    struct Ring {
        Vec2 centre;
        Length radius = 0;
    };

    std::string name;
    std::shared_ptr<const content::Content> content;
    sim::Setup setup;
    std::optional<Ring> ring;
    /// With no ring, the seats take these places in turn. A seat that has no place starts at home.
    std::vector<std::optional<Vec2>> starts;
    Aim aim{};

    /// Whether a fight is a whole docking, with harvesting and banking.
    bool is_docking() const { return aim == Aim::clear && content->find_land(setup.land)->departs; }
};

/// Enemies on open floor. `pack` is an id, or several joined by "+", and "ID:3" is three of one. If the first
/// has no count, it leads the rest.
Result<Stage> pack_stage(const content::Content& content, std::string_view pack);

/// One wave from that land's pool, in a bare room.
Result<Stage> wave_stage(const content::Content& content, std::string_view land);

/// One whole docking of that land.
Result<Stage> land_stage(std::shared_ptr<const content::Content> content, std::string_view land);

/// A scenario's ground and enemies. Of its players only their places are kept.
Stage scenario_stage(const scenario::Scenario& scenario, std::string name);

} // namespace skerry::balance
