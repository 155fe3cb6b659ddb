#pragma once

#include "server/enemy/ai/dormancy.hpp"
#include "server/enemy/ai/mind.hpp"
#include "server/enemy/combat/fighter.hpp"
#include "server/enemy/defs/enemy.hpp"
#include "server/enemy/motion/bodies.hpp"
#include "server/enemy/sorter.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace skerry::enemy {

/// How an enemy is identified in reports and on the wire.
struct Tag {
    world::Archetype archetype{}; ///< With no overlay on.
    world::Archetype variant{};   ///< With its overlays, as clients see it.
    std::uint32_t spawn_index = 0;
    std::uint32_t slot = 0; ///< The lowest that was free when it spawned.
    bool elite = false;
};
SKERRY_FIELDS(Tag, archetype, variant, spawn_index, slot, elite)

struct Animation {
    world::ClipId clip = world::ClipId::none;
    // The clip was picked for these three. The phase is the mind's, as it was at the end of the last tick.
    world::Phase phase{};
    defs::BehaviorId behavior = defs::BehaviorId::none;
    bool moving = false;

    std::int32_t frame = 0;
    std::int32_t loop = 0; ///< The clip's length, if the clip can simply loop while the enemy is dormant.
    std::int32_t steady_length =
        0; ///< The same, if it can simply loop for as long as those three stay the same.
};

/// Leads from an enemy to its `Wearer`, if it has one.
struct WearerLink {
    static constexpr Ticks never{INT32_MAX};
    static constexpr Ticks on_taking_target{-1};

    Index place = no_index; ///< In `Battle::wearers`.
    Ticks due = never;      ///< When it must next be visited, unless it is engaged sooner.
};

constexpr std::uint64_t no_digest = 0;

/// All the enemies, as one array for each field. The arrays share one order, which follows the neighbour
/// grid.
struct Enemies {
    motion::Bodies bodies;
    std::vector<const defs::Enemy*> kinds;
    std::vector<Angle> facings;
    std::vector<motion::Intent> intents;
    std::vector<combat::Fighter> fighters;
    /// This is 1 for each enemy that is attacking, hurt, dead or under a status, and for a tick longer.
    /// Combat skips the rest. Whatever changes a fighter sets it.
    std::vector<std::uint8_t> engaged;
    /// This is 1 for each enemy that may be below full health, so that a healer can skip the rest.
    std::vector<std::uint8_t> wounded;
    std::vector<ai::Mind> minds;
    std::vector<ai::Wakefulness> wakefulness;
    std::vector<ai::Attention> attention;
    std::vector<Animation> animations;
    std::vector<Tag> tags;
    std::vector<WearerLink> wearer_links;
    /// Each one's `digest_of`, or `no_digest`. It is out of date while the enemy is engaged.
    std::vector<std::uint64_t> digests;

    SpawnLog spawns;
    std::vector<std::uint32_t> free_slots; ///< A heap, lowest on top.
    std::uint32_t living = 0;
    Sorter sorter;

    Index size() const { return bodies.size(); }
    // These two spare most of a horde the reading of its fighter.
    bool is_alive(Index i) const { return engaged[i] == 0 || fighters[i].alive(); }
    Team team(Index i) const { return engaged[i] == 0 ? Team::wild : fighters[i].team(); }

    /// Visits, in order, the index of each that is engaged.
    template <typename Visit>
    void for_each_engaged(Visit visit) const {
        // A string's search is `memchr`, which takes many bytes at a time.
        const std::string_view marks(reinterpret_cast<const char*>(engaged.data()), engaged.size());
        for (std::size_t i = marks.find('\1'); i != std::string_view::npos; i = marks.find('\1', i + 1)) {
            visit(static_cast<Index>(i));
        }
    }

    template <typename Visit>
    void for_each_field(Visit visit) {
        bodies.for_each_field(visit);
        visit(kinds);
        visit(facings);
        visit(intents);
        visit(fighters);
        visit(engaged);
        visit(wounded);
        visit(minds);
        visit(wakefulness);
        visit(attention);
        visit(animations);
        visit(tags);
        visit(wearer_links);
        visit(digests);
    }
};

struct Battle;

struct SpawnRequest {
    world::Archetype archetype{};
    Vec2 at;
    Angle facing;
    ActorId leader{};
    std::optional<std::size_t> patrol;
    bool follows = false; ///< Goes where its leader patrols.
    bool elite = false;
    bool own_room = false; ///< Is moved clear of other bodies, and not only of terrain.
    defs::OverlaySet overlays;
};

/// None if the battle is full, or the terrain has no room nearby.
ActorId spawn(Battle& battle, const SpawnRequest& request);

/// Works out in advance what the AI needs for the kind that an enemy has just become.
void prepare_ai(Battle& battle, Index i);

/// Removes every enemy and all that they have set in motion, and fits the battle to its map.
void clear_enemies(Battle& battle);

/// Makes room for that many more, and for the minions of a large horde, so that no tick has to move the
/// arrays.
void reserve_enemies(Battle& battle, std::size_t more);

/// Removes the dead whose time is up, and keeps the rest close to the order of the grid.
void tidy_enemies(Battle& battle);
/// Sorts a horde that has just been spawned, which `tidy_enemies` would take seconds over.
void sort_large_horde(Battle& battle);

/// The hash of the parts of an enemy that seldom change: its id, size, tag, fighter and wearer.
std::uint64_t digest_of(const Battle& battle, Index i);

/// The clip of standing still in an idle phase.
world::ClipId resting_clip(const defs::Enemy& kind, world::Phase phase);

/// Gives each enemy the clip and frame that match what it did this tick. Nothing else depends on them.
void animate(Battle& battle);

} // namespace skerry::enemy
