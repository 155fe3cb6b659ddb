#include "shared/net/enet.hpp"

#include <cstdlib>

/// Takes the place of ENet's own, which reads the wall clock: a step in that stalls every resend, or times
/// every peer out.
extern "C" [[gnu::visibility("default")]] enet_uint32 enet_time_get() {
    using namespace skerry::net;
    return static_cast<enet_uint32>(
        std::chrono::floor<Milliseconds>(Clock::now().time_since_epoch()).count());
}

namespace skerry::net {
namespace {

/// Should a hole in a packet ever get past the screen, it holds zeros and not what the heap last held.
void* ENET_CALLBACK allocate_zeroed(std::size_t size) {
    return std::calloc(1, size); // NOLINT(*-no-malloc): ENet frees it with free()
}

} // namespace

void start_enet() {
    static const ENetCallbacks callbacks{
        .malloc = allocate_zeroed, .free = std::free, .no_memory = std::abort};
    static const bool started = enet_initialize_with_callbacks(ENET_VERSION, &callbacks) == 0;
    SKERRY_ASSERT(started);
}

// Some systems link ENet so that it calls its own enet_time_get, whatever the program defines. Setting that
// clock each time leaves a step only microseconds in which to be seen.
void steady_enet_clock() {
    enet_time_set(enet_time_get());
}

void adopt_peer(ENetPeer& peer, const ENetAddress& address, std::uint16_t remote_peer, std::uint8_t session) {
    SKERRY_ASSERT(peer.state == ENET_PEER_STATE_DISCONNECTED);
    peer.channels = static_cast<ENetChannel*>(allocate_zeroed(channel_count * sizeof(ENetChannel)));
    SKERRY_ASSERT(peer.channels != nullptr);
    peer.channelCount = channel_count;
    for (ENetChannel& channel : std::span(peer.channels, channel_count)) {
        enet_list_clear(&channel.incomingReliableCommands);
        enet_list_clear(&channel.incomingUnreliableCommands);
    }
    peer.address = address;
    peer.outgoingPeerID = remote_peer;
    peer.incomingSessionID = session;
    peer.outgoingSessionID = session;
    enet_peer_on_connect(&peer);
    peer.state = ENET_PEER_STATE_CONNECTED;
}

} // namespace skerry::net
