#pragma once

#include "shared/net/connection_end.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/net/secure/seal.hpp"

#include <optional>
#include <string>

// The messages of the control channel, which proto/handshake.fbs defines. Each decoder verifies its bytes,
// which need not be aligned, and returns nothing if they are not that kind of message.

namespace skerry::net {

/// The client's first message.
struct Hello {
    std::uint32_t protocol = protocol_version;
    std::optional<Key> key; ///< Absent if the key has another size, as it may in another version.

    bool operator==(const Hello&) const = default;
};

/// The server's signed answer to a Hello.
struct Challenge {
    Key key{};
    PublicKey identity{};
    Signature signature{};

    bool operator==(const Challenge&) const = default;
};

/// The client's answer to a Challenge. It is sent sealed.
struct Proof {
    PublicKey identity{};
    Signature signature{};
    std::string name;
    bool takes_zstd = false; ///< The client asks for its catalogues to be compressed.
    /// The most enemy slots that the client can hold. The dead keep theirs for a while.
    std::uint32_t slot_limit = 2 * core::max_living_enemies;
    bool takes_patches = false; ///< It asks for each later catalogue as a patch on the one before.

    bool operator==(const Proof&) const = default;
};

Bytes encode_hello(std::uint32_t protocol, const Key& key);
Bytes encode_challenge(const Challenge& challenge);
Bytes encode_proof(const Proof& proof);
Bytes encode_refusal(const ConnectionEnd& refusal);
Bytes encode_rotation(ByteView sealed_secret);
Bytes encode_goodbye();

std::optional<Hello> decode_hello(ByteView bytes);
std::optional<Challenge> decode_challenge(ByteView bytes);
/// The player's name is cleaned with `text::plain_name`.
std::optional<Proof> decode_proof(ByteView bytes);
/// The detail is cleaned with `text::plain_text`.
std::optional<ConnectionEnd> decode_refusal(ByteView bytes);
/// Returns the new secret, which is still sealed. See RotationSeal.
std::optional<Bytes> decode_rotation(ByteView bytes);
bool is_goodbye(ByteView bytes);

} // namespace skerry::net
