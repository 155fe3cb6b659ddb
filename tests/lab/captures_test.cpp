#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

namespace skerry::test {
namespace {

/// A crab that walks up to a player, and downs them with its second pinch.
std::string crab(std::string_view reach = "4", std::string_view hp = "30") {
    return R"({
  "model": "rusher", "hp": )" +
           std::string(hp) + R"(, "attack": 60, "speed": 2, "detection_range": 12,
  "attacks": { "pinch": { "kind": "arc", "range": [0, 6], "reach": 6, "cooldown": 1, "telegraph": 0.5 } },
  "behaviors": [
    { "name": "pinch", "attack": "pinch",
      "when": { "distance": { "max": )" +
           std::string(reach) + R"( } } },
    { "name": "close", "move": "chase", "timer": -1 }
  ]
})";
}

/// The crab's fight, recorded by `sim`.
struct CrabFight {
    CrabFight() {
        write_file(dir / "mine/enemies/crab.json", crab());
        write_file(dir / "fight.json", R"({ "seconds": 12, "arena": { "size": [30, 20] },
            "players": [{ "at": [10, 10] }], "enemies": [{ "id": "crab", "at": [19, 10], "facing": 180 }] })");
        const Finished sim =
            run_lab({"sim", dir / "fight.json", "--data", dir / "mine", "--trace", "--record", file});
        REQUIRE_MESSAGE(sim.status == 0, sim.err);
        trace = json_lines(sim.out);
    }

    static std::vector<nlohmann::json> json_lines(const std::string& text) {
        std::vector<nlohmann::json> lines;
        std::istringstream stream(text);
        for (std::string line; std::getline(stream, line);) {
            lines.push_back(nlohmann::json::parse(line));
        }
        return lines;
    }

    /// The first tick on which the crab's key has that value.
    std::string first_tick(const std::string& key, const std::string& value) const {
        const auto line =
            std::ranges::find_if(trace, [&](const auto& it) { return it["enemies"][0][key] == value; });
        REQUIRE(line != trace.end());
        return (*line)["tick"].dump();
    }

    Finished verify_with(std::string_view name, const std::string& text) const {
        const TempDir edits;
        write_file(edits / name, text);
        return run_lab({"verify", file, "--data", edits.path()});
    }

    TempDir dir;
    std::string file = dir / "fight.skcap";
    std::vector<nlohmann::json> trace;
};

const CrabFight& crab_fight() {
    static const CrabFight once;
    return once;
}

void check_refusal(const Finished& lab, std::string_view cause) {
    CHECK_EQ(lab.status, 2);
    CHECK_MESSAGE(contains(lab.err, cause), lab.err);
}

} // namespace

TEST_CASE("a recorded scenario has its ticks, its seconds and the hashes of its trace") {
    const CrabFight& fight = crab_fight();
    const auto info = nlohmann::json::parse(run_lab({"info", fight.file, "--json"}).out);
    CHECK_EQ(info["ticks"], 360);
    CHECK_EQ(info["seconds"], 12);
    CHECK_EQ(info["complete"], true);
    CHECK(contains(run_lab({"info", fight.file}).out, "12.0 seconds, 360 ticks"));

    const Finished dump = run_lab({"dump", fight.file});
    CHECK_FALSE(contains(dump.out.substr(dump.out.find('\n')), fight.dir.path().string()));
    std::vector<nlohmann::json> steps = CrabFight::json_lines(dump.out);
    std::erase_if(steps, [](const nlohmann::json& line) { return line["type"] != "step"; });
    const auto hash = [](const nlohmann::json& line) { return line["hash"]; };
    CHECK(std::ranges::equal(steps, fight.trace, {}, hash, hash));

    const Finished verify = run_lab({"verify", fight.file});
    CHECK_EQ(verify.status, 0);
    CHECK_EQ(verify.out, "ok: every hash matches on 360 ticks, from 0 to 360\n");
}

TEST_CASE("a wipe is found, trimmed and looked at in three commands") {
    const CrabFight& fight = crab_fight();
    const Finished list = run_lab({"list", fight.dir.path()});
    CHECK_EQ(list.status, 0);
    for (const std::string_view part : {"fight.skcap", "12 s: Seat 0", "down: Seat 0", "wipe"}) {
        CHECK_MESSAGE(contains(list.out, part), list.out);
    }
    const double wipe =
        nlohmann::json::parse(run_lab({"list", fight.dir.path(), "--json"}).out)["marks"][1]["seconds"];

    const TempDir out;
    const Finished cut = run_lab({"cut", fight.file, "--from", std::to_string(wipe - 2), "--to", "1e9",
                                  "--anonymous", "--output", out / "wipe.skcap"});
    REQUIRE_EQ(cut.status, 0);
    const auto clip = nlohmann::json::parse(run_lab({"info", out / "wipe.skcap", "--json"}).out);
    CHECK_EQ(clip["marks"][1]["kind"], "wipe");
    CHECK_EQ(clip["marks"][1]["seconds"].get<double>(), doctest::Approx(2));
    CHECK_EQ(clip["seconds"].get<double>(), doctest::Approx(14 - wipe));
    check_refusal(run_lab({"verify", out / "wipe.skcap"}), "clip for watching");
}

