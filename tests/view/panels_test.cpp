#include "client/view/guide/figures.hpp"
#include "client/view/guide/shop.hpp"
#include "tests/support/process.hpp"
#include "tests/view/guide_fixture.hpp"

#include <SDL.h>
#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using view::Action;
using view::guide::Page;

constexpr view::Button space_bar{view::Device::key, SDL_SCANCODE_SPACE};
constexpr view::Button left_click{view::Device::mouse, 1};

TEST_CASE_FIXTURE(GuideFixture, "the shop says why a purchase cannot be bought") {
    const auto note = [&](world::PurchaseId id) { return view::guide::ware_of(view, id).note; };
    view.docking.bank = 120;
    view.board.seats[0].spendable = 55;
    CHECK(view::guide::ware_of(view, spear).verb == "Buy for 50");
    CHECK(note(scythe) == "It needs Spear first.");
    CHECK(note(maul) == "It is sold from chapter 2.");
    CHECK(note(anvil) == "Bank 80 more to buy it.");
    CHECK(contains(note(blink), "You can spend 55"));
    view.board.proposal = {.purchase = blink, .by = Seat{1}};
    CHECK(note(spear) == "Another purchase is being decided.");
    view.board.campaign = 1;
    CHECK(view::guide::ware_of(view, maul).standing == view::guide::Standing::too_dear);
}

TEST_CASE_FIXTURE(GuideFixture, "the shop lists what can be had now, and only hints at later chapters") {
    CHECK(view::guide::wares_of(view, 0).size() == 3);
    CHECK(view::guide::teaser_of(view, 0) == "Chapter 2 brings Maul.");
    view.board.chapter = 1;
    CHECK(view::guide::wares_of(view, 0).back().id == maul);
    CHECK(view::guide::teaser_of(view, 0).empty());
}

TEST_CASE_FIXTURE(GuideFixture, "a weapon's figures stand beside those of the one in hand") {
    using view::guide::Figure;
    world::Catalogue catalogue = *view.catalogue;
    catalogue.purchases[spear].rules = world::PlayerRules{.strike_damage = 20, .strike_interval = one_second};
    catalogue.purchases[scythe].rules = world::PlayerRules{.strike_damage = 9, .strike_interval = Ticks{15}};
    view.catalogue = std::make_shared<world::Catalogue>(catalogue);
    CHECK(view::guide::figures_of(view, catalogue.purchases[spear]).at(0) ==
          Figure{"Damage", "20", "12", true});
    view.board.seats[0].loadout = {spear};
    CHECK(view::guide::figures_of(view, catalogue.purchases[scythe]) ==
          std::vector<Figure>{
              {"Damage", "9", "20", false}, {"Speed", "2/s", "1/s", true}, {"Reach", "1.8", "", false}});
    CHECK(view::guide::figures_of(view, catalogue.purchases[anvil]).empty());
}

TEST_CASE_FIXTURE(GuideFixture,
                  "the countdown names the land that will dock, and says if it was drawn by lot") {
    view.board.leaves_at = view.whole_tick() + one_second * 4;
    view.board.next_offer = 1;
    analog.on_pad = true;
    pass();
    CHECK(prompt() == "Sailing for Keep in 4... [Y] Stay");
    view.board.by_lot = true;
    CHECK(prompt() == "A tie, drawn by lot: sailing for Keep in 4... [Y] Stay");
}

TEST_CASE_FIXTURE(GuideFixture,
                  "the scoreboard opens on the last land until the player has scored on this one") {
    view.board.summary = world::Summary{};
    tap(Action::scoreboard);
    CHECK(panels.turns() == 1);
    panels.close();
    view.board.seats[0].score.kills = 1;
    tap(Action::scoreboard);
    CHECK(panels.turns() == 0);
}

TEST_CASE_FIXTURE(GuideFixture, "the shop opens beside a building, and buys, equips and unequips") {
    CHECK_FALSE(tap(Action::interact));
    view.docking.bank = view.board.seats[0].spendable = 100;
    me().motion.at = at_u(4, 4);
    tap(Action::interact);
    REQUIRE(panels.page() == Page::shop);
    CHECK(panels.holds_controls());
    CHECK(tap(space_bar));
    CHECK(asked() == "propose 0");
    view.board.owned = {spear};
    tap(space_bar);
    view.board.seats[0].loadout = {spear};
    tap(space_bar);
    CHECK(asked() == "equip 0, unequip 0");

    tap(Action::up);
    tap(space_bar);
    CHECK(view::guide::wares_of(view, 0).at(panels.choice()).id == anvil);
    CHECK(asked().empty());
    tap(Action::right);
    tap(space_bar);
    CHECK(asked() == "propose 4");
    tap(Action::interact);
    CHECK(panels.page() == Page::none);
}

TEST_CASE_FIXTURE(GuideFixture, "a click on a purchase shows it, and only a click on the button buys it") {
    using view::guide::Hotspot;
    view.docking.bank = view.board.seats[0].spendable = 500;
    me().motion.at = at_u(4, 4);
    tap(Action::interact);
    panels.lay_out(std::array{Hotspot{{{0, 0}, {10, 10}}, Hotspot::Kind::choice, 2},
                              Hotspot{{{20, 0}, {30, 10}}, Hotspot::Kind::confirm}});
    analog.pointer = {5, 5};
    tap(left_click);
    CHECK(asked().empty());
    analog.pointer = {25, 5};
    tap(left_click);
    CHECK(asked() == "propose 3");
}

