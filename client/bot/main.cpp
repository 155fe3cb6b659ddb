#include "client/bot/run.hpp"
#include "client/link/command_line/arguments.hpp"
#include "client/link/doctor.hpp"
#include "shared/cli/command_line.hpp"

namespace {

using namespace skerry;

int run(cli::Command command, const std::vector<std::string>& arguments) {
    bot::Options options;
    command.add("INVITE", &options.invite, "skerry://HOST:PORT/SECRET, or - to read it from standard input",
                {.required = true});
    command.add("--name", &options.name, "The name that others see", {"NAME"});
    command.add("--profile", &options.profile, "Keep the identity here, to take the same seat again",
                {"DIR"});
    command.add("--seconds", &options.seconds,
                "Leave this long after joining; without it, play until interrupted",
                {.value_name = "N", .allowed = Range{0.0, 1e9}, .hide_allowed = true});
    command.add("--count", &options.count, "How many bots to run",
                {.value_name = "N", .allowed = Range<int>{1, 2 * core::max_seats}, .hide_allowed = true});
    command.add("--no-dodge", [&] { options.style = brain::PlayStyle::reckless; }, "Heed no telegraph");
    command.add("--idle", [&] { options.style = brain::PlayStyle::idle; }, "Stand still");
    command.add("--decide", &options.decides, "Vote for lands and propose purchases, which a guest does not");
    command.add("--keylog", &options.key_log, "Add each connection's keys to this file", {"FILE"});
    command.add("--record", &options.record, "Write a capture; with --count, also FILE-2, FILE-3...",
                {"FILE"});
    command.add("--force", &options.force, "Let --record and --keylog replace a file");
    command.add("--json", &options.json, "Print one line of JSON for each bot at its end");
    command.add("--show-ways", &options.show_ways, "Print each way to the server as it comes into use");
    bool doctor = false;
    command.add("--doctor", &doctor, "Do not join, but say which of the invite's ways in work");
    command.parse(arguments);
    return doctor ? link::run_doctor(options.invite) : bot::run(options);
}

} // namespace

int main(int argc, char** argv) {
    return cli::run({.name = "skerry-bot",
                     .description = "A headless Skerry player that sees only what a client sees.",
                     .body = run,
                     .redact = link::without_secrets},
                    argc, argv);
}
