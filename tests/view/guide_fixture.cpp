#include "tests/view/guide_fixture.hpp"

namespace skerry::test {
namespace {

void add_word(std::string& text, const view::guide::Word& word) {
    text += (text.empty() ? "" : " ") + (word.is_key ? "[" + word.text + "]" : word.text);
}

} // namespace

GuideFixture::GuideFixture() {
    world::Catalogue catalogue{.land_name = "Shoal", .map = {40, 16, world::Tile::floor}, .home = at_u(7, 8)};
    catalogue.map.fill({0, 0, 10, 16}, world::Tile::home);
    catalogue.props = {{.at = at_u(20, 8)}};
    catalogue.departure_warning = one_second * 60;
    catalogue.archetypes = {{.name = "Gull"}, {.name = "Warden", .tier = world::Tier::boss}};
    catalogue.techniques = {{.name = "Ember"}};
    catalogue.player_techniques = 1;
    catalogue.buildings = {{.name = "Forge", .at = at_u(3, 3), .stages = {0}},
                           {.name = "Shrine", .at = at_u(3, 12), .stages = {0}}};
    catalogue.purchases = {{.name = "Spear", .cost = 50, .slot = "Weapon"},
                           {.name = "Scythe", .cost = 80, .slot = "Weapon", .needs = {spear}},
                           {.name = "Maul", .cost = 90, .slot = "Weapon", .chapter = 1},
                           {.name = "Anvil", .cost = 200},
                           {.name = "Blink", .building = 1, .cost = 60, .slot = "Dodge"}};
    view.map = std::make_shared<world::TileMap>(catalogue.map);
    view.catalogue = std::make_shared<world::Catalogue>(std::move(catalogue));
    view.prop_hits_left = {3};
    view.seat = Seat{0};
    view.tick = 1000;
    view.docking = {.docked_at = view.whole_tick(), .departs_at = Ticks{20'000}};
    view.roster = {{Seat{0}, "Ada", true}};
    view.players = {{{.actor_id = self, .motion = {.at = at_u(7, 8)}, .hp = 100}}};
    view.board.chapters = 4;
    view.board.seats = {{}};
    view.board.offers = {{.name = "Mire"}, {.name = "Keep"}, {.name = "Flats"}};
}

void GuideFixture::add_friend(const std::string& name) {
    const auto seat = static_cast<Seat>(view.players.size());
    view.roster.push_back({seat, name, true});
    view.players.push_back({{.seat = seat, .actor_id = static_cast<ActorId>(view.roster.size()), .hp = 100}});
    view.board.seats.push_back({.seat = seat});
}

link::Enemy& GuideFixture::add_foe(Vec2 at) {
    return view.enemies.emplace_back(
        link::Enemy{.net = {.actor_id = foe, .phase = world::Phase::approach}, .at = at});
}

void GuideFixture::pass(float seconds) {
    constexpr float frame = 0.05F;
    for (long i = 0; i < std::lround(seconds / frame); ++i) {
        view.tick += frame * core::ticks_per_second;
        panels.update(view, analog, true, frame);
        view.events.clear();
        view.began = {};
    }
}

bool GuideFixture::hold(view::Button button) {
    return panels.press(button, analog, view, {});
}

bool GuideFixture::tap(view::Button button) {
    const bool taken = hold(button);
    pass();
    panels.release(button);
    return taken;
}

std::string GuideFixture::prompt() const {
    std::string text;
    const view::guide::Advice advice = panels.advice(view);
    for (const view::guide::Word& word : advice.notice.value_or(view::guide::Prompt{}).phrase) {
        add_word(text, word);
    }
    text += advice.notice && advice.lesson ? " /" : "";
    for (const view::guide::Word& word : advice.lesson.value_or(view::guide::Prompt{}).phrase) {
        add_word(text, word);
    }
    return text;
}

std::string GuideFixture::asked() {
    std::string text;
    for (const world::Request& request : panels.take_requests()) {
        text += (text.empty() ? "" : ", ") + std::string(name_of(request.kind)) + " " +
                std::to_string(request.index);
    }
    return text;
}

} // namespace skerry::test
