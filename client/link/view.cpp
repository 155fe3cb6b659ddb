#include "client/link/view.hpp"

#include <algorithm>

namespace skerry::link {
namespace {

template <typename Item, typename Matches>
const Item* first_of(const std::vector<Item>& items, Matches matches) {
    const auto found = std::ranges::find_if(items, matches);
    return found == items.end() ? nullptr : &*found;
}

world::TileMap map_with_gates(const world::Catalogue& catalogue,
                              const std::vector<replica::RoomState>& rooms) {
    world::TileMap map = catalogue.map;
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        if (rooms[room] == replica::RoomState::shut) {
            for (const world::TileAt gate : catalogue.rooms[room].gates) {
                map.set(gate, world::Tile::closed_gate);
            }
        }
    }
    return map;
}

} // namespace

const Player* View::me() const {
    return first_of(players, [&](const Player& each) { return each.seat == seat; });
}

const Player* View::player(ActorId id) const {
    return first_of(players, [&](const Player& each) { return each.actor_id == id; });
}

const Enemy* View::enemy(ActorId id) const {
    return first_of(enemies, [&](const Enemy& each) { return each.net.actor_id == id; });
}

std::string View::player_name(Seat whose) const {
    const auto member = std::ranges::find(roster, whose, &replica::Member::seat);
    return member != roster.end() ? member->name : "Seat " + std::to_string(index_of(whose) + 1);
}

std::vector<world::Event> frame_events(const View& view) {
    using world::EventType;
    std::vector<world::Event> events = view.events;
    if (const Player* me = view.me(); me != nullptr) {
        std::erase_if(events, [me](const world::Event& event) {
            return event.source == me->actor_id &&
                   (event.type == EventType::strike || event.type == EventType::dodge);
        });
        if (view.began.strike) {
            events.push_back({.type = EventType::strike, .source = me->actor_id, .at = me->motion.at});
        }
        if (view.began.dodge) {
            events.push_back({.type = EventType::dodge, .source = me->actor_id, .at = me->motion.at});
        }
    }
    return events;
}

void show(View& view, const std::shared_ptr<const world::Catalogue>& catalogue, const replica::State& state) {
    if (view.catalogue != catalogue || view.rooms != state.rooms) {
        view.map = std::make_shared<const world::TileMap>(map_with_gates(*catalogue, state.rooms));
    }
    view.catalogue = catalogue;
    view.tick = state.tick.count;
    view.docking = state.docking;
    view.players.clear();
    for (const replica::Player& player : state.players) {
        view.players.push_back({player, {}});
    }
    view.enemies.resize(state.enemies.size());
    for (auto shown = view.enemies.begin(); const auto& [slot, transform, net] : state.enemies) {
        // The fields are assigned one by one, because building an Enemy and copying it takes twice as long.
        shown->net = net;
        shown->at = transform.position();
        shown->height = transform.altitude();
        shown->facing = transform.direction();
        shown->velocity = {};
        shown->slot = slot;
        ++shown;
    }
    view.telegraphs = state.telegraphs;
    view.projectiles = state.projectiles;
    view.drops = state.drops;
    view.prop_hits_left = state.prop_hits_left;
    view.rooms = state.rooms;
}

} // namespace skerry::link
