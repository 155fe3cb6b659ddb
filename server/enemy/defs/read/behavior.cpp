#include "server/enemy/defs/read/readers.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {
namespace {

struct BehaviorDraft {
    Behavior behavior;
    const Value* attack = nullptr;
    const Value* next = nullptr;
    const Value* current_behavior = nullptr;
    const Value* clip = nullptr;
    GaitDraft gait;
};

template <typename T>
void list_bounds(Keys& keys, Requirement requirement, Bounds<T>& bounds, Quantity<T> each,
                 std::string_view meaning) {
    keys.group(name_of(requirement), meaning, [&](Keys& ends) {
        ends.optional("min", bounds.min, each, "At least this.");
        ends.optional("max", bounds.max, each, "At most this.");
    });
}

void list_requirement_keys(Keys& keys, BehaviorDraft& draft) {
    using enum Requirement;
    Requirements& when = draft.behavior.when;
    keys.optional(name_of(slot), when.slot, Word<Slot>{}, "It has an attack in this slot.");
    keys.optional(name_of(skill), when.skill, Text{}, "An attack in that slot has this name.");
    keys.optional(name_of(ready), when.ready, Flag{},
                  "True: the `skill`, or else an attack in `slot`, or else its own, has a charge. False: it "
                  "holds whatever the "
                  "state of its attack, and attacks when it can.");
    keys.optional(name_of(equipment_ready), when.equipment_ready, Flag{}, "Its equipment has a charge.");
    list_bounds(keys, own_health, when.own_health, fraction(), "Its own health, as a fraction.");
    list_bounds(keys, target_health, when.target_health, fraction(), "Its target's health, as a fraction.");
    list_bounds(keys, distance, when.distance, document::distance(), "From its edge to its target's centre.");
    keys.optional(name_of(line_of_sight), when.line_of_sight, Flag{},
                  "No wall is between it and its target.");
    keys.optional(name_of(clear_lane), when.clear_lane, Flag{},
                  "Terrain lets its whole body go straight up to its target.");
    keys.optional(name_of(aimed), when.aimed, Flag{}, "It is facing its target.");
    keys.optional(name_of(grounded), when.grounded, Flag{}, "It is on the ground.");
    keys.optional(name_of(no_repeat), when.no_repeat, Flag{}, "This behavior was not the last one chosen.");
    keys.optional(name_of(max_times), when.max_times, whole(0, 255),
                  "It has been chosen fewer times than this in the fight.");
    keys.optional(name_of(current_behavior), draft.current_behavior, reference,
                  "The behavior now running has this name.");
    keys.optional(name_of(berserk), when.berserk, Flag{}, "Its leader has died.");
    keys.optional(name_of(watched), when.watched, Flag{},
                  "A player who is standing, away from home and in sight faces it, within its "
                  "`watched_range` and `watched_half_angle`.");
}

void list_behavior_keys(Keys& keys, BehaviorDraft& draft) {
    Behavior& behavior = draft.behavior;
    keys.required("name", behavior.name, Text{}, "For `next`, traces and the inspector.");
    keys.group("when",
               "Its requirements, which must all hold. Except for `ready` and `no_repeat`, false requires "
               "the opposite.",
               [&](Keys& when) { list_requirement_keys(when, draft); });
    keys.optional("move", behavior.move, Word<Move>{},
                  "How it moves, relative to its target. `circle` spirals in.");
    keys.optional("path", behavior.path, Word<Path>{},
                  "Straight steering, or round walls by the navigation graph.");
    keys.optional("target", behavior.target, Word<TargetKind>{},
                  "What it is about. `friend` is the nearest team-mate that fits, and `corpse` the nearest "
                  "dead one that can be revived; `custom` is its post or a marker.");
    keys.optional("marker", behavior.marker, Text{},
                  "A custom target: this marker of the land, in place of the post.");
    keys.optional("aim", behavior.aim, Word<Aim>{}, "What it faces.");
    keys.optional("attack", draft.attack, reference,
                  "An attack's name, a slot, or `any`: a weighted pick among those that are ready and in "
                  "range. A shared "
                  "slot is picked from likewise, unless `skill` names one of its attacks.");
    keys.optional("fire_equipment", behavior.fire_equipment, Flag{}, "Uses its equipment.");
    keys.optional("sprint", behavior.sprint, Flag{}, "Moves at sprint speed.");
    keys.optional("speed", behavior.speed, factor(0, 4), "Multiplies the enemy's speed.");
    keys.optional("orbit", behavior.orbit, distance(), "The distance that a strafe makes for and keeps.");
    keys.optional("spiral", behavior.spiral, degrees(0, 90), "How far off the straight line a circle heads.");
    keys.optional("timer", behavior.timer, seconds(-3600),
                  "How long it is kept; negative chooses again on the next tick.");
    keys.optional("next", draft.next, reference, "A behavior to try first, once, at the next choice.");
    keys.optional("reset_target", behavior.reset_target, Flag{},
                  "Picks the enemy target anew on changing to another behavior.");
    keys.optional("clip", draft.clip, reference,
                  "The token of one clip to play while it runs, however the body moves.");
    keys.group("clips", "Tokens in place of the enemy's own while it runs.",
               [&](Keys& gait) { list_gait_keys(gait, draft.gait); });
}

constexpr Object<BehaviorDraft> behavior_notation{"Behavior", list_behavior_keys};

void choose_by_slot(Slot slot, const Enemy& enemy, Behavior& behavior) {
    const auto skill = std::ranges::find(enemy.attacks, behavior.when.skill.value_or(""), &Attack::name);
    if (skill != enemy.attacks.end() && skill->slot == slot) {
        behavior.attack = static_cast<AttackId>(skill - enemy.attacks.begin());
    } else if (std::ranges::count(enemy.attacks, slot, &Attack::slot) > 1) {
        behavior.any_attack = true;
        behavior.shared_slot = slot;
    } else {
        behavior.attack = attack_in(enemy, slot);
    }
}

void resolve_attack(const Value& name, const Enemy& enemy, Behavior& behavior, Findings& findings) {
    const auto named = std::ranges::find(enemy.attacks, name.text, &Attack::name);
    const Slot slot = core::from_name<Slot>(name.text).value_or(Slot::none);
    if (named != enemy.attacks.end()) {
        behavior.attack = static_cast<AttackId>(named - enemy.attacks.begin());
    } else if (name.text == "any") {
        behavior.any_attack = true;
    } else if (slot != Slot::none) {
        choose_by_slot(slot, enemy, behavior);
        // A list shared by several variants may ask for the slot first, and so never reach an empty one.
        if (attack_in(enemy, slot) == AttackId::none && behavior.when.slot != slot) {
            findings.error(name, fmt::format(R"(no attack has "slot": "{}"; give one that slot)", name.text));
        }
    } else {
        std::vector<std::string_view> names = names_in(enemy.attacks, &Attack::name);
        names.insert(names.end(), {"any", "primary", "secondary", "utility", "special"});
        findings.no_such(name, "attack", names);
    }
}

template <typename T>
void check_order(const Bounds<T>& bounds, const Value& written, Findings& findings) {
    if (bounds.min && bounds.max && *bounds.min > *bounds.max) {
        findings.error(written, "min is above max, so nothing is between them; swap them");
    }
}

void finish_requirements(const Value& written, Requirements& when, Findings& findings) {
    for (std::size_t i = 0; i < when.sources.size(); ++i) {
        if (const Value* value = written.find(names_of(Requirement{})[i]); value != nullptr) {
            when.sources[i] = value->source();
        }
    }
    check_order(when.own_health, written.at(name_of(Requirement::own_health)), findings);
    check_order(when.target_health, written.at(name_of(Requirement::target_health)), findings);
    check_order(when.distance, written.at(name_of(Requirement::distance)), findings);
    if (when.skill && when.slot == Slot::none && !written.at("slot").refused()) {
        findings.error(written.at("skill"), R"(this names the attack in a slot; add "slot" beside it)");
    }
}

std::optional<Gait> own_gait(const BehaviorDraft& draft, const Value& written, const Enemy& enemy,
                             const ClipFinder& clips) {
    if (draft.clip == nullptr && !written.has("clips")) {
        return std::nullopt;
    }
    const world::ClipId only = draft.clip != nullptr ? clips.find_loop(*draft.clip) : world::ClipId::none;
    return amended(only != world::ClipId::none ? Gait{.forward = only, .still = only} : enemy.clips.gait,
                   draft.gait, clips);
}

Behavior finish_behavior(const BehaviorDraft& draft, const Value& written, const Enemy& enemy,
                         const ClipFinder& clips, Findings& findings) {
    Behavior behavior = draft.behavior;
    behavior.source = written.source();
    behavior.gait = own_gait(draft, written, enemy, clips);
    if (const Value* when = written.find("when"); when != nullptr) {
        finish_requirements(*when, behavior.when, findings);
    }
    if (draft.attack != nullptr) {
        resolve_attack(*draft.attack, enemy, behavior, findings);
    }
    if (!behavior.marker.empty() && behavior.target != TargetKind::custom) {
        findings.error(written.at("marker"), R"(a marker is a custom target; add "target": "custom")");
    }
    return behavior;
}

} // namespace

