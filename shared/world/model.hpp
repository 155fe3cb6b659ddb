#pragma once

#include "shared/core/vec.hpp"
#include "shared/world/sheet.hpp"
#include "shared/world/sound.hpp"
#include "shared/world/terms.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skerry::world {

struct Colour {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    bool operator==(const Colour&) const = default;
};

enum class PartShape : std::uint8_t { ellipse, polygon, line };
constexpr auto names_of(PartShape /*tag*/) {
    return core::names("ellipse", "polygon", "line");
}

/// How a part moves about its pivot.
enum class PartMotion : std::uint8_t {
    none,
    step,   ///< Fore and aft while the body travels.
    wag,    ///< Turns to and fro.
    flap,   ///< Folds toward the body's axis and opens again.
    pulse,  ///< Swells and shrinks.
    spin,   ///< Turns round and round.
    thrust, ///< Draws back through a telegraph, and shoots forward in the window.
    swing,  ///< Turns back through a telegraph, and sweeps forward in the window.
    swell,  ///< Grows through a telegraph.
    unfold, ///< Grows to its full size as the clip plays.
};
constexpr auto names_of(PartMotion /*tag*/) {
    return core::names("none", "step", "wag", "flap", "pulse", "spin", "thrust", "swing", "swell", "unfold");
}

/// One piece of a look, seen from above with the body facing +x. The model's scale multiplies its lengths.
struct Part {
    PartShape shape = PartShape::ellipse;
    Vec2 at;                  ///< An ellipse's centre, and every shape's pivot.
    Vec2 radii;               ///< Of an ellipse.
    std::vector<Vec2> points; ///< Of a polygon or a line.
    Length width = 60;        ///< Of a line.
    Colour colour;
    bool outlined = true;
    bool mirrored = false; ///< Drawn again on the other side of the body's axis.
    PartMotion motion = PartMotion::none;
    Ratio amount;                  ///< Scales the motion; a negative one reverses it.
    Ratio rate;                    ///< Scales the motion's speed.
    std::vector<ClipId> only_in;   ///< Drawn only during these clips; empty means always.
    std::vector<ClipId> hidden_in; ///< Never drawn during these clips.

    bool operator==(const Part&) const = default;
};

struct Clip {
    std::string name;
    Ticks length;

    bool operator==(const Clip&) const = default;
};

/// How something looks, animates and sounds. Several enemies may share one.
struct Model {
    std::string id;
    Ratio scale;
    std::vector<Part> look; ///< Bottom first.
    std::vector<Clip> clips;
    Voice sounds;
    std::optional<SheetUse> sheet; ///< It is drawn in place of the look.

    bool operator==(const Model&) const = default;
};

} // namespace skerry::world
