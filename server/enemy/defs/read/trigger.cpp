#include "server/enemy/defs/read/overlay.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {
namespace {

constexpr std::size_t most_overlays_named = 8;

struct TriggerDraft {
    Trigger trigger;
    const Value* of = nullptr;
    const Value* only_while = nullptr;
    const Value* unless = nullptr;
    const Value* attack = nullptr;
    const Value* apply = nullptr;
    const Value* remove = nullptr;
    std::optional<Ratio> below;
    std::optional<Ticks> after;
    std::optional<Ticks> every;
};

void list_trigger_keys(Keys& keys, TriggerDraft& draft) {
    Trigger& trigger = draft.trigger;
    const auto overlays = either(Text{}, list_of(Text{}, most_overlays_named));
    keys.required("on", trigger.on, Word<Cue>{}, "What sets it off.");
    keys.optional("of", draft.of, reference,
                  "For `impact` and `attack`, the attack; absent, any that behaviors choose. For "
                  "`overlay_start` and `overlay_end`, "
                  "the overlay; absent, the one that the trigger is written in.");
    keys.optional("below", draft.below, fraction(), "For `health`: it fires at this fraction or less.");
    keys.optional("after", draft.after, seconds(), "For `time`: how far into the fight it first fires.");
    keys.optional("every", draft.every, seconds(0.1), "For `time`: how often it fires. Absent: once.");
    keys.optional("element", trigger.element, Word<world::Element>{},
                  "For `hit`: only hits of this element count.");
    keys.optional("hits", trigger.hits, whole(1, 1000), "For `hit` and `strike`: it fires on every so many.");
    keys.optional("while", draft.only_while, reference, "It fires only while this overlay is on.");
    keys.optional("unless", draft.unless, reference, "It fires only while this overlay is off.");
    keys.optional("chance", trigger.chance, fraction(), "That it fires when it is set off.");
    keys.optional(
        "cooldown", trigger.cooldown, seconds(),
        "The least time between firings. Except on `impact`, it is at least its attack's telegraph.");
    keys.optional("times", trigger.times, whole(1, 1000),
                  "The most firings in one fight. A `health` trigger has 1 unless this says more, and is "
                  "armed again when health is back above `below`.");
    keys.optional("attack", draft.attack, reference,
                  "The attack that it runs, telegraphed first, from where the enemy or the impact is.");
    keys.optional("remove", draft.remove, overlays, "Overlays to take off.");
    keys.optional("apply", draft.apply, overlays, "Overlays to put on, after that.");
    keys.optional("lasts", trigger.lasts, duration(),
                  "How long those stay on, in place of their own `lasts`.");
    keys.optional("heal", trigger.heal, fraction(), "Restores this fraction of full health.");
    keys.optional("friends_within", trigger.friends_within, distance(0, 32),
                  "`remove`, `apply` and `heal` go to each team-mate in sight and this near, and not to the "
                  "enemy itself. The overlays must be shared ones.");
}

constexpr Object<TriggerDraft> trigger_notation{"Trigger", list_trigger_keys};

struct CueKey {
    std::string_view key;
    std::vector<Cue> cues;
};

void check_keys_suit_cue(const Value& written, Cue on, Findings& findings) {
    static const std::vector<CueKey> cue_keys{
        {"of", {Cue::impact, Cue::attack, Cue::overlay_end, Cue::overlay_start}},
        {"below", {Cue::health}},
        {"after", {Cue::time}},
        {"every", {Cue::time}},
        {"element", {Cue::hit}},
        {"hits", {Cue::hit, Cue::strike}}};
    for (const auto& [key, cues] : cue_keys) {
        if (written.has(key) && std::ranges::count(cues, on) == 0) {
            findings.error(written.at(key),
                           fmt::format(R"(this is for "on": "{}", and the trigger is on "{}")",
                                       name_of(cues.front()), name_of(on)));
        }
    }
    if (on == Cue::health && !written.has("below")) {
        findings.error(written, R"(add "below", the fraction of health at which it fires)");
    }
    if (on == Cue::time && !written.has("after") && !written.has("every")) {
        findings.error(written, R"(add "after" or "every", in seconds)");
    }
    if (on == Cue::strike && written.has("attack")) {
        findings.error(
            written.at("attack"),
            R"(this is a cycle: the attack's hit would set the trigger off again; use "on": "attack")");
    }
}

void check_trigger_acts(const Value& written, const Trigger& trigger, Findings& findings) {
    const bool changes = written.has("apply") || written.has("remove") || written.has("heal");
    if (!changes && !written.has("attack")) {
        findings.error(written, R"(this does nothing; add "attack", "apply", "remove" or "heal")");
    } else if (changes && trigger.on == Cue::death && !written.has("friends_within")) {
        findings.error(written,
                       R"(the dead are not healed and wear nothing new; add "friends_within", or run )"
                       R"(an "attack" that spawns what it becomes)");
    } else if (!changes && trigger.friends_within) {
        findings.warn(written.at("friends_within"), R"(has no effect without "apply", "remove" or "heal")");
    }
    if (trigger.lasts && !written.has("apply")) {
        findings.warn(written.at("lasts"), R"(has no effect without "apply")");
    }
}

/// Health, aggro and time go on holding once they hold, so they fire once unless they are told to repeat.
void fix_timing(const TriggerDraft& draft, const Enemy& enemy, Trigger& trigger) {
    trigger.below = draft.below.value_or(Ratio{});
    trigger.after = draft.after.value_or(draft.every.value_or(Ticks{}));
    trigger.cooldown = std::max(trigger.cooldown, draft.every.value_or(Ticks{}));
    if ((trigger.on == Cue::health && !trigger.times) || trigger.on == Cue::aggro ||
        (trigger.on == Cue::time && !draft.every)) {
        trigger.times = 1;
    }
    if (trigger.attack != AttackId::none && trigger.on != Cue::impact) {
        trigger.cooldown = std::max(trigger.cooldown, enemy.attacks[index_of(trigger.attack)].telegraph);
    }
}

class TriggerReader {
public:
    TriggerReader(const Enemy& enemy, const Definitions& definitions, Findings& findings)
        : enemy_(&enemy), definitions_(&definitions), findings_(&findings) {}

