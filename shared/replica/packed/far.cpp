#include "shared/replica/packed/far.hpp"

#include "shared/replica/packed/changes.hpp"

// docs/contributors/enemy-updates.md has the layout.

namespace skerry::replica::packed {
namespace {

constexpr std::uint32_t all_slots = ~std::uint32_t{0};
constexpr int block_index_bits = 13;
static_assert(max_blocks <= 1U << block_index_bits);

/// Health is in eighths, rounded up, so that only the dead have none.
constexpr std::uint32_t full_health = 8;
std::uint32_t eighths_of(std::uint8_t health) {
    return (health + 31U) / 32;
}
std::uint8_t health_of(std::uint32_t eighths) {
    return static_cast<std::uint8_t>(std::min(32 * eighths, 255U));
}

/// Both a place and a facing lose this many bits.
int lost_bits(Grain grain) {
    return static_cast<int>(4 + grain);
}
std::uint16_t middle_of(std::uint32_t units, int lost) {
    return static_cast<std::uint16_t>((2 * units + 1) << (lost - 1));
}
std::uint32_t nearest_facing(std::uint8_t facing, int lost) {
    return (facing + (1U << (lost - 1))) % 256 >> lost;
}

/// Codes some of the slots `among`. They are usually none, all or a few.
template <typename Bits>
std::uint32_t code_slots(Bits& bits, std::uint32_t slots, std::uint32_t among) {
    if (!code_flag(bits, slots != 0)) {
        return 0;
    }
    if (code_flag(bits, slots == among)) {
        return among;
    }
    slots = code_flag(bits, std::popcount(slots) > 4) ? bits.bits(slots, 32) : code_set(bits, slots);
    return require(bits, (slots & ~among) == 0) ? slots : 0;
}

template <typename Bits>
class FarCoder {
public:
    FarCoder(Bits& bits, FarScale scale) : bits_(&bits) {
        const Grain grain = bits.bits(scale.grain, 2);
        const std::uint32_t width = bits.bits(scale.width, 5);
        const bool valid = require(bits, grain <= coarsest_grain && width <= 16);
        lost_ = lost_bits(valid ? grain : 0);
        place_bits_ = valid ? std::max(static_cast<int>(width) - lost_, 0) : 0;
    }

    struct Head {
        std::uint32_t index = 0;
        std::uint32_t live = 0;
        std::uint32_t introduced = 0;
        std::uint32_t skipped = 0;
    };
    Head code_head(const Head& head) {
        const std::uint32_t index = bits_->bits(head.index, block_index_bits);
        const std::uint32_t live = ~code_slots(*bits_, ~head.live, all_slots);
        return {index, live, code_slots(*bits_, head.introduced, live),
                code_slots(*bits_, head.skipped, live)};
    }

    Identity code_identity(std::uint32_t slot, const Identity& actual) {
        // Enemies that appeared together have ids as far apart as their slots.
        const std::uint32_t likely = number_of(last_.actor_id) + slot - last_slot_;
        const auto error = static_cast<std::int32_t>(number_of(actual.actor_id) - likely);
        last_.actor_id = ActorId{likely + number_of(unfolded(code_word(*bits_, folded(error))))};
        last_slot_ = slot;
        if (code_flag(*bits_, actual.archetype != last_.archetype || actual.elite != last_.elite)) {
            last_.archetype = static_cast<world::Archetype>(bits_->number(number_of(actual.archetype), 5));
            last_.elite = code_flag(*bits_, actual.elite);
        }
        return last_;
    }

