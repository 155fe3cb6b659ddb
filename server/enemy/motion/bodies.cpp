#include "server/enemy/motion/bodies.hpp"

namespace skerry::enemy::motion {

Index Bodies::add(const world::Body& body, Length start_height) {
    const Index i = size();
    for_each_field([](auto& field) { field.emplace_back(); });
    id[i] = body.id;
    at[i] = body.at;
    half_size[i] = body.half_size;
    height[i] = start_height;
    flying[i] = start_height > 0 ? 1 : 0;
    grid.add(body.at, body.half_size, true);
    note_overlaps(i);
    return i;
}

void Bodies::set_solidity(Index i, Solidity to) {
    solidity[i] = to;
    grid.set_blocks(i, half_size[i], blocks_enemies(i));
}

void Bodies::note_overlaps(Index i) {
    grid.near(at[i], half_size[i], [&](Index other) {
        if (other != i && blocks_enemies(other) &&
            world::overlap(at[i], at[other], half_size[i] + half_size[other])) {
            unsettled[i] = most_unsettled;
            unsettled[other] = most_unsettled;
        }
    });
}

void Bodies::rebuild_grid() {
    grid.clear();
    for (Index i = 0; i < size(); ++i) {
        grid.add(at[i], half_size[i], blocks_enemies(i));
    }
}

} // namespace skerry::enemy::motion
