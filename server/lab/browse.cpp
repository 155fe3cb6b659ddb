#include "server/document/files.hpp"
#include "server/lab/capture_json.hpp"
#include "server/lab/commands.hpp"
#include "server/lab/output.hpp"
#include "shared/capture/cut.hpp"
#include "shared/core/program.hpp"
#include "shared/platform/process.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

// These commands list, describe, dump and cut captures. None of them needs the simulation.

namespace skerry::lab {
namespace {

using capture::seconds_in;

std::string local_time(const capture::Header& header) {
    if (header.began == decltype(header.began){}) {
        return "undated";
    }
    return fmt::format("{:%Y-%m-%d %H:%M:%S %Z}", platform::local_time(start_time_of(header)));
}

std::string players_of(const capture::Summary& summary) {
    std::vector<std::string_view> names;
    for (const capture::Participant& player : summary.players) {
        if (std::ranges::count(names, player.name) == 0) {
            names.emplace_back(player.name);
        }
    }
    return names.empty() ? "no names" : fmt::format("{}", fmt::join(names, ", "));
}

std::string what_happened(const capture::Mark& mark, const capture::Summary& summary) {
    if (mark.kind == capture::MarkKind::wipe) {
        return "wipe";
    }
    if (mark.kind == capture::MarkKind::boss_kill) {
        return "boss killed: " + mark.boss;
    }
    // A seat that has changed hands names nobody.
    const auto seat = &capture::Participant::seat;
    return std::ranges::count(summary.players, mark.seat, seat) == 1
               ? "down: " + std::ranges::find(summary.players, mark.seat, seat)->name
               : fmt::format("down: seat {}", index_of(mark.seat));
}

std::string marks_of(const capture::Summary& summary) {
    std::string lines;
    for (const capture::Mark& mark : summary.marks) {
        lines += fmt::format("  {:7.1f} s  tick {:<6}  {}\n", seconds_in(mark.time), mark.tick.count,
                             what_happened(mark, summary));
    }
    return lines;
}

std::string listing_of(const std::string& file, const capture::Reader& reader) {
    return fmt::format("{}\n  {}, {}, {:.0f} s{}: {}\n{}", file, local_time(reader.header()),
                       reader.header().land_name, seconds_in(reader.summary().length),
                       reader.complete() ? "" : " (unfinished)", players_of(reader.summary()),
                       marks_of(reader.summary()));
}

std::string info_text(const capture::Reader& reader) {
    const capture::Header& header = reader.header();
    const capture::Summary& summary = reader.summary();
    const std::string revision =
        header.revision == 0 ? "for watching only" : fmt::format("simulation revision {}", header.revision);
    return fmt::format("kind      {} capture, {}\n"
                       "began     {}, session {:016x}\n"
                       "made by   release {}, format {}, protocol {}\n"
                       "land      {} ({})\n"
                       "length    {:.1f} seconds, {}, from tick {} to {}\n"
                       "complete  {}\n"
                       "players   {}\n"
                       "marks     {}\n{}",
                       name_of(header.kind), revision, local_time(header), header.session, header.release,
                       reader.version(), header.protocol, header.land_name, header.land_id,
                       seconds_in(summary.length), counted(summary.ticks.count, "tick"),
                       summary.first_tick.count, summary.last_tick.count,
                       reader.complete() ? "yes" : "no: it is still being written, or was cut short",
                       players_of(summary), summary.marks.size(), marks_of(summary));
}

int check_and_flush(capture::Reader& reader) {
    const Result<Done> sound = reader.check();
    return flush_output(sound ? core::exit_status::fine : refuse(sound.error()));
}

Result<capture::Clip> clip_of(const CutOptions& options, const capture::Summary& summary) {
    const double length = seconds_in(summary.length);
    if (std::isnan(options.from) || std::isnan(options.to) || options.from < 0 ||
        options.to <= options.from) {
        return Error{"--from must be 0 or more, and --to must be later"};
    }
    if (options.from >= length) {
        return Error{fmt::format("--from is {} s, and the capture ends at {:.1f} s", options.from, length)};
    }
    const auto time = [&](double seconds) {
        return std::chrono::round<capture::Time>(std::chrono::duration<double>(std::min(seconds, length)));
    };
    return capture::Clip{time(options.from), time(options.to), options.anonymous};
}

} // namespace

int list_captures(const std::string& dir, bool json) {
    const Result<std::vector<std::string>> names = document::entries_of(dir);
    if (!names) {
        return refuse({fmt::format("cannot read {} as a folder of captures", dir)});
    }
    int status = core::exit_status::fine;
    std::multimap<std::time_t, std::string> by_time;
    for (const std::string& name : *names) {
        if (!name.ends_with(".skcap")) {
            continue;
        }
        const std::string file = (std::filesystem::path(dir) / name).string();
        if (capture::is_empty_capture(file)) {
            std::cerr << "note: " << file << " is empty, and can be deleted\n";
        } else if (const Result<capture::Reader> reader = capture::Reader::open(file)) {
            by_time.emplace(start_time_of(reader->header()),
                            json ? info_json(file, *reader) + '\n' : listing_of(file, *reader));
        } else {
            status = refuse(reader.error());
        }
    }
    for (const auto& [time, listing] : by_time) {
        std::cout << listing;
    }
    if (by_time.empty()) {
        std::cerr << "there are no captures in " << dir << '\n';
    }
    return flush_output(status);
}

int print_info(const std::string& file, bool json) {
    Result<capture::Reader> reader = capture::Reader::open(file);
    if (!reader) {
        return refuse(reader.error());
    }
    std::cout << (json ? info_json(file, *reader) + '\n' : info_text(*reader));
    return check_and_flush(*reader);
}

int dump_capture(const std::string& file) {
    Result<capture::Reader> reader = capture::Reader::open(file);
    if (!reader) {
        return refuse(reader.error());
    }
    std::cout << info_json(file, *reader) << '\n';
    capture::StateTracker tracker;
    auto record = reader->next();
    for (; record && *record && std::cout; record = reader->next()) {
        std::cout << record_json(**record, tracker) << '\n';
    }
    return record ? check_and_flush(*reader) : flush_output(refuse(record.error()));
}

int cut_capture(const std::string& file, const CutOptions& options) {
    Result<capture::Reader> reader = capture::Reader::open(file);
    const Result<capture::Clip> clip = reader ? clip_of(options, reader->summary()) : reader.error();
    if (!clip) {
        return refuse(clip.error());
    }
    if (const Result<Done> done = capture::cut(*reader, *clip, options.output, {options.force, {file}});
        !done) {
        return refuse(done.error());
    }
    return report_output(options.output, fmt::format("wrote {:.1f} s to {}",
                                                     seconds_in(clip->to - clip->from), options.output));
}

} // namespace skerry::lab
