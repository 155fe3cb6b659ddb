#include "tests/view/app_driver.hpp"
#include "tests/view/programs.hpp"
#include "tests/view/scene_fixture.hpp"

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
        AppDriver driver({.name = "Ada", .profile = profile.path()});
        SDL_SetClipboardText(("  \"" + server.invite() + "\" \n").c_str());
        driver.tap(SDL_SCANCODE_V, KMOD_LCTRL);
        driver.tap(SDL_SCANCODE_RETURN);
        REQUIRE(driver.has_character());
    }
    AppDriver driver({.profile = profile.path()});
    CHECK(driver.app().screen() == Screen::start);
    driver.press_button(3);
    REQUIRE(driver.has_character());
    CHECK(driver.until(
        [&] { return driver.view().roster.size() == 1 && driver.view().roster[0].name == "Ada"; }));
}

TEST_CASE("a refusal appears in the window, and trying again works once there is room") {
    const Server server({"--max-players", "1"});
    link::KeepaliveLink first({.invite = *net::parse_invite(server.invite()), .name = "First"});
    REQUIRE(eventually([&] { return first.frame({}).me() != nullptr; }));

    AppDriver driver({.invite = server.invite()});
    REQUIRE(driver.reaches(Screen::error));
    CHECK(contains(driver.app().failure()->message, "full"));
    first.quit();
    driver.press_button(0, Side::left);
    CHECK(driver.has_character());
}

TEST_CASE("the start screen hosts a real server, whose invite can be copied, and closing asks while a friend "
          "plays") {
    const TempDir dir;
    AppDriver driver({.server_options = loopback_host(dir)});
    driver.press_button(2);
    driver.press_button(0);
    REQUIRE(driver.has_character());
    driver.press_button(0, Side::left);
    const std::unique_ptr<char, void (*)(void*)> copied(SDL_GetClipboardText(), SDL_free);
    REQUIRE(static_cast<bool>(net::parse_invite(copied.get())));

    Observer observer(copied.get());
    REQUIRE(driver.until([&] { return observer.other() != nullptr && driver.view().roster.size() == 2; }));
    driver.ask_to_close();
    CHECK(driver.app().screen() == Screen::confirm_end);
    driver.press_button(0, Side::left);
    CHECK(driver.app().screen() == Screen::playing);
    CHECK(observer.poll().status != link::Status::ended);

    driver.ask_to_close();
    driver.press_button(0, Side::right);
    CHECK(driver.app().screen() == Screen::closed);
    CHECK(eventually(
        [&] { return observer.poll().error == net::ConnectionEnd{net::EndReason::stopping}.message(); }));
}

TEST_CASE("the host's menu kicks a friend, and bans one after asking, which changes the invite") {
    const TempDir dir;
    AppDriver driver({.host = true, .server_options = loopback_host(dir)});
    REQUIRE(driver.has_character());
    const auto copy_invite = [&] {
        driver.tap(SDL_SCANCODE_ESCAPE);
        driver.press_button(2, Side::left);
        return std::string(std::unique_ptr<char, void (*)(void*)>(SDL_GetClipboardText(), SDL_free).get());
    };
    const auto open_list_with = [&](Observer& observer) {
        REQUIRE(
            driver.until([&] { return observer.other() != nullptr && driver.view().roster.size() == 2; }));
        driver.tap(SDL_SCANCODE_ESCAPE);
        driver.press_button(2, Side::right);
        REQUIRE(driver.app().screen() == Screen::friends);
    };
    const auto parting_words = [&](Observer& observer) {
        REQUIRE(driver.until([&] {
            return observer.poll().status == link::Status::ended && driver.view().roster.size() == 1;
        }));
        driver.tap(SDL_SCANCODE_ESCAPE);
        return observer.poll().error;
    };
    const std::string invite = copy_invite();
    Observer kicked(invite);
    open_list_with(kicked);
    driver.press_button(1, Side::left);
    CHECK(contains(parting_words(kicked), net::ConnectionEnd{net::EndReason::kicked}.message()));

    Observer banned(invite);
    open_list_with(banned);
    driver.press_button(1, Side::right);
    driver.press_button(0, Side::right);
    CHECK(contains(parting_words(banned), net::ConnectionEnd{net::EndReason::banned}.message()));

    REQUIRE(driver.until([&] { return copy_invite() != invite; }));
    Observer newcomer(copy_invite());
    CHECK(driver.until([&] { return newcomer.other() != nullptr; }));
}

