#include "server/content/files.hpp"
#include "server/lab/account.hpp"
#include "server/lab/captures.hpp"
#include "server/lab/output.hpp"
#include "server/record/rerun.hpp"
#include "shared/core/exit_status.hpp"

#include <fmt/core.h>

#include <iostream>

// The commands that simulate a capture again.

namespace skerry::lab {
namespace {

using record::Rerun;

Result<Rerun> open_undamaged(const std::string& file) {
    Result<Rerun> rerun = Rerun::open(file);
    const Result<Done> sound = rerun ? rerun->reader().check() : Done{};
    if (!sound) {
        return sound.error();
    }
    return rerun;
}

/// "tick 412 (13.7 s)"
std::string moment_of(Rerun& rerun) {
    return fmt::format("tick {} ({:.1f} s)", rerun.tick().count,
                       (rerun.tick() - rerun.reader().summary().first_tick).seconds());
}

std::string ticks_so_far(Rerun& rerun) {
    const Ticks first = rerun.reader().summary().first_tick;
    return fmt::format("{}, from {} to {}{}", counted((rerun.tick() - first).count, "tick"), first.count,
                       rerun.tick().count,
                       rerun.reader().complete() ? "" : ", where the unfinished capture ends");
}

int conclude(const std::string& text, int status) {
    std::cout << text;
    return once_written(status);
}

/// Shows `look` each tick whose hash is the recorded one, until it gives an exit status. At the end `at_end`
/// does.
template <typename Look, typename AtEnd>
int run_through(Rerun& rerun, Look look, AtEnd at_end) {
    while (rerun.matches()) {
        if (const std::optional<int> status = look()) {
            return *status;
        }
        const Result<bool> stepped = rerun.step();
        if (!stepped || !*stepped) {
            return stepped ? at_end() : refuse(stepped.error());
        }
    }
    return conclude(fmt::format("{} differs: its hash is {:016x}, and {:016x} was recorded\n",
                                moment_of(rerun), sim::state_hash(rerun.world()), rerun.recorded_hash()),
                    core::exit_status::failed);
}

} // namespace

int verify_capture(const std::string& file) {
    Result<Rerun> rerun = open_undamaged(file);
    if (!rerun) {
        return refuse(rerun.error());
    }
    return run_through(
        *rerun, [] { return std::nullopt; },
        [&] {
            return conclude("ok: every hash matches on " + ticks_so_far(*rerun) + '\n',
                            core::exit_status::fine);
        });
}

int compare_with_edits(const std::string& file, const std::string& overlay) {
    const content::DataFiles edits = content::read_directory(overlay);
    print_problems(edits.problems);
    if (content::has_error(edits.problems)) {
        return core::exit_status::bad_input;
    }
    Result<Rerun> before = open_undamaged(file);
    Result<Rerun> after = before ? Rerun::open(file, edits.bytes) : before.error();
    if (!after) {
        return refuse(after.error());
    }
    std::string first_effect;
    const auto compare = [&]() -> std::optional<int> {
        if (const Result<bool> stepped = after->tick() < before->tick() ? after->step() : true; !stepped) {
            return refuse(stepped.error());
        }
        const Comparison worlds(before->world(), after->world());
        if (const std::string change = worlds.changed_decision(); !change.empty()) {
            return conclude(fmt::format("the first decision that changes is at {}, {}{}", moment_of(*before),
                                        change, first_effect),
                            core::exit_status::failed);
        }
        if (const std::string effect = first_effect.empty() ? worlds.changed_outcome() : "";
            !effect.empty()) {
            first_effect = fmt::format("the fight first differs at {}: {}\n", moment_of(*before), effect);
        }
        return std::nullopt;
    };
    return run_through(*before, compare, [&] {
        return conclude(fmt::format("no decision changes in {}\n{}", ticks_so_far(*before), first_effect),
                        first_effect.empty() ? core::exit_status::fine : core::exit_status::failed);
    });
}

int explain_enemy(const std::string& file, Ticks tick, ActorId enemy) {
    Result<Rerun> rerun = Rerun::open(file);
    if (!rerun) {
        return refuse(rerun.error());
    }
    const auto no_such_tick = [&] {
        const capture::Summary& summary = rerun->reader().summary();
        return refuse({fmt::format("there is no tick {}; the capture runs from tick {} to {}", tick.count,
                                   summary.first_tick.count, summary.last_tick.count)});
    };
    const auto explain = [&]() -> std::optional<int> {
        if (rerun->tick() != tick) {
            return std::nullopt;
        }
        const Result<std::string> account = account_of(rerun->world(), enemy);
        return account ? conclude(moment_of(*rerun) + ": " + *account, core::exit_status::fine)
                       : refuse(account.error());
    };
    return tick < rerun->tick() ? no_such_tick() : run_through(*rerun, explain, no_such_tick);
}

} // namespace skerry::lab
