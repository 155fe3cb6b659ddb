#include "shared/cli/command_line.hpp"
#include "shared/core/ids.hpp"
#include "tests/view_bench/frames.hpp"

namespace {

using namespace skerry;

int run(cli::Command command, const std::vector<std::string>& arguments) {
    view_bench::Options options;
    int horde = 0;
    command.add("--seconds", &options.seconds, "How much play to measure",
                {.allowed = Range<int>{1, 300}, .show_default = true});
    command.add("--horde", &horde, "Measure the horde scene with this many enemies, live and as a replay",
                {.value_name = "N", .allowed = Range<int>{1000, core::max_living_enemies}});
    command.add("--screenshot", &options.screenshot, "Save the last frame", {"FILE.png"});
    command.add("--force", &options.force, "Let --screenshot replace a file");
    command.parse(arguments);
    if (horde > 0) {
        view_bench::report_horde(horde, options);
    } else {
        view_bench::report_melee(options);
    }
    return core::exit_status::fine;
}

} // namespace

int main(int argc, char** argv) {
    const std::string description = "Times the window's frames with more than 2,000 enemies in view. At 60 a "
                                    "second, a frame has 16.7 ms.";
    return cli::run({"skerry-view-bench", description, run}, argc, argv);
}
