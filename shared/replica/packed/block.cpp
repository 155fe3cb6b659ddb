#include "shared/replica/packed/block.hpp"

#include "shared/replica/packed/changes.hpp"
#include "shared/replica/packed/move.hpp"

// A parcel of enemies is one block. Its 32 slots are the places of its sets.
//
//   set   the slots that have filled or emptied since the newer baseline, which names the live ones
//   set   the slots that were live then too, but now have another enemy. The rest of those are `kept`
//   set   the kept whose EnemyNet is not the predicted one
//   set   the kept whose height has changed
//
// Then for each live slot, in order:
//
//   kept       its changes (changes.hpp) from the predicted EnemyNet, if it is in that set
//              its move (move.hpp)
//              its height as bits(8), if it is in that set
//   not kept   x, y, height and facing as bits(16), bits(16), bits(8) and bits(8)
//              its changes from an EnemyNet of defaults
//
// The predicted EnemyNet is the newer baseline's with `age` more frames, wrapping at the clip's length in the
// catalogue. But one that had the same clip and frame in both baselines is expected to hold that frame.

namespace skerry::replica::packed {
namespace {

/// A block's enemies on one tick, by their places in it.
class Places {
public:
    explicit Places(std::span<const Enemy> enemies) {
        enemies_.fill(&nobody);
        for (const Enemy& enemy : enemies) {
            enemies_[enemy.slot % slots_per_block] = &enemy;
            live_ |= 1U << enemy.slot % slots_per_block;
        }
    }

    std::uint32_t live() const { return live_; }
    const Enemy& operator[](int place) const { return *enemies_[place]; }

private:
    static constexpr Enemy nobody{};

    std::array<const Enemy*, slots_per_block> enemies_;
    std::uint32_t live_ = 0;
};

constexpr bool has(std::uint32_t set, int place) {
    return (set >> place & 1U) != 0;
}

template <typename Visit>
void for_each_place(std::uint32_t set, Visit visit) {
    for (; set != 0; set &= set - 1) {
        visit(std::countr_zero(set));
    }
}

template <typename Bits>
class BlockCoder {
public:
    BlockCoder(Bits& bits, const BlockContext& context, std::span<const Enemy> actual)
        : bits_(&bits), context_(&context), moves_(bits, context.baselines), actual_(actual),
          newer_(context.newer), older_(context.older) {}

    /// Calls `take` with each enemy.
    template <typename Take>
    void code(Take take) {
        const std::uint32_t live = newer_.live() ^ code_set(*bits_, newer_.live() ^ actual_.live());
        const std::uint32_t replaced = code_subset(live & newer_.live(), [&](int place) {
            return actual_[place].net.actor_id != newer_[place].net.actor_id;
        });
        const std::uint32_t kept = live & newer_.live() & ~replaced;
        const std::uint32_t changed =
            code_subset(kept, [&](int place) { return actual_[place].net != predicted_net(place); });
        const std::uint32_t climbed = code_subset(kept, [&](int place) {
            return actual_[place].transform.height != newer_[place].transform.height;
        });
        for_each_place(live, [&](int place) {
            take(has(kept, place) ? code_kept(place, has(changed, place), has(climbed, place))
                                  : code_newcomer(place));
        });
    }

private:
    /// Only a writer asks what holds.
    template <typename Holds>
    std::uint32_t code_subset(std::uint32_t set, Holds holds) {
        std::uint32_t subset = 0;
        for_each_place(set & actual_.live(), [&](int place) { subset |= (holds(place) ? 1U : 0U) << place; });
        return code_set(*bits_, subset);
    }

    bool is_in_both_baselines(int place) const {
        return has(older_.live(), place) && older_[place].net.actor_id == newer_[place].net.actor_id;
    }

    EnemyNet predicted_net(int place) const {
        EnemyNet net = newer_[place].net;
        const EnemyNet& before = older_[place].net;
        if (before.anim_frame != net.anim_frame || before.clip != net.clip || !is_in_both_baselines(place)) {
            net.anim_frame = context_->clips->frame_after(net, context_->baselines.age);
        }
        return net;
    }

    Enemy code_kept(int place, bool changed, bool climbed) {
        const Enemy& actual = actual_[place];
        const Enemy& newer = newer_[place];
        const Enemy& older = is_in_both_baselines(place) ? older_[place] : newer;
        Enemy enemy{.slot = newer.slot, .net = predicted_net(place)};
        if (changed) {
            enemy.net = code_changes(*bits_, actual.net, enemy.net);
        }
        enemy.transform =
            moves_.code({older.transform, newer.transform, enemy.net.phase, changed}, actual.transform);
        if (climbed) {
            enemy.transform.height = code_whole(actual.transform.height);
        }
        return enemy;
    }

    Enemy code_newcomer(int place) {
        const auto& [x, y, height, facing] = actual_[place].transform;
        return {static_cast<std::uint16_t>(context_->index * slots_per_block + place),
                {code_whole(x), code_whole(y), code_whole(height), code_whole(facing)},
                code_changes(*bits_, actual_[place].net, {})};
    }

    template <typename Field>
    Field code_whole(Field field) {
        return static_cast<Field>(bits_->bits(field, 8 * sizeof field));
    }

    Bits* bits_;
    const BlockContext* context_;
    MoveCoder<Bits> moves_;
    Places actual_;
    Places newer_;
    Places older_;
};

} // namespace

void write_block(BitWriter& bits, const BlockContext& context, std::span<const Enemy> enemies) {
    BlockCoder(bits, context, enemies).code([](const Enemy& /*coded*/) {});
}

Span<Enemy> read_block(BitReader& bits, const BlockContext& context) {
    const std::uint32_t first = context.index * slots_per_block;
    Span<Enemy> block{.first = first, .last = first + slots_per_block - 1};
    block.items.reserve(context.newer.size());
    BlockCoder(bits, context, {}).code([&](const Enemy& enemy) { block.items.push_back(enemy); });
    return block;
}

} // namespace skerry::replica::packed
