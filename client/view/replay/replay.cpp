#include "client/view/replay/replay.hpp"

#include "client/view/replay/panels.hpp"
#include "client/view/replay/timeline.hpp"
#include "client/view/scene/enemies.hpp"
#include "client/view/ui/notices.hpp"

#include <iostream>
#include <utility>

namespace skerry::view {
namespace {

constexpr Button left_mouse_button{Device::mouse, 1};
/// A click that slips by fewer pixels than this is still a click.
constexpr float least_drag = 5;
constexpr float screens_panned_per_second = 0.8F;
constexpr float zoom_step = 1.15F;
constexpr float first_repeat_seconds = 0.4F;
constexpr float repeat_seconds = 0.07F;
/// Any faster, and the sounds are only noise.
constexpr double fastest_heard = 2;

bool is_step(ReplayCommand command) {
    return command == ReplayCommand::step_back || command == ReplayCommand::step_forward;
}

} // namespace

Result<std::unique_ptr<Replay>> Replay::open(const std::filesystem::path& file, const Settings& settings) {
    Result<link::Playback> playback = link::Playback::open(file);
    if (!playback) {
        return playback.error();
    }
    if (const std::string fault = playback->fault(); !fault.empty()) {
        std::cerr << fault << '\n';
    }
    return std::make_unique<Replay>(std::move(*playback), file, settings);
}

Replay::Replay(link::Playback playback, const std::filesystem::path& file, const Settings& settings)
    : deck_(std::move(playback)), file_(std::filesystem::absolute(file)), settings_(&settings),
      controls_(settings.bindings) {}

void Replay::begin_at(link::Time time, bool still) {
    if (const link::Time end = deck_.playback().length(); time > end + link::Time{0.1}) {
        std::cerr << "--at is past the end: the capture lasts " << time_text(end) << ".\n";
    }
    if (still) {
        deck_.obey(ReplayCommand::pause);
        keys_open_ = false;
    }
    deck_.seek(time);
}

void Replay::press(ButtonChange change, Point pointer) {
    if (change.button == left_mouse_button && change.down) {
        click(pointer);
    } else if (change.button == left_mouse_button) {
        drag_to(pointer);
        if (std::exchange(grip_, Grip::none) == Grip::ground && !dragging_) {
            pick(camera().to_world(pointer));
        }
    } else if (const std::optional<ReplayCommand> command = replay_command(change.button)) {
        held_step_ = change.down && is_step(*command) ? command : std::nullopt;
        until_repeat_ = first_repeat_seconds;
        if (change.down) {
            obey(*command);
        }
    } else if (settings_->bindings.action(change.button) == Action::help) {
        keys_open_ = keys_open_ != change.down;
    } else {
        controls_.change(change);
    }
}

void Replay::release_all() {
    controls_.release_all();
    held_step_.reset();
    grip_ = Grip::none;
}

std::vector<Note> Replay::update(const Pointing& pointing, Point window_pixels, float seconds) {
    window_pixels_ = window_pixels;
    pointer_ = pointing.pointer;
    drag_to(pointer_);
    repeat_step(seconds);
    pan(pointing, seconds);

    const Deck::Movement moved = deck_.run(grip_ == Grip::track ? 0 : seconds);
    seconds_played_ = moved.seconds;
    if (moved.jumped) {
        scene_ = {};
        chat_ = {};
    }
    if (!view().seat && !view().players.empty()) {
        deck_.watch(view().players.front().seat);
    }
    spectator_.update(view());
    scene_.update(view(), window_pixels, real(settings_->zoom) / 100 * spectator_.zoom(), moved.seconds,
                  spectator_.focus());
    const Point ear = spectator_.focus();
    const std::vector<Note> notes = cues_.hear(view(), Vec2{core::from_u(ear.x), core::from_u(ear.y)});
    return moved.jumped || deck_.speed() > fastest_heard ? std::vector<Note>{} : notes;
}

void Replay::draw(Canvas& canvas) {
    scene_.draw(canvas, view());
    if (const link::Enemy* enemy = view().enemy(picked_)) {
        camera().pen(canvas).ring(drawn_at(*enemy), in_u(view().archetype(*enemy).half_size) * 1.5F + 0.3F,
                                  0.08F, paint::paper);
    }
    hud_.draw_for_onlooker(canvas, view(), scene_.effects(), Timeline::height);
    const Timeline timeline(window_pixels_, deck_);
    canvas.drop_labels_below(window_pixels_.y - Timeline::height * panel_scale(window_pixels_));
    timeline.draw(canvas, pointer_, spectator_.label(view()));
}

void Replay::show_panels() {
    if (picked_ == ActorId::none && keys_open_) {
        show_replay_keys(controls_);
    }
    if (picked_ != ActorId::none && show_picked(deck_.playback(), file_, picked_)) {
        spectator_.follow(picked_);
    }
    if (const std::string fault = deck_.playback().fault(); !fault.empty()) {
        show_fault(fault);
    }
    if (view().status == link::Status::reconnecting) {
        show_reconnecting(view());
    }
    chat_.draw(view(), seconds_played_, Timeline::height);
}

void Replay::obey(ReplayCommand command) {
    if (command == ReplayCommand::zoom_in || command == ReplayCommand::zoom_out) {
        spectator_.zoom_by(command == ReplayCommand::zoom_in ? zoom_step : 1 / zoom_step);
    } else if (command != ReplayCommand::follow) {
        deck_.obey(command);
    } else if (const std::optional<Seat> seat = spectator_.next_seat(view())) {
        follow(*seat);
    }
}

void Replay::click(Point pointer) {
    const Timeline timeline(window_pixels_, deck_);
    gripped_at_ = pointer;
    dragging_ = false;
    if (const std::optional<ReplayCommand> button = timeline.button_at(pointer)) {
        obey(*button);
    } else if (timeline.on_track(pointer)) {
        grip_ = Grip::track;
        deck_.seek(timeline.time_at(pointer));
    } else if (!timeline.covers(pointer)) {
        grip_ = Grip::ground;
    }
}

void Replay::pick(Point place) {
    picked_ = enemy_near(view(), place);
    const auto player = std::ranges::find_if(view().players, [&](const link::Player& each) {
        return length(in_u(each.motion.at) - place) < 0.6F;
    });
    if (player != view().players.end()) {
        picked_ = ActorId::none;
        follow(player->seat);
    }
}

void Replay::follow(Seat seat) {
    deck_.watch(seat);
    spectator_.follow();
}

void Replay::drag_to(Point pointer) {
    if (grip_ == Grip::none || length(pointer - gripped_at_) < (dragging_ ? 1 : least_drag)) {
        return;
    }
    if (grip_ == Grip::track) {
        // Below the marks, so that none catches the pointer in passing.
        deck_.seek(Timeline(window_pixels_, deck_).time_at({pointer.x, window_pixels_.y}));
    } else {
        spectator_.pan(camera().to_world(gripped_at_) - camera().to_world(pointer), *view().map);
    }
    dragging_ = true;
    gripped_at_ = pointer;
}

void Replay::repeat_step(float seconds) {
    until_repeat_ -= std::min(seconds, repeat_seconds);
    if (held_step_ && until_repeat_ <= 0) {
        deck_.obey(*held_step_);
        until_repeat_ = repeat_seconds;
    }
}

/// The camera walks as a character would.
void Replay::pan(const Pointing& pointing, float seconds) {
    const world::Input input = controls_.take(pointing, camera(), {}, 0);
    if (const Point way = Point{real(input.move_x), real(input.move_y)} * (1.0F / 127); way != Point{}) {
        spectator_.pan(way * (camera().visible().size().x * screens_panned_per_second * seconds),
                       *view().map);
    }
}

} // namespace skerry::view
