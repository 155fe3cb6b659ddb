#pragma once

#include "client/view/draw/geometry.hpp"
#include "client/view/guide/phrase.hpp"

#include <optional>

namespace skerry::view::guide {

enum class Tone : std::uint8_t { plain, good, lesson, urgent };

/// The profile stores these by name. Those before `buy` are the basics.
enum class Lesson : std::uint8_t { move, strike, dodge, cast, warnings, harvest, bank, depth, buy, choose };
constexpr auto names_of(Lesson /*tag*/) {
    return core::names("move", "strike", "dodge", "cast", "warnings", "harvest", "bank", "depth", "buy",
                       "choose");
}

/// A line of advice.
struct Prompt {
    Phrase phrase;
    Tone tone{};
    std::optional<Point> target; ///< The place, in u, that an arrow points to.
    std::optional<Lesson> lesson;
};

} // namespace skerry::view::guide
