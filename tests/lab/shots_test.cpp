#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

TEST_CASE("a capture of areas, patterns and minions verifies, and explains each of them") {
    const TempDir dir;
    const std::string file = dir / "fight.skcap";
    write_file(dir / "fight.json", R"({"seconds": 6, "arena": {"size": [40, 30]},
        "players": [{"at": [16, 15], "invulnerable": true}],
        "enemies": [{"id": "beam", "at": [22, 15], "facing": 180}, {"id": "summoner", "at": [10, 15]},
                    {"id": "mortar", "at": [16, 8], "facing": 90}]})");
    REQUIRE(run_lab({"sim", dir / "fight.json", "--record", file}).status == 0);
    CHECK(run_lab({"verify", file}).status == 0);

    const auto explains = [&](const std::string& enemy, const std::string& tick, const std::string& words) {
        const Finished lab = run_lab({"explain", file, "--tick", tick, "--enemy", enemy});
        CHECK_MESSAGE(contains(lab.out, words), lab.out, lab.err);
    };
    explains("1", "60", "a held line ends in");
    explains("2", "150", "call: 2 elver alive of max 4");
    explains("3", "48", "shell: 2 of 3 shots have left");
    explains("3", "120", "burning_ground: a fixed circle ends in");
    explains("5", "150", "a minion of enemy 2, generation 1; drops nothing");
}

} // namespace skerry::test
