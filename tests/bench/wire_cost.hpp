#pragma once

#include "tests/bench/scene.hpp"

namespace skerry::bench {

/// What one client's snapshots cost, for each enemy and tick.
struct WireCost {
    double bytes = 0;       ///< Of whole UDP payloads, with all else that a snapshot holds.
    double plain_bytes = 0; ///< The same, for a client that acknowledges nothing.
    double encode_ns = 0;   ///< From the world to the pages.
    double decode_ns = 0;
};

/// Plays the scene to a client with a round trip of 100 ms and no loss. Throws if the client ever holds
/// anything but the server's state.
WireCost wire_cost(SceneKind kind, int enemies);

} // namespace skerry::bench
