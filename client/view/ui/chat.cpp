#include "client/view/ui/chat.hpp"

#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/widgets.hpp"
#include "shared/net/text.hpp"

#include <imgui_stdlib.h>

namespace skerry::view {
namespace {

constexpr std::size_t lines_shown = 7;
constexpr float line_life = 14;
constexpr float chat_width = 320;

} // namespace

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
                      {{0, 1}, {12, (typing_ ? -74.0F : -10.0F) - raised}, chat_width});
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
    const bool sent = ImGui::InputTextWithHint("##line", "Enter sends, Escape cancels", &draft_,
                                               ImGuiInputTextFlags_EnterReturnsTrue);
    opening_ = opening_ && !ImGui::IsItemActive();
    if (!sent && (opening_ || ImGui::IsItemActive())) {
        return std::nullopt;
    }
    typing_ = false;
    const std::string line = net::plain_text(draft_, net::max_chat_length);
    draft_.clear();
    return sent && !line.empty() ? std::optional(line) : std::nullopt;
}

} // namespace skerry::view
