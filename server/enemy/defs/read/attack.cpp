
#include "server/enemy/combat/attacks/traits.hpp"
#include "server/enemy/defs/read/readers.hpp"
#include "server/enemy/defs/read/shots.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {
namespace {

using combat::traits_of;

constexpr double longest_reach = 64;
constexpr double longest_travel = 256;
constexpr double longest_push = 16;
/// g++ 13 cannot work this out when a template is the first to ask for it.
constexpr std::size_t attack_kind_count = count_of<AttackKind>;

/// The kinds whose traits pass a test, in the order of their table.
template <typename Test>
std::vector<AttackKind> kinds_where(Test test) {
    std::vector<AttackKind> kinds;
    for (std::size_t row = 0; row < attack_kind_count; ++row) {
        if (const auto kind = static_cast<AttackKind>(row); test(traits_of(kind))) {
            kinds.push_back(kind);
        }
    }
    return kinds;
}

void list_damage_over_time_keys(Keys& keys, DamageOverTime& damage) {
    keys.required("per_second", damage.per_second, whole(1, max_attack_stat), "Health lost each second.");
    keys.required("lasts", damage.lasts, duration(600), "For how long.");
}

void list_effect_keys(Keys& keys, Effect& effect, Word<AttackKind> kinds) {
    keys.optional("kind", effect.kind, kinds, "How it is delivered.");
    keys.optional("reach", effect.reach, distance(0, longest_reach),
                  "Of an arc or a charge, from the attacker's edge; the radius of a lob, a leap or a blast; "
                  "the size of an area; how far off a spawn's minions appear.");
    keys.optional("half_angle", effect.half_angle, degrees(1, 180),
                  "Half the width of an arc, a charge or a cone.");
    keys.optional("speed", effect.speed, speed(0.5), "Of a projectile, a charge or a blast's dive.");
    keys.optional("radius", effect.radius, distance(0.01, 4),
                  "Of a projectile; half the width of an area that is a line.");
    keys.optional("travel", effect.travel, distance(0.1, longest_travel), "How far a projectile flies.");
    keys.optional("height", effect.height, distance(0, 7),
                  "Where a projectile flies; the top of a lob or a leap, for which it defaults to 2.");
    keys.optional("flight", effect.flight, duration(10), "How long a lob is in the air.");
    keys.optional("element", effect.element, Word<world::Element>{},
                  "For weakness and the chance of a status.");
    keys.optional("level", effect.level, whole(0, 100), "Raises the chance of the element's status.");
    keys.optional("inflicts", effect.inflicts, inflictable_status, "A status that every hit gives.");
    keys.optional("damage_over_time", effect.damage_over_time,
                  Object<DamageOverTime>{"", list_damage_over_time_keys},
                  "Added by a hit, as the status `venom`.");
}

void list_technique_keys(Keys& keys, TechniqueFile& file) {
    static const auto castable = kinds_where([](const auto& traits) { return traits.castable; });
    Technique& technique = file.technique;
    keys.optional("name", technique.name, Text{}, "What players see. Absent: its id.");
    keys.optional("description", technique.description, Text{240},
                  "What it does, in a sentence for players.");
    keys.optional("colour", technique.colour, HexColour{}, "Of its visuals.");
    list_effect_keys(keys, technique.effect, {castable});
    keys.optional("player_order", file.player_order, whole(0, 1000),
                  "Gives it to players, who can have 8, listed in this order. Absent: only enemies use it.");
    keys.optional("damage", technique.damage, whole(0, max_attack_stat), "Of a player's cast.");
    keys.optional("cooldown", technique.cooldown, seconds(0, 600), "Of a player's cast.");
}

constexpr Object<TechniqueFile> technique_notation{"Technique", list_technique_keys};

struct AttackDraft {
    Attack attack;
    TimelineDraft timeline;
    ShotsDraft shots;
    const Value* technique = nullptr;
    std::optional<Range<Length>> range;
    const Value* knockdown = nullptr;
};

void list_attack_keys(Keys& keys, AttackDraft& draft) {
    Attack& attack = draft.attack;
    keys.optional("technique", draft.technique, reference,
                  "Takes the keys from `kind` to `damage_over_time` from this technique, with its visuals. "
                  "Those written here win.");
    list_effect_keys(keys, attack.effect, {});
    keys.optional("slot", attack.slot, Word<Slot>{},
                  "A behavior may name the attack by this. Several may share one.");
    keys.optional("equipment", attack.equipment, Flag{},
                  "Fired only by `fire_equipment`, outside the shared cooldown.");
    keys.optional("range", draft.range, pair_of(distance(0, longest_travel)),
                  "The distances at which it may start. Absent: as far as it reaches, or 8 for a lob, "
                  "charge, leap, heal, spawn or area at the target. "
                  "An arc's `reach` and a projectile's `travel`, if absent, grow to cover it.");
    keys.optional("weight", attack.weight, weight(),
                  "Its share of the picks of `any`, or of a slot that it shares.");
    keys.optional("multiplier", attack.multiplier, factor(0, max_multiplier),
                  "Of the enemy's `attack`, for damage or healing.");
    keys.optional("revives", attack.revives, fraction(),
                  "A heal brings a corpse back to life, with this fraction of its full health.");
    keys.optional("charges", attack.charges, whole(1, 100), "Uses in hand.");
    keys.optional("cooldown", attack.cooldown, seconds(),
                  "Restores one charge; from the start of the telegraph.");
    list_timeline_keys(keys, draft.timeline);
    keys.optional("interruptible", attack.interruptible, Flag{},
                  "Whether a hit cancels it. If not, it needs the target's one slot.");
    keys.optional("mobile", attack.mobile, Flag{}, "The behavior's move goes on during it.");
    keys.optional("tracking", attack.tracking, Flag{}, "The attacker keeps facing its target.");
    keys.optional("single_target", attack.single_target, Flag{}, "It hits nobody but its target.");
    keys.optional("berserk_only", attack.berserk_only, Flag{}, "Used only once the enemy's leader has died.");
    keys.optional("lunge", attack.lunge, distance(0, longest_reach),
                  "How far an arc carries the attacker during its window.");
    keys.optional("stop_on_hit", attack.stop_on_hit, Flag{},
                  "A charge ends when it lands, and an area is used up, as a mine is.");
    keys.optional("overshoot", attack.overshoot, distance(0, longest_reach),
                  "Travel past the target's starting distance, up to the maximum range.");
    keys.optional("knockdown", draft.knockdown, either(seconds(0, 10), Flag{}),
                  "How long a hit floors a player; `true` is until the attacker has recovered.");
    keys.optional(
        "push", attack.push, distance(-longest_push, longest_push),
        "How far a hit shoves a player away from the attack's origin. If it is negative, it pulls.");
    keys.optional("recovery_vulnerable_mult", attack.recovery_vulnerable_mult, factor(0, max_large_factor),
                  "Multiplies the damage that the attacker takes during its recovery.");
    list_shots_keys(keys, attack, draft.shots);
}

constexpr Object<AttackDraft> attack_notation{"Attack", list_attack_keys};

/// Fills in what the author left out, so that an attack that starts within its range can land.
void fit_effect_to_range(const Value& written, Attack& attack) {
    const combat::AttackTraits& traits = traits_of(attack.effect.kind);
    if (traits.grows.field != nullptr && !written.has(traits.grows.key)) {
        attack.effect.*traits.grows.field += std::max(attack.range.max - traits.default_range(attack), 0);
    }
}

void fill_in_height(const Value& written, Effect& effect) {
    if (!written.has("height")) {
        effect.height = traits_of(effect.kind).default_height;
    }
}

void warn_of_idle_keys(const Value& written, AttackKind kind, Findings& findings) {
    for (const Value& value : written.items) {
        const auto owners = kinds_where(
            [&](const auto& traits) { return std::ranges::count(traits.exclusive_keys, value.key) > 0; });
        if (!value.refused() && !owners.empty() && std::ranges::count(owners, kind) == 0) {
            const bool of_pattern =
                traits_of(kind).fire != nullptr && (value.key == "count" || value.key == "interval");
            findings.warn(
                value, of_pattern ? R"(has no effect here: put it inside "pattern")"
                                  : fmt::format(R"(has no effect: it is for the kind "{}", and this is "{}")",
                                                name_of(owners.front()), name_of(kind)));
        }
    }
    if (const Value* push = written.find("push"); push != nullptr && !traits_of(kind).hurts()) {
        findings.warn(*push, fmt::format("has no effect: a {} hits nobody", name_of(kind)));
    }
    if (const Value* active = written.find("active");
        active != nullptr && traits_of(kind).timed_by_distance) {
        findings.warn(*active,
                      fmt::format("has no effect: a {}'s window lasts as long as its run", name_of(kind)));
    }
}

} // namespace

