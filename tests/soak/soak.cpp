#include "tests/soak/soak.hpp"

#include "server/record/resimulation.hpp"
#include "tests/soak/soak_game.hpp"
#include "tests/support/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace skerry::soak {
namespace {

/// The heap is measured at the end of each round, with nobody connected.
constexpr std::int32_t round_count = 8;
/// Lands differ, and vectors keep the room that their fullest moment needed.
constexpr std::size_t heap_slack = std::size_t{1} << 20U;

void play(SoakGame& game, Ticks length) {
    try {
        for (Ticks t; t < length; t += one_tick) {
            game.tick();
        }
    } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("after {} ticks with a seat taken: {}",
                                             game.server_counts.seated.count, error.what()));
    }
}

void expect_flat(std::span<const std::size_t> heaps) {
    const std::size_t early = std::ranges::max(heaps.first(heaps.size() / 2));
    const std::size_t late = std::ranges::max(heaps.last(heaps.size() / 2));
    expect(late <= early + heap_slack, fmt::format("the heap grew from {} bytes to {}", early, late));
}

/// Simulates a capture again, and returns how many ticks it holds.
Ticks verify(const std::filesystem::path& file) {
    Result<record::Resimulation> replay = record::Resimulation::open(file);
    expect(static_cast<bool>(replay), replay ? "" : replay.error().message);
    expect(replay->reader().complete() && replay->reader().check(),
           file.string() + " is cut short or damaged");
    for (Ticks ticks;; ticks += one_tick) {
        expect(replay->matches(), fmt::format("{} differs at tick {}", file.string(), replay->tick().count));
        const Result<bool> stepped = replay->step();
        expect(static_cast<bool>(stepped), stepped ? "" : stepped.error().message);
        if (!*stepped) {
            return ticks;
        }
    }
}

/// Prints the counts, each of which must be above zero in a soak of any length.
void report_counts(const SoakGame& game, std::ostream& report) {
    const ServerCounts& server_counts = game.server_counts;
    const ClientCounts& client_counts = game.client_counts;
    const std::initializer_list<std::pair<std::string_view, std::uint64_t>> counts{
        {"joins", server_counts.joins},
        {"turned away as full", server_counts.turned_away},
        {"replaced", server_counts.replaced},
        {"resumes", client_counts.resumes},
        {"quits", server_counts.quits},
        {"crashes", server_counts.crashes},
        {"outages", server_counts.outages},
        {"reloads", server_counts.reloads},
        {"dockings", server_counts.dockings},
        {"ticks played by clients", client_counts.ticks_played},
        {"plain blocks checked", client_counts.plain_blocks},
        {"packed blocks checked", client_counts.packed_blocks},
        {"hits dealt", client_counts.hits_dealt},
        {"hits taken", client_counts.hits_taken}};
    for (const auto& [name, count] : counts) {
        report << name << ": " << count << '\n';
        expect(count > 0, fmt::format("there were no {}: try more minutes or another seed", name));
    }
}

} // namespace

void run(Ticks length, std::uint64_t seed, std::ostream& report) {
    const test::TempDir dir;
    SoakGame game(
        {.state_dir = dir.path(), .seed = seed, .capture_dir = dir / "captures", .capture_limit = 1U << 20U},
        seed);
    std::array<std::size_t, round_count> heaps{};
    for (std::size_t& heap : heaps) {
        play(game, {length.count / round_count});
        game.clear();
        heap = heap_in_use();
        report << "heap: " << heap / 1024 << " KiB\n" << std::flush;
    }
    game.finish();
    expect_flat(heaps);

    Ticks verified;
    for (const auto& entry : std::filesystem::directory_iterator(dir / "captures")) {
        verified += verify(entry.path());
    }
    expect(verified >= game.server_counts.seated, "the captures lack some of the ticks that were played");
    report_counts(game, report);
    report << "ticks verified from the captures: " << verified.count << '\n';
}

} // namespace skerry::soak
