#include "client/view/input/controls.hpp"

namespace skerry::view {

void Controls::change(ButtonChange change) {
    if (const std::optional<Action> action = bindings_->action(change.button)) {
        // A wheel is never released.
        held_[index_of(*action)] = change.down && change.button.device != Device::wheel;
        tapped_[index_of(*action)] = tapped(*action) || change.down;
    }
}

void Controls::release_all() {
    held_.reset();
    tapped_.reset();
}

void Controls::release_all_but_walking() {
    for (std::size_t action = index_of(Action::right) + 1; action < held_.size(); ++action) {
        held_.reset(action);
    }
    tapped_.reset();
}

world::Input Controls::take(const AnalogInput& analog, const Camera& camera, Point place,
                            std::size_t techniques) {
    const Point keys{real(active(Action::right)) - real(active(Action::left)),
                     real(active(Action::down)) - real(active(Action::up))};
    const Point walk = keys != Point{} ? keys : analog.walk;
    const Point pad_aim = analog.aim != Point{} ? analog.aim : walk;
    on_pad_ = analog.on_pad;
    if (const Point aim = on_pad_ ? pad_aim : camera.to_world(analog.pointer) - place; aim != Point{}) {
        aim_ = angle_of(aim);
    }
    select_technique(techniques);

    world::Input input = neutral();
    input.move_x = static_cast<std::int8_t>(std::lround(walk.x * 127));
    input.move_y = static_cast<std::int8_t>(std::lround(walk.y * 127));
    input.strike = active(Action::strike);
    input.dodge = active(Action::dodge);
    input.cast = active(Action::cast);
    input.toggle_ready = tapped(Action::ready);
    tapped_.reset();
    return input;
}

void Controls::select_technique(std::size_t count) {
    if (count == 0) {
        return;
    }
    std::size_t chosen = index_of(technique_) + (tapped(Action::next_technique) ? 1 : 0) +
                         (tapped(Action::previous_technique) ? count - 1 : 0);
    for (std::size_t i = 0; i < std::min(count, world::max_player_techniques); ++i) {
        chosen = tapped(technique_action(i)) ? i : chosen;
    }
    technique_ = static_cast<world::TechniqueId>(chosen % count);
}

} // namespace skerry::view