TEST_CASE("explain gives the state, the target, and each behavior's verdict with its values, file and line") {
    const CrabFight& fight = crab_fight();
    const std::string tick = fight.first_tick("behavior", "close");
    const Finished lab = run_lab({"explain", fight.file, "--tick", tick, "--enemy", "1"});
    CHECK_EQ(lab.status, 0);
    std::size_t at = 0;
    for (const std::string_view part :
         {"enemy 1 (crab)", "state: chasing", "target: the player in seat 0, at distance 8.",
          "fails  pinch: distance 8.", "is above max 4  [enemies/crab.json:6]",
          "holds  close (running): every requirement holds  [enemies/crab.json:7]"}) {
        at = lab.out.find(part, at);
        REQUIRE_MESSAGE(at != std::string::npos, lab.out);
    }
}

TEST_CASE("explain says which ticks and enemies there are when it is asked of others") {
    const std::string& file = crab_fight().file;
    check_refusal(run_lab({"explain", file, "--tick", "361", "--enemy", "1"}), "runs from tick 0 to 360");
    check_refusal(run_lab({"explain", file, "--tick", "-1", "--enemy", "1"}), "expected a whole number");
    check_refusal(run_lab({"explain", file, "--tick", "0", "--enemy", "0"}), "enemy 1 (crab) at (19, 10)");
}

TEST_CASE("verify with edited data names the first decision that changes, and why") {
    const CrabFight& fight = crab_fight();
    const Finished lab = fight.verify_with("enemies/crab.json", crab("2"));
    CHECK_EQ(lab.status, 1);
    const std::string tick = fight.first_tick("attack", "pinch");
    for (const std::string& part :
         std::vector<std::string>{"changes is at tick " + tick + " ", "by enemy 1 (crab)",
                                  "before: attacking (telegraph), behavior pinch", "after:  chasing",
                                  "not pinch: distance 3.", "is above max 2  [enemies/crab.json:6]"}) {
        CHECK_MESSAGE(contains(lab.out, part), lab.out);
    }
}

TEST_CASE("verify tells an edit that changes only figures from one that changes nothing") {
    const CrabFight& fight = crab_fight();
    const Finished tougher = fight.verify_with("enemies/crab.json", crab("4", "31"));
    CHECK_EQ(tougher.status, 1);
    CHECK(contains(tougher.out, "no decision changes in 360 ticks"));
    CHECK(contains(tougher.out, "enemy 1 (crab) had 30 hp at (19, 10), and now has 31 hp"));

    const Finished unrelated = fight.verify_with("enemies/aardvark.json", R"({ "extends": "rusher" })");
    CHECK_EQ(unrelated.status, 0);
    CHECK_EQ(unrelated.out, "no decision changes in 360 ticks, from 0 to 360\n");
}

TEST_CASE("edited data that does not load is refused with its file and line") {
    check_refusal(crab_fight().verify_with("enemies/crab.json", crab("\"far\"")),
                  "enemies/crab.json:6: error");
    check_refusal(run_lab({"verify", crab_fight().file, "--data", crab_fight().dir / "absent"}), "absent");
}

TEST_CASE("every command reports a damaged capture, and list goes on to the others") {
    const TempDir dir;
    std::string bytes = read_file(crab_fight().file);
    write_file(dir / "sound.skcap", bytes);
    bytes[2000] ^= 1;
    const std::string damaged = dir / "damaged.bin";
    write_file(damaged, bytes);
    for (const std::string command : {"info", "dump", "verify"}) {
        check_refusal(run_lab({command, damaged}), "damaged.bin is damaged in the chunk at byte");
    }
    check_refusal(run_lab({"explain", damaged, "--tick", "1", "--enemy", "1"}), "is damaged");
    write_file(dir / "kept.bin", "an earlier clip");
    check_refusal(run_lab({"cut", damaged, "--from", "0", "--to", "1", "--output", dir / "kept.bin"}),
                  "is damaged");
    CHECK_EQ(read_file(dir / "kept.bin"), "an earlier clip");

    write_file(dir / "notes.skcap", "notes");
    const Finished list = run_lab({"list", dir.path()});
    check_refusal(list, "notes.skcap: it is too short");
    CHECK(contains(list.out, "sound.skcap"));
    check_refusal(run_lab({"list", dir / "absent"}), "absent");
}

TEST_CASE("cut and sim refuse times that make no clip, and outputs that would lose their input") {
    const CrabFight& fight = crab_fight();
    const auto cut = [&](const std::string& from, const std::string& to, const std::string& output) {
        return run_lab({"cut", fight.file, "--from", from, "--to", to, "--output", output});
    };
    const std::string clip = fight.dir / "clip.bin";
    check_refusal(cut("5", "5", clip), "--to must be later");
    check_refusal(cut("-1", "5", clip), "0 or more");
    check_refusal(cut("nan", "5", clip), "0 or more");
    check_refusal(cut("12", "20", clip), "ends at 12.0 s");
    CHECK_FALSE(std::filesystem::exists(clip));
    check_refusal(cut("1", "2", fight.dir / "." / "fight.skcap"), "own input");
    check_refusal(cut("1", "2", fight.dir / "absent/clip.skcap"), "No such file");

    const std::string scenario = fight.dir / "fight.json";
    check_refusal(run_lab({"sim", scenario, "--data", fight.dir / "mine", "--record", scenario}),
                  "own input");
}

} // namespace skerry::test
