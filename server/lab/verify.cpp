#include "server/content/load.hpp"
#include "server/document/files.hpp"
#include "server/lab/commands.hpp"
#include "server/lab/crew.hpp"
#include "server/lab/explanation.hpp"
#include "server/lab/output.hpp"
#include "server/record/resimulation.hpp"
#include "shared/core/program.hpp"

#include <fmt/core.h>

#include <iostream>

// The commands that simulate a capture again.

namespace skerry::lab {
namespace {

using record::Resimulation;

Result<Resimulation> open_undamaged(const std::string& file) {
    Result<Resimulation> replay = Resimulation::open(file);
    const Result<Done> sound = replay ? replay->reader().check() : Done{};
    if (!sound) {
        return sound.error();
    }
    return replay;
}

/// "tick 412 (13.7 s)"
std::string moment_of(Resimulation& replay) {
    return fmt::format("tick {} ({:.1f} s)", replay.tick().count,
                       (replay.tick() - replay.reader().summary().first_tick).seconds());
}

std::string ticks_so_far(Resimulation& replay) {
    const Ticks first = replay.reader().summary().first_tick;
    return fmt::format("{}, from {} to {}{}", counted((replay.tick() - first).count, "tick"), first.count,
                       replay.tick().count,
                       replay.reader().complete() ? "" : ", where the unfinished capture ends");
}

int print_result(const std::string& text, int status) {
    std::cout << text;
    return flush_output(status);
}

/// Calls `look` on each tick whose hash matches, until it gives an exit status, or else calls `at_end`.
template <typename Look, typename AtEnd>
int run_through(Resimulation& replay, Look look, AtEnd at_end) {
    replay.employ(lab_crew());
    while (replay.matches()) {
        if (const std::optional<int> status = look()) {
            return *status;
        }
        const Result<bool> stepped = replay.step();
        if (!stepped || !*stepped) {
            return stepped ? at_end() : refuse(stepped.error());
        }
    }
    return print_result(fmt::format("{} differs: its hash is {:016x}, and {:016x} was recorded\n",
                                    moment_of(replay), sim::state_hash(replay.world()),
                                    replay.recorded_hash()),
                        core::exit_status::failed);
}

} // namespace

int verify_capture(const std::string& file) {
    Result<Resimulation> replay = open_undamaged(file);
    if (!replay) {
        return refuse(replay.error());
    }
    return run_through(
        *replay, [] { return std::nullopt; },
        [&] {
            return print_result("ok: every hash matches on " + ticks_so_far(*replay) + '\n',
                                core::exit_status::fine);
        });
}

int compare_with_edits(const std::string& file, const std::string& overlay) {
    const document::DataFiles edits = content::read_directory(overlay);
    print_problems(edits.problems);
    if (document::has_error(edits.problems)) {
        return core::exit_status::bad_input;
    }
    Result<Resimulation> before = open_undamaged(file);
    Result<Resimulation> after = before ? Resimulation::open(file, edits.bytes) : before.error();
    if (!after) {
        return refuse(after.error());
    }
    after->employ(lab_crew());
    std::string first_effect;
    const auto compare = [&]() -> std::optional<int> {
        if (const Result<bool> stepped = after->tick() < before->tick() ? after->step() : true; !stepped) {
            return refuse(stepped.error());
        }
        const Comparison worlds(before->world(), after->world());
        if (const std::string change = worlds.changed_decision(); !change.empty()) {
            return print_result(fmt::format("the first decision that changes is at {}, {}{}",
                                            moment_of(*before), change, first_effect),
                                core::exit_status::failed);
        }
        if (const std::string effect = first_effect.empty() ? worlds.changed_outcome() : "";
            !effect.empty()) {
            first_effect = fmt::format("the fight first differs at {}: {}\n", moment_of(*before), effect);
        }
        return std::nullopt;
    };
    return run_through(*before, compare, [&] {
        return print_result(fmt::format("no decision changes in {}\n{}", ticks_so_far(*before), first_effect),
                            first_effect.empty() ? core::exit_status::fine : core::exit_status::failed);
    });
}

int explain_enemy(const std::string& file, Ticks tick, ActorId enemy) {
    Result<Resimulation> replay = Resimulation::open(file);
    if (!replay) {
        return refuse(replay.error());
    }
    const auto no_such_tick = [&] {
        const capture::Summary& summary = replay->reader().summary();
        return refuse({fmt::format("there is no tick {}; the capture runs from tick {} to {}", tick.count,
                                   summary.first_tick.count, summary.last_tick.count)});
    };
    const auto explain = [&]() -> std::optional<int> {
        if (replay->tick() != tick) {
            return std::nullopt;
        }
        const Result<std::string> explanation = explanation_of(replay->world(), enemy);
        return explanation ? print_result(moment_of(*replay) + ": " + *explanation, core::exit_status::fine)
                           : refuse(explanation.error());
    };
    return tick < replay->tick() ? no_such_tick() : run_through(*replay, explain, no_such_tick);
}

} // namespace skerry::lab
