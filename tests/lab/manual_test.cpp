#include "server/lab/manual.hpp"
#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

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
                                   "triggers.md", "overlays.md"}) {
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
