#include "client/view/replay/timeline.hpp"

#include "client/view/ui/hud.hpp"

#include <fmt/core.h>

namespace skerry::view {
namespace {

// These are in panel units, from the bar's top left corner.
constexpr float bar_margin = 16;
constexpr float marks_row = 11;
constexpr float track_row = 26;
constexpr float buttons_row = 56;
constexpr float mark_radius = 7;
constexpr float camera_button_width = 220;

/// The buttons from left to right, each with the x of its centre. The camera's button is at the far right.
constexpr std::array<std::pair<ReplayCommand, float>, 7> timeline_buttons{{{ReplayCommand::previous_mark, 33},
                                                                           {ReplayCommand::step_back, 71},
                                                                           {ReplayCommand::pause, 109},
                                                                           {ReplayCommand::step_forward, 147},
                                                                           {ReplayCommand::next_mark, 185},
                                                                           {ReplayCommand::slower, 239},
                                                                           {ReplayCommand::faster, 331}}};
constexpr float speed_column = 285;
constexpr float time_column = 372;

Colour mark_colour(capture::MarkKind kind) {
    switch (kind) {
    case capture::MarkKind::down: return paint::interruptible;
    case capture::MarkKind::wipe: return paint::uninterruptible;
    default: return paint::health;
    }
}

std::string mark_text(const capture::Mark& mark, const capture::Summary& summary) {
    if (mark.kind != capture::MarkKind::down) {
        return mark.kind == capture::MarkKind::wipe ? "Wipe" : mark.boss + " is killed";
    }
    const auto player = std::ranges::find(summary.players, mark.seat, &capture::Participant::seat);
    return (player == summary.players.end() ? "A player" : player->name) + " is down";
}

void draw_icon(const Pen& centred, ReplayCommand button, bool paused) {
    using enum ReplayCommand;
    const float way = button == previous_mark || button == step_back ? -1 : 1;
    const auto arrow = [&](float from, float size) {
        centred.triangle({way * from, -size}, {way * from, size}, {way * (from + 1.5F * size), 0},
                         paint::paper);
    };
    const auto upright = [&](float x) { centred.box(Box::about({way * x, 0}, {1.5F, 6}), paint::paper); };
    if (button == pause && paused) {
        arrow(-4, 7);
    } else if (button == pause) {
        upright(-3.5F);
        upright(3.5F);
    } else if (button == step_back || button == step_forward) {
        upright(-5);
        arrow(-1, 6);
    } else if (button == previous_mark || button == next_mark) {
        arrow(-10, 5);
        centred.diamond({way * 5, 0}, {5, 6}, paint::interruptible);
    } else {
        centred.box(Box::about({}, {6, 1.5F}), paint::paper);
        centred.box(Box::about({}, {1.5F, button == faster ? 6.0F : 1.0F}), paint::paper);
    }
}

} // namespace

std::string time_text(link::Time time) {
    const auto tenths = static_cast<std::int64_t>(std::max(time.count(), 0.0) * 10 + 1e-3);
    const std::int64_t minutes = tenths / 600;
    const std::string start =
        minutes < 60 ? std::to_string(minutes) : fmt::format("{}:{:02}", minutes / 60, minutes % 60);
    return fmt::format("{}:{:02}.{}", start, tenths / 10 % 60, tenths % 10);
}

Timeline::Timeline(Point window_pixels, const PlaybackControls& controls)
    : controls_(&controls), scale_(panel_scale(window_pixels)), width_(window_pixels.x / scale_),
      corner_{0, window_pixels.y - height * scale_} {}

bool Timeline::covers(Point pointer) const {
    return pointer.y >= corner_.y;
}

std::optional<ReplayCommand> Timeline::button_at(Point pointer) const {
    for (const auto& [button, middle] : timeline_buttons) {
        if (box_of(button).holds(local(pointer))) {
            return button;
        }
    }
    return box_of(ReplayCommand::follow).holds(local(pointer)) ? std::optional(ReplayCommand::follow)
                                                               : std::nullopt;
}

bool Timeline::on_track(Point pointer) const {
    return covers(pointer) && local(pointer).y <= track_row + 12;
}

link::Time Timeline::time_at(Point pointer) const {
    if (const capture::Mark* mark = mark_at(pointer)) {
        return lead_up_to(*mark);
    }
    return controls_->playback().length() * fraction(local(pointer).x - track().min.x, track().size().x);
}

Point Timeline::place_of(link::Time time) const {
    return corner_ + Point{along(time), track_row} * scale_;
}

Point Timeline::place_of(const capture::Mark& mark) const {
    return corner_ + Point{along(mark.time), marks_row} * scale_;
}

void Timeline::draw(Canvas& canvas, Point pointer, const std::string& camera_label) const {
    const Pen pen = Pen(canvas).moved(corner_).scaled(scale_);
    const link::Playback& playback = controls_->playback();
    const Box camera = box_of(ReplayCommand::follow);
    pen.box({{}, {width_, height}}, paint::ink);
    draw_track(pen);
    draw_buttons(pen, pointer);
    pen.text({speed_column, buttons_row}, fmt::format("{:g}x", controls_->speed()), {Font::strong});
    pen.text({time_column, buttons_row},
             time_text(playback.position()) + " / " + time_text(playback.length()),
             {Font::body, paint::paper, Align::left});
    pen.text({camera.min.x - bar_margin, buttons_row},
             fmt::format("tick {}", playback.view().whole_tick().count),
             {Font::strong, paint::gold, Align::right});
    pen.text(camera.centre(), camera_label, {.max_width = camera_button_width - 12});
    if (on_track(pointer)) {
        draw_tip(pen, pointer);
    }
}

Point Timeline::local(Point pointer) const {
    return (pointer - corner_) * (1 / scale_);
}

Box Timeline::track() const {
    return {{bar_margin, track_row - 3}, {width_ - bar_margin, track_row + 3}};
}

float Timeline::along(link::Time time) const {
    return track().min.x +
           track().size().x * fraction(real(time.count()), real(controls_->playback().length().count()));
}

Box Timeline::box_of(ReplayCommand button) const {
    const auto* found = std::ranges::find(timeline_buttons, button, &std::pair<ReplayCommand, float>::first);
    if (found == timeline_buttons.end()) {
        return Box::about({width_ - bar_margin - camera_button_width / 2, buttons_row},
                          {camera_button_width / 2, 14});
    }
    return Box::about({found->second, buttons_row}, {17, 14});
}

/// Among marks in one place this picks the last, which is drawn on top: a wipe rather than its last down.
const capture::Mark* Timeline::mark_at(Point pointer) const {
    const capture::Mark* nearest = nullptr;
    float gap = (mark_radius + 1) * scale_;
    for (const capture::Mark& mark : controls_->playback().capture().summary().marks) {
        if (const float apart = length(place_of(mark) - pointer); apart <= gap) {
            nearest = &mark;
            gap = apart;
        }
    }
    return nearest;
}

void Timeline::draw_track(const Pen& pen) const {
    const float now = along(controls_->playback().position());
    pen.box(track(), darker(paint::dim, 0.6F));
    pen.box({track().min, {now, track().max.y}}, paint::sea_glass);
    for (const capture::Mark& mark : controls_->playback().capture().summary().marks) {
        const float x = along(mark.time);
        pen.box({{x - 1, marks_row}, {x + 1, track().max.y}}, mark_colour(mark.kind));
        pen.diamond({x, marks_row}, {mark_radius - 1, mark_radius}, mark_colour(mark.kind));
    }
    pen.disc({now, track_row}, 7, paint::paper);
}

void Timeline::draw_buttons(const Pen& pen, Point pointer) const {
    const auto draw_face = [&](ReplayCommand button) {
        pen.rounded_box(box_of(button), 5,
                        darker(paint::sea_glass, button_at(pointer) == button ? 0.4F : 0.66F));
    };
    for (const auto& [button, middle] : timeline_buttons) {
        draw_face(button);
        draw_icon(pen.moved({middle, buttons_row}), button, controls_->paused());
    }
    draw_face(ReplayCommand::follow);
}

void Timeline::draw_tip(const Pen& pen, Point pointer) const {
    const capture::Mark* mark = mark_at(pointer);
    std::string text = mark == nullptr ? time_text(time_at(pointer))
                                       : time_text(mark->time) + "  " +
                                             mark_text(*mark, controls_->playback().capture().summary());
    const float half = std::min(10 + 3.8F * real(text.size()), width_ / 2);
    const Point at{std::clamp(local(pointer).x, half, width_ - half), -16};
    pen.rounded_box(Box::about(at, {half, 12}), 6, paint::ink);
    pen.text(at, std::move(text));
}

} // namespace skerry::view
