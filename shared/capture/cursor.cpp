#include "shared/capture/cursor.hpp"

namespace skerry::capture {

Cursor::Cursor(ChunkSource& source, const Keyframe& keyframe)
    : source_(&source),
      keyframe_chunks_{{keyframe.state, tags::keyframe}, {keyframe.catalogue, tags::catalogue}},
      next_chunk_(keyframe.state), time_(keyframe.time) {}

Result<std::optional<Record>> Cursor::next() {
    while (taken_ == plain_.size()) {
        const Result<bool> loaded = load();
        if (!loaded) {
            return loaded.error();
        }
        if (!*loaded) {
            return std::optional<Record>();
        }
    }
    ByteView rest = ByteView(plain_).subspan(taken_);
    Result<Record> record = take_record(rest, time_);
    if (!record) {
        return source_->damage(chunk_at_, record.error());
    }
    taken_ = plain_.size() - rest.size();
    time_ = record->time = std::min(record->time, max_time);
    return std::optional(std::move(*record));
}

Result<bool> Cursor::load() {
    if (keyframe_chunks_.empty()) {
        return load_from_stream();
    }
    const auto [at, tag] = keyframe_chunks_.back();
    Result<bool> held = hold(at, source_->plain_at(at, tag));
    if (held) {
        keyframe_chunks_.pop_back();
    }
    return held;
}

Result<bool> Cursor::load_from_stream() {
    for (;;) {
        const auto found = source_->chunk_at(next_chunk_);
        if (!found || !*found) {
            return found ? Result<bool>(false) : found.error();
        }
        const Chunk& chunk = **found;
        if (chunk.head.tag == tags::records) {
            Result<bool> held = hold(chunk.at, source_->plain(chunk));
            next_chunk_ = held ? chunk.end() : chunk.at;
            time_ = std::max(time_, chunk.head.time());
            return held;
        }
        next_chunk_ = chunk.end();
    }
}

Result<bool> Cursor::hold(std::uint64_t at, Result<Bytes> plain) {
    if (!plain) {
        return plain.error();
    }
    chunk_at_ = at;
    plain_ = std::move(*plain);
    taken_ = 0;
    return true;
}

} // namespace skerry::capture
