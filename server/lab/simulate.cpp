#include "server/lab/commands.hpp"
#include "server/lab/crew.hpp"
#include "server/lab/output.hpp"
#include "server/lab/sweep.hpp"
#include "server/lab/timeline/timeline.hpp"
#include "server/lab/trace.hpp"
#include "server/record/board.hpp"
#include "server/record/frame.hpp"
#include "server/record/replicate.hpp"
#include "server/scenario/judge.hpp"
#include "server/scenario/runner.hpp"
#include "shared/core/program.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/output_file.hpp"
#include "shared/platform/process.hpp"
#include "shared/replica/board/changes.hpp"

#include <fmt/core.h>

#include <iostream>

namespace skerry::lab {
namespace {

record::Frame latest_frame(const scenario::Runner& runner, std::span<const world::Event> events) {
    replica::State state;
    record::replicate(runner.world(), state);
    return record::frame_of(runner.world(), runner.last_input(), std::move(state), events);
}

/// Begins the capture that --record asks for. Gives nothing if there is no such option.
Result<std::optional<record::FrameWriter>> begin_capture(const SimOptions& options,
                                                         const scenario::Runner& runner) {
    if (options.record.empty()) {
        return std::optional<record::FrameWriter>();
    }
    if (platform::same_file(options.record, platform::standard_output_path) &&
        !platform::same_file(options.record, platform::null_device_path)) {
        return Error{"standard output is for the results, so --record needs another file"};
    }
    replica::Roster roster;
    for (std::size_t i = 0; i < runner.scenario().players.size(); ++i) {
        roster.members.push_back({static_cast<Seat>(i), fmt::format("Seat {}", i), true});
    }
    record::Frame first = latest_frame(runner, {});
    first.messages.push_back(replica::encode(roster));
    Result<record::FrameWriter> writer = record::FrameWriter::create(
        options.record, capture::new_header(capture::Kind::server), std::move(first),
        {options.force, {options.scenario, options.overlay, platform::bundled_data_dir()}});
    if (!writer) {
        return writer.error();
    }
    return std::optional(std::move(*writer));
}

/// Gives the expectations that did not hold.
std::vector<std::string> play(scenario::Runner& runner, const SimOptions& options,
                              std::optional<record::FrameWriter>& writer) {
    scenario::Judge judge(runner.scenario());
    const bool trace = options.trace;
    Tracer tracer;
    std::optional<world::Board> shown;
    std::optional<Timeline> timeline;
    if (options.timeline) {
        timeline.emplace(runner.world(), std::cout);
    }
    const sim::PassListener listener = timeline ? timeline->listener() : nullptr;
    while (!runner.finished() && std::cout) {
        const std::span<const world::Event> events = runner.step({}, listener);
        if (timeline) {
            timeline->tell(events);
        }
        if (trace || !runner.scenario().expectations.empty()) {
            const sim::Report world = sim::report(runner.world());
            judge.observe(world, events);
            std::cout << (trace ? tracer.line(world, sim::state_hash(runner.world()), events) + '\n' : "");
        }
        if (writer) {
            record::Frame frame = latest_frame(runner, events);
            world::Board board = record::board_of(runner.world());
            frame.messages = shown ? replica::board_messages(*shown, board) : replica::board_messages(board);
            shown = std::move(board);
            writer->write(std::move(frame));
        }
    }
    if (timeline) {
        timeline->finish();
    }
    return std::cout ? judge.failures() : std::vector<std::string>{};
}

} // namespace

int simulate(const SimOptions& options) {
    if (options.trace && options.timeline) {
        return refuse({"--trace and --timeline both print the run; give one of them"});
    }
    scenario::Loaded loaded = scenario::load_file(options.scenario, content::read_data(options.overlay));
    print_problems(loaded.problems);
    if (!loaded.scenario) {
        hint_at_data_option(document::text_of(loaded.problems), options.overlay);
        return core::exit_status::bad_input;
    }
    if (options.seeds) {
        return sweep_seeds(std::move(*loaded.scenario), options);
    }
    loaded.scenario->setup.seed = options.seed.value_or(loaded.scenario->setup.seed);
    scenario::Runner runner(std::move(*loaded.scenario));
    runner.employ(lab_crew());
    auto writer = begin_capture(options, runner);
    if (!writer) {
        return refuse(writer.error());
    }
    const std::vector<std::string> failures = play(runner, options, *writer);
    for (const std::string& failure : failures) {
        std::cerr << failure << '\n';
    }
    if (!options.trace) {
        const std::size_t expected = runner.scenario().expectations.size();
        std::cout << fmt::format(
            "{}, hash {:016x}; {} of {} held\n", counted(sim::tick_of(runner.world()).count, "tick"),
            sim::state_hash(runner.world()), expected - failures.size(), counted(expected, "expectation"));
    }
    const Result<Done> recorded = *writer ? (*writer)->file().finish() : Done{};
    if (!recorded) {
        std::cerr << "error: " << recorded.error().message << '\n';
    }
    return flush_output(failures.empty() && recorded ? core::exit_status::fine : core::exit_status::failed);
}

} // namespace skerry::lab
