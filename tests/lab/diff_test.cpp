#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// A short fight, and a data folder in which its enemy's lunge hurts more.
struct TwoRuns {
    TwoRuns() {
        write_file(scenario,
                   R"({ "seconds": 2, "arena": { "size": [30, 20] }, "players": [ { "at": [10, 10] } ],
                                  "enemies": [ { "id": "brute", "at": [11.5, 10] } ] })");
        write_file(dir / "mild/enemies/brute.json", R"({ "extends": "rusher", "attack": 8 })");
        write_file(dir / "harsh/enemies/brute.json", R"({ "extends": "rusher", "attack": 20 })");
    }

    std::string trace_under(const std::string& data) const {
        return run_lab({"sim", scenario, "--data", data, "--trace"}).out;
    }

    std::string file_of(const std::string& name, const std::string& bytes) const {
        write_file(dir / name, bytes);
        return dir / name;
    }

    TempDir dir;
    std::string scenario = dir / "fight.json";
    std::string mild = dir / "mild";
    std::string harsh = dir / "harsh";
};

std::string first_line_of(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

TEST_CASE("scenarios, traces and captures all part at the same tick, in the same field") {
    const TwoRuns runs;
    const Finished live = run_lab({"diff", runs.scenario, "--data", runs.mild, "--versus", runs.harsh});
    CHECK(live.out.starts_with("the runs part at tick"));
    CHECK(contains(live.out, "their hashes differ from tick 1 "));
    for (const std::string& data : {runs.mild, runs.harsh}) {
        write_file(
            data + ".jsonl",
            run_lab({"sim", runs.scenario, "--data", data, "--trace", "--record", data + ".skcap"}).out);
    }
    for (const Finished& lab : {live, run_lab({"diff", runs.mild + ".jsonl", runs.harsh + ".jsonl"}),
                                run_lab({"diff", runs.mild + ".skcap", runs.harsh + ".skcap"})}) {
        CHECK_EQ(lab.status, 1);
        CHECK_EQ(first_line_of(lab.out), first_line_of(live.out));
        CHECK_MESSAGE(contains(lab.out, "player 0   hp      92     80"), lab.out);
    }
    CHECK_EQ(run_lab({"diff", runs.mild + ".skcap", runs.mild + ".skcap"}).status, 0);
    CHECK(contains(run_lab({"diff", runs.mild + ".skcap", runs.mild + ".jsonl"}).err, "only with a capture"));
}

TEST_CASE("runs that differ only in ignored fields agree, and a hidden difference is still told") {
    const TwoRuns runs;
    const Finished ignoring = run_lab({"diff", runs.scenario, "--data", runs.mild, "--versus", runs.harsh,
                                       "--ignore", "hp", "--ignore", "amount", "--ignore", "hash"});
    CHECK_EQ(ignoring.out, "the runs agree on all 60 ticks\n");
    CHECK_EQ(ignoring.status, 0);
    const Finished reseeded = run_lab({"diff", runs.scenario, "--data", runs.mild, "--versus-seed", "5"});
    CHECK_EQ(reseeded.status, 1);
    CHECK(contains(reseeded.out, "their hashes differ from tick 1 "));
}

TEST_CASE("a capture that keeps only its steps is compared by those, and a released one by its pages") {
    const std::filesystem::path stored = source_dir() / "tests/capture";
    CHECK_EQ(run_lab({"diff", stored / "revision/session.skcap", stored / "revision/session.skcap"}).status,
             0);
    CHECK_NE(run_lab({"diff", stored / "revision/session.skcap", stored / "revision/tour.skcap"}).status, 0);
    CHECK_EQ(run_lab({"diff", stored / "version_1/client.skcap", stored / "version_1/client.skcap"}).out,
             "the runs agree on all 5 ticks\n");
}

TEST_CASE("a trace is read as people save it, and a damaged one is refused with its line") {
    const TwoRuns runs;
    const std::string trace = runs.trace_under(runs.mild);
    const auto against = [&](const std::string& bytes) {
        return run_lab({"diff", runs.file_of("saved", bytes), runs.scenario, "--data", runs.mild});
    };
    std::string on_windows = "\xef\xbb\xbf";
    for (const char c : trace + "\n") {
        on_windows += c == '\n' ? "\r\n" : std::string(1, c);
    }
    CHECK_EQ(against(on_windows).status, 0);
    const std::string first = first_line_of(trace) + '\n';
    CHECK(contains(against(first).out, "agree on the 1 tick that both have"));
    CHECK(contains(against(trace.substr(0, first.size() + 30)).err, "saved:2: the trace is cut short"));
    CHECK(
        contains(against(first + std::string(100'000, '[') + '\n').err, "saved:2: this line is not a tick"));
    CHECK(contains(against("\xff\xfe{").err, "UTF-16"));
    CHECK(contains(run_lab({"diff", runs.mild, runs.harsh}).err, "is a folder"));
    CHECK(contains(run_lab({"diff", runs.scenario}).err, "only one run"));
}

} // namespace
} // namespace skerry::test
