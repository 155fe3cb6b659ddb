#include "client/link/link.hpp"

#include "client/link/capture/recording.hpp"
#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::link {
namespace {

constexpr Time measure_every{1.0};
/// One second has too few pages to measure loss by, so older counts decay by this factor each second.
constexpr double loss_memory = 0.8;

/// This is twice as long as a seat is held, because even a new seat at the same server is worth having.
constexpr Time reconnect_for{120.0};
/// ENet waits ever longer between its resends, so short attempts notice sooner that the network is back.
constexpr Milliseconds reconnect_patience{4000};
constexpr Time reconnect_pause{0.25};
constexpr Time inspect_every{0.2};

core::Time net_time(Time time) {
    return core::Time{std::chrono::duration_cast<Clock::duration>(time)};
}

} // namespace

void RateMeter::measure(Time now, const net::Statistics& totals, NetStats& net_stats) {
    net_stats.round_trip = totals.round_trip;
    if (now - since_ < measure_every) {
        return;
    }
    const auto growth = [&](std::uint64_t net::Statistics::* total) {
        return static_cast<double>(totals.*total - before_.*total);
    };
    const double seconds = (now - since_).count();
    net_stats.bytes_in_per_second = growth(&net::Statistics::bytes_received) / seconds;
    net_stats.bytes_out_per_second = growth(&net::Statistics::bytes_sent) / seconds;
    received_ = received_ * loss_memory + growth(&net::Statistics::unsequenced_received);
    expected_ = expected_ * loss_memory + growth(&net::Statistics::unsequenced_expected);
    net_stats.loss = expected_ > 0 ? std::max(1 - received_ / expected_, 0.0) : 0;
    since_ = now;
    before_ = totals;
}

Link::Link(net::JoinRequest request, Time now, Recording* recording)
    : request_(std::move(request)), recording_(recording) {
    connect(now);
}

void Link::update(Time now, const world::Input& controls) {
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
    } else if (const std::optional<net::ConnectionEnd> ending = attempt_->connection.ending()) {
        const bool worth_retrying = attempt_->connection.worth_retrying();
        attempt_.reset();
        recover(now, *ending, worth_retrying);
    }
}

void Link::say(const std::string& text) {
    if (std::string plain = text::plain_text(text, text::max_chat_length); attempt_ && !plain.empty()) {
        attempt_->connection.send(net::Channel::reliable, encode(replica::Say{std::move(plain)}));
    }
}

void Link::request(world::Request request) {
    if (attempt_ && view_.status == Status::playing) {
        request.epoch = view_.catalogue->epoch;
        attempt_->connection.send(net::Channel::reliable, replica::encode(request));
    }
}

void Link::begin_quitting() {
    if (attempt_) {
        attempt_->connection.begin_quitting();
    }
}

void Link::quit() {
    if (attempt_) {
        attempt_->connection.quit();
        attempt_.reset();
    }
    if (view_.status != Status::ended) {
        end(view_, view_.error, view_.exit_status);
    }
}

void Link::connect(Time now) {
    attempt_.emplace(Attempt{net::Connection(request_, net_time(now), pin_), {}, RateMeter(now)});
    pin_ = attempt_->connection.pin();
    if (recording_ != nullptr) {
        recording_->connect(now);
    }
}

void Link::play(Time now, const world::Input& controls) {
    auto& [connection, session, meter] = *attempt_;
    std::vector<net::Message> arrived = connection.poll(net_time(now));
    if (recording_ != nullptr) {
        recording_->hear(now, arrived);
    }
    if (connection.joined()) {
        // Local warnings are shown like the server's notices, but are not recorded.
        for (const std::string& warning : connection.take_warnings()) {
            const replica::Chat notice{.text = text::plain_text(warning, text::max_chat_length)};
            arrived.push_back({net::Channel::reliable, encode(notice)});
        }
    }
    for (const net::Message& message : session.update(now, controls, arrived, view_)) {
        connection.send(message.channel, message.bytes);
    }
    if (connection.joined()) {
        last_joined_ = now;
        meter.measure(now, connection.statistics(), view_.net_stats);
        keep_inspecting(now);
    }
}

void Link::keep_inspecting(Time now) {
    const bool present = inspected_ != ActorId::none && view_.enemy(inspected_) != nullptr;
    if (view_.inspection && (!present || view_.inspection->enemy != inspected_)) {
        view_.inspection.reset();
    }
    if (present && now >= inspect_at_) {
        attempt_->connection.send(net::Channel::reliable, encode(replica::Inspect{inspected_}));
        inspect_at_ = now + inspect_every;
    }
}

void Link::recover(Time now, const net::ConnectionEnd& ending, bool worth_retrying) {
    end(view_, ending.message(), ending.exit_status());
    view_.server_stopped = ending.reason == net::EndReason::stopping;
    if (last_joined_ && worth_retrying && now - *last_joined_ < reconnect_for) {
        view_.status = Status::reconnecting;
        request_.patience = reconnect_patience;
        retry_at_ = now + reconnect_pause;
    }
}

} // namespace skerry::link
