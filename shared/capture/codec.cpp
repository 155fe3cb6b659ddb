#include "shared/capture/codec.hpp"

#include "proto/capture_generated.h"
#include "shared/capture/chunk.hpp"
#include "shared/replica/flatbuffer_io.hpp"
#include "shared/text/text.hpp"

#include <algorithm>
#include <cstring>

namespace skerry::capture {
namespace {

namespace stored = proto::capture;
using replica::Builder;
using replica::raw;
using replica::to_wire;
using replica::write_all;

/// No header may be dated after the last day of the year 9999.
constexpr std::chrono::milliseconds latest_date = std::chrono::days{2'932'896};

replica::Offset<stored::Summary> write_summary(Builder& builder, const Summary& summary) {
    const auto players = write_all(builder, summary.players, [&](const Participant& player) {
        return stored::CreateParticipantDirect(builder, raw(player.seat), player.name.c_str());
    });
    const auto marks = write_all(builder, summary.marks, [&](const Mark& mark) {
        return stored::CreateMarkDirect(builder, to_wire<stored::MarkKind>(mark.kind), mark.time.count(),
                                        mark.tick.count, raw(mark.actor), raw(mark.seat), mark.boss.c_str());
    });
    return stored::CreateSummary(builder, summary.length.count(), summary.first_tick.count,
                                 summary.last_tick.count, summary.ticks.count, players, marks);
}

Time read_time(replica::CheckedReader& reader, std::int64_t microseconds) {
    const Time time{microseconds};
    return reader.require(time >= Time{} && time <= max_time, "a time is out of range") ? time : Time{};
}

Summary read_summary(replica::CheckedReader& reader, const stored::Summary& table) {
    const auto read_player = [&](const stored::Participant* player) {
        return Participant{reader.seat(player->seat()), reader.text(player->name(), text::max_name_length)};
    };
    const auto read_mark = [&](const stored::Mark* mark) {
        return Mark{static_cast<MarkKind>(mark->kind()), read_time(reader, mark->time()),
                    reader.moment(mark->tick()),         ActorId{mark->actor()},
                    reader.seat(mark->seat()),           reader.text(mark->boss())};
    };
    Summary summary{read_time(reader, table.length()),        reader.moment(table.first_tick()),
                    reader.moment(table.last_tick()),         reader.moment(table.ticks()),
                    reader.all(table.players(), read_player), reader.all(table.marks(), read_mark)};
    std::erase_if(summary.marks, [](const Mark& mark) { return index_of(mark.kind) >= count_of<MarkKind>; });
    return summary;
}

Header read_header(replica::CheckedReader& reader, const stored::Header& table) {
    const std::chrono::milliseconds began{table.began()};
    reader.require(began.count() >= 0 && began <= latest_date, "its date is out of range");
    return {replica::known<Kind>(table.kind(), Kind::client),
            decltype(Header::began){began},
            table.session(),
            reader.text(table.release()),
            table.protocol(),
            table.revision(),
            reader.text(table.land_id()),
            reader.text(table.land_name())};
}

Index read_index(replica::CheckedReader& reader, const stored::Index& table) {
    Index index{read_summary(reader, *table.summary())};
    index.keyframes = reader.all(table.keyframes(), [&](const stored::Keyframe* unaligned) {
        // The verifier checks the alignment of a vector's length, and not that of its elements.
        stored::Keyframe keyframe;
        std::memcpy(&keyframe, static_cast<const void*>(unaligned), sizeof keyframe);
        return Keyframe{read_time(reader, keyframe.time()), keyframe.catalogue(), keyframe.state()};
    });
    reader.require(std::ranges::is_sorted(index.keyframes, {}, &Keyframe::time), "it is out of order");
    return index;
}

template <typename Value, typename Table>
Result<Value> decode_table(std::string_view what, ByteView bytes,
                           Value (*read)(replica::CheckedReader&, const Table&)) {
    replica::CheckedReader reader(what, bytes, max_chunk_bytes);
    const auto* table = reader.root<Table>();
    return reader.result(table == nullptr ? Value{} : read(reader, *table));
}

} // namespace

Bytes encode(const Header& header) {
    Builder builder;
    return replica::finish(
        builder, stored::CreateHeaderDirect(builder, to_wire<stored::Kind>(header.kind),
                                            header.began.time_since_epoch().count(), header.session,
                                            header.release.c_str(), header.protocol, header.revision,
                                            header.land_id.c_str(), header.land_name.c_str()));
}

Bytes encode(const Summary& summary) {
    Builder builder;
    return replica::finish(builder, write_summary(builder, summary));
}

Bytes encode(const Index& index) {
    Builder builder;
    const auto summary = write_summary(builder, index.summary);
    const auto keyframes = write_all(builder, index.keyframes, [](const Keyframe& keyframe) {
        return stored::Keyframe(keyframe.time.count(), keyframe.catalogue, keyframe.state);
    });
    return replica::finish(builder, stored::CreateIndex(builder, summary, keyframes));
}

Result<Header> decode_header(ByteView bytes) {
    return decode_table("header", bytes, read_header);
}

Result<Summary> decode_summary(ByteView bytes) {
    return decode_table("summary", bytes, read_summary);
}

Result<Index> decode_index(ByteView bytes) {
    return decode_table("index", bytes, read_index);
}

} // namespace skerry::capture
