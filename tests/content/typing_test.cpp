#include "tests/content/overlay.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

/// The data has exactly one problem, which starts so and holds that advice.
void check_only_problem(const Files& files, const std::string& start, const std::string& advice) {
    const std::string said = problems_with(files);
    INFO(said);
    CHECK(said.starts_with(start));
    CHECK(contains(said, advice));
    CHECK_FALSE(contains(said, "\n"));
}

void check_probe_error(const std::string& keys, const std::string& line_and_key, const std::string& advice) {
    check_only_problem(probe_with(keys), "enemies/probe.json:" + line_and_key, advice);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

} // namespace

TEST_CASE("the bundled data loads with no error and no warning") {
    CHECK(problems_with({}) == "");
}

TEST_CASE("a BOM, CRLF, comments and trailing commas load to the same content, with the same lines") {
    const std::string plain =
        "{\n\"name\": \"A // b, ]\",\n\"model\": \"rusher\", \"hp\": 41, \"speed\": 3.25,\n"
        "\"behaviors\": [\n{ \"name\": \"run\", \"move\": \"chase\" }\n]\n}\n";
    for (const std::string& typed :
         {plain, "\xEF\xBB\xBF" + plain, replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"),
          replaced(plain, "\n", " // it's \"so\"\n"), replaced(plain, ": ", ": /* , } */ "),
          replaced(replaced(plain, " }\n]", ", },\n]"), "]\n}", "], // end\n}")}) {
        CAPTURE(typed);
        const enemy::defs::Enemy probe = probe_in({{"enemies/probe.json", typed}});
        CHECK(probe.name == "A // b, ]");
        CHECK(probe.hp == 41);
        CHECK(probe.speed.per_second == 3250);
        CHECK(probe.behaviors.at(0).move == enemy::defs::Move::chase);
        CHECK(probe.behaviors.at(0).source.text() == "enemies/probe.json:5");
    }
}

TEST_CASE("an unknown key gives file, line, key and the likely one") {
    check_probe_error("\n\"half_szie\": 1", "4: error: half_szie:", "did you mean \"half_size\"?");
    check_probe_error(R"("attacks": {"a": {"kind": "arc", "Cooldown": 1}})",
                      "3: error: attacks.a.Cooldown:", "did you mean \"cooldown\"?");
    check_probe_error(R"("behaviors": [{"name": "a", "distance": {"max": 1}}])",
                      "3: error: behaviors[0].distance:", "goes inside \"when\"");
}

TEST_CASE("a repeated key names both of its lines") {
    check_probe_error("\"hp\": 20", "3: error: hp:", "first given on line 2");
}

TEST_CASE("a wrong type says what was expected and how to mend it") {
    check_probe_error(R"("attack": "12")", "3: error: attack:", "remove the quotes");
    check_probe_error(R"("attack": 1.5)", "3: error: attack:", "whole number");
    check_probe_error(R"("areas": "shoal")", "3: error: areas:", "put it in [ ]");
    check_probe_error(R"("tier": "comon")", "3: error: tier:", "did you mean \"common\"?");
}

TEST_CASE("a value out of range gives the range") {
    check_probe_error(R"("half_size": 4.1)", "3: error: half_size:", "from 0.2 to 4");
    check_probe_error(R"("attack": 1e30)", "3: error: attack:", "out of range");
    check_probe_error(R"("attacks": {"a": {"kind": "arc", "telegraph": 0.39}})",
                      "3: error: attacks.a.telegraph:", "from 0.4");
    check_probe_error(R"("attacks": {"a": {"kind": "lob", "range": [9, 3]}})",
                      "3: error: attacks.a.range:", "swap them");
}

TEST_CASE("each key of enemy-ai.json loads at both ends of its range, and is refused beyond them") {
    struct Limits {
        std::string key;
        std::string below, lowest, highest, above;
    };
    for (const Limits& limits :
         {Limits{"aggro_radius", "3.9", "4", "10", "10.1"}, Limits{"leash_radius", "9.9", "10", "20", "20.1"},
          Limits{"de_aggro_secs", "2.9", "3", "12", "12.1"},
          Limits{"separation_radius", "0.7", "0.8", "2.0", "2.1"},
          Limits{"max_uninterruptible_telegraphs_per_target", "0", "1", "1", "2"}}) {
        const auto file = [&](const std::string& value) {
            return Files{{"enemy-ai.json", "{\"" + limits.key + "\": " + value + "}"}};
        };
        CHECK(load_with(file(limits.lowest)).content != nullptr);
        CHECK(load_with(file(limits.highest)).content != nullptr);
        check_only_problem(file(limits.below), "enemy-ai.json:1: error: " + limits.key, "out of range");
        check_only_problem(file(limits.above), "enemy-ai.json:1: error: " + limits.key, "out of range");
    }
}

