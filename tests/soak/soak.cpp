#include "tests/soak/soak.hpp"

#include "server/record/rerun.hpp"
#include "tests/soak/expect.hpp"
#include "tests/soak/heap.hpp"
#include "tests/soak/table.hpp"
#include "tests/support/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace skerry::soak {
namespace {

/// The heap is measured at the end of each, with nobody connected.
constexpr std::int32_t round_count = 8;
/// Lands differ, and vectors keep the room that their fullest moment needed.
constexpr std::size_t heap_slack = std::size_t{1} << 20U;

void play(Table& table, Ticks length) {
    try {
        for (Ticks t; t < length; t += one_tick) {
            table.tick();
        }
    } catch (const std::exception& error) {
        throw std::runtime_error(
            fmt::format("after {} ticks with a seat taken: {}", table.doings.seated.count, error.what()));
    }
}

void expect_flat(std::span<const std::size_t> heaps) {
    const std::size_t early = std::ranges::max(heaps.first(heaps.size() / 2));
    const std::size_t late = std::ranges::max(heaps.last(heaps.size() / 2));
    expect(late <= early + heap_slack, fmt::format("the heap grew from {} bytes to {}", early, late));
}

/// Gives how many ticks it holds.
Ticks verify(const std::filesystem::path& file) {
    Result<record::Rerun> rerun = record::Rerun::open(file);
    expect(static_cast<bool>(rerun), rerun ? "" : rerun.error().message);
    expect(rerun->reader().complete() && rerun->reader().check(), file.string() + " is cut short or damaged");
    for (Ticks ticks;; ticks += one_tick) {
        expect(rerun->matches(), fmt::format("{} differs at tick {}", file.string(), rerun->tick().count));
        const Result<bool> stepped = rerun->step();
        expect(static_cast<bool>(stepped), stepped ? "" : stepped.error().message);
        if (!*stepped) {
            return ticks;
        }
    }
}

/// Each is something that a soak of any length must have gone through.
void report_counts(const Table& table, std::ostream& report) {
    const Doings& doings = table.doings;
    const Experience& experience = table.experience;
    const std::initializer_list<std::pair<std::string_view, std::uint64_t>> counts{
        {"joins", doings.joins},
        {"turned away as full", doings.turned_away},
        {"replaced", doings.replaced},
        {"resumes", experience.resumes},
        {"quits", doings.quits},
        {"crashes", doings.crashes},
        {"outages", doings.outages},
        {"reloads", doings.reloads},
        {"dockings", doings.dockings},
        {"ticks played by clients", experience.ticks_played},
        {"plain blocks checked", experience.plain_blocks},
        {"packed blocks checked", experience.packed_blocks},
        {"hits dealt", experience.hits_dealt},
        {"hits taken", experience.hits_taken}};
    for (const auto& [name, count] : counts) {
        report << name << ": " << count << '\n';
        expect(count > 0, fmt::format("there were no {}: try more minutes or another seed", name));
    }
}

} // namespace

void run(Ticks length, std::uint64_t seed, std::ostream& report) {
    const test::TempDir dir;
    Table table(
        {.state_dir = dir.path(), .seed = seed, .capture_dir = dir / "captures", .capture_limit = 1U << 20U},
        seed);
    std::array<std::size_t, round_count> heaps{};
    for (std::size_t& heap : heaps) {
        play(table, {length.count / round_count});
        table.clear();
        heap = heap_in_use();
        report << "heap: " << heap / 1024 << " KiB\n" << std::flush;
    }
    table.finish();
    expect_flat(heaps);

    Ticks verified;
    for (const auto& entry : std::filesystem::directory_iterator(dir / "captures")) {
        verified += verify(entry.path());
    }
    expect(verified >= table.doings.seated, "the captures lack some of the ticks that were played");
    report_counts(table, report);
    report << "ticks verified from the captures: " << verified.count << '\n';
}

} // namespace skerry::soak
