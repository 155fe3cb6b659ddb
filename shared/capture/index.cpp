#include "shared/capture/index.hpp"

#include "shared/capture/cursor.hpp"
#include "shared/capture/summariser.hpp"

namespace skerry::capture {
namespace {

std::vector<Keyframe> find_keyframes(ChunkSource& source) {
    std::vector<Keyframe> keyframes;
    std::uint64_t catalogue = 0;
    for (auto found = source.chunk_at(preamble_bytes); found && *found;
         found = source.chunk_at((*found)->end())) {
        const auto& [at, head] = **found;
        if (head.tag == tags::catalogue) {
            catalogue = at;
        } else if (head.tag == tags::keyframe && (keyframes.empty() || keyframes.back().time < head.time())) {
            keyframes.push_back({head.time(), catalogue, at});
        }
    }
    return keyframes;
}

bool is_whole(ChunkSource& source, const Keyframe& keyframe) {
    return source.plain_at(keyframe.catalogue, tags::catalogue) &&
           source.plain_at(keyframe.state, tags::keyframe);
}

Summary summary_from(Cursor cursor) {
    Summariser summariser;
    for (auto record = cursor.next(); record && *record; record = cursor.next()) {
        summariser.take((*record)->time, (*record)->kind, (*record)->bytes);
    }
    return summariser.summary();
}

} // namespace

std::optional<Index> stored_index(ChunkSource& source) {
    const auto last = source.chunk_at(source.size() - std::min<std::uint64_t>(source.size(), head_bytes));
    if (!last || !*last || (*last)->head.tag != tags::done) {
        return std::nullopt;
    }
    const Result<Bytes> plain = source.plain_at((*last)->head.stamp, tags::index);
    Result<Index> index = plain ? decode_index(*plain) : plain.error();
    return index ? std::optional(std::move(*index)) : std::nullopt;
}

Index rebuilt_index(ChunkSource& source) {
    std::vector<Keyframe> keyframes = find_keyframes(source);
    while (!keyframes.empty() && !is_whole(source, keyframes.back())) {
        keyframes.pop_back();
    }
    // A keyframe holds the summary up to its own time.
    return {summary_from(keyframes.empty() ? Cursor(source) : Cursor(source, keyframes.back())), keyframes};
}

} // namespace skerry::capture
