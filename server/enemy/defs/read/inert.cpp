#include "server/enemy/combat/attacks/traits.hpp"
#include "server/enemy/defs/read/readers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

// An enemy can be valid and still do nothing that its designer meant it to. These are warnings, because each
// of them loads and runs.

namespace skerry::enemy::defs {
namespace {

/// No player is larger, so an attack touches none whose centre is this far beyond its reach.
constexpr Length largest_player = 500;

/// A scenario's `set` often takes parts of an enemy out of play on purpose.
bool is_scenario_variant(const Enemy& enemy) {
    return !enemy.source.file.starts_with("enemies/");
}

std::string how_to_use(const Attack& attack) {
    if (attack.equipment) {
        return R"(give a behavior "fire_equipment": true, at a distance within its range)";
    }
    return fmt::format(R"(give a behavior "attack": "{}"{})", attack.name,
                       attack.weight == Ratio{0} ? ", or give the attack a weight" : "");
}

/// Whether a trigger or a behavior can use the attack of that name, with any of the enemy's own overlays on.
bool is_used(const Enemy& plain, const std::string& name) {
    const auto uses = [&](const Enemy& enemy) {
        const auto attack = std::ranges::find(enemy.attacks, name, &Attack::name);
        return attack != enemy.attacks.end() &&
               (attack->trigger_only || std::ranges::any_of(enemy.behaviors, [&](const Behavior& behavior) {
                    return can_use(behavior, enemy, *attack);
                }));
    };
    return uses(plain) || (plain.combinations && std::ranges::any_of(*plain.combinations, uses));
}

void warn_if_unused(const Enemy& enemy, const Attack& attack, const Value& whole, Findings& findings) {
    if (is_used(enemy, attack.name)) {
        return;
    }
    const Value* list = whole.find("behaviors");
    const bool inherited = attack.source.file != enemy.source.file;
    if (inherited && is_scenario_variant(enemy)) {
        return;
    }
    if (inherited && list != nullptr && list->source().file != attack.source.file) {
        findings.warn(*list,
                      fmt::format(R"(none of these can choose the inherited attack "{0}"; {1}, or remove it )"
                                  R"(with "attacks": {{ "{0}": null }})",
                                  attack.name, how_to_use(attack)));
    } else {
        findings.warn(whole.at("attacks").at(attack.name),
                      fmt::format(R"(no behavior can choose "{}"; {})", attack.name, how_to_use(attack)));
    }
}

void warn_if_it_cannot_land(const Attack& attack, const Value& written, Findings& findings) {
    const combat::AttackTraits& traits = combat::traits_of(attack.effect.kind);
    if (!written.has("range") || traits.heals) {
        return;
    }
    if (attack.range.max == 0) {
        findings.warn(written.at("range"), "it can never start: no target stands at a distance of 0");
    } else if (traits.grows.field != nullptr && !attack.mobile &&
               attack.range.min > traits.default_range(attack) + largest_player) {
        findings.warn(
            written.at("range"),
            fmt::format(R"(it starts from {} away but reaches only {}, so it misses whoever stands )"
                        R"(still; raise "{}")",
                        core::to_u(attack.range.min), core::to_u(traits.default_range(attack)),
                        traits.grows.key));
    }
}

void warn_of_no_stat(const Enemy& enemy, const Value& whole, Findings& findings) {
    const auto scaled = std::ranges::find_if(enemy.attacks, [](const Attack& attack) {
        return attack.multiplier > Ratio{0} && !combat::traits_of(attack.effect.kind).spawns;
    });
    if (enemy.attack > 0 || scaled == enemy.attacks.end() ||
        (whole.has("attack") && is_scenario_variant(enemy))) {
        return;
    }
    findings.warn(whole.has("attack") ? whole.at("attack") : whole.at("attacks"),
                  fmt::format(R"(it has no "attack" stat, so "{}" has no strength; set "attack" above 0, or )"
                              R"(give a harmless attack "multiplier": 0)",
                              scaled->name));
}

/// The tokens that the attack looked for in vain; empty if it found its clips or was given others.
std::string missing_tokens(const Attack& attack, const Value& written) {
    const Value* token = written.find("clip");
    if (!combat::traits_of(attack.effect.kind).timed_by_distance) {
        if (attack.clip != world::ClipId::none || token != nullptr) {
            return "";
        }
        return attack.name == "atk" ? R"("atk")" : fmt::format(R"("{}" or "atk")", attack.name);
    }
    const std::string& stem = token != nullptr ? token->text : attack.name;
    const bool found = attack.clip != world::ClipId::none && attack.end_clip != world::ClipId::none;
    return found || written.has("segments") || stem == "none"
               ? ""
               : fmt::format(R"("{0}_st", "{0}_lp" and "{0}_ed")", stem);
}

/// The clips that the enemy will play and that its rig lacks. A token that was written has its own warning,
/// or is "none".
std::vector<std::string> missing_clips(const Enemy& enemy, const Value& whole) {
    using world::ClipId;
    std::vector<std::string> missing;
    const Value* tokens = whole.find("clips");
    const auto need = [&](bool lacking, std::string_view key, std::string_view usual) {
        if (lacking && (tokens == nullptr || !tokens->has(key))) {
            missing.push_back(fmt::format(R"({} ("{}"))", key, usual));
        }
    };
    const PhaseClips& clips = enemy.clips;
    const bool sidles = clips.gait.target_left != ClipId::none && clips.gait.target_right != ClipId::none;
    need(clips.idle.empty() && clips.gait.still == ClipId::none, "idle", "wat");
    need(enemy.speed.per_second > 0 && clips.gait.forward == ClipId::none && !sidles, "forward", "wlk");
    need(!enemy.immune_to_hurt && clips.hurt == ClipId::none, "hurt", "dmg");
    need(clips.dead == ClipId::none, "dead", "ded");
    for (const Attack& attack : enemy.attacks) {
        const std::string wanted =
            attack.trigger_only ? "" : missing_tokens(attack, whole.at("attacks").at(attack.name));
        if (!wanted.empty()) {
            missing.push_back(fmt::format("the attack {} ({})", attack.name, wanted));
        }
    }
    return missing;
}

void warn_of_missing_clips(const Enemy& enemy, const Value& whole, const Rig& rig, Findings& findings) {
    const std::vector<std::string> missing = missing_clips(enemy, whole);
    if (missing.empty() || (!rig.written && rig.clips.empty())) {
        return;
    }
    // An heir that keeps its parent's model is blamed by name, since its own attack may be the cause.
    const Value& model = whole.at("model");
    findings.warn(
        model.source().file == enemy.source.file ? model : whole,
        fmt::format(R"(the rig of "{}" has no clip for {}; add them to the rig, or name other clips, or )"
                    R"("none", in "clips" and in an attack's "clip")",
                    model.text, fmt::join(missing, ", ")));
}

} // namespace

void warn_of_rig(const Enemy& enemy, const Value& whole, const Sources& sources, Findings& findings) {
    if (const std::optional<Rig>& rig = sources.rigs[enemy.model]; rig && !is_scenario_variant(enemy)) {
        warn_of_missing_clips(enemy, whole, *rig, findings);
    }
}

void warn_of_inert_parts(const Enemy& enemy, const Value& whole, const Sources& sources, Findings& findings) {
    for (const Attack& attack : enemy.attacks) {
        warn_if_unused(enemy, attack, whole, findings);
        warn_if_it_cannot_land(attack, whole.at("attacks").at(attack.name), findings);
    }
    for (const Overlay& overlay : enemy.overlays) {
        for (const std::string& name : overlay.patched_attacks) {
            const Value& written = whole.at("overlays").at(overlay.name).at("attacks").at(name);
            if (written.kind != ValueKind::null && !is_used(enemy, name)) {
                findings.warn(written,
                              fmt::format(R"(no behavior can choose "{}", and no trigger runs it; add )"
                                          R"(one to the overlay's "first_behaviors")",
                                          name));
            }
        }
    }
    warn_of_no_stat(enemy, whole, findings);
    warn_of_rig(enemy, whole, sources, findings);
    if ((enemy.idle == world::Phase::patrol || enemy.idle == world::Phase::wander) && !whole.has("speed")) {
        findings.warn(whole.at("idle"),
                      fmt::format(R"(it cannot {} with no "speed"; add one)", name_of(enemy.idle)));
    }
}

} // namespace skerry::enemy::defs
