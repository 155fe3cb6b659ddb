#include "shared/net/connection_end.hpp"

#include "shared/core/program.hpp"

#include <fmt/core.h>

namespace skerry::net {

std::string ConnectionEnd::message() const {
    const std::string why = detail.empty() ? "" : " (" + detail + ")";
    switch (reason) {
    case EndReason::version:
        return fmt::format(
            "versions differ: the server speaks protocol {} and this client protocol {}. Update the {}",
            server_protocol, protocol_version, server_protocol > protocol_version ? "client" : "server");
    case EndReason::wrong_invite:
        return "wrong invite: its secret is not this server's, or has been rotated. Ask the host for a new "
               "one";
    case EndReason::full: return "the server is full" + why + ". Try again when someone has left";
    case EndReason::kicked: return "kicked by the host" + why;
    case EndReason::banned: return "banned by the host" + why;
    case EndReason::stopping: return "the server is stopping" + why;
    case EndReason::replaced: return "replaced by a newer connection from the same profile";
    case EndReason::bad_message: return "the server could not read a message from this client" + why;
    case EndReason::over_limit: return "this client went over one of the server's limits" + why;
    case EndReason::name_not_found:
        return "name not found: " + detail + ". Check the invite and this machine's connection";
    case EndReason::no_answer:
        return "no answer from " + detail +
               ". Check that the server is running and that its UDP port is open; a host behind a router "
               "needs port forwarding or a relay. To see which ways in fail, run: skerry doctor INVITE";
    case EndReason::lost: return "the connection was lost" + why;
    case EndReason::quit: return "left the game";
    case EndReason::wrong_server:
        return "the server's key has changed, so someone may be posing as it. " + detail;
    case EndReason::bad_profile: return detail;
    case EndReason::refused: break;
    }
    return "refused by the server" + why;
}

int ConnectionEnd::exit_status() const {
    if (reason == EndReason::quit) {
        return core::exit_status::fine;
    }
    if (reason == EndReason::bad_profile) {
        return core::exit_status::bad_input;
    }
    return worth_retrying() ? core::exit_status::no_answer : core::exit_status::refused;
}

bool ConnectionEnd::worth_retrying() const {
    return reason == EndReason::name_not_found || reason == EndReason::no_answer || reason == EndReason::lost;
}

} // namespace skerry::net
