#pragma once

#include "shared/capture/capture.hpp"
#include "shared/replica/state.hpp"

namespace skerry::capture {

/// Tells which events are marked moments. The catalogue and the state must outlast it.
class Marker {
public:
    Marker(const world::Catalogue& catalogue, const replica::State& state);

    /// Its time and its tick are left to the caller.
    std::optional<Mark> mark(const world::Event& event) const;

private:
    const world::Catalogue* catalogue_;
    const replica::State* state_;
    std::vector<replica::EnemyNet> bosses_;
};

} // namespace skerry::capture
