#include "server/content/load.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <set>
#include <sstream>

namespace skerry::test {
namespace {

std::vector<std::string> hashes(const std::string& lab, const std::string& scenario,
                                const std::string& seed) {
    // A trace of the whole roster is slow under the sanitizers, so it gets longer before it counts as hung.
    Process process({lab, "sim", scenario, "--trace", "--seed", seed});
    const Finished finished{process.wait(400), process.out(), process.err()};
    REQUIRE_MESSAGE(finished.status == 0, lab, " failed; scripts/test builds it. ", finished.err);
    std::vector<std::string> found;
    std::istringstream lines(finished.out);
    for (std::string line; std::getline(lines, line);) {
        found.push_back(line.substr(line.find('"', line.find("\"hash\"") + 6) + 1, 16));
    }
    return found;
}

/// The whole roster among walls and home, against players who move, dodge, strike and deal every element.
std::string melee() {
    std::string enemies;
    std::string events;
    const std::vector<std::string> elements{"fire", "ice", "lightning", "dark", "light"};
    std::size_t count = 0;
    const content::Loaded bundled = content::load(content::read_data());
    for (const enemy::defs::Enemy& enemy : bundled.content->enemies) {
        enemies += R"({"id": ")" + enemy.id + R"(", "at": [)" + std::to_string(16 + count % 8 * 3) + ", " +
                   std::to_string(3 + count / 8 * 3) +
                   (count > 0 && count % 3 == 0 ? R"(], "leader": 0},)" : "]},");
        events += R"({"t": )" + std::to_string(1 + count % 25) +
                  R"(, "damage": {"amount": 9, "level": 9, "enemy": )" + std::to_string(count) +
                  R"(, "element": ")" + elements[count % elements.size()] + "\"}},";
        ++count;
    }
    return R"({"seconds": 30, "arena": {"size": [40, 30], "walls": [[13, 4, 14, 13]], "home": [[0, 0, 4, 30]]},
        "players": [{"at": [21.5, 13.5], "invulnerable": true,
                     "script": [{"t": 2, "dodge": 37}, {"t": 3, "strike": 200}, {"t": 8, "move_to": [9, 16]}, {"t": 12, "move_to": [10, 8]}]},
                    {"at": [27.5, 16.5], "script": [{"t": 1, "strike": 45}, {"t": 4, "move_to": [33, 22]}]}],
        "enemies": [)" +
           enemies + R"(], "events": [)" + events +
           R"({"t": 5, "damage": {"enemy": 1, "amount": 1, "status": "charm"}}, {"t": 9, "damage": {"enemy": 0, "amount": 9999}}]})";
}

} // namespace

TEST_CASE("a scenario has the same hash on every tick under g++ optimised and under clang") {
    const TempDir dir;
    write_file(dir / "melee.json", melee());
    const std::vector<std::string> ours = hashes(program("skerry-lab"), dir / "melee.json", "7");
    const std::vector<std::string> theirs = hashes(SKERRY_OTHER_LAB, dir / "melee.json", "7");
    REQUIRE(ours.size() == 900);
    REQUIRE(theirs.size() == ours.size());
    for (std::size_t tick = 0; tick < ours.size(); ++tick) {
        REQUIRE_MESSAGE(ours[tick] == theirs[tick], "they first differ on tick ", tick + 1);
    }
    CHECK(std::set(ours.begin(), ours.end()).size() == ours.size());
    CHECK(hashes(program("skerry-lab"), dir / "melee.json", "8").back() != ours.back());
}

} // namespace skerry::test
