#include "client/view/replay/replay.hpp"

#include "client/view/replay/timeline.hpp"
#include "client/view/scene/draw_context.hpp"
#include "client/view/ui/widgets.hpp"
#include "shared/platform/process.hpp"

#include <fmt/core.h>

#include <iostream>
#include <utility>

namespace skerry::view {
namespace {

constexpr Point above_timeline{-12, -10 - Timeline::height};

void describe_picked(const link::View& view, ActorId id) {
    const link::Enemy* enemy = view.enemy(id);
    if (enemy == nullptr) {
        write_wrapped(fmt::format("Actor {} is not in the world on this tick.", index_of(id)), paint::gold);
        return;
    }
    const world::ArchetypeEntry& archetype = view.archetype(*enemy);
    write_wrapped(fmt::format("{} ({}, actor {})", archetype.name, archetype.id, index_of(id)), paint::gold);
    write_pair("State", fmt::format("{}: {}", name_of(state_of(enemy->net.phase)), name_of(enemy->net.phase)),
               90);
    write_pair("Health", fmt::format("{:.0f}%", std::ceil(enemy->net.health * 100.0 / 255)), 90);
}

void show_replay_keys(const Controls& controls) {
    using enum Action;
    const auto key = [&](Action action) { return controls.label(action); };
    const Panel panel("replay keys", PanelKind::notice, {{1, 1}, above_timeline, 310});
    write_text("Replay", paint::gold, Font::strong);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, panel_units(3)));
    write_pair("Pause", "Space");
    write_pair("Step", "Left, Right");
    write_pair("Speed", "Down, Up");
    write_pair("Skip 10 s", "Page Up, Page Down");
    write_pair("Marks", "P, N");
    write_pair("Camera", fmt::format("{} {} {} {}, drag, wheel", key(up), key(left), key(down), key(right)));
    write_pair("Follow", "F, or click a player");
    write_pair("Ask why", "click an enemy");
    write_pair("Close", key(menu));
    write_pair("Hide this", key(help));
    ImGui::PopStyleVar();
}

void show_fault(const std::string& fault) {
    const Panel panel("fault", PanelKind::notice, {{0.5F, 0}, {0, 74}, 620});
    write_wrapped(fault, paint::interruptible, Font::strong);
}

/// Returns the shell command that explains what the enemy did on that tick.
std::string explain_command(const std::filesystem::path& file, Ticks tick, ActorId enemy) {
    return fmt::format("skerry-lab explain {} --tick {} --enemy {}", platform::shell_word(file.string()),
                       tick.count, index_of(enemy));
}

/// Shows the panel for an enemy that was clicked. Returns true if the camera should follow that enemy.
bool show_picked(const link::Playback& playback, const std::filesystem::path& file, ActorId enemy) {
    const Panel panel("picked", PanelKind::tool, {{1, 1}, above_timeline, 360});
    describe_picked(playback.view(), enemy);
    ImGui::Separator();
    const bool explicable = playback.capture().header().revision != 0;
    const std::string command =
        explain_command(explicable ? file : "CAPTURE", playback.view().whole_tick(), enemy);
    write_wrapped(explicable ? "To ask why it does that:"
                             : "To ask why, use the server's own capture of this docking:",
                  paint::dim);
    write_wrapped(command);
    if (wide_button("Copy", 2)) {
        ImGui::SetClipboardText(command.c_str());
    }
    ImGui::SameLine();
    return wide_button("Follow", 2);
}

constexpr Button left_mouse_button{Device::mouse, 1};
/// A click that slips by fewer pixels than this is still a click.
constexpr float least_drag = 5;
constexpr float screens_panned_per_second = 0.8F;
constexpr float zoom_step = 1.15F;
constexpr float first_repeat_seconds = 0.4F;
constexpr float repeat_seconds = 0.07F;
/// Above this playback speed the sounds are only noise, so they are muted.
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
    : controls_(std::move(playback)), file_(std::filesystem::absolute(file)), settings_(&settings),
      camera_keys_(settings.bindings) {}

void Replay::begin_at(link::Time time, bool still) {
    if (const link::Time end = controls_.playback().length(); time > end + link::Time{0.1}) {
        std::cerr << "--at is past the end: the capture lasts " << time_text(end) << ".\n";
    }
    if (still) {
        controls_.apply(ReplayCommand::pause);
        keys_open_ = false;
    }
    controls_.seek(time);
}

void Replay::press(ButtonChange change, Point pointer) {
    if (change.button == left_mouse_button && change.down) {
        click(pointer);
    } else if (change.button == left_mouse_button) {
        drag_to(pointer);
        if (std::exchange(drag_target_, DragTarget::none) == DragTarget::ground && !dragging_) {
            pick(camera().to_world(pointer));
        }
    } else if (const std::optional<ReplayCommand> command = replay_command(change.button)) {
        held_step_ = change.down && is_step(*command) ? command : std::nullopt;
        until_repeat_ = first_repeat_seconds;
        if (change.down) {
            apply(*command);
        }
    } else if (settings_->bindings.action(change.button) == Action::help) {
        keys_open_ = keys_open_ != change.down;
    } else {
        camera_keys_.change(change);
    }
}

void Replay::release_all() {
    camera_keys_.release_all();
    held_step_.reset();
    drag_target_ = DragTarget::none;
}

