#include "server/relay_server/serve.hpp"
#include "shared/cli/command_line.hpp"
#include "shared/relay/protocol.hpp"

#include <cstdio>

namespace {

using namespace skerry;

void add_limits(const cli::Command& command, relay_server::Limits& limits) {
    const auto add = [&](const char* name, int& value, const char* help, Range<int> range = {1, 100'000}) {
        command.add(name, &value, help,
                    {.value_name = "N", .allowed = range, .hide_allowed = true, .show_default = true});
    };
    add("--max-hosts", limits.hosts, "How many hosts may be registered");
    add("--max-hosts-per-address", limits.hosts_per_address, "How many of them may share an address");
    add("--max-sessions", limits.sessions, "How many friends may have a session");
    add("--max-sessions-per-host", limits.sessions_per_host, "How many of them may be one host's");
    add("--max-sessions-per-address", limits.sessions_per_address, "How many of them may share an address");
    add("--session-mbit", limits.session_mbit, "Mbit/s to one friend, who may send a quarter as much");
    add("--host-mbit", limits.host_mbit, "Mbit/s from one host, and as much again to it");
    add("--total-mbit", limits.total_mbit, "Mbit/s forwarded in all");
    add("--idle-seconds", limits.idle_seconds, "Forget a host or a session after this much silence",
        {relay_server::min_idle_seconds, 3600});
}

int run(cli::Command command, const std::vector<std::string>& arguments) {
    platform::Ip ip;
    int port = relay::default_port;
    relay_server::Limits limits;
    std::vector<std::string> allowed;
    const cli::Parser read_ip = [&](const std::string& text) -> Result<Done> {
        const std::optional<platform::Ip> parsed = platform::Ip::parse(text);
        if (!parsed) {
            return Error{"\"" + text + "\" is not an IPv4 or IPv6 address"};
        }
        ip = *parsed;
        return Done{};
    };
    command.add("--bind", read_ip, "Listen on this address alone, and not on every IPv4 and IPv6 one",
                {"ADDRESS"});
    command.add(
        "--port", &port, "The UDP port; with 0 the system chooses",
        {.value_name = "N", .allowed = Range<int>{0, 65535}, .hide_allowed = true, .show_default = true});
    command.add("--allow", &allowed, "Serve only these hosts, each named by what follows key= in its invite",
                {"FINGERPRINT"});
    add_limits(command, limits);
    command.parse(arguments);
    for (const std::string& text : allowed) {
        const std::optional<net::Fingerprint> fingerprint = net::Fingerprint::parse(text);
        if (!fingerprint) {
            // The text is not quoted, since it may be a whole invite.
            std::fputs("skerry-relay: --allow takes the 33 hexadecimal digits that follow key= in a host's "
                       "invite, and one of those given is cut off or mistyped\n",
                       stderr);
            return core::exit_status::bad_input;
        }
        limits.allowed.push_back(*fingerprint);
    }
    return relay_server::serve({ip, static_cast<std::uint16_t>(port)}, limits);
}

} // namespace

int main(int argc, char** argv) {
    return cli::run({.name = "skerry-relay",
                     .description =
                         "Introduces friends to a Skerry host, and forwards their datagrams when they "
                         "cannot reach it directly.",
                     .body = run},
                    argc, argv);
}
