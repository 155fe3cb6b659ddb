#include "shared/net/enet/transport_impl.hpp"

#include "shared/core/ids.hpp"

#include <algorithm>

namespace skerry::net {

void Transport::Impl::send(std::uint32_t peer, ByteView datagram) {
    PeerSlot& slot = slots[peer];
    const Route& route = slot.connection.route;
    if (const std::uint64_t total = slot.bytes_sent + routes.packet_size(route, datagram);
        total <= slot.may_send_up_to) {
        slot.bytes_sent = total;
        routes.send(route, datagram);
    }
}

platform::EnetSocket::Received Transport::Impl::receive(std::span<std::uint8_t> buffer) {
    while (commands_ < commands_per_service) {
        const std::optional<RouteSocket::Arrival> arrival = routes.receive(buffer, now);
        if (!arrival) {
            break;
        }
        commands_ += commands_per_datagram;
        const std::size_t size = arrival->payload.size();
        if (is_probe_datagram(arrival->payload)) {
            take_probe(arrival->payload, arrival->route);
        } else if (size == 0) {
            note_stray(arrival->route);
        } else {
            std::memmove(buffer.data(), arrival->payload.data(), size);
            if (const Received kept = filter_datagram(buffer.first(size), arrival->route); kept.size > 0) {
                return kept;
            }
        }
    }
    return {};
}

platform::EnetSocket::Received Transport::Impl::filter_datagram(std::span<std::uint8_t> bytes,
                                                                const Route& route) {
    std::optional<EnetDatagram> datagram = EnetDatagram::parse(bytes);
    const ENetPeer* peer = nullptr;
    if (datagram) {
        peer = cookies_ ? client_peer_for(*datagram, route) : server_peer_for(*datagram, route);
    }
    std::size_t size = 0;
    std::size_t passed = 0;
    if (peer != nullptr) {
        PeerSlot& slot = slot_of(*peer);
        size = datagram->keep_only([&](const EnetCommand& command) {
            // A returned cookie is removed, or ENet would take its sent time for a round trip.
            const bool passes = slot.filter.passes(command, *peer) &&
                                !(cookies_ && cookies_->is_returned_by(command, slot.connection, now));
            passed += passes ? 1 : 0;
            if (passes && command.kind() == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE &&
                command.fields.header.channelID == index_of(Channel::reliable)) {
                slot.send_queue.note_acknowledgement(host->serviceTime);
            }
            return passes;
        });
        commands_ += passed;
    }
    if (passed == 0 || slot_of(*peer).deadline) {
        note_stray(route);
    }
    return passed > 0 ? Received{peer->incomingPeerID, size} : Received{};
}

const ENetPeer* Transport::Impl::server_peer_for(const EnetDatagram& datagram, const Route& route) const {
    const std::size_t index = datagram.recipient() & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (index >= slots.size() || slots[index].id == PeerId::none) {
        return nullptr;
    }
    const PeerSlot& slot = slots[index];
    const bool known =
        slot.connection.route == route || (slot.selector && slot.selector->has_answered(route));
    return known ? &host->peers[index] : nullptr;
}

const ENetPeer* Transport::Impl::client_peer_for(EnetDatagram& datagram, const Route& route) {
    const ConnectionId connection{route, datagram.recipient()};
    const auto has_cookie = [&](const EnetCommand& command) {
        return cookies_->is_returned_by(command, connection, now);
    };
    const ENetPeer* peer = nullptr;
    if (const auto known = peer_indexes_.find(connection); known != peer_indexes_.end()) {
        peer = &host->peers[known->second];
    } else if (has_cookie(datagram.commands().front())) {
        commands_ += commands_per_newcomer;
        peer = accept(connection);
    } else {
        commands_ += commands_per_newcomer;
        if (const Bytes reply = cookies_->answer(connection, datagram, now); !reply.empty()) {
            routes.send(route, reply);
        }
    }
    if (peer != nullptr) {
        datagram.readdress(peer->incomingPeerID);
    }
    return peer;
}

void Transport::Impl::take_probe(ByteView datagram, const Route& route) {
    commands_ += commands_per_newcomer;
    const auto is_its_echo = [&](const PeerSlot& slot) {
        return slot.selector && slot.selector->receive(datagram, route, now);
    };
    if (!(cookies_ ? answer_probe(datagram, route) : std::ranges::any_of(slots, is_its_echo))) {
        note_stray(route);
    }
}

bool Transport::Impl::answer_probe(ByteView datagram, const Route& route) {
    const std::optional<ProbeKey::Id> id = ProbeKey::id_in(datagram);
    const auto known = id ? probe_indexes_.find(*id) : probe_indexes_.end();
    if (known == probe_indexes_.end()) {
        return false;
    }
    PeerSlot& slot = slots[known->second];
    const auto answer = slot.responder->answer(datagram, route, slot.connection.route, now);
    if (!answer) {
        return false;
    }
    if (answer->moves) {
        migrate(known->second, route);
    }
    // An echo is counted but never dropped, or a busy connection would take its route for a dead one.
    slot.bytes_sent += routes.packet_size(route, answer->echo);
    routes.send(route, answer->echo);
    return true;
}

void Transport::Impl::migrate(std::uint16_t index, const Route& route) {
    ConnectionId& connection = slots[index].connection;
    peer_indexes_.erase(connection);
    connection.route = route;
    // This client has just proved that the route is its own, so another peer there can only be stale.
    if (const auto stale = peer_indexes_.find(connection); stale != peer_indexes_.end()) {
        evict(host->peers[stale->second]);
    }
    peer_indexes_.emplace(connection, index);
}

void Transport::Impl::select_routes() {
    for (PeerSlot& slot : slots) {
        if (slot.selector) {
            slot.selector->update(now,
                                  [this](const Route& route, ByteView probe) { routes.send(route, probe); });
            slot.connection.route = slot.selector->current();
        }
    }
}

} // namespace skerry::net
