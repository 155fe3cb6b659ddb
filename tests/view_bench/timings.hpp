#pragma once

#include "tests/bench/cpu_clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <string_view>
#include <vector>

namespace skerry::view_bench {

/// The milliseconds of CPU time that each stage took in each frame.
class Timings {
public:
    template <typename Work>
    void time(std::string_view stage, const Work& work) {
        const std::int64_t began = bench::cpu_nanoseconds();
        work();
        const double taken = static_cast<double>(bench::cpu_nanoseconds() - began) / 1e6;
        const auto known = std::ranges::find(stages_, stage, &Stage::name);
        (known != stages_.end() ? *known : stages_.emplace_back(Stage{.name = stage}))
            .samples.push_back(taken);
    }

    void print() {
        fmt::print("{:<14}{:>9}{:>9}{:>9}{:>9}\n", "ms a frame", "mean", "median", "p99", "worst");
        for (auto& [name, sorted] : stages_) {
            std::ranges::sort(sorted);
            fmt::print("{:<14}{:>9.2f}{:>9.2f}{:>9.2f}{:>9.2f}\n", name,
                       std::accumulate(sorted.begin(), sorted.end(), 0.0) /
                           static_cast<double>(sorted.size()),
                       sorted[sorted.size() / 2], sorted[sorted.size() * 99 / 100], sorted.back());
        }
    }

private:
    struct Stage {
        std::string_view name;
        std::vector<double> samples;
    };

    std::vector<Stage> stages_;
};

} // namespace skerry::view_bench
