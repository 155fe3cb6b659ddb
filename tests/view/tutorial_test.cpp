#include "tests/support/process.hpp"
#include "tests/view/guide_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using view::Action;
using world::EventType;

struct Beginner : GuideFixture {
    Beginner() {
        settings = {};
        analog.on_pad = true;
    }
    std::optional<view::Point> target() const {
        const view::guide::Advice advice = panels.advice(view);
        return (advice.notice ? advice.notice : advice.lesson)->target;
    }
    void walk_to(double x) {
        while (me().motion.at.x != core::from_u(x)) {
            me().motion.at.x += core::sign(core::from_u(x) - me().motion.at.x) * 500;
            pass();
        }
    }
    void see(world::Event event) {
        view.events = {event};
        pass();
    }
};

TEST_CASE_FIXTURE(Beginner, "each lesson comes when it matters, and stays until the player has done it") {
    pass(60);
    CHECK(prompt() == "Walk with the [Left stick]");
    walk_to(12);
    CHECK(prompt() == "Follow the arrow to a crystal");
    CHECK(target() == view::Point{20, 8});

    add_foe(at_u(15, 8));
    pass();
    CHECK(prompt() == "Aim with the [Right stick] and strike with [RT]");
    see({.type = EventType::telegraph, .source = foe, .target = self});
    CHECK(contains(prompt(), "Dodge with [A]"));
    view.began.dodge = true;
    pass();
    CHECK(contains(prompt(), "strike with"));
    me().motion.strike_cooldown = Ticks{5};
    see({.type = EventType::damaged, .source = self, .target = foe});
    CHECK(contains(prompt(), "Cast a technique with [LT]"));
    see({.type = EventType::cast, .source = self});
    CHECK(prompt().empty());

    view.enemies.clear();
    walk_to(18);
    pass(2);
    CHECK(contains(prompt(), "amber attack"));
    pass(7);
    CHECK(prompt() == "Aim at the crystal and hold [RT] to harvest it");
    me().haul = 60;
    see({.type = EventType::harvested, .source = self});
    CHECK(prompt() == "Carry your haul home to bank it");
    CHECK(target()->x == 9.5F);

    walk_to(9);
    me().haul = 0;
    view.docking.bank = view.board.seats[0].spendable = 60;
    see({.type = EventType::banked, .target = self});
    CHECK(prompt() == "Buy Spear: walk up to the Forge and press [X]");
    CHECK(target()->y == 3);
    me().motion.at = at_u(4, 4);
    tap(Action::interact);
    panels.close();
    CHECK(contains(prompt(), "[Y] to choose the next land"));
    me().ready = true;
    pass();
    CHECK(panels.tutorial().knows(view::guide::Lesson::choose));
}

TEST_CASE_FIXTURE(Beginner, "a fight, a richer crystal and a purchase come before the offer to leave") {
    world::Catalogue catalogue = *view.catalogue;
    catalogue.props.push_back({.at = at_u(35, 8), .band = world::Band::deep});
    view.catalogue = std::make_shared<world::Catalogue>(std::move(catalogue));
    view.prop_hits_left = {3, 3};
    settings.lessons = {"move", "harvest", "bank"};
    view.docking.bank = 2;
    add_foe(at_u(28, 4)).net.phase = world::Phase::guard;
    pass();
    CHECK(prompt() == "Now for a fight: follow the arrow to an enemy");
    CHECK(target() == view::Point{28, 4});

    settings.lessons.emplace("strike");
    me().motion.at = at_u(19, 8);
    see({.type = EventType::harvested, .source = self});
    CHECK(contains(prompt(), "the richer the crystals"));
    CHECK(target() == view::Point{35, 8});
    me().motion.at = at_u(34, 8);
    me().haul = 10;
    see({.type = EventType::harvested, .source = self});
    CHECK(prompt() == "Gather 38 more for your first purchase, Spear");
    me().haul = 48;
    CHECK(prompt() == "That is enough for Spear: head home to buy it");

    me().haul = 0;
    view.docking.bank = view.board.seats[0].spendable = 50;
    me().motion.at = at_u(4, 11);
    pass();
    CHECK(target() == view::Point{3, 3});
    tap(Action::interact);
    CHECK(panels.building() == 0);
    panels.close();
    CHECK(contains(prompt(), "to choose the next land"));
}

TEST_CASE_FIXTURE(Beginner, "a beginner who can gather no more is told how to leave") {
    settings.lessons = {"move", "harvest", "bank"};
    view.prop_hits_left = {0};
    pass();
    CHECK(contains(prompt(), "to choose the next land"));
}

