#pragma once

#include "client/view/guide/panels.hpp"
#include "tests/view/scene_fixture.hpp"

namespace skerry::test {

/// Works the panels against a hand-made view, with no window. Home is the ten columns at the left of the map,
/// the forge is at (3, 3), the shrine at (3, 12), and the one node at (20, 8).
struct GuideFixture {
    static constexpr ActorId self{1};
    static constexpr ActorId foe{100};
    enum Ware : std::uint8_t { spear, scythe, maul, anvil, blink };

    GuideFixture();

    link::Player& me() { return view.players[0]; }
    void add_friend(const std::string& name);
    link::Enemy& add_foe(Vec2 at);

    /// Lets time pass. The view's events happen at its start.
    void pass(float seconds = 0.05F);
    bool hold(view::Button button);
    bool hold(view::Action action) { return hold(settings.bindings.button(action, analog.on_pad)); }
    /// Returns whether the panels took the press.
    bool tap(view::Button button);
    bool tap(view::Action action) { return tap(settings.bindings.button(action, analog.on_pad)); }
    /// Returns the notice and the lesson, parted by a slash, with the names of buttons in brackets.
    std::string prompt() const;
    /// Returns the requests made since the last call, as in "propose 2, vote 1".
    std::string asked();

    view::Settings settings{.seen_hint = true, .lessons = {"buy", "choose"}};
    view::AnalogInput analog;
    link::View view;
    view::guide::Panels panels{settings};
};

} // namespace skerry::test
