#pragma once

#include "shared/net/wire.hpp"

#include <cstdint>

// ENet datagrams made by hand, for what its own client would never send.

namespace skerry::test {

/// The first datagram of a connection. Followed by nothing, it leaves the connection half open.
net::Bytes connect_datagram(std::uint32_t connect_id, std::uint32_t mtu = 1200);

} // namespace skerry::test
