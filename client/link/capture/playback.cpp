#include "client/link/capture/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skerry::link {
namespace {

constexpr double frames_per_tick = 2;
constexpr Time frame_time{1 / (frames_per_tick * core::ticks_per_second)};

/// The view clock picks its delay from the last three seconds, and takes two more to steer to that delay.
constexpr Time clock_settles_in{5.0};
/// A server capture has no network to wait for: its next tick is simply read ahead. With an even number of
/// frames, a tick is decoded on one frame and applied on another, so no frame pays for both.
constexpr Time read_ahead = 4 * frame_time;
/// A step searches this many frames for its tick.
constexpr double longest_step_frames = 6;
/// A seek shows the viewer the ticks from this many frames before its target, so that the viewer has begun an
/// epoch before it reads ahead into the next.
constexpr double lead_in_frames = 2 * (read_ahead / frame_time) + 2;

/// A capture's times are whole microseconds, so a time that is very near a frame is rounded to that frame.
double frames_in(Time time) {
    const double frames = time / frame_time;
    return std::abs(frames - std::round(frames)) < 1e-3 ? std::round(frames) : frames;
}

/// The window takes the player's own dodges and strikes from View::began, which only prediction would fill.
world::Began began_in(const View& view) {
    const auto did = [&, me = view.me()](world::EventType type) {
        return me != nullptr && std::ranges::any_of(view.events, [&](const world::Event& event) {
                   return event.type == type && event.source == me->actor_id;
               });
    };
    return {.dodge = did(world::EventType::dodge), .strike = did(world::EventType::strike)};
}

} // namespace

Playback::Playback(capture::Reader reader)
    : source_(std::move(reader)), end_(frames_in(capture().summary().length)) {}

Result<Playback> Playback::open(const std::filesystem::path& file) {
    Result<capture::Reader> reader = capture::Reader::open(file);
    if (!reader) {
        return reader.error();
    }
    Playback playback(std::move(*reader));
    playback.jump_to(0);
    if (playback.view_.catalogue == nullptr) {
        const bool sound = playback.source_.damage().empty() && playback.view_.error.empty();
        return Error{sound ? file.string() + " has nothing to show: it ends before its first picture"
                           : playback.fault()};
    }
    playback.start_ = playback.position_;
    return playback;
}

std::string Playback::fault() const {
    if (!source_.damage().empty()) {
        return source_.damage();
    }
    if (view_.status == Status::ended) {
        return view_.error;
    }
    return capture().complete() ? ""
                                : "The capture is incomplete: it was cut off, or is still being written.";
}

Time Playback::position() const {
    return position_ * frame_time;
}

Time Playback::length() const {
    return end_ * frame_time;
}

void Playback::advance(Time span) {
    view_.events.clear();
    view_.began = {};
    if (span > Time{} && !at_end()) {
        show_at(std::min(position_ + frames_in(span), end_));
    }
}

void Playback::step_forward() {
    advance({});
    const Frames limit = std::min(position_ + longest_step_frames, end_);
    if (const double tick = std::floor(view_.tick) + 1; run_to_tick(tick, limit)) {
        show(tick);
    } else {
        show_at(limit);
    }
}

void Playback::step_back() {
    const double tick = std::ceil(view_.tick) - 1;
    const Frames limit = position_;
    const Frames earlier = std::max(position_ - longest_step_frames, start_);
    jump_to(earlier);
    if (run_to_tick(tick, limit)) {
        show(tick);
        advance({});
    } else {
        jump_to(earlier);
    }
}

void Playback::seek(Time time) {
    jump_to(std::clamp(frames_in(time), start_, std::max(start_, end_)));
}

void Playback::watch(Seat seat) {
    watched_ = seat;
    view_.seat = seat;
}

void Playback::look_at(const Focus& focus) {
    view_.focus = focus;
    if (to_ && view_.catalogue != nullptr && view_.enemy_count() > most_without_focus) {
        std::vector<world::Event> events = std::move(view_.events);
        viewer_.draw(view_.tick, view_);
        view_.events = std::move(events);
    }
}

