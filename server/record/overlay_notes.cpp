#include "server/record/overlay_notes.hpp"

#include <fmt/core.h>

namespace skerry::record {
namespace {

using enemy::defs::OverlayId;

std::string why_worn(const enemy::Battle& battle, const enemy::defs::Enemy& kind, const enemy::Wearer& wearer,
                     const enemy::Worn& worn) {
    if (worn.by == ActorId::none) {
        return "it was made with it";
    }
    if (worn.trigger == enemy::defs::TriggerId::none) {
        return fmt::format("its \"during\" has held since tick {}", worn.since.count);
    }
    if (worn.by != wearer.id) {
        return fmt::format("given by enemy {} on tick {}", index_of(worn.by), worn.since.count);
    }
    return fmt::format("put on by the trigger {} on tick {}",
                       trigger_name(*battle.definitions, kind, worn.trigger), worn.since.count);
}

std::string overlay_note(const enemy::Battle& battle, const enemy::defs::Enemy& kind,
                         const enemy::Wearer& wearer, OverlayId id) {
    const enemy::defs::Overlay& overlay = overlay_of(*battle.definitions, kind, id);
    const enemy::Worn& worn = wearer.worn[wearer.place_of(id)];
    return fmt::format("overlay {}: {}{}{}{}  [{}]", overlay.name, why_worn(battle, kind, wearer, worn),
                       wearer.in_effect.has(id) ? "" : "; it waits for the attack to end",
                       worn.until ? fmt::format("; {:.1f} s left", (*worn.until - battle.now).seconds()) : "",
                       worn.shield > 0 ? fmt::format("; its shield has {} left", worn.shield) : "",
                       overlay.source.text());
}

std::string trigger_note(const enemy::defs::Trigger& trigger, const enemy::TriggerState& state, Ticks now) {
    std::string history = state.times == 0 ? "has not fired" : "lost its roll";
    if (state.fired_at != Ticks{}) {
        history = fmt::format("last fired on tick {}", state.fired_at.count);
    }
    std::string outlook = "armed";
    if (state.times >= trigger.times.value_or(INT32_MAX)) {
        outlook = "spent until a leash reset";
    } else if (state.awaits_health) {
        outlook = fmt::format("armed once its health is above {}", trigger.below.permille / 1000.0);
    } else if (state.ready_at > now) {
        outlook = fmt::format("armed in {:.1f} s", (state.ready_at - now).seconds());
    }
    return fmt::format("trigger {}, on {}: {}; {}  [{}]", trigger.name, name_of(trigger.on), history, outlook,
                       trigger.source.text());
}

} // namespace

void add_overlay_notes(const enemy::Battle& battle, enemy::Index i, std::vector<std::string>& notes) {
    const enemy::Wearer* const wearer = find_wearer(battle, battle.enemies.bodies.id[i]);
    if (wearer == nullptr) {
        return;
    }
    const enemy::defs::Enemy& kind = *battle.enemies.kinds[i];
    wearer->on.for_each([&](OverlayId id) { notes.push_back(overlay_note(battle, kind, *wearer, id)); });
    wearer->in_effect.for_each([&](OverlayId id) {
        if (!wearer->on.has(id)) {
            notes.push_back(
                fmt::format("overlay {}: it is coming off", overlay_of(*battle.definitions, kind, id).name));
        }
    });
    for (const enemy::defs::Trigger& trigger : kind.triggers) {
        notes.push_back(trigger_note(trigger, wearer->triggers[wearer->place_of(trigger.id)], battle.now));
    }
}

} // namespace skerry::record
