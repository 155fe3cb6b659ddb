#include "shared/net/secure/crypto.hpp"
#include "tests/host/saves.hpp"

namespace skerry::test {
namespace {

/// This is what save-version-3.db holds. Every field has a value of its own.
host::WorldProgress version_3_progress() {
    const std::chrono::sys_seconds seen{std::chrono::seconds(1'790'000'000)};
    return {.seed = 7,
            .cycle = 3,
            .bank = 42,
            .harvested = {{"islet", {islet_near_node}}},
            .spent = 60,
            .difficulty = world::Difficulty::hard,
            .campaign =
                {1, 2, 4, {"well", "oar"}, {"reef", "mire"}, "islet", sim::Stage{1, 1, 5}, true, {"post"}},
            .players = {{{0xA5}, {"Åsa", 30, seen, 3, {"oar", "gone"}, world::Score{2, 3, 4, 5, 6}}},
                        {{0xB0}, {"Bo", 10, seen, 2}}},
            .summary = world::Summary{2, "Reef", {{"Åsa", {100, 9, 1, 800, 2}}, {"Bo"}}, true, true}};
}

TEST_CASE("all that a version 3 save can hold is written, and is read from the stored one") {
    using host::Save;
    const host::WorldProgress all = version_3_progress();
    std::vector<Save::Change> changes{Save::Banked{"reef", {0xA5}, "Åsa", 100, {{1, 1}}},
                                      Save::Player{{0xC1}, host::PlayerRecord{"Cy", 0, {}, 0, {"oar"}}},
                                      Save::Paid{"well", "Bo", 20},
                                      Save::Paid{"oar", "Åsa", 40},
                                      Save::Docked{3, all.summary},
                                      Save::Banked{"islet", {0xA5}, "Åsa", 2, {islet_near_node}},
                                      Save::Advanced{all.campaign, all.difficulty},
                                      Save::Player{{0xC1}}};
    for (const auto& [identity, record] : all.players) {
        changes.emplace_back(Save::Player{identity, record});
    }
    CHECK(Save::fresh(7).with(changes)->progress() == all);
    CHECK(Save::parse(stored_save(3))->progress() == all);
}

TEST_CASE("a migrated bank's shares are what each identity banked, and the rest is nobody's") {
    const TempDir dir;
    write_file(dir / "save.db", stored_save(2));
    const net::PublicKey key{0xA5};
    const std::string hauls =
        "DELETE FROM banked_hauls; INSERT INTO banked_hauls VALUES (1, 'x', 'Old name', 30, ''), "
        "(3, 'x', 'Åsa', 4, ''), (3, 'x', 'Bo', 8, NULL); "
        "UPDATE banked_hauls SET identity = identity || '" +
        net::to_hex(key) + "'";
    Sql(dir / "save.db")(hauls.c_str());
    const host::WorldProgress progress = host::read_save(dir / "save.db")->migrated({})->progress();
    CHECK(progress.bank == 42);
    REQUIRE(progress.players.size() == 1);
    const host::PlayerRecord& record = progress.players.at(key);
    CHECK((record.name == "Åsa" && record.share == 34 && record.score == world::Score{.banked = 4}));
    // Nobody has been away until the migration.
    CHECK(record.last_cycle == 3);
    CHECK(std::chrono::system_clock::now() - record.last_seen < std::chrono::days(1));
}

TEST_CASE("a migrated world is on the land whose turn it was, among the released lands and the host's own") {
    const TempDir dir;
    const auto starts_on = [&](const char* edit, const std::vector<std::string>& options) {
        write_file(dir / "save.db", stored_save(2));
        Sql(dir / "save.db")(edit);
        return serve_from(dir.path(), options).err;
    };
    CHECK(contains(starts_on("UPDATE world SET cycle = 4", {}), "hosting reedmire"));
    CHECK(contains(starts_on("UPDATE world SET cycle = 29", {}), "hosting drowned_keep"));
    const TempDir own;
    write_file(own / "lands/last.json", R"({ "order": 10000, "map": ["..", ".1"], "dock": 0 })");
    CHECK(contains(starts_on("UPDATE world SET cycle = 7", {"--data", own.path()}), "hosting last"));
    // The released lands had the orders 1 to 3, so this one came fourth.
    write_file(own / "lands/atoll.json", R"({ "order": 4, "map": ["..", ".1"], "dock": 0 })");
    CHECK(contains(starts_on("UPDATE world SET cycle = 3", {"--data", own.path()}), "hosting atoll"));
}

TEST_CASE("a version 3 save that has been edited into nonsense is refused with the cause") {
    for (const auto& [edit, cause] : std::vector<std::pair<const char*, const char*>>{
             {"UPDATE payments SET amount = 1000", "more than was banked"},
             {"DELETE FROM campaign", "missing or repeated"},
             {"DROP TABLE loadouts", "no such table"},
             {"UPDATE scores SET kills = 'many'", "wrong kind of value"},
             {"UPDATE loadouts SET identity = 'Åsa'", "hexadecimal"}}) {
        const TempDir dir;
        write_file(dir / "save.db", stored_save(3));
        Sql(dir / "save.db")(edit);
        const auto save = host::read_save(dir / "save.db");
        REQUIRE_FALSE(save);
        CHECK_MESSAGE(contains(save.error().message, cause), save.error().message);
    }
}

} // namespace
} // namespace skerry::test
