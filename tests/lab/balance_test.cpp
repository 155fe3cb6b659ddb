#include "server/lab/balance/progress.hpp"
#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace skerry::test {
namespace {

/// Runs a few short fights of a player who only strikes.
Finished run_balance(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"balance", "--fights", "12", "--technique", "none", "--no-dodge"});
    return run_lab(arguments);
}

void write_brute(const TempDir& dir, int attack) {
    write_file(dir / "enemies/brute.json",
               R"({ "extends": "rusher", "hp": 60, "immune": ["hurt"], "attack": )" + std::to_string(attack) +
                   "}");
}

TEST_CASE("balance reports in versioned JSON, with null for a time that never came") {
    const Finished lab = run_balance({"rusher", "warden", "--limit", "3", "--json"});
    REQUIRE_EQ(lab.status, 0);
    const auto json = nlohmann::json::parse(lab.out);
    CHECK_EQ(json["version"], 1);
    CHECK_EQ(json["conditions"]["dodge"], false);
    CHECK_EQ(json["subjects"][0]["results"]["outcomes"]["won"], 12);
    CHECK_GT(json["subjects"][0]["results"]["time_to_kill"]["value"], 0);
    CHECK_EQ(json["subjects"][1]["results"]["outcomes"]["timed_out"], 12);
    CHECK(json["subjects"][1]["results"]["time_to_kill"]["value"].is_null());
}

TEST_CASE("balance finds no change between equal folders, and only the real one between others") {
    const TempDir before;
    const TempDir after;
    write_brute(before, 8);
    write_brute(after, 8);
    const std::vector<std::string> comparison{"brute", "--data", before.path(), "--versus", after.path()};
    CHECK(contains(run_balance(comparison).out, "nothing changed"));

    write_brute(after, 16);
    std::vector<std::string> as_json = comparison;
    as_json.emplace_back("--json");
    const auto json = nlohmann::json::parse(run_balance(as_json).out);
    REQUIRE_EQ(json["subjects"][0]["changes"].size(), 6);
    for (const auto& change : json["subjects"][0]["changes"]) {
        CHECK_EQ(change["verdict"], change["measure"] == "damage_taken" ? "changed" : "same");
    }
}

TEST_CASE("a plot keeps a name as text, and replaces a file only with --force") {
    const TempDir dir;
    const std::string scenario = dir / "<b>&.json";
    write_file(scenario,
               R"({ "arena": { "size": [9, 9] }, "enemies": [ { "id": "rusher", "at": [2, 2] } ] })");
    const std::string plot = dir / "plot.svg";
    write_file(plot, "mine");
    const Finished refused = run_balance({"--scenario", scenario, "--svg", plot});
    CHECK_EQ(refused.status, 2);
    CHECK(contains(refused.err, "--force"));
    CHECK_EQ(read_file(plot), "mine");
    CHECK_EQ(run_balance({"--scenario", scenario, "--svg", scenario, "--force"}).status, 2);

    CHECK_EQ(run_balance({"--scenario", scenario, "--svg", plot, "--force"}).status, 0);
    CHECK(contains(read_file(plot), "&#60;b&#62;&#38;.json"));
    CHECK_FALSE(contains(read_file(plot), "<b>"));
    CHECK_FALSE(contains(read_file(plot), "nan"));
}

TEST_CASE("balance refuses bad usage before it fights, and names the cause") {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"balance"}, "nothing to fight"},
        {{"balance", "warden", "rushr"}, "did you mean \"rusher\""},
        {{"balance", "--land", "atlantis"}, "there is no land"},
        {{"balance", "rusher", "--technique", "frost_blot"}, "frost_bolt"},
        {{"balance", "rusher", "--party", "0"}, "from 1 to 64"},
        {{"balance", "rusher", "--reaction", "nan"}, "not a number"},
        {{"balance", "--boss", "wardn"}, "did you mean \"warden\""},
        {{"balance", "--run", "reedmire", "--chapter", "99"}, "there is no chapter 99"},
        {{"balance", "--bounds", "--chapter", "99"}, "there is no chapter 99"},
        {{"balance", "--bounds", "--no-dodge"}, "both with and without"},
        {{"balance", "--campaign", "rusher"}, "go alone"},
        {{"balance", "--campaign", "--technique", "frost_blot"}, "frost_bolt"},
        {{"balance", "--roster", "--timeline", "1"}, "one subject"}};
    for (const auto& [arguments, cause] : cases) {
        const Finished lab = run_lab(arguments);
        CHECK_EQ(lab.status, 2);
        CHECK_MESSAGE(contains(lab.err, cause), lab.err);
    }
}

TEST_CASE("balance reports the hits that did nothing, with their reason") {
    const TempDir dir;
    write_file(dir / "enemies/shell.json", R"({ "extends": "rusher",
        "overlays": { "shut": { "from_start": true, "damage_taken_mult": 0 } } })");
    std::vector<std::string> arguments{"shell", "rusher", "--data", dir.path(), "--limit", "2"};
    const std::string table = run_balance(arguments).out;
    CHECK_MESSAGE(contains(table, "100.0%  an overlay blocked them"), table);
    CHECK_FALSE(contains(table, "on rusher"));
    arguments.emplace_back("--json");
    const auto subjects = nlohmann::json::parse(run_balance(arguments).out)["subjects"];
    const auto& futile = subjects[0]["results"]["futile_hits"];
    REQUIRE_EQ(futile.size(), 1);
    CHECK_EQ(futile[0]["reason"], "blocked");
    CHECK_GT(futile[0]["hits"], 1);
    CHECK(subjects[1]["results"]["futile_hits"].empty());
}

TEST_CASE("an unknown enemy brings a hint of --data, unless that was given") {
    const TempDir dir;
    const std::string fight = dir / "scenarios/fight.json";
    write_file(fight, R"({ "arena": { "size": [9, 9] }, "enemies": [ { "id": "mine", "at": [2, 2] } ] })");
    CHECK(contains(run_lab({"sim", fight}).err, "give --data"));
    CHECK(contains(run_balance({"mine"}).err, "give --data"));
    CHECK(contains(run_balance({"--scenario", fight}).err, "give --data"));
    CHECK_FALSE(contains(run_lab({"sim", fight, "--data", dir.path()}).err, "give --data"));
}

TEST_CASE("any fight of a balance run can be told as a timeline") {
    const Finished lab = run_balance({"rusher", "--timeline", "7"});
    CHECK(contains(lab.out, "is killed by player 0"));
    CHECK(contains(lab.out, "fight 7: won after"));
}

TEST_CASE("progress is silent on short work, sparing in a log, and wiped from a terminal") {
    const auto shown = [](bool is_terminal, int seconds) {
        std::ostringstream out;
        lab::Progress progress(out, is_terminal, 100, {});
        for (int tenth = 1; tenth <= 10 * seconds; ++tenth) {
            progress.show(tenth, core::Time{} + Milliseconds(100 * tenth));
        }
        progress.clear();
        return out.str();
    };
    CHECK_EQ(shown(true, 1), "");
    CHECK(shown(false, 8).starts_with("20 of 100 fights, about 8 s left\n70 of 100"));
    CHECK(shown(true, 8).ends_with(" \r"));
    CHECK_FALSE(contains(shown(true, 8), "\n"));
}

} // namespace
} // namespace skerry::test
