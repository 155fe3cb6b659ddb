#pragma once

#include "server/enemy/defs/behavior.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// An overlay changes an enemy for as long as the enemy wears it, and a trigger says what an enemy does by
// reflex. An enemy's own overlays are written in its file. A shared one has a file to itself, and fits any
// enemy.

namespace skerry::enemy::defs {

constexpr std::size_t max_own_overlays = 6;
constexpr std::size_t max_shared_overlays = 64;
/// These are an enemy's own, together with those of its own overlays.
constexpr std::size_t max_own_triggers = 16;

// A shared overlay brings at most this much with it.
constexpr std::size_t max_shared_triggers = 4;
constexpr std::size_t max_shared_attacks = 2;
constexpr std::size_t max_shared_behaviors = 2;
/// An enemy wears at most one affix, and one other shared overlay, which is called its buff.
constexpr std::size_t shared_overlays_worn = 2;

/// An index into an enemy's own overlays or, from `first_shared`, into the shared ones.
enum class OverlayId : std::uint8_t { first_shared = max_own_overlays, none = 255 };

/// An enemy's own triggers come first. From `first_shared`, each shared overlay has `max_shared_triggers`.
enum class TriggerId : std::uint16_t { first = 0, first_shared = max_own_triggers, none = UINT16_MAX };

constexpr bool is_shared(OverlayId id) {
    return id >= OverlayId::first_shared;
}

/// The id of the shared overlay that has this place among them.
constexpr OverlayId shared_overlay(std::size_t index) {
    return static_cast<OverlayId>(max_own_overlays + index);
}

/// The overlays that an enemy wears together.
struct OverlaySet {
    std::uint8_t own = 0; ///< A bit for each of its own.
    OverlayId affix = OverlayId::none;
    OverlayId buff = OverlayId::none;

    bool empty() const { return *this == OverlaySet{}; }
    bool has(OverlayId id) const {
        return is_shared(id) ? id == affix || id == buff : (own >> index_of(id) & 1U) != 0;
    }
    void remove(OverlayId id) {
        own = static_cast<std::uint8_t>(is_shared(id) ? own : own & ~(1U << index_of(id)));
        affix = affix == id ? OverlayId::none : affix;
        buff = buff == id ? OverlayId::none : buff;
    }

    /// Visits each in the order in which they are laid on: its own as written, then the buff, then the affix.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (std::size_t k = 0; own >> k != 0; ++k) {
            if (const auto id = static_cast<OverlayId>(k); has(id)) {
                visit(id);
            }
        }
        for (const OverlayId id : {buff, affix}) {
            if (id != OverlayId::none) {
                visit(id);
            }
        }
    }

    bool operator==(const OverlaySet&) const = default;
};
SKERRY_FIELDS(OverlaySet, own, affix, buff)

/// The most triggers in a row, each of which was set off by the last.
inline constexpr std::size_t longest_chain = 4;

/// What sets a trigger off.
enum class Cue : std::uint8_t {
    death,
    impact,
    hit,
    health,
    aggro,
    time,
    attack,
    strike,
    overlay_end,
    overlay_start
};
constexpr auto names_of(Cue /*tag*/) {
    return core::names("death", "impact", "hit", "health", "aggro", "time", "attack", "strike", "overlay_end",
                       "overlay_start");
}

struct Trigger {
    std::string name;
    document::Source source;
    TriggerId id{};

    Cue on = Cue::death;
    AttackId of_attack = AttackId::none;    ///< For `impact` and `attack`. None: any that behaviors choose.
    OverlayId of_overlay = OverlayId::none; ///< For `overlay_start` and `overlay_end`.
    Ratio below;                            ///< For `health`.
    Ticks after;                            ///< For `time`, from the start of the fight.
    std::optional<world::Element> element;  ///< For `hit`.
    std::int32_t hits = 1;                  ///< For `hit`: it fires on every so many.
    OverlayId only_while = OverlayId::none;
    OverlayId unless = OverlayId::none;
    Ratio chance;
    Ticks cooldown;
    std::optional<std::int32_t> times; ///< In one fight.

    AttackId attack = AttackId::none;
    std::vector<OverlayId> remove;
    std::vector<OverlayId> apply;
    std::optional<Ticks> lasts; ///< In place of the applied overlays' own.
    Ratio heal{0};              ///< Of full health.
    /// If set, `remove`, `apply` and `heal` are for the team-mates this near, and not for the enemy itself.
    std::optional<Length> friends_within;
};

/// A part of an enemy's doings for which it wears an overlay. An empty list is no limit.
struct Occasion {
    std::vector<std::string> behaviors;
    std::vector<std::string> attacks;
    std::vector<world::Phase> phases;
};

struct Overlay {
    std::string name;
    document::Source source;

    std::string title; ///< Goes before the enemy's name.
    std::optional<world::Colour> tint;
    std::optional<world::Colour> aura;
    Ratio scale; ///< Of its look only.

    Ratio hp_mult;
    Ratio attack_mult;
    Ratio speed_mult;
    Ratio cooldown_mult;
    Ratio damage_taken_mult;
    Ratio shield{0};                          ///< Of full health. The overlay ends when this is used up.
    Angle guard_half_angle = core::half_turn; ///< Those two count only against hits from within this.
    Ratio regeneration{0};                    ///< Of full health, each second.
    bool immune_to_hurt = false;
    world::StatusSet immune_to;
    std::optional<Ticks> lasts;

    // Only an enemy's own overlay has these. What it patches is in the enemy's `combinations`.
    bool from_start = false;
    std::vector<Occasion> during;
    std::vector<std::string> patched_attacks;

    // Only a shared overlay has these. Their ids count from its own first attack and behavior.
    bool affix = false;
    Ratio weight;
    std::vector<Attack> attacks;
    std::vector<Behavior> first_behaviors;
    std::vector<Trigger> triggers;

    bool alters_hits() const { return damage_taken_mult != Ratio{} || shield > Ratio{0}; }
};

} // namespace skerry::enemy::defs
