#include "shared/net/connection.hpp"

#include "shared/net/control.hpp"
#include "shared/net/handshake.hpp"
#include "shared/net/pin.hpp"
#include "shared/net/socket_buffer.hpp"
#include "shared/net/transport.hpp"

#include <algorithm>
#include <future>
#include <thread>
#include <utility>

namespace skerry::net {
namespace {

/// ENet waits twice as long before each resend of a connect, so after three a new one is quicker.
constexpr Milliseconds redial_interval{2000};
constexpr Milliseconds keep_alive_interval{250};
constexpr Milliseconds goodbye_limit{1000};
constexpr Milliseconds buffer_check_interval{1000};
/// Anyone on the path can forge an unsealed refusal, so an address is given up only after this many, each on
/// a connection of its own.
constexpr int refusals_believed = 3;
constexpr Milliseconds pause_after_refusal{300};

} // namespace

/// Every route is dialled at once, but only the first to connect shakes hands: two handshakes with one server
/// would replace each other.
class Connection::Impl {
public:
    Impl(JoinRequest request, Time now, std::shared_ptr<Pin> pin)
        : request_(std::move(request)),
          pin_(pin ? std::move(pin) : std::make_shared<Pin>(request_.invite, request_.profile)),
          transport_(Transport::dial_out(max_invite_endpoints)), now_(now),
          give_up_at_(now + request_.patience) {
        SKERRY_ASSERT(!request_.invite.endpoints.empty());
        if (!transport_) {
            ending_ = Ending{EndReason::lost, transport_.error().message};
        } else if (pin_->objection()) {
            ending_ = pin_->objection();
            return;
        }
        std::ranges::transform(request_.invite.endpoints, std::back_inserter(routes_), route_to);
    }

    std::vector<Message> poll(Time now) {
        if (ending_) {
            return {};
        }
        now_ = now;
        if (peer_ == PeerId::none) {
            dial();
        }
        transport_->service(now, [this](const TransportEvent& event) { handle(event); });
        look_for_trouble();
        if (joined()) {
            keep_alive();
        } else if (!ending_) {
            check_progress();
        }
        return std::exchange(inbox_, {});
    }

    void wait(Milliseconds limit) {
        if (ending_) {
            std::this_thread::sleep_for(limit);
        } else {
            transport_->wait(limit);
        }
    }

    void send(Channel channel, ByteView message) {
        if (joined()) {
            transport_->send(peer_, channel, seal_->seal(channel, message));
            transport_->flush();
            last_sent_ = now_;
        }
    }

    void quit() {
        if (ending_) {
            return;
        }
        // The server may have given a seat whose welcome is still on its way.
        if (seal_) {
            say_goodbye();
        }
        end({EndReason::quit});
    }

    bool joined() const { return admitted_ && !ending_; }
    const std::optional<Ending>& ending() const { return ending_; }
    bool worth_retrying() const { return ending_ && (ending_->worth_retrying() || ending_ == refusal_); }
    const std::shared_ptr<Pin>& pin() const { return pin_; }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

    Statistics statistics() const {
        Statistics statistics = transport_ ? transport_->statistics(peer_) : Statistics{};
        if (seal_) {
            statistics.unsequenced_received = seal_->window(Channel::unsequenced).marked();
            statistics.unsequenced_expected = seal_->window(Channel::unsequenced).next();
        }
        return statistics;
    }

private:
    /// One of the invite's endpoints.
    struct Route {
        std::future<std::optional<Address>> lookup; ///< Valid until its answer is taken.
        std::optional<Address> address;             ///< Absent again once its refusal is believed.
        PeerId peer = PeerId::none;
        Time dial_at;
        int refusals = 0;

        bool hopeless() const { return !lookup.valid() && !address; }
    };

    static Route route_to(const Endpoint& endpoint) {
        Route route{.address = numeric_address(endpoint)};
        if (!route.address) {
            // A look-up cannot be cancelled, so its thread is left to finish alone.
            std::packaged_task<std::optional<Address>()> task([endpoint] { return look_up(endpoint); });
            route.lookup = task.get_future();
            std::thread(std::move(task)).detach();
        }
        return route;
    }

