#include "shared/capture/cut.hpp"

#include "shared/capture/anonymous.hpp"
#include "shared/capture/follower.hpp"
#include "shared/capture/writer.hpp"

#include <tuple>
#include <utility>

namespace skerry::capture {
namespace {

/// Follows the records before the clip, so as to begin it with all that they left behind.
class Cutter {
public:
    Cutter(Writer& writer, const Clip& clip, Kind kind) : writer_(&writer), clip_(clip), kind_(kind) {}

    void take(const Record& record) {
        const bool within = record.time > clip_.from;
        if (within) {
            begin();
        }
        if (record.kind == RecordKind::reconnect) {
            follower_ = {};
            if (within) {
                writer_->reconnect(record.time - clip_.from);
            }
        } else if (record.kind == RecordKind::message && within) {
            write(record.time - clip_.from, record.bytes);
        } else if (record.kind == RecordKind::message) {
            std::ignore = follower_.receive(record.bytes);
        }
    }

    /// Earlier chat is no part of the clip.
    void begin() {
        if (std::exchange(begun_, true)) {
            return;
        }
        for (const auto& messages : {follower_.catalogue_messages(), follower_.state_messages(kind_)}) {
            for (const Bytes& message : messages) {
                write({}, message);
            }
        }
    }

private:
    void write(Time time, ByteView bytes) {
        if (!clip_.anonymous) {
            writer_->message(time, bytes);
        } else if (const std::optional<Bytes> message = anonymous_message(bytes)) {
            writer_->message(time, *message);
        }
    }

    Writer* writer_;
    Clip clip_;
    Kind kind_;
    Follower follower_;
    bool begun_ = false;
};

/// Shows `take` the records from the keyframe before the clip to its end.
template <typename Take>
Result<Done> read_through(Reader& source, const Clip& clip, Take take) {
    source.seek(clip.from);
    auto record = source.next();
    for (; record && *record && (*record)->time <= clip.to; record = source.next()) {
        take(**record);
    }
    return record ? Result<Done>(Done{}) : record.error();
}

} // namespace

Result<Done> cut(Reader& source, const Clip& clip, const std::filesystem::path& output,
                 const core::OutputRules& rules) {
    // Damage is found before the output is touched.
    if (Result<Done> sound = read_through(source, clip, [](const Record& /*record*/) {}); !sound) {
        return sound;
    }
    Header header = source.header();
    header.began += std::chrono::floor<std::chrono::milliseconds>(clip.from);
    header.revision = 0;
    Result<Writer> writer = Writer::create(output, clip.anonymous ? anonymous_header(header) : header, rules);
    if (!writer) {
        return writer.error();
    }
    Cutter cutter(*writer, clip, header.kind);
    const Result<Done> copied =
        read_through(source, clip, [&](const Record& record) { cutter.take(record); });
    cutter.begin();
    return copied ? writer->finish() : copied;
}

} // namespace skerry::capture