/// If there is nothing to show at the target, as at the start or within damage, this goes on until there is.
void Playback::jump_to(Frames target) {
    View before = std::exchange(view_, {});
    view_.focus = before.focus;
    rewind_for(target);
    show_at(target);
    while (view_.catalogue == nullptr && !at_end()) {
        const bool silent = position_ > last_heard_ + longest_step_frames;
        const Frames next = silent ? frames_in(source_.next_time().value_or(length())) : 0;
        show_at(std::min(std::floor(std::max(position_ + 1, next)), end_));
    }
    if (view_.catalogue == nullptr && before.catalogue != nullptr) {
        view_ = std::move(before);
    }
    advance({});
}

void Playback::rewind_for(Frames target) {
    source_.rewind(target * frame_time -
                   (is_server_capture() ? lead_in_frames * frame_time : clock_settles_in));
    viewer_ = {};
    tick_waits_ = false;
    shown_from_ = target - lead_in_frames;
    from_ = to_ = std::nullopt;
    last_heard_ = std::min(frames_in(source_.next_time().value_or(Time{})), target);
    frame_ = std::ceil(last_heard_) - 1;
}

void Playback::run_frame() {
    if (to_) {
        viewer_.pass(*to_, view_);
    }
    const Time now = ++frame_ * frame_time;
    while (const auto record = source_.take(is_server_capture() ? now + read_ahead : now)) {
        take(*record);
    }
    pass_on_tick();
    from_ = to_;
    if (is_server_capture()) {
        const capture::Summary& summary = capture().summary();
        to_ = std::min<double>(summary.first_tick.count + frame_ / frames_per_tick, summary.last_tick.count);
    } else {
        to_ = viewer_.advance_clock(now, view_);
    }
}

void Playback::take(const capture::Record& record) {
    last_heard_ = frame_;
    pass_on_tick();
    if (record.kind == capture::RecordKind::message) {
        viewer_.receive(record.bytes, view_);
    } else if (record.kind == capture::RecordKind::tick) {
        take_tick(record.bytes);
    } else if (record.kind == capture::RecordKind::reconnect) {
        if (to_) {
            viewer_.draw(*to_, view_);
        }
        viewer_ = {};
        tick_waits_ = false;
        to_.reset();
        view_.status = Status::reconnecting;
    }
}

void Playback::take_tick(ByteView bytes) {
    const Result<Done> taken = ticks_.take(bytes);
    tick_waits_ = static_cast<bool>(taken);
    if (!taken) {
        source_.note_damage("The capture holds a " + taken.error().message + ".");
    }
}

/// Each tick is whole, so of those that a seek passes over, the viewer needs only the last.
void Playback::pass_on_tick() {
    if (frame_ < shown_from_ || !std::exchange(tick_waits_, false)) {
        return;
    }
    if (Result<replica::Page> page = ticks_.page()) {
        viewer_.take(std::move(*page), view_);
    } else {
        source_.note_damage("The capture holds a " + page.error().message + ".");
    }
}

/// During a long silence every frame is the same, so most of them are skipped.
void Playback::run_to(Frames target) {
    while (frame_ < target) {
        if (frame_ > last_heard_ + frames_in(clock_settles_in)) {
            const Frames next = source_.next_time() ? frames_in(*source_.next_time() - read_ahead) : target;
            frame_ = std::max(frame_, std::floor(std::min(target, next)) - 2);
        }
        run_frame();
    }
}

bool Playback::run_to_tick(double tick, Frames limit) {
    while (!to_ || *to_ < tick || from_.value_or(*to_) > tick) {
        if (frame_ >= limit) {
            return false;
        }
        run_frame();
    }
    const double segment = *to_ - from_.value_or(*to_);
    position_ = std::min(frame_ - (segment > 0 ? (*to_ - tick) / segment : 0), end_);
    return true;
}

void Playback::show_at(Frames target) {
    run_to(target);
    position_ = target;
    if (to_) {
        show(std::lerp(*to_, from_.value_or(*to_), frame_ - target));
    }
}

void Playback::show(double tick) {
    viewer_.draw(tick, view_);
    view_.seat = watched_ ? watched_ : view_.seat;
    view_.began = began_in(view_);
}

} // namespace skerry::link
