#include "shared/net/secure/crypto.hpp"
#include "tests/host/saves.hpp"

#include <csignal>
#include <set>

namespace skerry::test {
namespace {

using host::Save;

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
    const std::vector<Save::Change> changes{
        Save::Banked{"old", {1}, "Åsa", 5, {{1, 1}}}, Save::Docked{1},
        Save::Banked{"new", {2}, "'); DROP TABLE world; --", 7, {{2, 3}}}};
    write_file(dir / "save.db", Save::fresh(UINT64_MAX).with(changes)->bytes());

    CHECK(host::read_save(dir / "save.db")->progress() ==
          host::WorldProgress{UINT64_MAX, 1, 12, {{"new", {{2, 3}}}}});
    CHECK(Sql(dir / "save.db")("SELECT name FROM sqlite_schema WHERE type = 'table'; PRAGMA user_version") ==
          "world harvested_nodes banked_hauls campaign docked_stage recent_lands claimed_bosses "
          "owned_purchases "
          "payments players loadouts scores summary summary_rows 3 ");
}

TEST_CASE("a stored save of each version still opens, and can be added to") {
    for (int version = 1; version <= Save::version; ++version) {
        const auto save = Save::parse(stored_save(version))->migrated({});
        const host::WorldProgress& progress = save->progress();
        CHECK((progress.seed == 7 && progress.cycle == 3 && progress.bank == 42));
        CHECK(progress.harvested == decltype(progress.harvested){{"islet", {islet_near_node}}});
        CHECK(save->with(std::vector<Save::Change>{Save::Banked{"islet", {}, "Bo", 1}})->progress().bank ==
              43);
    }
}

TEST_CASE(
    "a version 1 save is kept as it was, and its hauls go to the identities that alone have their names") {
    const TempDir dir;
    write_file(dir / "save.db", stored_save());
    const net::Secret secret = net::Secret::random();
    write_file(dir / "secret", "skerry-secret-1 " + secret.text());
    write_file(
        dir / "admissions",
        host::AccessList{.entries = {{{0xA5}, secret, "Åsa"}, {{1}, secret, "Bo"}, {{2}, secret, "Bo"}}}
            .text());
    for (int run = 0; run < 2; ++run) {
        CHECK(contains(serve_from(dir.path()).err, "seed 7, cycle 3, bank 42"));
    }
    CHECK(Sql(dir / "save.db")("SELECT player, substr(identity, 1, 4), amount FROM banked_hauls") ==
          "Åsa a500 40 Bo NULL 2 ");
    const std::vector<std::filesystem::path> kept = files_named(dir / "backups", "before-migration-");
    REQUIRE(kept.size() == 1);
    CHECK((read_file(kept.front()) == stored_save()));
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
        bytes = edited("PRAGMA user_version = 4; PRAGMA journal_mode = WAL");
        message = "from a newer release: its version is 4, and this server reads 3";
    }
    write_file(file, bytes);
    const Finished server = serve_from(dir.path());
    CHECK(server.status == 2);
    CHECK_MESSAGE(contains(server.err, message), server.err);
    CHECK((read_file(file) == bytes));
}

TEST_CASE("a seed that contradicts the save is an error that names both") {
    const TempDir dir;
    write_file(dir / "save.db", stored_save());
    CHECK(contains(serve_from(dir.path(), {"--seed", "7"}).err, "seed 7, cycle 3, bank 42"));
    const Finished server = serve_from(dir.path(), {"--seed", "8"});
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
    CHECK(host::SavedWorld::read(crashed.path())->progress().bank == 42);
}

TEST_CASE(
    "no client hears of a haul until it is in the save, and play goes on while the save cannot be written") {
    SteppedGame hosted;
    const net::Identity identity = net::Identity::fresh();
    Guest& guest = hosted.join(identity, "Åsa");
    const Sql other(hosted.state_dir() / "save.db");
    hosted.harvest(guest);
    other("BEGIN EXCLUSIVE");
    hosted.walk(guest, islet_home);
    hosted.run(one_second);
    CHECK(guest.me()->haul == 0);
    CHECK(guest.state().docking.bank == 0);
    CHECK_FALSE(guest.saw(world::EventType::banked));

    other("COMMIT");
    REQUIRE(eventually([&] { return hosted.host().storage().status().all_saved; }));
    REQUIRE(hosted.until([&] { return guest.state().docking.bank == 2; }));
    CHECK(guest.saw(world::EventType::banked));
    CHECK(Sql(hosted.state_dir() / "save.db")("SELECT * FROM banked_hauls") ==
          "0 islet Åsa 2 " + net::to_hex(identity.public_key()) + " ");
}

