
#include "server/enemy/defs/read/overlay.hpp"

#include <fmt/format.h>

#include <cmath>

namespace skerry::enemy::defs {
namespace {

using world::ClipId;
using world::Phase;

struct PhaseTokens {
    GaitDraft gait;
    const Value* idle = nullptr;
    const Value* run = nullptr;
    const Value* display = nullptr;
    const Value* hurt = nullptr;
    const Value* dead = nullptr;
    const Value* look_busy = nullptr;
    const Value* asleep = nullptr;
    const Value* disguised = nullptr;
    const Value* sway = nullptr;
    const Value* hide = nullptr;
};

struct EnemyDraft {
    Enemy enemy;
    const Value* model = nullptr;
    std::optional<Length> detection_range;
    std::optional<Length> leash_radius;
    std::optional<Ratio> unanswered_floor;
    std::vector<const Value*> immune;
    PhaseTokens tokens;
    std::vector<const Value*> attacks;
    std::vector<const Value*> behaviors;
};

Quantity<Angle> turn_rate() {
    return {1, 180.0 * core::ticks_per_second, "degrees a second",
            [](double rate) { return Angle::from_degrees(rate / core::ticks_per_second); },
            [](Angle per_tick) { return std::round(per_tick.degrees() * core::ticks_per_second); }};
}

Quantity<Angle> cone_width() {
    return {1, 360, "degrees", [](double width) { return Angle::from_degrees(width / 2); },
            [](Angle half) { return half.degrees() * 2; }};
}

void list_drop_keys(Keys& keys, DropChance& drop) {
    keys.optional("kind", drop.kind, Word<world::DropKind>{}, "What it is.");
    keys.optional("chance", drop.chance, fraction(), "Each line is rolled by itself.");
    keys.optional("amount", drop.amount, between(whole(1, 10'000)), "Of haul or of health.");
}

void list_identity_keys(Keys& keys, EnemyDraft& draft) {
    Enemy& enemy = draft.enemy;
    const Value* parent = nullptr;
    keys.optional("name", enemy.name, Text{}, "What players see. Absent: its id.");
    keys.optional("extends", parent, reference,
                  "The enemy that it is laid over: objects merge key by key, `null` removes a key, and all "
                  "else replaces.");
    keys.required("model", draft.model, reference, "Its look, rig and sounds.");
    keys.optional("attribute", enemy.attribute, Word<Attribute>{}, "Its family.");
    keys.optional("element", enemy.element, Word<world::Element>{}, "Decides what it is weak to.");
    keys.optional("tier", enemy.tier, Word<world::Tier>{}, "How often waves draw it. A boss is never drawn.");
    keys.optional("areas", enemy.areas, list_of(Text{}, 64), "The areas whose waves it is found in.");
    keys.optional("fauna", enemy.fauna, Flag{}, "It drops nothing and leaves no carcass.");
    keys.optional("drops", enemy.drops, drop_table(), "What its death may leave.");
}

void list_body_keys(Keys& keys, EnemyDraft& draft) {
    Enemy& enemy = draft.enemy;
    keys.required("hp", enemy.hp, whole(1, max_hp), "Health.");
    keys.optional("attack", enemy.attack, whole(0, max_attack_stat), "Each attack multiplies this.");
    keys.optional("defence", enemy.defence, whole(0, 600),
                  "A hit of `raw` deals `max(1, raw - def/4 - raw*def/600)`.");
    keys.optional("half_size", enemy.half_size,
                  distance(core::to_u(world::min_half_size), core::to_u(world::max_half_size)),
                  "Half the side of its square body.");
    keys.optional("speed", enemy.speed, speed(), "With 0 it never moves.");
    keys.optional("patrol_speed", enemy.patrol_speed, factor(0.05, 4),
                  "Multiplies `speed` for patrols, wandering, loafing and returning.");
    keys.optional("turn_speed", enemy.turn, turn_rate(), "How fast it turns.");
    keys.optional("hover", enemy.hover, distance(0, 7),
                  "Its height at all times. Off the ground it crosses water.");
    keys.optional("fly_height", enemy.fly_height, distance(0, 7),
                  "Its height from its display until it is back at its post.");
    keys.optional("dead_time", enemy.dead_time, duration(60),
                  "How long its corpse stays, and so can be revived. Absent: the rules' `dead_time`. Fauna "
                  "leave no corpse.");
    keys.optional("poise", enemy.poise, seconds(), "After a hit, how long further hits only damage it.");
    keys.optional("immune", draft.immune, list_of(written(Described{immunity_form}), 16),
                  "What has no effect on it.");
}

void list_mind_keys(Keys& keys, EnemyDraft& draft) {
    static constexpr auto main_phases =
        std::to_array({Phase::guard, Phase::patrol, Phase::wander, Phase::disguised, Phase::asleep});
    Enemy& enemy = draft.enemy;
    keys.optional("idle", enemy.idle, Word<Phase>{main_phases}, "Its main idle phase.");
    keys.optional("wander_radius", enemy.wander_radius, distance(0, 100),
                  "How far from its post it wanders.");
    keys.optional("wander_interval", enemy.wander_interval, between(duration()),
                  "How often it picks a new point.");
    keys.optional("reveal_range", enemy.reveal_range, distance(), "In disguise, it notices only this near.");
    keys.optional("detection_range", draft.detection_range, distance(),
                  "How far it notices. Absent: `aggro_radius` of enemy-ai.json.");
    keys.optional("vision_cone", enemy.vision_half_angle, cone_width(), "The whole width of its sight.");
    keys.optional("watched_range", enemy.watched_range, distance(),
                  "For `watched`: how near to its edge a player must be.");
    keys.optional("watched_half_angle", enemy.watched_half_angle, degrees(1, 180),
                  "For `watched`: how nearly a player must face it.");
    keys.optional("leash_radius", draft.leash_radius, distance(),
                  "How far from its post its target may be. Absent: that of enemy-ai.json.");
    keys.optional("unanswered_floor", draft.unanswered_floor, fraction(),
                  "Damage that it cannot answer stops at this share of its health. Absent: 0.5 for a boss, "
                  "and otherwise 0.");
    keys.optional("charge_ring", enemy.charge_ring, distance(), "Inside this a chase becomes a run.");
    keys.optional("loaf", enemy.loaf, between(seconds()), "How long it drifts after an attack; 0 skips it.");
    keys.optional("side_time", enemy.side_time, between(duration()),
                  "How long a strafe or a circle keeps to one side.");
    keys.optional("shared_cooldown", enemy.shared_cooldown, seconds(),
                  "One cooldown across all its attacks.");
}

void list_clip_keys(Keys& keys, PhaseTokens& tokens) {
    keys.optional("idle", tokens.idle, either(Text{}, list_of(Text{}, 8)),
                  "Standing idle; it changes among several. Usually `wat`.");
    list_gait_keys(keys, tokens.gait);
    keys.optional("run", tokens.run, reference, "Inside the charge ring. Usually `run`.");
    keys.optional("display", tokens.display, reference, "Held in place on aggro. Usually `tht`.");
    keys.optional("hurt", tokens.hurt, reference, "Usually `dmg`.");
    keys.optional("dead", tokens.dead, reference, "Usually `ded` or `die`.");
    keys.optional("look_busy", tokens.look_busy, reference, "While looking busy.");
    keys.optional("asleep", tokens.asleep, reference, "While asleep.");
    keys.optional("disguised", tokens.disguised, reference, "While disguised.");
    keys.optional("sway", tokens.sway, reference, "Now and then in disguise.");
    keys.optional("hide", tokens.hide, reference, "Going back into disguise.");
}

void list_enemy_keys(Keys& keys, EnemyDraft& draft) {
    list_identity_keys(keys, draft);
    list_body_keys(keys, draft);
    list_mind_keys(keys, draft);
    keys.group("clips",
               "The token of each phase's clip, where it is not the usual one; `none` plays nothing.",
               [&](Keys& clips) { list_clip_keys(clips, draft.tokens); });
    keys.optional("attacks", draft.attacks, table_of(Described{attack_form}, max_attacks),
                  "Its attacks, by name.");
    keys.optional("behaviors", draft.behaviors, list_of(written(Described{behavior_form}), max_behaviors),
                  "It takes the first whose requirements all hold.");
}

constexpr Object<EnemyDraft> enemy_notation{"Enemy", list_enemy_keys};

/// These keys are read once the rest have been, because they refer to them and patch them.
Form with_overlay_keys(Form form) {
    form.keys.push_back({"triggers", "What it does by reflex, by name.",
                         table_of(Described{trigger_form}, max_own_triggers).form()});
    form.keys.push_back({"overlays", "Changes that can be put on it and taken off, by name.",
                         table_of(Described{own_overlay_form}, max_own_overlays).form()});
    return form;
}

const Form& enemy_form() {
    static const Form form = file_form(with_overlay_keys(enemy_notation.form()));
    return form;
}

ClipId first_loop(const ClipFinder& clips, std::initializer_list<std::string_view> tokens) {
    for (const std::string_view token : tokens) {
        if (const ClipId clip = clips.find_loop(token); clip != ClipId::none) {
            return clip;
        }
    }
    return ClipId::none;
}

PhaseClips find_phase_clips(const PhaseTokens& tokens, const ClipFinder& clips) {
    const auto if_written = [&](const Value* token) {
        return token != nullptr ? clips.find(*token) : ClipId::none;
    };
    PhaseClips found;
    if (tokens.idle == nullptr) {
        found.idle.push_back(clips.find_loop("wat"));
    } else {
        for (const Value* token : one_or_more(*tokens.idle)) {
            found.idle.push_back(clips.find_loop(*token));
        }
    }
    std::erase(found.idle, ClipId::none);
    const Gait usual{.forward = first_loop(clips, {"wlk", "wlk_f", "run"}),
                     .back = clips.find_loop("wlk_b"),
                     .left = clips.find_loop("wlk_l"),
                     .right = clips.find_loop("wlk_r"),
                     .still = found.idle.empty() ? ClipId::none : found.idle.front()};
    found.gait = amended(usual, tokens.gait, clips);
    found.run = tokens.run != nullptr ? clips.find_loop(*tokens.run) : clips.find_loop("run");
    found.display = clips.find(tokens.display, "tht");
    found.hurt = clips.find(tokens.hurt, "dmg");
    found.dead = clips.find(tokens.dead, clips.find("ded") != ClipId::none ? "ded" : "die");
    found.look_busy = if_written(tokens.look_busy);
    found.asleep = if_written(tokens.asleep);
    found.disguised = if_written(tokens.disguised);
    found.sway = if_written(tokens.sway);
    found.hide = if_written(tokens.hide);
    return found;
}

void check_sense(const Enemy& enemy, const Value& whole, Findings& findings) {
    if (enemy.fauna && !enemy.drops.empty()) {
        const bool inherited = whole.at("drops").source().file != whole.at("fauna").source().file;
        findings.error(whole.at(inherited ? "fauna" : "drops"),
                       inherited ? R"(fauna drops nothing, but this inherits a drop table; add "drops": [])"
                                 : R"(fauna drops nothing; remove "drops" or "fauna")");
    }
    const bool moves =
        std::ranges::any_of(enemy.behaviors, [](const Behavior& b) { return b.move != Move::stop; });
    if (moves && !whole.has("speed")) {
        findings.warn(whole, R"(its behaviors move, but it has no "speed"; add one)");
    }
}

/// Takes out the nulls that would have removed inherited keys.
void drop_removals(Value& object) {
    std::erase_if(object.items, [](const Value& member) { return member.kind == ValueKind::null; });
    for (Value& member : object.items) {
        if (member.kind == ValueKind::object) {
            drop_removals(member);
        }
    }
}

} // namespace

Form immunity_form() {
    Form form = Word<world::Status>{}.form();
    form.words.insert(form.words.begin(), name_of(Phase::hurt));
    return form;
}

Form enemy_keys_form() {
    return enemy_notation.form();
}

FileKind enemy_file() {
    return {"enemy", "enemies/ID.json", enemy_form()};
}

Several<Object<DropChance>> drop_table() {
    return list_of(Object<DropChance>{"Drop", list_drop_keys}, 16);
}

Enemy read_enemy_keys(const std::string& id, const Value& whole, const Definitions& definitions,
                      const Sources& sources, Findings& findings) {
    const EnemyDraft draft =
        enemy_notation.read(whole, {.enemy = {.id = id, .name = id, .source = whole.source()}});

    Enemy enemy = draft.enemy;
    enemy.detection_range = draft.detection_range.value_or(definitions.rules.ai.aggro_radius);
    enemy.leash_radius = draft.leash_radius.value_or(definitions.rules.ai.leash_radius);
    enemy.unanswered_floor =
        draft.unanswered_floor.value_or(Ratio{enemy.tier == world::Tier::boss ? 500 : 0});
    add_immunities(draft.immune, enemy);

    const auto model = resolve_model(draft.model, definitions, findings);
    const ClipFinder clips(model && sources.rigs[*model] ? &*sources.rigs[*model] : nullptr, findings);
    enemy.model = model.value_or(0);
    enemy.clips = find_phase_clips(draft.tokens, clips);
    for (const Value* attack : draft.attacks) {
        enemy.attacks.push_back(read_attack(*attack, definitions, clips, findings));
    }
    settle_slots(whole, enemy);
    enemy.behaviors = read_behaviors(draft.behaviors, enemy, clips, findings);
    enemy.clips.strides = strides_of(enemy, clips);
    return enemy;
}

Enemy read_enemy(const std::string& id, Value whole, const Definitions& definitions, const Sources& sources,
                 Findings& findings) {
    const std::size_t errors = findings.errors();
    check(whole, enemy_form(), findings);
    Enemy enemy = read_enemy_keys(id, whole, definitions, sources, findings);
    add_overlays_and_triggers(whole, findings.errors() == errors, enemy, definitions, sources, findings);
    if (findings.errors() == errors) {
        advise_on_behaviors(enemy, whole.at("behaviors"), findings);
        warn_of_inert_parts(enemy, whole, sources, findings);
    }
    check_sense(enemy, whole, findings);
    return enemy;
}

void check_enemy_patch(Value patch, Findings& findings) {
    Form form = enemy_form();
    for (KeyForm& key : form.keys) {
        key.required = false;
    }
    drop_removals(patch);
    check(patch, form, findings);
}

} // namespace skerry::enemy::defs
