#include "client/view/hud/abilities.hpp"
#include "client/view/hud/parts.hpp"

namespace skerry::view::hud {
namespace {

constexpr Point help_size{900, 540};
constexpr float controls_width = 290;

std::vector<std::pair<const char*, Phrase>> controls_of(const guide::Keys& keys) {
    using enum Action;
    const auto key = guide::Word::key;
    std::vector<std::pair<const char*, Phrase>> controls{
        {"Walk",
         keys.on_pad ? Phrase{key("Left stick")} : Phrase{keys(up), keys(left), keys(down), keys(right)}},
        {"Aim", {key(keys.on_pad ? "Right stick" : "Mouse")}},
        {"Strike", {keys(strike)}},
        {"Dodge", {keys(dodge)}},
        {"Cast", {keys(cast)}},
        {"Change technique", keys.on_pad ? Phrase{keys(previous_technique), keys(next_technique)}
                                         : Phrase{keys(technique_1), keys(technique_2), "..."}},
        {"Open a shop", {keys(interact)}},
        {"Next land", {keys(ready)}},
        {"Ping", {keys(ping)}},
        {"Map", {keys(map)}},
        {"Scores", {keys(scoreboard)}},
        {"Menu", {keys(menu)}}};
    if (!keys.on_pad) {
        controls.emplace_back("Chat", Phrase{keys(chat)});
    }
    return controls;
}

void draw_kit(const Frame& frame, Box area, const link::Player& me) {
    std::vector<Ability> abilities = abilities_of(*frame.view, me);
    const float pitch = std::min(area.size().y / real(abilities.size()), 56.0F);
    const float room = area.size().x - 54;
    for (std::size_t i = 0; i < abilities.size(); ++i) {
        Ability& ability = abilities[i];
        const Point corner = area.min + Point{50, pitch * real(i)};
        ability.left = {};
        draw_ability_icon(frame.pen.moved(corner + Point{-28, 21}).scaled(0.95F), ability);
        frame.pen.text(corner + Point{0, 9}, ability.name,
                       {Font::strong, lighter(ability.colour, 0.3F), Align::left, room - 100});
        frame.pen.text({area.max.x, corner.y + 9}, pace_text(ability), {Font::small, faint, Align::right});
        frame.paragraph(corner + Point{0, 19}, ability.description,
                        {Font::small, paint::dim, Align::left, room}, pitch > 50 ? 2 : 1);
    }
}

} // namespace

void draw_help_page(Frame& frame) {
    const guide::Keys keys = frame.keys();
    const Box area = frame.page(help_size, "How to play", keys(Action::help));
    frame.pen.text(
        area.min + Point{22, 58},
        "Harvest the land's crystals, carry the haul home before it leaves, and build with what you bank.",
        {Font::body, paint::paper, Align::left});
    Point at = area.min + Point{22, 98};
    for (const auto& [name, buttons] : controls_of(keys)) {
        frame.pen.text(at, name, {Font::body, paint::dim, Align::left});
        frame.phrase(at + Point{controls_width - 22, 0}, buttons, {Font::small, paint::dim, Align::right});
        at.y += 26;
    }
    frame.paragraph({at.x, area.max.y - 108},
                    "An amber attack stops if you hit first. A striped red one does not: dodge it.",
                    {Font::small, paint::interruptible, Align::left, controls_width - 22});
    frame.button(Box::sized({at.x, area.max.y - 52}, {controls_width - 22, 36}),
                 {keys(Action::interact),
                  frame.pilot.panels->tutorial().finished() ? "Teach me again" : "Skip the lessons"},
                 Hotspot::Kind::confirm);
    if (const link::Player* me = frame.view->me()) {
        draw_kit(frame, {area.min + Point{controls_width + 34, 86}, area.max - Point{22, 10}}, *me);
    }
}

} // namespace skerry::view::hud
