#pragma once

#include "server/enemy/motion/bodies.hpp"
#include "shared/core/crew.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace skerry::enemy::motion {

struct CrowdRules {
    Length separation_radius = 1200;
    bool slide = true;
};

/// What enemies move among, besides each other.
struct Surroundings {
    const world::TileMap& map;
    std::span<const world::Body> players;
};

/// The bodies that one move could touch: enemies, then players. Kept between ticks only for its storage.
class Neighbours {
public:
    /// After this, adding that many allocates nothing.
    void make_room(std::size_t count) {
        if (count > bodies_.capacity()) {
            bodies_.reserve(2 * count);
            unsettled_.reserve(2 * count);
        }
    }
    void clear() {
        bodies_.clear();
        unsettled_.clear();
    }
    void add_enemy(Vec2 at, Length half_size, ActorId id, std::uint8_t unsettled) {
        // Built in place: to make one and then copy it would stall on its fields' stores.
        bodies_.emplace_back(at, half_size, id);
        unsettled_.push_back(unsettled);
    }
    void add_enemy(const Bodies& enemies, Index i) {
        add_enemy(enemies.at[i], enemies.half_size[i], enemies.id[i], enemies.unsettled[i]);
    }
    void add_player(const world::Body& player) {
        bodies_.emplace_back(player.at, player.half_size, player.id, false);
    }

    std::span<const world::Body> bodies() const { return bodies_; }
    /// The level of each enemy.
    std::span<const std::uint8_t> unsettled() const { return unsettled_; }
    bool is_enemy(const world::Body* body) const {
        return body != nullptr && body < bodies_.data() + unsettled_.size();
    }

private:
    std::vector<world::Body> bodies_;
    std::vector<std::uint8_t> unsettled_;
};

/// The instruction sets in which this processor can move a crowd, best first. The last is "plain", which has
/// no vector code. All give the same result.
std::span<const std::string_view> instruction_sets();

/// Moves the enemies. Between ticks it holds only storage, and the choice of an instruction set.
class Crowd {
public:
    Crowd();
    Crowd(const Crowd& other);
    Crowd& operator=(const Crowd& other);
    ~Crowd();

    /// False if it is not one of `instruction_sets`.
    bool use(std::string_view instruction_set);
    std::string_view instruction_set() const { return instruction_sets()[chosen_]; }

    /// Moves each body by its intent, and records the outcome. A few movers go in turn. Many go together:
    /// each moves as if the others stood still, and of two that would end on the same ground, one stays.
    void move(Bodies& bodies, std::span<const Intent> intents, const Surroundings& around,
              const CrowdRules& rules, const core::Crew& crew = core::alone);

private:
    struct Storage;

    std::unique_ptr<Storage> storage_;
    std::size_t chosen_ = 0;
};

struct SpotWanted {
    Vec2 near;
    Length half_size = 0;
    world::Barriers barriers;
    /// The gap to leave to every other body. Absent: only terrain matters.
    std::optional<Length> gap;
    ActorId self{};
    /// How far to search on each axis. It is at most 12 u.
    Length furthest = 12 * one_u;
};

/// The nearest place with room for a body. If `near` is on open ground, no barrier lies between the two.
/// A cell of the grid that holds a heap counts as taken all over.
std::optional<Vec2> nearest_spot(const SpotWanted& wanted, const Bodies& bodies, const Surroundings& around);

/// Makes a charging or leaping body solid again, on the nearest spot that is clear.
void make_solid_again(Bodies& bodies, Index i, const Surroundings& around);

} // namespace skerry::enemy::motion
