#pragma once

#include "shared/replica/state.hpp"
#include "shared/world/catalogue.hpp"
#include "tests/bench/scene.hpp"

#include <deque>

namespace skerry::test {

/// The replicated ticks of a scene, from when the fight is thick around the players. A scene is the same
/// every time, so each tick is simulated once and then kept for all the tests that send it.
class RecordedScene {
public:
    struct Tick {
        replica::State state;
        std::vector<world::Event> events;
    };

    static RecordedScene& of(bench::SceneKind kind, int enemies);
    RecordedScene(bench::SceneKind kind, int enemies);

    const Tick& tick(std::size_t index);
    world::Catalogue catalogue() const;

private:
    bench::Scene scene_;
    std::deque<Tick> ticks_;
};

} // namespace skerry::test
