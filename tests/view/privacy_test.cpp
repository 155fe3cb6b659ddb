#include "tests/support/process.hpp"
#include "tests/view/programs.hpp"

#include <doctest/doctest.h>

#include <csignal>

namespace skerry::test {
namespace {

std::string secret_of(const std::string& invite) {
    return net::parse_invite(invite)->secret.text();
}

/// Whether the text holds as many as twelve consecutive digits of the secret.
bool shows_part_of(const std::string& secret, const std::string& text) {
    for (std::size_t at = 0; at + 12 <= secret.size(); ++at) {
        if (contains(text, secret.substr(at, 12))) {
            return true;
        }
    }
    return false;
}

TEST_CASE(
    "an invite that is given as an argument is wiped from the process list, even one broken by a line") {
    const Server server;
    const std::string secret = secret_of(server.invite());
    std::string wrapped = server.invite();
    wrapped.insert(wrapped.find(secret) + 8, "\n");
    int number = 0;
    for (const std::string client : {"skerry", "skerry-bot"}) {
        for (const std::string& invite : {server.invite(), wrapped}) {
            const std::string name = "Guest" + std::to_string(++number);
            const Process joiner({program(client), invite, "--name", name}, headless());
            REQUIRE(server.logs(name + "\" joined"));
            const std::string shown = command_lines_under(joiner.id());
            CHECK(contains(shown, name));
            CHECK_FALSE(shows_part_of(secret, shown));
        }
    }
}

TEST_CASE("- reads the invite from standard input") {
    const Server server;
    const TempDir dir;
    write_file(dir / "invite", server.invite() + "\r\n");
    for (const std::string client : {"skerry", "skerry-bot"}) {
        const Process joiner(
            {"sh", "-c", R"(exec "$@" <"$0")", dir / "invite", program(client), "-", "--name", client},
            headless());
        CHECK(server.logs(client + "\" joined"));
        const Finished given_none = run_client(client, {"-"});
        CHECK(given_none.status == 2);
        CHECK(contains(given_none.err, "standard input"));
    }
}

TEST_CASE("no error repeats the secret, however the invite was damaged or misplaced") {
    const std::string secret = net::Secret::random().text();
    const std::string invite = "skerry://127.0.0.1:1/" + secret;
    const auto check_discreet = [&](const Finished& failed) {
        CHECK(failed.status == 2);
        CHECK_FALSE_MESSAGE(shows_part_of(secret, failed.out + failed.err), failed.err);
    };
    for (const std::string client : {"skerry", "skerry-bot"}) {
        check_discreet(run_client(client, {"skerry://127.0.0.1:1" + secret}));
        check_discreet(run_client(client, {"Join:", invite}));
        check_discreet(run_client(client, {"x", "--record", invite}));
    }
    check_discreet(run_client("skerry", {"replay", invite}));
    check_discreet(run_client("skerry", {"host", "--bind", "127.0.0.1", "--port", "0", invite}));
}

TEST_CASE("a window that hosts keeps the invite out of the journal") {
    const TempDir dir;
    // systemd uses this variable to say which stream is the journal's.
    const char* const as_service = R"sh(JOURNAL_STREAM=$(stat -L -c %d:%i /proc/$$/fd/1) exec "$@")sh";
    Process window({"sh", "-c", as_service, "sh", program("skerry"), "host", "--bind", "127.0.0.1", "--port",
                    "0", "--state-dir", dir.path()},
                   headless());
    REQUIRE(eventually([&] { return contains(window.err(), "joined"); }));
    const Finished asked =
        run({program("skerry-server"), "admin", "--state-dir", dir.path(), "--timeout", "60", "invite"});
    window.signal(SIGTERM);
    CHECK(window.wait() == 0);
    CHECK_FALSE(shows_part_of(secret_of(asked.out), window.out() + window.err()));
    CHECK(contains(window.out(), "menu"));
}

TEST_CASE("the login name is shown only if the player chose it, even where an earlier release stored it") {
    const TempDir profile;
    const auto name_shown = [&](const std::vector<std::string>& options) {
        const Server server;
        Observer observer(server.invite());
        std::vector<std::string> command{program("skerry"), server.invite(), "--profile", profile.path()};
        command.insert(command.end(), options.begin(), options.end());
        std::vector<std::string> environment = headless();
        environment.emplace_back("USER=alovelace");
        Process window(command, environment);
        REQUIRE(eventually([&] { return observer.poll().roster.size() == 2; }));
        const link::View& view = observer.poll();
        std::string name = view.roster[view.roster[0].seat == view.seat ? 1 : 0].name;
        window.signal(SIGTERM);
        REQUIRE(window.wait() == 0);
        return name;
    };
    const std::string made_up = name_shown({});
    CHECK(made_up != "alovelace");
    CHECK(name_shown({}) == made_up);

    write_file(profile / "settings.json", R"({"version": 1, "name": "alovelace"})");
    CHECK(name_shown({}) != "alovelace");
    CHECK(name_shown({"--name", "alovelace"}) == "alovelace");
    CHECK(name_shown({}) == "alovelace");
    write_file(profile / "settings.json", R"({"version": 1, "name": "Ada"})");
    CHECK(name_shown({}) == "Ada");
}

} // namespace
} // namespace skerry::test
