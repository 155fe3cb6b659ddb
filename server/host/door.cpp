#include "server/host/door.hpp"

#include "server/host/log.hpp"
#include "shared/net/control.hpp"

#include <utility>

namespace skerry::host {

void Door::service(net::Time now, Game& game) {
    now_ = now;
    transport_.service(now, [&](const net::TransportEvent& event) {
        switch (event.kind) {
        case net::TransportEvent::Kind::connected: callers_.try_emplace(event.peer); break;
        case net::TransportEvent::Kind::received: receive(event, game); break;
        case net::TransportEvent::Kind::disconnected:
            callers_.erase(event.peer);
            game.lose(event.peer);
            break;
        }
    });
    admissions_.keep_up(now);
    if (unlogged_ > 0 && log_limit_.allows(now)) {
        log::info("turned away {} more", std::exchange(unlogged_, 0));
    }
}

void Door::receive(const net::TransportEvent& event, Game& game) {
    const auto found = callers_.find(event.peer);
    if (found == callers_.end()) {
        return;
    }
    Caller& caller = found->second;
    if (caller.seal) {
        open(event, *caller.seal, game);
    } else if (event.channel == net::Channel::control && caller.handshake) {
        check_proof(event.peer, caller, event.bytes, game);
    } else if (event.channel == net::Channel::control) {
        greet(event.peer, caller, event.bytes);
    }
}

void Door::open(const net::TransportEvent& event, net::Seal& seal, Game& game) {
    const std::uint64_t sent_before = seal.window(event.channel).next();
    const std::optional<net::Bytes> message = seal.open(event.channel, event.bytes);
    // What does not open may be anyone's forgery, so it costs the player nothing.
    if (!message) {
        return;
    }
    if (event.channel == net::Channel::unsequenced) {
        traffic_.unsequenced_expected += seal.window(event.channel).next() - sent_before;
        ++traffic_.unsequenced_received;
    }
    if (event.channel != net::Channel::control) {
        game.receive(event.peer, *message, now_);
    } else if (net::is_goodbye(*message)) {
        game.quit(event.peer);
        close(event.peer);
    }
}

void Door::greet(net::PeerId peer, Caller& caller, net::ByteView hello) {
    const auto handshake = shut_ ? net::Ending{net::EndReason::stopping}
                                 : net::ServerHandshake::greet(hello, admissions_.server_identity());
    if (!handshake) {
        turn_away(peer, handshake.error());
        return;
    }
    caller.handshake = *handshake;
    transport_.send(peer, net::Channel::control, handshake->challenge());
}

void Door::check_proof(net::PeerId peer, Caller& caller, net::ByteView proof, Game& game) {
    const auto proven = caller.handshake->check(proof, admissions_.secrets());
    if (!proven) {
        turn_away(peer, proven.error());
        return;
    }
    caller = {.seal = proven->seal};
    key_log_.write(proven->keys);
    const Admission newcomer{proven->identity, admissions_.secrets()[proven->secret], proven->name};
    std::optional<net::Ending> refusal = admissions_.refusal_of(newcomer);
    if (!refusal) {
        refusal = game.admit(peer, newcomer.identity, newcomer.name);
    }
    if (refusal) {
        turn_away(peer, *refusal);
        return;
    }
    transport_.trust(peer);
    admissions_.admit(newcomer);
    admissions_.keep_up(now_);
}

void Door::turn_away(net::PeerId peer, const net::Ending& refusal) {
    if (log_limit_.allows(now_)) {
        log::info("turned away {}: {}{}{}", transport_.address_of(peer).text(), name_of(refusal.reason),
                  refusal.detail.empty() ? "" : ": ", refusal.detail);
    } else {
        ++unlogged_;
    }
    refuse(peer, refusal);
}

void Door::shut() {
    shut_ = true;
    while (!callers_.empty()) {
        refuse(callers_.begin()->first, {net::EndReason::stopping});
    }
    // Now, because finishing the save and the capture may take a slow disk a while.
    transport_.flush();
}

void Door::hang_up_all() {
    for (const auto& [peer, caller] : std::exchange(callers_, {})) {
        transport_.drop(peer);
    }
}

void Door::send(net::PeerId peer, net::Channel channel, net::ByteView message) {
    if (const auto found = callers_.find(peer); found != callers_.end() && found->second.seal) {
        transport_.send(peer, channel, found->second.seal->seal(channel, message));
    }
}

void Door::refuse(net::PeerId peer, const net::Ending& refusal) {
    if (const auto found = callers_.find(peer); found != callers_.end()) {
        std::optional<net::Seal>& seal = found->second.seal;
        const net::Bytes message = net::encode_refusal(refusal);
        transport_.send(peer, net::Channel::control,
                        seal ? seal->seal(net::Channel::control, message) : message);
        close(peer);
        ++traffic_.refusals.at(index_of(refusal.reason));
    }
}

Traffic Door::traffic() const {
    const net::Statistics totals = transport_.statistics(net::PeerId::none);
    Traffic traffic = traffic_;
    traffic.bytes_sent = totals.bytes_sent;
    traffic.bytes_received = totals.bytes_received;
    return traffic;
}

void Door::close(net::PeerId peer) {
    callers_.erase(peer);
    transport_.close(peer);
}

} // namespace skerry::host
