#include "server/lab/timeline/event_words.hpp"

#include "server/lab/output.hpp"
#include "server/sim/world.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry::lab {
namespace {

std::string healing_words(const Cast::Member& healer, const Cast::Member& patient, std::int32_t amount) {
    if (amount > 0) {
        return fmt::format("heals {} by {}, to {}", patient.name, amount, patient.hp);
    }
    // Something else may have healed the patient on the same tick.
    const bool had_room = patient.hp < patient.max_hp || (patient.was_wounded && healer.harmless);
    return fmt::format("restores nothing to {}, {}", patient.name,
                       had_room ? "because the heal's strength is 0" : "whose health is full");
}

bool is_invulnerable(const sim::World& world, ActorId actor) {
    const auto player = std::ranges::find(world.players, actor, &sim::Player::id);
    return player != world.players.end() && player->invulnerable;
}

/// A technique's form is numbered after the techniques of the files.
std::string cast_id(const content::Content& content, std::size_t look) {
    const auto form = std::ranges::find_if(content.purchases, [&](const content::Purchase& purchase) {
        return purchase.form && index_of(purchase.powers.front().look) == look;
    });
    return form != content.purchases.end() ? form->id : content.techniques[look].id;
}

std::string attack_name(const Cast::Member& attacker, const world::Event& event) {
    const bool known = attacker.kind != nullptr && event.detail < attacker.kind->attacks.size();
    return known ? attacker.kind->attacks[event.detail].name : "an attack";
}

std::string overlay_name(const sim::World& world, const Cast::Member& wearer, const world::Event& event) {
    const auto id = static_cast<enemy::defs::OverlayId>(event.detail);
    return wearer.kind != nullptr ? overlay_of(*world.content, *wearer.kind, id).name : "an overlay";
}

std::string trigger_words(const sim::World& world, const Cast::Member& owner, const world::Event& event) {
    const auto id = static_cast<enemy::defs::TriggerId>(event.detail);
    return owner.kind != nullptr ? "its trigger " + trigger_name(*world.content, *owner.kind, id)
                                 : "a trigger";
}

std::optional<Sentence> of_room(const sim::World& world, const world::Event& event, std::string_view what) {
    // If the land left on this tick, its rooms went with it. A room with no gates has nothing to tell.
    const std::vector<content::Room>& rooms = world.docking.land->rooms;
    if (event.detail >= rooms.size() || rooms[event.detail].gates.empty()) {
        return std::nullopt;
    }
    return Sentence{ActorId::none, fmt::format("the room {} {}", rooms[event.detail].name, what)};
}

} // namespace

std::string_view reason_words(world::Reason reason) {
    switch (reason) {
    case world::Reason::none: break;
    case world::Reason::home: return "the player is at home, or a step from it";
    case world::Reason::beyond_leash: return "the player is beyond its leash";
    case world::Reason::unreachable: return "it cannot reach the player";
    case world::Reason::helpless: return "it has been given no chance to fight back";
    case world::Reason::target_lost: return "its target is down or gone";
    case world::Reason::backed_off: return "the player backed away before it had shown itself";
    }
    return "the fight is over";
}

void Cast::enrol(const sim::Report& world) {
    for (const sim::PlayerReport& player : world.players) {
        members_[player.id] = {fmt::format("player {}", index_of(player.seat)), nullptr, player.hp};
    }
    for (const sim::EnemyReport& enemy : world.enemies) {
        Member& member = members_[enemy.id];
        if (member.kind != enemy.definition) {
            member.name = fmt::format("{} {}", enemy.definition->id, enemy.index);
        }
        member.kind = enemy.definition;
        member.was_wounded = member.hp < member.max_hp;
        member.hp = enemy.hp;
        member.max_hp = enemy.max_hp;
        member.harmless = enemy.attack != nullptr && enemy.attack->multiplier == Ratio{0};
    }
}

const Cast::Member& Cast::member(ActorId actor) const {
    const auto found = members_.find(actor);
    return found == members_.end() ? nobody_ : found->second;
}

