#pragma once

#include "shared/core/ids.hpp"

#include <cstdint>

// The enumerations that both ends use. Their values cross the wire: add only at the end.

namespace skerry::world {

enum class State : std::uint8_t { idle, chasing, attacking, loafing, hurt, dead };
constexpr auto names_of(State /*tag*/) {
    return core::names("idle", "chasing", "attacking", "loafing", "hurt", "dead");
}

/// A finer division of an enemy's State.
enum class Phase : std::uint8_t {
    guard,
    patrol,
    wander,
    look_busy,
    disguised,
    asleep,
    returning,
    display,
    approach,
    run,
    telegraph,
    active,
    recovery,
    loaf,
    hurt,
    dead
};
constexpr auto names_of(Phase /*tag*/) {
    return core::names("guard", "patrol", "wander", "look_busy", "disguised", "asleep", "returning",
                       "display", "approach", "run", "telegraph", "active", "recovery", "loaf", "hurt",
                       "dead");
}

constexpr State state_of(Phase phase) {
    switch (phase) {
    case Phase::display:
    case Phase::approach:
    case Phase::run: return State::chasing;
    case Phase::telegraph:
    case Phase::active:
    case Phase::recovery: return State::attacking;
    case Phase::loaf: return State::loafing;
    case Phase::hurt: return State::hurt;
    case Phase::dead: return State::dead;
    default: return State::idle;
    }
}

enum class Element : std::uint8_t { none, fire, ice, lightning, dark, light };
constexpr auto names_of(Element /*tag*/) {
    return core::names("none", "fire", "ice", "lightning", "dark", "light");
}

/// `venom` is an attack's own damage over time.
enum class Status : std::uint8_t { burn, freeze, slow, stun, paralysis, poison, devil, sleep, charm, venom };
constexpr auto names_of(Status /*tag*/) {
    return core::names("burn", "freeze", "slow", "stun", "paralysis", "poison", "devil", "sleep", "charm",
                       "venom");
}

/// One bit for each status, by its value.
struct StatusSet {
    std::uint16_t bits = 0;

    constexpr bool has(Status status) const { return (bits >> index_of(status) & 1) != 0; }
    constexpr void add(Status status) { bits |= static_cast<std::uint16_t>(1U << index_of(status)); }
    constexpr void remove(Status status) { bits &= static_cast<std::uint16_t>(~(1U << index_of(status))); }
    constexpr bool empty() const { return bits == 0; }
    constexpr bool operator==(const StatusSet&) const = default;
};

/// Why a blow was deflected, or why an enemy gave up a fight.
enum class Reason : std::uint8_t { none, home, beyond_leash, unreachable, helpless, target_lost, backed_off };
constexpr auto names_of(Reason /*tag*/) {
    return core::names("none", "home", "beyond_leash", "unreachable", "helpless", "target_lost",
                       "backed_off");
}

enum class Tier : std::uint8_t { common, uncommon, rare, boss };
constexpr auto names_of(Tier /*tag*/) {
    return core::names("common", "uncommon", "rare", "boss");
}

enum class Band : std::uint8_t { shore, mid, deep };
constexpr auto names_of(Band /*tag*/) {
    return core::names("shore", "mid", "deep");
}

enum class Difficulty : std::uint8_t { normal, hard, super_hard };
constexpr auto names_of(Difficulty /*tag*/) {
    return core::names("normal", "hard", "super-hard");
}

enum class Stance : std::uint8_t { standing, dodging, knocked_down, down };
constexpr auto names_of(Stance /*tag*/) {
    return core::names("standing", "dodging", "knocked_down", "down");
}

enum class PropKind : std::uint8_t { node, box };
constexpr auto names_of(PropKind /*tag*/) {
    return core::names("node", "box");
}

enum class DropKind : std::uint8_t { haul, health };
constexpr auto names_of(DropKind /*tag*/) {
    return core::names("haul", "health");
}

/// An index into a model's clips.
enum class ClipId : std::uint8_t { none = 255 };

/// An index into the catalogue's techniques.
enum class TechniqueId : std::uint8_t { first = 0, none = 255 };

/// An index into the catalogue's archetypes, and into the content's enemies.
enum class Archetype : std::uint16_t {};

} // namespace skerry::world
