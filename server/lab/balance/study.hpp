#pragma once

#include "server/balance/summary.hpp"

#include <string>
#include <vector>

namespace skerry::lab {

/// The fights of one subject under one data folder.
struct Sample {
    balance::Summary summary;
    std::vector<double> times;   ///< To kill, in order. Those of fights that were not won are infinite.
    std::vector<double> damages; ///< In order.
};

struct Subject {
    std::string name;
    bool is_docking = false;
    world::Difficulty difficulty{};
    std::optional<std::int32_t> chapter; ///< Counted from 1.
    std::vector<Sample> samples;         ///< One for each data folder.
    std::vector<balance::Change> changes;
};

/// All that one run of `balance` found.
struct Study {
    balance::Conditions conditions;
    std::vector<std::string> folders; ///< One, or two that are compared. The bundled data alone is "".
    std::vector<Subject> subjects;

    bool compares() const { return folders.size() > 1; }
};

std::string table_of(const Study& study);
/// Gives one line, with no newline.
std::string json_of(const Study& study);
std::string plot_of(const Study& study);

// The table and the plot use the same words.

/// "1 player who reacts in 0.3 s, dodges..."
std::string party_words(const balance::Conditions& conditions);
std::string folder_words(const std::string& folder);
std::string measure_words(balance::Measure measure, bool is_docking);
/// "12.5 s" or "98.0%". A time that is infinite is "never".
std::string figure_words(balance::Measure measure, double value);

} // namespace skerry::lab
