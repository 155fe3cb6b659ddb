#include "client/view/hosted_server.hpp"

#include "shared/core/exit_status.hpp"
#include "shared/core/names.hpp"
#include "shared/core/platform.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <thread>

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

/// The rest of the last whole line that starts with `prefix`.
std::string printed_after(const ChildProcess& process, const std::string& prefix) {
    const std::string output = "\n" + process.last_output();
    const std::size_t line = output.rfind("\n" + prefix);
    const std::size_t end = line == std::string::npos ? line : output.find('\n', line + 1);
    return end == std::string::npos ? ""
                                    : output.substr(line + 1 + prefix.size(), end - line - 1 - prefix.size());
}

} // namespace

Result<HostedServer> HostedServer::start(const std::filesystem::path& program,
                                         const std::vector<std::string>& options, bool print_invite) {
    std::vector<std::string> command{program.string(), "--stop-with-stdin"};
    command.insert(command.end(), options.begin(), options.end());
    Result<std::unique_ptr<ChildProcess>> process = ChildProcess::start(command, print_invite);
    if (!process) {
        return process.error();
    }
    if (!print_invite) {
        std::cout << "The invite is not printed here: copy it from the window's menu.\n" << std::flush;
    }
    return HostedServer(std::move(command), std::move(*process));
}

std::vector<std::filesystem::path> HostedServer::inputs(const std::filesystem::path& program,
                                                        const std::vector<std::string>& options) {
    std::vector<std::filesystem::path> paths{core::bundled_data_dir()};
    // Only the server knows what its flags, its variables and its config file come to.
    std::vector<std::string> command{program.string()};
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), {"config", "--json"});
    const Result<std::unique_ptr<ChildProcess>> asked = ChildProcess::start(command, false);
    while (asked && !(*asked)->exit_status()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    // A server that cannot say will not start either, and so reads nothing.
    const auto rows = nlohmann::json::parse(asked ? (*asked)->last_output() : "", nullptr, false);
    for (const nlohmann::json& row : rows.is_array() ? rows : nlohmann::json::array()) {
        if (std::ranges::count(core::names("state-dir", "data", "scenario", "config"),
                               row.value("option", "")) > 0 &&
            row.at("value").is_string()) {
            paths.emplace_back(row.at("value").get<std::string>());
        }
    }
    return paths;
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

std::optional<BanOutcome> HostedServer::ban_outcome() const {
    if (!order_ || (*order_)->exit_status() != 0 || printed_after(**order_, "forgotten: ").empty()) {
        return std::nullopt;
    }
    const std::string names = printed_after(**order_, "invite_again: ");
    return BanOutcome{printed_after(**order_, "forgotten: "), names == "-" ? "" : names};
}

void HostedServer::order(const std::string& verb, Seat seat) {
    std::vector<std::string> command = command_;
    // A bare number could also be a player's name.
    command.insert(command.end(), {"admin", verb, "seat:" + std::to_string(index_of(seat))});
    order_ = ChildProcess::start(command, false);
}

std::string HostedServer::line_after(const std::string& prefix) const {
    return printed_after(*process_, prefix);
}

} // namespace skerry::view
