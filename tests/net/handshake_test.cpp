#include "shared/net/secure/control_messages.hpp"
#include "shared/net/secure/crypto.hpp"
#include "shared/net/secure/handshake.hpp"

#include <doctest/doctest.h>
#include <sodium.h>

#include <algorithm>

namespace skerry::net {
namespace {

struct HandshakeFixture {
    const Identity host = Identity::fresh();
    const Secret secret = Secret::random();
    const Identity identity = Identity::fresh();
    const ClientHandshake client;
    const ServerHandshake server = *ServerHandshake::greet(client.hello(), host);

    ClientHandshake::Answer answer(const Secret& with) const {
        return *client.answer(server.challenge(), with, identity, "Åsa\n");
    }
    Result<ServerHandshake::Proven, ConnectionEnd> check(ByteView proof) const {
        return server.check(proof, {&secret, 1});
    }
};

Bytes stored(std::string_view hex) {
    Bytes bytes(hex.size() / 2);
    REQUIRE(from_hex(hex, bytes));
    return bytes;
}

template <typename Array>
Array filled(std::uint8_t value) {
    Array array;
    array.fill(value);
    return array;
}

TEST_CASE_FIXTURE(HandshakeFixture,
                  "a client with the secret proves its identity, and both ends get the same keys") {
    auto answered = answer(secret);
    auto proven = check(answered.proof);
    REQUIRE(proven);
    CHECK(proven->identity == identity.public_key());
    CHECK(proven->name == "Åsa");
    CHECK(proven->keys.to_server == answered.keys.to_server);
    CHECK(proven->keys.to_server != proven->keys.to_client);
    CHECK(proven->keys.probes == answered.keys.probes);
    CHECK((proven->keys.probes != Key{} && proven->keys.probes != proven->keys.to_server));
    const Bytes message{9, 8, 7};
    CHECK(answered.seal.open(Channel::reliable, proven->seal.seal(Channel::reliable, message)) == message);
}

TEST_CASE_FIXTURE(HandshakeFixture, "another secret is a wrong invite") {
    CHECK(check(answer(Secret::random()).proof).error().reason == EndReason::wrong_invite);
}

TEST_CASE_FIXTURE(HandshakeFixture, "a server with several secrets learns which one the client has") {
    const std::array secrets{Secret::random(), secret, Secret::random()};
    CHECK(server.check(answer(secret).proof, secrets)->secret == 1);
}

TEST_CASE_FIXTURE(HandshakeFixture, "a recorded handshake cannot be played again") {
    const ServerHandshake later = *ServerHandshake::greet(client.hello(), host);
    CHECK(later.check(answer(secret).proof, {&secret, 1}).error().reason == EndReason::wrong_invite);
}

TEST_CASE_FIXTURE(HandshakeFixture, "having the secret is not enough to claim a friend's identity") {
    const auto answered = answer(secret);
    Proof proof = *decode_proof(*Seal({}, answered.keys.to_server).open(Channel::control, answered.proof));
    proof.identity = Identity::fresh().public_key();
    const Bytes forged = Seal(answered.keys.to_server, {}).seal(Channel::control, encode_proof(proof));
    CHECK(check(forged).error().reason == EndReason::bad_message);
}

TEST_CASE_FIXTURE(HandshakeFixture,
                  "a challenge names its server, and cannot be made or replayed without that key") {
    CHECK(answer(secret).server == Fingerprint::of(host.public_key()));
    Challenge posed =
        *decode_challenge(ServerHandshake::greet(client.hello(), Identity::fresh())->challenge());
    posed.identity = host.public_key();
    CHECK_FALSE(client.answer(encode_challenge(posed), secret, identity, ""));
    posed.signature = decode_challenge(server.challenge())->signature;
    CHECK_FALSE(client.answer(encode_challenge(posed), secret, identity, ""));
    CHECK_FALSE(ClientHandshake().answer(server.challenge(), secret, identity, ""));
}

TEST_CASE_FIXTURE(HandshakeFixture, "a new secret opens for its client, and not with the keys of a key log") {
    auto answered = answer(secret);
    const Secret next = Secret::random();
    const Bytes rotation = check(answered.proof)->rotations.seal(next);
    CHECK(std::ranges::search(rotation, next.bytes).empty());
    CHECK_FALSE(RotationSeal(answered.keys.to_client).open(rotation));
    CHECK_FALSE(RotationSeal(answered.keys.to_server).open(rotation));
    CHECK(answered.rotations.open(rotation) == next);
}

TEST_CASE_FIXTURE(HandshakeFixture, "neither the secret nor the identity shows on the wire") {
    for (const Bytes& message : {client.hello(), server.challenge(), answer(secret).proof}) {
        CHECK(std::ranges::search(message, secret.bytes).empty());
        CHECK(std::ranges::search(message, identity.public_key()).empty());
    }
}

TEST_CASE_FIXTURE(HandshakeFixture, "another version, a weak key and a cut message are refused") {
    CHECK(ServerHandshake::greet(ClientHandshake(protocol_version + 1).hello(), host).error().reason ==
          EndReason::version);
    CHECK(ServerHandshake::greet(encode_hello(protocol_version, Key{}), host).error().reason ==
          EndReason::bad_message);
    CHECK_FALSE(client.answer(encode_challenge({}), secret, identity, ""));
    CHECK_FALSE(client.answer(client.hello(), secret, identity, ""));
    const Bytes hello = client.hello();
    for (std::size_t size = 0; size < hello.size(); ++size) {
        CHECK_FALSE(ServerHandshake::greet(ByteView(hello).first(size), host));
    }
}

TEST_CASE_FIXTURE(HandshakeFixture,
                  "a client that follows the manual with libsodium alone is admitted, its name cleaned") {
    Key public_key;
    Key secret_key;
    crypto_kx_keypair(public_key.data(), secret_key.data());
    const ServerHandshake greeted = *ServerHandshake::greet(encode_hello(2, public_key), host);
    const Challenge challenge = *decode_challenge(greeted.challenge());
    const Key& server_key = challenge.key;
    Key receiving;
    Key sending;
    REQUIRE(crypto_kx_client_session_keys(receiving.data(), sending.data(), public_key.data(),
                                          secret_key.data(), server_key.data()) == 0);

    const std::string transcript =
        to_hex(public_key) + to_hex(server_key) + "02000000" + to_hex(host.public_key());
    CHECK(
        signed_by(host.public_key(), stored("736b6572727920736572766572" + transcript), challenge.signature));
    const Bytes key_input = stored(to_hex(sending) + transcript);
    crypto_generichash(sending.data(), sending.size(), key_input.data(), key_input.size(),
                       secret.bytes.data(), 16);
    const Signature signature = identity.sign(stored("736b65727279206964656e74697479" + transcript));
    const Bytes proof =
        encode_proof({identity.public_key(), signature, "\x1b[1m\xFF\n" + std::string(99, 'x')});

    const auto proven = greeted.check(Seal(sending, {}).seal(Channel::control, proof), {&secret, 1});
    REQUIRE(proven);
    CHECK(proven->name == "[1m� " + std::string(19, 'x'));
}

TEST_CASE("stored bytes of the version 1 messages that a packet capture is read by still decode") {
    CHECK(decode_hello(stored("10000000534b484908000c000400080008000000010000000400000020000000"
                              "1111111111111111111111111111111111111111111111111111111111111111")) ==
          Hello{1, filled<Key>(0x11)});
    // It is not signed, so no client of this release may answer it.
    CHECK_FALSE(decode_challenge(stored("10000000534b4348000006000800040006000000040000002000000022222222"
                                        "22222222222222222222222222222222222222222222222222222222")));
    CHECK(decode_proof(stored("14000000534b505200000a001000040008000c000a0000005c00000014000000"
                              "0400000004000000c38573610000000040000000444444444444444444444444"
                              "4444444444444444444444444444444444444444444444444444444444444444"
                              "4444444444444444444444444444444444444444200000003333333333333333"
                              "333333333333333333333333333333333333333333333333")) ==
          Proof{filled<PublicKey>(0x33), filled<Signature>(0x44), "Åsa", false, 32768});
    CHECK(decode_refusal(stored("14000000534b4e4f00000a001000070008000c000a0000000000000301000000"
                                "040000000600000038206f6620380000")) ==
          ConnectionEnd{EndReason::full, "8 of 8", 1});
    CHECK(is_goodbye(stored("0c000000534b42590400040004000000")));
}

TEST_CASE("a later release's Hello and Refusal are still understood") {
    // Protocol 3, with a key of 4 bytes.
    CHECK(ServerHandshake::greet(stored("10000000534b484908000c000400080008000000030000000400000004000000"
                                        "01020304"),
                                 Identity::fresh())
              .error()
              .reason == EndReason::version);
    // Reason 12, which here is a number that only the client itself may use.
    CHECK(decode_refusal(stored("14000000534b4e4f00000a001000070008000c000a0000000000000c01000000"
                                "040000000c000000636c6f73656420746f64617900000000")) ==
          ConnectionEnd{EndReason::refused, "closed today", 1});
}

TEST_CASE("a control message decodes at any alignment, and only as its own kind") {
    Bytes shifted = encode_hello(1, filled<Key>(5));
    shifted.insert(shifted.begin(), 0);
    const ByteView hello = ByteView(shifted).subspan(1);
    CHECK(decode_hello(hello) == Hello{1, filled<Key>(5)});
    CHECK_FALSE(decode_refusal(hello));
    CHECK_FALSE(is_goodbye(hello));
}

} // namespace
} // namespace skerry::net
