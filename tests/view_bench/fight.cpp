#include "tests/view_bench/fight.hpp"

#include "server/sim/world.hpp"
#include "tests/bench/scene.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace skerry::view_bench {
namespace {

constexpr Vec2 arena{50 * one_u, 28 * one_u};
constexpr Length pitch = 780;
constexpr std::array<Vec2, 4> stations{
    {{25'000, 14'000}, {14'000, 9'000}, {36'000, 9'000}, {25'000, 21'000}}};
/// Half are a horde's own small crabs. The rest cost more to draw, and one in eight has an affix and so a
/// title.
constexpr std::array<std::string_view, 8> cast{
    R"("id": "skitter")", R"("id": "elver")",
    R"("id": "skitter")", R"("id": "rusher")",
    R"("id": "skitter")", R"("id": "rusher")",
    R"("id": "skitter")", R"("id": "elver", "overlays": ["swift"])"};

scenario::Scenario load_arena() {
    std::string text =
        fmt::format(R"({{ "seed": 1, "seconds": 600, "arena": {{ "size": [{}, {}] }}, "players": [)",
                    arena.x / one_u, arena.y / one_u);
    for (const Vec2 at : stations) {
        text +=
            fmt::format(R"({{ "at": [{}, {}], "invulnerable": true }},)", core::to_u(at.x), core::to_u(at.y));
    }
    text += R"(], "enemies": [)";
    Random random{2};
    for (Length y = pitch / 2; y < arena.y - pitch / 2; y += pitch) {
        for (Length x = pitch / 2; x < arena.x - pitch / 2; x += pitch) {
            if (std::ranges::none_of(stations, [&](Vec2 at) { return within(at, {x, y}, 2 * pitch); })) {
                text += fmt::format(
                    R"({{ {}, "at": [{}, {}], "set": {{ "detection_range": 100, "leash_radius": 100 }} }},)",
                    cast[random.below(cast.size())], core::to_u(x), core::to_u(y));
            }
        }
    }
    scenario::Loaded loaded = scenario::load_text(text + "] }");
    if (!loaded.scenario) {
        throw std::runtime_error(document::text_of(loaded.problems));
    }
    return std::move(*loaded.scenario);
}

class Melee final : public Fight {
public:
    Melee() : scenario_(load_arena()), world_(sim::make_world(scenario_.content, scenario_.setup)) {
        for (std::size_t seat = 0; seat < stations.size(); ++seat) {
            next_.commands.emplace_back(scenario_.players[seat].join(static_cast<Seat>(seat)));
        }
    }

    std::span<const world::Event> step() override {
        for (std::size_t seat = 0; seat < world_->players.size(); ++seat) {
            next_.inputs.push_back({static_cast<Seat>(seat), input_of(static_cast<Seat>(seat), world_->now)});
        }
        const std::span<const world::Event> events = sim::step(*world_, std::exchange(next_, {}));
        for (const world::Event& event : events) {
            if (event.type == world::EventType::died) {
                const Vec2 edge{random_.between(one_u, arena.x - one_u),
                                random_.coin() ? one_u : arena.y - one_u};
                next_.commands.emplace_back(sim::Spawn{*scenario_.content->find_enemy("skitter"), edge});
            }
        }
        return events;
    }
    const sim::World& world() const override { return *world_; }
    world::Input controls(Ticks now) const override { return input_of(Seat{}, now); }

private:
    static world::Input input_of(Seat seat, Ticks now) {
        const auto turn = static_cast<std::int32_t>(index_of(seat));
        return {.view_tick = now,
                .aim = {static_cast<std::uint16_t>(900 * now.count + 20'000 * turn)},
                .strike = true,
                .cast = now.count % 30 == 7 * turn,
                .technique = static_cast<world::TechniqueId>((now.count / 30 + turn) % 5)};
    }

    scenario::Scenario scenario_;
    sim::WorldPtr world_;
    sim::TickInput next_;
    Random random_{1};
};

class Horde final : public Fight {
public:
    explicit Horde(int enemies) : scene_(bench::SceneKind::horde, enemies) {}

    std::span<const world::Event> step() override { return scene_.step(); }
    const sim::World& world() const override { return scene_.world(); }
    world::Input controls(Ticks now) const override {
        world::Input input;
        world::walk_toward(input, scene_.course(0, now + one_tick) - scene_.course(0, now),
                           world().tuning().player.rules.speed);
        return input;
    }

private:
    bench::Scene scene_;
};

} // namespace

std::unique_ptr<Fight> melee() {
    return std::make_unique<Melee>();
}

std::unique_ptr<Fight> horde(int enemies) {
    return std::make_unique<Horde>(enemies);
}

} // namespace skerry::view_bench
