#pragma once

#include "shared/core/angle.hpp"
#include "shared/core/bytes.hpp"
#include "shared/world/terms.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace skerry::world {

// The loader holds a host to these limits, and a client refuses a catalogue that passes them.
constexpr std::size_t max_sheets = 256;
constexpr std::int32_t max_sheet_side = 4096;
constexpr std::size_t max_sheet_frames = 1024;
constexpr std::size_t max_sheet_steps = 8192; ///< In all the clips of one sheet.
constexpr std::int32_t max_step_milliseconds = 65'535;
constexpr std::size_t max_pixels_of_all_sheets = std::size_t{8} << 20U;
constexpr std::size_t max_packed_bytes_of_all_sheets = std::size_t{4} << 20U;
/// How far a frame may reach from its pivot, once it is scaled.
constexpr Length max_frame_reach = 16 * one_u;

/// A rectangle of a sheet's picture, in pixels.
struct SheetFrame {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// The body's centre, from the rectangle's top left corner. It is in half pixels, so that it can be the
    /// middle of an odd width.
    Vec2 pivot;

    bool operator==(const SheetFrame&) const = default;
};

struct SheetStep {
    std::uint16_t frame = 0;
    std::uint16_t milliseconds = 1;

    bool operator==(const SheetStep&) const = default;
};

/// One picture that holds every frame of a model's animation.
struct Sheet {
    std::string image; ///< The name of the picture's file.
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// One zstd frame of red, green, blue and opacity for each pixel, row by row. The server converts the
    /// designer's file, so that a client need not run an image decoder on what a host sends.
    Bytes packed_pixels;
    std::vector<SheetFrame> frames;
    /// These are the first clips of any model that uses the sheet. Each is stretched to the model's length
    /// for it. There is at least one, and none is empty.
    std::vector<std::vector<SheetStep>> clips;
    std::uint8_t resting_clip = 0; ///< It is looped in place of any clip that the sheet lacks.

    std::size_t pixel_count() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const Sheet&) const = default;
};

/// How a picture follows its body's facing.
enum class Turning : std::uint8_t { mirror, rotate, none };
constexpr auto names_of(Turning /*tag*/) {
    return core::names("mirror", "rotate", "none");
}

/// How a model is drawn from a sheet.
struct SheetUse {
    std::uint16_t sheet = 0;
    std::int32_t pixels_per_u = 16;
    Turning turning{};
    Angle faces; ///< The direction in which the picture was drawn facing.

    bool operator==(const SheetUse&) const = default;
};

/// How far the furthest edge of any frame is from its pivot, in half pixels.
std::int32_t reach_of(const Sheet& sheet);

/// Whether frames of that reach stay within `max_frame_reach` at the model's scale.
bool within_reach(std::int32_t reach, const SheetUse& use, Ratio scale);

} // namespace skerry::world
