#include "tests/bench/wire_budget.hpp"

#include "server/record/replicate.hpp"
#include "tests/bench/cpu_clock.hpp"
#include "tests/replica/budgeted_link.hpp"

#include <deque>

namespace skerry::bench {
namespace {

using replica::test::BudgetedLink;

constexpr Ticks budget_run = one_second * 30;
constexpr int examined_clients = 2;
constexpr Vec2 widest_screen{25 * one_u, 14 * one_u};
constexpr Vec2 usual_screen{15 * one_u, 17 * one_u / 2};

bool shows(Vec2 half_screen, Vec2 player, const replica::Enemy& enemy) {
    const Vec2 offset = enemy.transform.position() - player;
    return std::abs(offset.x) <= half_screen.x && std::abs(offset.y) <= half_screen.y;
}

/// Compares one client's picture with the truth.
class Examiner {
public:
    void see(const replica::Page& page) {
        exact_.resize(
            std::max<std::size_t>(exact_.size(), std::size_t{page.block_count} * replica::slots_per_block));
        for (const auto& block : page.blocks) {
            std::fill_n(exact_.begin() + block.first, replica::slots_per_block, true);
        }
        for (const auto& [enemy, kind] : page.updates) {
            exact_[enemy.slot] = kind == replica::UpdateKind::exact;
        }
    }

    void examine(const BudgetedLink& link, const replica::SnapshotHistory& history, Vec2 player,
                 WireBudget& result) {
        const replica::State& truth = history.newest();
        played_ += one_tick;
        has_screen_ = has_screen_ || std::ranges::all_of(truth.enemies, [&](const replica::Enemy& enemy) {
                          return !shows(widest_screen, player, enemy) ||
                                 (link.receiver.enemy(enemy.slot) != nullptr && exact_[enemy.slot]);
                      });
        first_slots_ =
            played_ == one_tick ? history.slots().block_count() * replica::slots_per_block : first_slots_;
        const auto staleness = replica::Staleness::of(truth, player, [&](std::uint32_t slot) {
            // An enemy that has appeared since the client joined has been missed only for so long.
            const Ticks heard = link.receiver.heard(slot);
            const bool still_joining = heard == replica::never_heard && slot < first_slots_;
            return still_joining ? heard : std::max(heard, history.slots().occupied_since(slot));
        });
        has_all_ = has_all_ ||
                   std::ranges::all_of(staleness.bands, [](const auto& band) { return band.missing == 0; });
        result.screen_seconds =
            std::max(result.screen_seconds, has_screen_ ? 0 : (played_ + one_tick).seconds());
        result.all_seconds = std::max(result.all_seconds, has_all_ ? 0 : (played_ + one_tick).seconds());
        for (const replica::Staleness::Band& band : staleness.bands) {
            result.worst_stale_seconds = std::max(result.worst_stale_seconds, band.worst.seconds());
        }
        if (has_all_) {
            result.staleness += staleness;
            result.ghost_seconds =
                std::max(result.ghost_seconds, oldest_ghost(link, history, player).seconds());
        }
    }

private:
    Ticks oldest_ghost(const BudgetedLink& link, const replica::SnapshotHistory& history, Vec2 player) {
        std::map<std::uint32_t, Ticks> ghosts;
        Ticks oldest;
        for (const replica::Enemy& shown : link.receiver.state().enemies) {
            if (!shows(usual_screen, player, shown)) {
                continue;
            }
            const auto block = history.block(shown.slot / replica::slots_per_block);
            const auto real = std::ranges::find(block, shown.slot, &replica::Enemy::slot);
            if (real == block.end() || real->net.actor_id != shown.net.actor_id ||
                !within(real->transform.position(), shown.transform.position(), 8 * one_u)) {
                oldest = std::max(oldest, ghosts[shown.slot] = ghosts_[shown.slot] + one_tick);
            }
        }
        ghosts_ = std::move(ghosts);
        return oldest;
    }

    Ticks played_;
    bool has_screen_ = false;
    bool has_all_ = false;
    std::uint32_t first_slots_ = 0; ///< How many there were when it joined.
    std::vector<bool> exact_;
    std::map<std::uint32_t, Ticks> ghosts_; ///< How long each has been shown.
};

template <typename Work>
double milliseconds_of(Work work) {
    const std::int64_t began = cpu_nanoseconds();
    work();
    return static_cast<double>(cpu_nanoseconds() - began) / 1e6;
}

} // namespace

WireBudget wire_budget(SceneKind kind, int enemies, const BudgetCase& terms) {
    Scene scene(kind, enemies);
    for (Ticks t; t < scene.lead_in(); t += one_tick) {
        scene.step();
    }
    const auto catalogue = std::make_shared<const world::Catalogue>(record::catalogue_of(scene.world()));
    const std::vector<Bytes> pieces = replica::compressed_catalogue_messages(*catalogue);
    replica::SnapshotHistory history;
    history.begin(*catalogue);
    // A host keeps 4% of its ceiling for ENet's own traffic.
    const std::size_t ceiling = static_cast<std::size_t>(terms.kilobits) * 4;

    WireBudget result;
    replica::State state;
    std::deque<BudgetedLink> links;
    std::array<Examiner, examined_clients> examiners;
    std::vector<double> times;
    for (Ticks t; t < budget_run; t += one_tick) {
        const std::span<const world::Event> events = scene.step();
        record::replicate(scene.world(), state);
        for (auto i = static_cast<int>(links.size());
             i < terms.clients && i * one_second.count <= t.count * terms.clients; ++i) {
            links.emplace_back(catalogue, pieces, static_cast<Seat>(i % scene_players),
                               replica::test::LinkTerms{.ceiling = ceiling,
                                                        .delay = {2 + i / 2 % 3},
                                                        .loss = {10 * terms.loss_percent}},
                               i + 1);
        }
        const double shared = milliseconds_of([&] { history.record(state); });
        const double senders = milliseconds_of([&] {
            for (BudgetedLink& link : links) {
                link.serve(history, events);
            }
        });
        result.history_ms += shared / budget_run.count;
        result.senders_ms += senders / budget_run.count;
        times.push_back(shared + senders);
        for (std::size_t i = 0; i < links.size(); ++i) {
            if (i < examiners.size()) {
                links[i].watch(
                    [&](const Bytes& /*bytes*/, const replica::Page& page) { examiners[i].see(page); });
                examiners[i].examine(links[i], history, state.players[i].motion.at, result);
            } else {
                result.client_ms += milliseconds_of([&] { links[i].watch([](const auto&... /*page*/) {}); }) /
                                    budget_run.count / (terms.clients - examined_clients);
            }
        }
    }
    std::ranges::sort(times);
    result.p99_ms = times[times.size() * 99 / 100];
    for (const BudgetedLink& link : links) {
        result.kilobits =
            std::max(result.kilobits, static_cast<double>(link.bytes_sent) * 8e-3 / budget_run.seconds());
    }
    return result;
}

} // namespace skerry::bench
