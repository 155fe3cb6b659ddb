#include "server/content/read/library.hpp"

namespace skerry::content {
namespace {

using world::Band;

void list_player_keys(Keys& keys, Tuning& tuning) {
    PlayerTuning& player = tuning.player;
    world::PlayerRules& rules = player.rules;
    keys.optional("hp", rules.hp, whole(1, 30'000), "Health.");
    keys.optional("defence", player.defence, whole(0, 600), "Lessens each hit.");
    keys.optional("half_size", rules.half_size, distance(0.2, 0.5), "Half the side of the body.");
    keys.optional("speed", rules.speed, speed(0.1), "Walking speed.");
    keys.group("strike", "The melee arc.", [&](Keys& strike) {
        strike.optional("reach", rules.strike_reach, distance(0.1, 16), "From the player's edge.");
        strike.optional("half_angle", rules.strike_half_angle, degrees(1, 180), "Half the arc's width.");
        strike.optional("damage", rules.strike_damage, whole(0, max_attack_stat), "Before defence.");
        strike.optional("interval", rules.strike_interval, duration(8), "From one strike to the next.");
        strike.optional("high_target", player.high_target, distance(0, 8),
                        "An enemy at least this high is harder to reach.");
        strike.optional("high_reach", player.high_reach, fraction(),
                        "The share of the reach that is left against it.");
        strike.optional("harvest_swing", player.harvest_swing, duration(8),
                        "How long a swing at a node takes to land.");
    });
    keys.group("dodge", "The roll.", [&](Keys& dodge) {
        dodge.optional("speed", rules.dodge_speed, speed(), "While rolling.");
        dodge.optional("time", rules.dodge_time, duration(8), "How long it lasts.");
        dodge.optional("invulnerable", rules.dodge_invulnerable, seconds(0, 8),
                       "How long it protects, from its start.");
        dodge.optional("cooldown", rules.dodge_cooldown, seconds(0, 8),
                       "From its start until it is ready again.");
    });
    keys.group("cast", "Using a technique.", [&](Keys& cast) {
        cast.optional("interval", player.cast_interval, seconds(0, 1),
                      "From one cast to the next, of any technique.");
        cast.optional("buffer", player.cast_buffer, seconds(0, 1),
                      "A press that is no earlier than this waits for its technique's cooldown.");
    });
    keys.group("revive", "Getting up when down.", [&](Keys& revive) {
        revive.optional("radius", rules.revive_radius, distance(0.1, 16), "How near a friend must stand.");
        revive.optional("time", rules.revive_time, duration(600), "How long the friend must stand there.");
        revive.optional("health", player.revive_health, factor(0.01, 1), "The share of health restored.");
        revive.optional("wake_time", rules.wake_time, duration(600),
                        "Unrevived for this long, a player wakes at home.");
        revive.optional("wipe_time", player.wipe_time, duration(600),
                        "The longest that this takes once nobody is left standing.");
    });
    keys.optional("pick_up_range", player.pick_up_range, distance(0.1, 16), "How near a drop must be.");
    keys.optional("home_healing", player.home_healing, whole(0, 30'000),
                  "Health regained each second at home.");
}

void list_docking_keys(Keys& keys, Tuning& tuning) {
    DockingRules& docking = tuning.docking;
    keys.optional("lasts", docking.lasts, seconds(1, 86'400), "How long a land stays.");
    keys.optional("warning", docking.warning, seconds(), "How long before it departs the party is warned.");
    keys.optional("enemy_hp", docking.enemy_hp, factor(0.1, max_large_factor),
                  "Multiplies every enemy's health: a lever for a large party.");
    keys.optional("gate_wait", docking.gate_wait, seconds(),
                  "A player who stands outside a shut gate for this long is drawn into the room.");
    keys.optional("node_hits", docking.node_hits, whole(1, 255), "Strikes to harvest a node.");
    keys.group("node_yield", "The haul from one node.", [&](Keys& bands) {
        for (std::size_t band = 0; band < count_of<Band>; ++band) {
            bands.optional(names_of(Band{})[band], docking.node_yield[band], whole(0, 10'000),
                           "In that band.");
        }
    });
}

void list_difficulty_keys(Keys& keys, DifficultyRules& rules) {
    keys.optional("wave_size", rules.wave_size, between(whole(1, 200)), "Enemies in a wave.");
    keys.group("tier_weights", "How often a wave's enemy is of each tier.", [&](Keys& tiers) {
        for (std::size_t tier = 0; tier < rules.tier_weights.size(); ++tier) {
            tiers.optional(names_of(world::Tier{})[tier], rules.tier_weights[tier],
                           weight(tier == 0 ? 0.001 : 0), "Of that tier.");
        }
    });
    keys.optional("stats", rules.stats, factor(0.1, max_stat_factor),
                  "Multiplies hp and attack, never defence.");
}

void list_wave_keys(Keys& keys, Tuning& tuning) {
    DockingRules& docking = tuning.docking;
    keys.optional("pause", docking.wave_pause, seconds(0, 60), "Before each wave.");
    keys.optional("elite_hp", docking.elite_hp, factor(1, max_stat_factor),
                  "Multiplies the health of a rare roll.");
    keys.optional("affix_chance", docking.affix_chance, fraction(), "That a rare roll also has an affix.");
    for (std::size_t i = 0; i < count_of<world::Difficulty>; ++i) {
        keys.group(names_of(world::Difficulty{})[i], "That difficulty.",
                   [&](Keys& own) { list_difficulty_keys(own, docking.difficulties[i]); });
    }
}

} // namespace

constexpr TuningFile<Tuning> player_file{"player.json", {"Player", list_player_keys}};
constexpr TuningFile<Tuning> docking_file{"docking.json", {"Docking", list_docking_keys}};
constexpr TuningFile<Tuning> waves_file{"waves.json", {"Waves", list_wave_keys}};

} // namespace skerry::content
