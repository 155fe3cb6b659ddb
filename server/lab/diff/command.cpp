#include "server/lab/diff/command.hpp"

#include "server/lab/diff/differences.hpp"
#include "server/lab/diff/run.hpp"
#include "server/lab/output.hpp"
#include "shared/core/program.hpp"
#include "shared/core/ticks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>

namespace skerry::lab {
namespace {

constexpr std::size_t most_differences_shown = 20;

/// One of the two runs, at the tick that it has reached.
struct RunCursor {
    Run run;
    std::optional<Json> now;
    std::size_t unpaired = 0; ///< How many of its ticks the other run lacks.

    Ticks tick() const { return {(*now)["tick"].get<std::int32_t>()}; }

    Result<Done> advance() {
        Result<std::optional<Json>> next = run.next();
        if (!next) {
            return next.error();
        }
        now = std::move(*next);
        return Done{};
    }
};

struct Parting {
    std::size_t agreed = 0; ///< The number of ticks before it.
    std::optional<Ticks> hashes_part_at;
    Ticks at;
    std::vector<Row> differences; ///< Empty if the runs never part.
};

std::string tick_words(Ticks tick) {
    return fmt::format("tick {} ({:.2f} s)", tick.count, tick.seconds());
}

Result<Parting> find_parting(RunCursor& first, RunCursor& second, const std::vector<std::string>& ignored) {
    Parting parting;
    const bool heeds_hash = std::ranges::count(ignored, "hash") == 0;
    for (std::array due{true, true}; parting.differences.empty();) {
        Result<Done> read = due[0] ? first.advance() : Done{};
        read = read && due[1] ? second.advance() : read;
        if (!read) {
            return read.error();
        }
        if (!first.now && !second.now) {
            break;
        }
        due = {first.now && (!second.now || first.tick() <= second.tick()),
               second.now && (!first.now || second.tick() <= first.tick())};
        if (due[0] != due[1]) {
            ++(due[0] ? first : second).unpaired;
            continue;
        }
        if (heeds_hash && !parting.hashes_part_at && first.now->contains("hash") &&
            second.now->contains("hash") && (*first.now)["hash"] != (*second.now)["hash"]) {
            parting.hashes_part_at = first.tick();
        }
        parting.at = first.tick();
        parting.differences = differences_between(*first.now, *second.now, ignored);
        parting.agreed += parting.differences.empty() ? 1 : 0;
    }
    return parting;
}

std::string parting_words(Parting parting, const RunCursor& first, const RunCursor& second) {
    std::string text;
    if (const std::size_t count = parting.differences.size(); count > 0) {
        parting.differences.resize(std::min(count, most_differences_shown));
        parting.differences.insert(parting.differences.begin(), {"who", "field", "first", "second"});
        text = fmt::format("the runs part at {}\n{}", tick_words(parting.at),
                           in_columns(parting.differences, "llll", "  "));
        text += count > most_differences_shown
                    ? fmt::format("  and {} more\n", count - most_differences_shown)
                    : "";
    } else if (first.unpaired + second.unpaired > 0) {
        text =
            fmt::format("the runs agree on the {} that both have; {} more only in the first, and {} only in "
                        "the second\n",
                        counted(parting.agreed, "tick"), first.unpaired, second.unpaired);
    } else {
        text = fmt::format("the runs agree on all {}\n", counted(parting.agreed, "tick"));
    }
    if (parting.hashes_part_at && (parting.differences.empty() || *parting.hashes_part_at < parting.at)) {
        text += fmt::format("their hashes differ from {}, in something ignored or not shown, such as a "
                            "cooldown or a random number\n",
                            tick_words(*parting.hashes_part_at));
    }
    return text;
}

Result<Done> check_comparable(const DiffOptions& options, Run::Source first, Run::Source second) {
    if ((first == Run::Source::capture) != (second == Run::Source::capture)) {
        return Error{"a capture can be compared only with a capture; `sim --record` makes one of a scenario"};
    }
    const bool varies_second = !options.versus.empty() || options.versus_seed;
    const bool varies_both = !options.overlay.empty() || options.seed;
    if (second != Run::Source::scenario &&
        (varies_second || (varies_both && first != Run::Source::scenario))) {
        return Error{"data and seeds can be chosen only for a scenario; for a capture, see `verify --data`"};
    }
    return Done{};
}

} // namespace

int diff_runs(const DiffOptions& options) {
    if (options.second.empty() && options.versus.empty() && !options.versus_seed) {
        return refuse({"there is only one run; give a second file, or --versus or --versus-seed"});
    }
    Result<Run> first = open_run(options.first, options.overlay, options.seed);
    if (!first) {
        return refuse(first.error());
    }
    Result<Run> second = open_run(options.second.empty() ? options.first : options.second,
                                  options.versus.empty() ? options.overlay : options.versus,
                                  options.versus_seed ? options.versus_seed : options.seed);
    if (const Result<Done> fit =
            second ? check_comparable(options, first->source, second->source) : second.error();
        !fit) {
        return refuse(fit.error());
    }
    RunCursor one{std::move(*first)};
    RunCursor other{std::move(*second)};
    const Result<Parting> parting = find_parting(one, other, options.ignored);
    if (!parting) {
        return refuse(parting.error());
    }
    if (parting->agreed == 0 && parting->differences.empty()) {
        return refuse({"the runs have no tick in common, so there is nothing to compare"});
    }
    std::cout << parting_words(*parting, one, other);
    const bool same =
        parting->differences.empty() && !parting->hashes_part_at && one.unpaired + other.unpaired == 0;
    return flush_output(same ? core::exit_status::fine : core::exit_status::failed);
}

} // namespace skerry::lab
