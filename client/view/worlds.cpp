#include "client/view/worlds.hpp"

#include "shared/text/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <random>

namespace skerry::view {
namespace {

/// The figures of a world that cannot be read are null.
template <typename Value>
Value listed_or(const nlohmann::json& row, const char* key, const Value& otherwise) {
    const auto found = row.find(key);
    const bool fits =
        found != row.end() && (std::is_arithmetic_v<Value> ? found->is_number_integer() : found->is_string());
    return fits ? found->template get<Value>() : otherwise;
}

} // namespace

std::string SavedWorld::progress() const {
    if (!problem.empty()) {
        return "Cannot be opened";
    }
    std::string where = chapters > 0 ? fmt::format("Chapter {} of {}", chapter, chapters)
                                     : fmt::format("Chapter {}", chapter);
    where = campaign > 1 ? fmt::format("Campaign {}, chapter {}", campaign, chapter) : where;
    return fmt::format("{}, bank {}, {}", where, bank, text::lower_case(title_of(difficulty)));
}

std::vector<SavedWorld> parse_worlds(std::string_view json) {
    const auto rows = nlohmann::json::parse(json, nullptr, false);
    std::vector<SavedWorld> worlds;
    for (const nlohmann::json& row : rows.is_array() ? rows : nlohmann::json::array()) {
        const auto words = [&](const char* key) { return listed_or<std::string>(row, key, ""); };
        if (!words("name").empty()) {
            worlds.push_back(
                {.name = words("name"),
                 .difficulty =
                     core::from_name<world::Difficulty>(words("difficulty")).value_or(world::Difficulty{}),
                 .campaign = listed_or(row, "campaign", 1),
                 .chapter = listed_or(row, "chapter", 1),
                 .chapters = listed_or(row, "chapters", 0),
                 .bank = listed_or<std::int64_t>(row, "bank", 0),
                 .problem = words("problem")});
        }
    }
    return worlds;
}

const SavedWorld* world_to_continue(std::span<const SavedWorld> worlds, std::string_view last_hosted) {
    const SavedWorld* best = nullptr;
    for (const SavedWorld& each : worlds) {
        if (each.problem.empty() && (best == nullptr || each.name == last_hosted)) {
            best = &each;
        }
    }
    return best;
}

bool is_taken(std::span<const SavedWorld> worlds, std::string_view name) {
    const std::string wanted = text::folded(name);
    return std::ranges::any_of(worlds,
                               [&](const SavedWorld& each) { return text::folded(each.name) == wanted; });
}

std::string suggest_world_name(std::span<const SavedWorld> worlds) {
    constexpr auto firsts = core::names("Anchor", "Driftwood", "Gannet", "Herring", "Kelp", "Lantern",
                                        "Limpet", "Puffin", "Samphire", "Seal", "Selkie", "Thrift");
    constexpr auto seconds = core::names("Cove", "Haven", "Holm", "Isle", "Point", "Rock", "Sound", "Stack");
    std::random_device draw;
    const std::string first(firsts[draw() % firsts.size()]);
    const std::string plain = first + " " + std::string(seconds[draw() % seconds.size()]);
    std::string name = plain;
    for (int number = 2; is_taken(worlds, name); ++number) {
        name = fmt::format("{} {}", plain, number);
    }
    return name;
}

std::vector<std::string> with_world(const std::vector<std::string>& options, const WorldChoice& choice) {
    std::vector<std::string> kept{"--world=" + choice.name};
    if (choice.difficulty) {
        kept.push_back("--difficulty=" + std::string(name_of(*choice.difficulty)));
    }
    for (std::size_t i = 0; i < options.size(); ++i) {
        const std::string flag = options[i].substr(0, options[i].find('='));
        if (flag != "--world" && flag != "--difficulty" && flag != "--scenario") {
            kept.push_back(options[i]);
        } else if (flag == options[i]) {
            ++i; // Its value is the next word.
        }
    }
    return kept;
}

const char* title_of(world::Difficulty difficulty) {
    constexpr std::array<const char*, count_of<world::Difficulty>> titles{"Normal", "Hard", "Super-hard"};
    return titles[index_of(difficulty)];
}

} // namespace skerry::view
