#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skerry::platform {

/// An IPv6 address, or an IPv4 address in the form that a dual-stack socket gives it: ::ffff:a.b.c.d.
class Ip {
public:
    using V4 = std::array<std::uint8_t, 4>;
    using V6 = std::array<std::uint8_t, 16>;

    /// Makes `::`, which to a socket means every address of this machine, of both families.
    constexpr Ip() = default;
    constexpr Ip(std::uint8_t a, std::uint8_t b, std::uint8_t c, std::uint8_t d)
        : bytes_{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, a, b, c, d} {}
    constexpr explicit Ip(const V4& bytes) : Ip(bytes[0], bytes[1], bytes[2], bytes[3]) {}
    constexpr explicit Ip(const V6& bytes) : bytes_(bytes) {}

    /// Reads four dotted numbers, or an IPv6 address without brackets. It never asks the resolver.
    static std::optional<Ip> parse(const std::string& text);
    std::string text() const;

    constexpr const V6& bytes() const { return bytes_; }
    /// This has a meaning only if `is_v4`.
    constexpr V4 v4() const { return {bytes_[12], bytes_[13], bytes_[14], bytes_[15]}; }

    constexpr bool is_v4() const { return *this == Ip(v4()); }
    /// Whether this is `::` or 0.0.0.0.
    constexpr bool is_any() const { return *this == Ip() || *this == Ip(0, 0, 0, 0); }
    bool is_loopback() const;
    bool is_link_local() const;
    /// Whether this is in 100.64.0.0/10, which providers use behind a NAT of their own.
    bool is_carrier_grade() const;
    /// Whether no router of the internet leads here: a LAN's, a carrier's or a link-local address.
    bool is_private() const;
    /// Whether this could be one machine's address, unlike a wildcard, a multicast group or a broadcast.
    bool is_unicast() const;
    /// Returns what a limit on one subscriber counts by. That is an IPv4 address, or the /48 of an IPv6
    /// address, since one home may be given that many addresses.
    Ip subscriber() const;

    constexpr auto operator<=>(const Ip&) const = default;

private:
    V6 bytes_{};
};

/// An IP address and a port.
struct Address {
    Ip ip;
    std::uint16_t port = 0;

    bool is_any() const { return ip.is_any(); }
    bool is_loopback() const { return ip.is_loopback(); }
    std::string ip_text() const { return ip.text(); }
    /// Gives "192.0.2.1:7440" or "[2001:db8::1]:7440".
    std::string text() const;

    auto operator<=>(const Address&) const = default;
};

/// Returns every address of a host name, in the system's order of preference, or none if the name is not
/// found. It blocks until the system's resolver answers.
std::vector<Ip> look_up(const std::string& host);

/// Lists the addresses of this machine's interfaces that other machines may reach, IPv4 first. Of IPv6, it
/// leaves out link-local and expiring addresses, and puts temporary ones last. It sends nothing.
std::vector<Ip> interface_ips();

} // namespace skerry::platform