TEST_CASE("a broken reference names the likely thing") {
    check_only_problem(probe_with("", "rushr"),
                       "enemies/probe.json:2: error: model:", "did you mean \"rusher\"?");
    check_probe_error(R"("extends": "bulwork")", "3: error: extends:", "did you mean \"bulwark\"?");
    check_probe_error(R"("attacks": {"a": {"technique": "charn"}})",
                      "3: error: attacks.a.technique:", "did you mean \"charm\"?");
    check_probe_error(
        R"("attacks": {"bite": {"kind": "arc"}}, "behaviors": [{"name": "a", "attack": "bit"}])",
        "3: error: behaviors[0].attack:", "did you mean \"bite\"?");
    check_probe_error(R"("behaviors": [{"name": "wait", "next": "wiat"}])",
                      "3: error: behaviors[0].next:", "did you mean \"wait\"?");
}

TEST_CASE("an extends loop is spelt out") {
    CHECK(contains(problems_with({{"enemies/a.json", "{\n\"extends\": \"b\"}"},
                                  {"enemies/b.json", R"({"extends": "a"})"}}),
                   "enemies/a.json:2: error: extends: these extend each other in a loop: a -> b -> a"));
}

TEST_CASE("UTF-16 and curly quotes are named for what they are") {
    check_only_problem({{"enemies/probe.json", std::string("\xFF\xFE{\0}\0", 6)}},
                       "enemies/probe.json:1: error:", "UTF-16");
    check_only_problem({{"enemies/probe.json", std::string("{\0}\0", 4)}},
                       "enemies/probe.json:1: error:", "save it as UTF-8");
    check_probe_error("\"name\": \u201CCrab\u201D", "3: error: name:", "curly quotes");
    check_probe_error("\u201Cname\u201D: \"Crab\"", "3: error:", "curly quotes");
}

TEST_CASE("a slip of syntax gives its line and what to do") {
    check_probe_error("\"attack\": 1\n\"defence\": 2", "4: error:", "comma is missing");
    check_probe_error("'attack': 1", "3: error:", "single quotes");
    check_probe_error("\"poise\": 1,5", "3: error:", "a point, not a comma");
    check_only_problem({{"enemies/probe.json", "```json\n{}\n```"}},
                       "enemies/probe.json:1: error:", "Markdown");
    check_only_problem({{"enemies/probe.json", ""}}, "enemies/probe.json:1: error:", "empty");
}

TEST_CASE("a file cut off at any byte gives an error that names it") {
    const std::string whole = R"({"model": "rusher", /* c */ "hp": 10, "areas": ["a\"",]})";
    for (std::size_t size = 0; size < whole.size(); size += 3) {
        CHECK(problems_with({{"enemies/probe.json", whole.substr(0, size)}})
                  .starts_with("enemies/probe.json:1: error:"));
    }
}

TEST_CASE("all of a directory's errors come in one run") {
    Files files = probe_with("\"hpp\": 1,\n\"attack\": true,\n\"half_size\": 9");
    files["enemies/other.json"] = "{\n\n\"model\": \"nothing\", \"hp\": 1}";
    files["techniques/broken.json"] = "{\"kind\": ";
    files["enemy-ai.json"] = R"({"aggro_radius": 1})";
    std::string places;
    for (const document::Problem& problem : load_with(files).problems) {
        places += problem.source.text() + " ";
    }
    CHECK(places == "enemies/other.json:3 enemies/probe.json:3 enemies/probe.json:4 enemies/probe.json:5 "
                    "enemy-ai.json:1 techniques/broken.json:1 ");
}

TEST_CASE("a file past 4 MiB or 64 levels, or of a newer format, is refused") {
    check_probe_error(std::string(std::size_t{4} << 20U, ' '), "1: error:", "4 MiB");
    check_probe_error("\"areas\": " + std::string(100000, '['), "3: error:", "64 levels");
    check_probe_error("\"format\": 2", "3: error: format:", "newer");
    CHECK(problems_with(probe_with("\"format\": 1")) == "");
}

TEST_CASE("a directory is laid over the bundled data file by file, and what it cannot use is reported") {
    const TempDir dir;
    write_file(dir / "enemies/rusher.json", R"({"model": "rusher", "hp": 77})");
    write_file(dir / "enemies/crab.json.txt", "{}");
    write_file(dir / "enemys/crab.json", "{}");
    const content::Loaded loaded = content::load(content::read_data(dir.path()));
    REQUIRE(loaded.content != nullptr);
    CHECK(loaded.content->enemy(*loaded.content->find_enemy("rusher")).hp == 77);
    CHECK(loaded.content->find_enemy("spacer").has_value());
    CHECK(contains(text_of(loaded.problems), "crab.json.txt: warning: not loaded"));
    CHECK(contains(text_of(loaded.problems), "did you mean \"enemies\"?"));
    CHECK(has_error(content::load(content::read_data(dir / "absent")).problems));
}

TEST_CASE("a directory that is one folder too deep is told so, and one that merely has such a name is read") {
    const TempDir dir;
    write_file(dir / "enemies/spacer.json", "{}");
    CHECK(
        contains(text_of(content::read_data(dir / "enemies/").problems), "give the directory that holds it"));
    write_file(dir / "lands/enemies/crab.json", "{}");
    const document::DataFiles files = content::read_data(dir / "lands");
    CHECK(files.problems.empty());
    CHECK(files.bytes.contains("enemies/crab.json"));
}

} // namespace skerry::test
