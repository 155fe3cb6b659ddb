#pragma once

#include "server/document/form.hpp"
#include "server/sim/report.hpp"

#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace skerry::scenario {

/// What an expectation looks at: one enemy and one player on one tick, with one of that tick's events.
struct Moment {
    const sim::Report* world = nullptr;
    const sim::EnemyReport* enemy = nullptr; ///< Null once it is removed.
    const sim::PlayerReport* player = nullptr;
    const world::Event* event = nullptr;
    Vec2 step;      ///< How the enemy moved on this tick,
    Vec2 last_step; ///< and on the one before.
    Vec2 shot_step; ///< How its oldest projectile moved on this tick.
};

using Words = std::vector<std::string_view>;
/// The value of a fact. It is empty where the fact does not apply, such as the heading of an enemy that
/// stands still.
using Reading = std::variant<std::monostate, bool, double, Words>;

/// What a fact needs of a moment in order to apply.
enum class Needs : std::uint8_t { nothing, enemy, motion, player, both, event };

/// A quantity that an expectation can test, such as an enemy's phase or its distance from the player.
struct Fact {
    std::string_view name;
    document::Form (*form)(); ///< Of one value that it can take.
    Needs needs;
    std::string_view meaning;
    Reading (*measure)(const Moment&);

    Reading read(const Moment& moment) const;
};

std::span<const Fact> facts();

/// The names of the statuses in a set.
Words names_of(world::StatusSet statuses);

/// The element or the status that an event carries, if it carries one.
std::optional<world::Element> element_of(const world::Event& event);
std::optional<world::Status> status_of(const world::Event& event);
/// Why a blow was deflected, or why an enemy gave up.
std::optional<world::Reason> reason_of(const world::Event& event);

} // namespace skerry::scenario
