#include "server/sim/motion/crowd.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace skerry::sim::motion {
namespace {

using world::Axis;
using world::Body;
using world::Mover;

constexpr Length climb_stride = 90;
constexpr Length escape_stride = 70;
constexpr Length elbow_room = 300;

Length larger_part(Vec2 v) {
    return std::max(std::abs(v.x), std::abs(v.y));
}

/// One body's move on one tick.
class Move {
public:
    Move(Bodies& bodies, Index i, const Surroundings& around, const CrowdRules& rules, Neighbours& near)
        : bodies_(bodies), i_(i), from_(bodies.at[i]), half_size_(bodies.half_size[i]), around_(around),
          rules_(rules), near_(near) {}

    Vec2 destination(const Intent& intent) {
        gather(std::max(larger_part(intent.step) * 3 / 2, elbow_room));
        if (intent.drive == Drive::attack) {
            return go_straight(intent.step);
        }
        const Vec2 to = intent.step == Vec2{} ? from_ : go_round(steered_apart(intent.step));
        return bodies_.unsettled[i_] > 0 ? settle(to) : to;
    }

private:
    Mover mover() const { return {from_, half_size_, around_.map, bodies_.barriers(i_), near_.bodies}; }

    void gather(Length furthest_step) {
        near_.bodies.clear();
        near_.indexes.clear();
        const Solidity solidity = bodies_.solidity[i_];
        if (solidity == Solidity::leaping) {
            return;
        }
        const Length touch = half_size_ + furthest_step + 1;
        const Length reach = std::max(touch, rules_.separation_radius - world::min_half_size);
        bodies_.grid.near(from_, reach, [&](Index other) {
            const Length range = std::max(touch + bodies_.half_size[other], rules_.separation_radius);
            if (world::overlap(from_, bodies_.at[other], range) && other != i_ &&
                bodies_.blocks_enemies(other)) {
                near_.bodies.push_back(bodies_.body(other));
                near_.indexes.push_back(other);
            }
        });
        for (const Body& player : around_.players) {
            if (solidity == Solidity::solid && world::overlap(from_, player.at, touch + player.half_size)) {
                near_.bodies.push_back({player.at, player.half_size, player.id, false});
            }
        }
    }

    /// Each neighbour pushes by twice the step at no distance, and by nothing at the separation radius. The
    /// sum may take at most half the step's headway: a body that separation could halt would never reach its
    /// blocker, and so never slide round it.
    Vec2 steered_apart(Vec2 step) const {
        const Length radius = rules_.separation_radius;
        const Length stride = length(step);
        Vec2 push;
        for (const Body& body : near_.enemies()) {
            if (body.at != from_ && within(from_, body.at, radius)) {
                const Length distance = length(from_ - body.at);
                push += scaled(from_ - body.at, std::int64_t{2} * stride * (radius - distance),
                               std::int64_t{radius} * distance);
            }
        }
        if (push == Vec2{}) {
            return step;
        }
        push = clamped(push, stride);
        const std::int64_t excess = -dot(push, step) - dot(step, step) / 2;
        if (excess > 0) {
            push += scaled(step, excess, dot(step, step));
        }
        return clamped(step + push, stride);
    }

    void record(const Mover& first) {
        Outcome& outcome = bodies_.outcome[i_];
        outcome.terrain = first.stop(Axis::x).terrain || first.stop(Axis::y).terrain;
        outcome.first_body = first.first_touched() != nullptr ? first.first_touched()->id : ActorId::none;
        for (const Body* body : {first.first_touched(), first.stop(Axis::x).body, first.stop(Axis::y).body}) {
            if (outcome.first_enemy == ActorId::none && near_.is_enemy(body)) {
                outcome.first_enemy = body->id;
            }
        }
    }

    /// Terrain is tested along the true line, as the telegraph was: going an axis at a time would catch on a
    /// corner that the line only just clears.
    Vec2 go_straight(Vec2 wanted) {
        const Vec2 step =
            around_.map.furthest(from_, from_ + wanted, half_size_, bodies_.barriers(i_)) - from_;
        const Mover among_bodies(from_, half_size_, around_.map, {}, near_.bodies);
        Mover whole = among_bodies;
        whole.advance(step);
        record(whole);
        bodies_.outcome[i_].terrain = step != wanted;
        // One axis may have gone on after the other was stopped: go again, only as far as both got.
        Vec2 allowed = step;
        for (const Axis axis : {Axis::x, Axis::y}) {
            const Length got = std::abs(part(whole.at() - from_, axis));
            if (got < std::abs(part(allowed, axis))) {
                allowed = scaled(step, got, std::abs(part(step, axis)));
            }
        }
        Mover part_way = among_bodies;
        part_way.advance(allowed);
        return around_.map.fits(part_way.at(), half_size_, bodies_.barriers(i_)) ? part_way.at() : from_;
    }

