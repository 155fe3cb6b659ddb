#include "client/view/hosted_server.hpp"

#include "shared/core/exit_status.hpp"

namespace skerry::view {
namespace {

/// Enough for a start-up error with its remedy, or for the first few faults of a data file.
constexpr std::size_t longest_excerpt = 600;

std::string last_words(const ChildProcess& process) {
    std::string said = process.last_errors();
    said.erase(said.find_last_not_of('\n') + 1);
    if (said.size() > longest_excerpt) {
        said.erase(0, said.rfind('\n', said.size() - longest_excerpt) + 1);
    }
    return said;
}

} // namespace

Result<HostedServer> HostedServer::start(const std::filesystem::path& program,
                                         const std::vector<std::string>& options) {
    std::vector<std::string> command{program.string(), "--stop-with-stdin"};
    command.insert(command.end(), options.begin(), options.end());
    Result<std::unique_ptr<ChildProcess>> process = ChildProcess::start(command);
    if (!process) {
        return process.error();
    }
    return HostedServer(std::move(command), std::move(*process));
}

std::optional<Failure> HostedServer::failure() const {
    const std::optional<int> status = process_->exit_status();
    if (!status) {
        return std::nullopt;
    }
    if (!invite().empty()) {
        return Failure{"The server has stopped, with status " + std::to_string(*status) + ".",
                       core::exit_status::failed};
    }
    return Failure{"The server could not start.\n" + last_words(*process_),
                   status == core::exit_status::bad_input ? *status : core::exit_status::failed};
}

std::string HostedServer::order_failure() const {
    if (!order_) {
        return order_.error().message;
    }
    return (*order_)->exit_status().value_or(0) != 0 ? last_words(**order_) : "";
}

void HostedServer::order(const std::string& verb, Seat seat) {
    std::vector<std::string> command = command_;
    command.insert(command.end(), {"admin", verb, std::to_string(index_of(seat))});
    order_ = ChildProcess::start(command);
}

std::string HostedServer::line_after(const std::string& prefix) const {
    const std::string output = "\n" + process_->last_output();
    const std::size_t line = output.rfind("\n" + prefix);
    const std::size_t end = line == std::string::npos ? line : output.find('\n', line + 1);
    return end == std::string::npos ? ""
                                    : output.substr(line + 1 + prefix.size(), end - line - 1 - prefix.size());
}

} // namespace skerry::view
