#include "client/view/replay/capture_picker.hpp"

#include "client/view/replay/timeline.hpp"
#include "client/view/ui/widgets.hpp"
#include "shared/platform/directories.hpp"

#include <fmt/chrono.h>
#include <imgui_stdlib.h>

namespace skerry::view {
namespace {

constexpr std::size_t captures_listed = 7;

auto newest_first(const std::filesystem::path& folder) {
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> found;
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry(folder, unreadable), end; entry != end;
         entry.increment(unreadable)) {
        if (entry->path().extension() == ".skcap" && entry->is_regular_file(unreadable)) {
            found.emplace_back(entry->last_write_time(unreadable), entry->path());
        }
    }
    std::ranges::sort(found, std::greater{});
    return found;
}

std::string capture_label(const std::filesystem::path& file) {
    const Result<capture::Reader> reader = capture::Reader::open(file);
    if (!reader) {
        return file.filename().string() + " (cannot be read)";
    }
    const capture::Summary& summary = reader->summary();
    const bool wiped = std::ranges::count(summary.marks, capture::MarkKind::wipe, &capture::Mark::kind) > 0;
    // The date is clamped, because a damaged one could be too large to format.
    const std::time_t began =
        std::clamp<std::int64_t>(reader->header().began.time_since_epoch().count() / 1000, 0, UINT32_MAX);
    return fmt::format("{:%e %b %H:%M}   {}, {}, {} player{}{}", platform::local_time(began),
                       reader->header().land_name, time_text(summary.length), summary.players.size(),
                       summary.players.size() == 1 ? "" : "s", wiped ? ", a wipe" : "");
}

} // namespace

CapturePicker::CapturePicker(const std::filesystem::path& folder) : folder_(folder.string()) {
    for (const auto& [written_at, file] : newest_first(folder)) {
        if (entries_.size() < captures_listed && !capture::is_empty_capture(file)) {
            entries_.push_back({file, capture_label(file)});
        }
    }
}

CapturePicker::Answer CapturePicker::show() {
    const Panel panel("captures", PanelKind::dialog, {{0.5F, 0.5F}, {}, 620});
    Answer answer;
    write_text("Open a capture", paint::gold, Font::large);
    write_wrapped((entries_.empty() ? "There are none yet in " : "The newest in ") + folder_, paint::dim);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        answer.file = listed_button(i, entries_[i].label) ? entries_[i].file : answer.file;
    }
    ImGui::Separator();
    const bool entered = ask_for_line("Type a path, or drop a .skcap file on this window", typed_);
    if (!error_.empty()) {
        write_wrapped(error_, paint::interruptible);
    }
    if (wide_button("Open", 2) || entered) {
        if (const Result<std::filesystem::path> typed = platform::user_path(typed_)) {
            answer.file = *typed;
        } else {
            show_error(typed.error().message);
        }
    }
    ImGui::SameLine();
    answer.back = wide_button("Back", 2);
    return answer;
}

} // namespace skerry::view
