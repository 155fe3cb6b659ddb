#include "server/host/access/gateway.hpp"

#include "server/host/telemetry/log.hpp"
#include "shared/net/invite.hpp"
#include "shared/net/secure/control_messages.hpp"
#include "shared/platform/sockets.hpp"

namespace skerry::host {
namespace {

/// A step of a handshake costs about a hundred times as much as other messages, and anyone can ask for one.
constexpr int handshake_steps_per_service = 8;
/// An unproven peer needs to send only a Hello, a Proof and a Goodbye.
constexpr std::size_t max_unread = 3;

} // namespace

void GatewayLog::turned_away(core::Time now, const net::Address& address, const net::ConnectionEnd& refusal) {
    if (refusal_limit_.allows(now)) {
        log::info("turned away {}: {}{}{}", address.text(), name_of(refusal.reason),
                  refusal.detail.empty() ? "" : ": ", net::without_invites(refusal.detail));
    } else {
        ++unlogged_;
    }
}

void GatewayLog::update(core::Time now, const net::Transport& transport) {
    if (unlogged_ > 0 && refusal_limit_.allows(now)) {
        log::info("turned away {} more", std::exchange(unlogged_, 0));
    }
    if (now - second_began_ < std::chrono::seconds(1)) {
        return;
    }
    const net::StrayTraffic strays = transport.strays();
    const double rate = static_cast<double>(strays.count - std::exchange(strays_before_, strays.count)) /
                        seconds_in(now - std::exchange(second_began_, now));
    if (rate >= flood_datagrams && flood_limit_.allows(now)) {
        log::warning("a flood of {:.0f} connects or stray datagrams a second, the latest from {}; players "
                     "can still join, unless it fills the link",
                     rate, strays.latest.text());
    }
    if (const auto complaint =
            buffer_reported_ ? std::nullopt : platform::buffer_complaint(transport.socket())) {
        log::write(log::Level::warning, *complaint);
        buffer_reported_ = true;
    }
}

Gateway::Gateway(net::Transport transport, AccessControl access_control, net::KeyLog key_log)
    : transport_(std::move(transport)), access_control_(std::move(access_control)),
      key_log_(std::move(key_log)), announced_(access_control_.secret()) {
    if (key_log_.is_on()) {
        key_log_worker_.emplace([] {});
    }
}

Gateway::~Gateway() {
    if (key_log_worker_) {
        key_log_worker_->wait();
    }
}

void Gateway::service(core::Time now, Game& game) {
    now_ = now;
    access_control_.update(now);
    notice_rotation(game);
    update_registration();
    transport_.service(now, [&](const net::TransportEvent& event) {
        switch (event.kind) {
        case net::TransportEvent::Kind::connected: peers_.try_emplace(event.peer); break;
        case net::TransportEvent::Kind::received: receive(event, game); break;
        case net::TransportEvent::Kind::disconnected:
            peers_.erase(event.peer);
            game.lose(event.peer);
            break;
        }
    });
    if (!unread_.empty()) {
        advance_handshakes(game);
        access_control_.update(now);
        transport_.flush();
    }
    log_.update(now, transport_);
}

void Gateway::use_relay(std::vector<net::Address> addresses) {
    relay_addresses_ = std::move(addresses);
    registered_key_ = access_control_.server_identity().public_key();
    transport_.routes().register_with(relay_addresses_, access_control_.server_identity());
}

void Gateway::update_registration() {
    if (relay_addresses_.empty()) {
        return;
    }
    // The relay knows a host by its key, which changes if the host puts another in the state directory.
    if (registered_key_ != access_control_.server_identity().public_key()) {
        use_relay(relay_addresses_);
    }
    transport_.routes().registration()->set_secrets(access_control_.secrets());
}

void Gateway::receive(const net::TransportEvent& event, Game& game) {
    const auto found = peers_.find(event.peer);
    if (found == peers_.end()) {
        return;
    }
    Peer& state = found->second;
    if (state.member) {
        receive_sealed(event, state.member->seal, game);
    } else if (event.channel == net::Channel::control && state.unread.size() < max_unread) {
        state.unread.emplace_back(event.bytes.begin(), event.bytes.end());
        unread_.insert(event.peer);
    }
}

void Gateway::receive_sealed(const net::TransportEvent& event, net::Seal& seal, Game& game) {
    const std::uint64_t sent_before = seal.window(event.channel).next();
    const std::optional<Bytes> message = seal.open(event.channel, event.bytes);
    // A message that does not decrypt may be anyone's forgery, so it must not cost the player anything.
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

void Gateway::advance_handshakes(Game& game) {
    for (int steps = 0; steps < handshake_steps_per_service && !unread_.empty();) {
        const net::PeerId peer = unread_.extract(unread_.begin()).value();
        const auto waiting = peers_.find(peer);
        if (waiting == peers_.end()) {
            continue;
        }
        for (const Bytes& message : std::exchange(waiting->second.unread, {})) {
            // Any step may have disconnected the peer.
            const auto found = peers_.find(peer);
            if (found == peers_.end()) {
                break;
            }
            if (Peer& state = found->second; state.member) {
                receive_sealed({net::TransportEvent::Kind::received, peer, net::Channel::control, message},
                               state.member->seal, game);
            } else if (state.handshake) {
                check_proof(peer, state, message, game);
            } else {
                greet(peer, state, message);
            }
            ++steps;
        }
    }
}

void Gateway::greet(net::PeerId peer, Peer& state, ByteView hello) {
    const auto handshake = shut_ ? net::ConnectionEnd{net::EndReason::stopping}
                                 : net::ServerHandshake::greet(hello, access_control_.server_identity());
    if (!handshake) {
        turn_away(peer, handshake.error());
        return;
    }
    state.handshake = *handshake;
    transport_.send(peer, net::Channel::control, handshake->challenge());
}

void Gateway::check_proof(net::PeerId peer, Peer& state, ByteView proof, Game& game) {
    const auto proven = state.handshake->check(proof, access_control_.secrets());
    if (!proven) {
        turn_away(peer, proven.error());
        return;
    }
    const Admission newcomer{proven->identity, access_control_.secrets()[proven->secret], proven->name};
    state = {.member = Authenticated{proven->seal, proven->rotations, newcomer}};
    if (key_log_worker_) {
        constexpr std::size_t job_bytes = 1024;
        // If the disk is so far behind that the worker has no room, the line is lost. The game matters more.
        static_cast<void>(
            key_log_worker_->offer(job_bytes, [log = key_log_, keys = proven->keys] { log.write(keys); }));
    }
    const bool owed = owed_secret_.contains(newcomer.identity) && game.has_seat(newcomer.identity);
    std::optional<net::ConnectionEnd> refusal = access_control_.refusal_of(newcomer);
    if (!refusal) {
        refusal = game.admit(peer, newcomer.identity, newcomer.name,
                             {proven->takes_zstd, proven->slot_limit, proven->takes_patches});
    }
    if (refusal) {
        turn_away(peer, *refusal);
        return;
    }
    transport_.trust(peer);
    transport_.allow_migration(peer, proven->keys);
    access_control_.admit(newcomer);
    if (!owed) {
        owed_secret_.erase(newcomer.identity);
    } else if (const auto found = peers_.find(peer); found != peers_.end()) {
        send_secret(peer, *found->second.member);
    }
}

void Gateway::notice_rotation(const Game& game) {
    if (std::exchange(announced_, access_control_.secret()) == access_control_.secret()) {
        return;
    }
    owed_secret_.clear();
    for (const Admission& entry : access_control_.entries()) {
        if (game.has_seat(entry.identity)) {
            owed_secret_.insert(entry.identity);
        }
    }
    for (auto& [peer, state] : peers_) {
        if (state.member) {
            send_secret(peer, *state.member);
        }
    }
}

void Gateway::send_secret(net::PeerId peer, Authenticated& member) {
    Admission renewed = member.admission;
    renewed.secret = announced_;
    if (renewed.secret != member.admission.secret && !access_control_.refusal_of(renewed)) {
        send(peer, net::Channel::control, member.rotations.seal(renewed.secret));
        member.admission = renewed;
        // A retired secret is accepted for as long as the access list says that someone uses it.
        access_control_.admit(renewed);
    }
}

void Gateway::turn_away(net::PeerId peer, const net::ConnectionEnd& refusal) {
    log_.turned_away(now_, transport_.address_of(peer), refusal);
    refuse(peer, refusal);
}

void Gateway::shut() {
    shut_ = true;
    while (!peers_.empty()) {
        refuse(peers_.begin()->first, {net::EndReason::stopping});
    }
    // The refusals are sent now, because a slow disk may take a while to finish the save and the capture.
    transport_.flush();
}

void Gateway::hang_up_all() {
    for (const auto& [peer, state] : std::exchange(peers_, {})) {
        transport_.drop(peer);
    }
}

void Gateway::send(net::PeerId peer, net::Channel channel, ByteView message) {
    if (const auto found = peers_.find(peer); found != peers_.end() && found->second.member) {
        transport_.send(peer, channel, found->second.member->seal.seal(channel, message));
    }
}

void Gateway::refuse(net::PeerId peer, const net::ConnectionEnd& refusal) {
    if (const auto found = peers_.find(peer); found != peers_.end()) {
        std::optional<Authenticated>& member = found->second.member;
        const Bytes message = net::encode_refusal(refusal);
        transport_.send(peer, net::Channel::control,
                        member ? member->seal.seal(net::Channel::control, message) : message);
        close(peer);
        ++traffic_.refusals.at(index_of(refusal.reason));
    }
}

Traffic Gateway::traffic() const {
    const net::Statistics totals = transport_.statistics(net::PeerId::none);
    Traffic traffic = traffic_;
    traffic.bytes_sent = totals.bytes_sent;
    traffic.bytes_received = totals.bytes_received;
    return traffic;
}

void Gateway::close(net::PeerId peer) {
    peers_.erase(peer);
    transport_.close(peer);
}

} // namespace skerry::host
