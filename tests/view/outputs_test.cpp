#include "tests/view/programs.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

void check_declined(const Finished& finished, std::string_view why) {
    CHECK(finished.status == 2);
    CHECK_MESSAGE(contains(finished.err, why), finished.err);
}

TEST_CASE("a screenshot replaces a file only with --force, and never the capture that is being replayed") {
    const TempDir dir;
    const std::filesystem::path fight = lost_fight(dir);
    const std::string bytes = read_file(fight);
    std::filesystem::create_hard_link(fight, dir / "hard.png");
    std::filesystem::create_symlink(fight, dir / "soft.png");
    for (const std::filesystem::path& file : {fight, dir / "hard.png", dir / "soft.png"}) {
        check_declined(run({program("skerry"), "replay", fight, "--screenshot", file}, headless()),
                       "own input");
        check_declined(run({program("skerry"), fight, "--screenshot", file, "--force"}, headless()),
                       "own input");
    }
    CHECK((read_file(fight) == bytes));

    write_file(dir / "old.png", "mine");
    check_declined(run({program("skerry"), "--screenshot", dir / "old.png"}, headless()), "--force");
    CHECK((read_file(dir / "old.png") == "mine"));
    CHECK(run({program("skerry"), "--screenshot", dir / "old.png", "--force"}, headless()).status == 0);
    CHECK(read_file(dir / "old.png").starts_with("\x89PNG"));
}

TEST_CASE("no output takes the name of a file that the run would make, or that a config file leads to") {
    const Server server;
    const TempDir dir;
    for (const std::string option : {"--record", "--keylog"}) {
        check_declined(run_client("skerry-bot", {server.invite(), "--profile", dir / "new", option,
                                                 dir / "new/identity", "--force"}),
                       "own input");
    }
    write_file(dir / "server.json", R"({ "state-dir": "world", "scenario": "fight.json" })");
    write_file(dir / "fight.json", "mine");
    for (const std::string_view file : {"world/save.db", "fight.json"}) {
        check_declined(run({program("skerry"), "host", "--bind", "127.0.0.1", "--port", "0", "--config",
                            dir / "server.json", "--screenshot", dir / file, "--force"},
                           headless()),
                       "own input");
    }
}

TEST_CASE("--record and --keylog replace a file only with --force, and never one of the profile") {
    const Server server;
    for (const std::string client : {"skerry", "skerry-bot"}) {
        for (const std::string option : {"--record", "--keylog"}) {
            CAPTURE(client);
            CAPTURE(option);
            const TempDir dir;
            write_file(dir / "notes", "mine");
            check_declined(run_client(client, {server.invite(), option, dir / "notes"}), "--force");
            CHECK((read_file(dir / "notes") == "mine"));
            REQUIRE(run_client(client,
                               {server.invite(), option, dir / "notes", "--force", "--profile", dir / "me"})
                        .status == 0);
            CHECK_FALSE(read_file(dir / "notes").starts_with("mine"));

            for (const auto& entry : std::filesystem::directory_iterator(dir / "me")) {
                if (entry.is_regular_file() && entry.file_size() > 0) {
                    check_declined(run_client(client, {server.invite(), option, entry.path(), "--force",
                                                       "--profile", dir / "me"}),
                                   "own input");
                }
            }
        }
    }
}

TEST_CASE("a key log is added to, and two outputs never share a file") {
    const Server server;
    const TempDir dir;
    for (const std::string client : {"skerry", "skerry-bot"}) {
        CHECK(run_client(client, {server.invite(), "--keylog", dir / "keys"}).status == 0);
        check_declined(run_client(client, {server.invite(), "--keylog", dir / "a", "--record", dir / "./a"}),
                       "two outputs");
    }
    CHECK(std::ranges::count(read_file(dir / "keys"), '\n') >= 2);
}

TEST_CASE("if one bot's capture is in the way, no bot's is begun") {
    const Server server;
    const TempDir dir;
    write_file(dir / "run-3.skcap", "mine");
    check_declined(run_client("skerry-bot", {server.invite(), "--count", "3", "--record", dir / "run.skcap"}),
                   "run-3.skcap already exists");
    CHECK((read_file(dir / "run-3.skcap") == "mine"));
    CHECK_FALSE(exists(dir / "run.skcap"));
}

TEST_CASE("a window that hosts does not write over what its server reads") {
    const TempDir dir;
    const std::string arena = quiet_arena(dir);
    check_declined(run_client("skerry", {"host", "--bind", "127.0.0.1", "--port", "0", "--scenario=" + arena,
                                         "--record", arena, "--force"}),
                   "own input");
}

TEST_CASE(
    "the window and the bot take ~ for the home folder where the shell has not, and refuse a variable") {
    const Server server;
    for (const std::string client : {"skerry", "skerry-bot"}) {
        const TempDir home;
        std::vector<std::string> command{"env",
                                         "-C",
                                         home.path(),
                                         "HOME=" + home.path().string(),
                                         program(client),
                                         server.invite(),
                                         "--profile=~/me",
                                         "--record=~/own.skcap",
                                         "--keylog='~/keys'"};
        command.emplace_back(client == "skerry" ? "--screenshot=~/shot.png" : "--seconds=1");
        CHECK(run(command, headless()).status == 0);
        CHECK((exists(home / "me") && exists(home / "own.skcap") && exists(home / "keys")));
        CHECK_FALSE(exists(home / "~"));
        check_declined(run_client(client, {server.invite(), "--profile", home / "$USER"}), "variable");
    }
}

} // namespace
} // namespace skerry::test
