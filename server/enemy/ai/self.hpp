#pragma once

#include "server/enemy/ai/mind.hpp"
#include "server/enemy/ai/senses.hpp"

namespace skerry::enemy::ai {

/// A read-only view of one enemy, which is enough to perceive and to judge behaviors.
struct Self {
    Self(const Senses& all, Index i, const Mind& own_mind, const Angle& own_facing)
        : senses(all), index(i), kind(*all.kinds[i]), fighter(all.fighters[i]), mind(own_mind),
          facing(own_facing) {}

    const Senses& senses;
    Index index;
    const defs::Enemy& kind;
    const combat::Fighter& fighter;
    const Mind& mind;
    const Angle& facing;
    /// The opponent is cached, because nearly every decision needs it and it cannot change within a tick's
    /// thinking.
    mutable ActorId looked_up{};
    mutable const Actor* found_opponent = nullptr;
    mutable std::optional<Actor>
        found_enemy; ///< An enemy has no stored Actor to point to, so one is built here.

    Ticks now() const { return senses.now; }
    const defs::EnemyRules& rules() const { return senses.rules.enemy; }
    ActorId id() const { return senses.bodies.id[index]; }
    Vec2 at() const { return senses.bodies.at[index]; }
    Length height() const { return senses.bodies.height[index]; }
    world::Barriers barriers() const { return senses.bodies.barriers(index); }
    const motion::Outcome& last_move() const { return senses.bodies.outcome[index]; }
    Team team() const { return senses.team(index); }
    world::Ability ability() const {
        return senses.engaged[index] == 0 ? world::Ability{}
                                          : combat::ability(fighter.vitals, senses.rules.statuses, now());
    }

    /// The distance from the enemy's edge, which is how ranges and behaviors measure it.
    Length distance_to(Vec2 point) const { return edge_distance(at(), kind.half_size, point); }
    /// The square of `distance_to`, before it is rounded.
    std::int64_t gap_to(Vec2 point) const {
        const Vec2 gap = edge_gap(at(), kind.half_size, point);
        return dot(gap, gap);
    }
    /// Whether `distance_to` is above the limit, which takes no square root.
    bool further_than(Vec2 point, Length limit) const { return gap_to(point) >= core::squared(limit + 1); }
    bool sees(Vec2 point) const { return senses.map.in_sight(at(), point); }
    bool provoked() const { return now() <= mind.provoked_until; }
    Length leash_radius() const { return combat::leash_radius_of(fighter, kind); }
    bool cornered() const { return mind.cornered_for >= rules().cornered_time; }

    const defs::Behavior& behavior(defs::BehaviorId id) const { return kind.behaviors[index_of(id)]; }

    /// The target that it has noticed, while that is still someone to fight; otherwise null.
    const Actor* opponent() const {
        if (looked_up != mind.target) {
            look_up_opponent();
        }
        return found_opponent;
    }

    /// That team-mate, if it lives and has not changed sides.
    std::optional<Actor> team_mate(ActorId other) const {
        const std::optional<Actor> found = senses.find(other);
        return found && found->standing && found->team == team() ? found : std::nullopt;
    }

private:
    void look_up_opponent() const {
        looked_up = mind.target;
        const Actor* found = senses.find_player(mind.target);
        if (found == nullptr) {
            const Index enemy = senses.table.find(mind.target);
            found = enemy != no_index ? &found_enemy.emplace(senses.enemy(enemy)) : nullptr;
        }
        found_opponent = found != nullptr && found->standing && found->team != team() ? found : nullptr;
    }
};

inline motion::Journey journey_to(const Self& self, const Actor& goal) {
    return {self.at(), goal.at, self.kind.half_size, self.barriers(), goal.half_size};
}

// perception.cpp

/// Finds the nearest opponent who is in range, in sight and within the leash. An idle enemy also needs them
/// in its vision cone. It gives `none` if there is nobody.
ActorId notice(const Self& self, Length furthest = INT32_MAX);

/// An enemy that has seen nobody looks out this far on every tick. Beyond that, which is off any screen, it
/// looks about twice a second.
constexpr Length near_sight = 32 * one_u;

/// The first tick from that one on which the enemy looks into the distance. Enemies take turns.
inline Ticks next_far_look(Ticks from, ActorId id) {
    constexpr std::size_t interval = 16;
    return from + Ticks{static_cast<std::int32_t>((index_of(id) - from.count) % interval)};
}

/// Whether the enemy's post moves along with it, as a patroller's or a follower's does.
bool roams(const Self& self);

inline bool beyond_leash(const Self& self, const Actor& target) {
    return !within(self.mind.post, target.at, self.leash_radius());
}

/// Whether the enemy and its target are both outside its leash. It then starts no attack, because one lunge
/// after another could draw it any distance.
inline bool lured_out(const Self& self, const Actor& target) {
    return !within(self.mind.post, self.at(), self.leash_radius()) && beyond_leash(self, target) &&
           target.team != self.team();
}

} // namespace skerry::enemy::ai