TEST_CASE("however the server ends, a node whose yield was still being carried is whole again") {
    LiveGame hosted;
    Guest& carrier = hosted.join();
    hosted.harvest(carrier);
    REQUIRE(carrier.state().prop_hits_left == std::vector<std::uint8_t>{0, 1});
    SUBCASE("it is stopped") {
        CHECK(hosted.server.stop() == 0);
    }
    SUBCASE("its host's window quits first") {
        carrier.connection.quit();
        CHECK(hosted.server.stop() == 0);
    }
    SUBCASE("it is killed") {
        hosted.server.process().signal(SIGKILL);
    }
    hosted.crash(carrier);
    hosted.server.restart();
    const Guest& returned = hosted.join();
    CHECK(returned.state().prop_hits_left == std::vector<std::uint8_t>{1, 1});
    CHECK(returned.state().docking.bank == 0);
}

TEST_CASE("banking a haul spends its own nodes, and not those that a namesake is carrying") {
    SteppedGame hosted;
    Guest& banker = hosted.join(net::Identity::fresh(), "Twin");
    hosted.harvest(banker);
    hosted.walk(banker, {3500, 3500});
    Guest& carrier = hosted.join(net::Identity::fresh(), "Twin");
    hosted.walk(carrier, {carrier.me()->motion.at.x, islet_home.y});
    hosted.strike(carrier, carrier.catalogue().props.at(1).at, [&] { return carrier.me()->haul > 0; });
    hosted.walk(banker, {islet_home.x, 3500});
    REQUIRE(hosted.until([&] { return banker.state().docking.bank == 2; }));
    CHECK(host::read_save(hosted.state_dir() / "save.db")->progress().harvested.at("islet") ==
          std::vector{islet_near_node});
}

TEST_CASE(
    "a full cycle: no respawn, SIGKILL keeps nodes and bank but not enemies, and the land returns changed") {
    LiveGame hosted;
    Guest& before = hosted.join();
    const auto guards = guards_seen_by(before);
    REQUIRE(guards.size() >= 2);
    hosted.strike(before, before.state().enemies[0].transform.position(),
                  [&] { return before.saw(world::EventType::died); });
    hosted.harvest(before);
    const Ticks later = before.state().tick + one_second * 3;
    REQUIRE(hosted.until([&] { return before.state().tick >= later; }));
    CHECK(before.state().enemies.size() == guards.size() - 1);
    for (int steps = 0; before.state().docking.bank == 0; ++steps) {
        REQUIRE(steps < 300);
        hosted.act(before, {.move_x = -127});
    }
    hosted.server.process().signal(SIGKILL);
    hosted.crash(before);

    hosted.server.restart();
    Guest& after = hosted.join();
    CHECK(after.state().docking.bank == 2);
    CHECK(guards_seen_by(after) == guards);
    CHECK(after.state().prop_hits_left == std::vector<std::uint8_t>{0, 1});

    hosted.act(after, {.toggle_ready = true});
    REQUIRE(hosted.until([&] { return after.state().docking.cycle == 1; }));
    CHECK(after.catalogue().land_id == "islet");
    CHECK(after.state().prop_hits_left == std::vector<std::uint8_t>{1, 1});
    const auto next_guards = guards_seen_by(after);
    CHECK(next_guards != guards);
    REQUIRE(hosted.until([&] { return json_of(hosted.admin({"--json", "status"}))["saved"] == true; }));

    hosted.server.restart();
    const Guest& last = hosted.join();
    CHECK(last.state().docking.cycle == 1);
    CHECK(guards_seen_by(last) == next_guards);
}

} // namespace
} // namespace skerry::test
