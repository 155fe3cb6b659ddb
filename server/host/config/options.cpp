#include "server/host/config/settings.hpp"
#include "server/host/storage/worlds.hpp"
#include "shared/core/ratio.hpp"
#include "shared/relay/protocol.hpp"
#include "shared/text/text.hpp"
#include "shared/threads/thread_crew.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace skerry::host {
namespace {

constexpr std::string_view value_accepted;

Binding path_in(std::filesystem::path Settings::* member, std::string default_text = "") {
    const auto parse = [member](const OptionValue& given, Settings& settings) {
        settings.*member = given.base / given.text;
        return given.text.empty() ? "a path" : value_accepted;
    };
    return {parse, std::move(default_text)};
}

Binding switch_in(bool Settings::* member) {
    const auto parse = [member](const OptionValue& given, Settings& settings) {
        settings.*member = std::ranges::count(core::names("true", "1", "yes", "on"), given.text) > 0;
        const bool off = std::ranges::count(core::names("false", "0", "no", "off"), given.text) > 0;
        return settings.*member || off ? value_accepted : "true or false";
    };
    return {parse, fmt::to_string(Settings{}.*member)};
}

template <typename Number>
Binding number_in(Number Settings::* member, Range<Number> allowed, std::string_view expected) {
    const auto parse = [=](const OptionValue& given, Settings& settings) {
        const bool fine = text::read_number(given.text, settings.*member) && allowed.holds(settings.*member);
        return fine ? value_accepted : expected;
    };
    return {parse, fmt::to_string(Settings{}.*member)};
}

Binding upload_limit_in(UploadLimit UploadLimits::* member) {
    const auto parse = [member](const OptionValue& given, Settings& settings) {
        UploadLimit& limit = settings.upload.*member;
        if (given.text == "off") {
            limit.reset();
            return value_accepted;
        }
        const bool fine = text::read_number(given.text, limit.emplace()) && limit >= least_upload_limit;
        return fine ? value_accepted : "a whole number of kbit/s, 256 or more (10 Mbit/s is 10000), or off";
    };
    const UploadLimit fallback = UploadLimits{}.*member;
    return {parse, fallback ? fmt::to_string(*fallback) : "off"};
}

std::string_view set_threads(const OptionValue& given, Settings& settings) {
    if (given.text == "auto") {
        return value_accepted;
    }
    const bool fine = text::read_number(given.text, settings.threads.emplace()) &&
                      Range<std::size_t>{1, threads::ThreadCrew::most_hands}.holds(*settings.threads);
    return fine ? value_accepted : "a number from 1 to 64, or auto";
}

std::optional<net::Address> address_to_listen_on(const std::string& text) {
    return net::numeric_address({text == "localhost" ? "127.0.0.1" : text});
}

std::string_view set_bind(const OptionValue& given, Settings& settings) {
    const auto address = address_to_listen_on(given.text);
    settings.bind.ip = address.value_or(net::Address{}).ip;
    return address ? value_accepted : "an IP address of this machine, such as 127.0.0.1 or ::1";
}

std::string_view set_port(const OptionValue& given, Settings& settings) {
    return text::read_number(given.text, settings.bind.port) ? value_accepted : "a port from 0 to 65535";
}

Complaint read_endpoint(const std::string& text, std::uint16_t port_if_absent,
                        std::optional<net::Endpoint>& stored) {
    const auto endpoint = net::parse_endpoint(text, port_if_absent);
    if (!endpoint) {
        return endpoint.error();
    }
    const std::optional<net::Address> address = net::numeric_address(*endpoint);
    if (address && !address->ip.is_unicast()) {
        return {"the address of one machine"};
    }
    stored = *endpoint;
    return value_accepted;
}

Complaint set_public_address(const OptionValue& given, Settings& settings) {
    return read_endpoint(given.text, 0, settings.public_address);
}

Complaint set_relay(const OptionValue& given, Settings& settings) {
    return given.text == "off" ? value_accepted
                               : read_endpoint(given.text, relay::default_port, settings.relay);
}

Complaint set_world(const OptionValue& given, Settings& settings) {
    const Result<std::string> name = checked_world_name(given.text);
    if (!name) {
        return name.error();
    }
    settings.world = *name;
    return value_accepted;
}

std::string_view set_seed(const OptionValue& given, Settings& settings) {
    return text::read_number(given.text, settings.seed.emplace()) ? value_accepted
                                                                  : "a whole number from 0 to 2^64 - 1";
}

std::string_view set_land(const OptionValue& given, Settings& settings) {
    settings.land = given.text;
    return given.text.empty() ? "the id of a land" : value_accepted;
}

std::string_view set_difficulty(const OptionValue& given, Settings& settings) {
    settings.difficulty = core::from_name<world::Difficulty>(given.text);
    return settings.difficulty ? value_accepted : "normal, hard or super-hard";
}

std::string_view set_metrics(const OptionValue& given, Settings& settings) {
    if (given.text == "off") {
        return value_accepted;
    }
    const std::size_t colon = given.text.rfind(':');
    settings.metrics =
        colon == 0 ? net::Address{{0, 0, 0, 0}} : address_to_listen_on(given.text.substr(0, colon));
    const bool fine = settings.metrics && settings.metrics->ip.is_v4() && colon != std::string::npos &&
                      text::read_number(given.text.substr(colon + 1), settings.metrics->port);
    return fine ? value_accepted : "an IPv4 address of this machine and a TCP port, such as 127.0.0.1:9440";
}

std::string_view set_log_format(const OptionValue& given, Settings& settings) {
    const std::optional<log::Format> format = core::from_name<log::Format>(given.text);
    settings.log_format = format.value_or(settings.log_format);
    return format ? value_accepted : "text or json";
}

} // namespace

