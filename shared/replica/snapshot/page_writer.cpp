#include "shared/replica/snapshot/page_writer.hpp"

#include <algorithm>

// A list that is cut leaves a span of keys on each page, and together the spans cover every key. Empty lists
// and blocks are written too, because only a page that covers a key can say that its item is gone.

namespace skerry::replica {
namespace {

// Each part of a page takes at most this many bytes, with its vtable and padding.
constexpr std::size_t envelope_bytes = 156;
constexpr std::size_t span_bytes = 40;
constexpr std::size_t block_bytes = 56;
constexpr std::size_t offset_bytes = sizeof(flatbuffers::uoffset_t);

/// A field takes its own size and two bytes of vtable, and 40 bytes cover a table's offsets and padding. The
/// floor decides where today's pages are cut, and the sum takes over when a struct has grown.
template <typename Item>
constexpr std::size_t item_bytes = [] {
    const Item item;
    std::size_t bytes = 40;
    fields<Item>.for_each([&](const auto& row) { bytes += sizeof row.in(item) + 2; });
    return std::max<std::size_t>(bytes, 168);
}();

} // namespace

PageWriter::PageWriter(const State& state, std::uint32_t applied_input, std::uint32_t first_number,
                       bool thinned)
    : state_(&state), header_{.epoch = state.epoch,
                              .tick = state.tick,
                              .applied_input = applied_input,
                              .block_count = block_count_of(state),
                              .number = first_number,
                              .thinned = thinned} {}

std::size_t PageWriter::room() const {
    const std::size_t used =
        builder_.GetSize() + envelope_bytes + parts_.blocks.size() * offset_bytes + parts_.packed.size();
    return net::max_unsequenced_message - std::min(used, net::max_unsequenced_message);
}

void PageWriter::make_room(std::size_t bytes) {
    if (room() < bytes) {
        turn_page();
    }
}

void PageWriter::turn_page() {
    pages_.push_back(finish_page(builder_, header_, parts_));
    header_.number += header_.number == 0 ? 0 : 1;
    SKERRY_ASSERT(pages_.back().size() <= net::max_unsequenced_message);
    builder_.Clear();
    parts_.packed.clear();
    parts_ = {.packed = std::move(parts_.packed)};
    bundle_ = {};
    telegraphs_ = {};
}

std::vector<Bytes> PageWriter::finish() {
    turn_page();
    return std::move(pages_);
}

void PageWriter::add_docking() {
    parts_.docking = write(builder_, state_->docking);
}

/// Hands `items` to `add` in as few slices as it can, one to a page.
template <typename Item, typename Add>
void PageWriter::add_slices(std::span<const Item> items, std::size_t bytes_each, Add add) {
    for (std::size_t first = 0; first < items.size();) {
        make_room(span_bytes + bytes_each);
        const std::size_t count = std::min(items.size() - first, (room() - span_bytes) / bytes_each);
        add(static_cast<std::uint32_t>(first), items.subspan(first, count));
        first += count;
        if (first < items.size()) {
            turn_page();
        }
    }
}

template <typename Value>
void PageWriter::add_run(const std::vector<Value>& values, Offset<proto::Run>& part) {
    add_slices(std::span(values), 1, [&](std::uint32_t first, std::span<const Value> slice) {
        const auto as_byte = [](Value value) { return static_cast<std::uint8_t>(value); };
        part = proto::CreateRun(builder_, first, write_all(builder_, slice, as_byte));
    });
}

void PageWriter::add_props_and_rooms() {
    add_run(state_->prop_hits_left, parts_.props);
    add_run(state_->rooms, parts_.rooms);
}

template <typename Item>
void PageWriter::add_plain(const std::vector<Item>& items) {
    std::uint32_t first = 0;
    std::vector<decltype(write(builder_, items.front()))> written;
    make_room(span_bytes + (items.empty() ? 0 : item_bytes<Item> + offset_bytes));
    for (const Item& item : items) {
        if (room() < span_bytes + item_bytes<Item> + (written.size() + 1) * offset_bytes) {
            set_span(builder_, parts_, first, key_of(item) - 1, builder_.CreateVector(written));
            written.clear();
            turn_page();
            first = key_of(item);
        }
        written.push_back(write(builder_, item));
    }
    set_span(builder_, parts_, first, std::numeric_limits<std::uint32_t>::max(),
             builder_.CreateVector(written));
}
template void PageWriter::add_plain(const std::vector<Player>& items);
template void PageWriter::add_plain(const std::vector<Telegraph>& items);
template void PageWriter::add_plain(const std::vector<Projectile>& items);
template void PageWriter::add_plain(const std::vector<Drop>& items);

void PageWriter::add_plain(const Player& player) {
    make_room(span_bytes + item_bytes<Player> + offset_bytes);
    const std::vector written{write(builder_, player)};
    set_span(builder_, parts_, key_of(player), key_of(player), builder_.CreateVector(written));
}

void PageWriter::add_plain(std::span<const NumberedEvent> events) {
    add_slices(events, sizeof(proto::Event), [&](std::uint32_t /*first*/, auto slice) {
        parts_.events = write_all(builder_, slice,
                                  [&](const NumberedEvent& event) { return to_wire(event, state_->tick); });
    });
}

void PageWriter::add_plain(std::uint32_t block, std::span<const Enemy> enemies) {
    make_room(block_bytes + enemies.size() * plain_enemy_bytes);
    parts_.blocks.push_back(write_block(builder_, block, enemies));
}

void PageWriter::add_packed(packed::Part part, const SnapshotHistory::Packing& packing,
                            std::span<const Telegraph> telegraphs) {
    ByteView left = packing.bytes;
    std::size_t items_packed = 0;
    for (const auto [bytes, items] : packing.parcels) {
        add_parcel(part, packing.baselines, left.first(bytes));
        left = left.subspan(bytes);
        if (part == packed::telegraphs.part) {
            items_packed += items;
            telegraphs_ = telegraphs.first(items_packed).last(telegraphs_.size() + items);
        }
    }
}

void PageWriter::add_packed(std::span<const NumberedEvent> events) {
    constexpr std::size_t spare = packed::BundleHeader::bytes + packed::event_bytes;
    while (!events.empty()) {
        make_room(spare + 1);
        packed::BitWriter bits;
        events = events.subspan(write_events(bits, {state_->tick, telegraphs_}, events, room() - spare));
        add_parcel(packed::events_part, {}, bits.bytes());
    }
}

bool PageWriter::continues_bundle(packed::Part part, packed::Baselines baselines) const {
    return bundle_.count > 0 && bundle_.count < packed::BundleHeader::max_count &&
           bundle_.part_of(bundle_.count) == part && bundle_.baselines == baselines;
}

void PageWriter::add_parcel(packed::Part part, packed::Baselines baselines, ByteView parcel) {
    make_room(packed::BundleHeader::bytes + parcel.size());
    Bytes& bytes = parts_.packed;
    if (!continues_bundle(part, baselines)) {
        bundle_ = {part, baselines};
        bundle_at_ = bytes.size();
        bytes.resize(bytes.size() + packed::BundleHeader::bytes);
    }
    ++bundle_.count;
    packed::BitWriter header;
    code_header(header, bundle_);
    std::ranges::copy(header.bytes(), &bytes[bundle_at_]);
    bytes.insert(bytes.end(), parcel.begin(), parcel.end());
}

} // namespace skerry::replica
