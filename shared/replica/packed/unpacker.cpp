#include "shared/replica/packed/unpacker.hpp"

#include "shared/replica/packed/block.hpp"

namespace skerry::replica::packed {
namespace {

/// This many plain items fit in a reliable message.
constexpr std::size_t items_per_recalled_page = 64;

/// Calls `take` with the span cut into short ones.
template <typename Item, typename Take>
void for_each_slice(const Span<Item>& span, Take take) {
    std::span<const Item> left = span.items;
    std::uint32_t first = span.first;
    while (left.size() > items_per_recalled_page) {
        const auto slice = left.first(items_per_recalled_page);
        left = left.subspan(slice.size());
        take(Span<Item>{first, key_of(slice.back()), {slice.begin(), slice.end()}});
        first = key_of(slice.back()) + 1;
    }
    take(Span<Item>{first, span.last, {left.begin(), left.end()}});
}

/// Gives null if the page names a baseline that the store does not hold.
template <typename Item>
const std::vector<Item>* baseline_in(const BaselineStore<Item>& store, bool named, Ticks tick) {
    static const std::vector<Item> nothing;
    return named ? store.whole(tick) : &nothing;
}

} // namespace

Unpacker::Unpacker(const world::Catalogue& catalogue) : epoch_(catalogue.epoch), clips_(catalogue) {}

Unpacker::Outcome Unpacker::unpack(Page& page, std::vector<Part>& parcels) {
    BitReader bits(page.packed);
    while (!bits.at_end()) {
        const BundleHeader header = code_header(bits, {});
        for (std::uint32_t i = 0; i < header.count && !bits.broken(); ++i) {
            const Part part = header.part_of(i);
            const bool updates = part == near_part || part == far_part || part == remembered_part;
            if (updates ? !updates_.unpack(bits, part, clips_, page, parcels)
                        : !unpack_parcel(bits, part, header.baselines, page)) {
                return bits.broken() ? Outcome::damaged : Outcome::partial;
            }
            bits.skip_padding();
        }
    }
    return bits.broken() ? Outcome::damaged : Outcome::whole;
}

bool Unpacker::unpack_parcel(BitReader& bits, Part part, Baselines baselines, Page& page) {
    if (part == events_part) {
        read_events(bits,
                    {page.tick, page.telegraphs ? page.telegraphs->items : std::span<const Telegraph>{}},
                    page.events);
        return true;
    }
    if (part >= first_block_part) {
        return require(bits, part < part_count && baselines.any()) &&
               unpack_block(bits, part - first_block_part, baselines, page);
    }
    bool unpacked = false;
    for_each_list([&](const auto& list) {
        unpacked = unpacked || (list.part == part && unpack_span(bits, list, baselines, page));
    });
    return unpacked;
}

bool Unpacker::unpack_block(BitReader& bits, std::uint32_t index, Baselines baselines, Page& page) {
    if (index >= blocks_.size() || !blocks_[index]) {
        return false;
    }
    BaselineStore<Enemy>& store = *blocks_[index];
    const Ticks newer_tick = page.tick - baselines.age;
    const auto* const newer = store.whole(newer_tick);
    const auto* const older = baseline_in(store, baselines.gap != Ticks{}, newer_tick - baselines.gap);
    if (newer == nullptr || older == nullptr) {
        return false;
    }
    page.blocks.push_back(read_block(bits, {index, baselines, *newer, *older, &clips_}));
    store.forget_before(newer_tick - baselines.gap - longest_overtaking);
    return true;
}

template <typename Item>
bool Unpacker::unpack_span(BitReader& bits, const List<Item>& list, Baselines baselines, Page& page) {
    BaselineStore<Item>& store = store_of(list);
    const std::vector<Item>* const baseline = baseline_in(store, baselines.any(), page.tick - baselines.age);
    if (baseline == nullptr) {
        return false;
    }
    Span<Item> span = code_span<BitReader, Item>(bits, {page.tick, baselines.age, *baseline});
    if (std::optional<Span<Item>>& so_far = page.*list.span; !so_far) {
        so_far = std::move(span);
    } else if (require(bits, so_far->last + 1ULL == span.first)) {
        so_far->last = span.last;
        so_far->items.insert(so_far->items.end(), span.items.begin(), span.items.end());
    }
    if (baselines.any()) {
        store.forget_before(page.tick - baselines.age - longest_overtaking);
    }
    return true;
}

void Unpacker::remember(const Page& page, const std::function<void(Part)>& on_whole) {
    move_on_to(page.tick);
    for_each_list([&](const auto& list) {
        if (const auto& span = page.*list.span; span && store_of(list).remember(page.tick, *span)) {
            on_whole(list.part);
        }
    });
    for (const Span<Enemy>& block : page.blocks) {
        const std::uint32_t index = block.first / slots_per_block;
        blocks_.resize(std::max<std::size_t>(blocks_.size(), index + 1));
        if (!blocks_[index]) {
            blocks_[index] = std::make_unique<BaselineStore<Enemy>>(block.first, block.last);
            blocks_[index]->forget_before(newest_ - stored_length + one_tick);
        }
        if (blocks_[index]->remember(page.tick, block)) {
            on_whole(first_block_part + index);
        }
    }
}

void Unpacker::move_on_to(Ticks tick) {
    if (tick <= newest_) {
        return;
    }
    newest_ = tick;
    const Ticks oldest = tick - stored_length + one_tick;
    for_each_list([&](const auto& list) { store_of(list).forget_before(oldest); });
    updates_.forget_before(oldest);
    for (std::unique_ptr<BaselineStore<Enemy>>& block : blocks_) {
        if (block && block->is_idle_since(oldest)) {
            block.reset();
        } else if (block) {
            block->forget_before(oldest);
        }
    }
    while (!blocks_.empty() && !blocks_.back()) {
        blocks_.pop_back();
    }
}

void Unpacker::recall(const std::function<void(const Page&)>& take) const {
    for_each_list([&](const auto& list) {
        store_of(list).for_each([&](Ticks tick, const auto& span) {
            for_each_slice(span, [&](auto slice) {
                Page page{.epoch = epoch_, .tick = tick};
                page.*list.span = std::move(slice);
                take(page);
            });
        });
    });
    for (const std::unique_ptr<BaselineStore<Enemy>>& block : blocks_) {
        if (block) {
            block->for_each([&](Ticks tick, const Span<Enemy>& span) {
                take({.epoch = epoch_,
                      .tick = tick,
                      .block_count = span.first / slots_per_block + 1,
                      .blocks = {span}});
            });
        }
    }
    updates_.recall([&](Ticks tick, Bytes packed) {
        take({.epoch = epoch_, .tick = tick, .block_count = max_blocks, .packed = std::move(packed)});
    });
}

} // namespace skerry::replica::packed