    Vec2 go_round(Vec2 step) {
        Slide& slide = bodies_.slide[i_];
        // Part way along a face the goal drifts round to the side. That alone must not end the slide.
        const bool goes_on =
            slide.blocker != ActorId::none && 2 * std::abs(part(step, slide.blocked)) >= larger_part(step);
        const Axis lead = goes_on ? slide.blocked : world::larger_axis(step);
        Mover first = mover();
        first.advance(step, lead);
        record(first);
        const Body* blocker = first.stop(lead).body;
        if (!rules_.slide || !near_.is_enemy(blocker)) {
            slide = {};
            return first.at();
        }
        if (slide.blocker != blocker->id || slide.blocked != lead) {
            slide = {blocker->id, lead, static_cast<std::int8_t>(first_side(step, lead, *blocker))};
        }
        return sidestep(step, *blocker, slide);
    }

    int first_side(Vec2 step, Axis lead, const Body& blocker) const {
        const Length drift = part(step, other(lead));
        if (2 * std::abs(drift) >= std::abs(part(step, lead))) {
            return core::sign(drift);
        }
        const Length offset = part(from_ - blocker.at, other(lead));
        // Exactly head-on each keeps to its own left, which takes the two apart.
        return core::sign(offset != 0 ? offset : part(left_of(step), other(lead)));
    }

    Vec2 sidestep(Vec2 step, const Body& blocker, Slide& slide) const {
        const Axis along_face = other(slide.blocked);
        Mover up_to_face = mover();
        up_to_face.advance(slide.blocked, part(step, slide.blocked));
        const Length unspent = larger_part(step) - larger_part(up_to_face.at() - from_);
        for (const int side : {+slide.side, -slide.side}) {
            const Length to_corner =
                half_size_ + blocker.half_size - side * part(from_ - blocker.at, along_face);
            Mover aside = up_to_face;
            aside.advance(along_face, side * std::clamp(to_corner, 0, unspent));
            if (aside.at() != up_to_face.at() || unspent == 0 || to_corner <= 0) {
                slide.side = static_cast<std::int8_t>(side);
                return aside.at();
            }
        }
        return up_to_face.at();
    }

    /// Works out of an overlap, or makes room for a neighbour that is, unless its own move went somewhere.
    Vec2 settle(Vec2 to) {
        Vec2 away;
        bool overlapped = false;
        std::uint8_t level = bodies_.unsettled[i_];
        for (const Index other : near_.indexes) {
            const Length half_sizes = half_size_ + bodies_.half_size[other];
            overlapped = overlapped || world::overlap(from_, bodies_.at[other], half_sizes);
            if (bodies_.unsettled[other] > bodies_.unsettled[i_] &&
                world::overlap(from_, bodies_.at[other], half_sizes + elbow_room)) {
                away += with_length(from_ - bodies_.at[other], one_u);
                level = std::max(level, bodies_.unsettled[other]);
            }
        }
        bodies_.unsettled[i_] = overlapped ? most_unsettled : static_cast<std::uint8_t>(level - 1);
        if (to != from_) {
            return to;
        }
        return overlapped ? escape() : make_room(away);
    }

    /// The overlap rule lets a body go only away from all that it overlaps, so at least the outermost of a
    /// heap has a way. Ids pick among several ways, so that a heap spreads in all of them.
    Vec2 escape() const {
        constexpr std::array<Vec2, 4> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
        for (std::size_t tried = 0; tried < ways.size(); ++tried) {
            Mover out = mover();
            out.advance(scaled(ways[(index_of(bodies_.id[i_]) + tried) % ways.size()], escape_stride, 1));
            if (out.at() != from_) {
                return out.at();
            }
        }
        return from_;
    }

    Vec2 make_room(Vec2 away) const {
        if (away == Vec2{}) {
            return from_;
        }
        // Straight away from the heap would string the bodies out in four lines.
        const Vec2 veer = index_of(bodies_.id[i_]) / 4 % 2 == 0 ? left_of(away) : -left_of(away);
        Mover out = mover();
        out.advance(with_length(away + scaled(veer, 1, 2), escape_stride));
        return out.at();
    }

    Bodies& bodies_;
    Index i_;
    Vec2 from_;
    Length half_size_;
    const Surroundings& around_;
    const CrowdRules& rules_;
    Neighbours& near_;
};

void climb(Bodies& bodies, Index i, Length wanted, const world::TileMap& map) {
    Length& height = bodies.height[i];
    if (bodies.solidity[i] == Solidity::leaping) {
        height = wanted;
    } else if (height != wanted &&
               (wanted > 0 || map.fits(bodies.at[i], bodies.half_size[i], world::blocks_walker))) {
        height += std::clamp(wanted - height, -climb_stride, climb_stride);
        bodies.flying[i] = height > 0 && (wanted > 0 || bodies.flying[i] != 0) ? 1 : 0;
    }
}

} // namespace

void move_crowd(Bodies& bodies, std::span<const Intent> intents, const Surroundings& around,
                const CrowdRules& rules, Neighbours& scratch) {
    for (Index i = 0; i < bodies.size(); ++i) {
        const Intent& intent = intents[i];
        climb(bodies, i, intent.height, around.map);
        bodies.outcome[i] = {.wanted = intent.step};
        if (intent.drive == Drive::pinned || (intent.step == Vec2{} && bodies.unsettled[i] == 0)) {
            continue;
        }
        const Vec2 to = Move(bodies, i, around, rules, scratch).destination(intent);
        bodies.outcome[i].moved = to - bodies.at[i];
        bodies.place(i, to);
    }
}

} // namespace skerry::sim::motion
