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
        // What does not open may be anyone's forgery, so it costs the player nothing.
        const std::optional<net::Bytes> message = caller.seal->open(event.channel, event.bytes);
        if (message && event.channel != net::Channel::control) {
            game.receive(event.peer, *message, now_);
        } else if (message && net::is_goodbye(*message)) {
            game.quit(event.peer);
            close(event.peer);
        }
    } else if (event.channel == net::Channel::control && caller.handshake) {
        check_proof(event.peer, caller, event.bytes, game);
    } else if (event.channel == net::Channel::control) {
        greet(event.peer, caller, event.bytes);
    }
}

void Door::greet(net::PeerId peer, Caller& caller, net::ByteView hello) {
    const auto handshake = shut_ ? net::Ending{net::EndReason::stopping} : net::ServerHandshake::greet(hello);
    if (!handshake) {
        turn_away(peer, handshake.error());
        return;
    }
    caller.handshake = *handshake;
    transport_.send(peer, net::Channel::control, handshake->challenge());
}

void Door::check_proof(net::PeerId peer, Caller& caller, net::ByteView proof, Game& game) {
    const auto proven = caller.handshake->check(proof, std::span(&secret_, 1));
    if (!proven) {
        turn_away(peer, proven.error());
        return;
    }
    caller = {.seal = proven->seal};
    key_log_.write(proven->keys);
    if (const auto refusal = game.admit(peer, proven->identity, proven->name)) {
        turn_away(peer, *refusal);
    } else {
        transport_.trust(peer);
    }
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
    }
}

void Door::close(net::PeerId peer) {
    callers_.erase(peer);
    transport_.close(peer);
}

} // namespace skerry::host
