#include "server/enemy/motion/crowd.hpp"

#include <algorithm>

namespace skerry::enemy::motion {
namespace {

constexpr Length spot_spacing = 100;
constexpr std::int32_t spot_rings = 120;

bool clear_of_bodies(Vec2 at, const SpotWanted& wanted, const Bodies& bodies, const Surroundings& around) {
    const Length reach = wanted.half_size + *wanted.gap;
    const auto in_the_way = [&](const world::Body& body) {
        return body.id != wanted.self && world::overlap(at, body.at, reach + body.half_size);
    };
    bool clear = std::ranges::none_of(around.players, in_the_way);
    bodies.grid.near(at, reach, [&](Index i) {
        clear = clear && !(bodies.blocks_enemies(i) && in_the_way(bodies.body(i)));
    });
    return clear;
}

} // namespace

std::optional<Vec2> nearest_spot(const SpotWanted& wanted, const Bodies& bodies, const Surroundings& around) {
    const bool in_the_open = around.map.fits(wanted.near, 0, wanted.barriers);
    std::optional<Vec2> best;
    const auto consider = [&](std::int32_t column, std::int32_t row) {
        const Vec2 offset{column * spot_spacing, row * spot_spacing};
        const Vec2 at = wanted.near + offset;
        if ((!best || dot(offset, offset) < dot(*best, *best)) &&
            around.map.fits(at, wanted.half_size, wanted.barriers) &&
            (!wanted.gap || clear_of_bodies(at, wanted, bodies, around)) &&
            (!in_the_open || around.map.passes(wanted.near, at, 0, wanted.barriers))) {
            best = offset;
        }
    };
    consider(0, 0);
    // Square rings, until even the nearest point of one is further than the best so far.
    for (std::int32_t ring = 1; ring <= spot_rings && (!best || ring * spot_spacing < length(*best));
         ++ring) {
        for (std::int32_t i = -ring; i < ring; ++i) {
            consider(ring, i);
            consider(-ring, -i);
            consider(-i, ring);
            consider(i, -ring);
        }
    }
    return best ? std::optional(wanted.near + *best) : std::nullopt;
}

void make_solid_again(Bodies& bodies, Index i, const Surroundings& around) {
    if (bodies.solidity[i] != Solidity::charging && bodies.solidity[i] != Solidity::leaping) {
        return;
    }
    const SpotWanted wanted{bodies.at[i], bodies.half_size[i], bodies.barriers(i), 0, bodies.id[i]};
    bodies.place(i, nearest_spot(wanted, bodies, around).value_or(bodies.at[i]));
    bodies.set_solidity(i, Solidity::solid);
    bodies.note_overlaps(i);
}

} // namespace skerry::enemy::motion
