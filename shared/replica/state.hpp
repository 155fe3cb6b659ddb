#pragma once

#include "shared/replica/field_table.hpp"
#include "shared/world/event.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

// The replicated state of one tick, which together with the catalogue is all that a client needs to draw it.
//
// The table after a struct lists its fields. The plain codec, the packed codec, the range checks and
// `skerry-lab dump` all walk these tables. Packed pages store fields in the order of the rows, so a new row
// always goes at the end, and a new member defaults to zero, which is what stored captures will give it.

namespace skerry::replica {

using world::PlayerMotion;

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
    /// Rounds a length to the nearest step that the field can hold.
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
// clang-format off
/// The schema's EnemyNet cannot grow. It has seven spare bits for bools, each of which is a row named "flags.NAME"
/// and needs no change to the schema, and for two more bytes of other fields.
template <>
inline constexpr auto fields<EnemyNet> = field_table<EnemyNet>(
    Field<&EnemyNet::phase>("phase"),
    Field<&EnemyNet::clip>("clip", not_dumped),
    Field<&EnemyNet::anim_frame>("anim_frame"),
    Field<&EnemyNet::health>("health", units::fraction),
    Field<&EnemyNet::statuses>("statuses"),
    Field<&EnemyNet::tint>("tint", not_dumped),
    Field<&EnemyNet::actor_id>("actor_id"),
    Field<&EnemyNet::archetype>("archetype", not_dumped),
    Field<&EnemyNet::elite>("flags.elite", not_dumped));
// clang-format on

/// An enemy keeps its slot until it is removed. There are spare slots because dead enemies linger.
constexpr std::size_t max_slots = 2 * core::max_living_enemies;

struct Enemy {
    std::uint32_t slot = 0;
    EnemyTransform transform;
    EnemyNet net;

    bool operator==(const Enemy&) const = default;
};

struct Player {
    Seat seat{};
    ActorId actor_id{};
    PlayerMotion motion;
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
// clang-format off
template <>
inline constexpr auto fields<Player> = field_table<Player>(
    Field<&Player::seat>("seat", key_field),
    Field<&Player::motion, &PlayerMotion::at>("at"),
    Field<&Player::motion, &PlayerMotion::facing>("facing"),
    Field<&Player::motion, &PlayerMotion::strike_cooldown>("strike_cooldown", units::duration, not_dumped),
    Field<&Player::motion, &PlayerMotion::dodge_cooldown>("dodge_cooldown", units::duration, not_dumped),
    Field<&Player::motion, &PlayerMotion::dodge_left>("dodge_left", units::duration, not_dumped),
    Field<&Player::motion, &PlayerMotion::dodge_direction>("dodge_direction", not_dumped),
    Field<&Player::stance>("stance"),
    Field<&Player::hp>("hp", units::amount),
    Field<&Player::ability, &world::Ability::speed>("speed", units::speed, not_dumped),
    Field<&Player::ability, &world::Ability::can_attack>("can_attack", not_dumped),
    Field<&Player::statuses>("statuses"),
    Field<&Player::tint>("tint", not_dumped),
    Field<&Player::haul>("haul", units::amount),
    Field<&Player::ready>("ready"),
    Field<&Player::revived_for>("revived_for", units::duration, not_dumped),
    Field<&Player::wakes_at>("wakes_at", units::moment, not_dumped),
    Field<&Player::actor_id>("actor_id"),
    Field<&Player::technique_cooldowns>("technique_cooldowns", units::duration, not_dumped));
// clang-format on

/// An attack in progress, from its wind-up until it can no longer hit. A lob's lasts until it lands.
struct Telegraph {
    std::uint32_t id = 0; ///< The attack's projectile has the same id.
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
// clang-format off
template <>
inline constexpr auto fields<Telegraph> = field_table<Telegraph>(
    Field<&Telegraph::id>("id", key_field),
    Field<&Telegraph::shape, &world::Shape::facing>("shape.facing", not_dumped),
    Field<&Telegraph::shape, &world::Shape::origin>("shape.origin", not_dumped),
    Field<&Telegraph::shape, &world::Shape::travel>("shape.travel", units::length, not_dumped),
    Field<&Telegraph::attacker>("attacker"),
    Field<&Telegraph::target>("target"),
    Field<&Telegraph::starts>("starts", units::moment),
    Field<&Telegraph::hits>("hits", units::moment),
    Field<&Telegraph::ends>("ends", units::moment),
    Field<&Telegraph::shape, &world::Shape::kind>("shape.kind", not_dumped),
    Field<&Telegraph::shape, &world::Shape::reach>("shape.reach", units::length, not_dumped),
    Field<&Telegraph::shape, &world::Shape::body>("shape.body", units::body, not_dumped),
    Field<&Telegraph::shape, &world::Shape::half_angle>("shape.half_angle", units::half_angle, not_dumped),
    Field<&Telegraph::interruptible>("interruptible"),
    Field<&Telegraph::harmless>("harmless", not_dumped),
    Field<&Telegraph::shot>("shot", not_dumped),
    Field<&Telegraph::element>("element", not_dumped));
// clang-format on

struct Projectile {
    std::uint32_t id = 0;
    Vec2 at;
    Vec2 velocity; ///< Per tick.
    Length height = 0;
    Length radius = 0;
    bool harmless = false; ///< The projectile is on the players' side.
    bool lobbed = false;   ///< Hits only where it lands, which its telegraph shows.
    world::Element element{};
    world::TechniqueId technique = world::TechniqueId::none;

    bool operator==(const Projectile&) const = default;
};
// clang-format off
template <>
inline constexpr auto fields<Projectile> = field_table<Projectile>(
    Field<&Projectile::id>("id", key_field),
    Field<&Projectile::at>("at"),
    Field<&Projectile::height>("height", units::length),
    Field<&Projectile::velocity>("velocity", not_dumped),
    Field<&Projectile::radius>("radius", units::length, not_dumped),
    Field<&Projectile::harmless>("harmless", not_dumped),
    Field<&Projectile::lobbed>("lobbed", not_dumped),
    Field<&Projectile::element>("element", not_dumped),
    Field<&Projectile::technique>("technique", not_dumped));
// clang-format on

struct Drop {
    std::uint32_t id = 0;
    world::DropKind kind{};
    Vec2 at;
    std::int32_t amount = 0;

    bool operator==(const Drop&) const = default;
};
// clang-format off
template <>
inline constexpr auto fields<Drop> = field_table<Drop>(
    Field<&Drop::id>("id", key_field),
    Field<&Drop::at>("at"),
    Field<&Drop::amount>("amount", units::amount),
    Field<&Drop::kind>("kind"));

/// The schema's Event is a struct with no room to grow, so page_codec.cpp writes and reads it by hand.
template <>
inline constexpr auto fields<world::Event> = field_table<world::Event>(
    Field<&world::Event::type>("type", key_field),
    Field<&world::Event::at>("at"),
    Field<&world::Event::source>("source"),
    Field<&world::Event::target>("target"),
    Field<&world::Event::amount>("amount", units::amount),
    Field<&world::Event::detail>("detail"));
// clang-format on

/// A client tells the server this count, because it can unpack only the fields that its own tables have.
constexpr std::uint16_t field_count = row_count<EnemyNet> + row_count<Player> + row_count<Telegraph> +
                                      row_count<Projectile> + row_count<Drop> + row_count<world::Event>;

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
