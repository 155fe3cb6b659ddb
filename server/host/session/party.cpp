#include "server/host/session/party.hpp"

#include "server/document/value.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::host {
namespace {

Bytes notice_message(std::string_view text) {
    return replica::encode(replica::Chat{.text = text::plain_text(text, text::max_chat_length)});
}

} // namespace

bool changes_roster(std::span<const sim::Command> commands) {
    return std::ranges::any_of(commands, [](const sim::Command& command) {
        return std::holds_alternative<sim::Join>(command) || std::holds_alternative<sim::Leave>(command);
    });
}

void Client::take(const replica::Inputs& message) {
    inputs.receive(message);
    snapshots.acknowledge(message.acknowledgements, message.known_fields);
    if (message.receipt) {
        congestion.take(*message.receipt);
    }
}

std::optional<net::ConnectionEnd> Party::admit(net::PeerId peer, const net::PublicKey& identity,
                                               const std::string& name, bool takes_zstd) {
    const std::optional<Seats::Taken> taken = seats_.take(identity, name, now_);
    if (!taken) {
        return net::ConnectionEnd{net::EndReason::full,
                                  fmt::format("{0} of {0} seats are taken or held", seats_.count())};
    }
    if (const auto older = peer_in(taken->seat)) {
        refuse(*older, {net::EndReason::replaced});
    }
    clients_.try_emplace(peer, taken->seat).first->second.takes_zstd = takes_zstd;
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
    commands_.emplace_back(loaded_->join(welcome.seat));
    outbox_->send(peer, net::Channel::reliable, replica::encode(welcome));
}

void Party::quit(net::PeerId peer) {
    if (const auto client = clients_.extract(peer)) {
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

void Party::vacate(Seat seat, std::string_view why) {
    log::info("{} {}", describe(seat), why);
    seats_.give_up(seat);
    commands_.emplace_back(sim::Leave{seat, false});
}

void Party::lose(net::PeerId peer) {
    clients_.erase(peer);
}

void Party::refuse(net::PeerId peer, const net::ConnectionEnd& refusal) {
    outbox_->refuse(peer, refusal);
    lose(peer);
}

void Party::contribute(sim::TickInput& input) {
    now_ += one_tick;
    act_on_silence();
    if (changes_roster(commands_)) {
        tell_all(replica::encode(seats_.roster()));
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

void Party::send_snapshots(replica::SnapshotHistory& history, std::span<const world::Event> events) {
    for (auto& [peer, client] : clients_) {
        // A silent client is probably gone, and its address may be someone else's by now.
        if (seats_.is_held(client.seat)) {
            continue;
        }
        const std::vector<Bytes> pages = client.snapshots.pages(history, events, client.inputs.last_applied(),
                                                                client.congestion.begin_tick());
        client.congestion.end_tick(pages, client.snapshots.held_back());
        for (const Bytes& page : pages) {
            outbox_->send(peer, net::Channel::unsequenced, page);
        }
    }
}

void Party::tell(net::PeerId peer, ByteView message) {
    if (const auto found = clients_.find(peer); found != clients_.end()) {
        found->second.congestion.add_reliable(message.size());
        outbox_->send(peer, net::Channel::reliable, message);
    }
}

void Party::tell_all(ByteView message) {
    for (const auto& [peer, client] : clients_) {
        tell(peer, message);
    }
}

void Party::send_catalogue(net::PeerId peer, const CatalogueMessages& catalogue) {
    for (const Bytes& piece : clients_.at(peer).takes_zstd ? catalogue.compressed : catalogue.plain) {
        tell(peer, piece);
    }
}

void Party::send_catalogue_to_all(const CatalogueMessages& catalogue) {
    for (const auto& [peer, client] : clients_) {
        send_catalogue(peer, catalogue);
    }
}

void Party::notify(net::PeerId peer, std::string_view text) {
    tell(peer, notice_message(text));
}

void Party::notify_all(std::string_view text) {
    tell_all(notice_message(text));
}

void Party::announce(Seat seat, std::string_view what) {
    const Bytes message = notice_message(fmt::format("{} {}.", seats_.name(seat), what));
    for (const auto& [peer, client] : clients_) {
        if (client.seat != seat) {
            tell(peer, message);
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
