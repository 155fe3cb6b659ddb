#pragma once

#include "client/view/draw/canvas.hpp"

#include <imgui.h>

// Our types as Dear ImGui's. Only sources that use ImGui themselves include this.

namespace skerry::view {

inline ImVec2 im(Point point) {
    return {point.x, point.y};
}
inline ImU32 packed(Colour colour) {
    return ImColor(colour.r, colour.g, colour.b, colour.a);
}
inline ImVec4 im(Colour colour) {
    return ImColor(packed(colour));
}
inline ImFont* font_of(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

} // namespace skerry::view
