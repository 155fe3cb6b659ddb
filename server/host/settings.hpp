#pragma once

#include "server/host/log.hpp"
#include "shared/core/result.hpp"
#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"
#include "shared/world/terms.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::host {

/// A value as it was given.
struct Given {
    std::string text;
    std::string where;          ///< "--port", "SKERRY_PORT" or "server.json:3: port".
    std::filesystem::path base; ///< What a relative path starts from; empty for the working directory.
};

/// An empty path or text is an option that was not given.
struct Settings {
    net::Address bind{.port = net::default_port};
    std::optional<net::Endpoint> public_address; ///< Its port is 0 unless one was given.
    std::filesystem::path state_dir;
    std::filesystem::path data;
    std::optional<std::uint64_t> seed;
    std::string land;
    std::optional<world::Difficulty> difficulty;
    std::size_t max_players = 8;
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
    std::optional<std::uint16_t> agones_port; ///< Of the sidecar. Agones sets it, and no option does.
    std::chrono::seconds agones_linger{30};

    std::map<std::string_view, Given> given; ///< By option name.
};

/// One row serves the command line, the environment and the config file.
struct Option {
    std::string_view name;
    std::string_view value_name; ///< Empty for a switch.
    std::string_view help;
    /// Gives what it expected instead, or nothing if it took the value.
    std::string_view (*apply)(const Given& given, Settings& settings);
    std::string_view fallback; ///< Its default, in words.

    std::string variable() const;
    bool is_path() const { return value_name == "DIR" || value_name == "FILE"; }
};

std::span<const Option> options();

using Texts = std::map<std::string, std::string, std::less<>>;

Texts process_environment();

/// By the marks that Docker, Podman and Kubernetes leave.
bool looks_like_a_container(const Texts& environment);

/// A flag beats the environment, which beats the config file. `flags` are by option name.
Result<Settings> resolve_settings(const Texts& flags, const Texts& environment);

/// A warning for each SKERRY_ variable that is no option's. It names no value, which might be a secret.
std::vector<std::string> unknown_variables(const Texts& environment);

} // namespace skerry::host
