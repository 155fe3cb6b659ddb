#pragma once

#include "server/host/admin/report.hpp"
#include "server/host/telemetry/log.hpp"
#include "server/host/upload/limits.hpp"
#include "shared/net/address.hpp"
#include "shared/net/protocol.hpp"
#include "shared/platform/directories.hpp"
#include "shared/world/terms.hpp"

#include <functional>

namespace skerry::host {

/// An option's value as the user wrote it.
struct OptionValue {
    std::string text;
    std::string where;          ///< Names the source: "--port", "SKERRY_PORT" or "server.json:3: port".
    std::filesystem::path base; ///< A relative path starts here, or in the working directory if it is empty.
};

/// The server's options. Each default is written here only, and the help reads it from here. An empty path or
/// string is an option that was not given.
struct Settings {
    net::Address bind{.port = net::default_port};
    std::optional<net::Endpoint> public_address; ///< Its port is 0 unless one was given.
    std::optional<net::Endpoint> relay;
    bool map_port = false;
    std::uint32_t map_lease = 600; ///< In seconds.
    std::filesystem::path state_dir;
    std::string world;
    std::filesystem::path data;
    std::optional<std::uint64_t> seed;
    std::string land;
    std::optional<world::Difficulty> difficulty;
    std::size_t max_players = 8;
    UploadLimits upload;
    std::optional<std::size_t> threads;
    std::filesystem::path scenario;
    std::filesystem::path capture_dir;
    std::uint32_t capture_limit = 1024; ///< In MiB.
    bool no_capture = false;
    bool record_chat = false;
    std::filesystem::path config;
    std::filesystem::path keylog;
    bool watch = false;
    bool stop_with_stdin = false;
    bool in_container = false;
    log::Format log_format{};
    std::optional<net::Address> metrics;
    std::optional<std::uint16_t> agones_port; ///< Agones sets its sidecar's port, and no option does.
    std::uint16_t agones_linger = 30;         ///< In seconds.

    std::map<std::string_view, OptionValue> given; ///< The values that the user gave, by option name.

    /// Returns how many threads share a tick: as many as were asked for, or else as suit this machine.
    std::size_t tick_threads() const;
};

/// Says what is wrong with an option's value. Both members are empty if nothing is.
struct Complaint {
    Complaint(std::string_view wanted = {}) : expected(wanted) {}
    Complaint(const Error& error) : cause(error.message) {}

    std::string_view expected;
    std::string cause; ///< A parser's own account, which quotes the value.
};

/// Connects an option to its member of `Settings`.
struct Binding {
    /// Stores the value, or else complains of it.
    std::function<Complaint(const OptionValue& value, Settings& settings)> parse;
    std::string default_text; ///< The default, as the help and the `config` command show it.
};

/// A row of the table of options, which serves the command line, the environment and the config file.
struct Option {
    std::string_view name;
    std::string_view value_name; ///< It is empty for a switch.
    std::string_view help;
    Binding binding;

    std::string variable() const;
    bool is_path() const { return value_name == "DIR" || value_name == "FILE"; }
};

std::span<const Option> options();

/// Holds the values from the command line, by option name.
using Flags = std::map<std::string, std::string, std::less<>>;

/// Combines the sources of options. A flag beats the environment, which beats the config file.
Result<Settings> resolve_settings(const Flags& flags, const platform::Environment& environment);
/// Returns a warning for each SKERRY_ variable that is no option. Values are left out, as they may be secret.
std::vector<std::string> unknown_variables(const platform::Environment& environment);
/// Lists each option's value and where it came from. It changes nothing, and reads no secret.
Report describe_settings(const Settings& settings);

} // namespace skerry::host
