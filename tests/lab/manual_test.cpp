#include "server/lab/manual.hpp"
#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <cstring>
#include <sstream>

using namespace skerry;

namespace {

/// The example files of a page: each is a block whose first line is a comment with its path.
std::vector<std::pair<std::string, std::string>> files_shown_in(const std::string& page) {
    constexpr std::string_view opening = "```jsonc\n// mine/";
    const std::string text = test::read_file(test::source_dir() / "docs/designers" / page);
    std::vector<std::pair<std::string, std::string>> files;
    for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
        const std::size_t name = at + opening.size();
        const std::size_t body = text.find('\n', name);
        files.emplace_back(text.substr(name, body - name), text.substr(body, text.find("```", body) - body));
    }
    return files;
}

/// The fenced blocks of a page, each with its language, and without the indent of its list.
std::vector<std::pair<std::string, std::string>> blocks_of(const std::string& page) {
    std::istringstream lines(test::read_file(test::source_dir() / "docs/designers" / page));
    std::vector<std::pair<std::string, std::string>> blocks;
    std::optional<std::size_t> indent;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t fence = line.find("```");
        if (fence != std::string::npos && indent) {
            indent.reset();
        } else if (fence != std::string::npos) {
            indent = fence;
            blocks.emplace_back(line.substr(fence + 3), "");
        } else if (indent) {
            blocks.back().second += line.substr(std::min(*indent, line.size())) + '\n';
        }
    }
    return blocks;
}

std::string words_of(std::string text) {
    std::erase_if(text, [](char c) { return c < 'a' || c > 'z'; });
    return text;
}

} // namespace

TEST_CASE("the shipped schemas are what the loader's tables say") {
    for (const document::FileKind& kind : lab::all_file_kinds()) {
        const std::string name(kind.name);
        const std::string shipped =
            test::read_file(test::source_dir() / "data/schemas" / (name + ".schema.json"));
        CHECK_MESSAGE((test::run_lab({"schema", name}).out == shipped), name,
                      " is stale: run scripts/update-reference");
        CHECK_EQ(nlohmann::json::parse(shipped)["properties"].size(), kind.form.keys.size());
    }
}

TEST_CASE("the key reference is what the loader's tables say") {
    const std::string shipped = test::read_file(test::source_dir() / "docs/designers/data-reference.md");
    CHECK_MESSAGE((test::run_lab({"reference"}).out == shipped), "it is stale: run scripts/update-reference");
}

TEST_CASE("the manual's example files check cleanly at every step, and its scenarios hold") {
    for (const std::string page : {"enemies.md", "areas.md", "patterns.md", "spawning.md", "scenarios.md",
                                   "triggers.md", "overlays.md", "behaviors.md", "corpses.md", "twists.md"}) {
        const test::TempDir dir;
        std::size_t scenarios = 0;
        for (const auto& [name, body] : files_shown_in(page)) {
            test::write_file(dir / name, body);
            const bool is_scenario = name.starts_with("scenarios/");
            const test::Finished lab = is_scenario ? test::run_lab({"sim", dir / name, "--data", dir.path()})
                                                   : test::run_lab({"check", dir.path()});
            CHECK_EQ(lab.status, 0);
            CHECK_EQ(lab.err, "");
            scenarios += is_scenario ? 1 : 0;
        }
        CHECK_GT(scenarios, 0);
    }
}

TEST_CASE("the walk-through's commands run as typed, print what it shows, and reach its goal") {
    const test::TempDir dir;
    std::filesystem::create_directory(dir / "build");
    std::filesystem::create_directory_symlink(test::program("skerry-lab").parent_path(), dir / "build/bin");
    // The programs are built already, and the one command that opens a window is left out.
    test::write_file(dir / "scripts/build", "#!/bin/sh\n");
    std::filesystem::permissions(dir / "scripts/build", std::filesystem::perms::owner_all);
    std::string printed;
    for (const auto& [language, body] : blocks_of("README.md")) {
        if (language == "text") {
            // The figures move with every change to the simulation, so only the words are held to.
            CHECK_MESSAGE(test::contains(words_of(printed), words_of(body)), printed);
        } else if (!test::contains(body, "skerry host")) {
            const test::Finished shell =
                test::run({"/bin/sh", "-ec", "cd \"$0\"\n" + body, dir.path().string()});
            REQUIRE_MESSAGE(shell.status == 0, body, shell.err);
            CHECK_FALSE(test::contains(shell.err, "warning"));
            printed = shell.out;
        }
    }
    // The last command is the comparison, whose row is "damage taken BEFORE AFTER ...".
    std::istringstream row(printed.substr(printed.find("damage taken") + std::strlen("damage taken")));
    double before = 0;
    double after = 0;
    row >> before >> after;
    CHECK_LT(before, 25);
    CHECK(Range<double>{25, 40}.holds(after));
    CHECK(test::read_file(dir / "big_rusher.svg").starts_with("<svg"));
}
