#include "shared/net/address.hpp"

#include "shared/text/text.hpp"

#include <algorithm>
#include <cctype>

namespace skerry::net {
namespace {

constexpr std::size_t max_host_length = 253;

bool is_host(std::string_view text) {
    return !text.empty() && text.size() <= max_host_length && std::ranges::all_of(text, [](unsigned char c) {
        return (c < 0x80 && std::isalnum(c) != 0) || c == '.' || c == '-' || c == '_';
    });
}

/// No name ends in a number. A resolver would read "203.0.113" as 203.0.0.113, and "0x7f000001" as 127.0.0.1.
bool ends_in_a_number(std::string_view host) {
    host = host.substr(0, host.find_last_not_of('.') + 1);
    const std::string label = text::lower_case(host.substr(host.rfind('.') + 1));
    return label.starts_with("0x") ? label.find_first_not_of("0123456789abcdef", 2) == std::string::npos
                                   : label.find_first_not_of("0123456789") == std::string::npos;
}

std::optional<std::uint16_t> parse_port(std::string_view text) {
    std::uint16_t port = 0;
    return text::read_number(text, port) && port != 0 ? std::optional(port) : std::nullopt;
}

/// Returns how much of the text is the host, with its brackets if it has any.
std::size_t host_length(std::string_view text) {
    if (text.starts_with('[')) {
        return std::min(text.find(']'), text.size() - 1) + 1;
    }
    return std::ranges::count(text, ':') == 1 ? text.find(':') : text.size();
}

/// The error is a clause that follows the quoted text.
Result<std::string> parse_host(std::string_view host) {
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    if (const auto ip = Ip::parse(std::string(bracketed ? host.substr(1, host.size() - 2) : host))) {
        return ip->text();
    }
    if (host.find_first_of("[:") != std::string_view::npos) {
        return Error{"is not HOST:PORT, nor an IPv6 address such as [2001:db8::1]:7440"};
    }
    if (!is_host(host)) {
        return Error{"does not start with a host name or an IP address"};
    }
    if (ends_in_a_number(host)) {
        return Error{"is not an IPv4 address, which is four numbers from 0 to 255"};
    }
    return std::string(host);
}

} // namespace

std::string Endpoint::text() const {
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
}

Result<Endpoint> parse_endpoint(std::string_view text, std::uint16_t port_if_absent) {
    const std::string shown = '"' + text::plain_text(text, max_host_length) + "\" ";
    const std::string_view rest = text.substr(host_length(text));
    const Result<std::string> host = parse_host(text.substr(0, host_length(text)));
    if (!host) {
        return Error{shown + host.error().message};
    }
    if (rest.empty()) {
        return Endpoint{*host, port_if_absent};
    }
    const std::optional<std::uint16_t> port = parse_port(rest.substr(1));
    if (!rest.starts_with(':') || !port) {
        return Error{shown + "does not end with a port from 1 to 65535"};
    }
    return Endpoint{*host, *port};
}

std::optional<Address> numeric_address(const Endpoint& endpoint) {
    const std::optional<Ip> ip = Ip::parse(endpoint.host);
    return ip ? std::optional(Address{*ip, endpoint.port}) : std::nullopt;
}

std::vector<Address> look_up(const Endpoint& endpoint) {
    const std::vector<Ip> ips = platform::look_up(endpoint.host);
    std::vector<Address> addresses;
    for (const bool v4 : {true, false}) {
        if (const auto first = std::ranges::find(ips, v4, &Ip::is_v4); first != ips.end()) {
            addresses.push_back({*first, endpoint.port});
        }
    }
    return addresses;
}

} // namespace skerry::net
