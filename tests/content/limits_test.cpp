#include "server/enemy/defs/read/readers.hpp"
#include "shared/core/random.hpp"
#include "tests/content/overlay.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// An enemy with that many values in one list.
std::string bulky_enemy(std::size_t values) {
    std::string text = R"({"model": "rusher", "hp": 1, "areas": [)";
    for (std::size_t i = 0; i < values; ++i) {
        text += "0,";
    }
    return text + "]}";
}

Files heirs_of(const std::string& founder, int count) {
    Files files{{"enemies/founder.json", founder}};
    for (int i = 0; i < count; ++i) {
        files["enemies/heir" + std::to_string(i) + ".json"] = R"({"extends": "founder"})";
    }
    return files;
}

} // namespace

TEST_CASE("a directory past 64 MiB is refused with one error") {
    const TempDir dir;
    for (int i = 0; i < 20; ++i) {
        const std::filesystem::path file = dir / ("enemies/" + std::to_string(i) + ".json");
        write_file(file, "");
        std::filesystem::resize_file(file, document::max_file_bytes);
    }
    const document::DataFiles files = content::read_directory(dir.path());
    REQUIRE(files.problems.size() == 1);
    CHECK(contains(files.problems[0].text(), "limit of 64 MiB"));
    CHECK(files.bytes.empty());
}

TEST_CASE(
    "an enemy past its limit is refused once, however many heirs it has, and so is an heir that passes it") {
    CHECK(problems_with(heirs_of(bulky_enemy(enemy::defs::most_values_in_an_enemy), 200)) ==
          "enemies/founder.json:1: error: areas[49996]: this file may hold at most 50000 values");
    Files files = heirs_of(bulky_enemy(30'000), 0);
    files["enemies/heir.json"] = bulky_enemy(30'000).insert(1, R"("extends": "founder", )");
    CHECK(contains(problems_with(files),
                   "heir.json:1: error: with what it inherits, an enemy may have at most"));
}

TEST_CASE("heirs that together pass the limit are refused before any is read") {
    const std::string said = problems_with(heirs_of(bulky_enemy(10'000), 500));
    CHECK(
        contains(said, "error: with what they inherit, the enemies may have at most 4000000 values in all"));
    CHECK_FALSE(contains(said, "\n"));
}

TEST_CASE("many small lands that would each hold a large home are refused before any is read") {
    std::string rows;
    for (int y = 0; y < 200; ++y) {
        rows += "\"" + std::string(200, '.') + "\",";
    }
    Files files{{"home.json", R"({"start": [5, 5], "dock": 1, "map": [)" + rows + "]}"}};
    for (int i = 0; i < 900; ++i) {
        files["lands/a" + std::to_string(i) + ".json"] = "{}";
    }
    CHECK(problems_with(files) ==
          "home.json: error: the lands, each joined to home, may have at most 33554432 tiles in all");
}

TEST_CASE("a flood of errors ends the load, and a flood of warnings hides no error") {
    document::Findings findings;
    const auto flood = [&](document::Severity severity) {
        for (int i = 0; i < 10'010; ++i) {
            findings.add({severity, {"a.json", 1}, "", "inherited by every heir"});
        }
    };
    flood(document::Severity::warning);
    CHECK_FALSE(findings.gave_up());
    flood(document::Severity::error);
    CHECK(findings.gave_up());
    CHECK(text_of(findings.problems()) ==
          "a.json:1: warning: inherited by every heir\n"
          "a.json:1: warning: more than 10000 warnings; the rest are not shown\n"
          "a.json:1: error: inherited by every heir\n"
          "a.json:1: error: more than 10000 errors; the rest is not checked");
}

TEST_CASE("rectangles that are filled together cover the tiles that they would one by one") {
    Random random{5};
    for (int round = 0; round < 50; ++round) {
        world::TileMap singly(13, 9, world::Tile::floor);
        world::TileMap together = singly;
        std::vector<world::TileRect> areas(random.below(8));
        for (world::TileRect& area : areas) {
            area = {random.between(-3, 15), random.between(-3, 11), random.between(-3, 15),
                    random.between(-3, 11)};
            singly.fill(area, world::Tile::wall);
        }
        together.fill(areas, world::Tile::wall);
        CHECK(together == singly);
    }
}

} // namespace skerry::test
