#pragma once

#include "server/enemy/motion/bodies.hpp"

#include <memory>
#include <optional>
#include <span>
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
    /// Sizes the lists in advance, so that adding a neighbour never allocates.
    void make_room(std::size_t count) {
        bodies_.resize(count);
        indexes_.resize(count);
    }
    void clear() { count_ = enemy_count_ = 0; }
    void add_enemy(const Bodies& enemies, Index i) {
        indexes_[enemy_count_] = i;
        // Built in place: to make one and then copy it would stall on its fields' stores.
        std::construct_at(&bodies_[enemy_count_], enemies.at[i], enemies.half_size[i], enemies.id[i]);
        count_ = ++enemy_count_;
    }
    void add_player(const world::Body& player) {
        bodies_[count_++] = {player.at, player.half_size, player.id, false};
    }

    std::span<const world::Body> bodies() const { return {bodies_.data(), count_}; }
    std::span<const Index> enemies() const { return {indexes_.data(), enemy_count_}; }
    bool is_enemy(const world::Body* body) const {
        return body != nullptr && body < bodies_.data() + enemy_count_;
    }

private:
    std::vector<world::Body> bodies_;
    std::vector<Index> indexes_;
    std::size_t count_ = 0;
    std::size_t enemy_count_ = 0;
};

/// Moves each body in turn by its intent, and records the outcome.
void move_crowd(Bodies& bodies, std::span<const Intent> intents, const Surroundings& around,
                const CrowdRules& rules, Neighbours& scratch);

struct SpotWanted {
    Vec2 near;
    Length half_size = 0;
    world::Barriers barriers;
    /// The gap to leave to every other body. Absent: only terrain matters.
    std::optional<Length> gap;
    ActorId self{};
};

/// The nearest place with room for a body. If `near` is on open ground, no barrier lies between the two.
/// Absent if there is none within a dozen u.
std::optional<Vec2> nearest_spot(const SpotWanted& wanted, const Bodies& bodies, const Surroundings& around);

/// Makes a charging or leaping body solid again, on the nearest spot that is clear.
void make_solid_again(Bodies& bodies, Index i, const Surroundings& around);

} // namespace skerry::enemy::motion