std::optional<Sentence> sentence_for(const world::Event& event, const Cast& cast, const sim::World& world) {
    using world::EventType;
    const Cast::Member& source = cast.member(event.source);
    const Cast::Member& target = cast.member(event.target);
    const std::int32_t amount = event.amount;
    const auto of_source = [&](const std::string& what) {
        return Sentence{event.source, event.source == ActorId::none ? "the land " + what : what};
    };
    const auto of_target = [&](std::string what) { return Sentence{event.target, std::move(what)}; };
    const auto of_land = [](std::string what) { return Sentence{ActorId::none, std::move(what)}; };
    const std::string_view status_name = name_of(static_cast<world::Status>(event.detail));
    const std::string_view reason = reason_words(static_cast<world::Reason>(event.detail));

    switch (event.type) {
    case EventType::attack:
    case EventType::impact:
    case EventType::strike:
    case EventType::flared:
    case EventType::lingered:
    case EventType::chained:
    case EventType::refused:
    case EventType::chipped: return std::nullopt;
    case EventType::aggro: return of_source(fmt::format("takes {} as its target", target.name));
    case EventType::leash_reset:
        return of_target(fmt::format("gives up, because {}, and heals by {}", reason, amount));
    case EventType::telegraph:
        return of_source(fmt::format("telegraphs {} at {} for {:.2f} s", attack_name(source, event),
                                     target.name, Ticks{amount}.seconds()));
    case EventType::hit:
    case EventType::damaged:
        return of_source(
            is_invulnerable(world, event.target)
                ? fmt::format("hits {} for {}, but the player is invulnerable", target.name, amount)
                : fmt::format("hits {} for {}, leaving {}", target.name, amount, target.hp));
    case EventType::deflected:
        return of_target(fmt::format("is spared {} damage from {}, because {}", amount, source.name, reason));
    case EventType::blocked: return of_target(fmt::format("blocks {} damage from {}", amount, source.name));
    case EventType::triggered: return of_source("fires " + trigger_words(world, source, event));
    case EventType::overlay_on:
        return of_target(
            event.source == event.target || event.source == ActorId::none
                ? "puts on " + overlay_name(world, target, event)
                : fmt::format("is given {} by {}", overlay_name(world, target, event), source.name));
    case EventType::overlay_off: return of_target("loses " + overlay_name(world, target, event));
    case EventType::dodged: return of_target(fmt::format("dodges through the attack of {}", source.name));
    case EventType::suffered:
        return of_target(fmt::format("loses {} to {}, leaving {}", amount, status_name, target.hp));
    case EventType::healed: return of_source(healing_words(source, target, amount));
    case EventType::status: return of_source(fmt::format("inflicts {} on {}", status_name, target.name));
    case EventType::fumbled: return of_source("fumbles an attack, through paralysis");
    case EventType::interrupted: return of_target(fmt::format("has its attack cut short by {}", source.name));
    case EventType::died:
        return of_target(event.source == event.target ? "dies" : "is killed by " + source.name);
    case EventType::cast: return of_source("casts " + cast_id(*world.content, event.detail));
    case EventType::dodge: return of_source("dodges");
    case EventType::downed: return of_target("is put down by " + source.name);
    case EventType::revived: return of_source("revives " + target.name);
    case EventType::woke: return of_target(fmt::format("wakes at home, and loses a haul of {}", amount));
    case EventType::wipe: return of_land("the whole party is down");
    case EventType::harvested: return of_source(fmt::format("harvests a node for {}", amount));
    case EventType::box_broken: return of_source("breaks a box");
    case EventType::picked_up:
        return of_target(
            fmt::format("picks up {} {}", amount, name_of(static_cast<world::DropKind>(event.detail))));
    case EventType::banked: return of_target(fmt::format("banks {}", amount));
    case EventType::room_shut: return of_room(world, event, "shuts");
    case EventType::wave:
        return of_land(fmt::format("a wave of {} appears", counted(amount, "enemy", "enemies")));
    case EventType::room_opened: return of_room(world, event, amount > 0 ? "is cleared" : "opens");
    case EventType::departing:
        return of_land(fmt::format("the land leaves in {:g} s", Ticks{amount}.seconds()));
    case EventType::docked: return of_land("the land leaves, and the next one docks");
    case EventType::pinged: return of_source("marks a place");
    case EventType::bought: return of_source(fmt::format("buys something for {}", amount));
    case EventType::rewarded: return of_target(fmt::format("banks {} for fighting {}", amount, source.name));
    case EventType::surge:
        return of_land(fmt::format("a surge of {} appears", counted(amount, "enemy", "enemies")));
    }
    return std::nullopt;
}

} // namespace skerry::lab
