#pragma once

#include "shared/net/connection_end.hpp"
#include "shared/net/invite.hpp"
#include "shared/net/secure/control_messages.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/net/secure/seal.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

// The handshake: Hello, Challenge, Proof. Both sides only turn bytes into bytes, with no socket or clock.
//
//   transcript   = client's ephemeral key | server's ephemeral key | protocol (4 bytes, little-endian)
//                  | server's identity
//   each key     = BLAKE2b-256, keyed by the invite's secret, of that direction's crypto_kx key | transcript
//   rotation key = likewise, of the crypto_kx key to the client | the one to the server | transcript
//   probe key    = likewise, of "skerry probe" | the key to the server | the one to the client | transcript
//   signatures   = by the server's identity, of "skerry server" | transcript
//                  by the client's identity, of "skerry identity" | transcript

namespace skerry::net {

/// Seals the new secrets that a server sends when its invite changes. It has a separate key, inside the
/// connection's own seal, so that a packet capture and its key log do not reveal a way to join.
class RotationSeal {
public:
    explicit RotationSeal(const Key& key) : seal_(key, key) {}

    /// Returns an encoded Rotation message.
    Bytes seal(const Secret& secret);
    /// Fails unless the message is a Rotation from this connection's server.
    std::optional<Secret> open(ByteView message);

private:
    Seal seal_;
};

/// The client's side of one handshake: send `hello`, then `answer` the server's challenge.
class ClientHandshake {
public:
    struct Answer {
        SessionKeys keys;
        Seal seal;
        RotationSeal rotations;
        Fingerprint server; ///< The key that signed the challenge. Check it before sending the proof.
        Bytes proof;        ///< The Proof message, already sealed.
    };

    explicit ClientHandshake(std::uint32_t protocol = protocol_version);

    Bytes hello() const;
    /// Fails unless the message is a challenge that was signed for this handshake's hello.
    std::optional<Answer> answer(ByteView challenge, const Secret& secret, const Identity& identity,
                                 std::string_view name) const;

private:
    std::uint32_t protocol_;
    Key public_key_{};
    Key secret_key_{};
};

/// The server's side of one handshake: `greet` the hello, send the `challenge`, then `check` the proof.
class ServerHandshake {
public:
    struct Proven {
        SessionKeys keys;
        Seal seal;
        RotationSeal rotations;
        PublicKey identity{};
        std::string name;       ///< The player's name, cleaned to plain text.
        std::size_t secret = 0; ///< The index of the secret that the client used.
        bool takes_zstd = false;
        std::uint32_t slot_limit = 0;
        bool takes_patches = false;
    };

    static Result<ServerHandshake, ConnectionEnd> greet(ByteView hello, const Identity& server);

    Bytes challenge() const;
    /// Nothing on the wire says which secret a client has, so each of `secrets` is tried. This lets a server
    /// keep honouring a rotated invite for the identities that it admitted with that invite.
    Result<Proven, ConnectionEnd> check(ByteView proof, std::span<const Secret> secrets) const;

private:
    ServerHandshake() = default;

    SessionKeys exchanged_; ///< The result of the key exchange, before a secret is mixed in.
    Challenge challenge_;
};

} // namespace skerry::net
