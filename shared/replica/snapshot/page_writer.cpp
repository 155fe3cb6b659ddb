#include "shared/replica/snapshot/page_writer.hpp"

#include "shared/replica/pacing/congestion_control.hpp"
#include "shared/replica/packed/list.hpp"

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

/// A budget allows for the first page's headers and docking. Each later page costs about this beside its
/// items.
constexpr std::size_t later_page_bytes = datagram_overhead + 64;
constexpr std::size_t usual_docking_bytes = 36;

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

std::size_t PageWriter::room_within(std::size_t budget) const {
    const std::size_t spent = spent_ + builder_.GetSize() + parts_.packed.size();
    std::size_t left = budget - std::min(budget, spent - std::min(spent, usual_docking_bytes));
    const std::size_t here = std::min(left, room());
    left -= here;
    constexpr std::size_t whole_page = net::max_unsequenced_message - envelope_bytes + later_page_bytes;
    return here + left - left / whole_page * later_page_bytes - std::min(left % whole_page, later_page_bytes);
}

void PageWriter::make_room(std::size_t bytes) {
    if (room() < bytes) {
        turn_page();
    }
}

void PageWriter::turn_page() {
    spent_ += builder_.GetSize() + parts_.packed.size() + later_page_bytes;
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
void PageWriter::add_plain(std::span<const Item> items, std::uint32_t first, std::uint32_t last) {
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
    set_span(builder_, parts_, first, last, builder_.CreateVector(written));
}
template void PageWriter::add_plain(std::span<const Player>, std::uint32_t, std::uint32_t);
template void PageWriter::add_plain(std::span<const Telegraph>, std::uint32_t, std::uint32_t);
template void PageWriter::add_plain(std::span<const Projectile>, std::uint32_t, std::uint32_t);
template void PageWriter::add_plain(std::span<const Drop>, std::uint32_t, std::uint32_t);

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

void PageWriter::add_packed(const Player& player, Ticks age, std::span<const Player> baseline) {
    packed::BitWriter bits;
    code_span(bits, packed::ListContext<Player>{state_->tick, age, baseline}, key_of(player),
              std::span(&player, 1), net::max_unsequenced_message, true);
    add_parcel(packed::players.part, {.age = age}, bits.bytes());
}

std::size_t PageWriter::room_for_updates(std::size_t least) {
    make_room(packed::BundleHeader::bytes + least);
    return room() - packed::BundleHeader::bytes;
}

void PageWriter::add_updates(packed::Part part, ByteView parcel, bool more) {
    add_parcel(part, {}, parcel);
    if (more) {
        turn_page();
    }
}

bool PageWriter::continues_bundle(packed::Part part, packed::Baselines baselines) const {
    return bundle_.count > 0 && bundle_.count < packed::BundleHeader::max_count &&
           bundle_.part_of(bundle_.count) == part && bundle_.baselines == baselines;
}

void PageWriter::add_parcel(packed::Part part, packed::Baselines baselines, ByteView parcel) {
    const packed::BundleHeader alone{part, baselines};
    const std::size_t header_bytes =
        alone.is_long() ? packed::BundleHeader::long_bytes : packed::BundleHeader::bytes;
    make_room(header_bytes + parcel.size());
    Bytes& bytes = parts_.packed;
    if (!continues_bundle(part, baselines)) {
        bundle_ = alone;
        bundle_at_ = bytes.size();
        bytes.resize(bytes.size() + header_bytes);
    }
    ++bundle_.count;
    packed::BitWriter header;
    code_header(header, bundle_);
    std::ranges::copy(header.bytes(), &bytes[bundle_at_]);
    bytes.insert(bytes.end(), parcel.begin(), parcel.end());
}

} // namespace skerry::replica
