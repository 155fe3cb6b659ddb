#include "shared/net/secure/crypto.hpp"
#include "shared/net/secure/seal.hpp"

#include <doctest/doctest.h>

namespace skerry::net {
namespace {

struct SealPair {
    Seal client{Key{1}, Key{2}};
    Seal server{Key{2}, Key{1}};
    const Bytes plaintext{1, 2, 3, 4, 5};
};

TEST_CASE_FIXTURE(SealPair, "a sealed message opens once") {
    const Bytes sealed = client.seal(Channel::reliable, plaintext);
    CHECK(sealed.size() == plaintext.size() + seal_overhead);
    CHECK(server.open(Channel::reliable, sealed) == plaintext);
    CHECK_FALSE(server.open(Channel::reliable, sealed));
    CHECK(server.open(Channel::reliable, client.seal(Channel::reliable, {})) == Bytes{});
}

TEST_CASE_FIXTURE(SealPair, "a message opens only in its own direction and channel") {
    const Bytes sealed = client.seal(Channel::reliable, plaintext);
    CHECK_FALSE(client.open(Channel::reliable, sealed));
    CHECK_FALSE(server.open(Channel::unsequenced, sealed));
    CHECK(server.open(Channel::reliable, sealed));
    CHECK(server.open(Channel::unsequenced, client.seal(Channel::unsequenced, plaintext)));
}

TEST_CASE_FIXTURE(SealPair, "a flipped bit or a cut opens nothing, and leaves the window where it was") {
    const Bytes sealed = client.seal(Channel::unsequenced, plaintext);
    for (std::size_t i = 0; i < sealed.size(); ++i) {
        Bytes flipped = sealed;
        flipped[i] ^= 0x40U;
        CHECK_FALSE(server.open(Channel::unsequenced, flipped));
        CHECK_FALSE(server.open(Channel::unsequenced, ByteView(sealed).first(i)));
    }
    CHECK(server.open(Channel::unsequenced, sealed) == plaintext);
}

TEST_CASE_FIXTURE(SealPair, "reordered messages open within the window and not beyond it") {
    std::vector<Bytes> sealed;
    for (std::size_t i = 0; i <= ReplayWindow::size; ++i) {
        sealed.push_back(client.seal(Channel::unsequenced, plaintext));
    }
    CHECK(server.open(Channel::unsequenced, sealed[5]));
    CHECK(server.open(Channel::unsequenced, sealed.back()));
    CHECK(server.open(Channel::unsequenced, sealed[1]));
    CHECK_FALSE(server.open(Channel::unsequenced, sealed[5]));
    CHECK_FALSE(server.open(Channel::unsequenced, sealed[0]));
    CHECK(server.window(Channel::unsequenced).marked() == 3);
    CHECK(server.window(Channel::unsequenced).next() == sealed.size());
}

TEST_CASE("the window works up to the last counter") {
    ReplayWindow window;
    window.mark(UINT32_MAX);
    CHECK_FALSE(window.is_fresh(UINT32_MAX));
    CHECK(window.is_fresh(UINT32_MAX - 1));
    CHECK_FALSE(window.is_fresh(0));
}

TEST_CASE_FIXTURE(SealPair, "version 1's sealed bytes do not change") {
    client.seal(Channel::unsequenced, {});
    CHECK(to_hex(client.seal(Channel::unsequenced, plaintext)) ==
          "01000000aa4735a18f1dfd06e11c75dfd337d31b44f975ef1f");
}

} // namespace
} // namespace skerry::net
