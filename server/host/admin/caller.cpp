#include "server/host/admin/caller.hpp"

#include "server/host/admin/commands.hpp"
#include "server/host/admin/save_commands.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

namespace skerry::host::admin {
namespace {

Descriptor socket_with_patience(net::Milliseconds patience) {
    Descriptor made(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval limit{patience.count() / 1000, patience.count() % 1000 * 1000};
    for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO}) {
        setsockopt(made.get(), SOL_SOCKET, option, &limit, sizeof limit);
    }
    return made;
}

Failure stalled(net::Milliseconds patience) {
    return {core::exit_status::no_answer, fmt::format("the server did not answer within {} s",
                                                      std::chrono::duration<double>(patience).count())};
}

Failure cannot_connect(const std::filesystem::path& state_dir, int error_number) {
    if (error_number == EACCES || error_number == EPERM) {
        return {core::exit_status::refused,
                fmt::format("only its owner may open {}. Run this as the user that the server runs as",
                            socket_file(state_dir).string())};
    }
    return {core::exit_status::no_answer,
            fmt::format("no server is running in {} ({}). Start one, or give the --state-dir that it uses",
                        state_dir.string(), std::generic_category().message(error_number))};
}

} // namespace

Reply Caller::run(const Request& request) const {
    if (const auto command = find_command(request.words); !command) {
        return command.error();
    }
    if (request.words.front() == "backup") {
        return run_backup(*this, request);
    }
    return request.words.front() == "restore" ? run_restore(*this, request) : call(request);
}

Reply Caller::check_health() const {
    const Reply reply = call({{"health"}});
    return reply ? Reply(std::string("healthy\n")) : cannot_run("unhealthy: " + reply.error().message);
}

Reply Caller::call(const Request& request) const {
    std::string unsent = encode(request);
    if (unsent.size() > max_request) {
        return bad_input(fmt::format("the command is longer than the limit of {} bytes", max_request));
    }
    const Descriptor connection = socket_with_patience(patience);
    if (const int error_number = SocketAddress(state_dir).connect(connection); error_number != 0) {
        return error_number == EAGAIN ? stalled(patience) : cannot_connect(state_dir, error_number);
    }
    std::string received;
    Progress progress = send_all(connection, unsent);
    if (progress == Progress::finished) {
        shutdown(connection.get(), SHUT_WR);
        progress = receive_all(connection, received, received.max_size());
    }
    if (progress == Progress::unfinished) {
        return stalled(patience);
    }
    if (progress == Progress::broken || received.empty()) {
        return Failure{core::exit_status::no_answer, "the server stopped before it answered"};
    }
    return decode_reply(received);
}

bool Caller::server_listens() const {
    const int error_number = SocketAddress(state_dir).connect(socket_with_patience(patience));
    return error_number != ENOENT && error_number != ECONNREFUSED;
}

} // namespace skerry::host::admin
