#include "shared/capture/reader.hpp"

#include "shared/capture/chunk_reader.hpp"
#include "shared/capture/codec.hpp"
#include "shared/capture/summary.hpp"

#include <algorithm>

namespace skerry::capture {
namespace {

/// Steps through a file's records, of every kind, whether known or not.
class RecordCursor {
public:
    /// Starts at the file's first record.
    explicit RecordCursor(ChunkReader& source) : source_(&source) {}
    RecordCursor(ChunkReader& source, const Keyframe& keyframe);

    /// Gives nothing at the end. After an error it gives only that error.
    Result<std::optional<Record>> next();

private:
    /// Gives whether there was another chunk.
    Result<bool> load();
    Result<bool> load_from_stream();
    Result<bool> hold(std::uint64_t at, Result<Bytes> plain);

    ChunkReader* source_;
    std::vector<std::pair<std::uint64_t, Tag>> keyframe_chunks_; ///< Unread, in reverse order.
    std::uint64_t next_chunk_ = preamble_bytes;

    std::uint64_t chunk_at_ = 0;
    Bytes plain_;
    std::size_t taken_ = 0;
    Time time_{};
};

RecordCursor::RecordCursor(ChunkReader& source, const Keyframe& keyframe)
    : source_(&source),
      keyframe_chunks_{{keyframe.state, tags::keyframe}, {keyframe.catalogue, tags::catalogue}},
      next_chunk_(keyframe.state), time_(keyframe.time) {}

Result<std::optional<Record>> RecordCursor::next() {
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

Result<bool> RecordCursor::load() {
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

Result<bool> RecordCursor::load_from_stream() {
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

Result<bool> RecordCursor::hold(std::uint64_t at, Result<Bytes> plain) {
    if (!plain) {
        return plain.error();
    }
    chunk_at_ = at;
    plain_ = std::move(*plain);
    taken_ = 0;
    return true;
}

std::vector<Keyframe> find_keyframes(ChunkReader& source) {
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

bool is_whole(ChunkReader& source, const Keyframe& keyframe) {
    return source.plain_at(keyframe.catalogue, tags::catalogue) &&
           source.plain_at(keyframe.state, tags::keyframe);
}

Summary summary_from(RecordCursor cursor) {
    SummaryBuilder builder;
    for (auto record = cursor.next(); record && *record; record = cursor.next()) {
        builder.take((*record)->time, (*record)->kind, (*record)->bytes);
    }
    return builder.summary();
}

/// Gives the index that a finished file ends with, or nothing if it is missing or damaged.
std::optional<Index> stored_index(ChunkReader& source) {
    const auto last = source.chunk_at(source.size() - std::min<std::uint64_t>(source.size(), head_bytes));
    if (!last || !*last || (*last)->head.tag != tags::done) {
        return std::nullopt;
    }
    const Result<Bytes> plain = source.plain_at((*last)->head.stamp, tags::index);
    Result<Index> index = plain ? decode_index(*plain) : plain.error();
    return index ? std::optional(std::move(*index)) : std::nullopt;
}

/// Builds an index from the chunks' heads and the records after the last keyframe, as far as the file is
/// whole.
Index rebuilt_index(ChunkReader& source) {
    std::vector<Keyframe> keyframes = find_keyframes(source);
    while (!keyframes.empty() && !is_whole(source, keyframes.back())) {
        keyframes.pop_back();
    }
    // A keyframe holds the summary up to its own time.
    return {summary_from(keyframes.empty() ? RecordCursor(source) : RecordCursor(source, keyframes.back())),
            keyframes};
}

} // namespace

struct Reader::Impl {
    Impl(ChunkReader file, Header its_header, std::optional<Index> stored)
        : source(std::move(file)), header(std::move(its_header)), complete(stored.has_value()),
          index(stored ? std::move(*stored) : rebuilt_index(source)) {}

    ChunkReader source;
    Header header;
    bool complete;
    Index index;
    RecordCursor cursor{source};
};

bool is_empty_capture(const std::filesystem::path& file) {
    if (Result<ChunkReader> source = ChunkReader::open(file)) {
        auto found = source->chunk_at(preamble_bytes);
        if (found && *found && (*found)->head.tag == tags::header) {
            found = source->chunk_at((*found)->end());
        }
        return found && !*found;
    }
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error || size >= preamble_bytes) {
        return false;
    }
    std::string start(std::min<std::size_t>(size, magic.size()), '\0');
    return std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)) &&
           magic.starts_with(start);
}

Result<Reader> Reader::open(const std::filesystem::path& file) {
    Result<ChunkReader> source = ChunkReader::open(file);
    const Result<Bytes> plain = source ? source->plain_at(preamble_bytes, tags::header) : source.error();
    if (!plain) {
        return is_empty_capture(file)
                   ? Error{file.string() +
                           " is empty: it was cut off before anything was recorded, and can be deleted"}
                   : plain.error();
    }
    Result<Header> header = decode_header(*plain);
    if (!header) {
        return source->damage(preamble_bytes, header.error());
    }
    std::optional<Index> stored = stored_index(*source);
    return Reader(std::make_unique<Impl>(std::move(*source), std::move(*header), std::move(stored)));
}

Reader::Reader(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

const Header& Reader::header() const {
    return impl_->header;
}

std::uint32_t Reader::version() const {
    return impl_->source.version();
}

const Summary& Reader::summary() const {
    return impl_->index.summary;
}

bool Reader::complete() const {
    return impl_->complete;
}

Result<std::optional<Record>> Reader::next() {
    Result<std::optional<Record>> record = impl_->cursor.next();
    while (record && *record &&
           ((*record)->kind == RecordKind::summary || (*record)->kind > RecordKind::tick)) {
        record = impl_->cursor.next();
    }
    return record;
}

void Reader::seek(Time time) {
    const std::vector<Keyframe>& keyframes = impl_->index.keyframes;
    const auto later = std::ranges::upper_bound(keyframes, time, {}, &Keyframe::time);
    impl_->cursor =
        later == keyframes.begin() ? RecordCursor(impl_->source) : RecordCursor(impl_->source, later[-1]);
}

Result<Done> Reader::check(std::uint64_t most_bytes) {
    for (std::uint64_t at = preamble_bytes; at < most_bytes;) {
        const auto found = impl_->source.chunk_at(at);
        if (!found || !*found) {
            return found ? Result<Done>(Done{}) : found.error();
        }
        if (Result<Done> sound = impl_->source.check(**found); !sound) {
            return sound;
        }
        at = (*found)->end();
    }
    return Done{};
}

} // namespace skerry::capture
