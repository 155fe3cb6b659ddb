#pragma once

#include "shared/net/address.hpp"
#include "shared/net/identity.hpp"
#include "shared/net/wire.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// skerry://HOST:PORT/SECRET?key=FINGERPRINT[&alt=HOST:PORT&alt=...]
// SECRET and FINGERPRINT are each 32 hexadecimal digits and a check digit. Unknown query keys are ignored.

namespace skerry::net {

struct Secret {
    std::array<std::uint8_t, 16> bytes{};

    static Secret random();
    /// Absent if the text is cut off or mistyped.
    static std::optional<Secret> parse(std::string_view text);
    std::string text() const;

    bool operator==(const Secret&) const = default;
};

/// A hash of a server's public key, short enough for an invite.
struct Fingerprint {
    std::array<std::uint8_t, 16> bytes{};

    static Fingerprint of(const PublicKey& server);
    /// Absent if the text is cut off or mistyped.
    static std::optional<Fingerprint> parse(std::string_view text);
    std::string text() const;

    bool operator==(const Fingerprint&) const = default;
};

/// An invite cannot make a client call on more addresses than this.
constexpr std::size_t max_invite_endpoints = 8;

struct Invite {
    std::vector<Endpoint> endpoints; ///< The main one, then the alternates.
    Secret secret;
    std::optional<Fingerprint> server; ///< Invites made under protocol 1 have none.

    std::string text() const;

    bool operator==(const Invite&) const = default;
};

/// Finds the invite in pasted text: spaces, quotes, a line break and words around it are fine.
Result<Invite> parse_invite(std::string_view pasted);

/// The text at the same length, with stars for each invite and for anything else that could be a secret.
std::string without_invites(std::string_view text);

} // namespace skerry::net
