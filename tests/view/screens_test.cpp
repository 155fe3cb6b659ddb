#include "tests/view/sitting.hpp"
#include "tests/view/studio.hpp"
#include "tests/view/visit.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace skerry::test {
namespace {

using view::Screen;

std::vector<std::string> loopback_host(const TempDir& dir, std::uint16_t port = 0) {
    return {"--bind", "127.0.0.1", "--port", std::to_string(port), "--state-dir", dir / "state"};
}

TEST_CASE("an invite pasted with stray spaces and quotes joins, and the next start can rejoin it") {
    const Server server;
    const TempDir profile;
    {
        Sitting sitting({.name = "Ada", .profile = profile.path()});
        SDL_SetClipboardText(("  \"" + server.invite() + "\" \n").c_str());
        sitting.tap(SDL_SCANCODE_V, KMOD_LCTRL);
        sitting.tap(SDL_SCANCODE_RETURN);
        REQUIRE(sitting.has_character());
    }
    Sitting sitting({.profile = profile.path()});
    CHECK(sitting.app().screen() == Screen::start);
    sitting.press_button(2);
    REQUIRE(sitting.has_character());
    CHECK(sitting.until(
        [&] { return sitting.view().roster.size() == 1 && sitting.view().roster[0].name == "Ada"; }));
}

TEST_CASE("a refusal appears in the window, and trying again works once there is room") {
    const Server server({"--max-players", "1"});
    link::AttendedLink first({.invite = *net::parse_invite(server.invite()), .name = "First"});
    REQUIRE(eventually([&] { return first.frame({}).me() != nullptr; }));

    Sitting sitting({.invite = server.invite()});
    REQUIRE(sitting.reaches(Screen::error));
    CHECK(contains(sitting.app().failure()->message, "full"));
    first.quit();
    sitting.press_button(0, Side::left);
    CHECK(sitting.has_character());
}

TEST_CASE("the start screen hosts a real server, whose invite can be copied, and closing asks while a friend "
          "plays") {
    const TempDir dir;
    Sitting sitting({.server_options = loopback_host(dir)});
    sitting.press_button(1);
    REQUIRE(sitting.has_character());
    sitting.press_button(0, Side::left);
    const std::unique_ptr<char, void (*)(void*)> copied(SDL_GetClipboardText(), SDL_free);
    REQUIRE(static_cast<bool>(net::parse_invite(copied.get())));

    Witness witness(copied.get());
    REQUIRE(sitting.until([&] { return witness.other() != nullptr && sitting.view().roster.size() == 2; }));
    sitting.ask_to_close();
    CHECK(sitting.app().screen() == Screen::ending);
    sitting.press_button(0, Side::left);
    CHECK(sitting.app().screen() == Screen::playing);
    CHECK(witness.look().status != link::Status::ended);

    sitting.ask_to_close();
    sitting.press_button(0, Side::right);
    CHECK(sitting.app().screen() == Screen::closed);
    CHECK(
        eventually([&] { return witness.look().error == net::Ending{net::EndReason::stopping}.message(); }));
}

TEST_CASE("the host's menu kicks a friend, and bans one after asking, which changes the invite") {
    const TempDir dir;
    Sitting sitting({.host = true, .server_options = loopback_host(dir)});
    REQUIRE(sitting.has_character());
    const auto copy_invite = [&] {
        sitting.tap(SDL_SCANCODE_ESCAPE);
        sitting.press_button(2, Side::left);
        return std::string(std::unique_ptr<char, void (*)(void*)>(SDL_GetClipboardText(), SDL_free).get());
    };
    const auto open_list_with = [&](Witness& witness) {
        REQUIRE(
            sitting.until([&] { return witness.other() != nullptr && sitting.view().roster.size() == 2; }));
        sitting.tap(SDL_SCANCODE_ESCAPE);
        sitting.press_button(2, Side::right);
        REQUIRE(sitting.app().screen() == Screen::friends);
    };
    const auto parting_words = [&](Witness& witness) {
        REQUIRE(sitting.until([&] {
            return witness.look().status == link::Status::ended && sitting.view().roster.size() == 1;
        }));
        sitting.tap(SDL_SCANCODE_ESCAPE);
        return witness.look().error;
    };
    const std::string invite = copy_invite();
    Witness kicked(invite);
    open_list_with(kicked);
    sitting.press_button(1, Side::left);
    CHECK(contains(parting_words(kicked), net::Ending{net::EndReason::kicked}.message()));

    Witness banned(invite);
    open_list_with(banned);
    sitting.press_button(1, Side::right);
    sitting.press_button(0, Side::right);
    CHECK(contains(parting_words(banned), net::Ending{net::EndReason::banned}.message()));

    REQUIRE(sitting.until([&] { return copy_invite() != invite; }));
    Witness newcomer(copy_invite());
    CHECK(sitting.until([&] { return newcomer.other() != nullptr; }));
}

TEST_CASE("a ban hits the seat that was picked, whatever others are called, and names whom to invite again") {
    const TempDir dir;
    Result<view::HostedServer> server =
        view::HostedServer::start(program("skerry-server"), loopback_host(dir), false);
    REQUIRE(eventually([&] { return !server->local_invite().empty(); }));
    const auto request = [&](const std::string& name) {
        return net::JoinRequest{.invite = *net::parse_invite(server->local_invite()), .name = name};
    };
    link::AttendedLink namesake(request("1"));
    REQUIRE(eventually([&] { return namesake.frame({}).me() != nullptr; }));
    link::AttendedLink pest(request("Pest"));
    REQUIRE(eventually([&] { return pest.frame({}).seat == Seat{1}; }));
    link::AttendedLink absent(request("Grey Seal"));
    REQUIRE(eventually([&] { return namesake.frame({}).roster.size() == 3; }));
    absent.quit();
    REQUIRE(eventually([&] { return namesake.frame({}).roster.size() == 2; }));

    server->ban(Seat{1});
    REQUIRE(eventually([&] { return server->ban_outcome() || !server->order_failure().empty(); }));
    REQUIRE(server->order_failure() == "");
    CHECK(server->ban_outcome()->forgotten == "1");
    CHECK(contains(server->ban_outcome()->invite_again, "Grey Seal"));
    CHECK(eventually([&] { return pest.frame({}).status == link::Status::ended; }));
    CHECK(namesake.frame({}).status != link::Status::ended);
}

TEST_CASE("when the recording fails, the window says so and play goes on") {
    const TempDir dir;
    const Server server({"--scenario", quiet_arena(dir)});
    // A pipe that nobody reads any more fails a write as a full disk does.
    REQUIRE(mkfifo((dir / "pipe").c_str(), 0600) == 0);
    const int reader = open((dir / "pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    Sitting sitting({.invite = server.invite(), .record = dir / "pipe"});
    REQUIRE(sitting.has_character());
    const auto amber = [&] { return pixels_of(sitting.app().capture(), view::paint::interruptible); };
    const int before = amber();
    close(reader);
    CHECK(sitting.until([&] { return amber() > before + 20; }));
    CHECK(sitting.plays_for(one_second));
}

TEST_CASE("a server that cannot start says why in the window, and a host who is alone closes unasked") {
    const TempDir dir;
    Server squatter;
    Sitting sitting({.host = true, .server_options = loopback_host(dir, squatter.port())});
    REQUIRE(sitting.reaches(Screen::error));
    CHECK(contains(sitting.app().failure()->message, std::to_string(squatter.port())));

    squatter.stop();
    sitting.tap(SDL_SCANCODE_RETURN);
    REQUIRE(sitting.has_character());
    sitting.ask_to_close();
    CHECK(sitting.app().screen() == Screen::closed);
}

TEST_CASE("a button is rebound in the settings and kept in the profile") {
    const TempDir profile;
    {
        Sitting sitting({.profile = profile.path()});
        sitting.press_button(0, Side::left);
        REQUIRE(sitting.app().screen() == Screen::settings);
        sitting.press_button(1, Side::right);
        sitting.tap(SDL_SCANCODE_K);
        sitting.press_button(0, Side::right);
        CHECK(sitting.app().screen() == Screen::start);
    }
    CHECK(view::load_settings(profile.path())
              ->bindings.action({view::Device::key, SDL_SCANCODE_K})
              .has_value());
}

} // namespace
} // namespace skerry::test
