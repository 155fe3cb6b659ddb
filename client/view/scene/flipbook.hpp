#pragma once

#include "client/view/draw/image.hpp"

namespace skerry::view {

/// A sprite sheet from the catalogue, unpacked and ready for drawing.
class Flipbook {
public:
    /// Null if the sheet's pixels are damaged.
    static std::shared_ptr<const Flipbook> unpack(const world::Sheet& sheet);
    Flipbook(world::Sheet sheet, Image image);

    /// The frame that is shown when that fraction of the clip has been played. In place of a clip that the
    /// sheet lacks, its resting clip is looped by the clock.
    const world::SheetFrame& frame_at(world::ClipId clip, double played, double seconds) const;
    const std::shared_ptr<const Image>& image() const { return image_; }
    /// What the resting frame covers, in pixels from its pivot.
    Box resting_bounds() const { return resting_bounds_; }
    /// How far any frame's edge is from its pivot, in pixels.
    float reach() const { return reach_; }

private:
    world::Sheet sheet_;
    std::shared_ptr<const Image> image_;
    Box resting_bounds_;
    float reach_;
};

/// In pixels from the frame's top left corner.
inline Point pivot_of(const world::SheetFrame& frame) {
    return {real(frame.pivot.x) / 2, real(frame.pivot.y) / 2};
}

} // namespace skerry::view