    Enemy code_enemy(std::uint32_t slot, const Identity& identity, const Enemy& actual) {
        Enemy enemy{
            slot,
            {},
            {.actor_id = identity.actor_id, .archetype = identity.archetype, .elite = identity.elite}};
        enemy.transform.x = middle_of(bits_->bits(actual.transform.x >> lost_, place_bits_), lost_);
        enemy.transform.y = middle_of(bits_->bits(actual.transform.y >> lost_, place_bits_), lost_);
        enemy.transform.facing = static_cast<std::uint8_t>(
            bits_->bits(nearest_facing(actual.transform.facing, lost_), 8 - lost_) << lost_);

        world::Phase& phase = phases_[index_of(identity.archetype) % phases_.size()];
        const std::uint32_t eighths = eighths_of(actual.net.health);
        const bool afflicted = !actual.net.statuses.empty();
        if (code_flag(*bits_, actual.net.phase != phase || eighths != full_health || afflicted)) {
            phase = static_cast<world::Phase>(bits_->rice(number_of(actual.net.phase), 3));
            if (code_flag(*bits_, eighths != full_health)) {
                enemy.net.health = health_of(bits_->bits(eighths, 3));
            }
            if (code_flag(*bits_, afflicted)) {
                enemy.net.statuses.bits = static_cast<std::uint16_t>(bits_->wide(actual.net.statuses.bits));
                enemy.net.tint = static_cast<world::Status>(bits_->number(number_of(actual.net.tint), 2));
            }
        }
        enemy.net.phase = phase;
        return enemy;
    }

private:
    Bits* bits_;
    int lost_ = 0;
    int place_bits_ = 0;
    Identity last_;
    std::uint32_t last_slot_ = 0;
    std::array<world::Phase, 64> phases_{}; ///< That of the last enemy of each archetype.
};

void write_far_block(FarCoder<BitWriter>& coder, const FarNews& block) {
    std::uint32_t live = 0;
    for (const Enemy& enemy : block.enemies) {
        live |= bit_of_slot(enemy.slot);
    }
    coder.code_head({block.index, live, block.introduced, block.skipped});
    for (const Enemy& enemy : block.enemies) {
        const Identity identity = Identity::of(enemy.net);
        if ((block.introduced & bit_of_slot(enemy.slot)) != 0) {
            coder.code_identity(enemy.slot, identity);
        }
        if ((block.skipped & bit_of_slot(enemy.slot)) == 0) {
            coder.code_enemy(enemy.slot, identity, enemy);
        }
    }
}

} // namespace

Enemy rough(const Enemy& enemy, Grain grain) {
    const int lost = lost_bits(grain);
    const EnemyNet& net = enemy.net;
    return {enemy.slot,
            {middle_of(enemy.transform.x >> lost, lost), middle_of(enemy.transform.y >> lost, lost), 0,
             static_cast<std::uint8_t>(nearest_facing(enemy.transform.facing, lost) << lost)},
            {.actor_id = net.actor_id,
             .archetype = net.archetype,
             .phase = net.phase,
             .health = health_of(eighths_of(net.health)),
             .statuses = net.statuses,
             .tint = net.statuses.empty() ? world::Status{} : net.tint,
             .elite = net.elite}};
}

[[gnu::flatten]] std::size_t write_far(BitWriter& bits, FarScale scale, std::span<const FarNews> news,
                                       std::size_t most_bytes) {
    FarCoder coder(bits, scale);
    std::size_t count = 0;
    for (; count < std::min(news.size(), most_updates_in_parcel / slots_per_block); ++count) {
        const BitWriter::Mark before = bits.mark();
        code_flag(bits, true);
        write_far_block(coder, news[count]);
        if (bits.size() >= most_bytes) {
            bits.rewind(before);
            break;
        }
    }
    code_flag(bits, false);
    return count;
}

[[gnu::flatten]] bool read_far(BitReader& bits, std::vector<Occupants>& occupants, Page& page) {
    FarCoder coder(bits, {});
    for (std::size_t slots = slots_per_block; code_flag(bits, false); slots += slots_per_block) {
        const auto [index, live, introduced, skipped] = coder.code_head({});
        if (!require(bits, index < page.block_count && slots <= most_updates_in_parcel)) {
            return false;
        }
        occupants.resize(std::max<std::size_t>(occupants.size(), index + 1));
        Occupants block = occupants[index];
        if (page.tick < block.tick || (live & ~introduced & ~block.live) != 0) {
            return false;
        }
        for (std::uint32_t slot = index * slots_per_block; slot < (index + 1) * slots_per_block; ++slot) {
            Identity& identity = block.identities[slot % slots_per_block];
            if ((introduced & bit_of_slot(slot)) != 0) {
                identity = coder.code_identity(slot, {});
            }
            if ((live & bit_of_slot(slot)) == 0) {
                page.updates.push_back({{.slot = slot}, UpdateKind::gone});
            } else if ((skipped & bit_of_slot(slot)) == 0) {
                page.updates.push_back({coder.code_enemy(slot, identity, {}), UpdateKind::rough});
            }
        }
        if (bits.broken()) {
            return false;
        }
        occupants[index] = {page.tick, live, block.identities};
    }
    return true;
}

} // namespace skerry::replica::packed
