#include "client/view/ui/overlays.hpp"

#include "client/view/ui/fonts.hpp"
#include "client/view/ui/widgets.hpp"
#include "shared/text/text.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace skerry::view {
namespace {

constexpr std::size_t lines_shown = 7;
constexpr float line_life = 14;
constexpr float chat_width = 320;

} // namespace

void show_network(const link::View& view) {
    const link::NetStats& net_stats = view.net_stats;
    const auto milliseconds = [](double seconds) { return fmt::format("{:.0f} ms", seconds * 1000); };
    const Panel panel("network", PanelKind::notice, {{1, 0}, {-256, 12}, 230});
    write_text("Network", paint::gold, Font::strong);
    write_pair("Round trip", milliseconds(net_stats.round_trip.count()), 130);
    write_pair("Loss", fmt::format("{:.1f}%", net_stats.loss * 100), 130);
    write_pair("Down", fmt::format("{:.1f} kB/s", net_stats.bytes_in_per_second / 1000), 130);
    write_pair("Up", fmt::format("{:.1f} kB/s", net_stats.bytes_out_per_second / 1000), 130);
    write_pair("Smoothing", milliseconds(net_stats.delay.count()), 130);
    write_pair("View lag", milliseconds(net_stats.view_lag.seconds()), 130);
    write_pair("Server pace", fmt::format("{:.0f}%", net_stats.pace * 100), 130);
}

void show_reconnecting(const link::View& view) {
    const Panel panel("reconnecting", PanelKind::notice, {{0.5F, 0.5F}, {0, 90}, 460});
    write_text("Reconnecting...", paint::interruptible, Font::large);
    write_wrapped(capitalised(view.error));
}

void show_recording_stopped(const std::string& warning) {
    const Panel panel("recording", PanelKind::notice, {{0.5F, 1}, {0, -170}, 560});
    write_wrapped(warning, paint::interruptible, Font::strong);
}

std::optional<std::string> ChatBox::draw(const link::View& view, float seconds, float raised) {
    for (float& age : ages_) {
        age += seconds;
    }
    ages_.insert(ages_.begin(), std::min<std::uint64_t>(view.chat_count - count_, lines_shown), 0.0F);
    ages_.resize(std::min({ages_.size(), lines_shown, view.chat.size()}));
    count_ = view.chat_count;
    draw_lines(view, raised);
    return typing_ ? draw_entry() : std::nullopt;
}

void ChatBox::draw_lines(const link::View& view, float raised) const {
    const auto shown = static_cast<std::size_t>(
        std::ranges::count_if(ages_, [this](float age) { return typing_ || age < line_life; }));
    if (shown == 0) {
        return;
    }
    ImGui::SetNextWindowBgAlpha(0.72F);
    const Panel panel("chat", PanelKind::notice,
                      {{0, 1}, {12, std::min(-10 - raised, typing_ ? -74.0F : 0.0F)}, chat_width});
    for (const replica::Chat& line : std::span(view.chat).last(shown)) {
        if (line.seat) {
            write_wrapped(line.name + ": " + line.text, lighter(colour_of(*line.seat), 0.55F));
        } else {
            write_wrapped(line.text, paint::dim);
        }
    }
    ImGui::SetScrollHereY(1);
}

std::optional<std::string> ChatBox::draw_entry() {
    const Panel panel("chat entry", PanelKind::dialog, {{0, 1}, {12, -10}, chat_width});
    if (opening_) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    want_glyphs(draft_);
    const bool sent = ImGui::InputTextWithHint("##line", "Enter sends, Escape cancels", &draft_,
                                               ImGuiInputTextFlags_EnterReturnsTrue);
    opening_ = opening_ && !ImGui::IsItemActive();
    if (!sent && (opening_ || ImGui::IsItemActive())) {
        return std::nullopt;
    }
    typing_ = false;
    const std::string line = text::plain_text(draft_, text::max_chat_length);
    draft_.clear();
    return sent && !line.empty() ? std::optional(line) : std::nullopt;
}

} // namespace skerry::view
