#include "server/enemy/defs/read/readers.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {
namespace {

using world::Band;
using world::Status;

constexpr std::string_view density_key = "guard_density_by_band";

void list_ai_keys(Keys& keys, Rules& all) {
    EnemyAi& ai = all.ai;
    keys.optional("aggro_radius", ai.aggro_radius, distance(4, 10),
                  "How far an enemy notices, unless it has its own `detection_range`.");
    keys.optional("leash_radius", ai.leash_radius, distance(10, 20),
                  "How far from its post an enemy pursues, unless it has its own.");
    keys.optional("de_aggro_secs", ai.de_aggro_time, seconds(3, 12),
                  "How long a target may stay unreachable.");
    keys.optional("separation_radius", ai.separation_radius, distance(0.8, 2),
                  "A moving enemy steers away from others this near.");
    keys.optional("crowd_slide", ai.crowd_slide, Flag{},
                  "Whether an enemy slides along another that blocks it.");
    std::int32_t slots = 1;
    keys.optional("max_uninterruptible_telegraphs_per_target", slots,
                  whole(1, 1).because("two at once cannot both be dodged"),
                  "The cap on uninterruptible telegraphs aimed at one player.");
    keys.group(density_key,
               "Guards for each approach. Each figure may be 1 off its default, and none falls with depth.",
               [&](Keys& bands) {
                   for (std::size_t band = 0; band < count_of<Band>; ++band) {
                       const Range<std::int32_t> usual = EnemyAi{}.guard_density_by_band[band];
                       bands.optional(names_of(Band{})[band], ai.guard_density_by_band[band],
                                      between(whole(std::max(usual.min - 1, 0), usual.max + 1)),
                                      "In that band.");
                   }
               });
}

void check_density(const Value& written, const EnemyAi& ai, Findings& findings) {
    const auto bands = names_of(Band{});
    for (std::size_t band = 0; band < bands.size(); ++band) {
        const Range<std::int32_t> usual = EnemyAi{}.guard_density_by_band[band];
        const Range<std::int32_t> here = ai.guard_density_by_band[band];
        const Range<std::int32_t> nearer = ai.guard_density_by_band[band == 0 ? 0 : band - 1];
        if (here.min < nearer.min || here.max < nearer.max) {
            findings.error(
                written.at(bands[band]),
                fmt::format("density falls from {} [{}, {}] to {} [{}, {}]; keep shore <= mid <= deep",
                            bands[band - 1], nearer.min, nearer.max, bands[band], here.min, here.max));
        } else if (std::abs(here.min - usual.min) > 1 || std::abs(here.max - usual.max) > 1) {
            findings.error(written.at(bands[band]),
                           fmt::format("[{}, {}] is out of range; keep each figure within 1 of [{}, {}]",
                                       here.min, here.max, usual.min, usual.max));
        }
    }
}

void list_enemy_rule_keys(Keys& keys, Rules& all) {
    EnemyRules& rules = all.enemy;
    keys.optional("hurt_time", rules.hurt_time, duration(8), "How long `hurt` lasts.");
    keys.optional("dead_time", rules.dead_time, duration(8), "How long a dead enemy stays.");
    keys.optional("run_speed", rules.run_speed, factor(1, 3), "Speed inside the charge ring.");
    keys.optional("sprint_speed", rules.sprint_speed, factor(1, 3), "Speed of a behavior with `sprint`.");
    keys.optional("provoked_time", rules.provoked_time, duration(),
                  "The first damage of a fight holds aggro for this long.");
    keys.optional("target_hold", rules.target_hold, seconds(),
                  "How long it keeps a target before turning on a new attacker.");
    keys.optional("cornered_time", rules.cornered_time, duration(),
                  "Unable to back away for this long, it ignores minimum ranges.");
    keys.optional("return_patience", rules.return_patience, duration(),
                  "A return with no progress for this long ends in place.");
    keys.optional("return_radius", rules.return_radius, distance(0.1, 10),
                  "A return ends this near the post.");
    keys.optional("aimed_within", rules.aimed_within, degrees(1, 180),
                  "How nearly it must face its target to be `aimed`.");
    keys.optional("hide_range", rules.hide_range, factor(1, 10),
                  "It hides again if its target gets this many reveal ranges away mid-reveal.");
    keys.optional("look_interval", rules.look_interval, between(duration()),
                  "How often a wanderer looks elsewhere.");
    keys.optional("look_busy_time", rules.look_busy_time, between(duration()), "How long `look_busy` lasts.");
    keys.optional("look_busy_range", rules.look_busy_range, distance(),
                  "It looks busy only with something ahead within this.");
    keys.optional("look_busy_chance", rules.look_busy_chance, fraction(),
                  "The chance that a look turns into `look_busy`.");
}

void list_status_effect_keys(Keys& keys, Status status, StatusRules& rules) {
    switch (status) {
    case Status::burn:
        keys.optional("damage", rules.burn_damage, fraction(), "The share of max hp lost each second.");
        keys.optional("defence", rules.burn_defence, fraction(), "The share of defence that is left.");
        break;
    case Status::freeze:
        keys.optional("shatter", rules.freeze_shatter, factor(1, max_stat_factor),
                      "Multiplies the hit that ends it.");
        break;
    case Status::slow:
        keys.optional("speed", rules.slow_speed, fraction(), "The share of speed that is left.");
        break;
    case Status::stun:
        keys.optional("rooted", rules.stun_rooted, seconds(), "How long it also stops movement.");
        break;
    case Status::paralysis:
        keys.optional("failure", rules.paralysis_failure, fraction(), "The chance that an attack fails.");
        break;
    case Status::poison:
        keys.optional("damage", rules.poison_damage, fraction(), "The share of max hp lost each second.");
        break;
    case Status::devil:
        keys.optional("leaves", rules.devil_leaves, fraction(), "The share of health that is left.");
        break;
    default: break;
    }
}

void list_status_keys(Keys& keys, Rules& all) {
    StatusRules& rules = all.statuses;
    keys.optional("proc_chance", rules.proc_chance, fraction(),
                  "The chance that a hit with an element gives a status.");
    keys.optional("proc_chance_per_level", rules.proc_chance_per_level, fraction(),
                  "Added for each level of the hit.");
    keys.optional("weakness", rules.weakness, factor(1, max_stat_factor),
                  "Multiplies a hit of an element that the enemy is weak to.");
    for (std::size_t i = 0; i < count_of<Status>; ++i) {
        const auto status = static_cast<Status>(i);
        keys.group(name_of(status), "That status.", [&](Keys& own) {
            if (status != Status::devil && status != Status::venom) {
                own.optional("lasts", rules.lasts[i], duration(), "How long it lasts.");
            }
            own.optional("tint", rules.tints[i], HexColour{}, "Of the body while this is its newest status.");
            list_status_effect_keys(own, status, rules);
        });
    }
}

} // namespace

constexpr TuningFile<Rules> ai_file{"enemy-ai.json", {"Enemy AI", list_ai_keys}};
constexpr TuningFile<Rules> enemy_rules_file{"enemy-rules.json", {"Enemy rules", list_enemy_rule_keys}};
constexpr TuningFile<Rules> statuses_file{"statuses.json", {"Statuses", list_status_keys}};

Rules read_rules(const DataFiles& files, Findings& findings) {
    Rules rules;
    if (const auto written = ai_file.read(files, rules, findings);
        written && written->find(density_key) != nullptr) {
        check_density(written->at(density_key), rules.ai, findings);
    }
    enemy_rules_file.read(files, rules, findings);
    statuses_file.read(files, rules, findings);
    return rules;
}

} // namespace skerry::enemy::defs
