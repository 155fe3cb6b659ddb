#include "tests/bench/measure.hpp"
#include "tests/bench/wire_budget.hpp"
#include "tests/bench/wire_cost.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace skerry::bench {
namespace {

/// One figure, as a key of the JSON and a row of the table.
struct Row {
    std::string key;
    double value = 0;
    int decimals = 1;
    std::string_view word; ///< In place of a value.
};

std::vector<Row> own_rows(const Figures& figures) {
    return {{"movement_ns", figures.movement_ns},
            {"ai_ns", figures.ai_ns},
            {"combat_ns", figures.combat_ns},
            {"tick_ns", figures.tick_ns},
            {"p99_tick_ns", figures.p99_tick_ns},
            {"upkeep_ns", figures.upkeep_ns},
            {"hash_ns", figures.hash_ns},
            {"replicate_ns", figures.replicate_ns},
            {"allocations", figures.allocations, 2},
            {"living", figures.living, 0},
            {"with_target", figures.with_target, 3},
            {"overlapping", figures.overlapping, 4},
            {"speed", figures.speed, 2}};
}

std::vector<Row> peer_rows(const Figures& figures) {
    return {{"detour_ns", figures.detour_ns},
            {"movement_speedup", figures.detour_ns / figures.movement_ns},
            {"tick_speedup", figures.detour_ns / figures.tick_ns},
            {"detour_overlapping", figures.detour_overlapping, 4},
            {"detour_speed", figures.detour_speed, 2},
            {.key = "detour_build", .word = SKERRY_PEER_BUILD}};
}

std::vector<Row> thread_rows(const Figures& figures, int threads) {
    return {{"threads", static_cast<double>(threads), 0},
            {"alone_ns", figures.alone_ns},
            {"shared_ns", figures.shared_ns},
            {"thread_gain", figures.alone_ns / figures.shared_ns, 2}};
}

/// A pile-up passes, so it is judged by its worst round.
std::vector<Row> pile_up_rows(const Figures& figures, int enemies, bool quick) {
    const double open = measure(SceneKind::open, enemies, {.quick = quick, .no_peer = true}).tick_ns;
    return {{"worst_round_ns", figures.worst_round_ns},
            {"open_tick_ns", open},
            {"against_open", figures.worst_round_ns / open, 2}};
}

std::vector<Row> wire_rows(const WireCost& wire) {
    return {{"bytes_per_enemy", wire.bytes, 2},
            {"plain_bytes_per_enemy", wire.plain_bytes, 2},
            {"encode_ns", wire.encode_ns},
            {"decode_ns", wire.decode_ns}};
}

std::vector<Row> budget_rows(const WireBudget& budget) {
    std::vector<Row> rows{
        {"kbit_per_second", budget.kilobits, 0},    {"screen_after_s", budget.screen_seconds, 2},
        {"all_after_s", budget.all_seconds, 2},     {"worst_stale_s", budget.worst_stale_seconds, 2},
        {"worst_ghost_s", budget.ghost_seconds, 2}, {"history_ms", budget.history_ms, 2},
        {"senders_ms", budget.senders_ms, 2},       {"p99_sending_ms", budget.p99_ms, 2},
        {"client_ms", budget.client_ms, 3}};
    constexpr auto edges = replica::Staleness::edges;
    for (std::size_t i = 0; i <= edges.size(); ++i) {
        const std::string band = i < edges.size() ? fmt::format("to_{}u", edges[i] / one_u) : "beyond";
        rows.push_back({"mean_stale_s_" + band, budget.staleness.bands[i].mean_seconds(), 2});
        rows.push_back({"worst_stale_s_" + band, budget.staleness.bands[i].worst.seconds(), 2});
    }
    return rows;
}

std::vector<Row> measure_rows(SceneKind scene, int enemies, const Options& options) {
    if (options.clients) {
        return budget_rows(
            wire_budget(scene, enemies, {*options.clients, options.kilobits, options.loss_percent}));
    }
    const Figures figures = measure(scene, enemies, options);
    std::vector<Row> rows = own_rows(figures);
    const auto add = [&](const std::vector<Row>& more) { rows.insert(rows.end(), more.begin(), more.end()); };
    if (figures.detour_ns > 0) {
        add(peer_rows(figures));
    }
    if (options.threads > 1) {
        add(thread_rows(figures, options.threads));
    }
    if (is_pile_up(scene)) {
        add(pile_up_rows(figures, enemies, options.quick));
    } else if (!options.no_wire) {
        add(wire_rows(wire_cost(scene, enemies)));
    }
    return rows;
}

std::string text_of(const Row& row, std::string_view quote) {
    return row.word.empty() ? fmt::format("{:.{}f}", row.value, row.decimals)
                            : fmt::format("{0}{1}{0}", quote, row.word);
}

void print_json(SceneKind scene, int enemies, const std::vector<Row>& rows) {
    fmt::print(R"({{"scene": "{}", "enemies": {})", name_of(scene), enemies);
    for (const Row& row : rows) {
        fmt::print(R"(, "{}": {})", row.key, text_of(row, "\""));
    }
    fmt::print("}}\n");
}

void print_text(SceneKind scene, int enemies, const std::vector<Row>& rows) {
    fmt::print("{}, {} enemies\n", name_of(scene), enemies);
    for (const Row& row : rows) {
        fmt::print("  {:<22}{:>10}\n", row.key, text_of(row, ""));
    }
}

std::vector<int> sizes_for(const Options& options, SceneKind scene) {
    if (options.enemies) {
        return {*options.enemies};
    }
    if (options.sweep) {
        std::vector<int> sizes{1000, 2000, 4000, 10000, 16384, 32768, 65536, core::max_living_enemies};
        std::erase_if(sizes, [&](int size) { return size > most_enemies_in(scene); });
        return sizes;
    }
    return options.quick && (is_mixed(scene) || is_idle(scene)) ? std::vector{1000}
                                                                : std::vector{1000, 10000};
}

} // namespace

void report(const Options& options) {
    for (std::size_t i = 0; i < count_of<SceneKind>; ++i) {
        const auto scene = static_cast<SceneKind>(i);
        if (options.scene ? *options.scene != scene : options.pile_ups != is_pile_up(scene)) {
            continue;
        }
        for (const int enemies : sizes_for(options, scene)) {
            (options.json ? print_json : print_text)(scene, enemies, measure_rows(scene, enemies, options));
            std::fflush(stdout);
        }
    }
}

} // namespace skerry::bench
