#pragma once

#include "server/balance/trial.hpp"
#include "shared/brain/brain.hpp"

#include <span>

namespace skerry::balance {

/// Computer players in a simulated world. They are shown what a client is sent, and nothing else.
class Party {
public:
    /// A world's catalogue is costly to make, so its first one may be given.
    explicit Party(std::shared_ptr<const world::Catalogue> catalogue = {})
        : catalogue_(std::move(catalogue)) {}

    /// Seats a player, who joins on the next tick.
    void join(const brain::Skill& skill, std::optional<Vec2> at = {}, std::vector<std::string> loadout = {});
    /// Shows them the tick that has just run, and has them decide on the next.
    void react(const sim::World& world, std::span<const world::Event> events);

    const sim::TickInput& input() const { return input_; }
    const replica::WorldView& view() const { return view_; }

private:
    void look(const sim::World& world, std::span<const world::Event> events);

    std::shared_ptr<const world::Catalogue> catalogue_;
    std::vector<brain::Brain> brains_; ///< By seat.
    sim::TickInput input_;
    replica::State state_;
    replica::WorldView view_;
};

/// The skill that the conditions describe, for a player who is alert from the start.
brain::Skill skill_of(const Conditions& conditions, std::optional<world::TechniqueId> technique,
                      std::uint64_t seed);

} // namespace skerry::balance
