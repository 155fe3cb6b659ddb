#include "server/sim/world.hpp"

#include <algorithm>

// The reward that an offer shows. It is the mean of what the land's tables would give, so a designer never
// writes a figure that can go stale. All sums here are in thousandths.

namespace skerry::sim::campaign {
namespace {

constexpr std::int64_t thousand = 1000;

std::int64_t mean_of(Range<std::int32_t> range) {
    return (std::int64_t{range.min} + range.max) * thousand / 2;
}

/// A mean to which each value adds by its weight.
struct WeightedMean {
    std::int64_t sum = 0;
    std::int64_t weights = 0;

    void add(std::int64_t value, Ratio weight) {
        // The bound keeps the sum in range, whatever the data says.
        sum += std::min<std::int64_t>(value, INT32_MAX) * std::min(weight.permille, 1'000'000);
        weights += std::min(weight.permille, 1'000'000);
    }
    std::int64_t value() const { return weights == 0 ? 0 : sum / weights; }
};

class Appraiser {
public:
    Appraiser(const content::Content& content, const content::Land& land, const Draw& draw)
        : content_(content), land_(land), draw_(draw) {}

    std::int64_t props() const {
        std::int64_t total = 0;
        for (const world::PropEntry& prop : land_.props) {
            total += prop.kind == world::PropKind::box
                         ? haul_in(land_.box_drops)
                         : thousand * node_yield(content_, land_, draw_, prop.band);
        }
        return total;
    }

    std::int64_t placements() const {
        std::int64_t total = 0;
        for (const content::Placement& placement : land_.placements) {
            total += haul_of(placement.enemy);
        }
        return total;
    }

    /// Each post counts by the chance that it is taken.
    std::int64_t guards() const {
        std::int64_t total = 0;
        for (const content::SpawnPoint& point : land_.spawn_points) {
            const std::int64_t posts = std::ranges::count_if(land_.spawn_points, [&](const auto& other) {
                return other.band == point.band && other.approach == point.approach;
            });
            const std::int64_t wanted =
                mean_of(content_.rules.ai.guard_density_by_band[index_of(point.band)]) *
                draw_.guards.permille / thousand;
            total += guard_at(point) * std::min(wanted / posts, thousand) / thousand;
        }
        return total;
    }

    std::int64_t waves(const content::DifficultyRules& rules) const {
        WeightedMean each;
        for (std::size_t tier = 0; tier < land_.wave_pool.size(); ++tier) {
            WeightedMean of_tier;
            for (const world::Archetype enemy : land_.wave_pool[tier]) {
                of_tier.add(haul_of(enemy), {});
            }
            each.add(of_tier.value(), land_.wave_pool[tier].empty() ? Ratio{0} : rules.tier_weights[tier]);
        }
        std::int64_t total = 0;
        for (const content::Room& room : land_.rooms) {
            total += room.waves * (each.value() * mean_of(rules.wave_size) / thousand);
        }
        return total;
    }

    std::int64_t events() const {
        std::int64_t total = 0;
        for (const content::LandEvent& event : land_.events) {
            total += times_of(event) * (haul_in(event.drops) + haul_of(event.enemies));
        }
        return total;
    }

private:
    std::int64_t haul_in(const std::vector<defs::DropChance>& table) const {
        std::int64_t total = 0;
        for (const defs::DropChance& line : table) {
            total += line.kind == world::DropKind::haul ? mean_of(line.amount) * line.chance.permille : 0;
        }
        return std::min<std::int64_t>(total / thousand * draw_.yield.permille / thousand, INT32_MAX);
    }

    std::int64_t haul_of(world::Archetype enemy) const { return haul_in(content_.enemy(enemy).drops); }

    std::int64_t haul_of(const std::vector<content::GuardMember>& members) const {
        std::int64_t total = 0;
        for (const content::GuardMember& member : members) {
            total += haul_of(member.enemy) * mean_of(member.count) / thousand;
        }
        return std::min<std::int64_t>(total, INT32_MAX);
    }

    std::int64_t guard_at(const content::SpawnPoint& point) const {
        WeightedMean mean;
        for (const content::Guard& guard : land_.guards) {
            if (guard.bands.holds(point.band) &&
                (guard.approaches.empty() || std::ranges::count(guard.approaches, point.approach) > 0)) {
                mean.add(haul_of(guard.members) + (guard.leader ? haul_of(*guard.leader) : 0), guard.weight);
            }
        }
        return mean.value();
    }

    /// An event that nodes set off comes once for each. Any other that may come again counts once, since a
    /// party that clears the land need not wait for more.
    std::int64_t times_of(const content::LandEvent& event) const {
        if (event.on != content::LandCue::harvest) {
            return 1;
        }
        const std::int64_t nodes = std::ranges::count_if(land_.props, [&](const world::PropEntry& prop) {
            return prop.kind == world::PropKind::node && event.bands.holds(prop.band) &&
                   (!event.radius || !event.at || within(prop.at, *event.at, *event.radius));
        });
        return std::min<std::int64_t>(nodes, event.times);
    }

    const content::Content& content_;
    const content::Land& land_;
    const Draw& draw_;
};

} // namespace
} // namespace skerry::sim::campaign

namespace skerry::sim {

std::int32_t worth_of(const content::Content& content, const content::Land& land, const Stage& stage,
                      world::Difficulty difficulty) {
    const campaign::Draw draw = campaign::draw_at(content, land, stage, difficulty);
    const campaign::Appraiser worth(content, land, draw);
    const std::int64_t total = worth.props() + worth.placements() + worth.guards() + worth.events() +
                               worth.waves(content.tuning.docking.difficulties[index_of(difficulty)]);
    return static_cast<std::int32_t>(std::min<std::int64_t>((total + 500) / 1000, INT32_MAX));
}

} // namespace skerry::sim