    void dial() {
        for (Route& route : routes_) {
            if (route.lookup.valid() && route.lookup.wait_for(Milliseconds{}) == std::future_status::ready) {
                route.address = route.lookup.get();
            }
            if (route.address && now_ >= route.dial_at) {
                transport_->drop(route.peer);
                route.peer = transport_->connect(*route.address);
                route.dial_at = now_ + redial_interval;
            }
        }
    }

    void handle(const TransportEvent& event) {
        if (event.kind == TransportEvent::Kind::connected && peer_ == PeerId::none) {
            begin_handshake(event.peer);
        } else if (event.kind == TransportEvent::Kind::received && event.peer == peer_) {
            receive(event.channel, event.bytes);
        } else if (event.kind == TransportEvent::Kind::disconnected && event.peer == peer_) {
            if (admitted_) {
                end({EndReason::lost, "it was closed"});
            } else {
                abandon_handshake();
            }
        }
    }

    void begin_handshake(PeerId peer) {
        for (Route& route : routes_) {
            if (route.peer != peer) {
                transport_->drop(std::exchange(route.peer, PeerId::none));
                route.dial_at = now_;
            }
        }
        peer_ = peer;
        last_heard_ = now_;
        transport_->send(peer_, Channel::control, handshake_.emplace().hello());
    }

    void abandon_handshake() {
        transport_->drop(std::exchange(peer_, PeerId::none));
        seal_.reset();
    }

    void receive(Channel channel, ByteView packet) {
        std::optional<Bytes> opened = seal_ ? seal_->open(channel, packet) : std::nullopt;
        if (!opened) {
            // Anyone could have sent it, so it counts only during the handshake.
            if (!admitted_ && channel == Channel::control) {
                receive_unsealed(packet);
            }
            return;
        }
        last_heard_ = now_;
        pin_->confirm(server_);
        if (channel != Channel::control) {
            admitted_ = true;
            inbox_.push_back({channel, std::move(*opened)});
        } else if (const auto refusal = decode_refusal(*opened)) {
            receive_refusal(*refusal);
        } else if (const auto secret = rotations_->open(*opened)) {
            pin_->rotate(*secret);
        }
    }

    void receive_refusal(const Ending& refusal) {
        // Forged refusals can bring about the fallback, so its failure says nothing of the newest secret.
        if (fell_back_ && !admitted_ && refusal.reason == EndReason::wrong_invite) {
            doubt(refusal);
        } else {
            refusal_.reset();
            end(refusal);
        }
    }

    void receive_unsealed(ByteView packet) {
        if (const auto refusal = decode_refusal(packet)) {
            doubt(*refusal);
        } else if (!seal_) {
            answer_challenge(packet);
        }
    }

    void answer_challenge(ByteView challenge) {
        // A server whose state has been put back knows the invite's secret, and none that it sent since.
        fell_back_ =
            route_in_use().refusals == refusals_believed - 1 && pin_->secret() != request_.invite.secret;
        const auto answer =
            handshake_->answer(challenge, fell_back_ ? request_.invite.secret : pin_->secret(),
                               request_.identity, request_.name);
        if (!answer) {
            return;
        }
        if (const std::optional<Ending> objection = pin_->objection_to(answer->server)) {
            doubt(*objection);
            return;
        }
        seal_ = answer->seal;
        rotations_ = answer->rotations;
        server_ = answer->server;
        request_.key_log.write(answer->keys);
        transport_->send(peer_, Channel::control, answer->proof);
    }

    /// Notes a refusal that may be forged, or come from some other server at an alternate, and tries again.
    void doubt(const Ending& refusal) {
        refusal_ = refusal;
        Route& route = route_in_use();
        route.dial_at = now_ + pause_after_refusal;
        if (++route.refusals == refusals_believed) {
            route.address.reset();
        }
        abandon_handshake();
    }

    Route& route_in_use() { return *std::ranges::find(routes_, peer_, &Route::peer); }

    void check_progress() {
        if (now_ >= give_up_at_ || std::ranges::all_of(routes_, &Route::hopeless)) {
            end(refusal_.value_or(failure_to_reach()));
        } else if (peer_ != PeerId::none && now_ - last_heard_ >= server_silence_limit) {
            abandon_handshake();
        }
    }

