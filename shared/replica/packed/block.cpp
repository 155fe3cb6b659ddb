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

/// Looks up a block's enemies on one tick by their place in the block, from 0 to 31.
class BlockSlots {
public:
    explicit BlockSlots(std::span<const Enemy> enemies) {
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

/// Few enemies need this, so it is kept out of the loop into which everything else is inlined.
template <typename Bits>
[[gnu::noinline]] EnemyNet code_net(Bits& bits, EnemyNet actual, EnemyNet predicted) {
    return code_changes(bits, actual, predicted);
}

template <typename Bits>
class BlockCoder {
public:
    BlockCoder(Bits& bits, const BlockContext& context, std::span<const Enemy> actual)
        : bits_(&bits), context_(context), moves_(bits, context.baselines), actual_(actual),
          newer_(context.newer), older_(context.older) {}

    /// Codes the block's four sets, and gives the live slots.
    std::uint32_t code_sets() {
        const std::uint32_t live = newer_.live() ^ code_set(*bits_, newer_.live() ^ actual_.live());
        std::uint32_t replaced = 0;
        std::uint32_t changed = 0;
        std::uint32_t climbed = 0;
        // A reader has no actual enemies, and skips this.
        for_each_place(actual_.live() & newer_.live(), [&](int place) {
            const Enemy& actual = actual_[place];
            const Enemy& newer = newer_[place];
            if (actual.net.actor_id != newer.net.actor_id) {
                replaced |= 1U << place;
                return;
            }
            changed |= (is_as_predicted(place) ? 0U : 1U) << place;
            climbed |= (actual.transform.height == newer.transform.height ? 0U : 1U) << place;
        });
        kept_ = live & newer_.live() & ~code_set(*bits_, replaced);
        changed_ = code_set(*bits_, changed);
        climbed_ = code_set(*bits_, climbed);
        return live;
    }

    /// Builds the enemy in place, because copying it just after its fields were stored would stall the CPU.
    void code_enemy(int place, Enemy& enemy) {
        if (!has(kept_, place)) {
            enemy = code_newcomer(place);
            return;
        }
        const Enemy& actual = actual_[place];
        const Enemy& newer = newer_[place];
        const bool changed = has(changed_, place);
        enemy = newer;
        enemy.net.anim_frame = predicted_frame(place);
        if (changed) {
            enemy.net = code_net(*bits_, actual.net, enemy.net);
        }
        const Enemy& older = is_in_both_baselines(place) ? older_[place] : newer;
        moves_.code({older.transform, newer.transform, enemy.net.phase, changed}, actual.transform,
                    enemy.transform);
        if (has(climbed_, place)) {
            enemy.transform.height = code_whole(actual.transform.height);
        }
    }

private:
    bool is_in_both_baselines(int place) const {
        return has(older_.live(), place) && older_[place].net.actor_id == newer_[place].net.actor_id;
    }

    std::uint8_t predicted_frame(int place) const {
        const EnemyNet& net = newer_[place].net;
        const EnemyNet& before = older_[place].net;
        const bool holds =
            before.anim_frame == net.anim_frame && before.clip == net.clip && is_in_both_baselines(place);
        return holds ? net.anim_frame : context_.clips->frame_after(net, context_.baselines.age);
    }

    bool is_as_predicted(int place) const {
        EnemyNet predicted = newer_[place].net;
        predicted.anim_frame = predicted_frame(place);
        return actual_[place].net == predicted;
    }

    Enemy code_newcomer(int place) {
        const auto& [x, y, height, facing] = actual_[place].transform;
        return {static_cast<std::uint32_t>(context_.index * slots_per_block + place),
                {code_whole(x), code_whole(y), code_whole(height), code_whole(facing)},
                code_net(*bits_, actual_[place].net, {})};
    }

    template <typename Field>
    Field code_whole(Field field) {
        return static_cast<Field>(bits_->bits(field, 8 * sizeof field));
    }

    Bits* bits_;
    BlockContext context_;
    MoveCoder<Bits> moves_;
    BlockSlots actual_;
    BlockSlots newer_;
    BlockSlots older_;
    std::uint32_t kept_ = 0;
    std::uint32_t changed_ = 0;
    std::uint32_t climbed_ = 0;
};

} // namespace

ClipLengths::ClipLengths(const world::Catalogue& catalogue) {
    std::vector<ClipRange> by_model;
    for (const world::Model& model : catalogue.models) {
        by_model.push_back(
            {static_cast<std::uint32_t>(lengths_.size()), static_cast<std::uint32_t>(model.clips.size())});
        for (const world::Clip& clip : model.clips) {
            lengths_.push_back(std::max(clip.length.count, 1));
        }
    }
    for (const world::ArchetypeEntry& archetype : catalogue.archetypes) {
        ranges_.push_back(by_model[archetype.model]);
    }
}

[[gnu::flatten]] void write_block(BitWriter& bits, const BlockContext& context,
                                  std::span<const Enemy> enemies) {
    BlockCoder coder(bits, context, enemies);
    for_each_place(coder.code_sets(), [&](int place) {
        Enemy unused;
        coder.code_enemy(place, unused);
    });
}

[[gnu::flatten]] Span<Enemy> read_block(BitReader& bits, const BlockContext& context) {
    BlockCoder coder(bits, context, {});
    const std::uint32_t live = coder.code_sets();
    const std::uint32_t first = context.index * slots_per_block;
    Span<Enemy> block{first, first + slots_per_block - 1, std::vector<Enemy>(std::popcount(live))};
    auto next = block.items.begin();
    for_each_place(live, [&](int place) { coder.code_enemy(place, *next++); });
    return block;
}

} // namespace skerry::replica::packed
