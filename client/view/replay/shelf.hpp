#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace skerry::view {

/// The dialog that asks for a capture: one of a folder's newest, or a typed path.
class Shelf {
public:
    struct Answer {
        std::filesystem::path file; ///< Empty until one is chosen.
        bool back = false;
    };

    Shelf() = default;
    explicit Shelf(const std::filesystem::path& folder);

    Answer show();
    /// Says why the last choice could not be opened.
    void complain(std::string why) { complaint_ = std::move(why); }

private:
    struct Entry {
        std::filesystem::path file;
        std::string label;
    };

    std::string folder_;
    std::vector<Entry> entries_;
    std::string typed_;
    std::string complaint_;
};

} // namespace skerry::view
