#include "server/content/read/gear.hpp"

#include <fmt/format.h>

namespace skerry::content {
namespace {

/// A key that only some kinds of power use.
struct KindKey {
    std::string_view key;
    PowerKind kind;
    PowerKind other_kind;
};

constexpr auto power_kind_keys = std::to_array<KindKey>({{"half_angle", PowerKind::arc, PowerKind::arc},
                                                         {"radius", PowerKind::line, PowerKind::shot},
                                                         {"speed", PowerKind::shot, PowerKind::shot},
                                                         {"pierces", PowerKind::shot, PowerKind::shot},
                                                         {"spread", PowerKind::shot, PowerKind::shot},
                                                         {"count", PowerKind::shot, PowerKind::chain},
                                                         {"heal", PowerKind::arc, PowerKind::line}});

void list_power_shape_keys(Keys& keys, Power& power) {
    keys.optional("kind", power.kind, Word<PowerKind>{}, "How it reaches whoever it touches.");
    keys.optional(
        "reach", power.reach, distance(0.1, 16),
        "The radius of an arc or a lob, the length of a line, a shot's flight, or each jump of a chain.");
    keys.optional("half_angle", power.half_angle, degrees(1, 180), "Half the width of an arc.");
    keys.optional("radius", power.radius, distance(0.05, 4), "Half the width of a line or a shot.");
    keys.optional("speed", power.speed, speed(2), "Of a shot.");
    keys.optional("pierces", power.pierces, Flag{}, "A shot flies on after a hit.");
    keys.optional("count", power.count, whole(1, 24), "How many shots leave, or how often a chain jumps.");
    keys.optional("spread", power.spread, degrees(0, 180), "From one shot to the next.");
    keys.optional("ahead", power.ahead, distance(0, 12),
                  "How far in front it happens. A wall stops it short.");
    keys.optional("follows", power.follows, Flag{},
                  "It happens wherever the player is by then, and not where the occasion was.");
    keys.optional("delay", power.delay, seconds(0, 10), "From the occasion until it happens.");
    keys.optional("pulses", power.pulses, whole(1, 32), "How many times it happens.");
    keys.optional("interval", power.interval, seconds(0.1, 0.5), "From one pulse to the next.");
}

} // namespace

Quantity<Length> shove_distance() {
    return distance(-8, 8);
}

void list_power_keys(Keys& keys, PowerDraft& draft) {
    Power& power = draft.power;
    draft.written = keys.object();
    keys.required("on", power.on, Word<Occasion>{}, "The occasion that sets it off.");
    keys.optional("every", power.every, whole(1, 1000), "It answers only one in this many occasions.");
    keys.optional("cooldown", power.cooldown, seconds(0, 600),
                  "For this long afterward, occasions do not count.");
    list_power_shape_keys(keys, power);
    keys.optional("damage", power.damage, whole(0, 10'000), "To each enemy that it touches, before defence.");
    keys.optional("element", power.element, Word<world::Element>{},
                  "For weakness and the chance of a status.");
    keys.optional("level", power.level, whole(0, 100), "Raises the chance of the element's status.");
    keys.optional("inflicts", power.inflicts, inflictable_status, "A status that every hit gives.");
    keys.optional("shove", power.shove, shove_distance(),
                  "How far it throws an enemy that it has hurt. If it is negative, it pulls.");
    keys.optional("heal", power.heal, whole(0, 30'000),
                  "Health for each standing player in an arc or a line.");
    keys.optional("recharge", power.recharge, seconds(0, 600),
                  "Taken off the cooldown of each of the player's techniques.");
    keys.optional("colour", power.colour, HexColour{}, "Of its visuals.");
}

void check_power(const PowerDraft& draft, Findings& findings) {
    const Power& power = draft.power;
    const Value& written = *draft.written;
    const auto is_refused = [](const Value& value) { return value.refused(); };
    if (std::ranges::any_of(written.items, is_refused)) {
        return;
    }
    for (const KindKey& owner : power_kind_keys) {
        if (const Value* value = written.find(owner.key);
            value != nullptr && power.kind != owner.kind && power.kind != owner.other_kind) {
            findings.warn(*value, fmt::format(R"(has no effect: it is for the kind "{}", and this is "{}")",
                                              name_of(owner.kind), name_of(power.kind)));
        }
    }
    if (power.shove != 0 && power.damage == 0) {
        findings.error(written.at("shove"), R"(only a hit that hurts can shove; give it some "damage")");
    } else if (!power.touches_enemies() && power.heal == 0 && power.recharge == Ticks{}) {
        findings.error(written,
                       R"(this power does nothing; give it "damage", "inflicts", "heal" or "recharge")");
    }
}

} // namespace skerry::content