FileKind technique_file() {
    return {"technique", "techniques/ID.json", file_form(technique_notation.form())};
}

TechniqueFile read_technique(const Value& checked) {
    TechniqueFile file = technique_notation.read(checked);
    fill_in_height(checked, file.technique.effect);
    return file;
}

Form attack_form() {
    return attack_notation.form();
}

Attack read_attack(const Value& checked, const Definitions& definitions, const ClipFinder& clips,
                   Findings& findings) {
    AttackDraft draft = attack_notation.read(checked);
    const auto technique =
        resolve(draft.technique, "technique", definitions.techniques, &Technique::id, findings);
    if (technique) {
        draft =
            attack_notation.read(checked, {.attack = {.effect = definitions.techniques[*technique].effect}});
    }
    Attack attack = draft.attack;
    attack.name = checked.key;
    attack.source = checked.source();
    settle_shots(draft.shots, checked, definitions, attack, findings);
    attack.range =
        draft.range.value_or(Range<Length>{0, traits_of(attack.effect.kind).default_range(attack)});
    if (!technique) {
        fit_effect_to_range(checked, attack);
        fill_in_height(checked, attack.effect);
    }
    if (std::ranges::count(traits_of(attack.effect.kind).exclusive_keys, "revives") == 0) {
        attack.revives.reset();
    }
    if (draft.knockdown != nullptr) {
        attack.knockdown = Ticks::from_seconds(draft.knockdown->number);
        attack.knockdown_until_recovered = Flag::read(*draft.knockdown);
    }
    lay_out_timeline(draft.timeline, clips, attack);
    fit_window_to_shots(draft.shots, checked, attack);
    // A kind that was refused would make every key of the intended kind look idle.
    if (checked.find("kind") != nullptr || technique || (!checked.has("kind") && !checked.has("technique"))) {
        warn_of_idle_keys(checked, attack.effect.kind, findings);
    }
    return attack;
}

} // namespace skerry::enemy::defs
