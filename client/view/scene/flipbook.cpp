#include "client/view/scene/flipbook.hpp"

#include <zstd.h>

namespace skerry::view {

std::shared_ptr<const Flipbook> Flipbook::unpack(const world::Sheet& sheet) {
    Image image{sheet.width, sheet.height, std::vector<Colour>(sheet.pixel_count())};
    // This writes no more than the size that it is given, whatever the host has packed.
    const std::size_t size = image.pixels.size() * sizeof(Colour);
    if (ZSTD_decompress(image.pixels.data(), size, sheet.packed_pixels.data(), sheet.packed_pixels.size()) !=
        size) {
        return nullptr;
    }
    return std::make_shared<const Flipbook>(sheet, std::move(image));
}

Flipbook::Flipbook(world::Sheet sheet, Image image)
    : sheet_(std::move(sheet)), image_(std::make_shared<const Image>(std::move(image))),
      reach_(real(reach_of(sheet_)) / 2) {
    const world::SheetFrame& frame = frame_at(world::ClipId::none, 0, 0);
    Box& bounds = resting_bounds_;
    for (std::int32_t i = 0; i < frame.width * frame.height; ++i) {
        const Vec2 pixel{i % frame.width, i / frame.width};
        if (image_->pixels[(frame.y + pixel.y) * sheet_.width + frame.x + pixel.x].a > 0) {
            const Point at = Point{real(pixel.x), real(pixel.y)} - pivot_of(frame);
            bounds = {{std::min(bounds.min.x, at.x), std::min(bounds.min.y, at.y)},
                      {std::max(bounds.max.x, at.x + 1), std::max(bounds.max.y, at.y + 1)}};
        }
    }
}

const world::SheetFrame& Flipbook::frame_at(world::ClipId clip, double played, double seconds) const {
    const bool has_clip = index_of(clip) < sheet_.clips.size() && clip != world::ClipId::none;
    const std::vector<world::SheetStep>& steps =
        sheet_.clips[has_clip ? index_of(clip) : sheet_.resting_clip];
    double length = 0;
    for (const world::SheetStep step : steps) {
        length += step.milliseconds;
    }
    double left = has_clip ? played * length : std::fmod(seconds * 1000, length);
    for (const world::SheetStep step : steps) {
        left -= step.milliseconds;
        if (left < 0) {
            return sheet_.frames[step.frame];
        }
    }
    return sheet_.frames[steps.back().frame];
}

} // namespace skerry::view
