#pragma once

#include "server/host/admin/socket.hpp"
#include "server/host/reach/invite_addresses.hpp"
#include "server/host/telemetry/metrics.hpp"
#include "server/host/telemetry/recent_ticks.hpp"
#include "shared/core/ratio.hpp"

#include <future>

// An admin command is a function, and a row in the table at the end of the same *_commands.cpp file.

namespace skerry::host {
class Host;
}

namespace skerry::host::admin {

/// Gives a command access to the running server.
struct Context {
    Host* host = nullptr;
    core::Time started;
    TickTimes ticks;
    RecentTicks recent_ticks;
    bool stop_asked = false;
    std::optional<Result<Done>> stopped; ///< Once the host has stopped, it says whether everything was saved.

    ServerStats stats() const;
};

using Arguments = std::span<const std::string>;

struct Command {
    std::string_view name;
    std::string_view arguments; ///< The arguments' names, as the help shows them.
    std::string_view help;
    Range<std::size_t> argument_count;
    /// Runs on the tick's thread, and so must not wait. The number of arguments has been checked.
    Outcome (*run)(Context& context, Arguments arguments);
    /// If this is set, `skerry-server admin` calls it instead of just passing the request to the server.
    Reply (*run_in_client)(const Client& client, const Request& request) = nullptr;
};

constexpr std::size_t any_number = SIZE_MAX;

std::vector<Command> people_commands();
std::vector<Command> land_commands();
std::vector<Command> bank_commands();
std::vector<Command> save_commands();
/// Lists the commands of every table, in the order of the help.
std::span<const Command> commands();
std::string commands_help();

/// These check a command's words and carry it out, at the client's and at the server's end of the socket.
Reply run_from_client(const Client& client, const Request& request);
Outcome run_in_server(Context& context, const Words& words);

/// This command is long enough to have a file of its own.
Outcome spawn(Context& context, Arguments arguments);

/// Returns the fields that a server prints when it starts, and whenever its invite changes.
Fields invite_fields(const InviteAddresses& addresses);
/// Answers with `report` once a change is on the disk. `change` describes it, for the error if saving fails.
PendingAnswer once_stored(Context& context, std::string_view change, std::function<Report()> report);

/// Answers with the result of `then`, once another thread has fulfilled the future.
template <typename T, typename Then>
PendingAnswer once_ready(std::shared_future<T> future, Then then) {
    return {[future = std::move(future), then = std::move(then)]() -> std::optional<Answer> {
        if (future.wait_for(std::chrono::seconds{}) != std::future_status::ready) {
            return std::nullopt;
        }
        return then(future.get());
    }};
}

} // namespace skerry::host::admin
