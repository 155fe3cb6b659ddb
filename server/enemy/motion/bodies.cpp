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
    grid.add(body.at, body.half_size);
    note_overlaps(i);
    return i;
}

void Bodies::note_overlaps(Index i) {
    grid.cells_near(at[i], half_size[i], [&](Grid::Cell cell) {
        // To look through a heap for each body that joins it would take quadratic time. So all of an overfull
        // cell are unsettled together, once between moves, and one that overlaps nothing settles again.
        if (cell.overfull()) {
            unsettled[i] = most_unsettled;
            if (grid.mark(cell)) {
                cell.for_each([&](Index other) { unsettled[other] = most_unsettled; });
            }
            return;
        }
        cell.for_each([&](Index other) {
            if (other != i && blocks_enemies(other) &&
                world::overlap(at[i], at[other], half_size[i] + half_size[other])) {
                unsettled[i] = most_unsettled;
                unsettled[other] = most_unsettled;
            }
        });
    });
}

void Bodies::rebuild_grid() {
    grid.clear();
    for (Index i = 0; i < size(); ++i) {
        grid.add(at[i], half_size[i]);
    }
}

} // namespace skerry::enemy::motion
