#pragma once

#include "shared/relay/messages.hpp"

// All the cryptography of the relay's protocol. What is hashed or signed is a message as it would be sent,
// with zeros in place of the result, so that it covers the version, the kind, the token and every other
// field.

namespace skerry::relay {

Token random_token();

/// Hashes with BLAKE2b. The key has 16 to 64 bytes.
Tag keyed_hash(ByteView key, ByteView bytes);
/// Compares in constant time.
bool same_tag(const Tag& one, const Tag& other);

/// The signature covers the cookie, so it is good only from one address, at one relay, for a few seconds.
Register signed_registration(const net::Identity& server, Token token, const Tag& cookie);
bool is_well_signed(const Register& request, Token token);

/// Shows a host that the caller knows a secret. The relay learns nothing of the secret from it, and cannot
/// use it for another session or to introduce another address.
Tag proof_of(const net::Secret& secret, Token session, const Address& caller);

} // namespace skerry::relay
