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

void add_links(const std::map<std::string, Target>& targets, const Target& from, Names& found,
               Names& visited) {
    for (std::string name : from.links) {
        if (name.starts_with("skerry::")) {
            name.replace(6, 2, "_");
        }
        const auto ours = targets.find(name);
        found.insert(ours == targets.end() ? name : ours->second.folder + "/");
        // A folder may have several targets, each with links of its own.
        if (ours != targets.end() && visited.insert(name).second) {
            add_links(targets, ours->second, found, visited);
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
    Names visited;
    for (const auto& [name, target] : targets) {
        if (target.folder.starts_with(folder)) {
            add_links(targets, target, found, visited);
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

/// All that the code of a tick includes: the game's, and the enemy library's apart from its loader.
Names included_by_the_simulation() {
    Names found = included_from("server/sim");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / "server/enemy")) {
        const std::string file = entry.path().lexically_relative(source_dir());
        if (file.ends_with(".cpp") && !contains(file, "defs/read/")) {
            add_includes(file, found);
        }
    }
    return found;
}

Finished compile(const std::string& source) {
    const TempDir dir;
    write_file(dir / "trial.cpp", source);
    return run({SKERRY_COMPILER, "-std=c++20", "-fsyntax-only", "-I", source_dir(), dir / "trial.cpp"},
               {"LC_ALL=C"});
}

/// Compiles one statement as AI code, which has an `agent` to work with.
Finished compile_as_ai(const std::string& statement) {
    return compile("#include \"server/enemy/ai/agent.hpp\"\nvoid act(skerry::enemy::ai::Agent& agent) { " +
                   statement + " }\n");
}

} // namespace

TEST_CASE("the check sees through one file or target to what that uses") {
    CHECK(offenders(included_from("server/host"), {"shared/core/errors.hpp"}) != "");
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

TEST_CASE("only shared/platform includes the operating system's headers") {
    const std::vector<std::string_view> system{
        "<unistd",  "<fcntl",  "<sys/",  "<poll",     "<signal",  "<csignal", "<spawn.h", "<pwd",
        "<grp",     "<netdb",  "<arpa/", "<netinet/", "<net/",    "<ifaddrs", "<pthread", "<dirent",
        "<termios", "<linux/", "<dlfcn", "<windows",  "<winsock", "\"/proc"};
    const auto includers_in = [&](const std::string& folder) {
        Names found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / folder)) {
            if (entry.is_regular_file() && !offenders({read_file(entry.path())}, system).empty()) {
                found.insert(entry.path().lexically_relative(source_dir()).string());
            }
        }
        return found;
    };
    CHECK_FALSE(includers_in("shared/platform").empty());
    for (const char* folder : {"shared", "server", "client"}) {
        for (const std::string& file : includers_in(folder)) {
            CHECK_MESSAGE(file.starts_with("shared/platform/"), file);
        }
    }
}

TEST_CASE("only the window uses SDL") {
    CHECK(offenders(included_from("server"), {"sdl", "imgui", "client/"}) == "");
    CHECK(offenders(linked_from("server"), {"sdl", "imgui", "client/"}) == "");
    CHECK(offenders(included_from("client/bot"), {"sdl", "imgui"}) == "");
    CHECK(offenders(linked_from("client/bot"), {"sdl", "imgui"}) == "");
}

TEST_CASE("the simulation uses no ENet, Asio, JSON or spdlog, and neither do the headers of the loaders") {
    const std::vector<std::string_view> banned{"enet", "asio", "boost", "json", "spdlog"};
    CHECK(offenders(included_by_the_simulation(), banned) == "");
    CHECK(offenders(linked_from("server/sim"), banned) == "");
    for (const char* folder : {"server/content", "server/document", "server/enemy"}) {
        CHECK(offenders(included_from(folder, ".hpp"), banned) == "");
    }
}

TEST_CASE("the simulation has no clock, file, thread or unordered container") {
    CHECK(offenders(included_by_the_simulation(),
                    {"chrono", "ctime", "stream", "cstdio", "filesystem", "thread", "unordered"}) == "");
}

TEST_CASE("the enemy library knows nothing of the game's seats, lands, network or system") {
    const std::vector<std::string_view> banned{"server/sim", "server/content", "server/host",
                                               "shared/net", "shared/replica", "shared/platform"};
    CHECK(offenders(included_from("server/enemy"), banned) == "");
    CHECK(offenders(linked_from("server/enemy"), banned) == "");
}

TEST_CASE("AI and motion are never shown the whole battle or the rest of combat") {
    const std::vector<std::string_view> banned{"battle.hpp",      "combat/fight.hpp", "combat/hits",
                                               "combat/attacker", "combat/combatant", "combat/delivery"};
    CHECK(offenders(included_from("server/enemy/ai"), banned) == "");
    CHECK(offenders(included_from("server/enemy/motion"), banned) == "");
}

TEST_CASE("no code asks which kind an attack is, so that a new kind needs only its own file and row") {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / "server")) {
        const bool names_a_kind =
            entry.is_regular_file() && contains(read_file(entry.path()), "AttackKind::");
        CHECK_MESSAGE((!names_a_kind || entry.path().string().ends_with("defs/attack.hpp")), entry.path());
    }
}

TEST_CASE("a field that is left out of the state's hash does not compile") {
    const std::string start =
        "#include \"shared/core/fields.hpp\"\nstruct Pair { int first; int second; };\n";
    const std::string use = "int sum = with_fields(Pair{}, [](auto... fields) { return (... + fields); });\n";
    CHECK(compile(start + "SKERRY_FIELDS(Pair, first, second)\n" + use).status == 0);
    CHECK(compile(start + "SKERRY_FIELDS(Pair, first)\n" + use).status != 0);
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
    CHECK(contains(compile_as_ai("(void)agent.controls.boundary.battle_;").err, "private"));
}

} // namespace skerry::test
