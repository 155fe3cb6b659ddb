#include "client/link/link.hpp"

#include "client/link/meter.hpp"
#include "client/link/recording.hpp"
#include "client/link/session.hpp"
#include "shared/net/text.hpp"

namespace skerry::link {
namespace {

/// Twice as long as a seat is held: past that, a new seat at the same server is still worth having.
constexpr Time reconnect_for{120.0};
/// ENet waits ever longer between its tries, so short attempts notice sooner that the path is back.
constexpr net::Milliseconds reconnect_patience{4000};
constexpr Time reconnect_pause{0.25};
constexpr Time inspect_every{0.2};

net::Time net_time(Time time) {
    return net::Time{std::chrono::duration_cast<net::Clock::duration>(time)};
}

} // namespace

class Link::Impl {
public:
    Impl(net::JoinRequest request, Time now, Recording* recording)
        : request_(std::move(request)), recording_(recording) {
        connect(now);
    }

    void update(Time now, const world::Input& controls) {
        view_.events.clear();
        view_.began = {};
        if (!attempt_ && view_.status == Status::reconnecting && now >= retry_at_) {
            connect(now);
        }
        if (!attempt_) {
            return;
        }
        play(now, controls);
        if (view_.status == Status::ended) {
            attempt_.reset();
        } else if (const std::optional<net::Ending> ending = attempt_->connection.ending()) {
            const bool worth_retrying = attempt_->connection.worth_retrying();
            attempt_.reset();
            recover(now, *ending, worth_retrying);
        }
    }

    const View& view() const { return view_; }
    void swap_view(View& other) { std::swap(view_, other); }

    void say(const std::string& text) {
        if (std::string plain = net::plain_text(text, net::max_chat_length); attempt_ && !plain.empty()) {
            attempt_->connection.send(net::Channel::reliable, encode(replica::Say{std::move(plain)}));
        }
    }

    void inspect(ActorId enemy) { inspected_ = enemy; }

    void quit() {
        if (attempt_) {
            attempt_->connection.quit();
            attempt_.reset();
        }
        if (view_.status != Status::ended) {
            end(view_, view_.error, view_.exit_status);
        }
    }

private:
    /// One connection, with all that begins afresh with the next.
    struct Attempt {
        net::Connection connection;
        Session session;
        Meter meter;
    };

    void connect(Time now) {
        attempt_.emplace(Attempt{net::Connection(request_, net_time(now), pin_), {}, Meter(now)});
        pin_ = attempt_->connection.pin();
        if (recording_ != nullptr) {
            recording_->connect(now);
        }
    }

    void play(Time now, const world::Input& controls) {
        auto& [connection, session, meter] = *attempt_;
        std::vector<net::Message> arrived = connection.poll(net_time(now));
        if (recording_ != nullptr) {
            recording_->hear(now, arrived);
        }
        if (connection.joined()) {
            // They are shown as the server's notices are, and are no part of a recording.
            for (const std::string& warning : connection.take_warnings()) {
                const replica::Chat notice{.text = net::plain_text(warning, net::max_chat_length)};
                arrived.push_back({net::Channel::reliable, encode(notice)});
            }
        }
        for (const net::Message& message : session.update(now, controls, arrived, view_)) {
            connection.send(message.channel, message.bytes);
        }
        if (connection.joined()) {
            last_joined_ = now;
            meter.measure(now, connection.statistics(), view_.figures);
            keep_inspecting(now);
        }
    }

    void keep_inspecting(Time now) {
        const bool present = inspected_ != ActorId::none && view_.enemy(inspected_) != nullptr;
        if (view_.inspection && (!present || view_.inspection->enemy != inspected_)) {
            view_.inspection.reset();
        }
        if (present && now >= inspect_at_) {
            attempt_->connection.send(net::Channel::reliable, encode(replica::Inspect{inspected_}));
            inspect_at_ = now + inspect_every;
        }
    }

    void recover(Time now, const net::Ending& ending, bool worth_retrying) {
        end(view_, ending.message(), ending.exit_status());
        if (last_joined_ && worth_retrying && now - *last_joined_ < reconnect_for) {
            view_.status = Status::reconnecting;
            request_.patience = reconnect_patience;
            retry_at_ = now + reconnect_pause;
        }
    }

    net::JoinRequest request_;
    std::shared_ptr<net::Pin> pin_; ///< Handed from each connection to the next.
    Recording* recording_;
    std::optional<Attempt> attempt_;
    View view_;
    std::optional<Time> last_joined_;
    Time retry_at_{};
    ActorId inspected_{};
    Time inspect_at_{};
};

Link::Link(net::JoinRequest request, Time now, Recording* recording)
    : impl_(std::make_unique<Impl>(std::move(request), now, recording)) {}
Link::~Link() = default;
Link::Link(Link&& other) noexcept = default;
Link& Link::operator=(Link&& other) noexcept = default;

void Link::update(Time now, const world::Input& controls) {
    impl_->update(now, controls);
}

const View& Link::view() const {
    return impl_->view();
}

void Link::swap_view(View& other) {
    impl_->swap_view(other);
}

void Link::say(const std::string& text) {
    impl_->say(text);
}

void Link::inspect(ActorId enemy) {
    impl_->inspect(enemy);
}

void Link::quit() {
    impl_->quit();
}

} // namespace skerry::link
