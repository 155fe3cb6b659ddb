#include "shared/relay/proofs.hpp"

#include "shared/net/secure/crypto.hpp"

#include <sodium.h>

#include <bit>

namespace skerry::relay {
namespace {

/// The server's key also signs handshakes. Their text starts with "skerry", and this with the marker, so a
/// relay cannot choose a cookie that makes one pass for the other.
Encoded text_to_sign(const net::PublicKey& server, Token token, const Tag& cookie) {
    return Encoded({token, Register{cookie, server}});
}

} // namespace

Token random_token() {
    std::array<std::uint8_t, sizeof(Token)> bytes{};
    net::fill_randomly(bytes);
    return std::bit_cast<Token>(bytes);
}

Tag keyed_hash(ByteView key, ByteView bytes) {
    net::start_sodium();
    Tag tag{};
    crypto_generichash(tag.data(), tag.size(), bytes.data(), bytes.size(), key.data(), key.size());
    return tag;
}

bool same_tag(const Tag& one, const Tag& other) {
    return sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

Register signed_registration(const net::Identity& server, Token token, const Tag& cookie) {
    return {cookie, server.public_key(),
            server.sign(text_to_sign(server.public_key(), token, cookie).bytes())};
}

bool is_well_signed(const Register& request, Token token) {
    return net::signed_by(request.server, text_to_sign(request.server, token, request.cookie).bytes(),
                          request.signature);
}

Tag proof_of(const net::Secret& secret, Token session, const Address& caller) {
    return keyed_hash(secret.bytes, Encoded({Token{}, Knock{session, caller}}).bytes());
}

} // namespace skerry::relay
