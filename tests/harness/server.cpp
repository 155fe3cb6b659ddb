#include "tests/harness/server.hpp"

#include "shared/net/invite.hpp"

#include <csignal>

namespace skerry::test {

Server::Server(std::vector<std::string> options, std::vector<std::string> launcher)
    : options_(std::move(options)), launcher_(std::move(launcher)) {
    start();
}

bool Server::logs(std::string_view text) const {
    return eventually([&] { return contains(log(), text); });
}

std::vector<std::string> Server::admin_command(const std::vector<std::string>& words) const {
    std::vector<std::string> command{
        program("skerry-server"), "admin", "--state-dir", state_dir(), "--timeout", "60"};
    command.insert(command.end(), words.begin(), words.end());
    return command;
}

Finished Server::health(const std::string& timeout) const {
    return run({program("skerry-server"), "health", "--state-dir", state_dir(), "--timeout", timeout});
}

int Server::stop() {
    process_->signal(SIGTERM);
    return process_->wait();
}

void Server::restart() {
    process_.reset();
    start();
}

void Server::start() {
    std::vector<std::string> command{program("skerry-server"), "--bind",      "127.0.0.1", "--port",
                                     std::to_string(port_),    "--state-dir", state_dir()};
    command.insert(command.end(), options_.begin(), options_.end());
    command.insert(command.begin(), launcher_.begin(), launcher_.end());
    process_.emplace(command).line_after("reach: ");
    // A service or a container prints only how to ask for the invite.
    const bool hidden = contains(process_->out(), "ask: ");
    Process* shown = &*process_;
    std::optional<Process> asked;
    if (hidden) {
        shown = &asked.emplace(admin_command({"invite"}));
    }
    invite_ = shown->line_after("invite: ");
    local_invite_ = shown->line_after("local: ");
    port_ = net::parse_invite(local_invite_)->endpoints.front().port;
}

} // namespace skerry::test
