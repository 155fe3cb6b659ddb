#include "server/content/privacy.hpp"
#include "server/document/files.hpp"
#include "server/lab/commands.hpp"
#include "server/lab/output.hpp"
#include "server/record/steps.hpp"
#include "shared/capture/cut.hpp"
#include "shared/capture/writer.hpp"

#include <fmt/core.h>

namespace skerry::lab {
namespace {

/// Removes comments, and the spaces left in their place, which would give away their length. Line breaks
/// stay, so that `explain` cites the same lines.
std::string without_comments(std::string_view text) {
    std::string kept;
    for (const char c : document::strict_json(text)) {
        if (c == '\n') {
            kept.erase(kept.find_last_not_of(' ') + 1);
        }
        kept += c;
    }
    return kept;
}

/// Authors sign their comments, and name scenarios after people.
Result<record::ContentPtr> anonymous_files(content::Origin origin) {
    for (auto& [name, text] : origin.files) {
        if (!name.ends_with(".png")) {
            text = content::without_notes(name, without_comments(text));
        }
    }
    if (origin.scenario) {
        origin.scenario = {"scenario.json", without_comments(origin.scenario->text)};
    }
    return record::files_only(std::move(origin));
}

Result<Done> copy_anonymously(const capture::Record& record, capture::TickCopier& ticks,
                              capture::Writer& writer) {
    const Result<bool> is_tick = ticks.follow(record);
    if (!is_tick) {
        return is_tick.error();
    }
    if (*is_tick) {
        ticks.write(writer, record.time);
    } else if (record.kind == capture::RecordKind::reconnect) {
        writer.reconnect(record.time);
    } else if (record.kind == capture::RecordKind::simulation) {
        const Result<record::SimulationRecord> decoded =
            record::decode_simulation(record.bytes, anonymous_files);
        if (!decoded) {
            return Error{"the capture cannot be made anonymous: " + decoded.error().message};
        }
        if (const auto* step = std::get_if<record::Step>(&*decoded)) {
            writer.simulation(record.time, step->tick, encode(*step));
        } else {
            const auto& first = std::get<record::StartRecord>(*decoded);
            writer.simulation(record.time, first.start.tick, encode(first));
        }
    } else if (record.kind == capture::RecordKind::message) {
        if (const std::optional<Bytes> message = capture::anonymous_message(record.bytes)) {
            writer.message(record.time, *message);
        }
    }
    return Done{};
}

// Copies a capture of any kind or release without what tells who played, where or when. The copy plays and
// verifies as the original does. The writer builds new keyframes and a new index, so no old ones are copied.
Result<Done> anonymise(capture::Reader& source, const std::filesystem::path& output,
                       const platform::OutputRules& rules) {
    if (Result<Done> sound = source.check(); !sound) {
        return sound;
    }
    if (Result<Done> sound = capture::check_clip(source, {.to = capture::max_time}); !sound) {
        return sound;
    }
    source.seek({});
    Result<capture::Writer> writer =
        capture::Writer::create(output, capture::anonymous_header(source.header()), rules);
    if (!writer) {
        return writer.error();
    }
    capture::TickCopier ticks;
    auto record = source.next();
    for (; record && *record; record = source.next()) {
        if (Result<Done> copied = copy_anonymously(**record, ticks, *writer); !copied) {
            return copied;
        }
    }
    return record ? writer->finish() : record.error();
}

} // namespace

int anonymise_capture(const std::string& file, const std::string& output, bool force) {
    Result<capture::Reader> reader = capture::Reader::open(file);
    const Result<Done> done = reader ? anonymise(*reader, output, {force, {file}}) : reader.error();
    if (!done) {
        return refuse(done.error());
    }
    return report_output(
        output, fmt::format("wrote {:.1f} s to {}", capture::seconds_in(reader->summary().length), output));
}

} // namespace skerry::lab
