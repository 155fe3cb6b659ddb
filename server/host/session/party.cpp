#include "server/host/session/party.hpp"

#include "server/document/value.hpp"
#include "server/host/telemetry/log.hpp"

#include <algorithm>

namespace skerry::host {

bool changes_roster(std::span<const sim::Command> commands) {
    return std::ranges::any_of(commands, [](const sim::Command& command) {
        return std::holds_alternative<sim::Join>(command) || std::holds_alternative<sim::Leave>(command);
    });
}

std::optional<net::ConnectionEnd> Abilities::objection_to(const replica::State& state) const {
    if (std::size_t{replica::block_count_of(state)} * replica::slots_per_block <= slot_limit) {
        return std::nullopt;
    }
    return net::ConnectionEnd{
        net::EndReason::refused,
        "this game has more enemies than your version of Skerry can show; update it to join"};
}

void Client::take(const replica::Inputs& message) {
    inputs.receive(message);
    snapshots.acknowledge(message);
    if (message.receipt) {
        congestion.take(*message.receipt);
    }
}

std::optional<net::ConnectionEnd> Party::admit(net::PeerId peer, const net::PublicKey& identity,
                                               const std::string& name, const Abilities& abilities) {
    const std::optional<Seats::Taken> taken = seats_.take(identity, name, now_);
    if (!taken) {
        return net::ConnectionEnd{net::EndReason::full,
                                  fmt::format("{0} of {0} seats are taken or held", seats_.count())};
    }
    if (const auto older = peer_in(taken->seat)) {
        refuse(*older, {net::EndReason::replaced});
    }
    clients_.try_emplace(peer, taken->seat).first->second.abilities = abilities;
    uplink_.add(peer);
    clients_.at(peer).returns_once_loaded = taken->was_held;
    bring_in(peer, {taken->seat, taken->resumed});
    if (!taken->resumed || taken->was_held) {
        announce(taken->seat, taken->resumed ? "is back" : "joined");
    }
    return std::nullopt;
}

Client& Party::hear(net::PeerId peer) {
    const auto found = clients_.find(peer);
    SKERRY_ASSERT(found != clients_.end());
    Client& client = found->second;
    if (seats_.hear(client.seat, now_)) {
        bring_in(peer, {client.seat, true});
        announce(client.seat, "is back");
    }
    return client;
}

void Party::bring_in(net::PeerId peer, const replica::Welcome& welcome) {
    log::info("{} {}", describe(welcome.seat), welcome.resumed ? "resumed" : "joined");
    if (!clients_.at(peer).returns_once_loaded) {
        commands_.emplace_back(loaded_->join(welcome.seat));
    }
    tell(peer, Topic::welcome, shared(replica::encode(welcome)));
}

void Party::bring_back_the_loaded() {
    // With only this much to go, the character is back in time for the client's first picture.
    constexpr std::size_t nearly_all_sent = net::max_reliable_message;
    for (auto& [peer, client] : clients_) {
        if (client.returns_once_loaded && !seats_.is_held(client.seat) &&
            uplink_.queue_of(peer).waiting_bytes(Topic::catalogue) <= nearly_all_sent) {
            client.returns_once_loaded = false;
            commands_.emplace_back(loaded_->join(client.seat));
        }
    }
}

void Party::quit(net::PeerId peer) {
    if (const auto client = clients_.extract(peer)) {
        uplink_.remove(peer);
        announce(client.mapped().seat, "left");
        vacate(client.mapped().seat, "quit");
    }
}

void Party::expel(Seat seat, const net::ConnectionEnd& refusal) {
    if (const auto peer = peer_in(seat)) {
        refuse(*peer, refusal);
    }
    announce(seat, "was sent away by the host");
    vacate(seat, "was " + refusal.message());
}

void Party::dismiss_outgrown(const replica::State& state) {
    for (auto next = clients_.begin(); next != clients_.end();) {
        const auto& [peer, client] = *next++;
        if (const std::optional<net::ConnectionEnd> refusal = client.abilities.objection_to(state)) {
            const Seat seat = client.seat;
            refuse(peer, *refusal);
            announce(seat, "needs a newer Skerry for this many enemies");
            vacate(seat, "was " + refusal->message());
        }
    }
}

void Party::vacate(Seat seat, std::string_view why) {
    log::info("{} {}", describe(seat), why);
    seats_.give_up(seat);
    commands_.emplace_back(sim::Leave{seat, false});
}

void Party::lose(net::PeerId peer) {
    clients_.erase(peer);
    uplink_.remove(peer);
}

void Party::refuse(net::PeerId peer, const net::ConnectionEnd& refusal) {
    outbox_->refuse(peer, refusal);
    lose(peer);
}

void Party::contribute(sim::TickInput& input) {
    now_ += one_tick;
    act_on_silence();
    bring_back_the_loaded();
    if (changes_roster(commands_)) {
        tell_all(Topic::roster, shared(replica::encode(seats_.roster())));
    }
    input.commands.insert(input.commands.end(), commands_.begin(), commands_.end());
    commands_.clear();
    for (auto& [peer, client] : clients_) {
        client.inputs.release(client.seat, input.inputs);
    }
}

void Party::act_on_silence() {
    const Seats::Timeouts timeouts = seats_.check_timeouts(now_);
    for (const Seat seat : timeouts.held) {
        log::info("{} fell silent; the seat is held for {} s", describe(seat), seat_hold.seconds());
        announce(seat, "lost the connection");
        commands_.emplace_back(sim::Leave{seat, true});
    }
    for (const Seat seat : timeouts.freed) {
        log::info("seat {} is no longer held", index_of(seat));
        commands_.emplace_back(sim::Leave{seat, false});
        if (const auto peer = peer_in(seat)) {
            refuse(*peer, {net::EndReason::over_limit, "it was silent for longer than a seat is held"});
        }
    }
}

std::string Party::describe(Seat seat) const {
    return fmt::format("seat {} {}", index_of(seat), document::in_quotes(seats_.name(seat)));
}

std::optional<net::PeerId> Party::peer_in(Seat seat) const {
    const auto found = std::ranges::find(clients_, seat, [](const auto& entry) { return entry.second.seat; });
    return found == clients_.end() ? std::nullopt : std::optional(found->first);
}

} // namespace skerry::host
