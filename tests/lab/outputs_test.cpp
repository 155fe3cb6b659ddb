#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// Each command that writes a file, on copies of its inputs.
struct Outputs {
    struct Command {
        std::vector<std::string> words; ///< Up to the output's name.
        std::vector<std::filesystem::path> inputs;

        Finished to(const std::string& output, bool force) const {
            std::vector<std::string> all = words;
            all.push_back(output);
            if (force) {
                all.emplace_back("--force");
            }
            return run_lab(all);
        }
    };

    Outputs() {
        write_file(scenario, R"({"seconds": 2, "arena": {"size": [9, 9]}, "players": [{"at": [4, 4]}]})");
        write_file(data, read_file(source_dir() / "data/enemies/rusher.json"));
        write_file(capture, read_file(source_dir() / "tests/capture/version_1/server.skcap"));
        write_file(packets, read_file(source_dir() / "tests/e2e/protocol-1.pcap"));
        write_file(keys, read_file(source_dir() / "tests/e2e/protocol-1.keys"));
    }

    TempDir dir;
    std::filesystem::path scenario = dir / "fight.json";
    std::filesystem::path data = dir / "mine/enemies/rusher.json";
    std::filesystem::path capture = dir / "fight.skcap";
    std::filesystem::path packets = dir / "game.pcap";
    std::filesystem::path keys = dir / "keys";
    std::vector<Command> commands{{{"sim", scenario, "--data", dir / "mine", "--record"}, {scenario, data}},
                                  {{"cut", capture, "--from", "0", "--to", "1", "--output"}, {capture}},
                                  {{"anonymise", capture, "--output"}, {capture}},
                                  {{"import", packets, "--keylog", keys, "--output"}, {packets, keys}}};
};

TEST_CASE_FIXTURE(Outputs, "no command replaces a file unless it is given --force") {
    for (const Command& command : commands) {
        CAPTURE(command.words.front());
        write_file(dir / "out", "precious");
        const Finished refused = command.to(dir / "out", false);
        CHECK(refused.status == 2);
        CHECK(contains(refused.err, "--force"));
        CHECK(read_file(dir / "out") == "precious");
        CHECK(command.to(dir / "out", true).status == 0);
        CHECK(run_lab({"info", dir / "out"}).status == 0);
    }
}

TEST_CASE_FIXTURE(Outputs, "a capture that is sent down a pipe arrives whole, or is refused") {
    for (const Command& command : commands) {
        CAPTURE(command.words.front());
        std::vector<std::string> piped{"sh", "-c", R"("$@" /dev/stdout | cat > "$0")", dir / "out",
                                       program("skerry-lab")};
        piped.insert(piped.end(), command.words.begin(), command.words.end());
        const Finished sent = run(piped);
        if (command.words.front() == "sim") {
            CHECK(contains(sent.err, "needs another file"));
        } else {
            CHECK(contains(run_lab({"info", dir / "out", "--json"}).out, R"("complete":true)"));
        }
        CHECK(command.to("-", false).status == 2);
    }
}

TEST_CASE_FIXTURE(Outputs, "no command writes over its own input, by any name, even with --force") {
    for (const Command& command : commands) {
        for (const std::filesystem::path& input : command.inputs) {
            const TempDir links;
            create_symlink(input, links / "soft");
            create_hard_link(input, links / "hard");
            const std::string before = read_file(input);
            for (const std::filesystem::path& output :
                 {input, dir / "mine/.." / input.lexically_relative(dir.path()), links / "soft",
                  links / "hard"}) {
                const Finished refused = command.to(output, true);
                CHECK(refused.status == 2);
                CHECK_MESSAGE(contains(refused.err, "own input"), refused.err);
                CHECK((read_file(input) == before));
            }
        }
    }
}

TEST_CASE_FIXTURE(Outputs, "a path that no shell has expanded means what it says, or is refused") {
    const auto cut = [&](const std::string& output) {
        return run(
            {program("skerry-lab"), "cut", "~/fight.skcap", "--from=0", "--to=1", "--output=" + output},
            {"HOME=" + dir.path().string()});
    };
    CHECK(cut("\"~/clip.skcap\"").status == 0);
    CHECK(exists(dir / "clip.skcap"));
    CHECK(cut("$CLIPS/clip.skcap").status == 2);
}

} // namespace
} // namespace skerry::test
