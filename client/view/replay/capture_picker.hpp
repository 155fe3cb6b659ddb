#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace skerry::view {

/// The dialog for choosing a capture to replay, either from the newest in a folder or by typing a path.
class CapturePicker {
public:
    struct Answer {
        std::filesystem::path file; ///< Empty until a file is chosen.
        bool back = false;
    };

    CapturePicker() = default;
    explicit CapturePicker(const std::filesystem::path& folder);

    Answer show();
    /// Says why the last choice could not be opened.
    void show_error(std::string why) { error_ = std::move(why); }

private:
    struct Entry {
        std::filesystem::path file;
        std::string label;
    };

    std::string folder_;
    std::vector<Entry> entries_;
    std::string typed_;
    std::string error_;
};

} // namespace skerry::view
