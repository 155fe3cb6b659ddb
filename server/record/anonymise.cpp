#include "server/record/anonymise.hpp"

#include "server/content/document/parse.hpp"
#include "server/record/steps.hpp"
#include "shared/capture/anonymous.hpp"
#include "shared/capture/writer.hpp"

namespace skerry::record {
namespace {

/// Spaces would give away the length of what stood there. The lines stay, so that `explain` cites the same
/// ones.
std::string without_comments(std::string_view text) {
    std::string kept;
    for (const char c : content::strict_json(text)) {
        if (c == '\n') {
            kept.erase(kept.find_last_not_of(' ') + 1);
        }
        kept += c;
    }
    return kept;
}

/// Authors sign their comments, and name scenarios after people.
Result<ContentPtr> anonymous_files(content::Origin origin) {
    for (auto& [name, text] : origin.files) {
        text = without_comments(text);
    }
    if (origin.scenario) {
        origin.scenario = {"scenario.json", without_comments(origin.scenario->text)};
    }
    return files_only(std::move(origin));
}

Ticks tick_after(const Opening& opening) {
    return opening.start.tick;
}
Ticks tick_after(const Step& step) {
    return step.tick;
}

Result<Done> copy_anonymously(const capture::Record& record, capture::Writer& writer) {
    if (record.kind == capture::RecordKind::reconnect) {
        writer.reconnect(record.time);
    } else if (record.kind == capture::RecordKind::simulation) {
        const Result<SimulationRecord> decoded = decode_simulation(record.bytes, anonymous_files);
        if (!decoded) {
            return Error{"the capture cannot be made anonymous: " + decoded.error().message};
        }
        std::visit([&](const auto& it) { writer.simulation(record.time, tick_after(it), encode(it)); },
                   *decoded);
    } else if (const std::optional<capture::Bytes> message = capture::anonymous_message(record.bytes)) {
        writer.message(record.time, *message);
    }
    return Done{};
}

} // namespace

// The writer makes the keyframes, the summary and the index afresh from the messages, so none of the old is
// copied.
Result<Done> anonymise(capture::Reader& source, const std::filesystem::path& output,
                       const core::OutputRules& rules) {
    if (Result<Done> sound = source.check(); !sound) {
        return sound;
    }
    Result<capture::Writer> writer =
        capture::Writer::create(output, capture::anonymous_header(source.header()), rules);
    if (!writer) {
        return writer.error();
    }
    auto record = source.next();
    for (; record && *record; record = source.next()) {
        if (Result<Done> copied = copy_anonymously(**record, *writer); !copied) {
            return copied;
        }
    }
    return record ? writer->finish() : record.error();
}

} // namespace skerry::record