void list_gait_keys(Keys& keys, GaitDraft& gait) {
    keys.optional(
        "forward", gait.forward, reference,
        "Moving the way that it faces, and any way that has no clip. Usually `wlk`, `wlk_f` or `run`.");
    keys.optional("back", gait.back, reference, "Moving backward. Usually `wlk_b`.");
    keys.optional("left", gait.left, reference, "Moving to its left. Usually `wlk_l`.");
    keys.optional("right", gait.right, reference, "Moving to its right. Usually `wlk_r`.");
    keys.optional("still", gait.still, reference, "Standing in a fight. Usually `wat`.");
    keys.optional("target_left", gait.target_left, reference,
                  "Moving with its target on its left, in place of the first four.");
    keys.optional("target_right", gait.target_right, reference, "Moving with its target on its right.");
}

Gait amended(Gait gait, const GaitDraft& draft, const ClipFinder& clips) {
    const auto amend = [&](world::ClipId& clip, const Value* token) {
        clip = token != nullptr ? clips.find_loop(*token) : clip;
    };
    amend(gait.forward, draft.forward);
    amend(gait.back, draft.back);
    amend(gait.left, draft.left);
    amend(gait.right, draft.right);
    amend(gait.still, draft.still);
    amend(gait.target_left, draft.target_left);
    amend(gait.target_right, draft.target_right);
    return gait;
}

