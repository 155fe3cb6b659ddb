#include "shared/capture/writer.hpp"

#include "shared/capture/chunk_file.hpp"
#include "shared/capture/codec.hpp"
#include "shared/capture/summariser.hpp"
#include "shared/net/invite.hpp"
#include "shared/replica/messages.hpp"

#include <algorithm>

namespace skerry::capture {
namespace {

using namespace std::chrono_literals;

constexpr Time keyframe_interval = 5s;
constexpr Time longest_chunk = 1s;
constexpr std::size_t fullest_chunk = std::size_t{4} << 20U;
/// The header names the land, so it waits this long for a catalogue. Until then there is nothing to show.
constexpr Time longest_wait_for_land = 30s;

/// Players paste invites into chat, and a capture is for sharing. Absent if the message will do as it is.
std::optional<Bytes> made_fit_to_share(ByteView message) {
    const std::optional<replica::Chat> chat = replica::decode_chat(message);
    const std::string_view raw(reinterpret_cast<const char*>(message.data()), message.size());
    if (!chat || net::without_invites(raw) == raw) {
        return std::nullopt;
    }
    return replica::encode(replica::Chat{chat->seat, chat->name, net::without_invites(chat->text)});
}

template <typename Messages>
void append_messages(Bytes& plain, const Messages& messages) {
    for (const Bytes& message : messages) {
        append_record(plain, RecordKind::message, {}, message);
    }
}

} // namespace

class Writer::Parts {
public:
    Parts(const std::filesystem::path& file, Header header, const core::OutputRules& rules)
        : sink_(file, rules), header_(std::move(header)) {}

    void add(Time wanted, RecordKind kind, ByteView bytes) {
        if (file().failure()) {
            return;
        }
        const Time before = summariser_.summary().length;
        const Time time = std::clamp(wanted, before, max_time);
        if (time >= next_keyframe_ && summariser_.follower().settled()) {
            write_keyframe(time);
        } else if (time - first_held_ >= (header_written_ ? longest_chunk : longest_wait_for_land) ||
                   held_.size() >= fullest_chunk) {
            write_held();
        }
        const bool first = held_.empty();
        first_held_ = first ? time : first_held_;
        append_record(held_, kind, first ? Time{} : time - before, bytes);
        summariser_.take(time, kind, bytes);
        has_picture_ = has_picture_ || summariser_.follower().state() != nullptr;
        if (summariser_.follower().catalogue() != nullptr) {
            write_header();
        }
    }

    void reach(Ticks tick) { summariser_.reach(tick); }

    void flush() {
        if (header_written_) {
            write_held();
        }
    }

    void finish() {
        write_header();
        write_held();
        index_.summary = summariser_.summary();
        sink_.close(sink_.write(tags::index, index_.summary.length, encode(index_)));
    }

    const StagedFile& file() const { return sink_.file(); }
    bool has_picture() const { return has_picture_; }

private:
    void write_header() {
        if (header_written_) {
            return;
        }
        if (const world::Catalogue* catalogue = summariser_.follower().catalogue()) {
            header_.land_id = catalogue->land_id;
            header_.land_name = catalogue->land_name;
        }
        sink_.write(tags::header, {}, encode(header_));
        header_written_ = true;
    }

    void write_held() {
        if (!held_.empty()) {
            write_header();
            sink_.write(tags::records, first_held_, held_);
            held_.clear();
            // Memory is no place for a long stream, even one that shows nothing.
            if (has_picture_ || file().size() >= fullest_chunk) {
                sink_.publish();
            }
        }
    }

    void write_keyframe(Time time) {
        write_held();
        const Follower& follower = summariser_.follower();
        if (catalogue_changes_ != summariser_.catalogue_changes()) {
            catalogue_changes_ = summariser_.catalogue_changes();
            Bytes pieces;
            append_messages(pieces, follower.catalogue_messages());
            catalogue_at_ = sink_.write(tags::catalogue, time, pieces);
        }
        Bytes plain;
        append_messages(plain, follower.state_messages(header_.kind));
        append_messages(plain, follower.chat_messages());
        append_record(plain, RecordKind::summary, {}, encode(summariser_.summary()));
        index_.keyframes.push_back({time, catalogue_at_, sink_.write(tags::keyframe, time, plain)});
        next_keyframe_ = time + keyframe_interval;
    }

    ChunkSink sink_;
    Header header_;
    bool header_written_ = false;
    bool has_picture_ = false;
    Summariser summariser_;
    Bytes held_; ///< The records of the chunk to come.
    Time first_held_{};
    Index index_;
    Time next_keyframe_ = keyframe_interval;
    std::uint64_t catalogue_changes_ = 0; ///< As of the latest catalogue chunk.
    std::uint64_t catalogue_at_ = 0;
};

Result<Writer> Writer::create(const std::filesystem::path& file, Header header,
                              const core::OutputRules& rules) {
    Writer writer(std::make_unique<Parts>(file, std::move(header), rules));
    if (writer.failure()) {
        return *writer.failure();
    }
    return writer;
}

Writer::Writer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Writer::Writer(Writer&& other) noexcept = default;
Writer& Writer::operator=(Writer&& other) noexcept = default;
Writer::~Writer() = default;

void Writer::message(Time time, ByteView bytes) {
    const std::optional<Bytes> mended = made_fit_to_share(bytes);
    parts_->add(time, RecordKind::message, mended ? ByteView(*mended) : bytes);
}

void Writer::reconnect(Time time) {
    parts_->add(time, RecordKind::reconnect, {});
}

void Writer::simulation(Time time, Ticks tick, ByteView bytes) {
    parts_->add(time, RecordKind::simulation, bytes);
    parts_->reach(tick);
}

void Writer::flush() {
    parts_->flush();
}

Result<Done> Writer::finish() {
    parts_->finish();
    return failure() ? Result<Done>(*failure()) : Done{};
}

const std::optional<Error>& Writer::failure() const {
    return parts_->file().failure();
}

bool Writer::has_picture() const {
    return parts_->has_picture();
}

std::uint64_t Writer::bytes_written() const {
    return parts_->file().published() ? parts_->file().size() : 0;
}

} // namespace skerry::capture