std::string Option::variable() const {
    std::string text = "SKERRY_";
    for (const char c : name) {
        text += c == '-' ? '_' : static_cast<char>(std::toupper(c));
    }
    return text;
}

std::span<const Option> options() {
    static const std::vector<Option> table{
        {"bind", "ADDR", "The IPv4 or IPv6 address to listen on", {set_bind, "all"}},
        {"port",
         "PORT",
         "The UDP port; 0 picks a free one",
         {set_port, fmt::to_string(Settings{}.bind.port)}},
        {"public-address",
         "HOST[:PORT]",
         "Where friends on the internet reach this server",
         {set_public_address}},
        {"relay", "HOST[:PORT]", "A skerry-relay that brings friends here, or off", {set_relay, "off"}},
        {"map-port", "", "Ask the router to forward the port, by NAT-PMP, PCP or UPnP",
         switch_in(&Settings::map_port)},
        {"map-lease", "SECONDS", "How long to ask for the port at a time",
         number_in(&Settings::map_lease, {2, 86400}, "a number of seconds from 2 to 86400")},
        {"state-dir", "DIR", "Keeps the invite's secret and the worlds",
         path_in(&Settings::state_dir, platform::default_state_dir({{"HOME", "~"}}).string())},
        {"world",
         "NAME",
         "The world to carry on with, or to make",
         {set_world, std::string(first_world_name)}},
        {"data", "DIR", "Files to lay over the bundled data", path_in(&Settings::data)},
        {"seed", "N", "The seed of a new world", {set_seed, "random"}},
        {"land", "ID", "Dock only this land", {set_land, "the party chooses"}},
        {"difficulty",
         "D",
         "normal, hard or super-hard; a world remembers it",
         {set_difficulty, std::string(name_of(world::Difficulty{}))}},
        {"max-players", "N", "Seats, from 1 to 64",
         number_in(&Settings::max_players, {1, core::max_seats}, "a number from 1 to 64")},
        {"upload-per-player", "KBIT", "The most to send each player, in kbit/s, or off",
         upload_limit_in(&UploadLimits::per_player)},
        {"upload-total", "KBIT", "The most to send all players together, in kbit/s, or off",
         upload_limit_in(&UploadLimits::total)},
        {"threads", "N", "How many threads share a large horde's tick", {set_threads, "auto"}},
        {"scenario", "FILE", "Host a scenario's arena and enemies, without saving",
         path_in(&Settings::scenario)},
        {"config", "FILE", "A JSON file of these options", path_in(&Settings::config)},
        {"capture-dir", "DIR", "Where each docking is recorded",
         path_in(&Settings::capture_dir, "captures/ in the state directory")},
        {"capture-limit", "MIB", "The oldest automatic captures are pruned to stay under this",
         number_in(&Settings::capture_limit, {1, UINT32_MAX}, "a whole number of MiB, 1 or more")},
        {"no-capture", "", "Record nothing", switch_in(&Settings::no_capture)},
        {"record-chat", "", "Keep chat in the log and the captures; players are told",
         switch_in(&Settings::record_chat)},
        {"keylog", "FILE", "Write each connection's keys, to read packet captures",
         path_in(&Settings::keylog)},
        {"watch", "", "Reload the data and the scenario when a file is saved", switch_in(&Settings::watch)},
        {"stop-with-stdin", "", "Stop when standard input closes", switch_in(&Settings::stop_with_stdin)},
        {"log-format",
         "FORMAT",
         "text or json",
         {set_log_format, std::string(name_of(Settings{}.log_format))}},
        {"metrics", "ADDR:PORT", "Serve Prometheus metrics there", {set_metrics, "off"}},
        {"container",
         "BOOL",
         "Whether this is a container, whose own addresses are kept out of the invite",
         {switch_in(&Settings::in_container).parse, "detected"}},
        {"agones-linger", "SECONDS", "Under Agones, how long a used session stays empty before it ends",
         number_in(&Settings::agones_linger, {0, UINT16_MAX}, "a number of seconds from 0 to 65535")},
    };
    return table;
}

} // namespace skerry::host
