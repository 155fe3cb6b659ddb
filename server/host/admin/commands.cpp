#include "server/host/admin/commands.hpp"

#include "server/document/findings.hpp"
#include "server/host/host.hpp"

#include <cmath>

namespace skerry::host::admin {
namespace {

std::string usage_of(const Command& command) {
    return fmt::format("{}{}{}", command.name, command.arguments.empty() ? "" : " ", command.arguments);
}

/// Finds the command that the first word names, and checks the number of its arguments.
Result<const Command*, Failure> find_command(const Words& words) {
    if (words.empty()) {
        return bad_input("give a command\n" + commands_help());
    }
    const auto found = std::ranges::find(commands(), words.front(), &Command::name);
    if (found == commands().end()) {
        std::vector<std::string_view> names;
        std::ranges::transform(commands(), std::back_inserter(names), &Command::name);
        return bad_input(fmt::format("there is no command \"{}\"; {}", document::excerpt(words.front()),
                                     document::suggestion(words.front(), names)));
    }
    if (!found->argument_count.holds(words.size() - 1)) {
        return bad_input("usage: skerry-server admin " + usage_of(*found));
    }
    return &*found;
}

double to_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

std::vector<std::int64_t> list_of(const auto& items, const auto& number_of) {
    std::vector<std::int64_t> numbers;
    std::ranges::transform(items, std::back_inserter(numbers), number_of);
    return numbers;
}

Outcome status(Context& context, Arguments /*arguments*/) {
    const Game& game = context.host->game();
    const ServerStats now = context.stats();
    const double mean_tick =
        seconds_in(now.ticks.total) / static_cast<double>(std::max<std::uint64_t>(now.ticks.count, 1));
    const auto& bands = now.delivery.staleness.bands;
    return Report::of({
        {"version", core::release_version()},
        {"uptime_s", std::lround(seconds_in(Clock::now() - context.started))},
        {"paused", now.paused},
        {"land", game.catalogue().land_id},
        {"difficulty", name_of(game.catalogue().difficulty)},
        {"cycle", game.state().docking.cycle},
        {"bank", context.host->settings().scenario.empty() ? context.host->storage().status().bank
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
        Field::unless_empty("storage_problem", now.storage_problem),
        {"disk_free_mib", now.disk_free_bytes >> 20U},
        {"reach", context.host->addresses().reach},
        Field::unless_empty("world", game.board().world_name),
        {"campaign", game.board().campaign + 1},
        {"chapter", game.board().chapter + 1},
        {"prosperity", game.board().prosperity},
        {"purchases", game.board().owned.size()},
        {"kept_for_absent", game.records().kept_back()},
        {"threads", game.tick_threads()},
        {"p99_tick_ms", to_thousandths(seconds_in(context.recent_ticks.percentile(99)) * 1000)},
        {"player_kbit_s", list_of(now.delivery.rates, [](const auto& rate) { return rate.kbit_a_second(); })},
        {"staleness_edges_u", list_of(replica::Staleness::edges, [](Length edge) { return edge / one_u; })},
        {"staleness_mean_ms",
         list_of(bands, [](const auto& band) { return std::lround(band.mean_seconds() * 1000); })},
        {"staleness_worst_ms",
         list_of(bands, [](const auto& band) { return std::lround(band.worst.seconds() * 1000); })},
    });
}

Outcome tick_times(Context& context, Arguments /*arguments*/) {
    const auto& ticks = context.recent_ticks.ticks();
    return Report::of({{"ticks", context.ticks.count},
                       {"took_us", list_of(ticks, [](const auto& tick) { return tick.took.count(); })},
                       {"late_us", list_of(ticks, [](const auto& tick) { return tick.late.count(); })}});
}

Outcome health(Context& context, Arguments /*arguments*/) {
    const std::string problem = context.host->storage().status().problem;
    return problem.empty() ? Answer(Report::of({{"healthy", true}})) : cannot_run(problem);
}

std::vector<Command> server_commands() {
    return {
        {"status", "", "The land, the players, the ticks, and who can reach the server", {0, 0}, status},
        {"tick-times", "", "How long each tick of the last minute took", {0, 0}, tick_times},
        {"health", "", "Fail if progress could not be saved now", {0, 0}, health},
    };
}

} // namespace

std::span<const Command> commands() {
    static const std::vector<Command> all = [] {
        std::vector<Command> rows;
        for (const auto& table :
             {server_commands(), people_commands(), land_commands(), bank_commands(), save_commands()}) {
            rows.insert(rows.end(), table.begin(), table.end());
        }
        return rows;
    }();
    return all;
}

std::string commands_help() {
    std::string help = "Commands:\n";
    for (const Command& command : commands()) {
        help += fmt::format("  {:28}{}\n", usage_of(command), command.help);
    }
    return help + "WHO is a seat's number, a name, or at least the first 8 digits of an identity.\n"
                  "Where that could mean two players, say which as seat:NUMBER or id:DIGITS.";
}

Reply run_from_client(const Client& client, const Request& request) {
    const auto command = find_command(request.words);
    if (!command) {
        return command.error();
    }
    return (*command)->run_in_client != nullptr ? (*command)->run_in_client(client, request)
                                                : client.call(request);
}

Outcome run_in_server(Context& context, const Words& words) {
    const auto command = find_command(words);
    return command ? (*command)->run(context, Arguments(words).subspan(1)) : Answer(command.error());
}

ServerStats Context::stats() const {
    const Game& game = host->game();
    const Seats& seats = game.party().seats();
    std::size_t present = 0;
    std::size_t held = 0;
    seats.for_each_taken([&](Seat seat) { ++(seats.is_held(seat) ? held : present); });
    Storage::Status storage = host->storage().status();
    return {.ticks = ticks,
            .traffic = host->gateway().traffic(),
            .delivery = game.party().delivery(),
            .enemies = game.living_enemies(),
            .players = present,
            .held_seats = held,
            .seats = seats.count(),
            .paused = game.paused(),
            .all_saved = storage.all_saved,
            .storage_problem = std::move(storage.problem),
            .disk_free_bytes = storage.free_bytes};
}

PendingAnswer once_stored(Context& context, std::string_view change, std::function<Report()> report) {
    return once_ready(
        context.host->flush(), [&context, change, report = std::move(report)](const Result<Done>& stored) {
            if (!stored) {
                return Answer(
                    cannot_run(fmt::format("{}. {}, but a restart would undo that. The server tries again "
                                           "each second",
                                           stored.error().message, change)));
            }
            context.host->sync_with_storage();
            return Answer(report());
        });
}

} // namespace skerry::host::admin
