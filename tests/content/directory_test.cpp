#include "tests/content/overlay.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr const char* crab_file = R"({"extends": "rusher"})";

/// What is said of a directory that holds these files.
std::string said_of(const Files& files) {
    const TempDir dir;
    for (const auto& [name, bytes] : files) {
        write_file(dir / name, bytes);
    }
    return text_of(content::read_directory(dir.path()).problems);
}

void check_said(const std::string& file, const std::string& start, const std::string& advice) {
    const std::string said = said_of({{file, crab_file}, {"enemies/other.json", crab_file}});
    INFO(said);
    CHECK(said.starts_with(start + ": warning: not loaded"));
    CHECK(contains(said, advice));
    CHECK_FALSE(contains(said, "\n"));
}

} // namespace

TEST_CASE("a misnamed folder is named, with the folder that was meant if that is close") {
    check_said("enemy/crab.json", "enemy", R"(did you mean "enemies"?)");
    check_said("Models/crab.json", "Models", R"(did you mean "models"? Capitals count)");
    check_said("scenario/crab.json", "scenario", R"(did you mean "scenarios"?)");
    check_said("monsters/crab.json", "monsters", "it holds monsters/crab.json; a data directory keeps");
}

TEST_CASE("data that an unpacked zip has left too deep is named, and the zip's litter is not") {
    const std::string said = said_of({{"pack/enemies/crab.json", crab_file},
                                      {"pack/.DS_Store", ""},
                                      {"__MACOSX/pack/enemies/._crab.json", ""}});
    CHECK(said.starts_with(R"(pack: warning: not loaded: the data is a folder too deep; give "pack")"));
    CHECK_FALSE(contains(said, "MACOSX"));
    check_said("pack/pack/mine/enemies/crab.json", "pack", R"(give "pack/pack/mine")");
    check_said("pack/waves.json", "pack", R"(give "pack")");
    check_said("pack.zip", "pack.zip", "unpack it");
    check_said("enemies/bosses/crab.json", "enemies/bosses", "move its files up into enemies/");
}

TEST_CASE("a file with the wrong suffix, or in the wrong place, is named with its cause") {
    check_said("enemies/crab.json.txt", "enemies/crab.json.txt", "rename it to crab.json");
    check_said("enemies/crab.jsonc", "enemies/crab.jsonc", "rename it to crab.json");
    check_said("enemies/crab.JSON", "enemies/crab.JSON", "must end in .json, in lower case");
    check_said("enemies/crab", "enemies/crab", "only enemies/ID.json is");
    check_said("crab.json", "crab.json", "move it into enemies/");
    check_said("lands/isle.tmx", "lands/isle.tmx", "Save As");
    CHECK(contains(said_of({{"Waves.JSON", "{}"}}), R"(did you mean "waves.json"?)"));
    CHECK(contains(said_of({{"enemy_ai.json.txt", "{}"}}), R"(did you mean "enemy-ai.json"?)"));
    CHECK(contains(problems_with({{"enemies/crab.json.json", crab_file}}), "ends in .json twice"));
}

TEST_CASE("what is plainly not data passes in silence") {
    CHECK(said_of({{"README.md", ""},
                   {"fight.json", R"({"arena": {"size": [9, 9]}})"},
                   {"trials/fight.json", R"({"land": "reedmire"})"},
                   {"art/models/crab.blend", ""},
                   {"enemies/Thumbs.db", ""},
                   {"enemies/notes.md", ""},
                   {"enemies/crab.json~", ""},
                   {"models/crab.aseprite", ""},
                   {"schemas/enemy.schema.json", "{}"}}) == "");
}

TEST_CASE("an id that differs from another only in its capitals is named, for every kind of file") {
    CHECK(
        problems_with({{"enemies/Rusher.json", R"({"model": "rusher", "hp": 77})"}}) ==
        R"(enemies/Rusher.json: warning: this adds "Rusher" and does not replace "rusher", because capitals )"
        "count in an id; to replace it, rename the file to rusher.json");
    CHECK(contains(problems_with({{"techniques/CHARM.json", "{}"}}), "rename the file to charm.json"));
    CHECK(contains(
        problems_with({{"enemies/Crab.json", crab_file}, {"enemies/b.json", R"({"extends": "crab"})"}}),
        R"(did you mean "Crab"? Capitals count)"));
}

TEST_CASE("a land replaces the one of its id in either format") {
    Files files{{"lands/a.tmj", "old"}, {"lands/b.json", "old"}, {"lands/c.json", "old"}};
    content::lay_over(files, {{"lands/a.json", "new"}, {"lands/b.json", "new"}});
    CHECK(files == Files{{"lands/a.json", "new"}, {"lands/b.json", "new"}, {"lands/c.json", "old"}});
}

TEST_CASE("a spelling is suggested only when it is close") {
    const std::vector<std::string_view> names{"hp",      "move",   "attack",  "wat",
                                              "enemies", "colour", "defence", "damage_over_time"};
    for (const auto& [typed, meant] : Files{{"hpp", "hp"},
                                            {"HP", "hp"},
                                            {"mvoe", "move"},
                                            {"attacks", "attack"},
                                            {"enemy", "enemies"},
                                            {"color", "colour"},
                                            {"defense", "defence"},
                                            {"DamageOverTim", "damage_over_time"}}) {
        CHECK(document::likeliest(typed, names) == meant);
    }
    for (const char* typed : {"xp", "moon", "walk", "attack_speed", "damage", "energy", "distance", ""}) {
        CHECK_MESSAGE(document::likeliest(typed, names).empty(), std::string(typed));
    }
}

} // namespace skerry::test
