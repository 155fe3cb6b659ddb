#include "server/enemy/motion/move.hpp"

#include <algorithm>
#include <cstdlib>

namespace skerry::enemy::motion {
namespace {

using world::Axis;
using world::Body;
using world::Mover;

/// One body's move on one tick.
class Move {
public:
    Move(Bodies& bodies, Index i, const Setting& setting, const Neighbours& near)
        : bodies_(bodies), i_(i), from_(bodies.at[i]), half_size_(bodies.half_size[i]),
          barriers_(bodies.barriers(i)), setting_(setting), near_(near) {}

    Vec2 destination(const Intent& intent, Length reach, Vec2 push) {
        if (intent.drive == Drive::attack) {
            return go_straight(intent.step);
        }
        if (map().plain_floor(from_, reach)) {
            barriers_ = {};
        }
        const Vec2 to = intent.step == Vec2{} ? from_ : walk(setting_.separation.steered(intent.step, push));
        return bodies_.unsettled[i_] > 0 ? settle(to) : to;
    }

private:
    const world::TileMap& map() const { return setting_.around.map; }
    Mover mover() const { return {from_, half_size_, map(), barriers_, near_.bodies()}; }

    void record(const Mover& done, Axis lead) {
        const world::Stop on_lead = done.stop(lead);
        const world::Stop on_other = done.stop(other(lead));
        const Body* const touched = done.first_touched();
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

    /// Terrain is tested along the true line, as the telegraph was: going an axis at a time would catch on a
    /// corner that the line only just clears.
    Vec2 go_straight(Vec2 wanted) {
        const Vec2 step = map().furthest(from_, from_ + wanted, half_size_, bodies_.barriers(i_)) - from_;
        const Mover among_bodies(from_, half_size_, map(), {}, near_.bodies());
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
        return map().fits(part_way.at(), half_size_, bodies_.barriers(i_)) ? part_way.at() : from_;
    }

    /// As a body slides along a blocker, its goal moves round to the side. That alone must not end the slide.
    Axis lead_of(Vec2 step) const {
        const Slide& slide = bodies_.slide[i_];
        const bool goes_on =
            slide.blocker != ActorId::none && 2 * std::abs(part(step, slide.blocked)) >= larger_part(step);
        return goes_on ? slide.blocked : world::larger_axis(step);
    }

    bool slides_round(const Body* blocker) const { return setting_.rules.slide && near_.is_enemy(blocker); }

    Vec2 walk(Vec2 step) {
        if (barriers_.bits == 0 && near_.bodies().empty()) {
            bodies_.slide[i_].blocker = ActorId::none;
            return from_ + step;
        }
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

    int first_side(Vec2 step, Axis lead, const Body& blocker) const {
        const Length drift = part(step, other(lead));
        if (2 * std::abs(drift) >= std::abs(part(step, lead))) {
            return core::sign(drift);
        }
        const Length offset = part(from_ - blocker.at, other(lead));
        // Two bodies that meet exactly head-on each go to their own left, which parts them.
        return core::sign(offset != 0 ? offset : part(left_of(step), other(lead)));
    }

    Vec2 sidestep(const Mover& up_to_face, Vec2 step, Axis lead, const Body& blocker) {
        Slide& slide = bodies_.slide[i_];
        if (slide.blocker != blocker.id || slide.blocked != lead) {
            slide = {blocker.id, lead, static_cast<std::int8_t>(first_side(step, lead, blocker))};
        }
        const Axis along_face = other(lead);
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

    /// Moves the body out of an overlap, or makes room for a neighbour that is in one. It does nothing if the
    /// body's own move went somewhere.
    Vec2 settle(Vec2 to) {
        Vec2 away;
        bool overlapped = false;
        std::uint8_t level = bodies_.unsettled[i_];
        for (std::size_t n = 0; n < near_.unsettled().size(); ++n) {
            const Body& body = near_.bodies()[n];
            const Length half_sizes = half_size_ + body.half_size;
            overlapped = overlapped || world::overlap(from_, body.at, half_sizes);
            if (near_.unsettled()[n] > bodies_.unsettled[i_] &&
                world::overlap(from_, body.at, half_sizes + elbow_room)) {
                away += with_length(from_ - body.at, one_u);
                level = std::max(level, near_.unsettled()[n]);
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
        for (std::size_t tried = 0; tried < escape_ways.size(); ++tried) {
            Mover out = mover();
            out.advance(scaled(escape_way(bodies_.id[i_], tried), escape_stride, 1));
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
    const Setting& setting_;
    const Neighbours& near_;
};

} // namespace

Vec2 make_move(Bodies& bodies, Index i, const Intent& intent, Vec2 push, const Setting& setting,
               Neighbours& near) {
    const Vec2 from = bodies.at[i];
    const Length reach = reach_of(bodies.half_size[i], longest_move(intent.step), bodies.unsettled[i]);
    if (bodies.solidity[i] == Solidity::solid) {
        for (const Body& player : setting.around.players) {
            if (world::overlap(from, player.at, reach + player.half_size)) {
                near.add_player(player);
            }
        }
    }
    const Vec2 to = Move(bodies, i, setting, near).destination(intent, reach, push);
    bodies.outcome[i].moved = to - from;
    return to;
}

} // namespace skerry::enemy::motion
