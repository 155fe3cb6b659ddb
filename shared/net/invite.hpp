#pragma once

#include "shared/net/address.hpp"
#include "shared/net/protocol.hpp"
#include "shared/net/redaction.hpp"
#include "shared/net/secure/identity.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// skerry://HOST:PORT/SECRET?key=FINGERPRINT[&relay=HOST:PORT][&alt=HOST:PORT&alt=...]
// SECRET and FINGERPRINT are each 32 hexadecimal digits and a check digit. Unknown query keys are ignored.
// A HOST that is an IPv6 address stands in square brackets.

namespace skerry::net {

/// The random value in an invite that entitles its holder to join.
struct Secret {
    std::array<std::uint8_t, 16> bytes{};

    static Secret random();
    /// Fails if the text is cut off or mistyped.
    static std::optional<Secret> parse(std::string_view text);
    std::string text() const;

    bool operator==(const Secret&) const = default;
};

/// A hash of a server's public key, short enough for an invite.
struct Fingerprint {
    std::array<std::uint8_t, 16> bytes{};

    static Fingerprint of(const PublicKey& server);
    /// Fails if the text is cut off or mistyped.
    static std::optional<Fingerprint> parse(std::string_view text);
    std::string text() const;

    bool operator==(const Fingerprint&) const = default;
};

/// An invite cannot make a client dial more addresses than this.
constexpr std::size_t max_invite_endpoints = 8;

/// The link that a host gives to friends. The top of this file shows its text form.
struct Invite {
    std::vector<Endpoint> endpoints; ///< The main address, followed by the alternates.
    Secret secret;
    std::optional<Fingerprint> server; ///< Invites made under protocol 1 have none.
    std::optional<Endpoint> relay;     ///< The relay knows a host by its fingerprint, so this needs `server`.

    std::string text() const;

    bool operator==(const Invite&) const = default;
};

/// Finds the invite in pasted text, ignoring spaces, quotes, line breaks and surrounding words.
Result<Invite> parse_invite(std::string_view pasted);

} // namespace skerry::net
