#pragma once

#include "server/sim/ai/dormancy.hpp"
#include "server/sim/ai/mind.hpp"
#include "server/sim/combat/fighter.hpp"
#include "server/sim/motion/bodies.hpp"
#include "server/sim/sorter.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace skerry::sim {

/// What names an enemy to the outside.
struct Tag {
    world::Archetype archetype{};
    std::uint32_t spawn_index = 0;
    std::uint16_t slot = 0; ///< The lowest that was free when it spawned.
    bool elite = false;
};

struct Animation {
    world::ClipId clip = world::ClipId::none;
    std::int32_t frame = 0;
    std::int32_t loop = 0; ///< Its frames, if it would go round and round while the enemy is dormant.
};

/// Every enemy, by field. All the fields are in one order, which follows the neighbour grid.
struct Enemies {
    motion::Bodies bodies;
    std::vector<const content::Enemy*> kinds;
    std::vector<Angle> facings;
    std::vector<motion::Intent> intents;
    std::vector<combat::Fighter> fighters;
    /// 1 for each that is not free or has a status, and for a tick longer. Combat passes over the rest.
    std::vector<std::uint8_t> engaged;
    /// 1 for each that may be below full health, so that a healer need not look at the fighters of the rest.
    std::vector<std::uint8_t> wounded;
    std::vector<ai::Mind> minds;
    std::vector<ai::Wakefulness> wakefulness;
    std::vector<Animation> animations;
    std::vector<Tag> tags;

    std::vector<ActorId> by_spawn_index;
    std::vector<std::uint16_t> free_slots; ///< A heap, lowest on top.
    std::uint32_t living = 0;
    Sorter sorter;

    Index size() const { return bodies.size(); }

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
        visit(animations);
        visit(tags);
    }
};

struct World;

struct Recruit {
    world::Archetype archetype{};
    Vec2 at;
    Angle facing;
    ActorId leader{};
    std::optional<std::size_t> patrol;
    bool follows = false; ///< Goes where its leader patrols.
    bool elite = false;
    bool own_room = false; ///< Is moved clear of other bodies, and not only of terrain.
};

/// None if the world is full, or the terrain has no room nearby.
ActorId spawn(World& world, const Recruit& recruit);

void clear_enemies(World& world);

/// Removes the dead whose time is up, and now and then restores the order.
void tidy_enemies(World& world);

} // namespace skerry::sim
