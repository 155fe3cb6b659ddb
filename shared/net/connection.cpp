#include "shared/net/connection.hpp"

#include "shared/platform/sockets.hpp"

#include <algorithm>
#include <thread>

namespace skerry::net {
namespace {

/// ENet doubles its wait before each resend of a connect, so after three it is quicker to start again.
constexpr Milliseconds redial_interval{2000};
constexpr Milliseconds keep_alive_interval{250};
constexpr Milliseconds goodbye_limit{1000};
constexpr Milliseconds buffer_check_interval{1000};
/// Anyone on the network path can forge an unsealed refusal, so an address is given up only after this many
/// refusals, each on a separate connection.
constexpr int refusals_believed = 3;
constexpr Milliseconds pause_after_refusal{300};
/// A way that connects quickly and then stalls must not keep the others from their turn. The first time that
/// it leaves a Hello unanswered for this long, they are given a head start.
constexpr Milliseconds first_hello_limit{1000};
constexpr Milliseconds pause_after_stall{500};
constexpr Milliseconds introduction_interval_when_failing{1000};
constexpr Milliseconds introduction_interval_when_relayed{10'000};

} // namespace

Connection::Connection(JoinRequest request, Time now, std::shared_ptr<ServerPin> pin)
    : request_(std::move(request)),
      pin_(pin ? std::move(pin) : std::make_shared<ServerPin>(request_.invite, request_.profile)),
      transport_(Transport::open_client(WayFinder::max_ways)), now_(now),
      give_up_at_(now + request_.patience), introduced_at_(now) {
    SKERRY_ASSERT(!request_.invite.endpoints.empty());
    if (!transport_) {
        ending_ = ConnectionEnd{EndReason::lost, transport_.error().message};
    } else if (pin_->conflict()) {
        ending_ = pin_->conflict();
    } else {
        finder_.emplace(request_.invite, pin_->secret(), transport_->routes());
    }
}

std::vector<Message> Connection::poll(Time now) {
    if (ending_) {
        return {};
    }
    now_ = now;
    find_ways();
    if (peer_ == PeerId::none) {
        dial();
    }
    transport_->service(now, [this](const TransportEvent& event) { handle(event); });
    collect_warnings();
    if (joined()) {
        seek_introductions();
        keep_alive();
    } else if (!ending_) {
        check_progress();
    }
    return std::exchange(inbox_, {});
}

void Connection::wait(Milliseconds limit) {
    if (ending_) {
        std::this_thread::sleep_for(limit);
    } else {
        transport_->wait(limit);
    }
}

void Connection::send(Channel channel, ByteView message) {
    SKERRY_ASSERT(channel != Channel::control);
    if (joined()) {
        transport_->send(peer_, channel, seal_->seal(channel, message));
        transport_->flush();
        last_sent_ = now_;
    }
}

void Connection::begin_quitting() {
    // The server may already have given us a seat, even if its welcome has not arrived yet.
    if (!ending_ && seal_ && !goodbye_until_) {
        transport_->send(peer_, Channel::control, seal_->seal(Channel::control, encode_goodbye()));
        transport_->flush();
        goodbye_until_ = Clock::now() + goodbye_limit;
    }
}

void Connection::quit() {
    if (ending_) {
        return;
    }
    begin_quitting();
    if (goodbye_until_) {
        await_farewell();
    }
    end({EndReason::quit});
}

Statistics Connection::statistics() const {
    Statistics statistics = transport_ ? transport_->statistics(peer_) : Statistics{};
    if (seal_) {
        statistics.unsequenced_received = seal_->window(Channel::unsequenced).marked();
        statistics.unsequenced_expected = seal_->window(Channel::unsequenced).next();
    }
    return statistics;
}

std::optional<Way> Connection::way() const {
    if (!joined()) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(finder_->ways(), transport_->route_of(peer_), &Way::route);
    return found == finder_->ways().end() ? std::nullopt : std::optional(*found);
}

bool Connection::Dial::exhausted() const {
    return refusals == refusals_believed;
}

void Connection::find_ways() {
    finder_->update();
    while (dials_.size() < finder_->ways().size()) {
        if (admitted_) {
            transport_->add_route(peer_, finder_->ways()[dials_.size()].route);
        }
        dials_.push_back({.dial_at = now_});
    }
}

void Connection::dial() {
    for (std::size_t i = 0; i < dials_.size(); ++i) {
        if (Dial& each = dials_[i]; !each.exhausted() && now_ >= each.dial_at) {
            transport_->drop(each.peer);
            each.peer = transport_->connect_by(finder_->ways()[i].route);
            each.dial_at = now_ + redial_interval;
        }
    }
}

void Connection::handle(const TransportEvent& event) {
    if (event.kind == TransportEvent::Kind::connected && peer_ == PeerId::none) {
        begin_handshake(event.peer);
    } else if (event.kind == TransportEvent::Kind::received && event.peer == peer_) {
        receive(event.channel, event.bytes);
    } else if (event.kind == TransportEvent::Kind::disconnected && event.peer == peer_) {
        if (admitted_) {
            end({EndReason::lost, "it was closed"});
        } else {
            note_stall();
        }
    }
}

void Connection::begin_handshake(PeerId peer) {
    for (Dial& each : dials_) {
        if (each.peer != peer) {
            transport_->drop(std::exchange(each.peer, PeerId::none));
            each.dial_at = now_;
        }
    }
    peer_ = peer;
    last_heard_ = now_;
    transport_->send(peer_, Channel::control, handshake_.emplace().hello());
}

void Connection::abandon_handshake() {
    transport_->drop(std::exchange(peer_, PeerId::none));
    seal_.reset();
}

void Connection::receive(Channel channel, ByteView packet) {
    std::optional<Bytes> opened = seal_ ? seal_->open(channel, packet) : std::nullopt;
    if (!opened) {
        // Anyone could have sent an unsealed packet, so it is heeded only during the handshake.
        if (!admitted_ && channel == Channel::control) {
            receive_unsealed(packet);
        }
        return;
    }
    last_heard_ = now_;
    pin_->confirm(server_);
    if (channel != Channel::control) {
        admit();
        inbox_.push_back({channel, std::move(*opened)});
    } else if (const auto refusal = decode_refusal(*opened)) {
        receive_refusal(*refusal);
    } else if (const auto secret = rotations_->open(*opened)) {
        pin_->rotate(*secret);
        finder_->set_newest_secret(*secret);
    }
}

void Connection::receive_refusal(const ConnectionEnd& refusal) {
    // Forged refusals can trigger the fallback, so its failure does not prove the newest secret wrong.
    if (fell_back_ && !admitted_ && refusal.reason == EndReason::wrong_invite) {
        note_unproven_refusal(refusal);
    } else {
        refusal_.reset();
        end(refusal);
    }
}

void Connection::receive_unsealed(ByteView packet) {
    if (const auto refusal = decode_refusal(packet)) {
        note_unproven_refusal(*refusal);
    } else if (!seal_) {
        answer_challenge(packet);
    }
}

void Connection::answer_challenge(ByteView challenge) {
    // The last attempt uses the invite's secret, which is all that a server restored from a backup knows.
    fell_back_ = dial_in_use().refusals == refusals_believed - 1 && pin_->secret() != request_.invite.secret;
    const auto answer = handshake_->answer(challenge, fell_back_ ? request_.invite.secret : pin_->secret(),
                                           request_.identity, request_.name);
    if (!answer) {
        return;
    }
    if (const std::optional<ConnectionEnd> conflict = pin_->conflict_with(answer->server)) {
        note_unproven_refusal(*conflict);
        return;
    }
    seal_ = answer->seal;
    rotations_ = answer->rotations;
    keys_ = answer->keys;
    server_ = answer->server;
    request_.key_log.write(answer->keys);
    transport_->send(peer_, Channel::control, answer->proof);
}

void Connection::note_unproven_refusal(const ConnectionEnd& refusal) {
    refusal_ = refusal;
    Dial& refused = dial_in_use();
    refused.dial_at = now_ + pause_after_refusal;
    ++refused.refusals;
    abandon_handshake();
}

Connection::Dial& Connection::dial_in_use() {
    return *std::ranges::find(dials_, peer_, &Dial::peer);
}

void Connection::admit() {
    if (std::exchange(admitted_, true)) {
        return;
    }
    transport_->allow_migration(peer_, keys_);
    for (const Way& each : finder_->ways()) {
        transport_->add_route(peer_, each.route);
    }
}

void Connection::check_progress() {
    // The relay passes on the host's verdict on the secret, but it could forge that as anyone on a path
    // could.
    if (!refusal_ && finder_->relay_status() == relay::Status::invite_refused) {
        refusal_ = ConnectionEnd{EndReason::wrong_invite};
    }
    if (now_ >= give_up_at_ || (!may_find_a_way() && std::ranges::all_of(dials_, &Dial::exhausted))) {
        end(refusal_.value_or(failure_to_reach()));
    } else if (peer_ != PeerId::none && has_stalled()) {
        note_stall();
    }
}

bool Connection::has_stalled() {
    const bool hurried = dials_.size() > 1 && !seal_ && !dial_in_use().has_stalled;
    return now_ - last_heard_ >= (hurried ? first_hello_limit : server_silence_limit);
}

void Connection::note_stall() {
    Dial& stalled = dial_in_use();
    stalled.has_stalled = true;
    if (dials_.size() > 1) {
        stalled.dial_at = now_ + pause_after_stall;
    }
    abandon_handshake();
}

bool Connection::may_find_a_way() const {
    const std::optional<relay::Status> status = finder_->relay_status();
    const bool has_relayed_way = std::ranges::count(finder_->ways(), WayKind::relayed, &Way::kind) > 0;
    // A refusal by the other ways is not kept waiting for a relay that is out of use.
    const bool hopeless = status == relay::Status::invite_refused || status == relay::Status::wrong_version ||
                          (status == relay::Status::no_answer && refusal_);
    return finder_->is_looking_up() || (status && !hopeless && !has_relayed_way);
}

ConnectionEnd Connection::failure_to_reach() const {
    const std::vector<WayFinder::Lookup>& lookups = finder_->lookups();
    const auto dialled = std::ranges::find_if(lookups, &WayFinder::Lookup::found);
    if (dialled == lookups.end()) {
        return {EndReason::name_not_found, lookups.front().endpoint.host};
    }
    std::string detail = dialled->endpoint.text();
    if (const auto status = finder_->relay_status(); status && status != relay::Status::ready) {
        detail += " (" + std::string(relay::describe(*status)) + ")";
    }
    return {EndReason::no_answer, detail};
}

void Connection::seek_introductions() {
    const Clock::duration since = now_ - introduced_at_;
    if ((since >= introduction_interval_when_failing && transport_->route_is_failing(peer_)) ||
        (since >= introduction_interval_when_relayed && transport_->route_of(peer_).is_relayed())) {
        finder_->ask_for_introductions(now_);
        introduced_at_ = now_;
    }
}

void Connection::keep_alive() {
    if (now_ - last_heard_ >= server_silence_limit) {
        end({EndReason::lost, "the server fell silent"});
    } else if (now_ - last_sent_ >= keep_alive_interval) {
        send(Channel::unsequenced, {});
    }
}

void Connection::collect_warnings() {
    if (const std::optional<Error> failure = pin_->save_changes()) {
        warnings_.push_back("The profile will not remember this server: " + failure->message);
    }
    if (now_ >= check_buffer_at_) {
        check_buffer_at_ = now_ + buffer_check_interval;
        if (const std::optional<std::string> complaint = platform::buffer_complaint(transport_->socket())) {
            warnings_.push_back(*complaint);
            check_buffer_at_ = Time::max();
        }
    }
}

void Connection::await_farewell() {
    bool heard = false;
    while (!heard && Clock::now() < *goodbye_until_) {
        transport_->flush();
        transport_->wait(Milliseconds{10});
        transport_->service(now_, [&](const TransportEvent& event) {
            heard = heard || event.kind == TransportEvent::Kind::disconnected;
        });
    }
}

void Connection::end(ConnectionEnd ending) {
    ending_ = std::move(ending);
    for (const Dial& each : dials_) {
        transport_->drop(each.peer);
    }
}

} // namespace skerry::net
