#include "server/host/admin/desk.hpp"
#include "server/host/admin/save_commands.hpp"
#include "shared/core/version.hpp"
#include "shared/net/text.hpp"

#include <algorithm>
#include <cmath>

// The commands about the server as a whole.

namespace skerry::host::admin {
namespace {

double to_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

} // namespace

Readings Desk::readings() const {
    const Game& game = host->game();
    const Seats& seats = game.party().seats();
    const std::vector<replica::Member> members = seats.roster().members;
    const std::size_t present = std::ranges::count(members, true, &replica::Member::connected);
    Storage::Status storage = host->storage().status();
    return {.ticks = ticks,
            .traffic = host->door().traffic(),
            .enemies = game.living_enemies(),
            .players = present,
            .held_seats = members.size() - present,
            .seats = seats.count(),
            .paused = game.paused(),
            .all_saved = storage.all_saved,
            .storage_problem = std::move(storage.problem),
            .disk_free_bytes = storage.free_bytes};
}

Later once_stored(Desk& desk, std::string_view change, std::function<Report()> report) {
    return once_ready(
        desk.host->flush(), [&desk, change, report = std::move(report)](const Result<Done>& stored) {
            if (!stored) {
                return Answer(
                    cannot_run(fmt::format("{}. {}, but a restart would undo that. The server tries again "
                                           "each second",
                                           stored.error().message, change)));
            }
            desk.host->keep_up_with_storage();
            return Answer(report());
        });
}

Result<std::string, Failure> chat_line(Arguments words) {
    std::string text;
    for (const std::string& word : words) {
        text += word + " ";
    }
    std::string line = net::plain_text(text, text.size());
    if (line != net::plain_text(text, net::max_chat_length)) {
        return bad_input(
            fmt::format("the text is longer than the limit of {} characters", net::max_chat_length));
    }
    return line;
}

Outcome status(Desk& desk, Arguments /*arguments*/) {
    const Game& game = desk.host->game();
    const Readings now = desk.readings();
    const double mean_tick =
        seconds_in(now.ticks.total) / static_cast<double>(std::max<std::uint64_t>(now.ticks.count, 1));
    return Report::of({
        {"version", core::release_version()},
        {"uptime_s", std::lround(seconds_in(net::Clock::now() - desk.started))},
        {"paused", now.paused},
        {"land", game.catalogue().land_id},
        {"difficulty", name_of(game.catalogue().difficulty)},
        {"cycle", game.state().docking.cycle},
        {"bank", desk.host->settings().scenario.empty() ? desk.host->storage().status().bank
                                                        : game.state().docking.bank},
        {"players", now.players},
        {"held_seats", now.held_seats},
        {"seats", now.seats},
        {"enemies", now.enemies},
        {"tick", game.state().tick.count},
        {"mean_tick_ms", to_thousandths(mean_tick * 1000)},
        {"overruns", now.ticks.overruns},
        {"slowed_by_s", to_thousandths(seconds_in(now.ticks.written_off))},
        {"saved", now.all_saved},
        now.storage_problem.empty() ? Field("storage_problem")
                                    : Field("storage_problem", now.storage_problem),
        {"disk_free_mib", now.disk_free_bytes >> 20U},
    });
}

Outcome health(Desk& desk, Arguments /*arguments*/) {
    const std::string problem = desk.host->storage().status().problem;
    return problem.empty() ? Answer(Report::of({{"healthy", true}})) : cannot_run(problem);
}

Outcome say(Desk& desk, Arguments arguments) {
    const auto line = chat_line(arguments);
    if (!line || line->empty()) {
        return line ? bad_input("there is nothing to say") : line.error();
    }
    desk.host->game().say(*line);
    return Report::of({{"said", *line}});
}

Outcome backup(Desk& desk, Arguments /*arguments*/) {
    return once_ready(desk.host->storage().copy_save(), [](const Result<std::string>& bytes) {
        return bytes ? Answer(Report{*bytes, *bytes}) : cannot_run(bytes.error().message);
    });
}

Outcome restore(Desk& desk, Arguments arguments) {
    const std::filesystem::path staged = arguments.front();
    if (staged.has_parent_path() || staged.extension() != staged_suffix) {
        return bad_input("that is not a save which `skerry-server admin restore` has checked");
    }
    return once_ready(desk.host->storage().restore(desk.host->settings().state_dir / staged),
                      [&desk](const Result<Storage::Restored>& restored) {
                          desk.host->keep_up_with_storage();
                          return restored ? Answer(restore_report(restored->progress, restored->kept))
                                          : cannot_run(restored.error().message);
                      });
}

/// While the server runs, progress that cannot be saved is not yet lost, so it saves first and stops after.
Outcome stop(Desk& desk, Arguments /*arguments*/) {
    return Parting{
        once_ready(desk.host->flush(), [&desk](const Result<Done>& saved) -> std::optional<Answer> {
            if (!saved && !desk.stopped) {
                return cannot_run(
                    saved.error().message +
                    ". The server has not stopped, because progress would be lost. Mend that and stop it "
                    "again; or take a `backup` on another disk, and then end it with a signal");
            }
            desk.stop_asked = true;
            if (!desk.stopped) {
                return std::nullopt;
            }
            return *desk.stopped
                       ? Answer(Report::of({{"stopped", true}}))
                       : cannot_run("the server has stopped, but the latest progress could not be saved: " +
                                    desk.stopped->error().message);
        })};
}

} // namespace skerry::host::admin
