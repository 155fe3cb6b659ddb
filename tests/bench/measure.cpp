#include "tests/bench/measure.hpp"

#include "server/record/replicate.hpp"
#include "server/sim/world.hpp"
#include "shared/threads/thread_crew.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/bench/cpu_clock.hpp"
#include "tests/bench/detour.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <stdexcept>

namespace skerry::bench {
namespace {

/// Sorting starts once in this many ticks, so each round pays its share.
constexpr int round_ticks = 32;
/// Most of a quick run would go on waiting for Detour's horde to pack. So it takes longer steps until near
/// the end.
constexpr Ticks hurried_step{4};
constexpr Ticks unhurried_lead_in = one_second * 2;

/// Bodies in the air or dead may overlap, and get no size.
Figure figure_of(const enemy::motion::Bodies& bodies, enemy::Index i) {
    return {core::to_u(bodies.at[i].x), core::to_u(bodies.at[i].y),
            core::to_u(bodies.blocks_enemies(i) ? bodies.half_size[i] : -world::max_half_size)};
}

template <typename Work>
std::int64_t cpu_time_of(Work work) {
    const std::int64_t began = cpu_nanoseconds();
    work();
    return cpu_nanoseconds() - began;
}

/// Every engine on one scene.
class Contest {
public:
    Contest(SceneKind kind, int enemies, const Options& options)
        : scene_(kind, enemies), enemies_(enemies), quick_(options.quick),
          with_peer_(!options.no_peer && !is_pile_up(kind) && enemies <= DetourPeer::most_agents) {
        if (options.threads > 1) {
            twin_.emplace(kind, enemies).employ(crew_.emplace(options.threads));
        }
        start();
    }

    Figures round() {
        if (scene_.world().now >= scene_.lead_in() + scene_.span()) {
            scene_.restart();
            if (twin_) {
                twin_->restart();
            }
            start();
        }
        Figures figures;
        time_skerry(figures);
        observe_skerry(figures);
        if (twin_) {
            time_twin(figures);
        }
        if (peer_) {
            time_peer(figures);
        }
        return figures;
    }

    double p99_tick_ns() {
        const auto place = ticks_.begin() + std::ssize(ticks_) * 99 / 100;
        std::ranges::nth_element(ticks_, place);
        return *place;
    }

private:
    void start() {
        if (with_peer_) {
            peer_.emplace(scene_);
        }
        for (int tick = 0; tick < scene_.lead_in().count; ++tick) {
            scene_.step();
        }
        for (int tick = 0; twin_ && tick < scene_.lead_in().count; ++tick) {
            twin_->step();
        }
        for (Ticks left = scene_.lead_in(); peer_ && left > Ticks{};) {
            const Ticks time = quick_ && left > unhurried_lead_in ? hurried_step : one_tick;
            peer_->step(time);
            left -= time;
        }
        record::replicate(scene_.world(), state_);
    }

    /// A pile-up may breed, so there the time is shared among all who live.
    double each(std::int64_t nanoseconds, int ticks = round_ticks) const {
        const double enemies = is_pile_up(scene_.kind()) ? scene_.world().enemies.living : enemies_;
        return static_cast<double>(nanoseconds) / ticks / enemies;
    }

    void time_skerry(Figures& figures) {
        std::array<std::int64_t, index_of(sim::Pass::land) + 1> spent{};
        std::int64_t upkeep = 0;
        std::int64_t mark = 0;
        sim::Pass last{};
        const sim::PassListener listener = [&](sim::Pass pass) {
            const std::int64_t now = cpu_nanoseconds();
            spent[index_of(pass)] += now - mark;
            upkeep += std::exchange(last, pass) == sim::Pass::land ? now - mark : 0;
            mark = now;
        };
        ticks_.reserve(ticks_.size() + round_ticks);
        const std::uint64_t allocated = allocations();
        const std::int64_t began = elapsed_nanoseconds();
        mark = cpu_nanoseconds();
        for (int tick = 0; tick < round_ticks; ++tick) {
            const std::int64_t before = mark;
            scene_.step(listener);
            ticks_.push_back(each(mark - before, 1));
        }
        figures.alone_ns = twin_ ? each(elapsed_nanoseconds() - began) : 0;
        figures.allocations = static_cast<double>(allocations() - allocated);
        figures.movement_ns = each(spent[index_of(sim::Pass::movement)]);
        figures.ai_ns = each(spent[index_of(sim::Pass::ai)]);
        figures.combat_ns = each(spent[index_of(sim::Pass::combat)]);
        figures.upkeep_ns = each(upkeep);
        figures.tick_ns = each(std::reduce(spent.begin(), spent.end()));
        figures.replicate_ns = each(cpu_time_of([&] { record::replicate(scene_.world(), state_); }), 1);
        figures.hash_ns = each(cpu_time_of([&] { sim::state_hash(scene_.world()); }), 1);
    }

