#include "shared/world/sheet.hpp"

#include <algorithm>

namespace skerry::world {

std::int32_t reach_of(const Sheet& sheet) {
    std::int32_t reach = 0;
    for (const SheetFrame& frame : sheet.frames) {
        reach = std::max({reach, frame.pivot.x, frame.pivot.y, 2 * frame.width - frame.pivot.x,
                          2 * frame.height - frame.pivot.y});
    }
    return reach;
}

bool within_reach(std::int32_t reach, const SheetUse& use, Ratio scale) {
    return scale.permille > 0 &&
           std::int64_t{reach} * scale.permille <= std::int64_t{max_frame_reach} * 2 * use.pixels_per_u;
}

} // namespace skerry::world
