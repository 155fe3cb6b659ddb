#include "shared/net/enet/enet.hpp"

#include "shared/net/secure/crypto.hpp"
#include "shared/platform/enet_hook.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

/// Replaces ENet's own function, which reads the wall clock. A jump in the wall clock would stall every
/// resend, or time every peer out.
extern "C" [[gnu::visibility("default")]] enet_uint32 enet_time_get() {
    using namespace skerry;
    return static_cast<enet_uint32>(
        std::chrono::floor<Milliseconds>(Clock::now().time_since_epoch()).count());
}

namespace skerry::net {
namespace {

/// If a packet with a gap ever got past CommandFilter, the gap would hold zeros and not old heap contents.
void* ENET_CALLBACK allocate_zeroed(std::size_t size) {
    return std::calloc(1, size); // NOLINT(*-no-malloc): ENet frees it with free()
}

std::size_t payload_size(const EnetCommand& command) {
    const ENetProtocol& fields = command.fields;
    switch (command.kind()) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return ENET_NET_TO_HOST_16(fields.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE: return ENET_NET_TO_HOST_16(fields.sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ENET_NET_TO_HOST_16(fields.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return ENET_NET_TO_HOST_16(fields.sendFragment.dataLength);
    default: return 0;
    }
}

/// Returns whether ENet reads through the hook.
bool can_be_hooked(ENetHost& host) {
    struct Witness final : platform::EnetSocket {
        void send(std::uint32_t /*peer*/, ByteView /*datagram*/) override {}
        Received receive(std::span<std::uint8_t> /*buffer*/) override {
            was_read = true;
            return {};
        }
        bool was_read = false;
    } witness;
    const platform::EnetHook hook(witness);
    enet_host_service(&host, nullptr, 0);
    return witness.was_read;
}

} // namespace

void start_enet() {
    static const ENetCallbacks callbacks{
        .malloc = allocate_zeroed, .free = std::free, .no_memory = std::abort};
    static const bool started = enet_initialize_with_callbacks(ENET_VERSION, &callbacks) == 0;
    SKERRY_ASSERT(started);
}

// Some systems link ENet so that it always calls its own enet_time_get. Setting that clock before each use
// leaves only microseconds in which a jump of the wall clock could be seen.
void sync_enet_clock() {
    enet_time_set(enet_time_get());
}

Result<HostPtr> make_host(std::size_t peers, std::size_t waiting_data) {
    static_assert(ENET_PROTOCOL_MAXIMUM_MTU <= platform::EnetHook::largest_datagram);
    start_enet();
    HostPtr host(enet_host_create(nullptr, peers, channel_count, 0, 0), enet_host_destroy);
    if (!host) {
        return Error{std::generic_category().message(errno)};
    }
    // With no socket, ENet could not send to a handle as if it were an address, even if the hook were missed.
    enet_socket_destroy(host->socket);
    host->socket = ENET_SOCKET_NULL;
    if (!can_be_hooked(*host)) {
        return Error{"this build of ENet bypasses Skerry's socket layer. On Windows, link ENet statically"};
    }
    host->mtu = max_datagram;
    for (ENetPeer& peer : std::span(host->peers, peers)) {
        peer.mtu = max_datagram;
    }
    host->maximumPacketSize = max_reliable_message + seal_overhead;
    host->maximumWaitingData = waiting_data;
    // Each connect reveals this seed, and ENet would make it from the wall clock and a heap address.
    std::array<std::uint8_t, sizeof(host->randomSeed)> seed{};
    fill_randomly(seed);
    host->randomSeed = std::bit_cast<enet_uint32>(seed);
    return host;
}

void adopt_peer(ENetPeer& peer, std::uint16_t remote_peer, std::uint8_t session) {
    SKERRY_ASSERT(peer.state == ENET_PEER_STATE_DISCONNECTED);
    peer.channels = static_cast<ENetChannel*>(allocate_zeroed(channel_count * sizeof(ENetChannel)));
    SKERRY_ASSERT(peer.channels != nullptr);
    peer.channelCount = channel_count;
    for (ENetChannel& channel : std::span(peer.channels, channel_count)) {
        enet_list_clear(&channel.incomingReliableCommands);
        enet_list_clear(&channel.incomingUnreliableCommands);
    }
    peer.address = handle_of(peer);
    peer.outgoingPeerID = remote_peer;
    peer.incomingSessionID = session;
    peer.outgoingSessionID = session;
    enet_peer_on_connect(&peer);
    peer.state = ENET_PEER_STATE_CONNECTED;
}

std::optional<EnetCommand> EnetCommand::parse(ByteView bytes) {
    const bool known = (bytes[0] & ENET_PROTOCOL_COMMAND_MASK) < ENET_PROTOCOL_COMMAND_COUNT;
    const std::size_t size = known ? enet_protocol_command_size(bytes[0]) : 0;
    if (size == 0 || size > bytes.size()) {
        return std::nullopt;
    }
    EnetCommand command;
    std::memcpy(&command.fields, bytes.data(), size);
    if (payload_size(command) > bytes.size() - size) {
        return std::nullopt;
    }
    command.bytes = bytes.first(size + payload_size(command));
    command.data = command.bytes.subspan(size);
    return command;
}

std::size_t EnetDatagram::header_size(ByteView bytes) {
    const bool has_time = (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    return has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
}

std::optional<EnetDatagram> EnetDatagram::parse(std::span<std::uint8_t> bytes) {
    if (bytes.size() <= sizeof(ENetProtocolHeader) ||
        (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) {
        return std::nullopt;
    }
    EnetDatagram datagram;
    datagram.bytes_ = bytes;
    datagram.header_size_ = header_size(bytes);
    for (ByteView rest = bytes.subspan(datagram.header_size_); !rest.empty();) {
        const std::optional<EnetCommand> command = EnetCommand::parse(rest);
        if (!command || datagram.count_ == datagram.commands_.size()) {
            return std::nullopt;
        }
        datagram.commands_[datagram.count_++] = *command;
        rest = rest.subspan(command->bytes.size());
    }
    return datagram;
}

std::uint16_t EnetDatagram::recipient() const {
    return static_cast<std::uint16_t>((bytes_[0] << 8 | bytes_[1]) & ~ENET_PROTOCOL_HEADER_FLAG_MASK);
}

void EnetDatagram::readdress(std::uint16_t peer) {
    bytes_[0] = static_cast<std::uint8_t>((bytes_[0] & ~(ENET_PROTOCOL_MAXIMUM_PEER_ID >> 8)) | peer >> 8);
    bytes_[1] = static_cast<std::uint8_t>(peer);
}

} // namespace skerry::net
