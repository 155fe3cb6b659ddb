#include "server/enemy/defs/read/shots.hpp"

#include "server/enemy/combat/attacks/traits.hpp"

#include <fmt/format.h>

#include <cmath>

namespace skerry::enemy::defs {
namespace {

constexpr std::int32_t most_shots = 512;
constexpr double most_at_once = 64;
constexpr double most_degrees = 3600;
constexpr double furthest_shot = 64;
constexpr Ticks longest_pattern = Ticks::from_seconds(60);
constexpr Ticks usual_delay_at_target = Ticks::from_seconds(0.6);
/// A player who walks round the attacker, a few u away, outruns this.
constexpr Angle usual_turn_of_area = Angle::from_degrees(1);

Quantity<Turn> turn_of(double min, double max) {
    return {min, max, "degrees", Turn::from_degrees, [](Turn turn) { return turn.degrees(); }};
}

Quantity<Angle> turn_each_second() {
    return {0, 180.0 * core::ticks_per_second, "degrees a second",
            [](double rate) { return Angle::from_degrees(rate / core::ticks_per_second); },
            [](Angle per_tick) { return std::round(per_tick.degrees() * core::ticks_per_second); }};
}

/// "[first, last]", in either order, or one distance for both.
struct FirstAndLast {
    static Form form() {
        const Form each = distance(0, furthest_shot).form();
        return {.kind = FormKind::either, .parts = {tuple_form("[first, last]", 2, each), each}};
    }
    static std::pair<Length, Length> read(const Value& value) {
        const Range<Length> both = between(distance()).read(value);
        return {both.min, both.max};
    }
};

void list_pattern_keys(Keys& keys, Pattern& pattern) {
    keys.optional("count", pattern.count, whole(1, most_at_once), "How many shots.");
    keys.optional(
        "spread", pattern.spread, turn_of(-most_degrees, most_degrees),
        "The width of the fan, centred on the aim. From 360 on it is a ring that starts at the aim. "
        "If it is negative, the shots go the other way round.");
    keys.optional("interval", pattern.interval, seconds(0, 10),
                  "From one shot to the next. With 0 they leave together.");
    keys.optional("repeats", pattern.repeats, whole(1, most_at_once), "How many times the whole is fired.");
    keys.optional("repeat_interval", pattern.repeat_interval, duration(10),
                  "From the start of one repeat to the start of the next.");
    keys.optional("repeat_turn", pattern.repeat_turn, turn_of(-360, 360),
                  "How far each repeat is turned from the one before.");
    keys.optional("offset", pattern.offset, between(turn_of(-360, 360)),
                  "Turns the whole away from the aim. A range is rolled for each repeat.");
    keys.optional("jitter", pattern.jitter, turn_of(0, 180),
                  "Each shot strays at random by up to this, to either side.");
    keys.optional("distance", pattern.distance, FirstAndLast{},
                  "Puts each lob, area or minion this far out from its `place`, in its own direction. A pair "
                  "steps from the first shot to the last.");
    keys.optional("scatter", pattern.scatter, distance(0, furthest_shot),
                  "Each lob, area or minion is moved at random by up to this.");
}

constexpr Object<Pattern> pattern_notation{"Pattern", list_pattern_keys};

void settle_pattern(const Value& written, const combat::AttackTraits& traits, Attack& attack,
                    Findings& findings) {
    Pattern& pattern = attack.pattern;
    pattern = pattern_notation.read(written, pattern);
    if (pattern.shots() > most_shots) {
        findings.error(written, fmt::format(R"("count" times "repeats" is {}, and may be at most {})",
                                            pattern.shots(), most_shots));
    } else if (pattern.length() > longest_pattern) {
        findings.error(written,
                       fmt::format("its last shot would leave after {} s, and the most is {} s",
                                   shown_number(pattern.length().seconds()), longest_pattern.seconds()));
    }
    const bool apart = pattern.spread != Turn{} || pattern.interval > Ticks{} || pattern.jitter != Turn{} ||
                       pattern.scatter > 0 ||
                       (pattern.distance && pattern.distance->first != pattern.distance->second);
    if (pattern.count > 1 && !apart && !traits.spawns) {
        findings.warn(written, R"(its shots all leave together and go the same way, so they hit as one; )"
                               R"(add a "spread" or an "interval")");
    }
    for (const std::string_view key : {"distance", "scatter"}) {
        if (traits.missile == combat::Missile::shot && written.has(key)) {
            findings.warn(written.at(key), R"(has no effect on a projectile, which flies for its "travel"; )"
                                           R"("jitter" makes one stray)");
        }
    }
}

void settle_area(const ShotsDraft& draft, const Value& written, Attack& attack, Findings& findings) {
    Lasting& area = attack.effect.area;
    const bool at_target = attack.effect.place == Anchor::target;
    area.lasts = draft.lasts.value_or(area.lasts);
    area.delay = draft.delay.value_or(at_target ? usual_delay_at_target : Ticks{});
    attack.turn = attack.turn.value_or(usual_turn_of_area);
    if (at_target && area.delay < shortest_telegraph) {
        findings.error(written.at("delay"),
                       "must be at least 0.4 for an area at the target, because its mark follows the target "
                       "until it is laid, and players need that long to leave it");
    }
    if (attack.effect.place == Anchor::held && area.delay > Ticks{}) {
        findings.warn(written.at("delay"), R"(has no effect on a held area; lengthen "telegraph" instead)");
        area.delay = {};
    }
    if (attack.end_on_miss && attack.effect.place != Anchor::held) {
        findings.warn(written.at("end_on_miss"), R"(has no effect unless "place" is "held")");
    }
    if (area.sweep != 0 && attack.tracking) {
        findings.warn(written.at("tracking"), R"(has no effect: the area turns by its "sweep")");
        attack.tracking = false;
    }
}

void settle_brood(const ShotsDraft& draft, const Value& written, const Definitions& definitions,
                  Attack& attack, Findings& findings) {
    if (!written.has("enemy")) {
        findings.error(written, R"(a spawn needs "enemy", the id of the enemy that it makes)");
    }
    attack.brood.enemy = resolve_enemy(draft.enemy, definitions, findings).value_or(world::Archetype{});
    attack.brood.lasts = draft.lasts;
    attack.pattern = {.count = draft.count,
                      .spread = Turn::from_degrees(360),
                      .distance = std::pair(attack.effect.reach, attack.effect.reach)};
}

} // namespace

void list_shots_keys(Keys& keys, Attack& attack, ShotsDraft& draft) {
    Lasting& area = attack.effect.area;
    keys.optional("turn_speed", attack.turn, turn_each_second(),
                  "How fast `tracking` turns the attacker during the window. Absent: 30 for an area, and "
                  "otherwise the enemy's own.");
    keys.optional("pattern", draft.pattern, written(pattern_notation),
                  "Makes a projectile, a lob, an area or a spawn into several: a fan, a ring or a volley.");
    keys.optional("homing", attack.effect.homing, turn_each_second(),
                  "How fast a projectile turns toward its target.");
    keys.optional("pierces", attack.pierces, Flag{}, "A projectile flies on after a hit.");
    keys.optional("place", draft.place, Word<Anchor>{},
                  "Where an area, a spawn or a lob goes. Only an area can be `held`, and then it moves and "
                  "turns with the attacker. Absent: `target` for a lob, and otherwise `self`.");
    keys.optional("shape", area.shape, Word<AreaShape>{},
                  "Of an area. `reach` is a circle's radius, or the length of a line or a cone.");
    keys.optional("lasts", draft.lasts, duration(600),
                  "How long an area stays, or a minion lives. Absent: 3 for an area; a minion has no limit.");
    keys.optional("interval", area.interval, seconds(0.1, 600),
                  "How soon an area can hit the same victim again, or heals again.");
    keys.optional(
        "delay", draft.delay, seconds(0, 60),
        "How long an area lies harmless after it is laid. Absent: 0.6 at the target, where the least "
        "is 0.4, and otherwise 0.");
    keys.optional("sweep", area.sweep,
                  Quantity<std::int32_t>{-most_degrees, most_degrees, "degrees",
                                         [](double turn) { return Turn::from_degrees(turn).turns; },
                                         [](std::int32_t turns) { return Turn{turns}.degrees(); }},
                  "How far an area turns while it lasts. Below 360, it crosses the aim halfway through.");
    keys.optional("end_on_miss", attack.end_on_miss, Flag{},
                  "A held area ends, and the recovery begins, when a pulse catches nobody.");
    keys.optional("enemy", draft.enemy, reference, "The id of the enemy that a spawn makes.");
    keys.optional("count", draft.count, whole(1, most_at_once),
                  "How many a spawn makes, in a ring of radius `reach`.");
    keys.optional(
        "max_alive", draft.max_alive, whole(1, most_at_once),
        "The most of that enemy that one maker may have alive. Absent: as many as one spawn makes.");
    keys.optional("drops", attack.brood.drops, Flag{}, "Minions drop what their own file says.");
    keys.optional("leads", attack.brood.leads, Flag{}, "The maker is its minions' leader.");
    keys.optional("dies_with_maker", attack.brood.dies_with_maker, Flag{},
                  "Minions die when their maker does.");
}

void settle_shots(const ShotsDraft& draft, const Value& written, const Definitions& definitions,
                  Attack& attack, Findings& findings) {
    const combat::AttackTraits& traits = combat::traits_of(attack.effect.kind);
    const bool placed = std::ranges::count(traits.exclusive_keys, "place") > 0;
    attack.effect.place = placed ? draft.place.value_or(traits.default_place) : traits.default_place;
    if (attack.effect.place == Anchor::held && !traits.lasting) {
        findings.error(written.at("place"), R"(only an area can be held; use "self" or "target")");
    }
    attack.end_on_miss = attack.end_on_miss && traits.hurts();
    if (traits.lasting) {
        settle_area(draft, written, attack, findings);
    } else {
        attack.effect.area = {};
    }
    if (traits.missile != combat::Missile::shot) {
        attack.effect.homing = {};
    }
    if (traits.spawns) {
        settle_brood(draft, written, definitions, attack, findings);
    }
    if (draft.pattern != nullptr && traits.fire != nullptr) {
        settle_pattern(*draft.pattern, traits, attack, findings);
    }
    attack.brood.max_alive = draft.max_alive.value_or(attack.pattern.shots());
}

void fit_window_to_shots(const ShotsDraft& draft, const Value& written, Attack& attack) {
    if (attack.effect.place == Anchor::held) {
        Ticks& lasts = attack.effect.area.lasts;
        lasts = !draft.lasts && written.has("active") ? attack.active : lasts;
        attack.active = lasts + attack.pattern.length();
    }
    attack.active = std::max(attack.active, attack.pattern.length() + one_tick);
}

} // namespace skerry::enemy::defs
