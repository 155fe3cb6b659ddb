#include "tests/horde/recorded_scene.hpp"

#include "server/record/replicate.hpp"

#include <map>

namespace skerry::test {

RecordedScene& RecordedScene::of(bench::SceneKind kind, int enemies) {
    static std::map<std::pair<bench::SceneKind, int>, RecordedScene> scenes;
    return scenes.try_emplace({kind, enemies}, kind, enemies).first->second;
}

RecordedScene::RecordedScene(bench::SceneKind kind, int enemies) : scene_(kind, enemies) {
    for (Ticks t; t < one_second * 4; t += one_tick) {
        scene_.step();
    }
}

const RecordedScene::Tick& RecordedScene::tick(std::size_t index) {
    while (ticks_.size() <= index) {
        const std::span<const world::Event> events = scene_.step();
        Tick& next = ticks_.emplace_back();
        next.events.assign(events.begin(), events.end());
        record::replicate(scene_.world(), next.state);
    }
    return ticks_[index];
}

world::Catalogue RecordedScene::catalogue() const {
    return record::catalogue_of(scene_.world());
}

} // namespace skerry::test
