#pragma once

#include "client/view/draw/geometry.hpp"
#include "client/view/guide/phrase.hpp"

#include <optional>

namespace skerry::view::guide {

enum class Tone : std::uint8_t { plain, good, lesson, urgent };

/// The one line of advice that the player is shown.
struct Prompt {
    Phrase phrase;
    Tone tone{};
    std::optional<Point> target; ///< The place, in u, that an arrow points to.
};

} // namespace skerry::view::guide
