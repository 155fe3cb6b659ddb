#include "shared/capture/writer.hpp"

#include "shared/core/program.hpp"
#include "shared/net/redaction.hpp"

#include <algorithm>
#include <random>

namespace skerry::capture {
namespace {

using namespace std::chrono_literals;

constexpr Time keyframe_interval = 5s;
/// A client's keyframe of a horde outweighs many seconds of its pages. After a keyframe of this size, the
/// next waits until the pages have caught up, but no longer than a seek can afford.
constexpr std::uint64_t heavy_keyframe_bytes = std::uint64_t{128} << 10U;
constexpr Time longest_keyframe_interval = 15s;
constexpr Time longest_chunk = 1s;
/// A viewer checks and unpacks a whole chunk within one frame.
constexpr std::size_t fullest_chunk = std::size_t{512} << 10U;
/// A long stream must not stay in memory, even if it has nothing to show.
constexpr std::size_t most_waiting = std::size_t{4} << 20U;
/// The header names the land, so it waits this long for a catalogue. Until then there is nothing to show.
constexpr Time longest_wait_for_land = 30s;
constexpr std::uint64_t most_growth_from_patches = 16;

/// Stars out any invite in a chat message, since captures get shared. Gives nothing if there is none.
std::optional<Bytes> redacted_chat(ByteView message) {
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

Header new_header(Kind kind) {
    std::random_device entropy;
    return {.kind = kind,
            .began = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()),
            .session = std::uniform_int_distribution<std::uint64_t>()(entropy),
            .release = std::string(core::release_version()),
            .protocol = net::protocol_version};
}

Result<Writer> Writer::create(const std::filesystem::path& file, Header header,
                              const platform::OutputRules& rules) {
    Writer writer(file, std::move(header), rules);
    if (writer.failure()) {
        return *writer.failure();
    }
    return writer;
}

Writer::Writer(const std::filesystem::path& file, Header header, const platform::OutputRules& rules)
    : file_(file, rules), header_(std::move(header)) {
    file_.append(preamble());
}

void Writer::message(Time time, ByteView bytes) {
    const std::optional<Bytes> redacted = redacted_chat(bytes);
    add(time, RecordKind::message, redacted ? ByteView(*redacted) : bytes);
}

void Writer::simulation(Time time, Ticks tick, ByteView bytes) {
    add(time, RecordKind::simulation, bytes);
    summary_builder_.reach(tick);
}

void Writer::tick(Time time, const TickRecord& record) {
    if (failure()) {
        return;
    }
    time = not_before_latest(time);
    has_state_ = has_ticks_ = true;
    if (record.key && tracker().catalogue() != nullptr && time > last_keyframe_time() &&
        can_store_catalogue()) {
        write_keyframe(time);
    }
    hold(time, RecordKind::tick, record.bytes);
    summary_builder_.take(time, record);
}

void Writer::flush() {
    if (header_written_) {
        write_held();
    }
}

Result<Done> Writer::finish() {
    write_header();
    write_held();
    index_.summary = summary_builder_.summary();
    const std::uint64_t index_at = write_chunk(tags::index, index_.summary.length, encode(index_));
    file_.append(encode(ChunkHead{.tag = tags::done, .stamp = index_at}));
    file_.close();
    return failure() ? Result<Done>(*failure()) : Done{};
}

void Writer::add(Time wanted, RecordKind kind, ByteView bytes) {
    if (failure()) {
        return;
    }
    const Time time = not_before_latest(wanted);
    if (!has_ticks_ && is_keyframe_due(time) && tracker().settled() && can_store_catalogue()) {
        write_keyframe(time);
    }
    hold(time, kind, bytes);
    summary_builder_.take(time, kind, bytes);
    has_state_ = has_state_ || tracker().state() != nullptr;
    if (tracker().catalogue() != nullptr) {
        write_header();
    }
}

Time Writer::last_keyframe_time() const {
    return index_.keyframes.empty() ? Time{} : index_.keyframes.back().time;
}

bool Writer::is_keyframe_due(Time time) const {
    return time - last_keyframe_time() >=
           (file_.size() < outweighed_at_ ? longest_keyframe_interval : keyframe_interval);
}

// A keyframe needs its catalogue whole, so a stream of tiny patches on a huge one could fill the disk.
bool Writer::can_store_catalogue() const {
    const bool is_stored = catalogue_changes_ == summary_builder_.catalogue_changes();
    return !tracker().is_assembling() &&
           (is_stored || !tracker().was_patched() || file_.size() >= patch_affordable_at_);
}

Time Writer::not_before_latest(Time wanted) const {
    return std::clamp(wanted, summary_builder_.summary().length, max_time);
}

void Writer::hold(Time time, RecordKind kind, ByteView bytes) {
    if (time - first_held_ >= (header_written_ ? longest_chunk : longest_wait_for_land) ||
        held_.size() >= (header_written_ ? fullest_chunk : most_waiting)) {
        write_held();
    }
    const bool first = held_.empty();
    first_held_ = first ? time : first_held_;
    append_record(held_, kind, first ? Time{} : time - summary_builder_.summary().length, bytes);
}

void Writer::write_header() {
    if (header_written_) {
        return;
    }
    if (const world::Catalogue* catalogue = tracker().catalogue()) {
        header_.land_id = catalogue->land_id;
        header_.land_name = catalogue->land_name;
    }
    write_chunk(tags::header, {}, encode(header_));
    header_written_ = true;
}

void Writer::write_held() {
    if (!held_.empty()) {
        write_header();
        write_chunk(tags::records, first_held_, held_);
        held_.clear();
        if (held_.capacity() > most_waiting) {
            held_.shrink_to_fit();
        }
        if (has_state_ || file_.size() >= most_waiting) {
            file_.publish();
        }
    }
}

void Writer::write_keyframe(Time time) {
    write_held();
    if (catalogue_changes_ != summary_builder_.catalogue_changes()) {
        catalogue_changes_ = summary_builder_.catalogue_changes();
        Bytes pieces;
        append_messages(pieces, tracker().catalogue_messages());
        catalogue_at_ = write_chunk(tags::catalogue, time, pieces);
        patch_affordable_at_ = file_.size() + (file_.size() - catalogue_at_) / most_growth_from_patches;
    }
    Bytes plain;
    append_messages(plain, has_ticks_ ? tracker().party_messages() : tracker().state_messages(header_.kind));
    append_messages(plain, tracker().chat_messages());
    append_record(plain, RecordKind::summary, {}, encode(summary_builder_.summary()));
    index_.keyframes.push_back({time, catalogue_at_, write_chunk(tags::keyframe, time, plain)});
    const std::uint64_t bytes = file_.size() - index_.keyframes.back().state;
    outweighed_at_ = bytes < heavy_keyframe_bytes ? 0 : file_.size() + bytes;
}

std::uint64_t Writer::write_chunk(Tag tag, Time time, ByteView plain) {
    const std::uint64_t at = file_.size();
    // The margin is for bytes that grow when they are compressed.
    if (plain.size() > max_chunk_bytes - max_chunk_bytes / 64) {
        file_.fail(std::to_string(plain.size()) + " bytes are too many for a chunk");
    }
    if (!file_.failure()) {
        file_.append(pack(tag, time, plain));
    }
    return at;
}

} // namespace skerry::capture