    Ending failure_to_reach() const {
        const std::vector<Endpoint>& endpoints = request_.invite.endpoints;
        const auto dialled =
            std::ranges::find_if(routes_, [](const Route& route) { return route.address.has_value(); });
        if (dialled == routes_.end()) {
            return {EndReason::name_not_found, endpoints.front().host};
        }
        return {EndReason::no_answer, endpoints[dialled - routes_.begin()].text()};
    }

    /// ENet takes up to 30 s to notice a dead peer, and anyone can forge its pings.
    void keep_alive() {
        if (now_ - last_heard_ >= server_silence_limit) {
            end({EndReason::lost, "the server fell silent"});
        } else if (now_ - last_sent_ >= keep_alive_interval) {
            send(Channel::unsequenced, {});
        }
    }

    void look_for_trouble() {
        if (const std::optional<Error> failure = pin_->keep_up()) {
            warnings_.push_back("The profile will not remember this server: " + failure->message);
        }
        if (now_ >= check_buffer_at_) {
            check_buffer_at_ = now_ + buffer_check_interval;
            if (const std::optional<std::string> complaint = buffer_complaint(transport_->socket())) {
                warnings_.push_back(*complaint);
                check_buffer_at_ = Time::max();
            }
        }
    }

    void say_goodbye() {
        transport_->send(peer_, Channel::control, seal_->seal(Channel::control, encode_goodbye()));
        bool heard = false;
        const Time limit = Clock::now() + goodbye_limit;
        while (!heard && Clock::now() < limit) {
            transport_->flush();
            transport_->wait(Milliseconds{10});
            transport_->service(now_, [&](const TransportEvent& event) {
                heard = heard || event.kind == TransportEvent::Kind::disconnected;
            });
        }
    }

    void end(Ending ending) {
        ending_ = std::move(ending);
        for (const Route& route : routes_) {
            transport_->drop(route.peer);
        }
    }

    JoinRequest request_;
    std::shared_ptr<Pin> pin_;
    Result<Transport> transport_;
    std::vector<Route> routes_;
    Time now_;
    Time give_up_at_;
    Time last_heard_;
    Time last_sent_;
    Time check_buffer_at_;

    PeerId peer_ = PeerId::none; ///< Of the route that is shaking hands, or has.
    std::optional<ClientHandshake> handshake_;
    std::optional<Seal> seal_;
    std::optional<RotationSeal> rotations_; ///< With `server_`, of the same handshake as the seal.
    Fingerprint server_;
    bool fell_back_ = false; ///< The handshake is with the invite's own secret, though a newer is known.
    bool admitted_ = false;
    std::optional<Ending> refusal_; ///< Not proved: it stands if no later try does better.
    std::optional<Ending> ending_;
    std::vector<Message> inbox_;
    std::vector<std::string> warnings_;
};

Connection::Connection(JoinRequest request, Time now, std::shared_ptr<Pin> pin)
    : impl_(std::make_unique<Impl>(std::move(request), now, std::move(pin))) {}
Connection::~Connection() = default;
Connection::Connection(Connection&& other) noexcept = default;
Connection& Connection::operator=(Connection&& other) noexcept = default;

std::vector<Message> Connection::poll(Time now) {
    return impl_->poll(now);
}

void Connection::wait(Milliseconds limit) {
    impl_->wait(limit);
}

void Connection::send(Channel channel, ByteView message) {
    SKERRY_ASSERT(channel != Channel::control);
    impl_->send(channel, message);
}

void Connection::quit() {
    impl_->quit();
}

bool Connection::joined() const {
    return impl_->joined();
}

const std::optional<Ending>& Connection::ending() const {
    return impl_->ending();
}

bool Connection::worth_retrying() const {
    return impl_->worth_retrying();
}

const std::shared_ptr<Pin>& Connection::pin() const {
    return impl_->pin();
}

std::vector<std::string> Connection::take_warnings() {
    return impl_->take_warnings();
}

Statistics Connection::statistics() const {
    return impl_->statistics();
}

} // namespace skerry::net
