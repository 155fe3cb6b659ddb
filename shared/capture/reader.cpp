#include "shared/capture/reader.hpp"

#include "shared/capture/cursor.hpp"
#include "shared/capture/index.hpp"

#include <algorithm>

namespace skerry::capture {

struct Reader::Parts {
    Parts(ChunkSource file, Header its_header, std::optional<Index> stored)
        : source(std::move(file)), header(std::move(its_header)), complete(stored.has_value()),
          index(stored ? std::move(*stored) : rebuilt_index(source)) {}

    ChunkSource source;
    Header header;
    bool complete;
    Index index;
    Cursor cursor{source};
};

bool is_empty_capture(const std::filesystem::path& file) {
    if (Result<ChunkSource> source = ChunkSource::open(file)) {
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
    Result<ChunkSource> source = ChunkSource::open(file);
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
    return Reader(std::make_unique<Parts>(std::move(*source), std::move(*header), std::move(stored)));
}

Reader::Reader(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

const Header& Reader::header() const {
    return parts_->header;
}

std::uint32_t Reader::version() const {
    return parts_->source.version();
}

const Summary& Reader::summary() const {
    return parts_->index.summary;
}

bool Reader::complete() const {
    return parts_->complete;
}

Result<std::optional<Record>> Reader::next() {
    Result<std::optional<Record>> record = parts_->cursor.next();
    while (record && *record && (*record)->kind >= RecordKind::summary) {
        record = parts_->cursor.next();
    }
    return record;
}

void Reader::seek(Time time) {
    const std::vector<Keyframe>& keyframes = parts_->index.keyframes;
    const auto later = std::ranges::upper_bound(keyframes, time, {}, &Keyframe::time);
    parts_->cursor = later == keyframes.begin() ? Cursor(parts_->source) : Cursor(parts_->source, later[-1]);
}

Result<Done> Reader::check() {
    for (std::uint64_t at = preamble_bytes;;) {
        const auto found = parts_->source.chunk_at(at);
        if (!found || !*found) {
            return found ? Result<Done>(Done{}) : found.error();
        }
        if (Result<Done> sound = parts_->source.check(**found); !sound) {
            return sound;
        }
        at = (*found)->end();
    }
}

} // namespace skerry::capture
