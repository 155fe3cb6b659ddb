#pragma once

#include "shared/net/ending.hpp"
#include "shared/net/identity.hpp"
#include "shared/net/seal.hpp"

#include <optional>
#include <string>

// The messages of proto/handshake.fbs. Each decoder verifies its bytes, which need not be aligned.

namespace skerry::net {

struct Hello {
    std::uint32_t protocol = protocol_version;
    std::optional<Key> key; ///< Another version may have a key of another size.

    bool operator==(const Hello&) const = default;
};

struct Challenge {
    Key key{};
    PublicKey identity{};
    Signature signature{};

    bool operator==(const Challenge&) const = default;
};

struct Proof {
    PublicKey identity{};
    Signature signature{};
    std::string name;

    bool operator==(const Proof&) const = default;
};

Bytes encode_hello(std::uint32_t protocol, const Key& key);
Bytes encode_challenge(const Challenge& challenge);
Bytes encode_proof(const Proof& proof);
Bytes encode_refusal(const Ending& refusal);
Bytes encode_rotation(ByteView sealed_secret);
Bytes encode_goodbye();

std::optional<Hello> decode_hello(ByteView bytes);
std::optional<Challenge> decode_challenge(ByteView bytes);
/// Its name is plain text.
std::optional<Proof> decode_proof(ByteView bytes);
/// Its detail is plain text.
std::optional<Ending> decode_refusal(ByteView bytes);
/// Gives the secret, still sealed.
std::optional<Bytes> decode_rotation(ByteView bytes);
bool is_goodbye(ByteView bytes);

} // namespace skerry::net
