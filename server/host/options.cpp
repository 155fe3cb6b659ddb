#include "server/host/settings.hpp"
#include "shared/core/ratio.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace skerry::host {
namespace {

constexpr std::string_view taken;

template <typename Number>
bool read_number(std::string_view text, Number& number) {
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && stop == text.data() + text.size();
}

template <std::filesystem::path Settings::* Field>
std::string_view set_path(const Given& given, Settings& settings) {
    settings.*Field = given.base / given.text;
    return given.text.empty() ? "a path" : taken;
}

template <bool Settings::* Field>
std::string_view set_switch(const Given& given, Settings& settings) {
    constexpr auto on = core::names("true", "1", "yes", "on");
    constexpr auto off = core::names("false", "0", "no", "off");
    settings.*Field = std::ranges::count(on, given.text) > 0;
    return settings.*Field || std::ranges::count(off, given.text) > 0 ? taken : "true or false";
}

std::string_view set_bind(const Given& given, Settings& settings) {
    const auto address = net::numeric_address({given.text == "localhost" ? "127.0.0.1" : given.text});
    settings.bind.ip = address.value_or(net::Address{}).ip;
    return address ? taken : "an IPv4 address of this machine, such as 127.0.0.1";
}

std::string_view set_port(const Given& given, Settings& settings) {
    return read_number(given.text, settings.bind.port) ? taken : "a port from 0 to 65535";
}

std::string_view set_public_address(const Given& given, Settings& settings) {
    const auto endpoint = net::parse_endpoint(given.text, 0);
    if (!endpoint) {
        return "a host name or an IPv4 address, with or without :PORT";
    }
    settings.public_address = *endpoint;
    return taken;
}

std::string_view set_seed(const Given& given, Settings& settings) {
    return read_number(given.text, settings.seed.emplace()) ? taken : "a whole number from 0 to 2^64 - 1";
}

std::string_view set_land(const Given& given, Settings& settings) {
    settings.land = given.text;
    return given.text.empty() ? "the id of a land" : taken;
}

std::string_view set_difficulty(const Given& given, Settings& settings) {
    settings.difficulty = core::from_name<world::Difficulty>(given.text);
    return settings.difficulty ? taken : "normal, hard or super-hard";
}

std::string_view set_max_players(const Given& given, Settings& settings) {
    constexpr Range<std::size_t> allowed{1, core::max_seats};
    const bool fine = read_number(given.text, settings.max_players) && allowed.holds(settings.max_players);
    return fine ? taken : "a number from 1 to 64";
}

constexpr auto all_options = std::to_array<Option>({
    {"bind", "ADDR", "The IPv4 address to listen on (default: all)", set_bind},
    {"port", "PORT", "The UDP port (default: 7440; 0 picks a free one)", set_port},
    {"public-address", "HOST[:PORT]", "Where friends on the internet reach this server", set_public_address},
    {"state-dir", "DIR", "Keeps the invite's secret and the save (default: ~/.local/state/skerry)",
     set_path<&Settings::state_dir>},
    {"data", "DIR", "Files to lay over the bundled data", set_path<&Settings::data>},
    {"seed", "N", "The seed of a new world (default: random)", set_seed},
    {"land", "ID", "Dock only this land (default: each in turn)", set_land},
    {"difficulty", "D", "normal, hard or super-hard (default: normal)", set_difficulty},
    {"max-players", "N", "Seats, from 1 to 64 (default: 8)", set_max_players},
    {"scenario", "FILE", "Host a scenario's arena and enemies, without saving",
     set_path<&Settings::scenario>},
    {"config", "FILE", "A JSON file of these options", set_path<&Settings::config>},
    {"keylog", "FILE", "Write each connection's keys, to read packet captures", set_path<&Settings::keylog>},
    {"watch", "", "Reload the data and the scenario when a file is saved", set_switch<&Settings::watch>},
    {"stop-with-stdin", "", "Stop when standard input closes", set_switch<&Settings::stop_with_stdin>},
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
