#include "client/view/game.hpp"

#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

constexpr float warning_seconds = 12;
/// In a window of fewer panel units than this, the chat would lie on the abilities, so it goes above them.
constexpr float width_for_chat = 1120;

} // namespace

Game::Game(net::JoinRequest request, Settings& settings, link::Recording* recording)
    : settings_(&settings), link_(std::move(request), recording), controls_(settings.bindings),
      panels_(settings) {}

Game::~Game() {
    link_.quit();
}

void Game::press(ButtonChange change, const AnalogInput& analog, bool has_focus) {
    if (!change.down) {
        panels_.release(change.button);
    }
    const bool taken = change.down && has_focus && !typing() &&
                       (toggle_panel(change.button, analog.pointer) ||
                        panels_.press(change.button, analog, view(), camera()));
    if (!taken) {
        controls_.change(change);
    }
}

void Game::release_all() {
    controls_.release_all();
    panels_.release_all();
}

std::vector<Note> Game::update(const AnalogInput& analog, bool has_focus, Point window_pixels,
                               float seconds) {
    world::Input input = controls_.neutral();
    has_focus = has_focus && !typing();
    if (const link::Player* me = view().me(); me != nullptr && has_focus && !panels_.holds_controls()) {
        input = controls_.take(analog, camera(), in_u(me->motion.at), view().catalogue->player_techniques);
    } else {
        controls_.release_all_but_walking();
    }
    // These go before the view moves on, because their indexes are of its epoch.
    for (const world::Request& request : panels_.take_requests()) {
        link_.request(request);
    }
    input.toggle_ready = panels_.take_ready() || input.toggle_ready;
    link::Focus focus = focus_for(window_pixels, real(settings_->zoom) / 100);
    if (const std::optional<replica::Inspection>& inspection = view().inspection) {
        focus.followed = {inspection->enemy, inspection->target};
    }
    link_.frame(controls_.buffer(input, view(), seconds), focus);
    if (!has_world()) {
        return {};
    }
    panels_.update(view(), analog, has_focus, seconds);
    hud_.update(view(), seconds);
    scene_.set_feel(feel_of(*settings_));
    scene_.update(view(), window_pixels, real(settings_->zoom) / 100, seconds);
    return sounds_.hear(view());
}

void Game::draw(Canvas& canvas) {
    scene_.draw(canvas, view());
    if (inspector_open_) {
        draw_inspected_ranges(camera().pen(canvas), view());
    }
    hud_.draw(canvas, view(), camera(), {&controls_, &panels_});
    panels_.lay_out(hud_.hotspots());
    const bool narrow = canvas.size().x < width_for_chat * panel_scale(canvas.size());
    chat_raised_ = narrow && !panel_open() ? hud::AbilityBar::height + 56 : 0;
}

void Game::show_panels(float seconds) {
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
    if (const std::optional<std::string> line = chat_.draw(view(), seconds, chat_raised_)) {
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
    if (action == Action::chat && !panels_.holds_controls()) {
        chat_.open();
    } else if (action == Action::network) {
        network_open_ = !network_open_;
    } else if (action == Action::inspector) {
        inspector_open_ = !inspector_open_;
        link_.inspect(ActorId::none);
    } else {
        return false;
    }
    return true;
}

} // namespace skerry::view
