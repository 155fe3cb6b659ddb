#include "shared/capture/cut.hpp"

#include <fmt/core.h>

#include <utility>

namespace skerry::capture {
namespace {

/// Writes a clip. It follows the records before the clip too, so that the clip can begin with their state.
class ClipWriter {
public:
    ClipWriter(Writer& writer, const Clip& clip, Kind kind) : writer_(&writer), clip_(clip), kind_(kind) {}

    void take(const Record& record) {
        const bool within = record.time > clip_.from;
        if (within) {
            begin();
        }
        const Result<bool> followed = copier_.follow(record);
        const bool is_tick = followed && *followed;
        has_ticks_ = has_ticks_ || is_tick;
        if (within && is_tick) {
            copier_.write(*writer_, record.time - clip_.from);
        } else if (within && record.kind == RecordKind::reconnect) {
            writer_->reconnect(record.time - clip_.from);
        } else if (within && record.kind == RecordKind::message) {
            write(record.time - clip_.from, record.bytes);
        }
    }

    /// Writes the state at the start of the clip, once. Chat from before the clip is left out.
    void begin() {
        if (std::exchange(begun_, true)) {
            return;
        }
        const StateTracker& tracker = copier_.tracker();
        for (const auto& messages : {tracker.catalogue_messages(),
                                     has_ticks_ ? tracker.party_messages() : tracker.state_messages(kind_)}) {
            for (const Bytes& message : messages) {
                write({}, message);
            }
        }
        if (has_ticks_ && tracker.state() != nullptr) {
            copier_.write(*writer_, {}, false);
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
    TickCopier copier_;
    bool has_ticks_ = false;
    bool begun_ = false;
};

Bytes anonymous_part(replica::BoardPart part) {
    if (part.standing) {
        part.standing->world_name.clear();
    }
    if (part.summary) {
        std::size_t number = 0;
        for (world::SummaryRow& row : part.summary->rows) {
            row.name = "Player " + std::to_string(++number);
        }
    }
    return encode(part);
}

/// Calls `take` with each record from the keyframe before the clip to the clip's end.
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

Result<bool> TickCopier::follow(const Record& record) {
    if (record.kind == RecordKind::reconnect) {
        *this = {};
    }
    if (record.kind != RecordKind::message && record.kind != RecordKind::tick) {
        return false;
    }
    const Result<replica::ServerMessage> message = tracker_.receive(record);
    if (record.kind == RecordKind::message) {
        return false;
    }
    if (!message) {
        return Error{fmt::format("the tick at {:.2f} s cannot be read: {}", seconds_in(record.time),
                                 message.error().message)};
    }
    const auto* page = std::get_if<replica::Page>(&*message);
    const replica::State* state = tracker_.state();
    if (page == nullptr || state == nullptr || state->epoch != page->epoch || state->tick != page->tick) {
        return false;
    }
    events_.clear();
    for (const replica::NumberedEvent& numbered : page->events) {
        events_.push_back(numbered.event);
    }
    return true;
}

void TickCopier::write(Writer& writer, Time time, bool with_events) {
    const replica::State& state = *tracker_.state();
    writer.tick(time, encoder_.encode(state, state.docking,
                                      std::span(events_).first(with_events ? events_.size() : 0),
                                      *tracker_.catalogue()));
}

Result<Done> check_clip(Reader& source, const Clip& clip) {
    TickCopier copier;
    std::optional<Error> fault;
    const Result<Done> read = read_through(source, clip, [&](const Record& record) {
        if (const Result<bool> followed = copier.follow(record);
            !followed && !fault && record.time >= clip.from) {
            fault = followed.error();
        }
    });
    return fault ? *fault : read;
}

// Only what is known to be harmless is kept. A notice may quote a name or a path, an inspection names the
// scenario's file, and what cannot be read might hold anything.
std::optional<Bytes> anonymous_message(ByteView bytes) {
    Result<replica::ServerMessage> message = replica::decode_server_message(bytes);
    if (!message) {
        return std::nullopt;
    }
    if (auto* roster = std::get_if<replica::Roster>(&*message)) {
        for (replica::Member& member : roster->members) {
            member.name = "Seat " + std::to_string(index_of(member.seat));
        }
        return encode(*roster);
    }
    if (auto* part = std::get_if<replica::BoardPart>(&*message)) {
        return anonymous_part(std::move(*part));
    }
    if (const auto* welcome = std::get_if<replica::Welcome>(&*message)) {
        return encode(*welcome);
    }
    if (std::holds_alternative<replica::Page>(*message) ||
        std::holds_alternative<replica::CataloguePiece>(*message)) {
        return Bytes(bytes.begin(), bytes.end());
    }
    return std::nullopt;
}

Header anonymous_header(Header header) {
    header.began = {};
    header.session = 0;
    return header;
}

Result<Done> cut(Reader& source, const Clip& clip, const std::filesystem::path& output,
                 const platform::OutputRules& rules) {
    if (Result<Done> sound = check_clip(source, clip); !sound) {
        return sound;
    }
    Header header = source.header();
    header.began += std::chrono::floor<std::chrono::milliseconds>(clip.from);
    header.revision = 0;
    Result<Writer> writer = Writer::create(output, clip.anonymous ? anonymous_header(header) : header, rules);
    if (!writer) {
        return writer.error();
    }
    ClipWriter clip_writer(*writer, clip, header.kind);
    const Result<Done> copied =
        read_through(source, clip, [&](const Record& record) { clip_writer.take(record); });
    clip_writer.begin();
    return copied ? writer->finish() : copied;
}

} // namespace skerry::capture
