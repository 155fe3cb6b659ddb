#include "server/host/number.hpp"
#include "server/host/settings.hpp"
#include "shared/core/ratio.hpp"

#include <algorithm>
#include <array>

namespace skerry::host {
namespace {

constexpr std::string_view value_accepted;

template <std::filesystem::path Settings::* Field>
std::string_view set_path(const Given& given, Settings& settings) {
    settings.*Field = given.base / given.text;
    return given.text.empty() ? "a path" : value_accepted;
}

template <bool Settings::* Field>
std::string_view set_switch(const Given& given, Settings& settings) {
    constexpr auto on = core::names("true", "1", "yes", "on");
    constexpr auto off = core::names("false", "0", "no", "off");
    settings.*Field = std::ranges::count(on, given.text) > 0;
    return settings.*Field || std::ranges::count(off, given.text) > 0 ? value_accepted : "true or false";
}

std::optional<net::Address> address_to_listen_on(const std::string& text) {
    return net::numeric_address({text == "localhost" ? "127.0.0.1" : text});
}

std::string_view set_bind(const Given& given, Settings& settings) {
    const auto address = address_to_listen_on(given.text);
    settings.bind.ip = address.value_or(net::Address{}).ip;
    return address ? value_accepted : "an IPv4 address of this machine, such as 127.0.0.1";
}

std::string_view set_port(const Given& given, Settings& settings) {
    return read_number(given.text, settings.bind.port) ? value_accepted : "a port from 0 to 65535";
}

std::string_view set_public_address(const Given& given, Settings& settings) {
    const auto endpoint = net::parse_endpoint(given.text, 0);
    if (!endpoint) {
        return "a host name or an IPv4 address, with or without :PORT";
    }
    if (endpoint->host == "0.0.0.0") {
        return "the address at which friends reach this machine";
    }
    settings.public_address = *endpoint;
    return value_accepted;
}

std::string_view set_seed(const Given& given, Settings& settings) {
    return read_number(given.text, settings.seed.emplace()) ? value_accepted
                                                            : "a whole number from 0 to 2^64 - 1";
}

std::string_view set_capture_limit(const Given& given, Settings& settings) {
    const bool fine = read_number(given.text, settings.capture_limit) && settings.capture_limit > 0;
    return fine ? value_accepted : "a whole number of MiB, 1 or more";
}

std::string_view set_land(const Given& given, Settings& settings) {
    settings.land = given.text;
    return given.text.empty() ? "the id of a land" : value_accepted;
}

std::string_view set_difficulty(const Given& given, Settings& settings) {
    settings.difficulty = core::from_name<world::Difficulty>(given.text);
    return settings.difficulty ? value_accepted : "normal, hard or super-hard";
}

std::string_view set_max_players(const Given& given, Settings& settings) {
    constexpr Range<std::size_t> allowed{1, core::max_seats};
    const bool fine = read_number(given.text, settings.max_players) && allowed.holds(settings.max_players);
    return fine ? value_accepted : "a number from 1 to 64";
}

std::string_view set_metrics(const Given& given, Settings& settings) {
    if (given.text == "off") {
        return value_accepted;
    }
    const std::size_t colon = given.text.rfind(':');
    settings.metrics = colon == 0 ? net::Address{} : address_to_listen_on(given.text.substr(0, colon));
    const bool fine = settings.metrics && colon != std::string::npos &&
                      read_number(given.text.substr(colon + 1), settings.metrics->port);
    return fine ? value_accepted : "an IPv4 address of this machine and a TCP port, such as 127.0.0.1:9440";
}

std::string_view set_log_format(const Given& given, Settings& settings) {
    settings.log_format = given.text == "json" ? log::Format::json : log::Format::text;
    return given.text == "json" || given.text == "text" ? value_accepted : "text or json";
}

std::string_view set_agones_linger(const Given& given, Settings& settings) {
    std::uint16_t seconds = 0;
    const bool fine = read_number(given.text, seconds);
    settings.agones_linger = std::chrono::seconds(seconds);
    return fine ? value_accepted : "a number of seconds from 0 to 65535";
}

constexpr auto all_options = std::to_array<Option>({
    {"bind", "ADDR", "The IPv4 address to listen on", set_bind, "all"},
    {"port", "PORT", "The UDP port; 0 picks a free one", set_port, "7440"},
    {"public-address", "HOST[:PORT]", "Where friends on the internet reach this server", set_public_address},
    {"state-dir", "DIR", "Keeps the invite's secret and the save", set_path<&Settings::state_dir>,
     "~/.local/state/skerry"},
    {"data", "DIR", "Files to lay over the bundled data", set_path<&Settings::data>},
    {"seed", "N", "The seed of a new world", set_seed, "random"},
    {"land", "ID", "Dock only this land", set_land, "each in turn"},
    {"difficulty", "D", "normal, hard or super-hard", set_difficulty, "normal"},
    {"max-players", "N", "Seats, from 1 to 64", set_max_players, "8"},
    {"scenario", "FILE", "Host a scenario's arena and enemies, without saving",
     set_path<&Settings::scenario>},
    {"config", "FILE", "A JSON file of these options", set_path<&Settings::config>},
    {"capture-dir", "DIR", "Where each docking is recorded", set_path<&Settings::capture_dir>,
     "captures/ in the state directory"},
    {"capture-limit", "MIB", "The oldest automatic captures are pruned to stay under this", set_capture_limit,
     "1024"},
    {"no-capture", "", "Record nothing", set_switch<&Settings::no_capture>, "false"},
    {"record-chat", "", "Keep chat in the log and the captures; players are told",
     set_switch<&Settings::record_chat>, "false"},
    {"keylog", "FILE", "Write each connection's keys, to read packet captures", set_path<&Settings::keylog>},
    {"watch", "", "Reload the data and the scenario when a file is saved", set_switch<&Settings::watch>,
     "false"},
    {"stop-with-stdin", "", "Stop when standard input closes", set_switch<&Settings::stop_with_stdin>,
     "false"},
    {"log-format", "FORMAT", "text or json", set_log_format, "text"},
    {"metrics", "ADDR:PORT", "Serve Prometheus metrics there", set_metrics, "off"},
    {"container", "BOOL", "Whether this is a container, whose own addresses are kept out of the invite",
     set_switch<&Settings::in_container>, "detected"},
    {"agones-linger", "SECONDS", "Under Agones, how long a used session stays empty before it ends",
     set_agones_linger, "30"},
});

} // namespace

std::string Option::variable() const {
    std::string text = "SKERRY_";
    for (const char c : name) {
        text += c == '-' ? '_' : static_cast<char>(c - 'a' + 'A');
    }
    return text;
}

std::span<const Option> options() {
    return all_options;
}

} // namespace skerry::host
