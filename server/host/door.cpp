#include "server/host/door.hpp"

#include "shared/net/control.hpp"

#include <utility>

namespace skerry::host {
namespace {

/// A step of a handshake costs some hundred times what other messages do, and anyone can ask for one.
constexpr int handshake_steps_per_service = 8;
/// A Hello, a Proof and a Goodbye.
constexpr std::size_t max_unread = 3;

bool has_seat(const Game& game, const net::PublicKey& identity) {
    return game.party().seats().seat_of(identity).has_value();
}

} // namespace

Door::Door(net::Transport transport, Admissions admissions, net::KeyLog key_log)
    : transport_(std::move(transport)), admissions_(std::move(admissions)),
      key_log_(key_log.is_on() ? std::make_unique<KeyLogWriter>(std::move(key_log)) : nullptr),
      announced_(admissions_.secret()) {}

void Door::service(net::Time now, Game& game) {
    now_ = now;
    admissions_.keep_up(now);
    notice_rotation(game);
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
    if (!unread_.empty()) {
        shake_hands(game);
        admissions_.keep_up(now);
        transport_.flush();
    }
    log_.keep_up(now, transport_);
}

void Door::receive(const net::TransportEvent& event, Game& game) {
    const auto found = callers_.find(event.peer);
    if (found == callers_.end()) {
        return;
    }
    Caller& caller = found->second;
    if (caller.member) {
        open(event, caller.member->seal, game);
    } else if (event.channel == net::Channel::control && caller.unread.size() < max_unread) {
        caller.unread.emplace_back(event.bytes.begin(), event.bytes.end());
        unread_.insert(event.peer);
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

void Door::shake_hands(Game& game) {
    for (int steps = 0; steps < handshake_steps_per_service && !unread_.empty();) {
        const net::PeerId peer = unread_.extract(unread_.begin()).value();
        const auto waiting = callers_.find(peer);
        if (waiting == callers_.end()) {
            continue;
        }
        for (const net::Bytes& message : std::exchange(waiting->second.unread, {})) {
            // Any step may be the end of it.
            const auto found = callers_.find(peer);
            if (found == callers_.end()) {
                break;
            }
            if (Caller& caller = found->second; caller.member) {
                open({net::TransportEvent::Kind::received, peer, net::Channel::control, message},
                     caller.member->seal, game);
            } else if (caller.handshake) {
                check_proof(peer, caller, message, game);
            } else {
                greet(peer, caller, message);
            }
            ++steps;
        }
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
    const Admission newcomer{proven->identity, admissions_.secrets()[proven->secret], proven->name};
    caller = {.member = Member{proven->seal, proven->rotations, newcomer}};
    if (key_log_) {
        key_log_->write(proven->keys);
    }
    const bool owed = owed_secret_.contains(newcomer.identity) && has_seat(game, newcomer.identity);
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
    if (!owed) {
        owed_secret_.erase(newcomer.identity);
    } else if (const auto found = callers_.find(peer); found != callers_.end()) {
        send_secret(peer, *found->second.member);
    }
}

void Door::notice_rotation(const Game& game) {
    if (std::exchange(announced_, admissions_.secret()) == admissions_.secret()) {
        return;
    }
    owed_secret_.clear();
    for (const Admission& entry : admissions_.entries()) {
        if (has_seat(game, entry.identity)) {
            owed_secret_.insert(entry.identity);
        }
    }
    for (auto& [peer, caller] : callers_) {
        if (caller.member) {
            send_secret(peer, *caller.member);
        }
    }
}

void Door::send_secret(net::PeerId peer, Member& member) {
    Admission renewed = member.admission;
    renewed.secret = announced_;
    if (renewed.secret != member.admission.secret && !admissions_.refusal_of(renewed)) {
        send(peer, net::Channel::control, member.rotations.seal(renewed.secret));
        member.admission = renewed;
        // A retired secret is honoured for as long as the book says that someone uses it.
        admissions_.admit(renewed);
    }
}

void Door::turn_away(net::PeerId peer, const net::Ending& refusal) {
    log_.turned_away(now_, transport_.address_of(peer), refusal);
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
    if (const auto found = callers_.find(peer); found != callers_.end() && found->second.member) {
        transport_.send(peer, channel, found->second.member->seal.seal(channel, message));
    }
}

void Door::refuse(net::PeerId peer, const net::Ending& refusal) {
    if (const auto found = callers_.find(peer); found != callers_.end()) {
        std::optional<Member>& member = found->second.member;
        const net::Bytes message = net::encode_refusal(refusal);
        transport_.send(peer, net::Channel::control,
                        member ? member->seal.seal(net::Channel::control, message) : message);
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
