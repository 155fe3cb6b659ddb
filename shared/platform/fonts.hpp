#pragma once

#include <filesystem>
#include <vector>

namespace skerry::platform {

struct FontFace {
    std::filesystem::path file;
    int index = 0; ///< Which face of a collection it is.

    bool operator==(const FontFace&) const = default;
};

/// Returns a few of the system's fonts that may have this character, the best for the user's language first.
/// The caller must check that each really has it. Call this from one thread only.
std::vector<FontFace> fonts_for(char32_t character);

} // namespace skerry::platform
