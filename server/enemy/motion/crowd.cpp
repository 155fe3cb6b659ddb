#include "server/enemy/motion/crowd.hpp"

#include "server/enemy/motion/neighbour_batch.hpp"
#include "server/enemy/motion/separation.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace skerry::enemy::motion {
namespace {

using world::Axis;
using world::Body;
using world::Mover;

constexpr Length climb_stride = 90;
constexpr Length escape_stride = 70;
constexpr Length elbow_room = 300;
constexpr Length rounding_margin = 8;
/// This limit keeps every offset within 16 bits, even with the largest body and a coarse cell added.
constexpr Length longest_lane_reach = 20 * one_u;

Length larger_part(Vec2 v) {
    return std::max(std::abs(v.x), std::abs(v.y));
}

/// One body's move on one tick.
class Move {
public:
    Move(Bodies& bodies, Index i, const Surroundings& around, const CrowdRules& rules, Neighbours& near)
        : bodies_(bodies), i_(i), from_(bodies.at[i]), half_size_(bodies.half_size[i]),
          barriers_(bodies.barriers(i)), around_(around), rules_(rules), near_(near) {}

    void make(const Intent& intent, const Separation& separation) {
        const Vec2 to = destination(intent, separation);
        bodies_.outcome[i_].moved = to - from_;
        bodies_.place(i_, to);
    }

private:
    Vec2 destination(const Intent& intent, const Separation& separation) {
        const bool unsettled = bodies_.unsettled[i_] > 0;
        // Separation may turn the step any way, but never lengthens it.
        const Length stride = length(intent.step);
        const Length reach =
            half_size_ + (unsettled ? std::max(stride, elbow_room) : stride) + rounding_margin;
        const Separation::Push push = gather(reach, separation);
        if (intent.drive == Drive::attack) {
            return go_straight(intent.step);
        }
        if (around_.map.plain_floor(from_, reach)) {
            barriers_ = {};
        }
        const Vec2 to = intent.step == Vec2{}
                            ? from_
                            : walk([&] { return separation.steered(intent.step, stride, push); });
        return unsettled ? settle(to) : to;
    }

    Mover mover() const { return {from_, half_size_, around_.map, barriers_, near_.bodies()}; }

    /// Lists the bodies that this move could touch, and gives the separation push of those that are near.
    Separation::Push gather(Length reach, const Separation& separation) {
        near_.clear();
        const Solidity solidity = bodies_.solidity[i_];
        if (solidity == Solidity::leaping) {
            return {};
        }
        const Separation::Push push =
            reach <= longest_lane_reach ? sweep(reach, separation) : sweep_far(reach);
        for (const Body& player : around_.players) {
            if (world::overlap(from_, player.at, reach + player.half_size) && solidity == Solidity::solid) {
                near_.add_player(player);
            }
        }
        return push;
    }

    Separation::Push sweep(Length reach, const Separation& separation) {
        Separation::Push push;
        Matches matches;
        const auto list = [&](Index other) { near_.add_enemy(bodies_, other); };
        const Lanes own_x = in_every_lane(from_.x);
        const Lanes own_y = in_every_lane(from_.y);
        const Lanes own_reach = in_every_lane(reach);
        const WrappingLanes own_index = WrappingLanes{} + static_cast<std::uint16_t>(i_);
        bodies_.grid.buckets_near(from_, reach, rules_.separation_radius, [&](const Bucket& bucket) {
            const Lanes x = difference(own_x, bucket.x);
            const Lanes y = difference(own_y, bucket.y);
            const Lanes present = (bucket.half_size > 0) & (bucket.index != own_index);
            separation.add(push, x, y, present);
            const Lanes within_reach = greater(magnitude(x), magnitude(y)) < bucket.half_size + own_reach;
            matches.note(bucket, within_reach & present);
            if (matches.full()) {
                matches.take(list);
            }
        });
        matches.take(list);
        return push;
    }

    /// A long step leaves the body's neighbours behind at once, so separation does not turn it.
    Separation::Push sweep_far(Length reach) {
        bodies_.grid.near(from_, reach, [&](Index other) {
            if (other != i_ && bodies_.blocks_enemies(other)) {
                near_.add_enemy(bodies_, other);
            }
        });
        return {};
    }

    /// `touched` is the first body that it met on either axis.
    void record(const Body* touched, world::Stop on_lead, world::Stop on_other) {
        Outcome& outcome = bodies_.outcome[i_];
        outcome.terrain = on_lead.terrain || on_other.terrain;
        if (touched == nullptr) {
            return;
        }
        outcome.first_body = touched->id;
        for (const Body* body : {touched, on_lead.body, on_other.body}) {
            if (near_.is_enemy(body)) {
                outcome.first_enemy = body->id;
                return;
            }
        }
    }

    void record(const Mover& done, Axis lead) {
        record(done.first_touched(), done.stop(lead), done.stop(other(lead)));
    }