std::vector<Stride> strides_of(const Enemy& enemy, const ClipFinder& clips) {
    std::vector<Stride> strides;
    const auto add = [&](world::ClipId loop) {
        const Stride stride = clips.stride_of(loop);
        const bool segmented = stride.start != world::ClipId::none || stride.end != world::ClipId::none;
        if (segmented && std::ranges::count(strides, loop, &Stride::loop) == 0) {
            strides.push_back(stride);
        }
    };
    const auto add_all = [&](const Gait& gait) {
        std::ranges::for_each(
            std::array{gait.forward, gait.back, gait.left, gait.right, gait.target_left, gait.target_right},
            add);
    };
    add(enemy.clips.run);
    add_all(enemy.clips.gait);
    for (const Behavior& behavior : enemy.behaviors) {
        add_all(behavior.gait.value_or(Gait{}));
    }
    return strides;
}

Form behavior_form() {
    return behavior_notation.form();
}

std::vector<Behavior> read_behaviors(const std::vector<const Value*>& checked, const Enemy& enemy,
                                     const ClipFinder& clips, Findings& findings) {
    std::vector<BehaviorDraft> drafts;
    std::vector<Behavior> behaviors;
    for (const Value* written : checked) {
        drafts.push_back(behavior_notation.read(*written));
        const auto twin = std::ranges::find(behaviors, drafts.back().behavior.name, &Behavior::name);
        if (twin != behaviors.end()) {
            findings.error(written->at("name"),
                           fmt::format("the behavior on line {} is also called \"{}\"; rename one",
                                       twin->source.line, twin->name));
        }
        behaviors.push_back(finish_behavior(drafts.back(), *written, enemy, clips, findings));
    }
    const auto id_of = [&](const Value* name) {
        const auto index = resolve(name, "behavior", behaviors, &Behavior::name, findings);
        return index ? static_cast<BehaviorId>(*index) : BehaviorId::none;
    };
    for (std::size_t i = 0; i < behaviors.size(); ++i) {
        behaviors[i].next = id_of(drafts[i].next);
        behaviors[i].when.current_behavior = id_of(drafts[i].current_behavior);
    }
    return behaviors;
}

void settle_slots(const Value& whole, Enemy& enemy) {
    const auto giver_of = [&](const Attack& attack) {
        return whole.at("attacks").at(attack.name).at("slot").source().file;
    };
    // A slot goes to the enemy's own file if that gives it to any attack, or else to the last file that does.
    std::array<std::string, count_of<Slot>> owners;
    for (const Attack& attack : enemy.attacks) {
        std::string& owner = owners[index_of(attack.slot)];
        owner = owner == enemy.source.file ? owner : giver_of(attack);
    }
    for (Attack& attack : enemy.attacks) {
        attack.slot = giver_of(attack) == owners[index_of(attack.slot)] ? attack.slot : Slot::none;
    }
}

AttackId attack_in(const Enemy& enemy, Slot slot) {
    const auto found = std::ranges::find(enemy.attacks, slot, &Attack::slot);
    return found == enemy.attacks.end() ? AttackId::none
                                        : static_cast<AttackId>(found - enemy.attacks.begin());
}

} // namespace skerry::enemy::defs
