#include "client/view/replay/shelf.hpp"

#include "client/view/replay/timeline.hpp"
#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/widgets.hpp"
#include "shared/core/user_path.hpp"

#include <fmt/chrono.h>
#include <imgui_stdlib.h>

namespace skerry::view {
namespace {

constexpr std::size_t captures_listed = 7;

std::vector<std::filesystem::path> newest_first(const std::filesystem::path& folder) {
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> found;
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry(folder, unreadable), end; entry != end;
         entry.increment(unreadable)) {
        if (entry->path().extension() == ".skcap" && entry->is_regular_file(unreadable)) {
            found.emplace_back(entry->last_write_time(unreadable), entry->path());
        }
    }
    std::ranges::sort(found, std::greater{});
    std::vector<std::filesystem::path> files(found.size());
    std::ranges::transform(found, files.begin(), [](const auto& dated) { return dated.second; });
    return files;
}

std::string shelf_label(const std::filesystem::path& file) {
    const Result<capture::Reader> reader = capture::Reader::open(file);
    if (!reader) {
        return file.filename().string() + " (cannot be read)";
    }
    const capture::Summary& summary = reader->summary();
    const bool wiped = std::ranges::count(summary.marks, capture::MarkKind::wipe, &capture::Mark::kind) > 0;
    // Beyond this a damaged date could not be written as one.
    const std::time_t began =
        std::clamp<std::int64_t>(reader->header().began.time_since_epoch().count() / 1000, 0, UINT32_MAX);
    return fmt::format("{:%e %b %H:%M}   {}, {}, {} player{}{}", fmt::localtime(began),
                       reader->header().land_name, time_text(summary.length), summary.players.size(),
                       summary.players.size() == 1 ? "" : "s", wiped ? ", a wipe" : "");
}

} // namespace

Shelf::Shelf(const std::filesystem::path& folder) : folder_(folder.string()) {
    for (const std::filesystem::path& file : newest_first(folder)) {
        if (entries_.size() < captures_listed && !capture::is_empty_capture(file)) {
            entries_.push_back({file, shelf_label(file)});
        }
    }
}

Shelf::Answer Shelf::show() {
    const Panel panel("shelf", PanelKind::dialog, {{0.5F, 0.5F}, {}, 620});
    Answer answer;
    write_text("Open a capture", paint::gold, Font::large);
    write_wrapped((entries_.empty() ? "There are none yet in " : "The newest in ") + folder_, paint::dim);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        answer.file = listed_button(i, entries_[i].label) ? entries_[i].file : answer.file;
    }
    ImGui::Separator();
    const bool entered = ask_for_line("Type a path, or drop a .skcap file on this window", typed_);
    if (!complaint_.empty()) {
        write_wrapped(complaint_, paint::interruptible);
    }
    if (wide_button("Open", 2) || entered) {
        if (const Result<std::filesystem::path> typed = core::user_path(typed_)) {
            answer.file = *typed;
        } else {
            complain(typed.error().message);
        }
    }
    ImGui::SameLine();
    answer.back = wide_button("Back", 2);
    return answer;
}

} // namespace skerry::view
