#pragma once

#include "shared/world/catalogue.hpp"
#include "shared/world/event.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

// The replicated state of one tick. With the catalogue, it alone rebuilds the picture.

namespace skerry::replica {

/// Enemies are replicated in 64ths of a u, so that 16 bits span the largest map.
constexpr std::int32_t steps_per_u = 64;
constexpr std::int32_t height_steps_per_u = 32;

struct EnemyTransform {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint8_t height = 0; ///< In 32nds of a u.
    std::uint8_t facing = 0; ///< In 256ths of a turn.

    static EnemyTransform quantise(Vec2 at, Length height, Angle facing) {
        return {to_steps<std::uint16_t>(at.x, steps_per_u), to_steps<std::uint16_t>(at.y, steps_per_u),
                to_steps<std::uint8_t>(height, height_steps_per_u),
                static_cast<std::uint8_t>((facing.turns + 128) / 256)};
    }
    Vec2 position() const { return {from_steps(x, steps_per_u), from_steps(y, steps_per_u)}; }
    Length altitude() const { return from_steps(height, height_steps_per_u); }
    Angle direction() const { return {static_cast<std::uint16_t>(facing * 256)}; }

    bool operator==(const EnemyTransform&) const = default;

private:
    /// To the nearest that the field holds.
    template <typename Field>
    static Field to_steps(Length length, std::uint64_t per_u) {
        const std::uint64_t steps = (std::max(length, 0) * per_u + one_u / 2) / one_u;
        return static_cast<Field>(std::min<std::uint64_t>(steps, std::numeric_limits<Field>::max()));
    }
    static Length from_steps(std::uint32_t steps, std::uint32_t per_u) {
        return static_cast<Length>((steps * one_u + per_u / 2) / per_u);
    }
};

struct EnemyNet {
    ActorId actor_id{};
    world::Archetype archetype{};
    world::Phase phase{};
    world::ClipId clip = world::ClipId::none;
    std::uint8_t anim_frame = 0; ///< Ticks into the clip; it wraps at the clip's length.
    std::uint8_t health = 255;   ///< In 255ths of its maximum, rounded up: 0 only when dead.
    world::StatusSet statuses;
    world::Status tint{}; ///< The newest of its statuses, if it has any.
    bool elite = false;

    bool operator==(const EnemyNet&) const = default;
};

/// An enemy keeps its slot until it is removed; a later one may then take it. The dead linger, hence the
/// spare.
constexpr std::size_t max_slots = 2 * core::max_living_enemies;

struct Enemy {
    std::uint16_t slot = 0;
    EnemyTransform transform;
    EnemyNet net;

    bool operator==(const Enemy&) const = default;
};

struct Player {
    Seat seat{};
    ActorId actor_id{};
    world::PlayerMotion motion;
    world::Ability ability;
    world::Stance stance{};
    std::int32_t hp = 0;
    world::StatusSet statuses;
    world::Status tint{};
    std::int32_t haul = 0;
    bool ready = false;
    Ticks revived_for; ///< While down: how long a friend has stood by.
    Ticks wakes_at;    ///< While down.
    std::array<Ticks, world::max_player_techniques> technique_cooldowns{}; ///< Time left.

    bool operator==(const Player&) const = default;
};

/// A running attack, from the start of its telegraph until it can no longer hit. A lob's outlives its throw.
struct Telegraph {
    std::uint32_t id = 0; ///< Of the attack; its projectile has the same.
    ActorId attacker{};
    ActorId target{};
    world::Shape shape;
    Ticks starts;
    Ticks hits; ///< The first tick on which it can hit.
    Ticks ends; ///< The first tick on which it no longer can.
    bool interruptible = true;
    bool harmless = false; ///< A heal, or a charmed enemy's attack.
    bool shot = false;     ///< The shape is the line of a projectile, which leaves its origin at `hits`.
    world::Element element{};

    bool operator==(const Telegraph&) const = default;
};

struct Projectile {
    std::uint32_t id = 0;
    Vec2 at;
    Vec2 velocity; ///< Per tick.
    Length height = 0;
    Length radius = 0;
    bool harmless = false; ///< On the players' side.
    bool lobbed = false;   ///< Hits only where it lands, which its telegraph shows.
    world::Element element{};
    world::TechniqueId technique = world::TechniqueId::none;

    bool operator==(const Projectile&) const = default;
};

struct Drop {
    std::uint32_t id = 0;
    world::DropKind kind{};
    Vec2 at;
    std::int32_t amount = 0;

    bool operator==(const Drop&) const = default;
};

enum class RoomState : std::uint8_t { waiting, shut, cleared };
constexpr auto names_of(RoomState /*tag*/) {
    return core::names("waiting", "shut", "cleared");
}

struct Share {
    Seat seat{};
    std::int32_t amount = 0;

    bool operator==(const Share&) const = default;
};

struct Docking {
    std::uint32_t cycle = 0;
    Ticks docked_at;
    std::optional<Ticks> departs_at; ///< An arena never departs.
    std::int64_t bank = 0;
    /// Who banked what during the docking before this one; absent if the server has run no other.
    std::optional<std::vector<Share>> last_shares;

    bool operator==(const Docking&) const = default;
};

struct State {
    std::uint32_t epoch = 0;
    Ticks tick;
    Docking docking;
    std::vector<Player> players;       ///< By seat.
    std::vector<Enemy> enemies;        ///< By slot.
    std::vector<Telegraph> telegraphs; ///< By id, as are projectiles and drops.
    std::vector<Projectile> projectiles;
    std::vector<Drop> drops;
    std::vector<std::uint8_t> prop_hits_left; ///< For each of the catalogue's props; 0 when it is gone.
    std::vector<RoomState> rooms;             ///< For each of the catalogue's rooms.

    bool operator==(const State&) const = default;
};

} // namespace skerry::replica