TEST_CASE_FIXTURE(GuideFixture,
                  "the stick that walked to the shop chooses nothing until it has come to rest") {
    me().motion.at = at_u(4, 4);
    analog = {.walk = {0, 1}, .on_pad = true};
    tap(Action::interact);
    pass(1);
    CHECK(panels.choice() == 0);
    analog.walk = {};
    pass();
    analog.walk = {0, 1};
    pass(0.2F);
    CHECK(panels.choice() == 1);
    pass(0.3F);
    CHECK(panels.choice() == 2);
}

TEST_CASE_FIXTURE(GuideFixture,
                  "a proposal is answered from anywhere, but not by a press that came with it") {
    add_friend("Bo");
    me().motion.at = at_u(30, 8);
    view.board.proposal = {.purchase = blink, .by = Seat{1}, .agreed = {Seat{1}}};
    tap(Action::interact);
    CHECK(asked().empty());
    pass(1);
    tap(Action::interact);
    tap(Action::ping);
    CHECK(asked() == "agree 4, object 4");
    view.board.proposal->agreed.push_back(Seat{0});
    tap(Action::ping);
    CHECK(asked() == "ping 0");
}

TEST_CASE_FIXTURE(GuideFixture,
                  "getting ready is choosing a land, and the same button cancels the countdown") {
    tap(Action::ready);
    REQUIRE(panels.page() == Page::lands);
    CHECK_FALSE(panels.take_ready());
    tap(Action::left);
    tap(Action::ready);
    CHECK(asked() == "vote 2");
    CHECK(panels.take_ready());
    CHECK(panels.page() == Page::none);

    me().ready = true;
    CHECK_FALSE(tap(Action::ready));
    analog.on_pad = true;
    view.board.leaves_at = view.whole_tick() + one_second * 4;
    pass();
    CHECK(prompt() == "Casting off in 4... [Y] Stay");
    CHECK(tap(Action::ready));
    CHECK(asked() == "stay 0");
}

TEST_CASE_FIXTURE(GuideFixture, "against an older server, ready is just ready and nothing is requested") {
    view.board = {};
    CHECK_FALSE(tap(Action::ready));
    tap(Action::ping);
    me().stance = world::Stance::down;
    hold(Action::ready);
    pass(3);
    CHECK(asked().empty());
}

TEST_CASE_FIXTURE(GuideFixture, "giving up takes a long press, which mashing buttons never makes") {
    me().motion.at = at_u(30, 8);
    me().stance = world::Stance::down;
    for (int round = 0; round < 30; ++round) {
        for (const Action action : {Action::strike, Action::dodge, Action::ready, Action::interact}) {
            tap(action);
        }
    }
    CHECK(asked().empty());
    hold(Action::ready);
    pass(4);
    CHECK(asked() == "give_up 0");
}

TEST_CASE_FIXTURE(GuideFixture, "no page stays open over a fight") {
    me().motion.at = at_u(30, 8);
    for (const Action action : {Action::map, Action::scoreboard, Action::help}) {
        view.enemies.clear();
        pass(2);
        tap(action);
        pass(5);
        REQUIRE(panels.page() != Page::none);
        add_foe(at_u(32, 8));
        view.events = {{.type = world::EventType::telegraph, .source = foe, .target = self}};
        pass();
        CHECK(panels.page() == Page::none);
        tap(action);
        CHECK(panels.page() == Page::none);
    }
}

TEST_CASE_FIXTURE(GuideFixture, "a page closes when the catalogue that it shows is replaced") {
    me().motion.at = at_u(3, 11);
    tap(Action::interact);
    view.catalogue = std::make_shared<world::Catalogue>(world::Catalogue{.epoch = 1});
    view.board = {};
    pass();
    CHECK(panels.page() == Page::none);
}

TEST_CASE_FIXTURE(GuideFixture, "the shop closes when a catalogue of the same epoch lacks its building") {
    me().motion.at = at_u(3, 11);
    tap(Action::interact);
    REQUIRE(panels.page() == Page::shop);
    view.catalogue = std::make_shared<world::Catalogue>();
    view.board = {};
    pass();
    CHECK(panels.page() == Page::none);
}

TEST_CASE_FIXTURE(GuideFixture, "a ping goes where the mouse, the stick or the map's cursor points") {
    const auto pinged = [&] { return panels.take_requests().at(0).at; };
    analog.pointer = {12, 5};
    tap(Action::ping);
    CHECK(pinged() == at_u(12, 5));

    tap(Action::map);
    panels.lay_out(
        std::array{view::guide::Hotspot{{{100, 100}, {500, 260}}, view::guide::Hotspot::Kind::chart}});
    analog.pointer = {400, 120};
    CHECK(tap(left_click));
    CHECK(pinged() == at_u(30, 2));

    analog = {.aim = {1, 0}, .on_pad = true};
    pass(5);
    tap(Action::ping);
    CHECK(pinged() == at_u(39.5, 8));
    tap(Action::map);
    tap(Action::ping);
    CHECK(pinged() == at_u(13, 8));
}

} // namespace
} // namespace skerry::test
