#include "tests/host/venue.hpp"

#include <doctest/doctest.h>
#include <sqlite3.h>

#include <csignal>
#include <set>

namespace skerry::test {
namespace {

using host::Save;

/// Another program's connection to the save.
class Sql {
public:
    explicit Sql(const std::filesystem::path& file) {
        REQUIRE(sqlite3_open(file.c_str(), &connection_) == SQLITE_OK);
        sqlite3_busy_timeout(connection_, 10'000);
    }
    ~Sql() { sqlite3_close(connection_); }
    Sql(const Sql&) = delete;
    Sql& operator=(const Sql&) = delete;

    /// Every value that the statements give, each followed by a space.
    std::string operator()(const char* statements) const {
        std::string values;
        const auto collect = [](void* text, int count, char** row, char** /*names*/) {
            for (const char* const value : std::span(row, count)) {
                static_cast<std::string*>(text)->append(value).append(" ");
            }
            return 0;
        };
        REQUIRE(sqlite3_exec(connection_, statements, collect, &values, nullptr) == SQLITE_OK);
        return values;
    }

private:
    sqlite3* connection_ = nullptr;
};

std::string stored_save() {
    return read_file(source_dir() / "tests/host/save-version-1.db");
}

Finished serve_from(const TempDir& state, const std::string& seed = "7") {
    return run({program("skerry-server"), "--bind", "127.0.0.1", "--port", "0", "--state-dir", state.path(),
                "--seed", seed, "--stop-with-stdin"});
}

/// Where each living guard stands, and which way it faces.
std::set<std::array<int, 3>> guards_seen_by(const Guest& guest) {
    std::set<std::array<int, 3>> guards;
    for (const replica::Enemy& enemy : guest.state().enemies) {
        guards.insert({enemy.transform.x, enemy.transform.y, enemy.transform.facing});
    }
    return guards;
}

TEST_CASE("a save holds the world, its harvested nodes and its banked hauls, and has no enemy table") {
    const TempDir dir;
    const std::vector<Save::Change> changes{Save::Harvested{"old", {1, 1}}, Save::Banked{"old", "Åsa", 5},
                                            Save::Docked{1}, Save::Harvested{"new", {2, 3}},
                                            Save::Banked{"new", "'); DROP TABLE world; --", 7}};
    REQUIRE(Save::open(dir / "save.db", UINT64_MAX)->write(changes));

    auto save = Save::open(dir / "save.db", 0);
    CHECK(save->seed() == UINT64_MAX);
    CHECK(save->cycle() == 1);
    CHECK(save->bank() == 12);
    CHECK(*save->harvested("new") == std::vector<Vec2>{{2, 3}});
    CHECK(save->harvested("old")->empty());
    CHECK(Sql(dir / "save.db")("SELECT name FROM sqlite_schema WHERE type = 'table'; PRAGMA user_version") ==
          "world harvested_nodes banked_hauls 1 ");
}

TEST_CASE("a stored version 1 save still opens, and can be added to") {
    const TempDir dir;
    write_file(dir / "save.db", stored_save());
    auto save = Save::open(dir / "save.db", 0);
    CHECK(save->seed() == 7);
    CHECK(save->cycle() == 3);
    CHECK(*save->harvested("islet") == std::vector{islet_near_node});
    REQUIRE(save->write(std::vector<Save::Change>{Save::Banked{"islet", "Bo", 1}}));
    CHECK(save->bank() == 43);
}

TEST_CASE("a damaged or newer save is refused with a message, and left byte for byte") {
    const TempDir dir;
    const std::filesystem::path file = dir / "save.db";
    std::string bytes = stored_save();
    std::string message = "is damaged";
    const auto edited = [&](const char* statements) {
        write_file(file, bytes);
        Sql{file}(statements);
        return read_file(file);
    };
    SUBCASE("empty") {
        bytes.clear();
    }
    SUBCASE("not a database") {
        bytes = "my shopping list";
    }
    SUBCASE("cut off") {
        bytes.resize(bytes.size() / 2);
    }
    SUBCASE("with a page overwritten") {
        bytes.replace(bytes.size() - 512, 512, 512, 'x');
    }
    SUBCASE("another program's") {
        bytes = edited("PRAGMA application_id = 0");
    }
    SUBCASE("without its world") {
        bytes = edited("DELETE FROM world");
    }
    SUBCASE("without a table") {
        bytes = edited("DROP TABLE harvested_nodes");
    }
    SUBCASE("with words for a number") {
        bytes = edited("UPDATE banked_hauls SET amount = 'lots'");
    }
    SUBCASE("newer") {
        bytes = edited("PRAGMA user_version = 2; PRAGMA journal_mode = WAL");
        message = "from a newer release: its version is 2, and this server reads 1";
    }
    write_file(file, bytes);
    const Finished server = serve_from(dir);
    CHECK(server.status == 2);
    CHECK_MESSAGE(contains(server.err, message), server.err);
    CHECK((read_file(file) == bytes));
}

TEST_CASE("a seed that contradicts the save is an error that names both") {
    const TempDir dir;
    write_file(dir / "save.db", stored_save());
    CHECK(contains(serve_from(dir).err, "seed 7, cycle 3, bank 42"));
    const Finished server = serve_from(dir, "8");
    CHECK(server.status == 2);
    CHECK(contains(server.err, "--seed is 8"));
    CHECK(contains(server.err, "has seed 7"));
}

TEST_CASE("a write that a crash cut short is undone, and what was banked before it stays") {
    const TempDir dir;
    const TempDir crashed;
    write_file(dir / "save.db", stored_save());
    const Sql writer(dir / "save.db");
    // With a cache this small, the transaction reaches the file long before its commit.
    writer(
        "PRAGMA cache_size = 1; BEGIN; DELETE FROM banked_hauls; WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL "
        "SELECT i + 1 FROM n WHERE i < 2000) INSERT INTO banked_hauls SELECT 3, 'islet', 'Bo', i FROM n");
    std::filesystem::copy(dir.path(), crashed.path());
    REQUIRE((read_file(crashed / "save.db") != stored_save()));
    CHECK(Save::open(crashed / "save.db", 0)->bank() == 42);
}

TEST_CASE(
    "no client hears of a haul until it is in the save, and play goes on while the save cannot be written") {
    SteppedVenue venue;
    Guest& guest = venue.join(net::Identity::fresh(), "Åsa");
    const Sql other(venue.state_dir() / "save.db");
    venue.harvest(guest);
    other("BEGIN EXCLUSIVE");
    venue.walk(guest, islet_home);
    venue.run(one_second);
    CHECK(guest.me()->haul == 0);
    CHECK(guest.state().docking.bank == 0);
    CHECK_FALSE(guest.saw(world::EventType::banked));

    other("COMMIT");
    REQUIRE(venue.until([&] { return guest.state().docking.bank == 2; }));
    CHECK(other("SELECT * FROM banked_hauls") == "0 islet Åsa 2 ");
}

TEST_CASE(
    "a full cycle: no respawn, SIGKILL keeps nodes and bank but not enemies, and the land returns changed") {
    LiveVenue venue;
    Guest& before = venue.join();
    const auto guards = guards_seen_by(before);
    REQUIRE(guards.size() >= 2);
    venue.strike(before, before.state().enemies[0].transform.position(),
                 [&] { return before.saw(world::EventType::died); });
    venue.harvest(before);
    const Ticks later = before.state().tick + one_second * 3;
    REQUIRE(venue.until([&] { return before.state().tick >= later; }));
    CHECK(before.state().enemies.size() == guards.size() - 1);
    for (int steps = 0; before.state().docking.bank == 0; ++steps) {
        REQUIRE(steps < 300);
        venue.act(before, {.move_x = -127});
    }
    venue.server.process().signal(SIGKILL);
    venue.crash(before);

    venue.server.restart();
    Guest& after = venue.join();
    CHECK(after.state().docking.bank == 2);
    CHECK(guards_seen_by(after) == guards);
    CHECK(after.state().prop_hits_left == std::vector<std::uint8_t>{0, 1});

    venue.act(after, {.toggle_ready = true});
    REQUIRE(venue.until([&] { return after.state().docking.cycle == 1; }));
    CHECK(after.catalogue().land_id == "islet");
    CHECK(after.state().prop_hits_left == std::vector<std::uint8_t>{1, 1});
    const auto next_guards = guards_seen_by(after);
    CHECK(next_guards != guards);

    venue.server.restart();
    const Guest& last = venue.join();
    CHECK(last.state().docking.cycle == 1);
    CHECK(guards_seen_by(last) == next_guards);
}

} // namespace
} // namespace skerry::test