TEST_CASE(
    "hosting remembers a relay that a flag names, and gives the settings only where nothing else is said") {
    using Words = std::vector<std::string>;
    const TempDir dir;
    write_file(dir / "server.json", R"({"relay": "other.example", "map-port": false})");
    view::Settings settings;
    // This only asks the server for its configuration, so no router is looked for.
    const auto added_to = [&](Words options) {
        options.insert(options.end(), {"--state-dir", dir / "state"});
        Words all = *view::HostedServer::with_settings(program("skerry-server"), options, settings);
        all.resize(all.size() - options.size());
        return all;
    };
    CHECK(added_to({"--relay", "relay.example"}) == Words{"--map-port=true"});
    CHECK(added_to({"--map-port=false"}) == Words{"--relay=relay.example"});
    CHECK(added_to({"--config", dir / "server.json"}).empty());
    CHECK(added_to({"--relay", "203.0.113"}).empty());
    CHECK(settings.relay == "relay.example");
    settings.map_port = false;
    CHECK(added_to({"--relay", "off"}).empty());
    CHECK(settings.relay.empty());

    settings.relay = "203.0.113";
    const auto refused =
        view::HostedServer::with_settings(program("skerry-server"), {"--state-dir", dir / "state"}, settings);
    CHECK(contains(refused.error().message, "the relay in your settings"));
}

TEST_CASE("a host who has closed the offer of the invite is told when a better one comes") {
    net::Invite invite{{{"192.168.1.4", 7440}}};
    view::InviteOffer offer;
    const auto opens_for = [&](const std::string& reach, bool under_way) {
        offer.close();
        offer.update(invite.text(), reach, under_way);
        return offer.is_open();
    };
    CHECK(opens_for("asking", false));
    CHECK_FALSE(opens_for("asking", false));
    CHECK(opens_for("refused", false));
    CHECK_FALSE(offer.has_changed());
    invite.secret = net::Secret::random();
    CHECK_FALSE(opens_for("unanswered", true));
    invite.endpoints.push_back({"203.0.113.9", 7440});
    CHECK(opens_for("anyone", true));
    CHECK(offer.has_changed());
}

TEST_CASE("a ban hits the seat that was picked, whatever others are called, and names whom to invite again") {
    const TempDir dir;
    Result<view::HostedServer> server =
        view::HostedServer::start(program("skerry-server"), loopback_host(dir), false);
    REQUIRE(eventually([&] { return !server->local_invite().empty(); }));
    const auto request = [&](const std::string& name) {
        return net::JoinRequest{.invite = *net::parse_invite(server->local_invite()), .name = name};
    };
    link::KeepaliveLink namesake(request("1"));
    REQUIRE(eventually([&] { return namesake.frame({}).me() != nullptr; }));
    link::KeepaliveLink pest(request("Pest"));
    REQUIRE(eventually([&] { return pest.frame({}).seat == Seat{1}; }));
    link::KeepaliveLink absent(request("Grey Seal"));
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
    AppDriver driver({.invite = server.invite(), .record = dir / "pipe"});
    REQUIRE(driver.has_character());
    const auto amber = [&] { return pixels_of(driver.app().capture(), view::paint::interruptible); };
    const int before = amber();
    close(reader);
    CHECK(driver.until([&] { return amber() > before + 20; }));
    CHECK(driver.plays_for(one_second));
}

TEST_CASE("a server that cannot start says why in the window, and a host who is alone closes unasked") {
    const TempDir dir;
    Server squatter;
    AppDriver driver({.host = true, .server_options = loopback_host(dir, squatter.port())});
    REQUIRE(driver.reaches(Screen::error));
    CHECK(contains(driver.app().failure()->message, std::to_string(squatter.port())));

    squatter.stop();
    driver.tap(SDL_SCANCODE_RETURN);
    REQUIRE(driver.has_character());
    driver.ask_to_close();
    CHECK(driver.app().screen() == Screen::closed);
}

TEST_CASE("a button is rebound in the settings and kept in the profile") {
    const TempDir profile;
    {
        AppDriver driver({.profile = profile.path()});
        driver.press_button(0, Side::left);
        REQUIRE(driver.app().screen() == Screen::settings);
        driver.press_button(1, Side::right);
        driver.press_button(2, Side::right);
        driver.tap(SDL_SCANCODE_K);
        driver.press_button(0, Side::right);
        CHECK(driver.app().screen() == Screen::start);
    }
    CHECK(view::load_settings(profile.path())
              ->bindings.action({view::Device::key, SDL_SCANCODE_K})
              .has_value());
}

} // namespace
} // namespace skerry::test
