#include "tests/bench/measure.hpp"

#include "server/sim/world.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/bench/cpu_clock.hpp"
#include "tests/bench/detour.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <optional>

namespace skerry::bench {
namespace {

/// The enemies are sorted once in this many ticks, so each round pays for one sort.
constexpr int round_ticks = 32;
/// Most of a quick run would go on waiting for Detour's horde to pack. So it takes longer steps until near
/// the end.
constexpr Ticks hurried_step{4};
constexpr Ticks unhurried_lead_in = one_second * 2;

/// By spawn order, which no sort changes. Bodies in the air or dead may overlap, and get no size.
std::vector<Figure> figures_of(const sim::World& world) {
    const enemy::Enemies& enemies = world.enemies;
    std::vector<Figure> figures(enemies.by_spawn_index.size(), {.radius = -core::to_u(world::max_half_size)});
    for (enemy::Index i = 0; i < enemies.size(); ++i) {
        Figure& figure = figures[enemies.tags[i].spawn_index];
        figure.x = core::to_u(enemies.bodies.at[i].x);
        figure.y = core::to_u(enemies.bodies.at[i].y);
        if (enemies.bodies.blocks_enemies(i)) {
            figure.radius = core::to_u(enemies.bodies.half_size[i]);
        }
    }
    return figures;
}

/// Takes one more tick, outside the timed ones, whose caches it would otherwise disturb.
template <typename Look, typename Step>
Conduct observe(Look look, Step step, Outline outline) {
    const std::vector<Figure> before = look();
    step();
    const std::vector<Figure> after = look();
    return {share_overlapping(after, outline), mean_distance(before, after) * core::ticks_per_second};
}

/// Both engines on one scene.
class Contest {
public:
    Contest(SceneKind kind, int enemies, bool quick)
        : scene_(kind, enemies), enemies_(enemies), quick_(quick) {
        start();
    }

    Figures round() {
        if (scene_.world().now >= scene_.lead_in() + scene_.span()) {
            scene_.restart();
            start();
        }
        Figures figures = time_skerry();
        figures.conduct =
            observe([&] { return figures_of(scene_.world()); }, [&] { scene_.step(); }, Outline::square);
        const auto& minds = scene_.world().enemies.minds;
        figures.with_target =
            1 - static_cast<double>(std::ranges::count(minds, ActorId::none, &enemy::ai::Mind::target)) /
                    enemies_;
        figures.detour_ns = time_detour();
        figures.detour = observe([&] { return peer_->figures(); }, [&] { peer_->step(); }, Outline::circle);
        return figures;
    }

private:
    void start() {
        peer_.emplace(scene_);
        for (int tick = 0; tick < scene_.lead_in().count; ++tick) {
            scene_.step();
        }
        for (Ticks left = scene_.lead_in(); left > Ticks{};) {
            const Ticks time = quick_ && left > unhurried_lead_in ? hurried_step : one_tick;
            peer_->step(time);
            left -= time;
        }
    }

    double each(std::int64_t nanoseconds) const {
        return static_cast<double>(nanoseconds) / round_ticks / enemies_;
    }

    Figures time_skerry() {
        std::array<std::int64_t, index_of(sim::Pass::land) + 1> spent{};
        std::int64_t mark = 0;
        const sim::PassListener listener = [&](sim::Pass pass) {
            const std::int64_t now = cpu_nanoseconds();
            spent[index_of(pass)] += now - std::exchange(mark, now);
        };
        const std::uint64_t allocated = allocations();
        mark = cpu_nanoseconds();
        for (int tick = 0; tick < round_ticks; ++tick) {
            scene_.step(listener);
        }
        Figures figures{.movement_ns = each(spent[index_of(sim::Pass::movement)]),
                        .ai_ns = each(spent[index_of(sim::Pass::ai)]),
                        .combat_ns = each(spent[index_of(sim::Pass::combat)]),
                        .tick_ns = each(std::reduce(spent.begin(), spent.end())),
                        .allocations = static_cast<double>(allocations() - allocated)};
        mark = cpu_nanoseconds();
        sim::state_hash(scene_.world());
        figures.hash_ns = each(cpu_nanoseconds() - mark) * round_ticks;
        return figures;
    }

    double time_detour() {
        std::int64_t spent = 0;
        for (int tick = 0; tick < round_ticks; ++tick) {
            spent += peer_->step();
        }
        return each(spent);
    }

    Scene scene_;
    int enemies_;
    bool quick_;
    std::optional<DetourPeer> peer_;
};

} // namespace

Figures measure(SceneKind kind, int enemies, bool quick) {
    // A small crowd's rounds are so short that one interruption spoils them, so it gets more.
    const int rounds = (quick ? 3 : 15) * (enemies <= 1000 ? 3 : 1);
    Contest contest(kind, enemies, quick);
    std::vector<Figures> all(rounds);
    std::ranges::generate(all, [&] { return contest.round(); });
    // A median would hide those that are rare.
    const double mean_allocations =
        std::transform_reduce(all.begin(), all.end(), 0.0, std::plus{}, std::mem_fn(&Figures::allocations)) /
        rounds;
    const auto median = [&](auto figure) {
        std::ranges::nth_element(all, all.begin() + rounds / 2, {}, figure);
        return std::invoke(figure, all[rounds / 2]);
    };
    Figures figures{median(&Figures::movement_ns), median(&Figures::ai_ns),   median(&Figures::combat_ns),
                    median(&Figures::tick_ns),     median(&Figures::hash_ns), mean_allocations,
                    median(&Figures::with_target)};
    figures.conduct.overlapping = median([](const Figures& one) { return one.conduct.overlapping; });
    figures.conduct.speed = median([](const Figures& one) { return one.conduct.speed; });
    figures.detour_ns = median(&Figures::detour_ns);
    figures.detour = {median([](const Figures& one) { return one.detour.overlapping; }),
                      median([](const Figures& one) { return one.detour.speed; })};
    return figures;
}

} // namespace skerry::bench
