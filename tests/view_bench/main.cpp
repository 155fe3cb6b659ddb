#include "shared/cli/command_line.hpp"
#include "tests/view_bench/frames.hpp"

namespace {

using namespace skerry;

int run(cli::Command command, const std::vector<std::string>& arguments) {
    int seconds = 20;
    std::filesystem::path screenshot;
    bool force = false;
    command.add("--seconds", &seconds, "How much play to measure",
                {.allowed = Range<int>{1, 300}, .show_default = true});
    command.add("--screenshot", &screenshot, "Save the last frame", {"FILE.png"});
    command.add("--force", &force, "Let --screenshot replace a file");
    command.parse(arguments);
    view_bench::report(seconds, screenshot, force);
    return core::exit_status::fine;
}

} // namespace

int main(int argc, char** argv) {
    const std::string description = "Times the window's frames with more than 2,000 enemies in view. At 60 a "
                                    "second, a frame has 16.7 ms.";
    return cli::run({"skerry-view-bench", description, run}, argc, argv);
}
