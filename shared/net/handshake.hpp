#pragma once

#include "shared/net/control.hpp"
#include "shared/net/ending.hpp"
#include "shared/net/identity.hpp"
#include "shared/net/invite.hpp"
#include "shared/net/seal.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

// Bytes in, bytes out: neither side has a socket or a clock.
//
//   transcript   = client's ephemeral key | server's ephemeral key | protocol (4 bytes, little-endian)
//                  | server's identity
//   each key     = BLAKE2b-256, keyed by the invite's secret, of that direction's crypto_kx key | transcript
//   rotation key = likewise, of the crypto_kx key to the client | the one to the server | transcript
//   signatures   = by the server's identity, of "skerry server" | transcript
//                  by the client's identity, of "skerry identity" | transcript

namespace skerry::net {

/// Carries new secrets from the server to a client. It has a key of its own, inside the connection's seal,
/// so that a packet capture with its key log gives nobody a way in.
class RotationSeal {
public:
    explicit RotationSeal(const Key& key) : seal_(key, key) {}

    /// Gives a Rotation message.
    Bytes seal(const Secret& secret);
    /// Absent unless the message is a Rotation from this connection's server.
    std::optional<Secret> open(ByteView message);

private:
    Seal seal_;
};

class ClientHandshake {
public:
    struct Answer {
        SessionKeys keys;
        Seal seal;
        RotationSeal rotations;
        Fingerprint server; ///< Who signed the challenge. Check it before sending the proof.
        Bytes proof;        ///< Already sealed.
    };

    explicit ClientHandshake(std::uint32_t protocol = protocol_version);

    Bytes hello() const;
    /// Absent unless the message is a challenge that was signed for this very hello.
    std::optional<Answer> answer(ByteView challenge, const Secret& secret, const Identity& identity,
                                 std::string_view name) const;

private:
    std::uint32_t protocol_;
    Key public_key_{};
    Key secret_key_{};
};

class ServerHandshake {
public:
    struct Proven {
        SessionKeys keys;
        Seal seal;
        RotationSeal rotations;
        PublicKey identity{};
        std::string name;       ///< Plain text.
        std::size_t secret = 0; ///< Which of the secrets the client has.
    };

    static Result<ServerHandshake, Ending> greet(ByteView hello, const Identity& server);

    Bytes challenge() const;
    /// Nothing on the wire says which secret a client has, so each is tried. That lets a server go on
    /// honouring a rotated invite for the identities that it admitted with it.
    Result<Proven, Ending> check(ByteView proof, std::span<const Secret> secrets) const;

private:
    ServerHandshake() = default;

    SessionKeys exchanged_; ///< Before a secret is mixed in.
    Challenge challenge_;
};

} // namespace skerry::net
