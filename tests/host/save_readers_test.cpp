#include "tests/host/saves.hpp"

// The save beside viewers, editors and backup tools.

namespace skerry::test {
namespace {

TEST_CASE("a program that is reading the save holds up no write, and so nothing is lost") {
    Server server(on_islet());
    const Sql viewer(server.state_dir() / "save.db");
    SUBCASE("as it is") {}
    SUBCASE("having switched it to WAL") {
        viewer("PRAGMA journal_mode = WAL");
    }
    viewer("BEGIN; SELECT * FROM world");
    CHECK(server.admin({"next-land"}).status == 0);
    CHECK(server.health().status == 0);
    const TempDir copy;
    CHECK(server.admin({"backup", copy / "save.db"}).status == 0);
    CHECK(Sql(copy / "save.db")("SELECT cycle FROM world") == "1 ");
    CHECK(server.admin({"stop"}).status == 0);
    server.restart();
    CHECK(cycle_of(server) == 1);
}

TEST_CASE("while a writer has the save locked, every command says so, and a stop loses nothing") {
    Server server(on_islet());
    const Sql editor(server.state_dir() / "save.db");
    editor("BEGIN EXCLUSIVE");
    check_refused(server.admin({"next-land"}), 1, "locked by another program");
    check_refused(server.health(), 1, "locked by another program");
    check_refused(server.admin({"stop"}), 1, "The server has not stopped");
    const Json status = json_of(server.admin({"--json", "status"}));
    CHECK(status["saved"] == false);
    CHECK(contains(status["storage_problem"].get<std::string>(), "locked"));
    const TempDir copy;
    CHECK(server.admin({"backup", copy / "save.db"}).status == 0);
    CHECK(Sql(copy / "save.db")("SELECT cycle FROM world") == "1 ");

    SUBCASE("an empty server saves by itself once the lock is gone") {
        editor("ROLLBACK");
        CHECK(eventually([&] { return server.health().status == 0; }));
    }
    SUBCASE("a signal does not wait for the lock") {
        CHECK(server.stop() == 0);
    }
    server.restart();
    CHECK(cycle_of(server) == 1);
}

TEST_CASE("a save that is busy at the start is not called damaged, and the status asks for another try") {
    const TempDir state;
    write_file(state / "save.db", stored_save());
    const Sql editor(state / "save.db");
    editor("BEGIN EXCLUSIVE");
    const Finished busy = serve_from(state.path());
    check_refused(busy, 1, "locked by another program");
    CHECK_FALSE(contains(busy.err, "damaged"));
    editor("ROLLBACK");
    CHECK(contains(serve_from(state.path()).err, "bank 42"));
}

TEST_CASE("a write-ahead log is read with its own save, and is never laid over another") {
    const TempDir state;
    write_file(state / "save.db", stored_save());
    {
        const Sql tool(state / "save.db");
        tool.keep_log();
        tool("PRAGMA journal_mode = WAL; UPDATE world SET cycle = 9");
    }
    REQUIRE(std::filesystem::file_size(state / "save.db-wal") > 0);
    std::string expected = "seed 7, cycle 3, bank 42";
    std::vector<std::string> options;
    SUBCASE("its own") {
        expected = "seed 7, cycle 9, bank 42";
    }
    SUBCASE("a backup that is copied over it") {
        write_file(state / "save.db", stored_save());
    }
    SUBCASE("a backup that is restored") {
        const TempDir elsewhere;
        write_file(elsewhere / "old.db", stored_save());
        const Json restored = json_of(admin_in(state.path(), {"--json", "restore", elsewhere / "old.db"}));
        CHECK(Sql(restored["kept"].get<std::string>())("SELECT cycle FROM world") == "9 ");
    }
    SUBCASE("a new world") {
        std::filesystem::rename(state / "save.db", state / "old.db");
        options = {"--seed", "8"};
        expected = "seed 8, cycle 0, bank 0";
    }
    for (int run = 0; run < 2; ++run) {
        const Finished server = serve_from(state.path(), options);
        CHECK_MESSAGE(contains(server.err, expected), server.err);
        CHECK_FALSE(std::filesystem::exists(state / "save.db-wal"));
    }
    CHECK(Sql(state / "save.db")("PRAGMA journal_mode") == "delete ");
}

TEST_CASE("a save in WAL mode that is newer than a log which would change it is refused, with both ways on") {
    const TempDir state;
    write_file(state / "save.db", stored_save());
    Sql(state / "save.db")("PRAGMA journal_mode = WAL");
    const std::string backup = read_file(state / "save.db");
    {
        const Sql tool(state / "save.db");
        tool.keep_log();
        tool("UPDATE world SET cycle = 9");
    }
    const std::filesystem::path log = state / "save.db-wal";
    std::filesystem::last_write_time(log, std::filesystem::last_write_time(log) - std::chrono::hours(1));
    write_file(state / "save.db", backup);
    check_refused(serve_from(state.path()), 2, "newer than the write-ahead log");
    SUBCASE("it was copied in") {
        std::filesystem::remove(log);
        CHECK(contains(serve_from(state.path()).err, "cycle 3"));
    }
    SUBCASE("they belong together") {
        REQUIRE(run({"touch", log}).status == 0);
        CHECK(contains(serve_from(state.path()).err, "cycle 9"));
    }
}

TEST_CASE("a save that is a link stays one, and keeps the permissions that it was given") {
    using std::filesystem::perms;
    const TempDir state;
    const TempDir elsewhere;
    write_file(elsewhere / "world.db", stored_save());
    const perms shared = perms::owner_read | perms::owner_write | perms::group_read;
    std::filesystem::permissions(elsewhere / "world.db", shared);
    std::filesystem::create_symlink(elsewhere / "world.db", state / "save.db");
    const Server server({"--state-dir", state.path()});
    CHECK(admin_in(state.path(), {"next-land"}).status == 0);
    CHECK(std::filesystem::is_symlink(state / "save.db"));
    CHECK(std::filesystem::status(elsewhere / "world.db").permissions() == shared);
    CHECK(Sql(elsewhere / "world.db")("SELECT cycle FROM world") == "4 ");
}

} // namespace
} // namespace skerry::test
