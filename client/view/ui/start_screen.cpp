#include "client/view/ui/start_screen.hpp"

#include "client/view/ui/menu_widgets.hpp"
#include "shared/net/invite.hpp"
#include "shared/text/text.hpp"

#include <fmt/core.h>

namespace skerry::view {
namespace {

constexpr std::array<const char*, count_of<world::Difficulty>> difficulty_advice{
    "The place to start. Dodge, and you will win.", "Enemies are tougher, and hit harder.",
    "For a party that seldom misses a dodge."};

void write_notice(const std::string& notice) {
    if (!notice.empty()) {
        write_wrapped(capitalised(notice), paint::interruptible);
    }
}

} // namespace

Choice ask_at_start(Settings& settings, const SavedWorld* last_world, const std::string& notice) {
    const Panel panel("start", PanelKind::dialog, under_title);
    Chosen chosen;
    const bool can_rejoin = static_cast<bool>(net::parse_invite(settings.last_invite));
    if (last_world != nullptr) {
        chosen.when(card_button("continue", "Continue: " + last_world->name, last_world->progress(), true),
                    Choice::carry_on);
    }
    if (can_rejoin) {
        const std::string world = text::plain_text(settings.last_server, text::max_world_name_length);
        chosen.when(card_button("rejoin", "Rejoin the last server",
                                world.empty() ? "Back to your friends" : "Back to your friends on " + world,
                                last_world == nullptr),
                    Choice::rejoin);
    }
    chosen.when(card_button("host", "Host a game", "Begin a world, alone or with friends",
                            last_world == nullptr && !can_rejoin),
                Choice::worlds);
    chosen.when(card_button("join", "Join a friend", "With the invite that they sent you", false),
                Choice::invite);
    write_notice(notice);
    ImGui::Separator();
    const NameEdit edit = ask_for_name("Your name", settings.name);
    settings.name_chosen = settings.name_chosen || edit.typed;
    if (edit.suggest) {
        settings.name = made_up_name();
    }
    chosen.when(wide_button("Replays", 3), Choice::captures);
    ImGui::SameLine();
    chosen.when(wide_button("Settings", 3), Choice::settings);
    ImGui::SameLine();
    chosen.when(wide_button("Quit", 3), Choice::quit);
    return chosen.choice;
}

Choice ask_for_invite(std::string& invite, const std::string& notice, bool on_pad) {
    const Panel panel("invite box", PanelKind::dialog, under_title);
    Chosen chosen;
    write_text("Join a friend", paint::gold, Font::large);
    write_wrapped("Paste the invite that your friend sent.", paint::dim);
    chosen.when(ask_for_line("skerry://...", invite, !on_pad), Choice::join);
    write_notice(notice);
    if (wide_button("Paste", 3)) {
        const char* pasted = ImGui::GetClipboardText();
        invite = pasted != nullptr ? pasted : "";
    }
    if (on_pad && invite.empty()) {
        ImGui::SetItemDefaultFocus();
    }
    ImGui::SameLine();
    chosen.when(default_button("Join", 3), Choice::join);
    if (on_pad && !invite.empty()) {
        ImGui::SetItemDefaultFocus();
    }
    ImGui::SameLine();
    chosen.when(wide_button("Back", 3), Choice::resume);
    return chosen.choice;
}

WorldPicker::WorldPicker(std::vector<SavedWorld> worlds, std::string_view last_hosted)
    : worlds_(std::move(worlds)), new_name_(suggest_world_name(worlds_)) {
    const SavedWorld* last = world_to_continue(worlds_, last_hosted);
    pick(last != nullptr ? static_cast<std::size_t>(last - worlds_.data()) : worlds_.size());
}

Choice WorldPicker::show() {
    // The top stays put, so that nothing moves under the pointer as the rows below change.
    const Panel panel("worlds", PanelKind::dialog, {{0.5F, 0}, {0, worlds_.empty() ? 190.0F : 50.0F}, 460});
    Chosen chosen;
    write_text(worlds_.empty() ? "Begin a world" : "Host a game", paint::gold, Font::large);
    if (!worlds_.empty()) {
        list_worlds();
    }
    if (is_new() && ask_for_name("Its name", new_name_).suggest) {
        new_name_ = suggest_world_name(worlds_);
    }
    ImGui::Separator();
    ask_difficulty();
    const std::string refusal = objection();
    write_notice(refusal);
    ImGui::Separator();
    chosen.when(default_button(is_new() ? "Begin###host" : "Continue###host", 2) && refusal.empty(),
                Choice::host);
    ImGui::SetItemDefaultFocus();
    ImGui::SameLine();
    chosen.when(wide_button("Back", 2), Choice::resume);
    return chosen.choice;
}

WorldChoice WorldPicker::choice() const {
    return {is_new() ? text::plain_text(new_name_, text::max_world_name_length) : worlds_[picked_].name,
            difficulty_};
}

void WorldPicker::pick(std::size_t index) {
    picked_ = index;
    difficulty_ = is_new() ? world::Difficulty{} : worlds_[index].difficulty;
}

void WorldPicker::list_worlds() {
    // Half of a card shows that there are more.
    const float rows = std::min(real(worlds_.size()), 3.5F);
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    ImGui::BeginChild("saved", {0, rows * (panel_units(56) + gap) - gap}, false,
                      ImGuiWindowFlags_NavFlattened);
    for (std::size_t i = 0; i < worlds_.size(); ++i) {
        if (card_button(std::to_string(i).c_str(), worlds_[i].name, worlds_[i].progress(), false)) {
            pick(i);
        }
        if (i == picked_) {
            outline_last_button();
        }
        if (i == picked_ && ImGui::IsWindowAppearing()) {
            ImGui::SetScrollHereY();
        }
    }
    ImGui::EndChild();
    if (option_button("A new world", is_new(), 1)) {
        pick(worlds_.size());
    }
}

void WorldPicker::ask_difficulty() {
    constexpr int count = count_of<world::Difficulty>;
    for (int i = 0; i < count; ++i) {
        const auto each = static_cast<world::Difficulty>(i);
        if (i > 0) {
            ImGui::SameLine();
        }
        difficulty_ = option_button(title_of(each), each == difficulty_, count) ? each : difficulty_;
    }
    write_wrapped(difficulty_advice[index_of(difficulty_)], paint::dim);
}

std::string WorldPicker::objection() const {
    if (!is_new()) {
        return worlds_[picked_].problem;
    }
    const std::string name = choice().name;
    if (name.empty()) {
        return "The world needs a name.";
    }
    if (name != text::plain_text(new_name_, text::max_world_name_length + 2)) {
        return fmt::format("A name may have at most {} characters.", text::max_world_name_length);
    }
    return is_taken(worlds_, name) ? "There is a world of that name already." : "";
}

} // namespace skerry::view
