#include "shared/replica/packed/near.hpp"

#include "shared/replica/packed/changes.hpp"
#include "shared/replica/packed/move.hpp"

// After its ordinal, a near parcel has groups of enemies whose baselines are in the same earlier parcel, and
// then the slots that have no baseline. Naming an enemy by its index there takes 1 to 5 bits, where its slot
// would take 10. docs/contributors/enemy-updates.md has the layout.

namespace skerry::replica::packed {
namespace {

/// Most often no entry is passed over, so that has the shortest code, and the next one ends a group.
constexpr std::uint32_t end_of_group = 1;
constexpr std::uint32_t highest_order = 15;
/// Half of the widest screen is 1,600 steps.
constexpr int offset_order = 10;

template <typename Bits>
[[gnu::noinline]] EnemyNet code_near_net(Bits& bits, EnemyNet actual, EnemyNet predicted) {
    return code_changes(bits, actual, predicted);
}

template <typename Bits>
std::uint8_t code_height(Bits& bits, std::uint8_t actual, std::uint8_t predicted) {
    return code_flag(bits, actual != predicted) ? static_cast<std::uint8_t>(bits.bits(actual, 8)) : predicted;
}

template <typename Bits>
std::uint16_t code_place(Bits& bits, std::uint16_t actual) {
    return static_cast<std::uint16_t>(bits.bits(actual, 16));
}

/// Gives the order of a code for the gaps between `count` numbers that lie below `end`.
std::uint32_t order_for(std::uint32_t end, std::size_t count) {
    return std::min<std::uint32_t>(highest_bit(static_cast<std::uint32_t>(end / count)), highest_order);
}

/// Codes the enemies that have a baseline.
template <typename Bits>
class GroupCoder {
public:
    GroupCoder(Bits& bits, const ClipLengths& clips) : bits_(&bits), clips_(&clips), moves_(bits, {}) {}

    ParcelName begin(ParcelName parcel, std::uint32_t order) {
        age_ += Ticks{static_cast<std::int32_t>(bits_->number((parcel.age - age_).count, 0))};
        const ParcelName name{age_, bits_->number(parcel.ordinal, 0)};
        order = bits_->number(order, 1);
        require(*bits_, age_ > Ticks{} && age_ < history_length && order <= highest_order);
        order_ = static_cast<int>(std::min(order, highest_order));
        next_ = 0;
        return name;
    }

    /// Codes the index of the next enemy's baseline, or with nothing the end of the group.
    std::optional<std::uint32_t> code_index(std::optional<std::uint32_t> index) {
        const std::uint32_t passed = index ? *index - next_ : 0;
        const std::uint32_t code = bits_->rice(!index ? end_of_group : passed + (passed > 0 ? 1 : 0), order_);
        if (code == end_of_group) {
            return std::nullopt;
        }
        next_ += std::max(code, 1U);
        return next_ - 1;
    }

    void code_enemy(const NearEntry& baseline, const Enemy& actual, NearEntry& entry) {
        const Enemy& before = baseline.enemy;
        Enemy& enemy = entry.enemy;
        enemy = before;
        EnemyNet predicted = before.net;
        predicted.anim_frame =
            baseline.holds_frame ? predicted.anim_frame : clips_->frame_after(predicted, age_);
        const bool changed =
            code_flag(*bits_, actual.net != predicted || actual.transform.height != before.transform.height);
        enemy.net = changed ? code_near_net(*bits_, actual.net, predicted) : predicted;
        if (changed) {
            enemy.transform.height = code_height(*bits_, actual.transform.height, before.transform.height);
        }
        moves_.set_baselines({age_, Ticks{baseline.gap}});
        moves_.code({baseline.older, before.transform, enemy.net.phase, changed}, actual.transform,
                    enemy.transform);
        entry.older = before.transform;
        entry.gap = static_cast<std::uint8_t>(age_.count);
        // A frame that the clip's own course has brought round again is not being held.
        entry.holds_frame = enemy.net.clip == before.net.clip &&
                            enemy.net.anim_frame == before.net.anim_frame &&
                            (changed || baseline.holds_frame);
    }

private:
    Bits* bits_;
    const ClipLengths* clips_;
    MoveCoder<Bits> moves_;
    Ticks age_;
    int order_ = 0;
    std::uint32_t next_ = 0;
};

/// Codes the slots that have no baseline.
template <typename Bits>
class NewcomerCoder {
public:
    NewcomerCoder(Bits& bits, const EnemyTransform& anchor, std::uint32_t order)
        : bits_(&bits), x_(code_place(bits, anchor.x)), y_(code_place(bits, anchor.y)),
          order_(static_cast<int>(bits.bits(order, 4))) {}

