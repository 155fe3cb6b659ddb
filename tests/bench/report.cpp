
#include "tests/bench/measure.hpp"
#include "tests/bench/wire_cost.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace skerry::bench {
namespace {

/// One figure, as a key of the JSON and a row of the table.
struct Row {
    std::string_view key;
    double value = 0;
    int decimals = 1;
};

std::vector<Row> rows_of(const Figures& figures, const WireCost& wire) {
    return {{"movement_ns", figures.movement_ns},
            {"tick_ns", figures.tick_ns},
            {"detour_ns", figures.detour_ns},
            {"movement_speedup", figures.detour_ns / figures.movement_ns},
            {"tick_speedup", figures.detour_ns / figures.tick_ns},
            {"ai_ns", figures.ai_ns},
            {"combat_ns", figures.combat_ns},
            {"hash_ns", figures.hash_ns},
            {"bytes_per_enemy", wire.bytes, 2},
            {"plain_bytes_per_enemy", wire.plain_bytes, 2},
            {"encode_ns", wire.encode_ns},
            {"decode_ns", wire.decode_ns},
            {"allocations", figures.allocations, 2},
            {"with_target", figures.with_target, 3},
            {"overlapping", figures.conduct.overlapping, 4},
            {"detour_overlapping", figures.detour.overlapping, 4},
            {"speed", figures.conduct.speed, 2},
            {"detour_speed", figures.detour.speed, 2}};
}

void print_json(SceneKind scene, int enemies, const std::vector<Row>& rows) {
    fmt::print(R"({{"scene": "{}", "enemies": {})", name_of(scene), enemies);
    for (const Row& row : rows) {
        fmt::print(R"(, "{}": {:.{}f})", row.key, row.value, row.decimals);
    }
    fmt::print("}}\n");
}

void print_text(SceneKind scene, int enemies, const std::vector<Row>& rows) {
    fmt::print("{}, {} enemies\n", name_of(scene), enemies);
    for (const Row& row : rows) {
        fmt::print("  {:<22}{:>10.{}f}\n", row.key, row.value, row.decimals);
    }
}

std::vector<int> sizes_for(const Options& options, SceneKind scene) {
    if (options.enemies) {
        return {*options.enemies};
    }
    return options.quick && (is_mixed(scene) || is_idle(scene)) ? std::vector{1000}
                                                                : std::vector{1000, 10000};
}

} // namespace

void report(const Options& options) {
    for (std::size_t i = 0; i < count_of<SceneKind>; ++i) {
        const auto scene = static_cast<SceneKind>(i);
        if (options.scene.value_or(scene) != scene) {
            continue;
        }
        for (const int enemies : sizes_for(options, scene)) {
            const std::vector<Row> rows =
                rows_of(measure(scene, enemies, options.quick), wire_cost(scene, enemies));
            (options.json ? print_json : print_text)(scene, enemies, rows);
            std::fflush(stdout);
        }
    }
}

} // namespace skerry::bench
