#include "shared/net/secure/handshake.hpp"

#include "shared/net/secure/crypto.hpp"
#include "shared/text/text.hpp"

#include <sodium.h>

#include <algorithm>
#include <iterator>

namespace skerry::net {
namespace {

static_assert(sizeof(Key) == crypto_kx_PUBLICKEYBYTES && sizeof(Secret) >= crypto_generichash_KEYBYTES_MIN);

template <typename... Parts>
Bytes concatenated(const Parts&... parts) {
    Bytes whole;
    (std::ranges::copy(parts, std::back_inserter(whole)), ...);
    return whole;
}

Bytes transcript_of(const Key& client, const Challenge& server, std::uint32_t protocol) {
    return concatenated(client, server.key, little_endian(protocol), server.identity);
}

Bytes statement_of_identity(ByteView transcript) {
    return concatenated(std::string_view("skerry identity"), transcript);
}

Bytes statement_of_server(ByteView transcript) {
    return concatenated(std::string_view("skerry server"), transcript);
}

Key derived(const Secret& secret, const Bytes& input) {
    Key key;
    crypto_generichash(key.data(), key.size(), input.data(), input.size(), secret.bytes.data(),
                       secret.bytes.size());
    return key;
}

SessionKeys bound_to(const Secret& secret, const SessionKeys& exchanged, ByteView transcript) {
    return {exchanged.client_ephemeral, derived(secret, concatenated(exchanged.to_server, transcript)),
            derived(secret, concatenated(exchanged.to_client, transcript)),
            derived(secret, concatenated(std::string_view("skerry probe"), exchanged.to_server,
                                         exchanged.to_client, transcript))};
}

RotationSeal rotation_seal(const Secret& secret, const SessionKeys& exchanged, ByteView transcript) {
    return RotationSeal(derived(secret, concatenated(exchanged.to_client, exchanged.to_server, transcript)));
}

} // namespace

Bytes RotationSeal::seal(const Secret& secret) {
    return encode_rotation(seal_.seal(Channel::control, secret.bytes));
}

std::optional<Secret> RotationSeal::open(ByteView message) {
    const std::optional<Bytes> sealed = decode_rotation(message);
    const std::optional<Bytes> opened = sealed ? seal_.open(Channel::control, *sealed) : std::nullopt;
    Secret secret;
    if (!opened || opened->size() != secret.bytes.size()) {
        return std::nullopt;
    }
    std::ranges::copy(*opened, secret.bytes.begin());
    return secret;
}

ClientHandshake::ClientHandshake(std::uint32_t protocol) : protocol_(protocol) {
    start_sodium();
    crypto_kx_keypair(public_key_.data(), secret_key_.data());
}

Bytes ClientHandshake::hello() const {
    return encode_hello(protocol_, public_key_);
}

std::optional<ClientHandshake::Answer> ClientHandshake::answer(ByteView challenge, const Secret& secret,
                                                               const Identity& identity,
                                                               std::string_view name) const {
    const std::optional<Challenge> server = decode_challenge(challenge);
    SessionKeys exchanged{.client_ephemeral = public_key_};
    if (!server ||
        crypto_kx_client_session_keys(exchanged.to_client.data(), exchanged.to_server.data(),
                                      public_key_.data(), secret_key_.data(), server->key.data()) != 0) {
        return std::nullopt;
    }
    const Bytes transcript = transcript_of(public_key_, *server, protocol_);
    if (!signed_by(server->identity, statement_of_server(transcript), server->signature)) {
        return std::nullopt;
    }
    const SessionKeys keys = bound_to(secret, exchanged, transcript);
    const Proof proof{.identity = identity.public_key(),
                      .signature = identity.sign(statement_of_identity(transcript)),
                      .name = text::plain_name(name),
                      .takes_zstd = true,
                      .takes_patches = true};
    Seal seal(keys.to_server, keys.to_client);
    Bytes sealed_proof = seal.seal(Channel::control, encode_proof(proof));
    return Answer{keys, seal, rotation_seal(secret, exchanged, transcript), Fingerprint::of(server->identity),
                  std::move(sealed_proof)};
}

Result<ServerHandshake, ConnectionEnd> ServerHandshake::greet(ByteView hello, const Identity& server) {
    const std::optional<Hello> decoded = decode_hello(hello);
    if (!decoded) {
        return ConnectionEnd{EndReason::bad_message, "the first message is not a Hello"};
    }
    if (decoded->protocol != protocol_version) {
        return ConnectionEnd{EndReason::version,
                             "the client speaks protocol " + std::to_string(decoded->protocol)};
    }
    start_sodium();
    ServerHandshake handshake;
    SessionKeys& exchanged = handshake.exchanged_;
    exchanged.client_ephemeral = decoded->key.value_or(Key{});
    Challenge& challenge = handshake.challenge_;
    Key secret_key;
    crypto_kx_keypair(challenge.key.data(), secret_key.data());
    const int status = crypto_kx_server_session_keys(exchanged.to_server.data(), exchanged.to_client.data(),
                                                     challenge.key.data(), secret_key.data(),
                                                     exchanged.client_ephemeral.data());
    sodium_memzero(secret_key.data(), secret_key.size());
    if (status != 0) {
        return ConnectionEnd{EndReason::bad_message, "the Hello has no usable key"};
    }
    challenge.identity = server.public_key();
    challenge.signature = server.sign(
        statement_of_server(transcript_of(exchanged.client_ephemeral, challenge, protocol_version)));
    return handshake;
}

Bytes ServerHandshake::challenge() const {
    return encode_challenge(challenge_);
}

Result<ServerHandshake::Proven, ConnectionEnd> ServerHandshake::check(ByteView proof,
                                                                      std::span<const Secret> secrets) const {
    const Bytes transcript = transcript_of(exchanged_.client_ephemeral, challenge_, protocol_version);
    for (std::size_t i = 0; i < secrets.size(); ++i) {
        const SessionKeys keys = bound_to(secrets[i], exchanged_, transcript);
        Seal seal(keys.to_client, keys.to_server);
        const std::optional<Bytes> opened = seal.open(Channel::control, proof);
        if (!opened) {
            continue;
        }
        const std::optional<Proof> decoded = decode_proof(*opened);
        if (!decoded ||
            !signed_by(decoded->identity, statement_of_identity(transcript), decoded->signature)) {
            return ConnectionEnd{EndReason::bad_message, "the Proof is not signed by its identity"};
        }
        return Proven{keys,
                      seal,
                      rotation_seal(secrets[i], exchanged_, transcript),
                      decoded->identity,
                      decoded->name,
                      i,
                      decoded->takes_zstd,
                      decoded->slot_limit,
                      decoded->takes_patches};
    }
    return ConnectionEnd{EndReason::wrong_invite};
}

} // namespace skerry::net
