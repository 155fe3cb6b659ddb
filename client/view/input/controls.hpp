#pragma once

#include "client/view/draw/camera.hpp"
#include "client/view/input/devices.hpp"
#include "shared/world/catalogue.hpp"

#include <bitset>

namespace skerry::view {

/// What the player is asking of their character.
class Controls {
public:
    explicit Controls(const Bindings& bindings) : bindings_(&bindings) {}

    void change(ButtonChange change);
    /// For when the window cannot be sure of hearing the releases.
    void release_all();
    /// For while a panel has the keys. A walking key that is still held when it closes then counts.
    void release_all_but_walking();

    /// This frame's input, for a character at `place`. A press that was over within the frame is still in it.
    world::Input take(const Pointing& pointing, const Camera& camera, Point place, std::size_t techniques);
    /// Doing nothing, and still facing the same way.
    world::Input neutral() const { return {.aim = aim_, .technique = technique_}; }

    world::TechniqueId technique() const { return technique_; }
    /// The action's button on whichever device is in use.
    std::string label(Action action) const { return bindings_->button(action, on_pad_).label(); }
    bool on_pad() const { return on_pad_; }

private:
    bool tapped(Action action) const { return tapped_[index_of(action)]; }
    bool active(Action action) const { return held_[index_of(action)] || tapped(action); }
    void select_technique(std::size_t count);

    const Bindings* bindings_;
    std::bitset<count_of<Action>> held_;
    std::bitset<count_of<Action>> tapped_;
    world::TechniqueId technique_{};
    Angle aim_;
    bool on_pad_ = false;
};

} // namespace skerry::view
