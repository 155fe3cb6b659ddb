#include "client/view/hosted_server.hpp"

#include "shared/platform/directories.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <thread>

namespace skerry::view {
namespace {

using platform::ChildProcess;

/// This is enough for a start-up error with its remedy, or for the first few faults of a data file.
constexpr std::size_t longest_excerpt = 600;

std::string error_excerpt(const ChildProcess& process) {
    std::string said = process.last_errors();
    said.erase(said.find_last_not_of('\n') + 1);
    if (said.size() > longest_excerpt) {
        said.erase(0, said.rfind('\n', said.size() - longest_excerpt) + 1);
    }
    return said;
}

/// Returns the rest of the last whole line of output that starts with `prefix`.
std::string printed_after(const ChildProcess& process, const std::string& prefix) {
    const std::string output = "\n" + process.last_output();
    const std::size_t line = output.rfind("\n" + prefix);
    const std::size_t end = line == std::string::npos ? line : output.find('\n', line + 1);
    return end == std::string::npos ? ""
                                    : output.substr(line + 1 + prefix.size(), end - line - 1 - prefix.size());
}

/// Runs one of the server's commands that only answers, and returns what it printed.
std::string answer_of(const std::filesystem::path& program, const std::vector<std::string>& options,
                      const char* question) {
    std::vector<std::string> command{program.string()};
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), {question, "--json"});
    const Result<std::unique_ptr<ChildProcess>> asked = ChildProcess::start(command, false);
    while (asked && !(*asked)->exit_status()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return asked ? (*asked)->last_output() : "";
}

/// Only the server knows how its flags, its variables and its config file combine. The list is empty if it
/// cannot answer, in which case it will not start either.
nlohmann::json configuration_of(const std::filesystem::path& program,
                                const std::vector<std::string>& options) {
    const auto rows = nlohmann::json::parse(answer_of(program, options, "config"), nullptr, false);
    return rows.is_array() ? rows : nlohmann::json::array();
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
    std::vector<std::filesystem::path> paths{platform::bundled_data_dir()};
    for (const nlohmann::json& row : configuration_of(program, options)) {
        if (std::ranges::count(core::names("state-dir", "data", "scenario", "config"),
                               row.value("option", "")) > 0 &&
            row.at("value").is_string()) {
            paths.emplace_back(row.at("value").get<std::string>());
        }
    }
    return paths;
}

std::vector<SavedWorld> HostedServer::worlds(const std::filesystem::path& program,
                                             const std::vector<std::string>& options) {
    return parse_worlds(answer_of(program, options, "worlds"));
}

Result<std::vector<std::string>> HostedServer::with_settings(const std::filesystem::path& program,
                                                             std::vector<std::string> options,
                                                             Settings& settings) {
    for (const nlohmann::json& row : configuration_of(program, options)) {
        const std::string option = row.value("option", "");
        const std::string source = row.value("from", "");
        if (option == "map-port" && source == "default" && settings.map_port) {
            options.insert(options.begin(), "--map-port=true");
        } else if (option == "relay" && source == "--relay") {
            settings.relay = row.value("value", "") == "off" ? "" : row.value("value", "");
        } else if (option == "relay" && source == "default") {
            const Result<std::string> relay = relay_of(settings);
            if (!relay) {
                return relay.error();
            }
            if (!relay->empty()) {
                options.insert(options.begin(), "--relay=" + *relay);
            }
        }
    }
    return options;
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
    return Failure{"The server could not start.\n" + error_excerpt(*process_),
                   status == core::exit_status::bad_input ? *status : core::exit_status::failed};
}

std::string HostedServer::order_failure() const {
    if (!admin_) {
        return admin_.error().message;
    }
    return (*admin_)->exit_status().value_or(0) != 0 ? error_excerpt(**admin_) : "";
}

std::optional<BanOutcome> HostedServer::ban_outcome() const {
    if (!admin_ || (*admin_)->exit_status() != 0 || printed_after(**admin_, "forgotten: ").empty()) {
        return std::nullopt;
    }
    const std::string names = printed_after(**admin_, "invite_again: ");
    return BanOutcome{printed_after(**admin_, "forgotten: "), names == "-" ? "" : names};
}

void HostedServer::run_admin(const std::string& verb, Seat seat) {
    std::vector<std::string> command = command_;
    // A bare number could also be a player's name.
    command.insert(command.end(), {"admin", verb, "seat:" + std::to_string(index_of(seat))});
    admin_ = ChildProcess::start(command, false);
}

std::string HostedServer::line_after(const std::string& prefix) const {
    return printed_after(*process_, prefix);
}

} // namespace skerry::view