std::vector<Note> Replay::update(const AnalogInput& analog, Point window_pixels, float seconds) {
    window_pixels_ = window_pixels;
    pointer_ = analog.pointer;
    drag_to(pointer_);
    repeat_step(seconds);
    pan(analog, seconds);

    const PlaybackControls::Movement moved = controls_.run(drag_target_ == DragTarget::track ? 0 : seconds);
    seconds_played_ = moved.seconds;
    if (moved.jumped) {
        scene_ = {};
        hud_ = {};
        chat_ = {};
    }
    if (!view().seat && !view().players.empty()) {
        controls_.watch(view().players.front().seat);
    }
    spectator_.update(view());
    keep_in_focus();
    hud_.update(view(), moved.seconds);
    scene_.set_feel(feel_of(*settings_));
    scene_.update(view(), window_pixels, real(settings_->zoom) / 100 * spectator_.zoom(), moved.seconds,
                  spectator_.focus());
    const Point ear = spectator_.focus();
    const std::vector<Note> notes = sounds_.hear(view(), Vec2{core::from_u(ear.x), core::from_u(ear.y)});
    return moved.jumped || controls_.speed() > fastest_heard ? std::vector<Note>{} : notes;
}

void Replay::draw(Canvas& canvas) {
    scene_.draw(canvas, view());
    if (const link::Enemy* enemy = view().enemy(picked_)) {
        camera().pen(canvas).ring(drawn_at(*enemy), in_u(view().archetype(*enemy).half_size) * 1.5F + 0.3F,
                                  0.08F, paint::paper);
    }
    hud_.draw(canvas, view(), camera(), {}, Timeline::height);
    const Timeline timeline(window_pixels_, controls_);
    canvas.drop_labels_below(window_pixels_.y - Timeline::height * panel_scale(window_pixels_));
    timeline.draw(canvas, pointer_, spectator_.label(view()));
}

void Replay::show_panels() {
    if (picked_ == ActorId::none && keys_open_) {
        show_replay_keys(camera_keys_);
    }
    if (picked_ != ActorId::none && show_picked(controls_.playback(), file_, picked_)) {
        spectator_.follow(picked_);
    }
    if (const std::string fault = controls_.playback().fault(); !fault.empty()) {
        show_fault(fault);
    }
    if (view().status == link::Status::reconnecting) {
        show_reconnecting(view());
    }
    chat_.draw(view(), seconds_played_, Timeline::height);
}

void Replay::apply(ReplayCommand command) {
    if (command == ReplayCommand::zoom_in || command == ReplayCommand::zoom_out) {
        spectator_.zoom_by(command == ReplayCommand::zoom_in ? zoom_step : 1 / zoom_step);
    } else if (command != ReplayCommand::follow) {
        controls_.apply(command);
    } else if (const std::optional<Seat> seat = spectator_.next_seat(view())) {
        follow(*seat);
    }
}

// A new focus costs as much as a frame's view does, so it is set only when the camera has gone some way.
void Replay::keep_in_focus() {
    link::Focus focus = focus_for(window_pixels_, real(settings_->zoom) / 100 * spectator_.zoom());
    focus.followed = {picked_, spectator_.enemy()};
    const Vec2 centre{core::from_u(spectator_.focus().x), core::from_u(spectator_.focus().y)};
    const std::optional<Vec2> before = view().focus ? view().focus->centre : std::nullopt;
    focus.centre = before && within(*before, centre, 2 * one_u) ? *before : centre;
    if (view().focus != focus) {
        controls_.look_at(focus);
    }
}

void Replay::click(Point pointer) {
    const Timeline timeline(window_pixels_, controls_);
    drag_from_ = pointer;
    dragging_ = false;
    if (const std::optional<ReplayCommand> button = timeline.button_at(pointer)) {
        apply(*button);
    } else if (timeline.on_track(pointer)) {
        drag_target_ = DragTarget::track;
        controls_.seek(timeline.time_at(pointer));
    } else if (!timeline.covers(pointer)) {
        drag_target_ = DragTarget::ground;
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
    controls_.watch(seat);
    spectator_.follow();
}

void Replay::drag_to(Point pointer) {
    if (drag_target_ == DragTarget::none || length(pointer - drag_from_) < (dragging_ ? 1 : least_drag)) {
        return;
    }
    if (drag_target_ == DragTarget::track) {
        // The point is taken below the marks, so that a drag does not snap to each mark that it passes.
        controls_.seek(Timeline(window_pixels_, controls_).time_at({pointer.x, window_pixels_.y}));
    } else {
        spectator_.pan(camera().to_world(drag_from_) - camera().to_world(pointer), *view().map);
    }
    dragging_ = true;
    drag_from_ = pointer;
}

void Replay::repeat_step(float seconds) {
    until_repeat_ -= std::min(seconds, repeat_seconds);
    if (held_step_ && until_repeat_ <= 0) {
        controls_.apply(*held_step_);
        until_repeat_ = repeat_seconds;
    }
}

/// The camera is moved by the same controls that walk a character.
void Replay::pan(const AnalogInput& analog, float seconds) {
    const world::Input input = camera_keys_.take(analog, camera(), {}, 0);
    if (const Point way = Point{real(input.move_x), real(input.move_y)} * (1.0F / 127); way != Point{}) {
        spectator_.pan(way * (camera().visible().size().x * screens_panned_per_second * seconds),
                       *view().map);
    }
}

} // namespace skerry::view
