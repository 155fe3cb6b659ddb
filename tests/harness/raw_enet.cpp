#include "tests/harness/raw_enet.hpp"

namespace skerry::test {

net::Bytes connect_datagram(std::uint32_t connect_id, std::uint32_t mtu) {
    net::Bytes datagram{
        0x8F, 0xFF, 0,    0,    // no peer yet; a sent time
        0x82, 0xFF, 0,    1,    // CONNECT, to be acknowledged; no channel; sequence 1
        0,    0,    0xFF, 0xFF, // the sender's peer; no sessions yet
    };
    // MTU, window, channels, both bandwidths, the throttle's three figures, the id, and the user's data.
    for (const std::uint32_t field : {mtu, 65536U, 3U, 0U, 0U, 5000U, 2U, 2U, connect_id, 0U}) {
        for (const unsigned shift : {24U, 16U, 8U, 0U}) {
            datagram.push_back(static_cast<std::uint8_t>(field >> shift));
        }
    }
    return datagram;
}

} // namespace skerry::test
