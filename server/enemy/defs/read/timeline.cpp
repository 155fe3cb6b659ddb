#include "server/enemy/combat/attacks/traits.hpp"
#include "server/enemy/defs/read/readers.hpp"

namespace skerry::enemy::defs {
namespace {

using world::ClipId;

constexpr Ticks length_without_clip = Ticks::from_seconds(0.8);

/// What the clips alone would make of an attack, after its wind-up clips.
struct Natural {
    Ticks lead_in;
    Ticks active = one_tick;
    Ticks recovery;
};

struct Segments {
    static Form form() { return tuple_form("[wind-up, loop, recovery]", 3, Text{}.form()); }
};

ClipId main_clip(const TimelineDraft& draft, const ClipFinder& clips, const std::string& name) {
    if (draft.clip != nullptr) {
        return clips.find(*draft.clip, ClipUse::main_attack);
    }
    const ClipId named = clips.find(name);
    return named != ClipId::none ? named : clips.find("atk", ClipUse::main_attack);
}

Natural from_window(const TimelineDraft& draft, const ClipFinder& clips, Ticks windup, Attack& attack) {
    attack.clip = main_clip(draft, clips, attack.name);
    const bool untimed = clips.length_of(attack.clip) == Ticks{}; // There is no clip, or it is a pose.
    const Ticks length = untimed ? length_without_clip : clips.length_of(attack.clip);
    Ticks opens{draft.window.min.of(length.count)};
    Ticks active = Ticks{draft.window.max.of(length.count)} - opens;
    if (untimed) {
        // There is no frame to hold, so the window moves later and the whole keeps its fixed length.
        opens = std::max(opens, shortest_telegraph - windup);
        active = std::min(active, length - opens);
    }
    opens = std::min(opens, length - one_tick);
    active = std::max(active, one_tick);
    return {opens, active, length - opens - active};
}

Natural from_segments(const TimelineDraft& draft, const ClipFinder& clips, Attack& attack) {
    const std::string& token = draft.clip != nullptr ? draft.clip->text : attack.name;
    const auto segment = [&](std::size_t index, const std::string& ending) {
        if (draft.segments != nullptr) {
            return clips.find(draft.segments->items[index]);
        }
        const ClipId own = clips.find(token + ending);
        return own != ClipId::none ? own : clips.find("atk" + ending);
    };
    const auto length_or_half_of_fixed = [&](ClipId clip) {
        return clips.length_of(clip) == Ticks{} ? Ticks{length_without_clip.count / 2}
                                                : clips.length_of(clip);
    };
    attack.clip = segment(0, "_st");
    attack.loop_clip = segment(1, "_lp");
    attack.end_clip = segment(2, "_ed");
    return {length_or_half_of_fixed(attack.clip), one_tick, length_or_half_of_fixed(attack.end_clip)};
}

} // namespace

void list_timeline_keys(Keys& keys, TimelineDraft& draft) {
    keys.optional(
        "telegraph", draft.telegraph,
        seconds(shortest_telegraph.seconds(), 60).because("players need that long to see it and react"),
        "The harmless warning, wind-up clips included. Absent: from the clips, held to at least 0.4.");
    keys.optional("active", draft.active, seconds(0, 60),
                  "The window in which it can hit. Absent: from the clip.");
    keys.optional("recovery", draft.recovery, seconds(0, 60), "After the window. Absent: from the clip.");
    keys.optional("window", draft.window, between(fraction()),
                  "Where in the main clip the window opens and closes.");
    keys.optional("clip", draft.clip, reference,
                  "The main clip's token. Absent: the attack's name, or else `atk`. A charge adds `_st`, "
                  "`_lp` and `_ed` to it.");
    keys.optional("segments", draft.segments, written(Segments{}), "A charge's three clips, by token.");
    keys.optional("windup_clips", draft.windup_clips, list_of(reference, 8),
                  "Played in order before the main clip, as pure telegraph.");
}

void lay_out_timeline(const TimelineDraft& draft, const ClipFinder& clips, Attack& attack) {
    Ticks windup;
    for (const Value* token : draft.windup_clips) {
        if (const ClipId clip = clips.find(*token); clip != ClipId::none) {
            attack.windup_clips.push_back({clip, clips.length_of(clip)});
            windup += clips.length_of(clip);
        }
    }
    const Natural natural = combat::traits_of(attack.effect.kind).timed_by_distance
                                ? from_segments(draft, clips, attack)
                                : from_window(draft, clips, windup, attack);
    if (draft.telegraph) {
        attack.telegraph = std::max(*draft.telegraph, windup);
    } else {
        attack.telegraph = std::max(windup + natural.lead_in, shortest_telegraph);
        attack.hold = attack.telegraph - windup - natural.lead_in;
    }
    attack.active = std::max(draft.active.value_or(natural.active), one_tick);
    attack.recovery = draft.recovery.value_or(natural.recovery);
}

} // namespace skerry::enemy::defs
