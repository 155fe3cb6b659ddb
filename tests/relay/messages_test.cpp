#include "shared/net/secure/crypto.hpp"
#include "tests/relay/virtual_network.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// Pads hexadecimal digits with zeros to a field's size in bytes.
std::string hex_field(std::string digits, std::size_t size) {
    digits.resize(2 * size, '0');
    return digits;
}

TEST_CASE("every kind of message has the bytes of version 1") {
    const std::string cookie = hex_field("c0c1", 16);
    const std::string room = hex_field("f0f1", 16);
    const std::string proofs = hex_field("a0", 16) + hex_field("b0", 16);
    const std::string address = "00000000000000000000ffffcb007109e803";
    const std::string session = "555e000000000000";
    const std::vector<std::string> bodies{hex_field("", 34),
                                          "",
                                          cookie + address,
                                          cookie + hex_field("e0", 32) + hex_field("51", 64),
                                          "",
                                          room,
                                          cookie + room + proofs,
                                          session + address + proofs,
                                          room + session + address + "02",
                                          address,
                                          "",
                                          "03",
                                          "da7a",
                                          ""};
    const std::vector<Bytes> datagrams = one_of_each_kind(relay::Token{0x0807060504030201});
    REQUIRE(datagrams.size() == std::variant_size_v<relay::Body>);
    for (std::size_t kind = 0; kind < datagrams.size(); ++kind) {
        const std::string number = net::to_hex(std::array{static_cast<std::uint8_t>(kind)});
        CHECK(net::to_hex(datagrams[kind]) == "5201" + number + "0102030405060708" + bodies.at(kind));
        CHECK(encoded(relay::decode(datagrams[kind]).value()) == datagrams[kind]);
    }
}

TEST_CASE("a proof is the one in the manual's worked example") {
    const net::Secret secret{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    CHECK(net::to_hex(relay::proof_of(secret, relay::Token{0x0807060504030201}, place(9))) ==
          "e4f1cdd3783ce61287a603cadd1f0dd6");
}

TEST_CASE("a message that is cut short is refused, and one with a field added is read") {
    for (Bytes datagram : one_of_each_kind({})) {
        const bool is_data = relay::decode(datagram)->as<relay::Data>() != nullptr;
        const std::size_t least = is_data ? relay::header_size + 1 : datagram.size();
        for (std::size_t size = 0; size < least; ++size) {
            CHECK_FALSE(relay::decode(ByteView(datagram).first(size)));
        }
        datagram.resize(relay::max_datagram);
        CHECK(relay::decode(datagram));
        datagram.push_back(0);
        CHECK_FALSE(relay::decode(datagram));
    }
}

TEST_CASE("an unknown marker, kind, reason or verdict is refused") {
    const auto with_byte = [](const relay::Body& body, std::size_t at, std::uint8_t value) {
        Bytes datagram = encoded({{}, body});
        datagram.at(at) = value;
        return relay::decode(datagram).has_value();
    };
    CHECK_FALSE(with_byte(relay::Hello{}, 0, 'P'));
    CHECK_FALSE(with_byte(relay::Hello{}, 2, std::variant_size_v<relay::Body>));
    CHECK(with_byte(relay::Refused{}, 11, 3));
    CHECK_FALSE(with_byte(relay::Refused{}, 11, 4));
    CHECK(with_byte(relay::Answer{}, 53, 2));
    CHECK_FALSE(with_byte(relay::Answer{}, 53, 3));
}

TEST_CASE("of another version, only the hello and its answer are read, from their headers alone") {
    for (Bytes datagram : one_of_each_kind({})) {
        datagram[1] = relay::protocol_version + 1;
        const bool is_fixed = datagram[2] <= 1;
        CHECK(relay::decode(datagram).has_value() == is_fixed);
        CHECK(relay::decode(ByteView(datagram).first(relay::header_size)).has_value() == is_fixed);
    }
}

} // namespace
} // namespace skerry::test
