#include "server/host/admin/commands.hpp"
#include "tests/host/saves.hpp"

namespace skerry::test {
namespace {

TEST_CASE("a backup is a save that another server carries on from, and overwrites nothing") {
    LiveGame hosted;
    Guest& guest = hosted.join();
    hosted.harvest(guest);
    hosted.walk(guest, islet_home);
    REQUIRE(hosted.until([&] { return guest.state().docking.bank == 2; }));

    const TempDir restored;
    CHECK(hosted.admin({"backup", restored / "save.db"}).status == 0);
    const std::string copy = read_file(restored / "save.db");
    CHECK(hosted.admin({"backup", "-"}).out == copy);
    CHECK(admin_by_shell(hosted.server, R"("$@" | cat)", {"backup", "/dev/stdout"}).out == copy);
    CHECK(read_file(json_of(hosted.admin({"--json", "backup"}))["backup"].get<std::string>()) == copy);
    check_refused(hosted.admin({"backup", restored / "save.db"}), 1, "--force");
    CHECK(hosted.admin({"backup", "--force", restored / "save.db"}).status == 0);
    for (const std::string_view own : {"save.db", "secret"}) {
        const std::string before = read_file(hosted.server.state_dir() / own);
        CHECK(hosted.admin({"backup", "--force", hosted.server.state_dir() / own}).status == 1);
        CHECK(read_file(hosted.server.state_dir() / own) == before);
    }
    check_refused(hosted.admin({"backup", hosted.server.state_dir() / "save.db-wal"}), 1, "the server uses");
    check_refused(hosted.admin({"backup", restored / "missing/save.db"}), 1, "missing");
    CHECK(Server(on_islet({"--state-dir", restored.path()})).logs("seed 1, cycle 0, bank 2"));
}

TEST_CASE("a scenario has no save to back up or to restore") {
    const TempDir dir;
    write_file(dir / "fight.json",
               R"({ "seconds": 1, "arena": { "size": [9, 9] }, "players": [{ "at": [1, 1] }] })");
    write_file(dir / "old.db", stored_save());
    const Server server({"--scenario", dir / "fight.json"});
    check_refused(server.admin({"backup"}), 1, "has no save");
    check_refused(server.admin({"restore", dir / "old.db"}), 1, "has no save");
}

TEST_CASE("a backup is never a copy of damage") {
    Server server(on_islet());
    REQUIRE(server.admin({"next-land"}).status == 0);
    std::string bytes = read_file(server.state_dir() / "save.db");
    bytes.replace(bytes.size() - 4096, 4096, 4096, 'x');
    const TempDir copy;
    SUBCASE("a running server gives the world that it has") {
        write_file(server.state_dir() / "save.db", bytes);
        REQUIRE(server.admin({"backup", copy / "save.db"}).status == 0);
        CHECK(contains(serve_from(copy.path()).err, "seed 1, cycle 1"));
    }
    SUBCASE("without one it fails, and names a backup to go back to") {
        server.stop();
        write_file(server.state_dir() / "save.db", bytes);
        check_refused(server.admin({"backup", copy / "save.db"}), 2, "backups/latest.db");
        CHECK_FALSE(std::filesystem::exists(copy / "save.db"));
    }
}

TEST_CASE("the world survives a backup that is redirected onto the save") {
    Server server(on_islet());
    REQUIRE(server.admin({"next-land"}).status == 0);
    SUBCASE("while the server runs") {
        check_refused(admin_by_shell(server, R"("$@" > "$0/save.db")", {"backup", "-"}), 2,
                      "the save itself");
    }
    SUBCASE("while it is stopped") {
        server.stop();
        check_refused(admin_by_shell(server, R"("$@" > "$0/save.db")", {"backup", "-"}), 2,
                      "the save itself");
    }
    SUBCASE("by a command that never ran") {
        server.stop();
        admin_by_shell(server, R"(false > "$0/save.db")", {});
    }
    SUBCASE("through a pipe, as from a container") {
        admin_by_shell(server, R"("$@" | cat > "$0/save.db")", {"backup", "-"});
        server.stop();
    }
    server.restart();
    CHECK(cycle_of(server) == 1);
}

TEST_CASE("a backup neither goes to a terminal nor comes from one") {
    const Server server(on_islet());
    for (const std::string command : {"backup -", "backup /dev/stdout", "backup /dev/tty", "restore -"}) {
        const Finished typed = run({"script", "--quiet", "--return", "--command",
                                    program("skerry-server").string() + " admin " + command, "/dev/null"},
                                   {"SKERRY_STATE_DIR=" + server.state_dir().string(), "SHELL=/bin/sh"});
        CHECK(typed.status == 2);
        CHECK(contains(typed.out, "is a terminal"));
        CHECK_FALSE(contains(typed.out, "SQLite"));
    }
}

TEST_CASE("restore makes a backup the world, keeps the one that it replaces, and can be undone") {
    Server server(on_saved_islet());
    REQUIRE(server.admin({"next-land"}).status == 0);
    const TempDir dir;
    write_file(dir / "old.db", stored_save());
    Finished restored;
    SUBCASE("while the server runs") {
        restored = server.admin({"--json", "restore", dir / "old.db"});
        CHECK(cycle_of(server) == 3);
    }
    SUBCASE("while it is stopped") {
        server.stop();
        restored = server.admin({"--json", "restore", dir / "old.db"});
    }
    SUBCASE("from a pipe, as in a container") {
        restored = admin_by_shell(server, "cat " + (dir / "old.db").string() + R"( | "$@")",
                                  {"--json", "restore", "-"});
    }
    CHECK(json_of(restored)["bank"] == 42);
    CHECK((read_file(dir / "old.db") == stored_save()));
    server.restart();
    CHECK(cycle_of(server) == 3);
    CHECK(server.admin({"restore", json_of(restored)["kept"]}).status == 0);
    CHECK(cycle_of(server) == 1);
    CHECK(files_named(server.state_dir(), "save.db").size() == 1);
}

TEST_CASE("those who are playing come back into a restored world by themselves") {
    const Server server(on_saved_islet());
    Process bot({program("skerry-bot"), server.invite(), "--idle", "--seconds", "600"});
    REQUIRE(server.logs("joined"));
    REQUIRE(server.admin({"restore", source_dir() / "tests/host/save-version-2.db"}).status == 0);
    CHECK(eventually([&] { return json_of(server.admin({"--json", "status"}))["players"] == 1; }));
    CHECK(json_of(server.admin({"--json", "status"}))["bank"] == 42);
    CHECK(bot.running());
}

TEST_CASE("a spawn that is under way ends when a restore replaces its world") {
    SteppedGame hosted;
    host::admin::Context context{.host = &hosted.host()};
    const std::vector<std::string> words{"stump", "3"};
    const auto spawning = std::get<host::admin::PendingAnswer>(host::admin::spawn(context, words));
    write_file(hosted.state_dir() / "staged", stored_save());
    hosted.host().storage().restore(hosted.state_dir() / "staged");
    REQUIRE(hosted.until([&] { return hosted.host().game().state().docking.bank == 42; }));
    const std::optional<host::admin::Answer> answer = spawning.poll();
    REQUIRE((answer && !*answer));
    CHECK(contains(answer->error().message, "the world was replaced"));
}

TEST_CASE("restore refuses what is no save, names the cause, and changes nothing") {
    Server server(on_islet());
    const TempDir dir;
    std::string through_a_terminal;
    for (const char byte : stored_save()) {
        through_a_terminal += byte == '\n' ? std::string("\r\n") : std::string(1, byte);
    }
    write_file(dir / "terminal.db", through_a_terminal);
    write_file(dir / "empty.db", "");
    write_file(dir / "cut.db", stored_save().substr(0, stored_save().size() - 100));
    write_file(dir / "packed.db", stored_save());
    REQUIRE(run({"gzip", dir / "packed.db"}).status == 0);
    write_file(dir / "newer.db", stored_save());
    Sql(dir / "newer.db")("PRAGMA user_version = 99");
    const std::string before = read_file(server.state_dir() / "save.db");
    for (const bool running : {true, false}) {
        check_refused(server.admin({"restore", dir / "terminal.db"}), 2, "is damaged");
        check_refused(server.admin({"restore", dir / "empty.db"}), 2, "it is empty");
        check_refused(server.admin({"restore", dir / "cut.db"}), 2, "is damaged");
        check_refused(server.admin({"restore", dir / "packed.db.gz"}), 2, "gunzip");
        check_refused(server.admin({"restore", dir / "newer.db"}), 2, "newer release");
        check_refused(server.admin({"restore", dir / "missing.db"}), 2, "No such file");
        CHECK((read_file(server.state_dir() / "save.db") == before));
        if (running) {
            server.stop();
        }
    }
}

TEST_CASE("restore replaces a damaged save, which is kept") {
    const TempDir state;
    write_file(state / "save.db", "my shopping list");
    const Json restored =
        json_of(admin_in(state.path(), {"--json", "restore", source_dir() / "tests/host/save-version-2.db"}));
    CHECK(read_file(restored["kept"].get<std::string>()) == "my shopping list");
    CHECK(contains(serve_from(state.path()).err, "bank 42"));
}

TEST_CASE("a spoiled save that cannot be written again stays, so that no start takes it for a new world") {
    Server server(on_islet({"--no-capture"}));
    REQUIRE(server.admin({"next-land"}).status == 0);
    const std::filesystem::path file = server.state_dir() / "save.db";
    const std::filesystem::path latest = server.state_dir() / "backups/latest.db";
    SUBCASE("by a running server, which says that all is not saved") {
        REQUIRE(run({"prlimit", "--pid", std::to_string(server.process().id()), "--fsize=8192:"}).status ==
                0);
        write_file(file, "half a copy");
        check_refused(server.admin({"stop"}), 1, "The server has not stopped");
        CHECK(json_of(server.admin({"--json", "status"}))["saved"] == false);
        CHECK(server.stop() == 1);
    }
    SUBCASE("by restore") {
        server.stop();
        write_file(file, "half a copy");
        CHECK(admin_by_shell(server, R"(exec prlimit --fsize=8192 "$@")", {"restore", latest}).status == 1);
    }
    SUBCASE("by a start") {
        server.stop();
        write_file(file, "");
        CHECK(run({"prlimit", "--fsize=8192", program("skerry-server"), "--bind", "127.0.0.1", "--port", "0",
                   "--state-dir", server.state_dir(), "--stop-with-stdin"})
                  .status == 1);
    }
    CHECK(std::filesystem::exists(file));
    CHECK(server.admin({"restore", latest}).status == 0);
    server.restart();
    CHECK(cycle_of(server) == 1);
}

TEST_CASE("a week of daily backups is kept, and nothing else is ever pruned") {
    const TempDir state;
    // The last is from a day when the clock was wrong.
    for (const std::string day : {"20200101", "20200102", "20200103", "20200104", "20200105", "20200106",
                                  "20200107", "20200101-mine", "29990101"}) {
        write_file(state / ("backups/daily-" + day + ".db"), stored_save());
    }
    REQUIRE(serve_from(state.path(), {"--seed", "5"}).status == 0);
    const std::vector<std::filesystem::path> kept = files_named(state / "backups", "daily-");
    REQUIRE(kept.size() == 8);
    CHECK(kept[0].filename() == "daily-20200101-mine.db");
    CHECK(kept[1].filename() == "daily-20200103.db");
    CHECK(Sql(kept[6])("SELECT seed FROM world") == "5 ");
}

TEST_CASE("a world whose save is removed while no server runs is still among the backups") {
    Server server(on_saved_islet());
    REQUIRE(server.admin({"next-land"}).status == 0);
    server.stop();
    std::filesystem::remove(server.state_dir() / "save.db");
    server.restart();
    CHECK(cycle_of(server) == 0);
    CHECK(server.admin({"restore", files_named(server.state_dir() / "backups", "replaced-").at(0)}).status ==
          0);
    CHECK(cycle_of(server) == 1);
}

} // namespace
} // namespace skerry::test
