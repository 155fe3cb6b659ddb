#include "client/view/game.hpp"

#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

/// The hint closes by itself once a new player has been on the land for this long.
constexpr float hint_seconds_on_land = 20;
constexpr float warning_seconds = 12;

} // namespace

Game::Game(net::JoinRequest request, Settings& settings, link::Recording* recording)
    : settings_(&settings), link_(std::move(request), recording), controls_(settings.bindings),
      hint_open_(!settings.seen_hint) {}

Game::~Game() {
    link_.quit();
}

void Game::press(ButtonChange change, const AnalogInput& analog, bool has_focus) {
    if (!change.down || !has_focus || typing() || !toggle_panel(change.button, analog.pointer)) {
        controls_.change(change);
    }
}

std::vector<Note> Game::update(const AnalogInput& analog, bool has_focus, Point window_pixels,
                               float seconds) {
    world::Input input = controls_.neutral();
    if (const link::Player* me = view().me(); me != nullptr && has_focus && !typing()) {
        input = controls_.take(analog, camera(), in_u(me->motion.at), view().catalogue->player_techniques);
        seconds_on_land_ += view().map->under(me->motion.at) == world::Tile::home ? 0 : seconds;
    } else {
        controls_.release_all_but_walking();
    }
    link_.frame(controls_.buffer(input, view(), seconds));
    if (!has_world()) {
        return {};
    }
    if (!settings_->seen_hint && seconds_on_land_ > hint_seconds_on_land) {
        hide_hint();
    }
    scene_.set_feel(feel_of(*settings_));
    scene_.update(view(), window_pixels, real(settings_->zoom) / 100, seconds);
    return sounds_.hear(view());
}

void Game::draw(Canvas& canvas) {
    scene_.draw(canvas, view());
    if (inspector_open_) {
        draw_inspected_ranges(camera().pen(canvas), view());
    }
    hud_.draw(canvas, view(), scene_.effects(), &controls_);
}

void Game::show_panels(float seconds) {
    if (hint_open_ && !inspector_open_) {
        show_hint(controls_);
    }
    if (network_open_) {
        show_network(view());
    }
    if (inspector_open_) {
        show_inspector(view());
    }
    if (view().status == link::Status::reconnecting) {
        show_reconnecting(view());
    }
    if (warning_left_ > 0) {
        show_recording_stopped(warning_);
        warning_left_ -= seconds;
    }
    if (const std::optional<std::string> line = chat_.draw(view(), seconds)) {
        link_.say(*line);
    }
}

void Game::warn(std::string warning) {
    warning_ = std::move(warning);
    warning_left_ = warning_seconds;
}

bool Game::toggle_panel(Button button, Point pointer) {
    if (inspector_open_ && button == Button{Device::mouse, 1}) {
        if (const ActorId clicked = enemy_near(view(), camera().to_world(pointer));
            clicked != ActorId::none) {
            link_.inspect(clicked);
            return true;
        }
    }
    const std::optional<Action> action = settings_->bindings.action(button);
    if (action == Action::chat) {
        chat_.open();
    } else if (action == Action::network) {
        network_open_ = !network_open_;
    } else if (action == Action::inspector) {
        inspector_open_ = !inspector_open_;
        link_.inspect(ActorId::none);
    } else if (action == Action::help && hint_open_) {
        hide_hint();
    } else if (action == Action::help) {
        hint_open_ = true;
    } else {
        return false;
    }
    return true;
}

void Game::hide_hint() {
    hint_open_ = false;
    settings_->seen_hint = true;
}

} // namespace skerry::view
