#include "shared/cli/command_line.hpp"
#include "tests/relay_bench/load.hpp"
#include "tests/support/process.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <ctime>

namespace {

using namespace skerry;
using namespace skerry::relay_bench;

/// The bundled lands send each player 0.16 Mbit/s, and a horde of 10,000 sends 3.1 Mbit/s.
constexpr std::size_t page_size = 667;
constexpr Game horde{.players = 8, .datagrams = 11, .datagram_size = 1175};

/// Returns the first two cores that this process may use.
std::array<std::size_t, 2> two_cores() {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    std::vector<std::size_t> cores;
    for (std::size_t number = 0; number < CPU_SETSIZE; ++number) {
        if (CPU_ISSET(number, &allowed) != 0) {
            cores.push_back(number);
        }
    }
    if (cores.size() < 2) {
        throw std::runtime_error("the relay and its load need a core each");
    }
    return {cores[0], cores[1]};
}

void pin(int process, std::size_t number) {
    cpu_set_t set{};
    CPU_SET(number, &set);
    SKERRY_ASSERT(sched_setaffinity(process, sizeof set, &set) == 0);
}

double cpu_seconds_of(int process) {
    clockid_t id{};
    timespec used{};
    SKERRY_ASSERT(clock_getcpuclockid(process, &id) == 0 && clock_gettime(id, &used) == 0);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

/// A datagram that was lost counts as slower than any that arrived.
double milliseconds_at(Trips& trips, std::size_t percentile) {
    std::ranges::sort(trips.times);
    const std::size_t rank = trips.sent * percentile / 100;
    return rank < trips.times.size() ? static_cast<double>(trips.times[rank].count()) / 1e6
                                     : std::numeric_limits<double>::infinity();
}

/// Prints one row of the table, and returns whether the goal was met.
bool measure(std::string_view name, const std::vector<Game>& games, std::size_t relay_core, int seconds) {
    test::Process process({test::program("skerry-relay").string(), "--bind", "127.0.0.1", "--port", "0"});
    pin(process.id(), relay_core);
    const net::Address address =
        *net::numeric_address(*net::parse_endpoint(process.line_after("listening on "), 0));
    Trips relayed = play(games, address, Way::relayed, seconds);
    const double cpu = cpu_seconds_of(process.id()) / seconds;
    Trips direct = play(games, address, Way::direct, seconds);
    const auto added_at = [&](std::size_t percentile) {
        return milliseconds_at(relayed, percentile) - milliseconds_at(direct, percentile);
    };
    fmt::print("| {} | {} | {:.0f} | {} | {:.0f}% | {:.3f} ms | {:.3f} ms | {:.3f} ms |\n", name,
               relayed.sent / seconds, static_cast<double>(relayed.bytes) * 8 / 1e6 / seconds,
               relayed.sent - relayed.times.size(), 100 * cpu, milliseconds_at(direct, 99), added_at(50),
               added_at(99));
    return added_at(99) < 1;
}

int run(cli::Command command, const std::vector<std::string>& arguments) {
    int seconds = 20;
    command.add("--seconds", &seconds, "How long to measure each case, by each way",
                {.value_name = "N", .allowed = Range<int>{1, 600}, .show_default = true});
    command.parse(arguments);
    const auto [relay_core, load_core] = two_cores();
    pin(0, load_core);
    fmt::print(
        "| 200 players | Datagrams a second | Mbit/s | Lost | Of one core | Direct, p99 | Added, p50 | "
        "Added, p99 |\n|---|---|---|---|---|---|---|---|\n");
    std::vector small_games(25, Game{8, 1, page_size});
    bool met = measure("25 games of 8", small_games, relay_core, seconds);
    met = measure("4 games of 50", std::vector(4, Game{50, 1, page_size}), relay_core, seconds) && met;
    small_games.back() = horde;
    met = measure("25 games of 8, one a horde of 10,000", small_games, relay_core, seconds) && met;
    fmt::print("The goal of under 1 ms added at p99 is {}.\n", met ? "met" : "missed");
    return met ? core::exit_status::fine : core::exit_status::failed;
}

} // namespace

int main(int argc, char** argv) {
    return cli::run(
        {.name = "skerry-relay-bench",
         .description = "Measures the delay that a real relay on one core adds to 200 players' traffic.",
         .body = run},
        argc, argv);
}
