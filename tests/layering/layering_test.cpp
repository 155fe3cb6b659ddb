#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

namespace skerry::test {
namespace {

using Names = std::set<std::string>;

/// Adds what a project file includes, and what the project's files among those include in turn.
void add_includes(const std::string& file, Names& found) {
    std::istringstream lines(read_file(source_dir() / file));
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("#include ")) {
            continue;
        }
        const std::string name = line.substr(10, line.find_first_of("\">", 10) - 10);
        if (found.insert(name).second && std::filesystem::is_regular_file(source_dir() / name)) {
            add_includes(name, found);
        }
    }
}

Names included_from(const std::string& folder, std::string_view suffix = "pp") {
    Names found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / folder)) {
        if (entry.path().string().ends_with(suffix)) {
            add_includes(entry.path().lexically_relative(source_dir()), found);
        }
    }
    REQUIRE_FALSE(found.empty());
    return found;
}

struct Target {
    std::string folder;
    Names links;
};

void add_links(const std::map<std::string, Target>& targets, const Target& from, Names& found) {
    for (std::string name : from.links) {
        if (name.starts_with("skerry::")) {
            name.replace(6, 2, "_");
        }
        const auto ours = targets.find(name);
        if (found.insert(ours == targets.end() ? name : ours->second.folder + "/").second &&
            ours != targets.end()) {
            add_links(targets, ours->second, found);
        }
    }
}

/// All that a folder's targets link, directly or not: libraries by name, and the project's own by folder.
Names linked_from(const std::string& folder) {
    std::map<std::string, Target> targets;
    std::istringstream lines(read_file(SKERRY_LINKS));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string place;
        std::string name;
        words >> place >> name;
        targets[name] = {place, {std::istream_iterator<std::string>(words), {}}};
    }
    Names found;
    for (const auto& [name, target] : targets) {
        if (target.folder.starts_with(folder)) {
            add_links(targets, target, found);
        }
    }
    REQUIRE_FALSE(found.empty());
    return found;
}

/// The names that hold one of the words, in any letter case.
std::string offenders(const Names& names, const std::vector<std::string_view>& words) {
    std::string found;
    for (std::string name : names) {
        std::ranges::transform(name, name.begin(),
                               [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
        if (std::ranges::any_of(words, [&](std::string_view word) { return contains(name, word); })) {
            found += name + " ";
        }
    }
    return found;
}

/// Compiles one statement as AI code, which has an `agent` to work with.
Finished compile_as_ai(const std::string& statement) {
    const TempDir dir;
    write_file(dir / "ai.cpp",
               "#include \"server/sim/ai/agent.hpp\"\nvoid act(skerry::sim::ai::Agent& agent) { " +
                   statement + " }\n");
    return run({SKERRY_COMPILER, "-std=c++20", "-fsyntax-only", "-I", source_dir(), dir / "ai.cpp"},
               {"LC_ALL=C"});
}

} // namespace

TEST_CASE("the check sees through one file or target to what that uses") {
    CHECK(offenders(included_from("server/host"), {"shared/core/assert.hpp"}) != "");
    CHECK(offenders(included_from("client/view"), {"sdl"}) != "");
    CHECK(offenders(linked_from("client/view"), {"sdl"}) != "");
    CHECK(offenders(linked_from("client/bot"), {"enet"}) != "");
    CHECK(offenders(linked_from("server/lab"), {"server/sim/"}) != "");
}

TEST_CASE("nothing in client includes or links anything in server, and shared uses neither") {
    CHECK(offenders(included_from("client"), {"server/"}) == "");
    CHECK(offenders(linked_from("client"), {"server/"}) == "");
    CHECK(offenders(included_from("shared"), {"server/", "client/"}) == "");
    CHECK(offenders(linked_from("shared"), {"server/", "client/"}) == "");
}

TEST_CASE("only the window uses SDL") {
    CHECK(offenders(included_from("server"), {"sdl", "imgui", "client/"}) == "");
    CHECK(offenders(linked_from("server"), {"sdl", "imgui", "client/"}) == "");
    CHECK(offenders(included_from("client/bot"), {"sdl", "imgui"}) == "");
    CHECK(offenders(linked_from("client/bot"), {"sdl", "imgui"}) == "");
}

TEST_CASE("the simulation uses no ENet, Asio, JSON or spdlog, and neither do the headers of content") {
    const std::vector<std::string_view> banned{"enet", "asio", "boost", "json", "spdlog"};
    CHECK(offenders(included_from("server/sim"), banned) == "");
    CHECK(offenders(linked_from("server/sim"), banned) == "");
    CHECK(offenders(included_from("server/content", ".hpp"), banned) == "");
}

TEST_CASE("the simulation has no clock, file, thread or unordered container") {
    CHECK(offenders(included_from("server/sim"),
                    {"chrono", "ctime", "stream", "cstdio", "filesystem", "thread", "unordered"}) == "");
}

TEST_CASE("AI and motion are never shown the world, its players, its land or the rest of combat") {
    const std::vector<std::string_view> banned{"sim/world.hpp",  "sim/players.hpp",  "sim/land/",
                                               "tick_input",     "combat/fight.hpp", "combat/hits",
                                               "combat/attacks", "combat/statuses",  "combat/delivery"};
    CHECK(offenders(included_from("server/sim/ai"), banned) == "");
    CHECK(offenders(included_from("server/sim/motion"), banned) == "");
}

TEST_CASE("AI code that writes health does not compile") {
    CHECK(
        compile_as_ai(
            "agent.mind.berserk = agent.self.fighter.vitals.hp < 10; agent.controls.boundary.leash_reset(0);")
            .status == 0);
    for (const char* statement :
         {"agent.self.fighter.vitals.hp = 1;", "agent.self.senses.fighters[0].vitals.hp = 1;"}) {
        const std::string complaint = compile_as_ai(statement).err;
        CHECK_MESSAGE((contains(complaint, "read-only") || contains(complaint, "cannot assign")), complaint);
    }
    CHECK(contains(compile_as_ai("(void)agent.controls.boundary.world_;").err, "private"));
}

} // namespace skerry::test
