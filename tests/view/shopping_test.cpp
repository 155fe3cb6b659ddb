#include "client/view/guide/shop.hpp"
#include "tests/view/app_driver.hpp"
#include "tests/view/programs.hpp"

#include <doctest/doctest.h>

// The shop and the choice of a land, through the whole window and against a real server.

namespace skerry::test {
namespace {

using view::guide::Page;

/// The forge sells two things for nothing, so that an empty bank can buy them.
std::string free_wares(const TempDir& dir) {
    std::filesystem::create_directories(dir / "purchases");
    const std::string rest =
        R"(, "description": "A gift.", "building": "forge", "cost": 0, "dodge": { "cooldown": 0.8 } })";
    write_file(dir / "purchases/oar.json", R"({ "name": "Oar")" + rest);
    write_file(dir / "purchases/pole.json", R"({ "name": "Pole")" + rest);
    return dir.path();
}

struct Shopper {
    TempDir dir;
    Server server{{"--data", free_wares(dir)}};
    AppDriver driver{{.invite = server.invite(), .name = "Ada"}};
    SDL_Joystick* pad = plug_gamepad(driver);

    Shopper() {
        REQUIRE(driver.has_character());
        REQUIRE(driver.until([&] { return view::guide::has_board(driver.view()); }));
    }
    const view::guide::Panels& panels() { return driver.app().game()->panels(); }
    const world::Board& board() const { return driver.view().board; }
    world::PurchaseId id_of(std::string_view name) const {
        const auto& purchases = driver.view().catalogue->purchases;
        return static_cast<world::PurchaseId>(
            std::ranges::find(purchases, name, &world::PurchaseEntry::name) - purchases.begin());
    }
    bool owns(std::string_view name) const { return view::guide::is_owned(driver.view(), id_of(name)); }
    bool wears(std::string_view name) const {
        return std::ranges::count(board().seats[0].loadout, id_of(name)) > 0;
    }
    void press(SDL_GameControllerButton button) { tap_on(pad, button, driver); }

    void tilt(view::Point way) const {
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, static_cast<Sint16>(way.x * 32'000));
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, static_cast<Sint16>(way.y * 32'000));
    }
    void walk_to_forge() {
        const link::View& seen = driver.view();
        const std::size_t forge = seen.catalogue->purchases[id_of("Oar")].building;
        REQUIRE(driver.until([&] {
            const view::Point offset = view::in_u(seen.catalogue->buildings[forge].at - seen.me()->motion.at);
            const bool there = view::length(offset) < 1.5F;
            tilt(there ? view::Point{} : view::polar(view::bearing(offset), 0.7F));
            return there;
        }));
    }
    void highlight(std::string_view name) {
        const auto wares = view::guide::wares_of(driver.view(), panels().building());
        for (std::size_t steps = 0; wares.at(panels().choice()).id != id_of(name); ++steps) {
            REQUIRE(steps < wares.size());
            press(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
        }
    }
};

TEST_CASE_FIXTURE(Shopper, "a gamepad alone buys, unequips, chooses a land, stays and sails") {
    walk_to_forge();
    press(SDL_CONTROLLER_BUTTON_X);
    REQUIRE(panels().page() == Page::shop);
    highlight("Pole");
    press(SDL_CONTROLLER_BUTTON_A);
    REQUIRE(driver.until([&] { return owns("Pole") && wears("Pole"); }));
    press(SDL_CONTROLLER_BUTTON_A);
    CHECK(driver.until([&] { return !wears("Pole"); }));
    press(SDL_CONTROLLER_BUTTON_START);
    CHECK(panels().page() == Page::none);
    CHECK(driver.app().screen() == view::Screen::playing);

    press(SDL_CONTROLLER_BUTTON_Y);
    press(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    const std::string wanted = board().offers.at(1).land_id;
    press(SDL_CONTROLLER_BUTTON_A);
    REQUIRE(driver.until([&] { return board().leaves_at.has_value(); }));
    press(SDL_CONTROLLER_BUTTON_Y);
    REQUIRE(driver.until([&] { return !board().leaves_at && !driver.view().me()->ready; }));

    press(SDL_CONTROLLER_BUTTON_Y);
    CHECK(panels().choice() == 1);
    press(SDL_CONTROLLER_BUTTON_A);
    REQUIRE(driver.until([&] { return board().summary.has_value(); }));
    CHECK(driver.view().catalogue->land_id == wanted);
}

TEST_CASE_FIXTURE(Shopper, "a friend's proposal is agreed to by gamepad, and objected to by keyboard") {
    link::KeepaliveLink other({.invite = *net::parse_invite(server.invite()), .name = "Bo"});
    const auto propose = [&](std::string_view name) {
        REQUIRE(driver.until(
            [&] { return other.frame({}).board.seats.size() == 2 && !other.view().board.proposal; }));
        other.request({.kind = world::RequestKind::propose, .index = id_of(name)});
        REQUIRE(driver.until(
            [&] { return view::guide::is_asked(driver.view()) && panels().proposal_age() > 0.6F; }));
    };
    propose("Oar");
    const Ticks timer_ends = board().proposal->decided_at;
    press(SDL_CONTROLLER_BUTTON_X);
    REQUIRE(driver.until([&] { return owns("Oar"); }));
    CHECK(driver.view().whole_tick() < timer_ends - one_second);

    propose("Pole");
    driver.tap(SDL_SCANCODE_Q);
    REQUIRE(driver.until([&] { return !board().proposal; }));
    CHECK_FALSE(owns("Pole"));
}

TEST_CASE_FIXTURE(Shopper, "a click on a land's card votes for it") {
    driver.tap(SDL_SCANCODE_R);

    driver.click(driver.app().window().pixels() * view::Point{0.7F, 0.5F});
    const std::size_t last = board().offers.size() - 1;
    CHECK(driver.until([&] { return board().seats[0].vote == last && driver.view().me()->ready; }));
}

} // namespace
} // namespace skerry::test
