#pragma once

#include "shared/world/event.hpp"
#include "shared/world/sound.hpp"

#include <span>

// The sounds that are the same in every world, and so are not in the catalogue.

namespace skerry::view::audio {

using Layers = std::span<const world::Sound>;

/// Who hears an event.
enum class Reach : std::uint8_t {
    near,     ///< Those within earshot.
    own,      ///< Only the player to whom it happens.
    everyone, ///< From its side, however far away it is.
    warning,  ///< Everyone too, and as a cue.
};

struct EventSound {
    world::EventType event{};
    Reach reach{};
    std::array<world::Sound, world::max_sound_layers> sounds;
    std::size_t count = 0;

    Layers layers() const { return std::span(sounds).first(count); }
};

/// Returns null for an event that makes no sound of its own.
const EventSound* sound_of(world::EventType event);
Layers cast_sound(world::Element element);

enum class Signal : std::uint8_t {
    interruptible,
    uninterruptible,
    aimed, ///< Added to either of those when the attack is meant for the listener.
    blow,  ///< Added to `damaged` when the listener dealt it.
    kill,
    tick,
    cancelled,
    proposal,
    chat,
    button
};

Layers sound_of(Signal signal);

} // namespace skerry::view::audio