TEST_CASE_FIXTURE(GuideFixture, "a player outside a shut room is told how to join the fight") {
    world::Catalogue catalogue = *view.catalogue;
    catalogue.rooms = {{.area = {30, 2, 36, 8}, .gates = {{29, 4}}}};
    view.catalogue = std::make_shared<world::Catalogue>(std::move(catalogue));
    view.rooms = {replica::RoomState::shut};
    me().motion.at = at_u(14, 4);
    CHECK(prompt().empty());
    me().motion.at = at_u(26, 4);
    CHECK(prompt() == "Stand at the gate to join the fight");

    add_friend("Bo");
    view.players[1].motion.at = at_u(32, 4);
    me().motion.at = at_u(14, 4);
    CHECK(prompt() == "Bo is shut in. Stand at the gate to join the fight");
}

TEST_CASE_FIXTURE(Beginner, "a dodge is not a walk") {
    me().motion.dodge_left = Ticks{5};
    walk_to(12);
    CHECK(contains(prompt(), "Walk with"));
}

TEST_CASE_FIXTURE(Beginner, "the first lesson hides neither a friend's readiness nor new gear") {
    for (const char* name : {"Bo", "Cy", "Di"}) {
        add_friend(name);
    }
    pass();
    view.board.owned = {spear};
    CHECK(prompt() ==
          "Spear is yours too, free: equip it at the Forge with [X] / Walk with the [Left stick]");
    view.players[1].ready = true;
    CHECK(prompt() == "Bo is ready to sail. [Y] Choose the next land / Walk with the [Left stick]");
}

TEST_CASE_FIXTURE(GuideFixture,
                  "gear that a friend buys is news, even to one who has shopped and has a weapon") {
    view.board.owned = view.board.seats[0].loadout = {spear};
    me().motion.at = at_u(4, 4);
    tap(Action::interact);
    view.board.owned = {spear, scythe};
    panels.close();
    CHECK(contains(prompt(), "Scythe is yours too"));
    tap(Action::interact);
    CHECK(panels.choice() == 1);
    panels.close();
    CHECK_FALSE(contains(prompt(), "Scythe"));
}

TEST_CASE_FIXTURE(Beginner, "a dodge at nothing and a friend's deeds teach the player nothing") {
    view.began.dodge = true;
    see({.type = EventType::harvested, .source = ActorId{2}});
    see({.type = EventType::banked, .target = ActorId{2}});
    CHECK(settings.lessons.empty());
}

TEST_CASE_FIXTURE(Beginner, "a lesson names the button that the player has bound, on the device in use") {
    settings.lessons = {"move"};
    settings.bindings.bind(Action::strike, {view::Device::mouse, 3});
    me().motion.at = at_u(18, 8);
    pass();
    CHECK(contains(prompt(), "[RT]"));
    analog.on_pad = false;
    pass();
    CHECK(contains(prompt(), "[RMB]"));
}

TEST_CASE_FIXTURE(Beginner, "the lessons can be skipped and begun again, and the profile remembers which") {
    tap(Action::help);
    tap(Action::interact);
    CHECK(panels.page() == view::guide::Page::none);
    const TempDir dir;
    REQUIRE(static_cast<bool>(view::save_settings(dir.path(), settings)));
    view::Settings loaded = *view::load_settings(dir.path());
    CHECK(view::guide::Tutorial(loaded).finished());

    tap(Action::help);
    tap(Action::interact);
    CHECK(contains(prompt(), "Walk with"));
}

TEST_CASE_FIXTURE(Beginner, "a player from an earlier release is taught only what is new") {
    settings.seen_hint = true;
    pass();
    CHECK(prompt() == "Gather 50 more for your first purchase, Spear");
}

TEST_CASE_FIXTURE(Beginner,
                  "a newcomer to an old world is shown the way to its gear, until they have looked") {
    view.board.owned = {anvil, blink};
    walk_to(3);
    CHECK(prompt().starts_with("Blink is yours too, free: equip it at the Shrine with [X]"));
    CHECK(target() == view::Point{3, 12});
    me().motion.at = at_u(3, 11);
    tap(Action::interact);
    panels.close();
    CHECK_FALSE(contains(prompt(), "Blink"));
}

TEST_CASE_FIXTURE(Beginner,
                  "prompts tell of a cleared land, waiting friends and the departure, most urgent first") {
    settings.seen_hint = true;
    settings.lessons = {"buy"};
    add_friend("Bo");
    me().motion.at = at_u(30, 8);
    pass();
    CHECK(prompt().empty());
    view.board.cleared = true;
    CHECK(prompt() == "Land cleared! Head home");
    view.players[1].ready = true;
    CHECK(prompt() == "Your friends are waiting at home");
    view.docking.departs_at = view.whole_tick() + one_second * 30;
    CHECK(contains(prompt(), "The land is leaving"));
    CHECK(target()->x == 9.5F);
}

} // namespace
} // namespace skerry::test
