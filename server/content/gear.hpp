#pragma once

#include "server/enemy/defs/attack.hpp"
#include "shared/world/board.hpp"
#include "shared/world/shape.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the bank buys, and the buildings that sell it.

namespace skerry::content {

using world::PurchaseId;

constexpr std::size_t max_purchases = 256;

/// One bit for each purchase.
struct PurchaseSet {
    std::array<std::uint64_t, max_purchases / 64> words{};

    bool has(PurchaseId id) const { return id < max_purchases && (words[id / 64] >> id % 64 & 1U) != 0; }
    void add(PurchaseId id) { words.at(id / 64) |= std::uint64_t{1} << id % 64; }
    void remove(PurchaseId id) { words.at(id / 64) &= ~(std::uint64_t{1} << id % 64); }
    /// In ascending order.
    std::vector<PurchaseId> list() const;

    bool operator==(const PurchaseSet&) const = default;
};
SKERRY_FIELDS(PurchaseSet, words)

/// Something that a player does or suffers.
enum class Occasion : std::uint8_t { strike, hit, kill, dodge, evade, hurt, downed, revive, harvest, cast };
constexpr auto names_of(Occasion /*tag*/) {
    return core::names("strike", "hit", "kill", "dodge", "evade", "hurt", "downed", "revive", "harvest",
                       "cast");
}

enum class PowerKind : std::uint8_t { arc, line, shot, lob, chain };
constexpr auto names_of(PowerKind /*tag*/) {
    return core::names("arc", "line", "shot", "lob", "chain");
}

/// What a purchase makes happen on some occasion.
struct Power {
    Occasion on{};
    std::int32_t every = 1; ///< It answers only one in this many occasions,
    Ticks cooldown;         ///< and none for this long after that.

    PowerKind kind = PowerKind::arc;
    Length reach = 2000;
    Angle half_angle = core::half_turn;     ///< Of an arc.
    Length radius = 300;                    ///< Half the width of a line or a shot.
    Speed speed{12000};                     ///< Of a shot.
    bool pierces = false;                   ///< Of a shot.
    std::int32_t count = 1;                 ///< Of shots, or of a chain's jumps.
    Angle spread = Angle::from_degrees(12); ///< From one shot to the next.

    Length ahead = 0;
    bool follows = false; ///< It happens wherever its owner is by then, and not where the occasion was.
    Ticks delay;
    std::int32_t pulses = 1;
    Ticks interval = Ticks::from_seconds(0.5);

    std::int32_t damage = 0;
    world::Element element{};
    std::int32_t level = 0;
    std::optional<world::Status> inflicts;
    Length shove = 0; ///< Below 0, it pulls.
    std::int32_t heal = 0;
    Ticks recharge; ///< Taken off the cooldown of each of its owner's techniques.

    world::Colour colour;
    /// Its entry among the catalogue's techniques, after those of the files. None if there was no room.
    world::TechniqueId look = world::TechniqueId::none;

    bool touches_enemies() const { return damage > 0 || inflicts || shove != 0; }
    /// Whether its shape appears round its owner at once, as a client draws a cast.
    bool instant() const { return kind <= PowerKind::line && ahead == 0 && delay == Ticks{}; }
    /// What it covers from that place, if no wall is in the way. A chain's is its first jump.
    world::Shape shape(Vec2 at, Angle facing) const;
};

/// Each figure that is absent stays as player.json has it.
struct Weapon {
    std::optional<Length> reach;
    std::optional<Angle> half_angle;
    std::optional<std::int32_t> damage;
    std::optional<Ticks> interval;
    Length width = 0;
    Length shove = 0;
    std::optional<std::uint16_t> model;
};

struct Dodge {
    std::optional<Speed> speed;
    std::optional<Ticks> time;
    std::optional<Ticks> invulnerable;
    std::optional<Ticks> cooldown;
    bool passes = false;
};

/// A technique's new form. What it does is in the purchase's powers that answer `cast`.
struct TechniqueForm {
    std::size_t replaces = 0; ///< One of the players' techniques.
    Ticks cooldown;
};

/// Those of several purchases add up.
struct Bonus {
    std::int32_t hp = 0;
    Ratio damage;
    Length pick_up_range = 0;
    Length revive_radius = 0;
    Ratio revive_time;
    std::int32_t harvest = 0; ///< A swing at a node counts as this many more.
};

struct Purchase {
    std::string id;
    std::string name;
    std::string description;
    std::uint16_t building = 0;
    std::int32_t cost = 0;
    std::int32_t prosperity = 1;
    std::string slot; ///< Empty: it works for everyone, with nothing to equip.
    std::vector<PurchaseId> needs;
    std::int32_t chapter = 0; ///< The first in which it is sold, from 0.

    std::optional<Weapon> weapon;
    std::optional<Dodge> dodge;
    std::optional<TechniqueForm> form;
    Bonus bonus;
    std::vector<Power> powers; ///< A form's first answers `cast`, and stands for it in the catalogue.
};

struct Building {
    std::string id;
    std::string name;
    std::string description;
    Vec2 offset; ///< From where newcomers start.
    /// Its model when none of its purchases is owned, when one is, and so on.
    std::vector<std::uint16_t> stages;
};

/// Where each building stands: at its offset from `start`, or else on the nearest ground of home that has
/// room for it. Absent for one that has no room.
std::vector<std::optional<Vec2>> building_sites(const std::vector<Building>& buildings,
                                                const world::TileMap& map, Vec2 start);

} // namespace skerry::content
