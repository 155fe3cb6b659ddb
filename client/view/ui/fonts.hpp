#pragma once

#include "client/view/draw/canvas.hpp"

#include <memory>
#include <string_view>

namespace skerry::view {

/// Fills ImGui's atlas. It starts with ASCII, and gains any other character once that has been asked for:
/// from the game's own font if that has it, and otherwise from one of the system's.
class Fonts {
public:
    /// There must be an ImGui context, which must not outlive this.
    Fonts();
    ~Fonts();
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;

    /// Call this before each frame. Returns true if it has made the atlas again, which then needs uploading.
    bool update(float scale);

    struct State;

private:
    std::unique_ptr<State> state_;
};

/// Says that this text is being drawn. A character that is new appears from the next frame on.
void want_glyphs(std::string_view text, Font font = Font::body);

} // namespace skerry::view