    /// Takes one more tick, outside the timed ones, whose caches it would otherwise disturb.
    void observe_skerry(Figures& figures) {
        const sim::World& world = scene_.world();
        const enemy::motion::Bodies& bodies = world.enemies.bodies;
        const std::vector<ActorId> ids = bodies.id;
        std::vector<Figure> before(ids.size());
        for (enemy::Index i = 0; i < ids.size(); ++i) {
            before[i] = figure_of(bodies, i);
        }
        scene_.step();
        std::vector<Figure> after = before;
        for (std::size_t k = 0; k < ids.size(); ++k) {
            if (const enemy::Index i = world.table.find(ids[k]); i != enemy::no_index) {
                after[k] = figure_of(bodies, i);
            }
        }
        figures.overlapping = share_overlapping(after, Outline::square);
        figures.speed = mean_distance(before, after) * core::ticks_per_second;
        figures.living = world.enemies.living;
        const auto without = std::ranges::count(world.enemies.minds, ActorId::none, &enemy::ai::Mind::target);
        figures.with_target = 1 - static_cast<double>(without) / bodies.size();
    }

    void time_twin(Figures& figures) {
        // It reads the clock as often as the single thread did, so that this is no part of the gain.
        const sim::PassListener listener = [](sim::Pass /*pass*/) { cpu_nanoseconds(); };
        const std::int64_t began = elapsed_nanoseconds();
        for (int tick = 0; tick < round_ticks; ++tick) {
            twin_->step(listener);
        }
        figures.shared_ns = each(elapsed_nanoseconds() - began);
        twin_->step();
        if (sim::state_hash(twin_->world()) != sim::state_hash(scene_.world())) {
            throw std::runtime_error("more threads gave another hash");
        }
    }

    void time_peer(Figures& figures) {
        std::int64_t spent = 0;
        for (int tick = 0; tick < round_ticks; ++tick) {
            spent += peer_->step();
        }
        figures.detour_ns = each(spent);
        const std::vector<Figure> before = peer_->figures();
        peer_->step();
        const std::vector<Figure> after = peer_->figures();
        figures.detour_overlapping = share_overlapping(after, Outline::circle);
        figures.detour_speed = mean_distance(before, after) * core::ticks_per_second;
    }

    Scene scene_;
    int enemies_;
    bool quick_;
    bool with_peer_;
    std::optional<threads::ThreadCrew> crew_;
    std::optional<Scene> twin_; ///< The same scene, on the crew.
    std::optional<DetourPeer> peer_;
    replica::State state_;
    std::vector<double> ticks_;
};

} // namespace

Figures measure(SceneKind kind, int enemies, const Options& options) {
    // A small crowd's rounds are so short that one interruption spoils them, so it gets more.
    const int rounds = (options.quick ? 3 : 15) * (enemies <= 1000 ? 3 : 1);
    Contest contest(kind, enemies, options);
    std::vector<Figures> all(rounds);
    std::ranges::generate(all, [&] { return contest.round(); });
    Figures figures{.worst_round_ns = std::ranges::max(all, {}, &Figures::tick_ns).tick_ns,
                    .p99_tick_ns = contest.p99_tick_ns()};
    // A median would hide those that are rare.
    for (const Figures& round : all) {
        figures.allocations += round.allocations / rounds;
    }
    for (const auto figure :
         {&Figures::movement_ns, &Figures::ai_ns, &Figures::combat_ns, &Figures::upkeep_ns, &Figures::tick_ns,
          &Figures::hash_ns, &Figures::replicate_ns, &Figures::living, &Figures::with_target,
          &Figures::overlapping, &Figures::speed, &Figures::detour_ns, &Figures::detour_overlapping,
          &Figures::detour_speed, &Figures::alone_ns, &Figures::shared_ns}) {
        std::ranges::nth_element(all, all.begin() + rounds / 2, {}, figure);
        figures.*figure = all[rounds / 2].*figure;
    }
    return figures;
}

} // namespace skerry::bench
