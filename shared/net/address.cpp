#include "shared/net/address.hpp"

#include "shared/net/enet.hpp"
#include "shared/net/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace skerry::net {
namespace {

constexpr std::size_t max_host_length = 253;

bool is_host(std::string_view text) {
    return !text.empty() && text.size() <= max_host_length && std::ranges::all_of(text, [](unsigned char c) {
        return (c < 0x80 && std::isalnum(c) != 0) || c == '.' || c == '-' || c == '_';
    });
}

std::optional<std::uint16_t> parse_port(std::string_view text) {
    std::uint16_t port = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), port);
    return error == std::errc{} && stop == text.data() + text.size() && port != 0 ? std::optional(port)
                                                                                  : std::nullopt;
}

std::optional<Address> address_by(int (*set_host)(ENetAddress*, const char*), const Endpoint& endpoint) {
    start_enet();
    ENetAddress address{.host = 0, .port = endpoint.port};
    if (set_host(&address, endpoint.host.c_str()) != 0) {
        return std::nullopt;
    }
    return from_enet(address);
}

} // namespace

std::string Address::ip_text() const {
    return fmt::format("{}.{}.{}.{}", ip[0], ip[1], ip[2], ip[3]);
}

std::string Address::text() const {
    return Endpoint{ip_text(), port}.text();
}

std::string Endpoint::text() const {
    return fmt::format("{}:{}", host, port);
}

Result<Endpoint> parse_endpoint(std::string_view text, std::uint16_t port_if_absent) {
    const std::string shown = plain_text(text, max_host_length);
    if (std::ranges::count(text, ':') > 1) {
        return Error{fmt::format("\"{}\" is not HOST:PORT (Skerry speaks IPv4 only)", shown)};
    }
    const std::size_t colon = text.find(':');
    const std::string_view host = text.substr(0, colon);
    if (!is_host(host)) {
        return Error{fmt::format("\"{}\" does not start with a host name or an IPv4 address", shown)};
    }
    const auto port = colon == std::string_view::npos ? port_if_absent : parse_port(text.substr(colon + 1));
    if (!port) {
        return Error{fmt::format("\"{}\" does not end with a port from 1 to 65535", shown)};
    }
    return Endpoint{std::string(host), *port};
}

std::optional<Address> numeric_address(const Endpoint& endpoint) {
    return address_by(enet_address_set_host_ip, endpoint);
}

std::optional<Address> look_up(const Endpoint& endpoint) {
    return address_by(enet_address_set_host, endpoint);
}

} // namespace skerry::net