    Trigger read(const Value& written, TriggerId id, OverlayId owner) const {
        const TriggerDraft draft = trigger_notation.read(
            written, {.trigger = {.name = written.key, .source = written.source(), .id = id}});
        Trigger trigger = draft.trigger;
        check_keys_suit_cue(written, trigger.on, *findings_);
        check_trigger_acts(written, trigger, *findings_);
        if (trigger.on == Cue::overlay_start || trigger.on == Cue::overlay_end) {
            trigger.of_overlay = draft.of != nullptr ? overlay(draft.of) : owner;
            if (owner == OverlayId::none && !written.has("of")) {
                findings_->error(written, fmt::format(R"(add "of", the overlay whose {} it waits for)",
                                                      trigger.on == Cue::overlay_end ? "end" : "start"));
            }
        } else {
            trigger.of_attack = attack(draft.of);
        }
        trigger.only_while = overlay(draft.only_while);
        trigger.unless = overlay(draft.unless);
        trigger.attack = attack(draft.attack);
        trigger.apply = overlays(draft.apply, trigger);
        trigger.remove = overlays(draft.remove, trigger);
        fix_timing(draft, *enemy_, trigger);
        return trigger;
    }

private:
    AttackId attack(const Value* name) const {
        const auto index = resolve(name, "attack", enemy_->attacks, &Attack::name, *findings_);
        return index ? static_cast<AttackId>(*index) : AttackId::none;
    }

    OverlayId overlay(const Value* name) const {
        return resolve_overlay(name, *enemy_, *definitions_, *findings_);
    }

    std::vector<OverlayId> overlays(const Value* names, const Trigger& trigger) const {
        std::vector<OverlayId> ids;
        for (const Value* name : names != nullptr ? one_or_more(*names) : std::vector<const Value*>{}) {
            const OverlayId id = overlay(name);
            if (trigger.friends_within && !is_shared(id)) {
                findings_->error(*name, fmt::format("only this enemy can wear its own overlay; to give it to "
                                                    "friends, move it to overlays/{}.json",
                                                    name->text));
            } else if (id != OverlayId::none) {
                ids.push_back(id);
            }
        }
        return ids;
    }

    const Enemy* enemy_;
    const Definitions* definitions_;
    Findings* findings_;
};

} // namespace

Form trigger_form() {
    return trigger_notation.form();
}

void add_triggers(const Value& table, TriggerId first, OverlayId owner, Enemy& enemy,
                  const Definitions& definitions, Findings& findings) {
    const TriggerReader reader(enemy, definitions, findings);
    for (std::size_t k = 0; k < table.items.size(); ++k) {
        if (!table.items[k].refused()) {
            enemy.triggers.push_back(
                reader.read(table.items[k], static_cast<TriggerId>(index_of(first) + k), owner));
        }
    }
}

void reserve_trigger_attacks(const std::vector<const Value*>& tables, const Value& attacks, Enemy& enemy) {
    for (std::size_t k = 0; k < enemy.attacks.size(); ++k) {
        Attack& attack = enemy.attacks[k];
        const auto runs_it = [&](const Value& trigger) { return trigger.at("attack").text == attack.name; };
        const bool triggered = std::ranges::any_of(
            tables, [&](const Value* table) { return std::ranges::any_of(table->items, runs_it); });
        const bool chosen =
            attack.equipment || attack.slot != Slot::none || attacks.at(attack.name).has("weight") ||
            std::ranges::count(enemy.behaviors, static_cast<AttackId>(k), &Behavior::attack) > 0;
        if (triggered && !chosen) {
            attack.trigger_only = true;
            attack.weight = Ratio{0};
        }
    }
}

} // namespace skerry::enemy::defs