    NearEntry code(std::uint32_t slot, const Enemy* enemy) {
        slot = next_slot_ + bits_->number(slot - next_slot_, order_);
        next_slot_ = require(*bits_, slot < max_slots) ? slot + 1 : 0;
        if (code_flag(*bits_, enemy == nullptr)) {
            return {.enemy = {.slot = slot}, .gone = true};
        }
        const Enemy actual = enemy != nullptr ? *enemy : Enemy{};
        const auto& [x, y, height, facing] = actual.transform;
        // Enemies that appeared together have ids as far apart as their slots.
        last_.net.actor_id = ActorId{number_of(last_.net.actor_id) + slot - last_.slot};
        last_ = {slot,
                 {code_offset(x, x_), code_offset(y, y_), code_height(*bits_, height, 0),
                  static_cast<std::uint8_t>(bits_->bits(facing, 8))},
                 code_near_net(*bits_, actual.net, last_.net)};
        return {.enemy = last_, .older = last_.transform};
    }

private:
    std::uint16_t code_offset(std::uint16_t actual, std::uint16_t anchor) {
        const std::uint32_t offset = folded(static_cast<std::int16_t>(actual - anchor));
        return static_cast<std::uint16_t>(anchor + unfolded(bits_->rice(offset, offset_order)));
    }

    Bits* bits_;
    std::uint16_t x_;
    std::uint16_t y_;
    int order_;
    std::uint32_t next_slot_ = 0;
    Enemy last_;
};

template <typename Bits>
NearEntry code_entry(Bits& bits, const NearEntry& entry, const NearEntry& previous) {
    const auto code_transform = [&](const EnemyTransform& actual, const EnemyTransform& from) {
        const auto code = [&](std::uint16_t to, std::uint16_t predicted) {
            const std::uint32_t offset = folded(static_cast<std::int16_t>(to - predicted));
            return static_cast<std::uint16_t>(predicted + unfolded(bits.number(offset, 5)));
        };
        return EnemyTransform{code(actual.x, from.x), code(actual.y, from.y),
                              code_height(bits, actual.height, 0),
                              static_cast<std::uint8_t>(bits.bits(actual.facing, 8))};
    };
    NearEntry coded;
    coded.enemy.slot = bits.number(entry.enemy.slot, 14);
    coded.enemy.transform = code_transform(entry.enemy.transform, previous.enemy.transform);
    EnemyNet predicted = previous.enemy.net;
    predicted.actor_id = ActorId{number_of(predicted.actor_id) + coded.enemy.slot - previous.enemy.slot};
    coded.enemy.net = code_near_net(bits, entry.enemy.net, predicted);
    coded.older = code_transform(entry.older, coded.enemy.transform);
    coded.gap = static_cast<std::uint8_t>(bits.bits(entry.gap, 6));
    coded.holds_frame = code_flag(bits, entry.holds_frame);
    coded.gone = code_flag(bits, entry.gone);
    return coded;
}

} // namespace

[[gnu::flatten]] std::size_t write_near(BitWriter& bits, const ClipLengths& clips,
                                        const EnemyTransform& anchor, std::span<const NearNews> news,
                                        std::size_t enough_bytes, std::vector<NearEntry>& entries) {
    news = news.first(std::min(news.size(), most_updates_in_parcel));
    auto next = news.begin();
    const auto goes_on = [&] { return next != news.end() && bits.size() < enough_bytes; };

    GroupCoder groups(bits, clips);
    while (code_flag(bits, goes_on() && next->baseline != nullptr)) {
        const auto end = std::find_if(next, news.end(), [&](const NearNews& other) {
            return other.baseline == nullptr || other.parcel != next->parcel;
        });
        groups.begin(next->parcel, order_for((end - 1)->index + 1, end - next));
        do {
            groups.code_index(next->index);
            groups.code_enemy(*next->baseline, *next->enemy, entries.emplace_back());
        } while (++next != end && goes_on());
        groups.code_index(std::nullopt);
    }
    if (code_flag(bits, goes_on())) {
        NewcomerCoder newcomers(bits, anchor, order_for(news.back().slot + 1, news.end() - next));
        do {
            entries.push_back(newcomers.code(next->slot, next->enemy));
            ++next;
        } while (code_flag(bits, goes_on()));
    }
    return next - news.begin();
}

[[gnu::flatten]] std::optional<std::vector<NearEntry>> read_near(BitReader& bits, const ClipLengths& clips,
                                                                 const FindParcel& find) {
    std::vector<NearEntry> entries;
    const auto has_room = [&] {
        return require(bits, !bits.broken() && entries.size() < most_updates_in_parcel);
    };

    GroupCoder groups(bits, clips);
    while (code_flag(bits, false)) {
        const std::vector<NearEntry>* const baselines = find(groups.begin({}, 0));
        if (baselines == nullptr) {
            return std::nullopt;
        }
        while (const std::optional<std::uint32_t> index = groups.code_index(std::nullopt)) {
            if (!has_room() || !require(bits, *index < baselines->size() && !(*baselines)[*index].gone)) {
                return std::nullopt;
            }
            groups.code_enemy((*baselines)[*index], {}, entries.emplace_back());
        }
    }
    if (code_flag(bits, false)) {
        NewcomerCoder newcomers(bits, {}, 0);
        do {
            entries.push_back(newcomers.code(0, nullptr));
        } while (code_flag(bits, false) && has_room());
    }
    return entries;
}

void write_entry(BitWriter& bits, const NearEntry& entry, const NearEntry& previous) {
    code_entry(bits, entry, previous);
}

NearEntry read_entry(BitReader& bits, const NearEntry& previous) {
    return code_entry(bits, {}, previous);
}

} // namespace skerry::replica::packed