    /// Terrain is tested along the true line, as the telegraph was: going an axis at a time would catch on a
    /// corner that the line only just clears.
    Vec2 go_straight(Vec2 wanted) {
        const Vec2 step =
            around_.map.furthest(from_, from_ + wanted, half_size_, bodies_.barriers(i_)) - from_;
        const Mover among_bodies(from_, half_size_, around_.map, {}, near_.bodies());
        Mover whole = among_bodies;
        whole.advance(step);
        record(whole, world::larger_axis(step));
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

    /// The step is worked out after the batch is filled, so that the processor has finished those stores.
    template <typename Steer>
    Vec2 walk(Steer steer) {
        const bool open_floor = barriers_.bits == 0;
        if (open_floor && near_.bodies().empty()) {
            bodies_.slide[i_].blocker = ActorId::none;
            return from_ + steer();
        }
        const bool few = near_.bodies().size() <= lane_count;
        const NeighbourBatch batch(from_, half_size_, few ? near_.bodies() : std::span<const Body>{});
        const Vec2 step = steer();
        if (open_floor && few && larger_part(step) <= world::longest_stride && !batch.overlaps_any()) {
            return go_round(step, BatchMover(batch));
        }
        return go_round(step);
    }

    /// As a body slides along a blocker, its goal moves round to the side. That alone must not end the slide.
    Axis lead_of(Vec2 step) const {
        const Slide& slide = bodies_.slide[i_];
        const bool goes_on =
            slide.blocker != ActorId::none && 2 * std::abs(part(step, slide.blocked)) >= larger_part(step);
        return goes_on ? slide.blocked : world::larger_axis(step);
    }

    bool slides_round(const Body* blocker) const { return rules_.slide && near_.is_enemy(blocker); }

    Vec2 go_round(Vec2 step) {
        const Axis lead = lead_of(step);
        Mover straight = mover();
        straight.advance(step, lead);
        record(straight, lead);
        const Body* const blocker = straight.stop(lead).body;
        if (!slides_round(blocker)) {
            bodies_.slide[i_].blocker = ActorId::none;
            straight.slip_round_corner(step, lead);
            return straight.at();
        }
        Mover up_to_face = mover();
        up_to_face.advance(lead, part(step, lead));
        return sidestep(up_to_face, step, lead, *blocker);
    }

    /// The same, for a step of a single stride. After its first axis such a step already touches any blocker.
    Vec2 go_round(Vec2 step, BatchMover quick) {
        const Axis lead = lead_of(step);
        const world::Stop on_lead = quick.advance(lead, part(step, lead));
        if (slides_round(on_lead.body)) {
            record(on_lead.body, on_lead, {});
            return sidestep(quick, step, lead, *on_lead.body);
        }
        const world::Stop on_other = quick.advance(other(lead), part(step, other(lead)));
        record(on_lead.body != nullptr ? on_lead.body : on_other.body, on_lead, on_other);
        bodies_.slide[i_].blocker = ActorId::none;
        return quick.at();
    }

    int first_side(Vec2 step, Axis lead, const Body& blocker) const {
        const Length drift = part(step, other(lead));
        if (2 * std::abs(drift) >= std::abs(part(step, lead))) {
            return core::sign(drift);
        }
        const Length offset = part(from_ - blocker.at, other(lead));
        // Two bodies that meet exactly head-on each go to their own left, which parts them.
        return core::sign(offset != 0 ? offset : part(left_of(step), other(lead)));
    }

    template <typename AnyMover>
    Vec2 sidestep(const AnyMover& up_to_face, Vec2 step, Axis lead, const Body& blocker) {
        Slide& slide = bodies_.slide[i_];
        if (slide.blocker != blocker.id || slide.blocked != lead) {
            slide = {blocker.id, lead, static_cast<std::int8_t>(first_side(step, lead, blocker))};
        }
        const Axis along_face = other(lead);
        const Length unspent = larger_part(step) - larger_part(up_to_face.at() - from_);
        for (const int side : {+slide.side, -slide.side}) {
            const Length to_corner =
                half_size_ + blocker.half_size - side * part(from_ - blocker.at, along_face);
            AnyMover aside = up_to_face;
            aside.advance(along_face, side * std::clamp(to_corner, 0, unspent));
            if (aside.at() != up_to_face.at() || unspent == 0 || to_corner <= 0) {
                slide.side = static_cast<std::int8_t>(side);
                return aside.at();
            }
        }
        return up_to_face.at();
    }

    /// Moves the body out of an overlap, or makes room for a neighbour that is in one. It does nothing if the
    /// body's own move went somewhere.
    Vec2 settle(Vec2 to) {
        Vec2 away;
        bool overlapped = false;
        std::uint8_t level = bodies_.unsettled[i_];
        for (const Index other : near_.enemies()) {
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

    /// A body in an overlap may move only away from all that it overlaps, so the outermost body of a heap can
    /// always move. Where it has a choice, its id picks the direction, so that a heap spreads evenly.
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
    world::Barriers barriers_; ///< None where there is only floor within its reach.
    const Surroundings& around_;
    const CrowdRules& rules_;
    Neighbours& near_;
};

void climb(Bodies& bodies, Index i, Length wanted, const world::TileMap& map) {
    Length& height = bodies.height[i];
    if (bodies.solidity[i] == Solidity::leaping) {
        height = wanted;
    } else if (wanted > 0 || map.fits(bodies.at[i], bodies.half_size[i], world::blocks_walker)) {
        height += std::clamp(wanted - height, -climb_stride, climb_stride);
        bodies.flying[i] = height > 0 && (wanted > 0 || bodies.flying[i] != 0) ? 1 : 0;
    }
}

} // namespace

void move_crowd(Bodies& bodies, std::span<const Intent> intents, const Surroundings& around,
                const CrowdRules& rules, Neighbours& scratch) {
    const Separation separation(rules.separation_radius);
    scratch.make_room(bodies.size() + around.players.size());
    for (Index i = 0; i < intents.size(); ++i) {
        const Intent& intent = intents[i];
        if (bodies.height[i] != intent.height) {
            climb(bodies, i, intent.height, around.map);
        }
        bodies.outcome[i] = {};
        bodies.outcome[i].wanted = intent.step;
        if (intent.drive != Drive::pinned && (intent.step != Vec2{} || bodies.unsettled[i] > 0)) {
            Move(bodies, i, around, rules, scratch).make(intent, separation);
        }
    }
}

} // namespace skerry::enemy::motion
